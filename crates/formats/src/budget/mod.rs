//! Budgets, in any supported format.
//!
//! Every format but the organisers' JSON goes one way. A `source` reduces it to sheets of text
//! cells; `table` finds the headers, decides what each column means and files the rows in a `tree`;
//! and `items` checks the tree against its stated totals and picks the rows that count.

mod caption;
mod figure;
mod items;
mod name;
mod organisers;
mod problem;
mod reading;
mod source;
mod table;
mod tree;

use std::path::PathBuf;

use shingi_core::{FiscalYear, Government, Side, Stage};

use crate::{Problem, ReadError, files, pdf};
pub use figure::{Unit, UnknownUnit};
pub use problem::BudgetProblem;
pub use reading::{Reading, Total};
pub use source::html;
use source::{book, delimited, workbook};

/// What the user knows of a budget. What a file states comes first: there, a hint only selects.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The unit of figures that have none.
    pub unit: Option<Unit>,
    /// The amount column, by its header, a part of that, or its letter.
    pub column: Option<String>,
    /// The one sheet of a workbook to read, by name, or the one table of a page, by number.
    pub sheet: Option<String>,
    /// The fiscal year.
    pub year: Option<FiscalYear>,
    /// Whose budget it is.
    pub government: Option<Government>,
    /// Revenue or expenditure.
    pub side: Option<Side>,
    /// Initial, supplementary or settled.
    pub stage: Option<Stage>,
}

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, bytes: &[u8], hints: &Hints) -> Result<Reading, ReadError> {
    let mut reading = Reading::default();
    let found = read_all(file, bytes, hints).and_then(|all| Ok(all.select(hints)?));
    reading.append(found.map_err(|problem| ReadError::new(file, problem))?);
    reading.notices.iter_mut().for_each(|notice| *notice = format!("{file}: {notice}"));
    Ok(reading)
}

fn read_all(file: &str, bytes: &[u8], hints: &Hints) -> Result<Reading, Problem> {
    let mut notices = Vec::new();
    let sheets = if pdf::is_pdf(bytes) {
        let pages = pdf::pages(bytes)?;
        notices.extend(pdf::unread_pages_notice(&pages));
        book::sheets(&pages, &mut notices)
    } else if workbook::is_workbook(bytes) {
        workbook::sheets(bytes)?
    } else {
        let text = files::decode(bytes);
        match text.trim_start().chars().next() {
            None => return Err(Problem::Empty),
            Some('{') => return Ok(organisers::read(file, &text)?),
            Some('<') => html::sheets(&text)?,
            Some(_) => vec![delimited::sheet(&text)?],
        }
    };
    let tree = table::read(&sheets, hints, &mut notices)?;
    Ok(items::collect(file, tree, notices)?)
}

/// Reads files and folders into one budget, stopping at the first that cannot be read.
pub fn read_paths(paths: &[PathBuf], hints: &Hints) -> Result<Reading, ReadError> {
    let mut all = Reading::default();
    let mut unselected = None;
    for path in files::expand(paths)? {
        match read(&path.display().to_string(), &files::load(&path)?, hints) {
            Ok(reading) => all.append(reading),
            // Of several files, those of another year are simply not the ones asked for.
            Err(error @ ReadError { problem: Problem::Budget(BudgetProblem::NothingSelected { .. }), .. }) => {
                all.notices.push(error.to_string());
                unselected = Some(error);
            }
            Err(error) => return Err(error),
        }
    }
    unselected.filter(|_| all.budget.items.is_empty()).map_or(Ok(all), Err)
}
