//! Each format of notice, reduced to lines of cells.

use itertools::Itertools;
use serde_json::Value;

use crate::minutes::{docx, html, table};
use crate::{Problem, budget, decoding, pdf};

/// The keys under which a JSON record may have the title of a subject.
const TITLE_KEYS: [&str; 4] = ["title", "subject", "件名", "質問事項"];

pub(super) type Line = Vec<String>;

pub(super) fn lines(bytes: &[u8]) -> Result<Vec<Line>, Problem> {
    if pdf::is_pdf(bytes) {
        let rows = pdf::pages(bytes)?.iter().flat_map(pdf::Page::rows).collect_vec();
        return Ok(rows.iter().filter_map(|row| pdf::Line::of(row)).map(|line| cells(line.text.split('　'))).collect());
    }
    if budget::is_workbook(bytes) {
        return Ok(match docx::page(bytes, &mut Vec::new())? {
            Some(page) => of_text(&page.body),
            None => budget::worksheets(bytes)?.iter().flatten().flat_map(|row| of_row(row.iter())).collect(),
        });
    }
    let text = decoding::composed(decoding::decode(bytes));
    Ok(match serde_json::from_str::<Value>(&text) {
        Ok(records) => of_json(&records, 1),
        Err(_) if html::is_html(text.trim_start()) => of_text(&html::page(&text).body),
        Err(_) => of_text(&text),
    })
}

fn cells<'a>(parts: impl Iterator<Item = &'a str>) -> Line {
    parts.map(|part| part.trim().to_owned()).collect()
}

/// A cell may list several subjects, each on a line of its own.
fn of_row<'a>(row: impl Iterator<Item = &'a str>) -> Vec<Line> {
    let columns = row.map(|cell| cell.lines().collect_vec()).collect_vec();
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    (0..height).map(|at| cells(columns.iter().map(|lines| lines.get(at).copied().unwrap_or_default()))).collect()
}

/// The separator is the one that most lines have. Typed text has none.
fn of_text(text: &str) -> Vec<Line> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let counted =
        ['\t', ',', ';'].map(|separator| (lines().filter(|line| line.contains(separator)).count(), separator));
    let separator = counted.into_iter().max().filter(|&(count, _)| 3 * count > lines().count());
    let Some((_, separator)) = separator else { return lines().map(|line| cells(line.split(['　', '\t']))).collect() };
    table::reader(text, separator as u8).into_records().flatten().flat_map(|row| of_row(row.iter())).collect()
}

/// A record's texts come before those of its lists. One with a title is subject `number`.
fn of_json(value: &Value, number: usize) -> Vec<Line> {
    match value {
        Value::String(text) => vec![vec![text.clone()]],
        Value::Array(items) => items.iter().zip(1..).flat_map(|(item, number)| of_json(item, number)).collect(),
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| match value.as_str() {
                Some(title) if TITLE_KEYS.contains(&key.as_str()) => vec![vec![number.to_string(), title.to_owned()]],
                _ => of_json(value, 1),
            };
            fields.iter().sorted_by_key(|(_, value)| !value.is_string()).flat_map(field).collect()
        }
        _ => Vec::new(),
    }
}
