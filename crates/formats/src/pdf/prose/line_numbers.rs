//! The numbers that a word processor prints beside lines, which would run into the amounts that those lines cut.

use itertools::Itertools;

use super::glyphs::text_of;
use super::pieces::Piece;
use crate::pdf::Glyph;

/// Takes out the numbers that stand left of all the text of a page, if they count up.
pub(super) fn remove(pieces: &mut Vec<Piece>) {
    let text = pieces.iter().flat_map(|piece| &piece.glyphs).filter(|glyph| !glyph.character.is_ascii_digit());
    let Some(edge) = text.map(|glyph| glyph.area.left).reduce(f32::min) else { return };
    let is_outside = |glyph: &&Glyph| glyph.area.right < edge - 0.4 * glyph.size;
    let digits = |piece: &Piece| piece.glyphs.iter().take_while(is_outside).count();
    // The digits of an amount that opens a line run on to its unit.
    let length = |piece: &Piece| {
        let count = digits(piece);
        let runs_on = count > 0 && piece.glyphs.get(count).is_some_and(|next| next.area.left < edge - 0.1 * next.size);
        if runs_on { 0 } else { count }
    };
    let numbered = pieces.iter().sorted_by(|a, b| a.area.top.total_cmp(&b.area.top));
    let numbers = numbered.filter_map(|piece| text_of(&piece.glyphs[..length(piece)]).parse::<i32>().ok());
    let steps = numbers.tuple_windows().map(|(number, next)| next - number).collect_vec();
    // Running heads may be numbered apart from the text.
    if steps.iter().filter(|&&step| step > 0).count() * 3 < steps.len() * 2 {
        return;
    }
    pieces.retain(|piece| length(piece) < piece.glyphs.len());
    for piece in pieces.iter_mut().filter(|piece| length(piece) > 0) {
        *piece = Piece::of(&piece.glyphs[length(piece)..]);
    }
}
