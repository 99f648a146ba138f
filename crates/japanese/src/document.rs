//! A text whose analysis is made step by step, when it is first asked for.

use std::ops::Range;
use std::sync::OnceLock;

use shingi_core::text::sentences;
use shingi_core::{Amount, Span};

use crate::bunsetsu::Bunsetsu;
use crate::models::SyntaxModels;
use crate::predicate::Predicate;
use crate::quantity::{self, Quantity};
use crate::token::{self, Token};
use crate::tree::Tree;
use crate::user_dictionary::UserDictionary;

/// A text and what has been found in it so far. Threads may share it, and each step runs at most once.
#[derive(Debug)]
pub struct Document<'a> {
    text: &'a str,
    /// `None` for the built-in ones, which are loaded only if a sentence is parsed.
    models: Option<&'a SyntaxModels>,
    dictionary: &'a UserDictionary,
    sentences: OnceLock<Vec<Cache>>,
}

/// What is known of one sentence. Most are never tokenised, so the rest is boxed.
#[derive(Debug)]
struct Cache {
    span: Span,
    steps: OnceLock<Box<Steps>>,
}

#[derive(Debug, Default)]
struct Steps {
    tokens: Vec<Token>,
    bunsetsu: OnceLock<Vec<Bunsetsu>>,
    heads: OnceLock<Vec<usize>>,
    predicates: OnceLock<Vec<Predicate>>,
    quantities: OnceLock<Vec<Quantity>>,
}

impl<'a> Document<'a> {
    /// Computes nothing yet.
    pub fn new(text: &'a str) -> Self {
        Self { text, models: None, dictionary: UserDictionary::empty(), sentences: OnceLock::new() }
    }

    /// Takes all of `text` for one sentence, whatever stops it has.
    pub fn of_one_sentence(text: &'a str) -> Self {
        Self { sentences: vec![Cache::new(Span::new(0, text.len()))].into(), ..Self::new(text) }
    }

    /// With other models than the built-in ones.
    pub fn with_models(self, models: &'a SyntaxModels) -> Self {
        Self { models: Some(models), ..self }
    }

    /// With the user's words.
    pub fn with_dictionary(self, dictionary: &'a UserDictionary) -> Self {
        Self { dictionary, ..self }
    }

    /// The source, of which every span is a part.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The user's words, for reading another text alike.
    pub fn dictionary(&self) -> &'a UserDictionary {
        self.dictionary
    }

    /// Its sentences, in order.
    pub fn sentences(&self) -> impl DoubleEndedIterator<Item = Sentence<'_>> + ExactSizeIterator + Clone {
        self.numbered(0..self.caches().len())
    }

    /// The sentences that `span` overlaps.
    pub fn sentences_in(
        &self,
        span: Span,
    ) -> impl DoubleEndedIterator<Item = Sentence<'_>> + ExactSizeIterator + Clone {
        let first = self.caches().partition_point(|it| it.span.end <= span.start);
        self.numbered(first..first + self.caches()[first..].partition_point(|it| it.span.start < span.end))
    }

    /// The sentence with that [`index`](Sentence::index).
    pub fn sentence(&self, index: usize) -> Option<Sentence<'_>> {
        self.caches().get(index).map(|cache| Sentence { document: self, cache, index })
    }

    /// The sentence that holds the byte at `offset`. White space between sentences is in none.
    pub fn sentence_at(&self, offset: usize) -> Option<Sentence<'_>> {
        self.sentences_in(Span::new(offset, offset + 1)).next()
    }

    fn caches(&self) -> &[Cache] {
        self.sentences.get_or_init(|| sentences(self.text).into_iter().map(Cache::new).collect())
    }

    fn numbered(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Sentence<'_>> + ExactSizeIterator + Clone {
        let caches = self.caches();
        range.map(move |index| Sentence { document: self, cache: &caches[index], index })
    }
}

impl Cache {
    fn new(span: Span) -> Self {
        Self { span, steps: OnceLock::new() }
    }
}

