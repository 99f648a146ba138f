//! `shingi budget`.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;
use shingi_core::{BudgetItem, FiscalYear, Side, Stage, Yen};
use shingi_formats::budget::{Reading, Total};

use crate::inputs::BudgetHintArgs;
use crate::listing::{Column, ListingArgs, Row};
use crate::{notices, tell};

/// No more totals than this are told one by one.
const TOTALS_TOLD: usize = 12;
/// Bounds the memory that the listing takes.
const ROWS_AT_A_TIME: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// Budgets: files, folders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    hints: BudgetHintArgs,
    /// List the projects and 目 that amounts link to, which overlap, in place of the leaves
    #[arg(long)]
    linkable: bool,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Serialize)]
struct BudgetRow<'a> {
    id: &'a str,
    name: &'a str,
    path: &'a [String],
    yen: Option<Yen>,
    year: Option<FiscalYear>,
    side: Side,
    stage: Stage,
    government: Option<&'a str>,
    last_year: Option<Yen>,
    change: Option<Yen>,
    department: Option<&'a str>,
    description: Option<&'a str>,
    source: String,
}

impl Row for BudgetRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("year", 4),
        Column::Cut("stage", 7),
        Column::Cut("path", 50),
        Column::Cut("name", 34),
        Column::Number("yen", 17),
    ];
}

impl<'a> From<&'a BudgetItem> for BudgetRow<'a> {
    fn from(item: &'a BudgetItem) -> Self {
        Self {
            id: &item.id,
            name: &item.name,
            path: &item.path,
            yen: item.yen,
            year: item.year,
            side: item.side,
            stage: item.stage,
            government: item.government.name.as_deref().or(item.government.code.as_deref()),
            last_year: item.last_year,
            change: item.change,
            department: item.department.as_deref(),
            description: item.description.as_deref(),
            source: item.source.to_string(),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Reading { budget, totals, .. } = args.hints.read(&args.files)?;
    // Revenue and expenditure are the same money, so one listing never holds both.
    let side = totals.iter().map(|total| total.side).min().unwrap_or_default();
    let (listed, left_out): (Vec<Total>, Vec<Total>) = totals.into_iter().partition(|total| total.side == side);
    let is_listed = |item: &&BudgetItem| item.side == side && if args.linkable { item.linkable } else { item.leaf };
    args.listing.print(|printer| {
        let batches = budget.items.iter().filter(is_listed).map(BudgetRow::from).chunks(ROWS_AT_A_TIME);
        batches.into_iter().try_for_each(|rows| printer.print(args.listing.render(&rows.collect_vec())))
    })?;
    tell_totals(&listed);
    if !left_out.is_empty() {
        let rows: usize = left_out.iter().map(|total| total.rows).sum();
        notices::give(shingi_core::Notice::general(format!(
            "{rows} rows of revenue (歳入) are left out; --side revenue lists them"
        )));
    }
    Ok(())
}

fn tell_totals(totals: &[Total]) {
    for total in totals.iter().take(TOTALS_TOLD) {
        tell(format_args!("{total}: {} yen in {} leaves", total.yen.grouped(), total.rows));
    }
    if totals.len() > 1 {
        notices::give(shingi_core::Notice::general(format!(
            "the rows make {} separate totals, of different files, governments, years, stages, accounts or \
             measures; do not add them up, but choose with --year, --stage or --government",
            totals.len()
        )));
    }
}
