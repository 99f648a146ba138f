//! Rows as aligned text for a terminal.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use shingi_core::Yen;
use shingi_report::csv;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::Row;
use crate::terminal::without_controls;

/// A field that the table shows. Widths are fixed so that rows can stream.
pub enum Column {
    /// Text, cut to this width.
    Cut(&'static str, usize),
    /// Text, continued on further lines of this width.
    Wrap(&'static str, usize),
    /// A number, set to the right and never cut.
    Number(&'static str, usize),
}

pub fn header_and_rows<R: Row>(rows: &[R]) -> [Vec<u8>; 2] {
    [header(R::COLUMNS), rows.iter().map(|it| row(R::COLUMNS, it)).collect()].map(String::into_bytes)
}

fn header(columns: &[Column]) -> String {
    lay_out(columns, |column| column.name().to_uppercase())
}

fn row(columns: &[Column], row: &impl Serialize) -> String {
    let fields = csv::fields(row);
    lay_out(columns, |column| fields.get(column.name()).map(|value| column.text(value)).unwrap_or_default())
}

impl Column {
    fn name(&self) -> &'static str {
        let (Self::Cut(name, _) | Self::Wrap(name, _) | Self::Number(name, _)) = self;
        name
    }

    fn width(&self) -> usize {
        let (Self::Cut(_, width) | Self::Wrap(_, width) | Self::Number(_, width)) = self;
        *width
    }

    fn text(&self, value: &Value) -> String {
        match (self, value.as_i64(), value.as_f64()) {
            (Self::Number(..), Some(whole), _) => Yen(whole).grouped(),
            (Self::Number(..), _, Some(share)) => format!("{share:.2}"),
            _ => without_controls(&csv::plain(value)),
        }
    }

    /// The lines of one cell.
    fn lines(&self, text: &str) -> Vec<String> {
        match *self {
            Self::Number(_, width) => vec![format!("{text:>width$}")],
            Self::Cut(_, width) => vec![cut(text, width)],
            Self::Wrap(_, width) => {
                let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
                textwrap::wrap(text, options).into_iter().map(String::from).collect()
            }
        }
    }
}

fn cut(text: &str, width: usize) -> String {
    let mut used = 0;
    let mut ellipsis = None;
    for (at, c) in text.char_indices() {
        used += display_width(c.encode_utf8(&mut [0; 4]));
        if used >= width {
            let kept = *ellipsis.get_or_insert(at);
            if used > width {
                return format!("{}…", &text[..kept]);
            }
        }
    }
    text.to_owned()
}

fn lay_out(columns: &[Column], text: impl Fn(&Column) -> String) -> String {
    let cells = columns.iter().map(|column| column.lines(&text(column))).collect_vec();
    let line = |index: usize| {
        let mut padded = cells.iter().zip(columns).map(|(lines, column)| {
            let part = lines.get(index).map_or("", String::as_str);
            part.to_owned() + &" ".repeat(column.width().saturating_sub(display_width(part)))
        });
        padded.join("  ").trim_end().to_owned() + "\n"
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn english_wraps_between_words_and_japanese_not_before_a_stop() {
        let wrapped = |text: &str| row(&[Column::Wrap("text", 10)], &json!({ "text": text }));
        assert_eq!(wrapped("each speaker asks"), "each\nspeaker\nasks\n");
        assert_eq!(wrapped("給食を守る。以上"), "給食を守\nる。以上\n");
    }

    #[test]
    fn cells_are_cut_and_aligned_without_control_characters() {
        let columns = [Column::Cut("name", 6), Column::Number("yen", 7)];
        assert_eq!(row(&columns, &json!({"name": "丙田\u{1b}桜", "yen": 4800})), "丙田桜    4,800\n");
        assert_eq!(row(&columns, &json!({"name": "甲野一郎", "yen": 0.5})), "甲野…      0.50\n");
    }
}
