//! Normalisation, sentences, clauses and morphology.

mod clause;
mod normalize;
mod sentence;
mod token;

pub use clause::clauses;
pub use normalize::{Normalized, fold};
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
pub fn head(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// The last `count` characters of `text`.
pub fn tail(text: &str, count: usize) -> &str {
    text.char_indices().rev().take(count).last().map_or("", |(start, _)| &text[start..])
}
