//! The number formats and merged cells of an ods file, which calamine does not pass on.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::formatting::{Extent, Formatting, unopened};
use super::number_format::NumberFormat;
use crate::Problem;
use crate::budget::source::Filled;

/// The widest sheet that a spreadsheet has.
const MOST_COLUMNS: u32 = 16_384;
/// Styles that inherit further than this go round in a circle.
const DEEPEST_STYLE: usize = 16;

#[derive(Default)]
struct Reader {
    /// Each number style, as the code that Excel would give it.
    codes: FxHashMap<String, String>,
    /// The style that a style takes its format from: its number style, its parent, or its style for positive values.
    sources: FxHashMap<String, String>,
    /// The number style being read.
    open: Option<String>,
    sheets: Vec<Formatting>,
    /// The style of each column's cells, unless they or their row have one.
    column_styles: Vec<Option<String>>,
    row_style: Option<String>,
    /// The rows that the row at hand stands for.
    rows: std::ops::Range<u32>,
    column: u32,
    is_row_counted: bool,
    extent: Extent,
    filled: Filled,
}

/// The looks of each sheet, in order; `None` if `bytes` are another kind of ZIP file.
pub(super) fn formatting(bytes: &[u8]) -> Result<Option<Vec<Formatting>>, Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unopened)?;
    if archive.index_for_name("content.xml").is_none() {
        return Ok(None);
    }
    let mut reader = Reader::default();
    for name in ["styles.xml", "content.xml"] {
        let Ok(part) = archive.by_name(name) else { continue };
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
        xml.config_mut().expand_empty_elements = true;
        let (mut event, mut text) = (Vec::new(), Vec::new());
        loop {
            event.clear();
            match xml.read_event_into(&mut event).map_err(unopened)? {
                Event::Start(tag) if matches!(tag.name().as_ref(), "number:text" | "number:currency-symbol") => {
                    reader.add_to_code(&format!(
                        "\"{}\"",
                        &*xml.read_text_into(tag.name(), &mut text).map_err(unopened)?
                    ));
                }
                Event::Start(tag) if tag.name().as_ref() == "number:embedded-text" => {
                    let is_point = &*xml.read_text_into(tag.name(), &mut text).map_err(unopened)? == ".";
                    let decimals = count(&tag, "number:position").min(18) as usize;
                    reader.embed_point(is_point.then_some(decimals));
                }
                // A chart or a comment may hold a table or styles of its own.
                Event::Start(tag) if matches!(tag.name().as_ref(), "draw:frame" | "office:annotation") => {
                    xml.read_to_end_into(tag.name(), &mut text).map_err(unopened)?;
                }
                Event::Start(tag) => reader.start(&tag)?,
                Event::End(tag) if tag.name().as_ref().ends_with("-style") => reader.open = None,
                Event::Eof => break,
                _ => {}
            }
            text.clear();
        }
    }
    Ok(Some(reader.sheets))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

impl Reader {
    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), Problem> {
        let get = |name: &str| attribute(tag, name);
        match tag.name().as_ref() {
            // With a section for text, the sections for numbers are mapped from a text style.
            "number:number-style" | "number:currency-style" | "number:text-style" => self.open = get("style:name"),
            "number:number" => {
                let factor = get("number:display-factor").and_then(|factor| factor.parse::<f64>().ok()).unwrap_or(1.0);
                self.add_to_code(&format!("#{}", ",".repeat((factor.log10() / 3.0).round().min(6.0) as usize)));
            }
            "style:map" => {
                if let Some((open, mapped)) = self.open.clone().zip(get("style:apply-style-name")) {
                    self.sources.entry(open).or_insert(mapped);
                }
            }
            "style:style" => {
                self.sources
                    .extend(get("style:name").zip(get("style:data-style-name").or(get("style:parent-style-name"))));
            }
            "table:table" => {
                self.sheets.push(Formatting::default());
                (self.column_styles, self.rows, self.extent) = Default::default();
            }
            "table:table-column" => {
                let end = count(tag, "table:number-columns-repeated").saturating_add(self.column_styles.len() as u32);
                self.column_styles.resize(end.min(MOST_COLUMNS) as usize, get("table:default-cell-style-name"));
            }
            "table:table-row" => {
                self.rows = self.rows.end..self.rows.end.saturating_add(count(tag, "table:number-rows-repeated"));
                (self.row_style, self.column, self.is_row_counted) = (get("table:default-cell-style-name"), 0, false);
            }
            "table:table-cell" | "table:covered-table-cell" => self.cell(tag)?,
            _ => {}
        }
        Ok(())
    }

    fn add_to_code(&mut self, part: &str) {
        if let Some(open) = self.open.clone() {
            self.codes.entry(open).or_default().push_str(part);
        }
    }

    /// Sets a point as text, so many digits from the end of the number that was just read.
    fn embed_point(&mut self, decimals: Option<usize>) {
        let code = self.open.as_ref().and_then(|open| self.codes.get_mut(open));
        if let Some((code, decimals)) = code.zip(decimals) {
            code.insert_str(code.trim_end_matches(',').len(), &format!("\\.{}", "0".repeat(decimals)));
        }
    }

    fn cell(&mut self, tag: &BytesStart<'_>) -> Result<(), Problem> {
        let columns = self.column..self.column.saturating_add(count(tag, "table:number-columns-repeated"));
        self.column = columns.end;
        if attribute(tag, "office:value-type").is_none() || self.rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.is_row_counted, true) {
            self.filled.add_rows(self.rows.len())?;
        }
        let before = self.extent.cells();
        self.extent.cover((self.rows.end - 1, columns.end - 1));
        self.filled.add(self.extent.cells() - before, 0)?;
        let own = attribute(tag, "table:style-name").or_else(|| self.row_style.clone());
        let (top, span) = (self.rows.start, count(tag, "table:number-rows-spanned"));
        for column in columns {
            let format = own.as_ref().or_else(|| self.column_styles.get(column as usize)?.as_ref());
            let format = format.and_then(|style| self.format(style));
            let Some(formatting) = self.sheets.last_mut() else { break };
            formatting.formats.extend(self.rows.clone().filter_map(|row| Some(((row, column), format?))));
            if span > 1 {
                formatting
                    .merged
                    .push(Dimensions { start: (top, column), end: (top.saturating_add(span - 1), column) });
            }
        }
        Ok(())
    }

    fn format(&self, style: &String) -> Option<NumberFormat> {
        let last = std::iter::successors(Some(style), |style| self.sources.get(*style)).take(DEEPEST_STYLE).last()?;
        NumberFormat::parse(self.codes.get(last)?)
    }
}
