//! CSV and its kin, with a speaker and a text column.

use shingi_core::Notice;

use super::draft::Draft;
use super::records::{self, Column, Record};
use super::{MinutesProblem, SpeakerLabel};

const SEPARATORS: [u8; 4] = *b",\t;|";
/// The rows in which the header is looked for, below any titles.
const HEADER_DEPTH: usize = 40;
/// The bytes in which it is looked for.
const HEADER_BYTES: usize = 1 << 15;

struct Header {
    /// The offset of the line after it.
    end: usize,
    separator: u8,
    columns: Vec<Option<Column>>,
}

/// The meetings in `text`, if it is such a table.
pub(super) fn read(text: &str, notices: &mut Vec<Notice>) -> Option<Result<Vec<Draft>, MinutesProblem>> {
    let header = Header::find(text).or_else(|| Header::implied(text))?;
    Some(header.rows(text).map(|rows| records::drafts(&rows, notices).0))
}

pub(crate) fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let start = &text[..text.floor_char_boundary(HEADER_BYTES)];
        let used = SEPARATORS.into_iter().filter(|&separator| start.as_bytes().contains(&separator));
        used.filter_map(|separator| Self::parted_by(separator, start)).min_by_key(|header| header.end)
    }

    fn parted_by(separator: u8, start: &str) -> Option<Self> {
        let mut reader = reader(start, separator);
        let mut rows = reader.records().flatten().take(HEADER_DEPTH).filter(|cells| cells.len() > 1);
        let columns = rows.find_map(|cells| {
            let columns: Vec<_> = cells.iter().map(|cell| Column::of(cell.trim().trim_matches('"'))).collect();
            let has = |column| columns.contains(&Some(column));
            (has(Column::Text) && (has(Column::Speaker) || has(Column::Name))).then_some(columns)
        })?;
        Some(Self { end: reader.position().byte() as usize, separator, columns })
    }

    /// With no header, a label and then a comma show the two columns.
    fn implied(text: &str) -> Option<Self> {
        let (first, _) = shingi_core::text::head(text, 100).lines().next()?.split_once(',')?;
        SpeakerLabel::opening(first.trim_matches('"')).filter(|(_, words)| words.is_empty())?;
        Some(Self { end: 0, separator: b',', columns: vec![Some(Column::Speaker), Some(Column::Text)] })
    }

    fn rows(&self, text: &str) -> Result<Vec<Record<'static>>, MinutesProblem> {
        let body = &text[self.end..];
        let line_at = |start: usize| {
            let start = text.len() - body[start..].trim_start_matches(['\r', '\n']).len();
            text[..start].lines().count() as u64 + 1
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for cells in reader(body, self.separator).records() {
            let cells = cells?;
            start = cells.position().map_or(0, |position| position.byte() as usize);
            if cells.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
                return Err(MinutesProblem::RaggedRow(line_at(start)));
            }
            let repeats_header =
                cells.iter().zip(&self.columns).all(|(cell, &column)| cell.len() < 40 && Column::of(cell) == column);
            let row = Record::of_cells(&self.columns, &cells);
            rows.extend((row.get(Column::Text).is_some() && !repeats_header).then_some(row));
        }
        // An open quote makes the rest of the file one cell of the last row.
        let last = body[start..].trim();
        if last.contains('\n') && last.matches('"').count() % 2 == 1 {
            return Err(MinutesProblem::OpenQuote(line_at(start)));
        }
        Ok(rows)
    }
}