/// One sentence of a [`Document`]. Each method runs only the steps that it needs.
#[derive(Clone, Copy, Debug)]
pub struct Sentence<'a> {
    document: &'a Document<'a>,
    cache: &'a Cache,
    index: usize,
}

impl<'a> Sentence<'a> {
    /// The text that it is part of, and in which its spans lie.
    pub fn document(self) -> &'a Document<'a> {
        self.document
    }

    /// Its position among the document's sentences.
    pub fn index(self) -> usize {
        self.index
    }

    /// As written.
    pub fn text(self) -> &'a str {
        self.span().slice(self.document.text)
    }

    /// Its place in the document.
    pub fn span(self) -> Span {
        self.cache.span
    }

    /// Its morphemes, without white space. A compound particle such as について is two.
    pub fn tokens(self) -> &'a [Token] {
        &self.steps().tokens
    }

    /// Whether the document's byte at `offset`, which is in this sentence, stands between 「 and 」.
    pub fn is_in_quotation_marks(self, offset: usize) -> bool {
        let marks = self.document.text[self.span().start..offset].matches(['「', '」']);
        marks.fold(0_usize, |depth, mark| if mark == "「" { depth + 1 } else { depth.saturating_sub(1) }) > 0
    }

    /// Its bunsetsu, which together hold every token.
    pub fn bunsetsu(self) -> &'a [Bunsetsu] {
        self.steps().bunsetsu.get_or_init(|| self.models().parser.bunsetsu(self.tokens()))
    }

    /// The position of the bunsetsu that holds the document's byte at `offset`, or else of the next one.
    pub fn bunsetsu_at(self, offset: usize) -> Option<usize> {
        let bunsetsu = self.bunsetsu();
        Some(bunsetsu.partition_point(|it| it.span.end <= offset)).filter(|&at| at < bunsetsu.len())
    }

    /// For each bunsetsu but the last, the later one that it depends on. No arcs cross.
    pub fn heads(self) -> &'a [usize] {
        self.steps().heads.get_or_init(|| self.models().parser.heads(self.tokens(), self.bunsetsu()))
    }

    /// The parse, ready to be walked. Each call indexes it anew.
    pub fn tree(self) -> Tree<'a> {
        Tree::new(self.tokens(), self.bunsetsu(), self.heads())
    }

    /// The predicates that end its clauses, in order.
    pub fn predicates(self) -> &'a [Predicate] {
        self.steps().predicates.get_or_init(|| self.models().predicates.predicates(&self.tree()))
    }

    /// Its numbers with their units, and its years, in order and without overlap. It is parsed only if it has any.
    pub fn quantities(self) -> &'a [Quantity] {
        self.steps().quantities.get_or_init(|| {
            let found = quantity::find(self.document.text, self.span(), self.tokens());
            if found.is_empty() { found } else { quantity::relate(self.document.text, &self.tree(), found) }
        })
    }

    /// The quantity that an amount of the document is. That may be one without a number, such as 無料.
    pub fn quantity_of(self, amount: Amount) -> Option<Quantity> {
        let next = self.quantities().partition_point(|quantity| quantity.span.end <= amount.span.start);
        let known = self.quantities().get(next).filter(|quantity| quantity.span.overlaps(amount.span));
        known.copied().or_else(|| quantity::relate(self.document.text, &self.tree(), vec![amount.into()]).pop())
    }

    fn steps(self) -> &'a Steps {
        let tokens = || token::tokens(self.text(), self.span().start, self.document.dictionary);
        self.cache.steps.get_or_init(|| Box::new(Steps { tokens: tokens(), ..Steps::default() }))
    }

    fn models(self) -> &'a SyntaxModels {
        self.document.models.unwrap_or_else(|| SyntaxModels::built_in())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_asked_for_is_computed() {
        let document = Document::new("橋を直します。道も広げます。");
        assert!(document.sentences.get().is_none());
        let second = document.sentence(1).unwrap();
        assert_eq!(second.bunsetsu().len(), 2);
        assert!(document.caches()[0].steps.get().is_none() && second.steps().heads.get().is_none());
        assert_eq!(second.heads(), [1]);
        assert!(second.steps().predicates.get().is_none());
    }
}
