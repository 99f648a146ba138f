//! Small measures of a run of glyphs.

use itertools::Itertools;
use shingi_core::text::Script;

use crate::pdf::Glyph;

/// The font size of most kanji. Kana may be ruby.
pub(super) fn text_size<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> f32 {
    let kanji = glyphs.into_iter().filter(|glyph| Script::of(glyph.character) == Script::Kanji);
    median(kanji.map(|glyph| glyph.size)).unwrap_or(0.0)
}

/// The lower median.
pub(super) fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values = values.collect_vec();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

pub(super) fn text_of(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.character).collect()
}

/// Whether the glyphs hold a mark that sentences have, and labels, titles and figures do not.
pub(super) fn is_punctuated(glyphs: &[Glyph]) -> bool {
    glyphs.iter().any(|glyph| matches!(glyph.character, '。' | '、' | '？' | '｡'))
        || glyphs.iter().tuple_windows().any(|(before, mark)| {
            matches!(mark.character, '，' | '．') && Script::of(before.character) == Script::Hiragana
        })
}
