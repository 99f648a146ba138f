//! Each format, reduced to sheets of text cells.

pub(super) mod aligned;
pub(super) mod book;
pub(super) mod delimited;
pub mod html;
pub(super) mod separators;
pub(super) mod workbook;

use csv::StringRecord;

use super::BudgetProblem;
use super::limits::{MAX_ROWS, WIDEST_TABLE};
use crate::Problem;

/// The most memory that the cells of one file may take.
const MAX_CELL_BYTES: u64 = 512 << 20;

/// The rows so far, and the memory taken by their cells. Spans and shared strings let a small file fill a huge grid.
#[derive(Default)]
struct Filled {
    bytes: u64,
    rows: usize,
}

impl Filled {
    /// Counts `cells` more, which hold `text` bytes.
    fn add(&mut self, cells: usize, text: usize) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(cells.saturating_mul(size_of::<String>()).saturating_add(text) as u64);
        if self.bytes > MAX_CELL_BYTES {
            return Err(Problem::past_size("the size of the tables, with their spans filled in,", MAX_CELL_BYTES));
        }
        Ok(())
    }

    fn add_rows(&mut self, rows: usize) -> Result<(), BudgetProblem> {
        self.rows += rows;
        if self.rows > MAX_ROWS { Err(BudgetProblem::TooManyRows) } else { Ok(()) }
    }
}

/// A grid of text, which may hold titles and several tables.
pub(super) struct Sheet {
    pub origin: Origin,
    /// The lines of text between the previous sheet and this one.
    pub captions: Vec<String>,
    pub rows: Vec<Row>,
}

/// One row of a [`Sheet`]. Text that is merged downwards stands in each row, and a figure in the first.
pub(super) struct Row {
    /// Its number in the source, from 1.
    pub number: usize,
    /// One buffer for all cells, which is far smaller than a string for each.
    pub cells: StringRecord,
    /// The columns whose number format moves the point.
    pub scaled: Box<[(usize, Scale)]>,
}

/// What a number format that moves the point does to a cell.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// The figure is smaller than the stored value by so many places, and names no unit.
    Applied(u8),
    /// Nothing, since the cell holds text.
    Unapplied,
}

/// Where a [`Sheet`] came from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Origin {
    /// A whole text file.
    Text,
    /// A workbook's sheet.
    Worksheet(String),
    /// A web page's table, from 1.
    Table(usize),
    /// A table on a page of a PDF, or across it and the facing one.
    Page { number: usize, is_spread: bool },
}

impl Sheet {
    /// The lines after a file's last table, among which a note may give the unit.
    fn after_tables(captions: Vec<String>) -> Self {
        Self { origin: Origin::Text, captions, rows: Vec::new() }
    }
}

impl Row {
    /// The row of `cells`, without the empty ones that spreadsheets write out to their last column.
    fn new<'a>(number: usize, cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let (mut width, mut bytes) = (0, 0);
        for (column, cell) in
            cells.clone().enumerate().filter(|(column, cell)| *column < WIDEST_TABLE || !cell.is_empty())
        {
            (width, bytes) = (column + 1, bytes + cell.len());
        }
        let mut record = StringRecord::with_capacity(bytes, width);
        record.extend(cells.take(width).map(without_text_formula));
        Self { number, cells: record, scaled: Box::default() }
    }

    fn of_texts(number: usize, cells: &[String]) -> Self {
        Self::new(number, cells.iter().map(String::as_str))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn scale(&self, column: usize) -> Option<Scale> {
        self.scaled.iter().find(|&&(scaled, _)| scaled == column).map(|&(_, scale)| scale)
    }

    /// The cells that hold something, trimmed.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }
}

impl Origin {
    /// What `--sheet` calls it.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Worksheet(name) => Some(name.clone()),
            Self::Table(number) => Some(number.to_string()),
            Self::Text | Self::Page { .. } => None,
        }
    }

    /// How a user finds a cell.
    pub fn place(&self, row: &Row, column: usize) -> String {
        match self {
            Self::Text => format!("row {}", row.number),
            Self::Worksheet(name) => format!("{name}!{}{}", column_letter(column), row.number),
            Self::Table(number) => format!("table {number}, row {}", row.number),
            Self::Page { number, is_spread: false } => format!("page {number}"),
            Self::Page { number, is_spread: true } => format!("pages {number}-{}", number + 1),
        }
    }
}

/// `A` for 0, `AA` for 26.
pub(super) fn column_letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or_else(|| last.into(), |rest| format!("{}{last}", column_letter(rest)))
}

/// Whether a merged cell's text holds for each row it spans. A figure would be counted again.
fn repeats_down(cell: &str) -> bool {
    super::figure::Figure::parse(cell).is_none()
}

/// Exports write `="0100"` to keep a spreadsheet from changing the cell, which then shows `0100`.
fn without_text_formula(cell: &str) -> &str {
    let shown = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    shown.filter(|shown| !shown.contains('"')).unwrap_or(cell)
}
