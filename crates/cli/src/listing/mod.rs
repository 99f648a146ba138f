//! Rows on standard output, as a table, JSON Lines or CSV.

mod table;

use std::io::{self, Write};

use serde::Serialize;
use shingi_report::csv;
pub use table::Column;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// The main fields, for reading
    Table,
    /// Every field, one JSON object a line
    Jsonl,
    /// Every field, for a spreadsheet
    Csv,
}

/// A flat record that a table can show.
pub trait Row: Serialize {
    const COLUMNS: &'static [Column];
}

/// Rows made ready on a worker thread.
pub struct Rendered {
    header: Vec<u8>,
    rows: Vec<u8>,
}

impl Rendered {
    fn table<R: Row>(rows: &[R]) -> Self {
        let lines: String = rows.iter().map(|row| table::row(R::COLUMNS, row)).collect();
        Self { header: table::header(R::COLUMNS).into_bytes(), rows: lines.into_bytes() }
    }

    fn json_lines(rows: &[impl Serialize]) -> Self {
        let mut lines = Vec::new();
        for row in rows {
            serde_json::to_writer(&mut lines, row).expect("a row is plain data");
            lines.push(b'\n');
        }
        Self { header: Vec::new(), rows: lines }
    }

    fn csv(rows: &[impl Serialize]) -> Self {
        Self { header: rows.first().map(csv::header).unwrap_or_default(), rows: csv::records(rows) }
    }

    /// Prints a listing that has no other rows.
    pub fn print(self) -> anyhow::Result<()> {
        Printer::default().print(self)
    }

    /// As [`Self::print`], but tells `if_none` where there is no row.
    pub fn print_or(self, if_none: &str) -> anyhow::Result<()> {
        let mut printer = Printer::default();
        printer.print(self)?;
        printer.finish(if_none);
        Ok(())
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct ListingArgs {
    /// How to print the rows
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Format,
}

impl ListingArgs {
    pub fn render<R: Row>(self, rows: &[R]) -> Rendered {
        self.render_with_table(rows, || Rendered::table(rows))
    }

    /// For rows that people read better as other `lines`, which the table shows in their place.
    pub fn render_as<Line: Row>(self, rows: &[impl Serialize], lines: impl FnOnce() -> Vec<Line>) -> Rendered {
        self.render_with_table(rows, || Rendered::table(&lines()))
    }

    fn render_with_table(self, rows: &[impl Serialize], table: impl FnOnce() -> Rendered) -> Rendered {
        match self.format {
            Format::Table => table(),
            Format::Jsonl => Rendered::json_lines(rows),
            Format::Csv => Rendered::csv(rows),
        }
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

    /// Tells `if_none` if no row was printed, since silence looks like a fault.
    pub fn finish(self, if_none: &str) {
        if !self.started {
            crate::tell(if_none);
        }
    }
}
