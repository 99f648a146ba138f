//! Synonyms and opposites.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::variants::{NAMES, usual};
use crate::words::{Column, lines};

/// Tables of words that mean the same wherever they stand.
const CLOSE: [&str; 2] = [NAMES, include_str!("../../words/sudachi/synonyms.txt")];
/// Words that only may: 予算 and お金.
const LOOSE: &str = include_str!("../../words/synonyms.txt");
const OPPOSITES: &str = include_str!("../../words/opposites.txt");

static THESAURUS: LazyLock<Thesaurus> = LazyLock::new(Thesaurus::new);
static UNLISTED: Meaning = Meaning { senses: Vec::new(), sides: Vec::new() };

/// What the tables say of a word. Look it up once to compare the word with many.
#[derive(Debug, Default)]
pub struct Meaning {
    /// Its lines of synonyms.
    senses: Vec<usize>,
    /// Its lines of opposites, each with its side.
    sides: Vec<(usize, usize)>,
}

struct Thesaurus {
    /// By usual spelling.
    meanings: FxHashMap<&'static str, Meaning>,
    /// The first senses, which are those of [`CLOSE`].
    close: Vec<Column>,
    scales: Vec<Vec<Column>>,
}

impl Thesaurus {
    fn new() -> Self {
        let words = |line: &'static str| line.split([' ', '|']).filter(|it| !it.is_empty()).collect::<Column>();
        let close: Vec<_> = CLOSE.into_iter().flat_map(lines).map(words).collect();
        let scales: Vec<Vec<_>> = lines(OPPOSITES).map(|line| line.split('|').map(words).collect()).collect();
        let mut meanings = FxHashMap::<_, Meaning>::default();
        for (sense, words) in close.iter().cloned().chain(lines(LOOSE).map(words)).enumerate() {
            words.into_iter().for_each(|word| meanings.entry(usual(word)).or_default().senses.push(sense));
        }
        for (scale, sides) in scales.iter().enumerate() {
            for (side, words) in sides.iter().enumerate() {
                words.iter().for_each(|word| meanings.entry(usual(word)).or_default().sides.push((scale, side)));
            }
        }
        Self { meanings, close, scales }
    }
}

impl Meaning {
    /// Whether any table has the word.
    pub fn is_listed(&self) -> bool {
        !self.senses.is_empty() || self.has_opposite()
    }

    /// Whether one can stand in for the other when a speech is retold.
    pub fn is_synonym_of(&self, other: &Self) -> bool {
        self.senses.iter().any(|sense| other.senses.contains(sense))
    }

    /// Whether both point the same way, as 増える and 上昇 do.
    pub fn sides_with(&self, other: &Self) -> bool {
        self.sides.iter().any(|side| other.sides.contains(side))
    }

    /// Whether some word excludes it.
    pub fn has_opposite(&self) -> bool {
        !self.sides.is_empty()
    }

    /// Whether they exclude each other: 増える and 削減, 小学校 and 中学校.
    pub fn is_opposite_of(&self, other: &Self) -> bool {
        let faces = |&(scale, side): &(usize, usize)| other.sides.iter().any(|it| it.0 == scale && it.1 != side);
        self.sides.iter().any(faces) && !self.sides_with(other)
    }
}

/// The meaning of `word` in any spelling. That of most words is empty.
pub fn meaning(word: &str) -> &'static Meaning {
    THESAURUS.meanings.get(usual(word)).unwrap_or(&UNLISTED)
}

/// Whether they are one word, or one can stand in for the other when a speech is retold.
pub fn are_synonyms(a: &str, b: &str) -> bool {
    usual(a) == usual(b) || meaning(a).is_synonym_of(meaning(b))
}

/// Whether the table says that they exclude each other.
pub fn are_opposites(a: &str, b: &str) -> bool {
    meaning(a).is_opposite_of(meaning(b))
}

/// The other words that mean `word` wherever it stands, for widening a search. [`are_synonyms`] allows more.
pub fn synonyms(word: &str) -> Vec<&'static str> {
    let senses = meaning(word).senses.iter().filter_map(|&sense| THESAURUS.close.get(sense));
    let mut others: Vec<_> = senses.flatten().map(|it| usual(it)).filter(|&it| it != usual(word)).collect();
    others.sort_unstable();
    others.dedup();
    others
}

/// The listed opposites of `word`, starting with the one that stands in its position.
pub fn opposites(word: &str) -> impl Iterator<Item = &'static str> {
    meaning(word).sides.iter().flat_map(move |&(scale, side)| {
        let sides = &THESAURUS.scales[scale];
        let position = sides[side].iter().position(|listed| usual(listed) == usual(word)).unwrap_or(0);
        let facing = &sides[(side + 1) % sides.len()];
        facing.get(position).into_iter().chain(facing).copied()
    })
}
