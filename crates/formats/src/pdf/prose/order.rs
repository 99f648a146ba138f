//! Puts the pieces of a page in reading order.
//!
//! Most programs draw a page in the order in which it is read. That order is followed as far as the layout bears it
//! out: what is drawn first must lie wholly above the rest, or wholly to its left. That holds for columns, tiers and
//! table cells of any length. What remains is ordered by position alone.

use itertools::Itertools;

use super::cells::Cells;
use super::glyphs::is_punctuated;
use super::gutters;
use super::page_text::{IsLabel, PageText, ProseLine};
use super::pieces::{self, Piece};
use crate::pdf::{Area, Doubt, Glyph, Line};

/// Columns within columns are followed no deeper.
const DEEPEST: usize = 12;
/// No more pieces stand level with each other.
const MOST_LEVEL: usize = 100;

pub(super) fn lines(sheet: &mut PageText, is_label: IsLabel) -> Vec<ProseLine> {
    let cells = Cells::of(&sheet.page.rules, &sheet.pieces);
    let pieces = cells.part(std::mem::take(&mut sheet.pieces));
    sheet.doubts.extend(is_overprinted(&pieces).then_some(Doubt::Overprint));
    sheet.doubts.extend(is_interleaved(&pieces).then_some(Doubt::Order));
    let mut reader = Reader { is_label, cells, lines: Vec::new(), doubts: &mut sheet.doubts };
    reader.read(&pieces, 0);
    reader.lines
}

struct Reader<'a> {
    is_label: IsLabel,
    cells: Cells,
    lines: Vec<ProseLine>,
    doubts: &'a mut Vec<Doubt>,
}

impl Reader<'_> {
    fn read(&mut self, pieces: &[Piece], depth: usize) {
        let below = |piece: &Piece| piece.area.middle() + 0.45 * piece.area.height();
        let bands = cuts(pieces, below, |piece| piece.area.middle());
        let mut unread = 0;
        for (start, end) in [0].into_iter().chain(bands).chain([pieces.len()]).tuple_windows() {
            let band = &pieces[start..end];
            let columns = cuts(band, |piece| pieces::end(&piece.glyphs), |piece| piece.area.left);
            let Some((left, right)) = columns.first().map(|&at| band.split_at(at)) else { continue };
            // One line across the page says too little. It may be a row of columns that are drawn line by line.
            let is_one_line =
                band.iter().all(|piece| (piece.area.middle() - left[0].area.middle()).abs() < piece.area.height());
            let is_cell = self.cells.hold(left[0].area) && !left[0].is_punctuated();
            if depth < DEEPEST && (is_cell || !is_one_line) && !self.heads_rows(left, right) {
                self.read_by_position(&pieces[unread..start]);
                self.read(left, depth + 1);
                self.read(right, depth + 1);
                unread = end;
            }
        }
        self.read_by_position(&pieces[unread..]);
    }

    /// Whether the `left` pieces are the labels or marks of the `right` ones, and were only drawn in one go.
    fn heads_rows(&self, left: &[Piece], right: &[Piece]) -> bool {
        if left.iter().any(Piece::is_punctuated) {
            return false;
        }
        let labels = |pieces: &[Piece]| pieces.iter().filter(|piece| (self.is_label)(&piece.text())).count();
        let is_marks = !left.iter().any(|piece| piece.text().contains(char::is_alphabetic));
        let openings = right.iter().tuple_windows().filter(|(before, _)| before.ends_in_stop());
        let openings = openings.map(|(_, piece)| piece.area.middle()).sorted_by(f32::total_cmp).collect_vec();
        let heads_sentence = |head: &&Piece| {
            let below = openings.partition_point(|&middle| middle < head.area.top);
            openings.get(below).is_some_and(|&middle| middle < head.area.bottom)
        };
        let heads = left.iter().filter(heads_sentence).count();
        // In a ruled cell, one label may well stand in the middle.
        let fewest_labels = if self.cells.hold(left[0].area) || left.len() > 1 { 2 } else { 1 };
        let is_labels = labels(left) >= fewest_labels && heads * 3 >= labels(left) || heads >= 3.max(left.len() - 1);
        is_marks && left.len() > 1 || is_labels && labels(right) == 0
    }

    fn read_by_position(&mut self, pieces: &[Piece]) {
        for column in gutters::columns(pieces::rows(pieces), self.is_label, self.doubts) {
            let partings = column.iter().map(|row| gutters::partings(row, self.is_label)).collect_vec();
            // The last columns of a text may have one line each, but for the very last.
            if let ([row, rest @ ..], [partings, others @ ..]) = (&column[..], &partings[..])
                && let Some(&last) = partings.last()
                && rest.iter().all(|next| next[0].area.left > row[last - 1].area.right)
                && others.iter().all(Vec::is_empty)
            {
                let edges = [0].into_iter().chain(partings.iter().copied()).chain([row.len()]);
                let lines =
                    edges.tuple_windows().map(|(start, end)| &row[start..end]).chain(rest.iter().map(Vec::as_slice));
                self.lines.extend(lines.filter_map(|line| prose_line(line, &self.cells)));
                continue;
            }
            if gutters::are_side_by_side(&column, &partings) {
                self.doubts.push(Doubt::Order);
            }
            self.lines.extend(column.iter().filter_map(|row| prose_line(row, &self.cells)));
        }
    }
}

