//! CSV that Japanese Excel opens as it is meant.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Map, Value};

/// Without this mark, Excel reads UTF-8 as Shift_JIS.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A flat record as its named fields, in order.
pub fn fields(row: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

/// A field as plain text. Lists are joined, and null is empty.
pub fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" / ").into(),
        // Confidences are f32, whose widened digits mean nothing.
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(|wide| (wide as f32).to_string()).unwrap_or_default().into()
        }
        other => other.to_string().into(),
    }
}

/// The start of a file whose rows are like `row`.
pub fn header(row: &impl Serialize) -> Vec<u8> {
    [BYTE_ORDER_MARK, &encode([fields(row).keys().map(|name| name.as_str().into()).collect()])].concat()
}

/// `rows`, without a header.
pub fn records(rows: &[impl Serialize]) -> Vec<u8> {
    let rows: Vec<Map<String, Value>> = rows.iter().map(fields).collect();
    encode(rows.iter().map(|row| row.values().map(cell).collect()))
}

/// A whole file.
pub(crate) fn file(rows: &[impl Serialize]) -> Vec<u8> {
    [rows.first().map_or(BYTE_ORDER_MARK.to_vec(), header), records(rows)].concat()
}

/// Text that a spreadsheet would run as a formula gets a leading apostrophe.
fn cell(value: &Value) -> Cow<'_, str> {
    let text = plain(value);
    let is_formula = !value.is_number() && text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}").into() } else { text }
}

fn encode<'a>(rows: impl IntoIterator<Item = Vec<Cow<'a, str>>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| cell.as_bytes())).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let file = super::file(&[serde_json::json!({"text": "=1+1", "yen": -5, "path": ["a", "b,c"], "none": null})]);
        assert_eq!(String::from_utf8(file).unwrap(), "\u{feff}text,yen,path,none\r\n'=1+1,-5,\"a / b,c\",\r\n");
    }
}
