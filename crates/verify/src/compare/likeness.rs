//! How alike two words are.

use shingi_core::text::Script;
use shingi_discourse::abbreviates;

use super::excerpt::Recorded;
use crate::lists::content::OPPOSED_KANJI;
use crate::statement::{Kind, NEGATIVE_PREFIXES, Word};

/// Words that are at least this alike say the same thing.
pub(super) const SAME: f32 = 0.75;
/// How alike words are that have the same kanji, or the same opposite.
const RELATED: f32 = 0.8;
/// How alike listed synonyms are.
pub(super) const SYNONYM: f32 = 0.9;
/// Words at least this alike are one word, perhaps within a longer one.
pub(super) const IDENTICAL: f32 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Likeness {
    /// From 0, unrelated, to 1, the same word or value.
    Alike(f32),
    /// An opposite word, or another value in the same unit.
    Opposed,
}

impl Likeness {
    /// How far the recorded word is evidence for the claimed one.
    pub fn support(self) -> f32 {
        match self {
            Self::Alike(degree) => degree,
            Self::Opposed => 0.0,
        }
    }

    pub(super) fn of(claimed: &Word, recorded: &Recorded) -> Self {
        let (word, key) = (recorded.word, claimed.key.as_str());
        match (claimed.figure(), recorded.figure()) {
            (Some(_), _) if key == word.key && recorded.corrected.is_none() => Self::Alike(1.0),
            (Some(figure), Some(other)) if figure.restates(&other) => Self::Alike(1.0),
            (Some(figure), Some(other)) if figure.unit == other.unit => Self::Opposed,
            (Some(_), _) | (_, Some(_)) => Self::Alike(0.0),
            _ if claimed.kind == Kind::Function || word.kind == Kind::Function => Self::Alike(0.0),
            _ if key.eq_ignore_ascii_case(&word.key) => Self::Alike(1.0),
            _ if claimed.meaning.is_synonym_of(word.meaning) => Self::Alike(SYNONYM),
            _ if claimed.meaning.is_opposite_of(word.meaning) || are_spelled_as_opposites(key, &word.key) => {
                Self::Opposed
            }
            _ if claimed.meaning.sides_with(word.meaning) => Self::Alike(RELATED),
            _ => Self::Alike(by_spelling(claimed, word, recorded.quote(word.compound))),
        }
    }
}

fn kanji(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|&c| Script::of(c) == Script::Kanji)
}

/// Japanese shortens and rebuilds words freely, and keeps their kanji.
fn by_spelling(claimed: &Word, recorded: &Word, compound: &str) -> f32 {
    let (key, other) = (claimed.key.as_str(), recorded.key.as_str());
    if !key.chars().any(|c| Script::of(c) != Script::Hiragana && other.contains(c)) {
        return 0.0;
    }
    let is_long = |word: &str| word.chars().nth(1).is_some();
    let (count, other_count) = (kanji(key).count(), kanji(other).count());
    let shared = kanji(key).filter(|&c| other.contains(c)).count();
    let inflects = |word: &Word| {
        matches!(word.kind, Kind::Verb | Kind::Quality) && !word.key.ends_with(|c| Script::of(c) == Script::Kanji)
    };
    if is_long(key) && compound.contains(key) {
        IDENTICAL
    } else if count > 0 && shared == count && (count == other_count || inflects(claimed) || !is_long(key)) {
        RELATED
    } else if count > 1 && abbreviates(key, compound)
        || is_long(other) && key.contains(other) && claimed.kind != Kind::Name
    {
        SAME
    } else if claimed.kind == Kind::Name || shared == 0 {
        0.0
    } else if shared == other_count && inflects(recorded) {
        SAME
    } else {
        RELATED * shared as f32 / count.max(other_count) as f32
    }
}

/// 増額 and 減額, 健全 and 不健全.
fn are_spelled_as_opposites(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return a.strip_prefix(NEGATIVE_PREFIXES) == Some(b) || b.strip_prefix(NEGATIVE_PREFIXES) == Some(a);
    }
    let mut differing = a.chars().zip(b.chars()).filter(|(a, b)| a != b);
    match (differing.next(), differing.next()) {
        (Some((x, y)), None) => OPPOSED_KANJI.list().iter().any(|pair| pair.contains(x) && pair.contains(y)),
        _ => false,
    }
}
