//! The tables of a PDF budget book.

mod frame;
mod grid;
mod rows;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Origin, Row, Sheet};
use crate::budget::BudgetNotice;
use crate::budget::heading::headings;
use crate::budget::table::{ColumnKind, column_kind};
use crate::pdf::{Area, Glyph, Line, Page};
use frame::Frame;
use grid::Grid;

/// The tables of facing pages start within this many points of each other.
const FACING_OFFSET: f32 = 12.0;

/// What stands on a page, from the top down.
enum Part {
    Caption(String),
    Table(Grid),
}

/// A sheet for each table, with the two halves of one that runs across facing pages joined.
pub(in crate::budget) fn sheets(pages: &[Page], notices: &mut Vec<BudgetNotice>) -> Vec<Sheet> {
    notices.extend(doubtful_characters(pages));
    let mut singles = pages.par_iter().map(|page| (page, parts(page))).collect::<Vec<_>>().into_iter().peekable();
    let (mut sheets, mut captions) = (Vec::new(), Vec::new());
    let mut header: Vec<String> = Vec::new();
    while let Some((page, mut found)) = singles.next() {
        let offset = singles.peek().and_then(|(_, right)| facing_offset(&found, right));
        if let Some((offset, (right, _))) = offset.and_then(|offset| Some((offset, singles.next()?))) {
            found = parts(&spread(page, right, offset));
        }
        for part in found {
            match part {
                Part::Caption(line) => captions.push(line),
                Part::Table(mut grid) => {
                    // A table that runs on to the next page may not repeat its header.
                    if grid.header.iter().all(String::is_empty) && grid.header.len() == header.len() {
                        grid.header.clone_from(&header);
                    }
                    header.clone_from(&grid.header);
                    let rows = [header.clone()].into_iter().chain(grid.rows()).zip(1..);
                    sheets.push(Sheet {
                        origin: Origin::Page { number: page.number, is_spread: offset.is_some() },
                        captions: std::mem::take(&mut captions),
                        rows: rows.map(|(cells, number)| Row::of_texts(number, &cells)).collect(),
                    });
                }
            }
        }
    }
    sheets
}

fn parts(page: &Page) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut rows = page.rows();
    let frames = Frame::all(page, &mut rows);
    let frame_of = |row: &Vec<Glyph>| frames.iter().position(|frame| frame.holds(row[0].area.middle()));
    for (frame, rows) in &rows.into_iter().filter(|row| !row.is_empty()).chunk_by(frame_of) {
        let mut rows = rows.collect_vec();
        let text = |row: &Vec<Glyph>| Line::of(row).map(|line| line.text).unwrap_or_default();
        // A title may stand in a box of its own, and the 款 and 項 in the top of the table's.
        let frame = frame.map(|frame| &frames[frame]).filter(|frame| frame.divides(&rows));
        let above = rows.iter().take_while(|row| frame.is_none() || !headings(&text(row)).is_empty()).count();
        parts.extend(rows.drain(..above).map(|row| Part::Caption(text(&row))));
        parts.extend(frame.filter(|_| !rows.is_empty()).map(|frame| Part::Table(Grid::new(frame.clone(), rows))));
    }
    parts
}

/// How much lower the `right` page's table starts, if it is the other half of the `left` page's:
/// one names the 款, 項 or 目, and the other, level with it, has only figures, 節 or 説明.
fn facing_offset(left: &[Part], right: &[Part]) -> Option<f32> {
    let [left, right] = [left, right]
        .map(|parts| parts.iter().find_map(|part| if let Part::Table(grid) = part { Some(grid) } else { None }));
    let (left, right) = (left?, right?);
    let has = |grid: &Grid, kinds: &[ColumnKind]| grid.header.iter().any(|label| kinds.contains(&column_kind(label)));
    let is_pair = has(left, &[ColumnKind::Statutory])
        && !has(left, &[ColumnKind::Explanation])
        && !has(right, &[ColumnKind::Statutory])
        && (has(right, &[ColumnKind::Explanation])
            || has(right, &[ColumnKind::Figures])
                && (!has(left, &[ColumnKind::Figures]) || right.header.iter().any(|label| label.contains('節'))));
    Some(right.top() - left.top()).filter(|offset| is_pair && offset.abs() <= FACING_OFFSET)
}

fn spread(left: &Page, right: &Page, offset: f32) -> Page {
    let moved = |area: Area| Area {
        left: area.left + left.width,
        right: area.right + left.width,
        top: area.top - offset,
        bottom: area.bottom - offset,
    };
    let mut spread = left.clone();
    spread.glyphs.extend(right.glyphs.iter().map(|&glyph| Glyph { area: moved(glyph.area), ..glyph }));
    spread.rules.extend(right.rules.iter().copied().map(moved));
    spread.width += right.width;
    spread
}

/// A re-saved PDF may draw 運 and call it 遀. Such characters are mostly ones that Japanese does not use.
fn doubtful_characters(pages: &[Page]) -> Option<BudgetNotice> {
    let characters = pages.iter().flat_map(|page| &page.glyphs).map(|glyph| glyph.character);
    let counts = characters.filter(|&c| matches!(c, '一'..='\u{9fff}' | char::REPLACEMENT_CHARACTER)).counts();
    let is_foreign = |c: &char| encoding_rs::SHIFT_JIS.encode(c.encode_utf8(&mut [0; 4])).2;
    let doubtful = counts.keys().copied().filter(is_foreign).sorted().collect_vec();
    let share = doubtful.iter().map(|c| counts[c]).sum::<usize>() * 1000 / counts.values().sum::<usize>().max(1);
    (share >= 2).then(|| BudgetNotice::DoubtfulCharacters(doubtful.iter().take(8).join(" ")))
}
