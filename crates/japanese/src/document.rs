//! A text whose analysis is made step by step, when it is first asked for.

use std::sync::OnceLock;

use shingi_core::Span;
use shingi_core::text::sentences;

use crate::tree::Tree;
use crate::{Bunsetsu, Models, Predicate, Token, token};

/// A text and what has been found in it so far. Threads may share it, and each step runs at most once.
#[derive(Debug)]
pub struct Document<'a> {
    text: &'a str,
    /// `None` for the built-in ones, which are loaded only if a sentence is parsed.
    models: Option<&'a Models>,
    sentences: OnceLock<Vec<Sentence<'a>>>,
}

impl<'a> Document<'a> {
    /// Computes nothing yet.
    pub fn new(text: &'a str) -> Self {
        Self { text, models: None, sentences: OnceLock::new() }
    }

    /// As [`new`](Self::new), with other models than the built-in ones.
    pub fn with_models(text: &'a str, models: &'a Models) -> Self {
        Self { models: Some(models), ..Self::new(text) }
    }

    /// The source, of which every span is a part.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its sentences, in order.
    pub fn sentences(&self) -> &[Sentence<'a>] {
        let sentence = |span| Sentence::new(self.text, span, self.models);
        self.sentences.get_or_init(|| sentences(self.text).into_iter().map(sentence).collect())
    }

    /// The sentence that holds the byte at `offset`. White space between sentences is in none.
    pub fn sentence_at(&self, offset: usize) -> Option<&Sentence<'a>> {
        let sentences = self.sentences();
        sentences.get(sentences.partition_point(|it| it.span.end <= offset)).filter(|it| it.span.start <= offset)
    }
}

/// One sentence of a [`Document`]. Each method runs only the steps that it needs.
#[derive(Debug)]
pub struct Sentence<'a> {
    text: &'a str,
    span: Span,
    models: Option<&'a Models>,
    tokens: OnceLock<Vec<Token>>,
    bunsetsu: OnceLock<Vec<Bunsetsu>>,
    heads: OnceLock<Vec<usize>>,
    predicates: OnceLock<Vec<Predicate>>,
}

impl<'a> Sentence<'a> {
    pub(crate) fn new(document: &'a str, span: Span, models: Option<&'a Models>) -> Self {
        let (tokens, bunsetsu, heads, predicates) = Default::default();
        Self { text: span.slice(document), span, models, tokens, bunsetsu, heads, predicates }
    }

    /// As written.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its place in the document.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Its morphemes, without white space. A compound particle such as について is two.
    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| token::tokens(self.text, self.span.start))
    }

    /// Its bunsetsu, which together hold every token.
    pub fn bunsetsu(&self) -> &[Bunsetsu] {
        self.bunsetsu.get_or_init(|| self.models().parser.bunsetsu(self.tokens()))
    }

    /// For each bunsetsu but the last, the later one that it depends on. No arcs cross.
    pub fn heads(&self) -> &[usize] {
        self.heads.get_or_init(|| self.models().parser.heads(self.tokens(), self.bunsetsu()))
    }

    /// The predicates that end its clauses, in order.
    pub fn predicates(&self) -> &[Predicate] {
        let tree = || Tree::new(self.tokens(), self.bunsetsu(), self.heads());
        self.predicates.get_or_init(|| self.models().predicates.predicates(&tree()))
    }

    fn models(&self) -> &'a Models {
        self.models.unwrap_or_else(|| Models::built_in())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_asked_for_is_computed() {
        let document = Document::new("橋を直します。道も広げます。");
        assert!(document.sentences.get().is_none());
        let [first, second] = document.sentences() else { panic!("two sentences") };
        assert_eq!(second.bunsetsu().len(), 2);
        assert!(first.tokens.get().is_none() && second.heads.get().is_none());
        assert_eq!(second.heads(), [1]);
        assert!(second.predicates.get().is_none());
    }
}
