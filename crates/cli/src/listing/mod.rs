//! Rows on standard output, as a table, JSON Lines or CSV.

use std::io::{self, Write};

use serde::Serialize;
use shingi_report::csv;
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// The main fields, for reading
    Table,
    /// Every field, one JSON object a line
    Jsonl,
    /// Every field, for a spreadsheet
    Csv,
}

/// A field that the table shows. Widths are fixed so that rows can stream.
pub enum Column {
    /// Text, cut to this width.
    Cut(&'static str, usize),
    /// Text, continued on further lines of this width.
    Wrap(&'static str, usize),
    /// A number, set to the right and never cut.
    Number(&'static str, usize),
}

/// A flat record. All its fields go to JSON Lines and CSV.
pub trait Row: Serialize {
    const COLUMNS: &'static [Column];
}

/// Rows made ready on a worker thread.
pub struct Rendered {
    header: Vec<u8>,
    rows: Vec<u8>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct ListingArgs {
    /// How to print the rows
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Format,
}

impl ListingArgs {
    pub fn render<R: Row>(self, rows: &[R]) -> Rendered {
        match self.format {
            Format::Csv => {
                Rendered { header: rows.first().map(csv::header).unwrap_or_default(), rows: csv::records(rows) }
            }
            Format::Jsonl => {
                let mut lines = Vec::new();
                for row in rows {
                    serde_json::to_writer(&mut lines, row).expect("a row is plain data");
                    lines.push(b'\n');
                }
                Rendered { header: Vec::new(), rows: lines }
            }
            Format::Table => {
                let line = |row: &R| {
                    let fields = csv::fields(row);
                    table_row(R::COLUMNS, |column| match (column, fields.get(column.name())) {
                        (Column::Number(..), Some(value)) if value.is_i64() => {
                            shingi_core::Yen(value.as_i64().unwrap_or(0)).grouped()
                        }
                        (Column::Number(..), Some(value)) if value.is_f64() => {
                            format!("{:.2}", value.as_f64().unwrap_or(0.0))
                        }
                        (_, value) => value.map(csv::plain).unwrap_or_default().into_owned(),
                    })
                };
                let header = table_row(R::COLUMNS, |column| column.name().to_uppercase());
                Rendered { header: header.into_bytes(), rows: rows.iter().map(line).collect::<String>().into_bytes() }
            }
        }
    }

    /// Prints rows that are all at hand.
    pub fn print<R: Row>(self, rows: &[R]) -> anyhow::Result<()> {
        Printer::default().print(self.render(rows))
    }
}

/// Prints batches of rows under one header.
#[derive(Default)]
pub struct Printer {
    started: bool,
}

impl Printer {
    pub fn print(&mut self, rendered: Rendered) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if !rendered.rows.is_empty() && !std::mem::replace(&mut self.started, true) {
            out.write_all(&rendered.header)?;
        }
        out.write_all(&rendered.rows)?;
        Ok(out.flush()?)
    }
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

    /// The lines of one cell, each padded to the column's width.
    fn lines(&self, text: &str) -> Vec<String> {
        let width = self.width();
        if let Self::Number(..) = self {
            return vec![format!("{text:>width$}")];
        }
        let mut lines = vec![(String::new(), 0)];
        // Control characters have no width, and must not reach the terminal.
        for (c, cells) in text.chars().filter_map(|c| Some((c, c.width()?))) {
            let last = lines.len() - 1;
            let (line, used) = &mut lines[last];
            if *used + cells <= width {
                line.push(c);
                *used += cells;
            } else if let Self::Wrap(..) = self {
                lines.push((c.into(), cells));
            } else {
                *used = *used + 1 - line.pop().and_then(char::width).unwrap_or(0);
                line.push('…');
                break;
            }
        }
        lines.into_iter().map(|(line, used)| line + &" ".repeat(width.saturating_sub(used))).collect()
    }
}

fn table_row(columns: &[Column], text: impl Fn(&Column) -> String) -> String {
    let cells: Vec<Vec<String>> = columns.iter().map(|column| column.lines(&text(column))).collect();
    let line = |index: usize| {
        let parts = cells
            .iter()
            .zip(columns)
            .map(|(lines, column)| lines.get(index).cloned().unwrap_or_else(|| " ".repeat(column.width())));
        parts.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
