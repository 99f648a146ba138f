//! The content words of a sentence.

use std::ops::Range;

use shingi_core::text::{Pos, Script};

use crate::lists::choosing::{EMPTY_WORDS, LIGHT_VERBS};
use crate::rewrite::morph::{Morph, joined};

/// A content word. A run of nouns is one word.
pub struct Word {
    /// The [`key`]s of the word, of its last morpheme, and of that with the particle after it.
    pub keys: [u32; 3],
    pub morphs: Range<usize>,
    pub text: String,
    /// Whether it is a noun that names something.
    pub has_substance: bool,
    /// Whether it holds a number.
    pub is_figure: bool,
}

/// Hashes a word without the kana between its kanji, which spellings differ in.
pub fn key(word: &str) -> u32 {
    let kept = || word.chars().filter(|&c| Script::of(c) != Script::Hiragana);
    if kept().nth(1).is_some() { hash(kept()) } else { hash(word.chars()) }
}

pub fn hash(chars: impl Iterator<Item = char>) -> u32 {
    let mixed =
        chars.fold(0, |mixed: u64, c| (mixed.rotate_left(26) ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (mixed >> 32) as u32
}

/// The content words of `morphs`.
pub fn of(morphs: &[Morph]) -> Vec<Word> {
    let joins = |morph: &Morph| {
        (morph.is_nominal() && !matches!(morph.detail, "形容動詞語幹" | "代名詞") && !morph.is("的")) || morph.is("等")
    };
    let mut words = Vec::with_capacity(morphs.len() / 2);
    let mut end = 0;
    while let Some(first) = morphs.get(end) {
        let nouns = morphs[end..].iter().take_while(|morph| joins(morph)).count();
        let run = end..end + nouns.max(1);
        end = run.end;
        let written = joined(&morphs[run.clone()]);
        let text = match first.pos {
            _ if written.is_empty() => continue,
            _ if nouns > 0 => written.as_str(),
            // The official scorer finds a verb in について and its like.
            Pos::Particle if first.text.chars().count() > 2 => &first.text,
            Pos::Particle | Pos::Auxiliary | Pos::Symbol | Pos::Other => continue,
            Pos::Verb if first.detail == "接尾" || LIGHT_VERBS.has(first.lemma) => {
                continue;
            }
            Pos::Noun if first.is("の") => continue,
            _ => first.lemma,
        };
        let own = if first.pos == Pos::Verb { hash(text.chars()) } else { key(text) };
        let last = hash(morphs[end - 1].lemma.chars());
        let particle = morphs.get(end).filter(|next| next.pos == Pos::Particle).map_or("", |next| next.lemma);
        words.push(Word {
            keys: [own, last.rotate_left(7), last.rotate_left(13) ^ hash(particle.chars())],
            morphs: run,
            has_substance: nouns > 0 && !EMPTY_WORDS.has(text),
            is_figure: text.bytes().any(|byte| byte.is_ascii_digit()),
            text: written,
        });
    }
    words
}

impl Word {
    /// The same for every spelling and form.
    pub fn key(&self) -> u32 {
        self.keys[0]
    }
}
