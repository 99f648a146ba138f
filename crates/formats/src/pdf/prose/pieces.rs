//! The pieces of lines that a page draws in one go, and the spaces in them.

use itertools::Itertools;

use super::glyphs::{is_punctuated, median, text_of};
use crate::pdf::{Area, Glyph, lines};

/// A label has fewer characters.
const LONGEST_LABEL: usize = 30;

/// Glyphs that were drawn in turn along one line. Most pieces are a whole line of a column.
pub(super) struct Piece {
    pub glyphs: Vec<Glyph>,
    pub area: Area,
}

impl Piece {
    pub(super) fn of(drawn: &[Glyph]) -> Self {
        // Fonts and vertical text set some glyphs off the line, and brackets into the square before.
        let middle = median(drawn.iter().map(|glyph| glyph.area.middle())).unwrap_or_default();
        let size = median(drawn.iter().map(|glyph| glyph.size)).unwrap_or_default();
        let mut least = f32::MIN;
        let aligned = |glyph: &Glyph| {
            let left = glyph.area.left.max(least);
            least = left + 0.05 * size;
            let area = Area {
                left,
                right: glyph.area.right.max(least),
                top: middle - size / 2.0,
                bottom: middle + size / 2.0,
            };
            Glyph { area, ..*glyph }
        };
        let glyphs = drawn.iter().map(aligned).collect_vec();
        Self { area: Area::around(&glyphs), glyphs }
    }

    pub(super) fn text(&self) -> String {
        text_of(&self.glyphs)
    }

    pub(super) fn ends_in_stop(&self) -> bool {
        self.glyphs.last().is_some_and(|last| "。．？！".contains(last.character))
    }

    pub(super) fn is_punctuated(&self) -> bool {
        is_punctuated(&self.glyphs)
    }
}

pub(super) fn gather(glyphs: &[Glyph]) -> Vec<Piece> {
    let goes_on = |a: &Glyph, b: &Glyph| {
        let size = a.size.max(b.size);
        let tolerance = if b.area.left - a.area.right < 0.7 * size { 0.75 } else { 0.4 };
        b.area.right > a.area.left + 0.1 * size
            && b.area.left > a.area.left - 0.6 * size
            && (a.area.middle() - b.area.middle()).abs() < tolerance * size
    };
    glyphs.chunk_by(goes_on).map(Piece::of).collect()
}

/// The lines that `pieces` make across the page, with gaps only where words stand apart.
pub(super) fn rows<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<Vec<Glyph>> {
    let mut rows = lines::rows(pieces.into_iter().flat_map(|piece| piece.glyphs.iter().copied()));
    rows.iter_mut().for_each(|row| close_gaps(row));
    rows
}

/// The gap between two glyphs, in characters.
pub(super) fn gap(before: &Glyph, glyph: &Glyph) -> f32 {
    (glyph.area.left - before.area.right) / glyph.area.height()
}

/// Where a line ends, but for a stop or comma, which may hang into the gutter.
pub(super) fn end(line: &[Glyph]) -> f32 {
    match line {
        [.., before, last] if "。、，．".contains(last.character) => before.area.right,
        _ => line.last().map_or(f32::MIN, |last| last.area.right),
    }
}

/// Closes the gaps that come from tracking and justifying, and from the room left around digits and punctuation.
fn close_gaps(row: &mut [Glyph]) {
    let is_letter = |glyph: &Glyph| glyph.character.is_alphanumeric() && !glyph.character.is_ascii();
    let pairs = row.iter().tuple_windows().filter(|(a, b)| is_letter(a) && is_letter(b) && !b.follows_space);
    let usual = median(pairs.map(|(a, b)| gap(a, b))).unwrap_or(0.0).clamp(0.0, 1.5);
    let is_marked = "○◯〇◆◎●".contains(row[0].character);
    for at in 1..row.len() {
        // The tab after a label may leave next to no gap.
        let ends_label =
            is_marked && at < LONGEST_LABEL && "君長員".contains(row[at - 1].character) && !is_punctuated(&row[..at]);
        let opens_quote = row[at - 1].character == '君' && row[at].character == '「';
        if ends_label && (opens_quote || is_letter(&row[at]) && gap(&row[at - 1], &row[at]) - usual > 0.15) {
            row[at].follows_space = true;
            row[at - 1].area.right = row[at - 1].area.right.min(row[at].area.left - 0.2 * row[at].size);
        }
        let (before, glyph) = (row[at - 1], row[at]);
        let narrowest = match (is_letter(&before), is_letter(&glyph)) {
            (true, true) => 0.45,
            _ => 0.78,
        };
        if !glyph.follows_space && gap(&before, &glyph) - usual < narrowest {
            row[at - 1].area.right = before.area.right.max(glyph.area.left);
        }
    }
}
