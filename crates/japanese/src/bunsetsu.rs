//! Bunsetsu, and the parts of one.

use std::ops::Range;

use shingi_core::Span;
use shingi_core::text::Pos;

use crate::Token;

/// A content word or compound, with its particles, auxiliaries and punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bunsetsu {
    /// Its place in the document.
    pub span: Span,
    /// Its tokens, among the sentence's.
    pub tokens: Range<usize>,
    /// The token that carries its meaning: 給食 in 学校給食は, 検討 in 検討してまいります.
    pub word: usize,
    /// Its last token that is not punctuation.
    pub last: usize,
}

impl Bunsetsu {
    /// Groups `tokens`. The first of `starts` is 0.
    pub(crate) fn group(tokens: &[Token], starts: &[usize]) -> Vec<Self> {
        let end = |index: usize| starts.get(index + 1).copied().unwrap_or(tokens.len());
        starts.iter().enumerate().map(|(index, &start)| Self::new(tokens, start..end(index))).collect()
    }

    fn new(tokens: &[Token], range: Range<usize>) -> Self {
        let last = range.clone().rfind(|&at| tokens[at].pos != Pos::Symbol).unwrap_or(range.start);
        let first = range.clone().find(|&at| tokens[at].pos != Pos::Symbol).unwrap_or(range.start);
        let word = (first + 1..=last).rfind(|&at| carries_meaning(&tokens[at - 1], &tokens[at])).unwrap_or(first);
        Self { span: tokens[range.start].span.cover(tokens[range.end - 1].span), tokens: range, word, last }
    }

    /// The tokens after its word, without the punctuation at the end.
    pub fn ending<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        &tokens[self.word + 1..=self.last]
    }

    /// Whether a comma ends it.
    pub fn has_comma(&self, tokens: &[Token]) -> bool {
        tokens[self.last + 1..self.tokens.end].iter().any(Token::is_comma)
    }

    /// What its word is used as.
    pub fn kind(&self, tokens: &[Token]) -> BunsetsuKind {
        let (word, ending) = (&tokens[self.word], self.ending(tokens));
        let next = ending.iter().find(|token| token.inflects());
        match (word.pos, next.map(|token| token.pos)) {
            (Pos::Verb, _) | (_, Some(Pos::Verb)) => BunsetsuKind::Verb,
            (Pos::Adjective, _) => BunsetsuKind::Adjective,
            (Pos::Noun, Some(_)) if word.detail == "形容動詞語幹" => BunsetsuKind::Adjective,
            (Pos::Auxiliary, _) | (_, Some(_)) => BunsetsuKind::Copula,
            (Pos::Noun, None) => BunsetsuKind::Noun,
            (Pos::Particle, None) => BunsetsuKind::Particle,
            (Pos::Adverb, None) => BunsetsuKind::Adverb,
            _ => BunsetsuKind::Other,
        }
    }
}

/// What a bunsetsu's word is used as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BunsetsuKind {
    /// A verb, or a noun with する.
    Verb,
    /// An adjective of either kind.
    Adjective,
    /// A noun with だ or です.
    Copula,
    /// A noun with its particles.
    Noun,
    /// The second part of a compound particle: ついて.
    Particle,
    /// An adverb.
    Adverb,
    /// A conjunction, an adnominal or a filler.
    #[default]
    Other,
}

impl BunsetsuKind {
    /// Whether it can end a clause.
    pub fn is_predicate(self) -> bool {
        matches!(self, Self::Verb | Self::Adjective | Self::Copula)
    }
}

fn carries_meaning(previous: &Token, token: &Token) -> bool {
    match token.pos {
        Pos::Particle | Pos::Auxiliary | Pos::Symbol => false,
        _ if previous.pos == Pos::Prefix => true,
        Pos::Noun => {
            !matches!(token.detail, "非自立" | "特殊") && token.subdetail != "助動詞語幹" && token.surface() != "等"
        }
        // Inside a bunsetsu these only help: 検討する, 必要ではない.
        Pos::Verb | Pos::Adjective => {
            token.detail == "自立"
                && previous.pos != Pos::Particle
                && !previous.inflects()
                && !crate::words::is_light(token.lemma())
        }
        _ => !previous.inflects() && previous.pos != Pos::Particle,
    }
}
