//! Rows as a table, JSON Lines or CSV.

mod printer;
mod table;

use std::path::{Path, PathBuf};

use anyhow::Context;
pub use printer::Printer;
use serde::Serialize;
use shingi_report::csv;
pub use table::Column;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The main fields, for reading
    Table,
    /// Every field, one JSON object a line
    Jsonl,
    /// Every field, for a spreadsheet
    Csv,
}

impl Format {
    fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Table),
            "jsonl" => Some(Self::Jsonl),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// A flat record that a table can show.
pub trait Row: Serialize {
    const COLUMNS: &'static [Column];
}

/// Rows made ready on a worker thread.
pub struct Rendered<'a> {
    listing: &'a ListingArgs,
    header: Vec<u8>,
    rows: Vec<u8>,
}

impl Rendered<'_> {
    /// Prints a listing that has no other rows.
    pub fn print(self) -> anyhow::Result<()> {
        self.listing.print(|printer| printer.print(self)).map(drop)
    }

    /// As [`Self::print`], but tells `if_none` where there is no row.
    pub fn print_or(self, if_none: &str) -> anyhow::Result<()> {
        self.listing.print_or(if_none, |printer| printer.print(self))
    }
}

#[derive(clap::Args)]
pub struct ListingArgs {
    /// How to print the rows: as a table, unless this or the name of --output says otherwise
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file in place of standard output: .csv for Excel, .jsonl, or .txt for the table
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ListingArgs {
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != Path::new("-"))
    }

    fn format(&self) -> Format {
        self.format.or_else(|| Format::of(self.file()?)).unwrap_or(Format::Table)
    }

    /// Whether rows were asked for, by `--format` or by the name of the file.
    pub fn asks_for_rows(&self) -> bool {
        self.format.is_some() || self.format() != Format::Table
    }

    pub fn render<R: Row>(&self, rows: &[R]) -> Rendered<'_> {
        self.render_with_table(rows, || table::header_and_rows(rows))
    }

    /// For rows that people read better as other `lines`, which the table shows in their place.
    pub fn render_as<Line: Row>(&self, rows: &[impl Serialize], lines: impl FnOnce() -> Vec<Line>) -> Rendered<'_> {
        self.render_with_table(rows, || table::header_and_rows(&lines()))
    }

    fn render_with_table(&self, rows: &[impl Serialize], table: impl FnOnce() -> [Vec<u8>; 2]) -> Rendered<'_> {
        let [header, rows] = match self.format() {
            Format::Table => table(),
            Format::Jsonl => [Vec::new(), json_lines(rows)],
            Format::Csv => [rows.first().map(csv::header).unwrap_or_default(), csv::records(rows)],
        };
        Rendered { listing: self, header, rows }
    }

    /// Prints what `fill` gives, and says whether there was a row. If it fails, `--output` is left as it was.
    pub fn print(&self, fill: impl FnOnce(&mut Printer) -> anyhow::Result<()>) -> anyhow::Result<bool> {
        if let (None, Some(file)) = (self.format, self.file()) {
            Format::of(file).with_context(|| {
                let name = file.display();
                format!("{name}: the name must end in .csv (for Excel), .jsonl or .txt, unless --format is given")
            })?;
        }
        Printer::run(self.file(), |printer| {
            fill(printer)?;
            // An empty file beside the minutes would be an error the next time; with the mark it is known as ours.
            let is_empty_csv = !printer.started && self.file().is_some() && self.format() == Format::Csv;
            if is_empty_csv { printer.write("\u{feff}".as_bytes()) } else { Ok(()) }
        })
    }

    /// As [`Self::print`], but tells `if_none` where there is no row, since silence looks like a fault.
    pub fn print_or(&self, if_none: &str, fill: impl FnOnce(&mut Printer) -> anyhow::Result<()>) -> anyhow::Result<()> {
        if !self.print(fill)? {
            crate::tell(if_none);
        }
        Ok(())
    }
}

fn json_lines(rows: &[impl Serialize]) -> Vec<u8> {
    let mut lines = Vec::new();
    for row in rows {
        serde_json::to_writer(&mut lines, row).expect("a row is plain data");
        lines.push(b'\n');
    }
    lines
}
