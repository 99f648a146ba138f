//! What the parser sees of one bunsetsu.

use shingi_core::text::Pos;

use crate::bunsetsu::BunsetsuKind;
use crate::weights::{combine, hash};
use crate::{Bunsetsu, Token};

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub kind: BunsetsuKind,
    pub lemma: u32,
    pub class: u32,
    /// The last character of its word, which tells what sort of thing a compound is.
    pub last_char: u32,
    /// A bit for each character of its content.
    pub chars: u64,
    pub first_word: u32,
    pub first_class: u32,
    /// Its last particle, or else the form or class of its last word.
    pub particle: u32,
    /// `particle` and whether a comma follows.
    pub link: u32,
    /// Its last two function words and whether a comma follows.
    pub ending: u32,
    /// All its function words.
    pub function_words: u32,
    /// Its first auxiliary or helping verb, which shows the voice.
    pub helper: u32,
    pub comma: bool,
    pub is_topic: bool,
    /// 1 if it opens a bracket, 2 if it closes one, 3 if both.
    pub brackets: u32,
    pub before: Counts,
}

/// How many of each there are before a bunsetsu.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub commas: u32,
    pub topics: u32,
    pub predicates: u32,
    pub open_brackets: i32,
}

impl Node {
    pub fn all(tokens: &[Token], bunsetsu: &[Bunsetsu]) -> Vec<Self> {
        let mut counts = Counts::default();
        let node = |bunsetsu: &Bunsetsu| {
            let node = Self::new(tokens, bunsetsu, counts);
            counts.commas += u32::from(node.comma);
            counts.topics += u32::from(node.is_topic);
            counts.predicates += u32::from(node.kind.is_predicate());
            counts.open_brackets += tokens[bunsetsu.tokens.clone()].iter().map(Token::bracket).sum::<i32>();
            node
        };
        bunsetsu.iter().map(node).collect()
    }

    fn new(tokens: &[Token], bunsetsu: &Bunsetsu, before: Counts) -> Self {
        let (all, ending) = (&tokens[bunsetsu.tokens.clone()], bunsetsu.ending(tokens));
        let (word, last, comma) = (&tokens[bunsetsu.word], &tokens[bunsetsu.last], bunsetsu.has_comma(tokens));
        let particle = match last.pos {
            Pos::Particle => combine([last.hashes.word, u32::from(last.detail == "接続助詞")]),
            Pos::Verb | Pos::Adjective | Pos::Auxiliary => hash(last.form),
            Pos::Noun if last.detail != "非自立" => last.hashes.class,
            _ => last.hashes.word,
        };
        let particle = combine([particle, u32::from(all[all.len() - 1].surface() == "・")]);
        let word_of = |token: &Token| token.hashes.word;
        let last_two = ending.iter().rev().take(2).map(word_of).fold(particle, |all, word| combine([all, word]));
        let content = tokens[bunsetsu.tokens.start..=bunsetsu.word].iter().flat_map(|token| token.surface().chars());
        Self {
            kind: bunsetsu.kind(tokens),
            lemma: word.hashes.lemma,
            class: word.hashes.class,
            last_char: word.lemma().chars().next_back().map_or(0, u32::from),
            chars: content.fold(0, |bits, c| bits | 1 << (u32::from(c) % 61)),
            first_word: all[0].hashes.lemma,
            first_class: all[0].hashes.class,
            particle,
            link: combine([particle, comma.into()]),
            ending: combine([last_two, comma.into()]),
            function_words: ending.iter().map(word_of).fold(particle, |all, word| combine([all, word])),
            helper: ending
                .iter()
                .find(|token| token.inflects() && token.lemma() != "する")
                .map_or(0, |it| it.hashes.lemma),
            comma,
            is_topic: last.pos == Pos::Particle && last.surface() == "は",
            brackets: all
                .iter()
                .fold(0, |seen, token| seen | u32::from(token.bracket() > 0) | u32::from(token.bracket() < 0) << 1),
            before,
        }
    }
}
