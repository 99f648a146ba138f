//! The tables of a PDF budget book.

mod frame;
mod grid;
mod rows;
mod spread;

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Filled, Origin, Row, Sheet};
use crate::budget::heading::headings;
use crate::budget::{BudgetNotice, BudgetProblem, Cited, name};
use crate::pdf::{Glyph, Line, Page};
use frame::Frame;
use grid::Grid;

/// Running heads and page numbers stand within this share of a page's height from its edge.
const MARGIN: f32 = 0.06;

/// What stands on a page, from the top down.
enum Part {
    Caption(Line),
    Table(Grid),
}

/// A sheet for each table, with the two halves of one that runs across facing pages joined. Lines
/// outside the tables that look like rows of one go to `passed_over`.
pub(in crate::budget) fn sheets(
    pages: &[Page],
    notices: &mut Vec<BudgetNotice>,
    passed_over: &mut Vec<Cited>,
) -> Result<Vec<Sheet>, BudgetProblem> {
    notices.extend(doubtful_characters(pages));
    let singles = pages.par_iter().flat_map_iter(|sheet| match spread::halves(sheet) {
        Some(halves) => halves.map(Cow::Owned).to_vec(),
        None => vec![Cow::Borrowed(sheet)],
    });
    let mut singles = singles.map(|page| (parts(&page), page)).collect::<Vec<_>>().into_iter().peekable();
    let (mut sheets, mut captions, mut filled) = (Vec::new(), Vec::new(), Filled::default());
    let mut header: Vec<String> = Vec::new();
    while let Some((mut found, page)) = singles.next() {
        let mut is_spread = false;
        let offset = singles.peek().and_then(|(right, _)| spread::facing_offset(&found, right));
        if let Some((offset, (_, right))) = offset.and_then(|offset| Some((offset, singles.next()?))) {
            (found, is_spread) = (parts(&spread::joined(&page, &right, offset)), right.number != page.number);
        }
        let origin = Origin::Page { number: page.number, is_spread };
        for part in found {
            match part {
                Part::Caption(Line { text, area }) => {
                    let row = Row::new(0, [&*text].into_iter());
                    if (MARGIN..1.0 - MARGIN).contains(&(area.middle() / page.height)) && name::is_named_figure(&row) {
                        passed_over.push(Cited { place: origin.place(&row, 0), text: text.clone() });
                    }
                    captions.push(text);
                }
                Part::Table(mut grid) => {
                    // A table that runs on to the next page may not repeat its header.
                    if grid.header.iter().all(String::is_empty) && grid.header.len() == header.len() {
                        grid.header.clone_from(&header);
                    }
                    header.clone_from(&grid.header);
                    let rows = grid.rows();
                    filled.add_rows(rows.len())?;
                    let rows = [header.clone()].into_iter().chain(rows).zip(1..);
                    sheets.push(Sheet {
                        origin: origin.clone(),
                        captions: std::mem::take(&mut captions),
                        rows: rows.map(|(cells, number)| Row::of_texts(number, &cells)).collect(),
                    });
                }
            }
        }
    }
    Ok(sheets)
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
        parts.extend(rows.drain(..above).filter_map(|row| Line::of(&row)).map(Part::Caption));
        match frame.filter(|_| !rows.is_empty()).map(|frame| Grid::new(frame.clone(), &rows)) {
            Some(grid) if !grid.is_title() => parts.push(Part::Table(grid)),
            _ => parts.extend(rows.iter().filter_map(|row| Line::of(row)).map(Part::Caption)),
        }
    }
    parts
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
