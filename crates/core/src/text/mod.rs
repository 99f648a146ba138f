//! Normalisation, sentences, set phrases and morphology.

mod name;
mod normalize;
mod phrases;
mod radical;
mod script;
mod sentence;
mod token;

pub use name::{fold_name, usual_form};
pub use normalize::{Normalized, fold};
pub use phrases::{Occurrence, Phrases};
pub use radical::radical_as_kanji;
pub use script::{Script, is_alphanumeric, is_variation_selector};
pub use sentence::sentences;
pub use token::{Morpheme, Pos, tokenize};

/// A pattern for 、. A lone `char` is sought by its last byte, which here is in nearly every kana too.
pub const COMMA: [char; 1] = ['、'];
/// A pattern for 。, for the same reason.
pub const STOP: [char; 1] = ['。'];

/// Whether `text` has at most `count` characters.
#[inline]
pub fn fits(text: &str, count: usize) -> bool {
    text.len() <= count || text.len() / 4 <= count && text.chars().count() <= count
}

/// The first `count` characters of `text`.
#[inline]
pub fn head(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    // Unlike `char_indices`, `chars` skips many at a time.
    let mut rest = text.chars();
    count.checked_sub(1).and_then(|last| rest.nth(last));
    &text[..text.len() - rest.as_str().len()]
}

/// The last `count` characters of `text`.
#[inline]
pub fn tail(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    // Kana and kanji take three bytes, so this guess is mostly right, and counting is quicker than stepping.
    let guess = text.ceil_char_boundary(text.len().saturating_sub(count.saturating_mul(3)));
    let guessed = text[guess..].chars().count();
    match guessed.checked_sub(count) {
        Some(excess) => &text[guess + head(&text[guess..], excess).len()..],
        None => &text[text[..guess].char_indices().rev().nth(count - guessed - 1).map_or(0, |(start, _)| start)..],
    }
}
