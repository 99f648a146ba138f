//! The number formats of an xls file, which calamine does not pass on. The records are those of [MS-XLS].

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;

use super::formatting::{Extent, Formatting, unopened};
use super::number_format::NumberFormat;
use crate::Problem;
use crate::budget::source::Filled;

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000a;
const FILE_PASS: u16 = 0x002f;
const BOUND_SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041e;
const XF: u16 = 0x00e0;
const MUL_RK: u16 = 0x00bd;
/// Number, RK and Formula, then the cells of text. Each opens with its row, column and style.
const CELLS: [u16; 6] = [0x0203, 0x027e, 0x0006, 0x00fd, 0x0204, 0x0205];
const BIFF8: u16 = 0x0600;

/// The looks of each sheet, in order.
pub(super) fn formatting(bytes: &[u8]) -> Result<Vec<Formatting>, Problem> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unopened)?;
    let mut stream = Vec::new();
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name).and_then(|mut book| book.read_to_end(&mut stream)).map_err(unopened)?;
    let (mut starts, mut codes, mut styles, mut is_biff8) = (Vec::new(), FxHashMap::default(), Vec::new(), true);
    for (kind, data) in records(&stream) {
        match kind {
            BOF => is_biff8 = word(data, 0) == Some(BIFF8),
            FILE_PASS => return Err(unopened("it has a password")),
            BOUND_SHEET => starts.extend(data.first_chunk().map(|&start| u32::from_le_bytes(start) as usize)),
            FORMAT => codes.extend(word(data, 0).zip(code(data, is_biff8).as_deref().and_then(NumberFormat::parse))),
            XF => styles.push(word(data, 2)),
            _ => {}
        }
    }
    let by_style: Vec<_> = styles.into_iter().map(|format| codes.get(&format?).copied()).collect();
    let mut filled = Filled::default();
    let of_sheet = |start: usize| {
        let (mut formatting, mut extent) = (Formatting::default(), Extent::default());
        for (position, style) in records(stream.get(start..).unwrap_or_default()).flat_map(cells) {
            extent.cover(position);
            formatting.formats.extend(by_style.get(style).copied().flatten().map(|format| (position, format)));
        }
        filled.add(extent.cells(), 0).map(|()| formatting)
    };
    starts.into_iter().map(of_sheet).collect()
}

/// The records of the substream that opens `stream`. A chart in a sheet is a substream inside it.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, word(stream, 2)?);
        let data;
        (data, stream) = stream[4..].split_at_checked(length.into())?;
        depth += i32::from(kind == BOF) - i32::from(kind == EOF);
        (depth > 0).then_some((if depth == 1 { kind } else { 0 }, data))
    })
}

/// The position and style of each cell in a record.
fn cells((kind, data): (u16, &[u8])) -> impl Iterator<Item = ((u32, u32), usize)> {
    let count = if kind == MUL_RK { data.len().saturating_sub(6) / 6 } else { CELLS.contains(&kind).into() };
    (0..count).filter_map(move |at| {
        let position = (word(data, 0)?.into(), u32::from(word(data, 2)?) + at as u32);
        Some((position, word(data, 4 + 6 * at)?.into()))
    })
}

/// The text of a Format record.
fn code(data: &[u8], is_biff8: bool) -> Option<String> {
    Some(match (is_biff8, data.get(4)? & 1 == 1) {
        (true, true) => encoding_rs::UTF_16LE.decode(&data[5..]).0.into_owned(),
        (true, false) => encoding_rs::mem::decode_latin1(&data[5..]).into_owned(),
        (false, _) => encoding_rs::SHIFT_JIS.decode(&data[3..]).0.into_owned(),
    })
}

fn word(data: &[u8], at: usize) -> Option<u16> {
    data.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}
