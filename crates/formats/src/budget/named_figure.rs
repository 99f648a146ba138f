//! Tells a budget's row from other lines, where no header stands over it.

use super::figure::Figure;
use super::heading::headings;
use super::name::{is_total, split_figure};
use super::source::Row;
use super::table::label::is_about_table;

/// Whether `row` holds a name and a figure, as a row of a budget does.
pub(super) fn is_named_figure(row: &Row) -> bool {
    let is_name = |cell: &str| cell.contains(char::is_alphabetic) && Figure::parse(cell).is_none();
    let Some(first) = row.filled().find(|cell| is_name(cell)) else { return false };
    let (words, ending) = split_figure(first);
    let has_figure = ending.is_some() || row.filled().any(|cell| Figure::parse(cell).is_some());
    has_figure
        && !row.cells.as_slice().contains(['。', '·', '…', '‥'])
        && !words.contains("・・")
        && !words.contains("..")
        && !is_total(words)
        && !is_about_table(words)
        && headings(first).is_empty()
}
