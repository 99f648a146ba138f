//! Finds columns by the gaps between them, where the order of drawing does not show them.

use itertools::Itertools;

use super::glyphs::{is_punctuated, text_of};
use super::page_text::IsLabel;
use super::pieces::{self, gap};
use crate::pdf::{Area, Doubt, Glyph, lines};

/// A column of prose is at least this many characters wide.
const NARROWEST_COLUMN: f32 = 8.0;
/// The gap between two columns is at least this many characters wide.
const NARROWEST_GUTTER: f32 = 0.7;
/// No more places are tried for a gutter.
const MOST_CANDIDATES: usize = 64;
/// A page has no more columns.
const MOST_COLUMNS: usize = 12;

type Rows = Vec<Vec<Glyph>>;

/// The rows of each column, and of each heading across columns, in reading order.
pub(super) fn columns(rows: Rows, is_label: IsLabel, doubts: &mut Vec<Doubt>) -> Vec<Rows> {
    let mut found = Vec::new();
    divide(rows, is_label, MOST_COLUMNS, &mut found, doubts);
    found
}

fn divide(rows: Rows, is_label: IsLabel, most: usize, found: &mut Vec<Rows>, doubts: &mut Vec<Doubt>) {
    let Some(x) = gutter(&rows, is_label).filter(|_| most > 1) else { return found.push(rows) };
    // A sentence across the middle of the columns may be two lines that touch.
    let mut middle = rows.iter().skip_while(|row| crosses(row, x)).tuple_windows();
    if middle.any(|(row, next)| crosses(row, x) && is_punctuated(row) && !crosses(next, x)) {
        doubts.push(Doubt::Order);
    }
    for band in rows.chunk_by(|a, b| crosses(a, x) == crosses(b, x)) {
        // What stands above the first line of the first column is a heading, wherever it stands.
        let opens_columns = |row: &Vec<Glyph>| row[0].area.left < x && !crosses(row, x);
        let top = band.iter().find(|row| opens_columns(row)).map_or(f32::MAX, |row| row[0].area.top);
        let above = band.iter().take_while(|row| row[0].area.bottom < top).count();
        let (heading, band) = band.split_at(above);
        found.push(heading.to_vec());
        let (left, right): (Vec<_>, Vec<_>) = band.iter().flatten().partition(|glyph| glyph.area.left < x);
        for side in [left, right] {
            divide(lines::rows(side.into_iter()), is_label, most - 1, found, doubts);
        }
    }
}

/// The stretches of a row between gaps that could be a gutter.
fn runs(row: &[Glyph]) -> impl Iterator<Item = &[Glyph]> {
    row.chunk_by(|a, b| gap(a, b) < NARROWEST_GUTTER)
}

/// Whether no more than a space stands between two glyphs.
fn is_space(before: &Glyph, glyph: &Glyph) -> bool {
    glyph.follows_space && gap(before, glyph) < 1.6
}

/// Whether text stands on `x`, or closer to it than columns are.
fn crosses(row: &[Glyph], x: f32) -> bool {
    runs(row).any(|run| run[0].area.left < x && x < pieces::end(run))
}

/// Whether `glyphs` are part of a sentence, and not a label or a cell of a table.
fn is_prose(glyphs: &[Glyph], is_label: IsLabel) -> bool {
    let kana = glyphs.iter().filter(|glyph| matches!(glyph.character, 'ぁ'..='ん')).count();
    is_punctuated(glyphs) || kana >= 3 && kana * 5 >= glyphs.len() && !is_label(&text_of(glyphs))
}

/// The x of a gap that few lines cross, at which lines of prose end, with more prose beyond it.
fn gutter(rows: &Rows, is_label: IsLabel) -> Option<f32> {
    let is_wide = |run: &&[Glyph]| Area::around(*run).width() >= NARROWEST_COLUMN * run[0].area.height();
    let prose = rows.iter().flat_map(|row| runs(row)).filter(|run| is_prose(run, is_label)).collect_vec();
    let wide = rows
        .iter()
        .flat_map(|row| runs(row))
        .filter(is_wide)
        .filter(|run| is_punctuated(run) || !is_label(&text_of(run)));
    let ends = wide.map(|run| (pieces::end(run), run[0].area.height())).collect_vec();
    let first_stop = prose.iter().filter(|run| is_punctuated(run)).map(|run| pieces::end(run)).reduce(f32::min)?;
    let last_start = prose.iter().map(|run| run[0].area.left).reduce(f32::max)?;
    let edges = ends.iter().map(|(end, size)| (end + 0.3 * size).ceil()).filter(|&x| first_stop < x && x <= last_start);
    let candidates = edges.sorted_by(f32::total_cmp).dedup().take(MOST_CANDIDATES).filter_map(|x| {
        let full = ends.iter().filter(|&&(end, size)| end <= x && x - end < 2.5 * size).count();
        let (across, parted): (Vec<_>, Vec<_>) = rows.iter().partition(|row| crosses(row, x));
        let sentences_across = across.iter().filter(|row| is_prose(row, is_label)).count();
        let reach = |is_left: bool| {
            let side = parted.iter().flat_map(|row| runs(row)).filter(|run| (run[0].area.left < x) == is_left);
            side.map(Area::around).reduce(Area::cover)
        };
        let (left, right) = (reach(true)?, reach(false)?);
        let is_beside = left.top < right.bottom && right.top < left.bottom;
        // The spaces after labels may line up too.
        let gaps =
            parted.iter().filter_map(|row| row.array_windows().find(|[a, b]| a.area.left < x && x <= b.area.left));
        let (spaces, others): (Vec<&[Glyph; 2]>, Vec<_>) = gaps.partition(|[a, b]| is_space(a, b));
        let is_beside = is_beside && spaces.len() <= others.len();
        (is_beside && full >= 2 && sentences_across * 4 < full).then_some((across.len(), x))
    });
    candidates.min_by_key(|&(crossings, _)| crossings).map(|(_, x)| x)
}

/// The indexes of the glyphs before which a row may pass from one column to the next.
pub(super) fn partings(row: &[Glyph], is_label: IsLabel) -> Vec<usize> {
    let mut end = 0;
    let parting = |(left, right): (&[Glyph], &[Glyph])| {
        end += left.len();
        (!is_space(&left[left.len() - 1], &right[0]) && is_prose(left, is_label)).then_some(end)
    };
    runs(row).tuple_windows().filter_map(parting).collect()
}

/// Whether a row has sentences on both sides of a parting, or two rows have long text after the same one.
pub(super) fn are_side_by_side(rows: &Rows, partings: &[Vec<usize>]) -> bool {
    let has_two = |(row, partings): (&Vec<Glyph>, &Vec<usize>)| {
        partings.iter().any(|&at| is_punctuated(&row[..at]) && is_punctuated(&row[at..]) && !row[at].follows_space)
    };
    if rows.iter().zip(partings).any(has_two) {
        return true;
    }
    let starts = rows.iter().zip(partings).flat_map(|(row, partings)| {
        let is_sentence = |glyphs: &[Glyph]| is_punctuated(glyphs) || glyphs.len() >= NARROWEST_COLUMN as usize;
        partings.iter().filter(move |&&at| is_sentence(&row[at..])).map(|&at| (row[at].area, is_punctuated(&row[..at])))
    });
    let starts = starts.sorted_by(|a, b| a.0.left.total_cmp(&b.0.left));
    starts.tuple_windows().any(|((a, follows_stop), (b, too))| {
        b.left - a.left < 1.5 * a.height() && a.top != b.top && (follows_stop || too)
    })
}
