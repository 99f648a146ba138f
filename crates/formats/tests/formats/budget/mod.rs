//! Budgets of the fictional みどり野町, in each shape that governments publish.

mod accounting;
mod aligned;
mod books;
mod figures;
mod files;
mod number_formats;
mod printed_tables;
mod refusals;
mod tables;

use shingi_core::BudgetItem;
use shingi_formats::Problem;
use shingi_formats::budget::{self, BudgetNotice, BudgetProblem, Hints, Reading, TableUnit, Treatment};

fn in_thousands() -> Hints {
    Hints { unit: Some(TableUnit::Thousand), ..Hints::default() }
}

#[track_caller]
fn read_with(file: impl AsRef<[u8]>, hints: &Hints) -> Reading {
    budget::read("budget", file.as_ref(), hints).unwrap()
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Reading {
    read_with(file, &Hints::default())
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>, hints: &Hints) -> BudgetProblem {
    match budget::read("budget", file.as_ref(), hints).map(|reading| leaves(&reading)).unwrap_err().problem {
        Problem::Budget(problem) => problem,
        other => panic!("{other}"),
    }
}

/// `総務費/企画費 1200`, in thousands of yen.
fn line(item: &BudgetItem) -> String {
    let names = [&item.path[..], std::slice::from_ref(&item.name)].concat().join("/");
    item.yen.map_or_else(|| names.clone(), |yen| format!("{names} {}", yen.0 as f64 / 1000.0))
}

fn leaves(reading: &Reading) -> Vec<String> {
    reading.budget.leaves().map(line).collect()
}

fn linkable(reading: &Reading) -> Vec<String> {
    reading.budget.items.iter().filter(|item| item.linkable).map(line).collect()
}

/// The leaves of a file that must be read without a notice.
#[track_caller]
fn clean_leaves(file: impl AsRef<[u8]>) -> Vec<String> {
    let reading = read(file);
    assert_eq!(reading.notices, []);
    leaves(&reading)
}

fn totals(reading: &Reading) -> Vec<String> {
    reading.totals.iter().map(|total| format!("{total} {}", total.yen.0 / 1000)).collect()
}

/// The places of the rows that were treated so.
fn treated(reading: &Reading, asked: Treatment) -> Vec<&str> {
    let rows = reading.notices.iter().filter_map(|notice| match notice.kind()? {
        BudgetNotice::Rows(treatment, rows) if *treatment == asked => Some(rows),
        _ => None,
    });
    rows.flatten().map(|row| &*row.place).collect()
}
