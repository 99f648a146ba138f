//! Puts the pieces of a page in reading order.
//!
//! Most programs draw a page in the order in which it is read. That order is followed as far as the layout bears it
//! out: what is drawn first must lie wholly above the rest, or wholly to its left. That holds for columns, tiers and
//! table cells of any length. What remains is ordered by position alone.

use itertools::Itertools;

use super::pieces::{self, Piece};
use super::{IsLabel, ProseLine, Sheet, gutters};
use crate::pdf::{Area, Doubt, Glyph};

/// Columns within columns are followed no deeper.
const DEEPEST: usize = 12;
/// No more pieces stand level with each other.
const MOST_LEVEL: usize = 100;

pub(super) fn lines(sheet: &mut Sheet, is_label: IsLabel) -> Vec<ProseLine> {
    let pieces = std::mem::take(&mut sheet.pieces);
    sheet.doubts.extend(is_overprinted(&pieces).then_some(Doubt::Overprint));
    sheet.doubts.extend(is_interleaved(&pieces).then_some(Doubt::Order));
    let rules = sheet.page.rules.iter().copied().filter(|rule| rule.height() > rule.width());
    let rules = rules.sorted_by(|a, b| a.centre().total_cmp(&b.centre())).collect();
    let mut reader = Reader { is_label, rules, lines: Vec::new(), doubts: &mut sheet.doubts };
    reader.read(&pieces, 0);
    reader.lines
}

struct Reader<'a> {
    is_label: IsLabel,
    /// The page's vertical rules, from the left.
    rules: Vec<Area>,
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
            if depth < DEEPEST && !self.heads_rows(left, right) {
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
        if left.len() < 2 || left.iter().any(Piece::is_punctuated) {
            return false;
        }
        let labels = left.iter().filter(|piece| (self.is_label)(&piece.text())).count();
        let is_marks = !left.iter().any(|piece| piece.text().contains(char::is_alphabetic));
        let mut openings = right.iter().tuple_windows().filter(|(before, _)| before.ends_in_stop());
        let heads_sentence = |head: &Piece| {
            openings.any(|(_, piece)| (piece.area.middle() - head.area.middle()).abs() < 0.5 * head.area.height())
        };
        is_marks || (labels >= 2 || left.len() >= 4) && left[1..].iter().all(heads_sentence)
    }

    fn read_by_position(&mut self, pieces: &[Piece]) {
        for mut column in gutters::columns(pieces::rows(pieces), self.is_label) {
            column.iter_mut().for_each(|row| self.part_cells(row));
            let partings = column.iter().map(|row| gutters::partings(row, self.is_label)).collect_vec();
            if let ([row], [partings]) = (&column[..], &partings[..]) {
                // The last columns of a text may have one line each.
                let edges = [0].into_iter().chain(partings.iter().copied()).chain([row.len()]);
                self.lines.extend(edges.tuple_windows().filter_map(|(start, end)| ProseLine::of(&row[start..end])));
                continue;
            }
            if gutters::are_aligned(&column, &partings) {
                self.doubts.push(Doubt::Order);
            }
            self.lines.extend(column.iter().filter_map(|row| ProseLine::of(row)));
        }
    }

    /// Puts a space between the cells of a table, however close their text stands.
    fn part_cells(&self, row: &mut [Glyph]) {
        for at in 1..row.len() {
            let (before, glyph) = (row[at - 1].area, row[at].area);
            let from = self.rules.partition_point(|rule| rule.centre() < before.centre());
            let mut between = self.rules[from..].iter().take_while(|rule| rule.centre() < glyph.centre());
            if let Some(rule) = between.find(|rule| (rule.top..rule.bottom).contains(&glyph.middle())) {
                row[at - 1].area.right = before.right.min(rule.centre() - 0.15 * glyph.height());
                row[at].follows_space = true;
            }
        }
    }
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
