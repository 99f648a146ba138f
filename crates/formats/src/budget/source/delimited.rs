//! CSV and TSV.

use std::borrow::Cow;

use csv::StringRecord;
use itertools::Itertools;

use super::{Filled, Origin, Row, Sheet};
use crate::Problem;
use crate::budget::{BudgetProblem, RowFault};

/// The delimiter is judged on this many rows.
const SAMPLE: usize = 200;

pub(in crate::budget) fn sheet(text: &str) -> Result<Sheet, Problem> {
    // Commas also group digits, so a rarer delimiter that splits about as many rows is the real one.
    let split_rows = |delimiter: u8| rows(text, delimiter).take(SAMPLE).filter(|row| row.cells.len() > 1).count();
    let by_comma = split_rows(b',');
    let delimiter = [b'\t', b';', b'|'].into_iter().find(|&other| split_rows(other) >= by_comma.max(2) * 3 / 4);
    let delimiter = delimiter.unwrap_or(b',');
    let text = &*with_formulas_as_quotes(text, delimiter);
    let mut filled = Filled::default();
    let is_empty = |row: &Row| row.filled().next().is_none();
    let count = |row: Row| -> Result<Row, Problem> {
        filled.add_rows((!is_empty(&row)).into())?;
        filled.add(0, row.cells.len() * size_of::<usize>() + row.cells.as_slice().len()).map(|()| row)
    };
    // A spreadsheet may write empty rows down to its last, and one parts tables as well as many.
    let rows: Vec<Row> = rows(text, delimiter).dedup_by(|a, b| is_empty(a) && is_empty(b)).map(count).try_collect()?;
    let swallows_rows = |cell: &str| cell.lines().skip(1).any(|line| line.contains(char::from(delimiter)));
    let is_unclosed = memchr::memchr_iter(b'"', text.as_bytes()).count() % 2 == 1;
    if let Some(row) = rows.iter().find(|row| is_unclosed && row.cells.iter().any(swallows_rows)) {
        return Err(BudgetProblem::BrokenRow { place: Origin::Text.place(row, 0), cause: RowFault::OpenQuote }.into());
    }
    Ok(Sheet { origin: Origin::Text, captions: Vec::new(), rows })
}

/// `text` without the `=` of each cell written `="1,200"`, so that its quotes hold it together.
fn with_formulas_as_quotes(text: &str, delimiter: u8) -> Cow<'_, str> {
    let opens_cell = |&at: &usize| at == 0 || [delimiter, b'\n', b'\r'].contains(&text.as_bytes()[at - 1]);
    let (mut kept, mut from) = (String::new(), 0);
    for sign in memchr::memmem::find_iter(text.as_bytes(), "=\"").filter(opens_cell) {
        kept.push_str(&text[from..sign]);
        from = sign + 1;
    }
    if from == 0 { text.into() } else { (kept + &text[from..]).into() }
}

/// Each row, numbered by the line on which it starts.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let bytes = text.as_bytes();
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes);
    // The reader's own count misses lines that end in CR alone, and the empty ones before a row.
    let mut line_ends =
        memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).peekable();
    let (mut record, mut line) = (StringRecord::new(), 1);
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        let start = from + bytes[from..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        while line_ends.next_if(|&end| end < start).is_some() {
            line += 1;
        }
        // The text is valid and rows may differ in length, so no record fails.
        reader.read_record(&mut record).ok()?.then(|| Row::new(line, with_line_feeds(&record).iter()))
    })
}

/// `record` with one kind of line end inside its cells.
fn with_line_feeds(record: &StringRecord) -> Cow<'_, StringRecord> {
    if !record.as_slice().contains('\r') {
        return Cow::Borrowed(record);
    }
    Cow::Owned(record.iter().map(|cell| cell.replace("\r\n", "\n").replace('\r', "\n")).collect())
}
