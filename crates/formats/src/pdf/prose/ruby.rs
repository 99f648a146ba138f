//! Readings and dots of emphasis, which are printed small beside the characters that they belong to.

use itertools::Itertools;
use shingi_core::text::Script;

use crate::pdf::{Area, Glyph};

/// Ruby is no larger than this share of the text.
const LARGEST: f32 = 0.76;
/// No more glyphs stand level with one reading.
const MOST_LEVEL: usize = 1000;

/// Takes ruby out of `glyphs`, whose usual font size is `size`, and closes the gaps that a long reading opens in its word.
pub(super) fn remove(glyphs: &mut Vec<Glyph>, size: f32) {
    let is_small = |glyph: &Glyph| glyph.size < LARGEST * size;
    if !glyphs.iter().any(is_small) {
        return;
    }
    let level = |glyphs: &[Glyph], at: usize| glyphs[at].area.middle();
    let text = (0..glyphs.len()).filter(|&at| !is_small(&glyphs[at]));
    let text = text.sorted_by(|&a, &b| level(glyphs, a).total_cmp(&level(glyphs, b))).collect_vec();
    let goes_on = |a: &Glyph, b: &Glyph| {
        is_small(a)
            && is_small(b)
            && (a.area.middle() - b.area.middle()).abs() < 0.5 * a.size
            && (-0.5..2.5).contains(&((b.area.left - a.area.right) / a.size))
    };
    let runs = glyphs
        .chunk_by(goes_on)
        .map(|run| (run.len(), is_small(&run[0]) && run.iter().all(may_be_ruby), Area::around(run)));
    let mut is_ruby = Vec::with_capacity(glyphs.len());
    for (length, is_candidate, reading) in runs.collect_vec() {
        // Ruby stands above its word, and seldom below it.
        let sides = [(0.4, 1.3), (-1.1, -0.5)].into_iter().filter(|_| is_candidate);
        let word = sides
            .map(|(from, to)| {
                let start = text.partition_point(|&at| level(glyphs, at) < reading.middle() + from * size);
                let level = text[start..].iter().take_while(|&&at| level(glyphs, at) < reading.middle() + to * size);
                let is_beside = |&at: &usize| {
                    glyphs[at].area.left < reading.right + size && glyphs[at].area.right > reading.left - size
                };
                level.take(MOST_LEVEL).copied().filter(is_beside).collect_vec()
            })
            .find(|word| !word.is_empty());
        // No text is set so small, and the end of a reading may be pushed past its word.
        let is_tiny = is_candidate && reading.height() < 0.6 * size && length <= 3;
        is_ruby.resize(is_ruby.len() + length, word.is_some() || is_tiny);
        widen(glyphs, word.unwrap_or_default(), reading);
    }
    let mut is_ruby = is_ruby.into_iter();
    glyphs.retain(|_| is_ruby.next() == Some(false));
}

fn may_be_ruby(glyph: &Glyph) -> bool {
    matches!(Script::of(glyph.character), Script::Hiragana | Script::Katakana)
        || glyph.character.is_ascii_alphabetic()
        || "ー・•●○◦﹅﹆、丶\u{fffd}".contains(glyph.character)
}

/// Stretches the glyphs of a `word` over the length of its `reading`.
fn widen(glyphs: &mut [Glyph], mut word: Vec<usize>, reading: Area) {
    word.retain(|&at| glyphs[at].area.left < reading.right && glyphs[at].area.right > reading.left);
    word.sort_by(|&a, &b| glyphs[a].area.left.total_cmp(&glyphs[b].area.left));
    let Some((&first, &last)) = word.first().zip(word.last()) else { return };
    glyphs[first].area.left = glyphs[first].area.left.min(reading.left);
    glyphs[last].area.right = glyphs[last].area.right.max(reading.right);
    for (at, next) in word.into_iter().tuple_windows() {
        if !glyphs[next].follows_space {
            glyphs[at].area.right = glyphs[at].area.right.max(glyphs[next].area.left);
        }
    }
}
