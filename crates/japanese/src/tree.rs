//! A parsed sentence, ready to be walked.

use std::iter::successors;
use std::ops::Range;

use shingi_core::Span;

use crate::bunsetsu::{Bunsetsu, BunsetsuKind};
use crate::token::Token;

/// The tokens, bunsetsu and heads of one sentence.
pub(crate) struct Parsed {
    pub tokens: Vec<Token>,
    pub bunsetsu: Vec<Bunsetsu>,
    pub heads: Vec<usize>,
}

/// The parse of one sentence. Bunsetsu are named by their position, and a method panics on one that is not there.
#[derive(Clone, Debug)]
pub struct Tree<'s> {
    tokens: &'s [Token],
    bunsetsu: &'s [Bunsetsu],
    heads: &'s [usize],
    dependents: Vec<Vec<usize>>,
    texts: Vec<String>,
}

impl<'s> Tree<'s> {
    pub(crate) fn new(tokens: &'s [Token], bunsetsu: &'s [Bunsetsu], heads: &'s [usize]) -> Self {
        let mut dependents = vec![Vec::new(); bunsetsu.len()];
        heads.iter().enumerate().for_each(|(dependent, &head)| dependents[head].push(dependent));
        let text = |one: &Bunsetsu| tokens[one.tokens.start..=one.last].iter().map(Token::surface).collect();
        Self { tokens, bunsetsu, heads, dependents, texts: bunsetsu.iter().map(text).collect() }
    }

    /// How many bunsetsu it has.
    pub fn len(&self) -> usize {
        self.bunsetsu.len()
    }

    /// Whether the sentence has no token.
    pub fn is_empty(&self) -> bool {
        self.bunsetsu.is_empty()
    }

    /// Its place in the document.
    pub fn span(&self, at: usize) -> Span {
        self.bunsetsu[at].span
    }

    /// The last bunsetsu that starts before the document's byte at `offset`.
    pub fn before(&self, offset: usize) -> Option<usize> {
        self.bunsetsu.partition_point(|it| it.span.start < offset).checked_sub(1)
    }

    /// It and all that depends on it, directly or not.
    pub fn subtree(&self, at: usize) -> Range<usize> {
        successors(Some(at), |&it| self.dependents(it).first().copied()).last().unwrap_or(at)..at + 1
    }

    /// Its head, the head of that, and so on.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        successors(self.head(at), |&it| self.head(it))
    }

    /// What it depends on; `None` for the last.
    pub fn head(&self, at: usize) -> Option<usize> {
        self.heads.get(at).copied()
    }

    /// What depends on it, in order.
    pub fn dependents(&self, at: usize) -> &[usize] {
        &self.dependents[at]
    }

    /// Folded, and without the punctuation at its end.
    pub fn text(&self, at: usize) -> &str {
        &self.texts[at]
    }

    /// Whether its last words spell one of `endings`. ことは does not end in とは.
    pub fn ends_in(&self, at: usize, endings: &[&str]) -> bool {
        let lengths = self.tokens(at).iter().rev().scan(0, |length, token| {
            *length += token.surface().len();
            Some(*length)
        });
        let is_whole_words =
            |ending: &str| lengths.clone().find(|&length| length >= ending.len()) == Some(ending.len());
        endings.iter().any(|ending| self.text(at).ends_with(ending) && is_whole_words(ending))
    }

    /// Whether it has です or ます.
    pub fn is_polite(&self, at: usize) -> bool {
        self.tokens(at).iter().any(|token| matches!(token.lemma(), "ます" | "です"))
    }

    /// Whether it has ている or てある, and so tells of what goes on or holds.
    pub fn is_continuous(&self, at: usize) -> bool {
        self.tokens(at).array_windows().any(|[before, token]| {
            let follows_te = before.detail == "接続助詞" || token.detail == "非自立";
            follows_te && matches!(crate::words::plain(token.lemma()), "いる" | "ある")
        })
    }

    /// The tokens of [`text`](Self::text).
    pub fn tokens(&self, at: usize) -> &'s [Token] {
        &self.tokens[self.bunsetsu[at].tokens.start..=self.bunsetsu[at].last]
    }

    /// The token that carries its meaning.
    pub fn word(&self, at: usize) -> &'s Token {
        &self.tokens[self.bunsetsu[at].word]
    }

    /// The tokens after its word, without the punctuation at the end.
    pub fn ending(&self, at: usize) -> &'s [Token] {
        self.bunsetsu[at].ending(self.tokens)
    }

    /// Its last token that is not punctuation.
    pub fn last(&self, at: usize) -> &'s Token {
        &self.tokens[self.bunsetsu[at].last]
    }

    /// The punctuation at its end.
    pub fn marks(&self, at: usize) -> &'s [Token] {
        &self.tokens[self.bunsetsu[at].last + 1..self.bunsetsu[at].tokens.end]
    }

    /// What its word is used as.
    pub fn kind(&self, at: usize) -> BunsetsuKind {
        self.bunsetsu[at].kind(self.tokens)
    }
}

impl Parsed {
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(&self.tokens, &self.bunsetsu, &self.heads)
    }
}
