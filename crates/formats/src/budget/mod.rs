//! Budgets, in any supported format.
//!
//! Every format but the organisers' JSON goes one way. A `source` reduces it to sheets of text
//! cells; `table` finds the headers, decides what each column means and files the rows in a `tree`;
//! `sums` checks the tree against its stated totals; and `items` picks the rows that count.

mod bill;
mod caption;
mod figure;
mod heading;
mod hints;
mod items;
mod limits;
mod name;
mod named_figure;
mod notice;
mod organisers;
mod problem;
mod reading;
mod rounding;
mod source;
mod sums;
mod table;
mod tree;

use std::borrow::Cow;
use std::path::PathBuf;

use shingi_core::Notice;

use crate::{Problem, ReadError, decoding, files, pdf};
pub use figure::{TableUnit, UnknownUnit};
pub use hints::Hints;
pub use limits::MAX_ROWS;
pub use notice::{BudgetNotice, Cited, Mismatch, Stated, Treatment};
pub use problem::{BudgetProblem, RowFault};
pub use reading::{Reading, Total, TotalCheck};
pub use source::html;
pub(crate) use source::workbook::is_workbook;
use source::{aligned, book, delimited, separators, workbook};

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, bytes: &[u8], hints: &Hints) -> Result<Reading, ReadError> {
    read_bytes(file, bytes.into(), hints)
}

fn read_bytes(file: &str, bytes: Cow<[u8]>, hints: &Hints) -> Result<Reading, ReadError> {
    let mut reading = Reading::default();
    let found = read_all(file, bytes, hints).and_then(|all| Ok(all.select(hints)?));
    reading.append(found.map_err(|problem| ReadError::new(file, problem))?);
    let disagreements = reading.totals.iter().filter_map(Total::disagreement);
    reading.notices.extend(disagreements.map(|notice| Notice::about(file, notice)));
    Ok(reading)
}

/// Each stage frees its input before the next begins, since each is about as large as the file.
fn read_all(file: &str, bytes: Cow<[u8]>, hints: &Hints) -> Result<Reading, Problem> {
    let (mut of_file, mut notices) = (Vec::new(), Vec::new());
    let mut passed_over = Vec::new();
    let is_book = pdf::is_pdf(&bytes);
    let mut sheets = if is_book {
        let pages = pdf::pages(&bytes)?;
        of_file.extend(pdf::unread_pages_notice(&pages).map(|notice| Notice::about(file, notice)));
        book::sheets(&pages, &mut notices, &mut passed_over)?
    } else if is_workbook(&bytes) {
        workbook::sheets(&bytes)?
    } else {
        let text = decoding::composed(decoding::decode(&bytes));
        match text.trim_start().chars().next() {
            None => return Err(Problem::Empty),
            Some('{') => return Ok(organisers::read(file, &text)?),
            Some(_) if decoding::is_binary(&text) => return Err(BudgetProblem::NotText.into()),
            Some('<') => {
                of_file.extend(decoding::cut_page_notice(&text).map(|notice| Notice::about(file, notice)));
                html::sheets(&text)?
            }
            Some(_) if aligned::is_aligned(&text) => vec![aligned::sheet(&text)?],
            Some(_) => vec![delimited::sheet(&text)?],
        }
    };
    drop(bytes);
    separators::normalise(&mut sheets);
    let mut tree = table::read(&sheets, is_book, hints, &mut notices)?;
    tree.passed_over.splice(..0, passed_over);
    drop(sheets);
    let mut reading = items::collect(file, tree, notices)?;
    reading.notices.splice(..0, of_file);
    Ok(reading)
}

/// Whether `bytes` are a budget, even one that needs a hint to be read.
pub(crate) fn is_budget(bytes: &[u8]) -> bool {
    use BudgetProblem::{AmountColumnUnclear, SettlementCard, UnitUnstated};
    matches!(
        read_all("", bytes.into(), &Hints::default()),
        Ok(_) | Err(Problem::Budget(UnitUnstated { .. } | AmountColumnUnclear { .. } | SettlementCard))
    )
}

/// The cells of each visible sheet of a workbook, row by row.
pub(crate) fn worksheets(bytes: &[u8]) -> Result<Vec<Vec<csv::StringRecord>>, Problem> {
    let cells = |sheet: source::Sheet| sheet.rows.into_iter().map(|row| row.cells).collect();
    Ok(workbook::sheets(bytes)?.into_iter().map(cells).collect())
}

/// Reads files and folders into one budget, stopping at the first that cannot be read.
pub fn read_paths(paths: &[PathBuf], hints: &Hints) -> Result<Reading, ReadError> {
    let mut all = Reading::default();
    let mut unselected = None;
    let paths = files::expand(paths)?;
    for path in &paths {
        match read_bytes(&path.display().to_string(), files::load(path)?.into(), hints) {
            Ok(mut reading) => {
                if paths.len() > 1 && reading.totals.iter().any(|total| total.year.is_none()) {
                    reading.notices.push(Notice::about(&path.display().to_string(), BudgetNotice::NoYear));
                }
                all.append(reading);
            }
            // Of several files, those of another year are simply not the ones asked for.
            Err(ReadError { file, problem: Problem::Budget(BudgetProblem::NothingSelected { found }) }) => {
                all.notices.push(Notice::about(&file, BudgetProblem::NothingSelected { found: found.clone() }));
                unselected = Some(ReadError::new(file, BudgetProblem::NothingSelected { found }));
            }
            Err(error) => return Err(error),
        }
    }
    unselected.filter(|_| all.budget.items.is_empty()).map_or(Ok(all), Err)
}
