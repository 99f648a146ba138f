//! xlsx, xls and ods.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx, XlsxError};
use rustc_hash::FxHashMap;

use super::number_format::NumberFormat;
use super::{Filled, Origin, Row, Sheet, repeats_down};
use crate::budget::BudgetProblem;
use crate::{Problem, decoding};

/// The most that a workbook may decompress to.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The visible worksheets.
pub(in crate::budget) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    if bytes.starts_with(ZIP) && is_past_limit(bytes).map_err(unopened)? {
        return Err(Problem::past_size("the workbook's decompressed size", MAX_UNPACKED_BYTES));
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unopened)?;
    let listed = workbook.sheets_metadata().to_vec();
    let visible =
        listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let mut filled = Filled::default();
    let read = |sheet: calamine::Sheet| {
        let rows = rows(&mut workbook, &sheet.name, &mut filled)?;
        Ok(Sheet { origin: Origin::Worksheet(sheet.name), captions: Vec::new(), rows })
    };
    visible.map(read).collect()
}

fn unopened(cause: impl ToString) -> Problem {
    BudgetProblem::Workbook(cause.to_string()).into()
}

/// Declared sizes give a quick refusal, and unpacking shows whether they are true.
fn is_past_limit(bytes: &[u8]) -> zip::result::ZipResult<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Ok(true);
    }
    let mut left = MAX_UNPACKED_BYTES + 1;
    for index in 0..archive.len() {
        left -= std::io::copy(&mut archive.by_index(index)?.take(left), &mut std::io::sink())?;
    }
    Ok(left == 0)
}

fn rows(workbook: &mut Workbook<'_>, sheet: &str, filled: &mut Filled) -> Result<Vec<Row>, Problem> {
    let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let mut write = |(row, column): (u32, u32), value: Data| match value {
        Data::Empty => Ok(()),
        value => set(rows.entry(row).or_default(), column as usize, text(value), filled),
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        let formats = number_formats(xlsx, sheet).map_err(unopened)?;
        // A range is dense, so one stray cell in a far corner would take all memory.
        let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(unopened)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(unopened)? {
            // A program may save a formula without its value, which must not pass for an empty cell.
            let value = match (cell.value.into(), cell.formula) {
                (Data::Empty, Some(formula)) => Data::String(format!("={formula}")),
                (Data::Float(value), _) if let Some(format) = formats.get(&cell.pos) => {
                    Data::String(format.show(value))
                }
                (value, _) => value,
            };
            write(cell.pos, value)?;
        }
    } else {
        let range = workbook.worksheet_range(sheet).map_err(unopened)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, value)| write((top + row as u32, left + column as u32), value.clone()))?;
    }
    let merged = match workbook {
        Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(sheet).map_err(unopened)?,
        Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(sheet).map_err(unopened)?,
        _ => Vec::new(),
    };
    for Dimensions { start: (top, column), end: (bottom, _) } in merged {
        let text =
            rows.get(&top).and_then(|cells| cells.get(column as usize)).filter(|text| repeats_down(text)).cloned();
        if let Some(text) = text.filter(|_| top < bottom) {
            rows.range_mut(top + 1..=bottom)
                .try_for_each(|(_, cells)| set(cells, column as usize, text.clone(), filled))?;
        }
    }
    Ok(rows.into_iter().map(|(index, cells)| Row::of_texts(index as usize + 1, &cells)).collect())
}

/// The format of each cell that it gives a unit or a scale. Only xlsx tells formats, in a pass of their own.
fn number_formats(
    xlsx: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<FxHashMap<(u32, u32), NumberFormat>, XlsxError> {
    let mut cells = xlsx.worksheet_cells_reader(sheet)?;
    let of_style = |style: &calamine::Style| NumberFormat::parse(&style.number_format.as_ref()?.format_code);
    let by_style: Vec<_> = cells.styles().iter().map(of_style).collect();
    let mut formats = FxHashMap::default();
    if by_style.iter().any(Option::is_some) {
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let format = by_style.get(style).copied().flatten().filter(|_| *cell.get_value() != DataRef::Empty);
            formats.extend(format.map(|format| (cell.get_position(), format)));
        }
    }
    Ok(formats)
}

fn set(cells: &mut Vec<String>, column: usize, text: String, filled: &mut Filled) -> Result<(), Problem> {
    filled.add((column + 1).saturating_sub(cells.len()), text.len())?;
    cells.resize(cells.len().max(column + 1), String::new());
    cells[column] = text;
    Ok(())
}

fn text(value: Data) -> String {
    match value {
        Data::String(text) => decoding::composed(text.into()).into_owned(),
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
