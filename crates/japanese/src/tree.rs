//! A parsed sentence, as the rules for predicates walk it.

use crate::bunsetsu::Kind;
use crate::{Bunsetsu, Token};

/// The tokens, bunsetsu and heads of one sentence.
pub(crate) struct Parsed {
    pub tokens: Vec<Token>,
    pub bunsetsu: Vec<Bunsetsu>,
    pub heads: Vec<usize>,
}

/// Bunsetsu are named by their position.
pub(crate) struct Tree<'s> {
    tokens: &'s [Token],
    bunsetsu: &'s [Bunsetsu],
    heads: &'s [usize],
    dependents: Vec<Vec<usize>>,
    texts: Vec<String>,
}

impl<'s> Tree<'s> {
    pub fn new(tokens: &'s [Token], bunsetsu: &'s [Bunsetsu], heads: &'s [usize]) -> Self {
        let mut dependents = vec![Vec::new(); bunsetsu.len()];
        heads.iter().enumerate().for_each(|(dependent, &head)| dependents[head].push(dependent));
        let text = |one: &Bunsetsu| tokens[one.tokens.start..=one.last].iter().map(Token::surface).collect();
        Self { tokens, bunsetsu, heads, dependents, texts: bunsetsu.iter().map(text).collect() }
    }

    pub fn len(&self) -> usize {
        self.bunsetsu.len()
    }

    pub fn head(&self, at: usize) -> Option<usize> {
        self.heads.get(at).copied()
    }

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

    pub fn is_polite(&self, at: usize) -> bool {
        self.tokens(at).iter().any(|token| matches!(token.lemma(), "ます" | "です"))
    }

    /// The tokens of [`text`](Self::text).
    pub fn tokens(&self, at: usize) -> &'s [Token] {
        &self.tokens[self.bunsetsu[at].tokens.start..=self.bunsetsu[at].last]
    }

    pub fn word(&self, at: usize) -> &'s Token {
        &self.tokens[self.bunsetsu[at].word]
    }

    pub fn ending(&self, at: usize) -> &'s [Token] {
        self.bunsetsu[at].ending(self.tokens)
    }

    pub fn last(&self, at: usize) -> &'s Token {
        &self.tokens[self.bunsetsu[at].last]
    }

    /// The punctuation at its end.
    pub fn marks(&self, at: usize) -> &'s [Token] {
        &self.tokens[self.bunsetsu[at].last + 1..self.bunsetsu[at].tokens.end]
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.bunsetsu[at].kind(self.tokens)
    }
}

impl Parsed {
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(&self.tokens, &self.bunsetsu, &self.heads)
    }
}
