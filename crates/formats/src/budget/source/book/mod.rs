//! The tables of a PDF budget book.

mod frame;
mod grid;
mod merged;
mod names;
mod rows;
mod ruled;
mod spread;
mod unruled;

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Filled, Origin, Row, Sheet};
use crate::budget::figure::Figure;
use crate::budget::heading::headings;
use crate::budget::named_figure::is_named_figure;
use crate::budget::{BudgetNotice, BudgetProblem, Cited};
use crate::pdf::{Glyph, Line, Page};
use grid::{Grid, Part};
use rows::PrintedRow;

/// Running heads and page numbers stand within this share of a page's height from its edge.
const MARGIN: f32 = 0.06;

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
    let singles = singles.map(|page| {
        let mut open = Vec::new();
        (parts(&page, &mut open), open, page)
    });
    let mut singles = singles.collect::<Vec<_>>().into_iter().peekable();
    let (mut sheets, mut captions, mut filled) = (Vec::new(), Vec::new(), Filled::default());
    let (mut earlier, mut open): (Option<Grid>, Vec<Line>) = (None, Vec::new());
    // The tables with several columns of names, and the index of the sheet of each.
    let mut nested: Vec<(usize, Grid)> = Vec::new();
    while let Some((mut found, left_open, page)) = singles.next() {
        if open.is_empty() {
            open = left_open;
        } else {
            found = parts(&page, &mut open);
        }
        let mut is_spread = false;
        let offset = singles.peek().and_then(|(right, ..)| spread::facing_offset(&found, right));
        if let Some((offset, (.., right))) = offset.and_then(|offset| Some((offset, singles.next()?))) {
            (found, is_spread) =
                (parts(&spread::joined(&page, &right, offset), &mut open), right.number != page.number);
        }
        let origin = Origin::Page { number: page.number, is_spread };
        for part in found {
            match part {
                Part::Caption(Line { text, area }) => {
                    let row = as_row(&text);
                    if (MARGIN..1.0 - MARGIN).contains(&(area.middle() / page.height))
                        && headings(&text).is_empty()
                        && is_named_figure(&row)
                    {
                        passed_over.push(Cited { place: origin.place(&row, 0), text: text.clone() });
                    }
                    captions.push(text);
                }
                Part::Table(grid) => {
                    let grid = earlier.as_ref().and_then(|earlier| grid.continuing(earlier)).unwrap_or(*grid);
                    let rows = grid.rows();
                    filled.add_rows(rows.len())?;
                    if merged::name_columns(&grid).len() > 1 {
                        nested.push((sheets.len(), grid.clone()));
                    }
                    sheets.push(Sheet {
                        origin: origin.clone(),
                        captions: std::mem::take(&mut captions),
                        rows: under_header(&grid, rows),
                    });
                    earlier = Some(grid);
                }
            }
        }
    }
    for table in nested.chunk_by(|(a, upper), (b, lower)| a + 1 == *b && upper.header == lower.header) {
        let merged::Placed { pages, is_doubtful } = merged::place(&table.iter().map(|(_, grid)| grid).collect_vec());
        table.iter().zip(pages).for_each(|((at, grid), rows)| sheets[*at].rows = under_header(grid, rows));
        let first = &sheets[table[0].0];
        notices.extend(is_doubtful.then(|| BudgetNotice::MergedCellsUnclear(first.origin.place(&first.rows[0], 0))));
    }
    sheets.push(Sheet::after_tables(captions));
    Ok(sheets)
}

fn under_header(grid: &Grid, rows: Vec<PrintedRow>) -> Vec<Row> {
    let rows = [&grid.header].into_iter().chain(rows.iter().map(|row| &row.cells));
    rows.zip(1..).map(|(cells, number)| Row::of_texts(number, cells)).collect()
}

/// A line outside the tables, from its first word on, parted at its wide gaps.
fn as_row(line: &str) -> Row {
    // A number before the first word is no figure of the line's, and a figure may touch the text after it.
    let cells = line.split('　').skip_while(|cell| !cell.contains(char::is_alphabetic)).map(|cell| {
        let figure = cell.trim_end_matches(|c: char| c.is_alphabetic());
        if figure.contains(',') && !cell.contains('円') && Figure::parse(figure).is_some() { figure } else { cell }
    });
    Row::new(0, cells)
}

/// For `open`, see [`unruled::frames`].
fn parts(page: &Page, open: &mut Vec<Line>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut rows = page.rows();
    let frames = ruled::frames(page, &mut rows, open);
    let frame_of = |row: &Vec<Glyph>| frames.iter().position(|frame| frame.holds(row[0].area.middle()));
    for (frame, rows) in &rows.into_iter().filter(|row| !row.is_empty()).chunk_by(frame_of) {
        let mut rows = rows.collect_vec();
        let text = |row: &Vec<Glyph>| Line::of(row).map(|line| line.text).unwrap_or_default();
        // A title may stand in a box of its own, and the 款 and 項 in the top of the table's.
        let frame = frame.map(|frame| &frames[frame]).filter(|frame| frame.divides(&rows));
        let above = rows.iter().take_while(|row| frame.is_none() || !headings(&text(row)).is_empty()).count();
        parts.extend(rows.drain(..above).filter_map(|row| Line::of(&row)).map(Part::Caption));
        match frame.filter(|_| !rows.is_empty()).map(|frame| Grid::new(frame.clone(), rows)) {
            Some(grid) if grid.is_title() => {
                parts.extend(grid.lines.iter().filter_map(|row| Line::of(row)).map(Part::Caption))
            }
            grid => parts.extend(grid.map(Box::new).map(Part::Table)),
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
