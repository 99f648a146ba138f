//! xlsx, xls and ods.

mod formatting;
mod number_format;
mod ods;
mod xls;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use rustc_hash::FxHashMap;

use super::{Filled, Origin, Row, Sheet, repeats_down};
use crate::budget::BudgetProblem;
use crate::{Problem, decoding};
use formatting::{Formatting, unopened};
use number_format::NumberFormat;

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
    // These come first since they also hold the file to its limits, and calamine reads all of it on opening.
    let formatting =
        if bytes.starts_with(ZIP) { ods::formatting(bytes)?.unwrap_or_default() } else { xls::formatting(bytes)? };
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unopened)?;
    if matches!(workbook, Sheets::Xlsb(_)) && has_scaled_binary_format(bytes).is_some() {
        return Err(BudgetProblem::ScaledBinaryWorkbook.into());
    }
    let formatting = formatting.into_iter().chain(std::iter::repeat_with(Formatting::default));
    let listed = workbook.sheets_metadata().to_vec().into_iter().zip(formatting);
    let visible =
        listed.filter(|(sheet, _)| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let mut filled = Filled::default();
    let read = |(sheet, formatting): (calamine::Sheet, Formatting)| {
        let rows = rows(&mut workbook, &sheet.name, formatting, &mut filled)?;
        Ok(Sheet { origin: Origin::Worksheet(sheet.name), captions: Vec::new(), rows })
    };
    visible.map(read).collect()
}

/// An xlsb file keeps its format codes as UTF-16 among binary fields, which hold no text that reads as one.
fn has_scaled_binary_format(bytes: &[u8]) -> Option<NumberFormat> {
    let mut styles = Vec::new();
    zip::ZipArchive::new(Cursor::new(bytes)).ok()?.by_name("xl/styles.bin").ok()?.read_to_end(&mut styles).ok()?;
    (0..2).find_map(|skipped| {
        let text = encoding_rs::UTF_16LE.decode_without_bom_handling(styles.get(skipped..)?).0;
        text.split('\0').filter(|code| code.contains("#,##0")).find_map(NumberFormat::parse)
    })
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

fn rows(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    mut formatting: Formatting,
    filled: &mut Filled,
) -> Result<Vec<Row>, Problem> {
    match workbook {
        Sheets::Xlsx(xlsx) => formatting.formats = number_formats(xlsx, sheet)?,
        Sheets::Xls(xls) => formatting.merged = xls.merge_cells_by_sheet_name(sheet).map_err(unopened)?,
        _ => {}
    }
    let mut rows: BTreeMap<u32, (Vec<String>, Vec<_>)> = BTreeMap::new();
    let mut write = |(row, column): (u32, u32), value: Data| {
        let number = match value {
            Data::Empty => return Ok(()),
            Data::Float(number) => Some(number),
            Data::Int(number) => Some(number as f64),
            _ => None,
        };
        let format = formatting.formats.get(&(row, column));
        let formatted = number.zip(format);
        filled.add_rows((!rows.contains_key(&row)).into())?;
        let (cells, scaled) = rows.entry(row).or_default();
        scaled.extend(format.and_then(|format| Some((column as usize, format.scale(number.is_some())?))));
        set(
            cells,
            column as usize,
            formatted.map_or_else(|| text(value), |(number, format)| format.show(number)),
            filled,
        )
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        // A range is dense, so one stray cell in a far corner would take all memory.
        let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(unopened)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(unopened)? {
            // A program may save a formula without its value, which must not pass for an empty cell.
            let value = match (cell.value.into(), cell.formula) {
                (Data::Empty, Some(formula)) => Data::String(format!("={formula}")),
                (value, _) => value,
            };
            write(cell.pos, value)?;
        }
        drop(cells);
        formatting.merged = xlsx.merge_cells_by_sheet_name(sheet).map_err(unopened)?;
    } else {
        let range = workbook.worksheet_range(sheet).map_err(unopened)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, value)| write((top + row as u32, left + column as u32), value.clone()))?;
    }
    for Dimensions { start: (top, column), end: (bottom, _) } in formatting.merged {
        let text = rows.get(&top).and_then(|(cells, _)| cells.get(column as usize)).filter(|text| repeats_down(text));
        if let Some(text) = text.cloned().filter(|_| top < bottom) {
            rows.range_mut(top + 1..=bottom)
                .try_for_each(|(_, (cells, _))| set(cells, column as usize, text.clone(), filled))?;
        }
    }
    let rows = rows.into_iter();
    Ok(rows
        .map(|(index, (cells, scaled))| Row { scaled: scaled.into(), ..Row::of_texts(index as usize + 1, &cells) })
        .collect())
}

/// The [`Formatting::formats`] of an xlsx sheet, which take a pass of their own.
fn number_formats(xlsx: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<FxHashMap<(u32, u32), NumberFormat>, Problem> {
    let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(unopened)?;
    let of_style = |style: &calamine::Style| NumberFormat::parse(&style.number_format.as_ref()?.format_code);
    let by_style: Vec<_> = cells.styles().iter().map(of_style).collect();
    let mut formats = FxHashMap::default();
    if by_style.iter().any(Option::is_some) {
        let (mut filled, mut last_row) = (Filled::default(), None);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unopened)? {
            if *cell.get_value() == DataRef::Empty {
                continue;
            }
            let row = Some(cell.get_position().0);
            filled.add_rows((std::mem::replace(&mut last_row, row) != row).into())?;
            filled.add(1, 0)?;
            let format = by_style.get(style).copied().flatten();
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
