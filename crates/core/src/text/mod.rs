//! Normalisation, sentences, clauses, set phrases and morphology.

mod clause;
mod normalize;
mod phrases;
mod sentence;
mod token;

pub use clause::clauses;
pub use normalize::{Normalized, fold};
pub use phrases::{Occurrence, Phrases};
pub use sentence::sentences;
pub use token::{Pos, Token, tokenize};

/// The writing system of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Script {
    /// Chinese characters, with 々 and 〇.
    Kanji,
    /// Hiragana.
    Hiragana,
    /// Full-width katakana, with ー.
    Katakana,
    /// Latin letters of either width.
    Latin,
    /// Arabic digits of either width.
    Digit,
    /// Punctuation, symbols, white space and all else.
    Other,
}

impl Script {
    /// The script of `c`.
    #[inline]
    pub fn of(c: char) -> Self {
        match c {
            'ぁ'..='ゖ' => Self::Hiragana,
            '一'..='\u{9fff}'
            | '々'
            | '〇'
            | '\u{3400}'..='\u{4dbf}'
            | '\u{f900}'..='\u{faff}'
            | '\u{20000}'..='\u{3134f}' => Self::Kanji,
            'ァ'..='ヺ' | 'ー' => Self::Katakana,
            'a'..='z' | 'A'..='Z' | 'ａ'..='ｚ' | 'Ａ'..='Ｚ' => Self::Latin,
            '0'..='9' | '０'..='９' => Self::Digit,
            _ => Self::Other,
        }
    }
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