fn prose_line(glyphs: &[Glyph], cells: &Cells) -> Option<ProseLine> {
    let Line { text, area } = Line::of(glyphs)?;
    // A label that was drawn apart from its words may stand a little higher or lower.
    let area = Area { left: area.left, ..glyphs[glyphs.len() - 1].area };
    let is_in_cell = cells.hold(area) && !is_punctuated(glyphs);
    Some(ProseLine { text, area, follows_space: glyphs[0].follows_space, is_in_cell })
}

/// The indexes at which every piece before ends short of where every piece from there on starts.
fn cuts(pieces: &[Piece], end: impl Fn(&Piece) -> f32, start: impl Fn(&Piece) -> f32) -> Vec<usize> {
    let mut starts = pieces.iter().map(start).collect_vec();
    (1..starts.len()).rev().for_each(|at| starts[at - 1] = starts[at - 1].min(starts[at]));
    let mut reached = f32::MIN;
    let is_cut = |&at: &usize| {
        reached = reached.max(end(&pieces[at - 1]));
        reached <= starts[at]
    };
    (1..pieces.len()).filter(is_cut).collect()
}

/// Whether a piece covers letters of another, other than to make them bold.
fn is_overprinted(pieces: &[Piece]) -> bool {
    let pieces = pieces.iter().sorted_by(|a, b| a.area.middle().total_cmp(&b.area.middle())).collect_vec();
    let covers = |piece: &Piece, glyph: &Glyph| {
        let at = piece.glyphs.partition_point(|under| under.area.left <= glyph.area.centre());
        let is_other = |under: &Glyph| under.character.is_alphanumeric() && under.character != glyph.character;
        let under = piece.glyphs[..at].last().filter(|under| under.area.right > glyph.area.centre());
        glyph.character.is_alphanumeric() && under.is_some_and(is_other)
    };
    pieces.iter().enumerate().any(|(at, piece)| {
        let is_level = |next: &&&Piece| {
            next.area.middle() - piece.area.middle() < 0.9 * piece.area.height().min(next.area.height())
        };
        let mut level = pieces[at + 1..].iter().take_while(is_level).take(MOST_LEVEL);
        level.any(|next| next.area.left < piece.area.right && next.glyphs.iter().any(|glyph| covers(piece, glyph)))
    })
}

/// Whether a line of prose stands between two that were drawn in turn, in the middle of a sentence.
fn is_interleaved(pieces: &[Piece]) -> bool {
    let prose = pieces.iter().filter(|piece| piece.is_punctuated()).map(|piece| piece.area);
    let prose = prose.sorted_by(|a, b| a.middle().total_cmp(&b.middle())).collect_vec();
    pieces.iter().tuple_windows().filter(|(line, _)| line.is_punctuated() && !line.ends_in_stop()).any(
        |(line, next)| {
            let (line, next, size) = (line.area, next.area, line.area.height());
            let below = &prose[prose.partition_point(|other| other.middle() < line.middle() + 0.5 * size)..];
            let mut between =
                below.iter().take_while(|other| other.middle() < next.middle() - 0.5 * size).take(MOST_LEVEL);
            let overlaps =
                |other: &Area| other.left < line.right.min(next.right) && other.right > line.left.max(next.left);
            next.middle() - line.middle() < 3.0 * size && overlaps(&next) && between.any(overlaps)
        },
    )
}
