//! Text that runs another way than the lines, and so would give a letter to each: heads, page numbers and watermarks.

use itertools::Itertools;

use super::glyphs::text_of;
use crate::pdf::{Area, Glyph, Orientation, Page};

/// The share of a page, at each edge, that is surely margin.
pub(super) const MARGIN: f32 = 0.12;
/// The share that may be.
pub(super) const REACH: f32 = 0.2;
/// A column of fewer different letters may be the marks of labels, drawn in one go.
const FEWEST_HEAD_LETTERS: usize = 3;
/// A watermark is at least this many times the size of the text.
const WATERMARK_SIZE: f32 = 3.0;
/// Digits that share a square are no wider, in characters.
const WIDEST_SQUARE: f32 = 3.2;

/// Takes such text out of `glyphs`, whose usual font size is `size`, and returns it.
pub(super) fn remove(glyphs: &mut Vec<Glyph>, page: &Page, size: f32) -> Vec<String> {
    let is_watermark =
        |glyph: &mut Glyph| glyph.orientation == Orientation::Slanted || glyph.size > WATERMARK_SIZE * size;
    let mut heads = vec![text_of(&glyphs.extract_if(.., |glyph| size > 0.0 && is_watermark(glyph)).collect_vec())];
    let (stacks, rest): (Vec<_>, Vec<_>) = glyphs.chunk_by(is_stacked).partition(|stack| is_head(stack, page));
    heads.extend(stacks.into_iter().map(text_of));
    *glyphs = rest.concat();
    // Beside text that is set vertically, even a lone page number runs the other way.
    if page.is_turned {
        remove_page_number(glyphs, page);
        let body = body(glyphs);
        let is_outside = |glyph: &mut Glyph| match body {
            Some(body) => {
                glyph.area.right < body.left - 0.3 * glyph.size || glyph.area.left > body.right + 0.3 * glyph.size
            }
            None => glyph.character != '。',
        };
        heads.push(text_of(&glyphs.extract_if(.., is_outside).collect_vec()));
    }
    heads.retain(|head| head.contains(char::is_alphabetic));
    heads
}

/// Takes out the page's own number from the foot of a vertical page, however close to the end of a line it stands.
fn remove_page_number(glyphs: &mut Vec<Glyph>, page: &Page) {
    let text = glyphs.iter().filter(|glyph| !glyph.character.is_ascii_digit());
    let end = text.map(|glyph| glyph.area.right).fold(page.width * (1.0 - MARGIN), f32::max);
    let is_beyond =
        |glyph: &Glyph| glyph.orientation == Orientation::Across && glyph.area.left > end + 0.2 * glyph.size;
    if glyphs.iter().filter(|glyph| is_beyond(glyph)).map(|glyph| glyph.character).eq(page.number.to_string().chars()) {
        glyphs.retain(|glyph| !is_beyond(glyph));
    }
}

/// Whether `next` stands just above or below `glyph`.
fn is_stacked(glyph: &Glyph, next: &Glyph) -> bool {
    let (along, aside) = (next.area.centre() - glyph.area.centre(), next.area.middle() - glyph.area.middle());
    along.abs() < 0.3 * glyph.size && aside.abs() < 3.2 * glyph.size
}

/// Whether glyphs that were drawn in turn are a page number, or words that run down a side margin, or across a vertical page.
fn is_head(stack: &[Glyph], page: &Page) -> bool {
    let [first, inner @ .., last] = stack else { return false };
    // In a square of the text, (1) is set narrower.
    let is_framed = "-－―（".contains(first.character)
        && "-－―）".contains(last.character)
        && first.orientation == Orientation::Across;
    if is_framed
        && inner.iter().any(|glyph| glyph.character.is_numeric())
        && first.area.left > page.width * (1.0 - REACH)
    {
        return true;
    }
    let (area, size) = (Area::around(stack), stack[0].size);
    let letters = stack.iter().map(|glyph| glyph.character).filter(|c| c.is_alphabetic()).unique().count();
    // A longer word is no label that is set vertically, so it is a head in a wide margin too.
    let margin = if letters > 3 * FEWEST_HEAD_LETTERS { REACH } else { MARGIN };
    let in_margin = area.right < page.width * margin || area.left > page.width * (1.0 - margin);
    area.width() < 2.0 * size
        && (in_margin && area.height() > 2.0 * size
            || stack[0].orientation == Orientation::Across && area.height() > WIDEST_SQUARE * size)
        && letters >= FEWEST_HEAD_LETTERS
}

/// The area of the text that runs along lines.
fn body(glyphs: &[Glyph]) -> Option<Area> {
    let runs_along = |(a, b): &(&Glyph, &Glyph)| {
        let (along, aside) = (b.area.centre() - a.area.centre(), b.area.middle() - a.area.middle());
        // A page number may be drawn next, and not far away.
        let reach =
            if [a, b].iter().any(|glyph| "0123456789-－―（(".contains(glyph.character)) { 1.6 } else { 2.6 };
        aside.abs() < 0.8 * a.size && (0.3..reach).contains(&(along / a.size))
    };
    glyphs.iter().tuple_windows().filter(runs_along).map(|(a, b)| a.area.cover(b.area)).reduce(Area::cover)
}
