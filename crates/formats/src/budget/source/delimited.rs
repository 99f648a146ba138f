//! CSV and TSV.

use super::{MAX_COLUMNS, Origin, Row, Sheet};
use crate::budget::BudgetProblem;

/// The delimiter is judged on this many rows.
const SAMPLE: usize = 200;

pub(in crate::budget) fn sheet(text: &str) -> Result<Sheet, BudgetProblem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Commas also group digits, so a rarer delimiter that splits about as many rows is the real one.
    let split_rows = |delimiter: u8| rows(&text, delimiter).take(SAMPLE).filter(|row| row.cells.len() > 1).count();
    let by_comma = split_rows(b',');
    let delimiter = [b'\t', b';', b'|'].into_iter().find(|&other| split_rows(other) >= by_comma.max(2) * 3 / 4);
    let delimiter = delimiter.unwrap_or(b',');
    let rows: Vec<Row> = rows(&text, delimiter).collect();
    let swallows_rows = |cell: &String| cell.lines().skip(1).any(|line| line.contains(char::from(delimiter)));
    let is_unclosed = text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    if let Some(row) = rows.iter().find(|row| is_unclosed && row.cells.iter().any(swallows_rows)) {
        let cause = "a quotation mark is not closed".to_owned();
        return Err(BudgetProblem::BrokenRow { place: Origin::Text.place(row, 0), cause });
    }
    Ok(Sheet { origin: Origin::Text, captions: Vec::new(), rows })
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    // The text is valid and rows may differ in length, so no record fails.
    reader.into_records().flatten().map(|record| {
        let start = record.position().cloned().unwrap_or_else(csv::Position::new);
        let empty_lines = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
        Row {
            number: start.line() as usize + empty_lines,
            cells: record.iter().take(MAX_COLUMNS).map(str::to_owned).collect(),
        }
    })
}
