//! Running heads that run the other way from the text, and so would give a letter to each line.

use itertools::Itertools;

use super::{Area, Glyph, Page};

/// The share of a page, at each edge, in which running heads are looked for.
pub(crate) const MARGIN: f32 = 0.12;
/// A column of fewer different letters may be the marks of labels, drawn in one go.
const FEWEST_HEAD_LETTERS: usize = 3;

/// The glyphs of `page`, but for such heads.
pub(super) fn without_crosswise_heads(page: &Page) -> impl Iterator<Item = Glyph> {
    // Beside text that is set vertically, even a lone page number runs the other way.
    let body = page.is_turned.then(|| body(page)).flatten();
    let is_in_body = move |area: Area| body.is_none_or(|body| area.right > body.left && area.left < body.right);
    let stacks = page.glyphs.chunk_by(|a, b| (a.area.centre() - b.area.centre()).abs() < 0.6 * a.area.height());
    stacks.filter(|stack| !is_head(stack, page)).flatten().copied().filter(move |glyph| is_in_body(glyph.area))
}

/// Whether glyphs that were drawn in turn are words that run down a side margin.
fn is_head(stack: &[Glyph], page: &Page) -> bool {
    let (area, size) = (Area::around(stack), stack[0].area.height());
    let letters = stack.iter().map(|glyph| glyph.character).filter(|c| c.is_alphabetic());
    (area.right < page.width * MARGIN || area.left > page.width * (1.0 - MARGIN))
        && area.width() < 2.0 * size
        && area.height() > 2.0 * size
        && letters.unique().count() >= FEWEST_HEAD_LETTERS
}

/// The area of the text that runs along lines.
fn body(page: &Page) -> Option<Area> {
    let runs_along = |(a, b): &(Area, Area)| {
        (a.middle() - b.middle()).abs() < 0.2 * a.height() && (0.3..3.0).contains(&((b.left - a.left) / a.height()))
    };
    let pairs = page.glyphs.iter().map(|glyph| glyph.area).tuple_windows();
    pairs.filter(runs_along).map(|(a, b)| a.cover(b)).reduce(Area::cover)
}
