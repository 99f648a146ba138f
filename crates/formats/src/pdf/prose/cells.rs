//! Ruled columns that hold no sentences, such as the labels of a table.

use itertools::Itertools;

use super::pieces::Piece;
use crate::pdf::{Area, Glyph};

/// A page with more vertical rules is a drawing.
const MOST_RULES: usize = 2000;

/// The rules that end such columns.
pub(super) struct Cells(Vec<Area>);

impl Cells {
    pub(super) fn of(rules: &[Area], pieces: &[Piece]) -> Self {
        let stops = pieces.iter().flat_map(|piece| &piece.glyphs).filter(|glyph| glyph.character == '。');
        let stops = stops.map(|glyph| glyph.area).sorted_by(|a, b| a.left.total_cmp(&b.left)).collect_vec();
        let has_sentence = |rule: &Area| {
            let mut before = stops.iter().take_while(|stop| stop.left < rule.left);
            before.any(|stop| (rule.top..rule.bottom).contains(&stop.middle()))
        };
        let vertical = rules.iter().copied().filter(|rule| rule.height() > rule.width()).take(MOST_RULES);
        Self(vertical.filter(|rule| !has_sentence(rule)).sorted_by(|a, b| a.left.total_cmp(&b.left)).collect())
    }

    /// The rules right of `x` that are level with `area`.
    fn after(&self, x: f32, area: Area) -> impl Iterator<Item = &Area> {
        let rules = &self.0[self.0.partition_point(|rule| rule.left < x)..];
        rules.iter().filter(move |rule| (rule.top..rule.bottom).contains(&area.middle()))
    }

    /// Cuts `pieces` where they pass out of a cell, however close their text stands.
    pub(super) fn part(&self, pieces: Vec<Piece>) -> Vec<Piece> {
        let mut parted = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let rules =
                self.after(piece.area.left, piece.area).take_while(|rule| rule.left < piece.area.right).collect_vec();
            let is_ruled = |a: &Glyph, b: &Glyph| {
                rules.iter().any(|rule| (a.area.centre()..b.area.centre()).contains(&rule.centre()))
            };
            if rules.is_empty() {
                parted.push(piece);
            } else {
                parted.extend(piece.glyphs.chunk_by(|a, b| !is_ruled(a, b)).map(Piece::of));
            }
        }
        parted
    }

    /// Whether a line that stands in `area` is in a cell.
    pub(super) fn hold(&self, area: Area) -> bool {
        self.after(area.right - 0.5 * area.height(), area).next().is_some()
    }
}
