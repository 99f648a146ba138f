//! Digits that stand side by side in one square of vertical text (縦中横).

use crate::pdf::{Area, Glyph, Orientation};

/// Gives each glyph the height of its font, and those that share a square a part of it each, in the order they are read.
pub(super) fn put_in_line(glyphs: &mut [Glyph], size: f32) {
    for square in glyphs.chunk_by_mut(shares_square) {
        let (whole, follows_space) = (Area::around(&*square), square[0].follows_space);
        // Digits may be set small to fit, but the square is of the text's `size`.
        let width = if square.len() > 1 { whole.width().max(size) } else { whole.width() };
        let (start, share) = (whole.centre() - width / 2.0, width / square.len() as f32);
        // The left of a vertical page is at the bottom once it is turned.
        square.sort_by(|a, b| b.area.middle().total_cmp(&a.area.middle()));
        for (index, glyph) in square.iter_mut().enumerate() {
            let (left, top) = (start + share * index as f32, whole.middle() - glyph.size / 2.0);
            glyph.area = Area { left, right: left + share, top, bottom: top + glyph.size };
            glyph.follows_space = follows_space && index == 0;
        }
    }
}

fn shares_square(glyph: &Glyph, next: &Glyph) -> bool {
    let gap = ((glyph.area.middle() - next.area.middle()).abs() - glyph.area.height().midpoint(next.area.height()))
        / glyph.size;
    let is_narrow = |glyph: &Glyph| glyph.character.is_ascii() || glyph.area.height() < 0.7 * glyph.size;
    // The first characters of two lines are further apart than this, even where lines are set close.
    let touches = gap < 0.1 || gap < 0.4 && is_narrow(glyph) && is_narrow(next);
    let may_share = |glyph: &Glyph| {
        glyph.orientation == Orientation::Across
            && (is_narrow(glyph) || matches!(glyph.character, '０'..='９' | '，' | '．'))
    };
    may_share(glyph)
        && may_share(next)
        && touches
        && (glyph.area.centre() - next.area.centre()).abs() < 0.15 * glyph.size
}
