//! Writes shingi's findings as a page, a workbook or JSON, and the question pages of a newsletter.

pub mod csv;
mod excerpt;
pub mod html;
mod json;
mod lang;
mod newsletter;
mod stream;
mod workbook;

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

pub use excerpt::{clipped, file_name};
use itertools::Itertools;
pub use lang::Lang;
pub use newsletter::NewsletterFormat;
use rayon::prelude::*;
use shingi_core::{Budget, BudgetItem, Notice};
use shingi_findings::Record;
use shingi_findings::rows::AmountRow;
use shingi_money::Mention;

/// What a report is made from.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The meetings, in the order to show them.
    pub records: &'a [Record],
    /// The budget that their amounts were linked to; may be empty.
    pub budget: &'a Budget,
    /// What the reader should know about the input.
    pub notices: &'a [Notice],
    /// The language of headings and labels. Quotations stay as spoken.
    pub lang: Lang,
}

/// The kinds of report file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One self-contained page.
    Html,
    /// A sheet for each analysis.
    Xlsx,
    /// Everything, for programs.
    Json,
    /// The amounts alone.
    Csv,
}

impl Format {
    /// The format that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "xlsx" => Some(Self::Xlsx),
            "json" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Why a report cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not fit a workbook.
    #[error(transparent)]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
}

impl<'a> Report<'a> {
    /// Writes the whole report to `out`.
    pub fn write(&self, format: Format, out: &mut (dyn Write + Send)) -> Result<(), ReportError> {
        match format {
            Format::Html => html::write(self, out)?,
            Format::Xlsx => out.write_all(&workbook::file(self)?)?,
            Format::Json => json::write(self, out)?,
            Format::Csv => out.write_all(&csv::file(&self.all(|record| self.amounts(record))))?,
        }
        Ok(())
    }

    /// The `rows` of every meeting.
    fn all<Row: Send>(&self, rows: impl Fn(&'a Record) -> Vec<Row> + Sync + Send) -> Vec<Row> {
        self.records.par_iter().flat_map_iter(rows).collect()
    }

    fn amounts(&self, record: &'a Record) -> Vec<AmountRow<'a>> {
        AmountRow::marked(record, &record.findings.mentions, self.budget)
    }

    /// Each budget row that was spoken of, with its amounts, the most discussed first.
    pub fn discussed_rows(&self) -> Vec<DiscussedRow<'a>> {
        let mentions = self
            .records
            .iter()
            .flat_map(|record| record.findings.mentions.iter().map(move |mention| (record, mention)));
        let by_row =
            mentions.filter_map(|(record, mention)| Some((mention.link?.item, (record, mention)))).into_group_map();
        let rows = by_row.into_iter().map(|(index, mentions)| DiscussedRow {
            index,
            item: &self.budget.items[index],
            mentions,
        });
        rows.sorted_by_key(|row| (Reverse(row.mentions.len()), row.index)).collect()
    }
}

/// Whether `next` is a further part of the sitting in `record`. A file of search hits gives a part for each unbroken
/// run of speeches, so that nothing is paired across a gap.
fn is_same_sitting(record: &Record, next: &Record) -> bool {
    let (one, next) = (&record.meeting, &next.meeting);
    one.date.is_some()
        && one.name.is_some()
        && (&one.source, one.date, &one.assembly, &one.name) == (&next.source, next.date, &next.assembly, &next.name)
}

/// A budget row with the amounts linked to it.
pub struct DiscussedRow<'a> {
    /// Its position in the budget.
    pub index: usize,
    /// The row.
    pub item: &'a BudgetItem,
    /// The amounts, each with its meeting.
    pub mentions: Vec<(&'a Record, &'a Mention)>,
}
