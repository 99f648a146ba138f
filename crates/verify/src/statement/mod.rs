//! Sentences, as the words and figures that carry their meaning.

mod grammar;
mod word;

use shingi_core::text::head;
use shingi_core::{Date, Span};
use shingi_japanese::{Document, Sentence, Tree};
pub(crate) use word::{Kind, NEGATIVE_PREFIXES, Role, Stage, Word, path, weight};

/// No more characters than this are compared at once, which bounds the cost.
const LONGEST_STATEMENT: usize = 500;

/// One sentence of a record, or a whole claim.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    /// Folded. The spans of `words` are in it.
    pub text: String,
    pub words: Vec<Word>,
}

/// Where the sentences that `span` overlaps stand, with any that is overlong in several parts.
pub(crate) fn places<'a>(document: &'a Document, span: Span) -> impl Iterator<Item = Span> + 'a {
    document.sentences_in(span).flat_map(|sentence| {
        let (mut rest, text) = (sentence.span(), document.text());
        std::iter::from_fn(move || {
            let part = Span::new(0, head(rest.slice(text), LONGEST_STATEMENT).len()).shifted(rest.start);
            rest.start = part.end;
            (!part.is_empty()).then_some(part)
        })
    })
}

impl Statement {
    /// Reads all of `document`. With the day it was said, 来年度 and the like become years.
    pub fn whole(document: &Document, said_on: Option<Date>) -> Self {
        let mut statement = Self::default();
        document.sentences().for_each(|sentence| statement.add(sentence, said_on));
        statement
    }

    /// Reads one of the [`places`] of `document`.
    pub fn at(document: &Document, place: Span, said_on: Option<Date>) -> Self {
        let mut statement = Self::default();
        if let Some(sentence) = document.sentence_at(place.start).filter(|sentence| sentence.span() == place) {
            statement.add(sentence, said_on);
            return statement;
        }
        let part = Document::of_one_sentence(place.slice(document.text())).with_dictionary(document.dictionary());
        statement = Self::whole(&part, said_on);
        statement.words.iter_mut().for_each(|word| word.source = word.source.shifted(place.start));
        statement
    }

    fn add(&mut self, sentence: Sentence, said_on: Option<Date>) {
        let (tree, mut spans) = (sentence.tree(), Vec::<Span>::new());
        for token in sentence.tokens() {
            self.text.push_str(token.surface());
            spans.push(Span::new(self.text.len() - token.surface().len(), self.text.len()));
        }
        let (mut words, places) = self.content(sentence, &tree, &spans, said_on);
        let ends: Vec<usize> = sentence.bunsetsu().iter().map(|bunsetsu| spans[bunsetsu.last].end).collect();
        let mut next = self.text.len();
        for word in words.iter_mut().rev() {
            word.pauses = next == self.text.len() || self.text[word.span.end.min(next)..next].contains(['、', ',']);
            next = word.span.start;
        }
        grammar::mark(sentence, &tree, &mut words, &places, &ends);
        for run in words.chunk_by_mut(|a, b| {
            a.span.end == b.span.start && !a.is_predicate && !matches!(b.kind, Kind::Verb | Kind::Function)
        }) {
            let compound = run[0].span.cover(run[run.len() - 1].span);
            run.iter_mut().for_each(|word| word.compound = compound);
        }
        self.words.extend(words);
    }

    /// The words, as yet without their grammar, and the bunsetsu of each. `spans` are those of the tokens in the text.
    fn content(
        &self,
        sentence: Sentence,
        tree: &Tree,
        spans: &[Span],
        said_on: Option<Date>,
    ) -> (Vec<Word>, Vec<usize>) {
        let (tokens, source) = (sentence.tokens(), sentence.document().text());
        let mut quantities = sentence.quantities().iter().peekable();
        let (mut words, mut places, mut at) = (Vec::new(), Vec::new(), 0);
        for (place, bunsetsu) in sentence.bunsetsu().iter().enumerate() {
            let mut add = |lemma: Option<&str>, kind: Kind, first: usize, last: usize| {
                // The dictionary makes one token of % and the comma after it.
                let mut span = spans[first].cover(spans[last]);
                span.end = span.start + span.slice(&self.text).trim_end_matches(['、', '。', ',']).len();
                let source = tokens[first].span.cover(tokens[last].span);
                words.push(Word::new(lemma.unwrap_or(span.slice(&self.text)), kind, span, source));
                // A figure may run on into the next bunsetsu.
                places.push(sentence.bunsetsu().partition_point(|it| it.tokens.end <= last));
            };
            let mut is_empty = at == bunsetsu.tokens.start;
            while at < bunsetsu.tokens.end {
                let until = |limit: usize| tokens[at..].partition_point(|token| token.span.start < limit).max(1);
                let found = match quantities.next_if(|it| it.span.start < tokens[at].span.end) {
                    Some(it) => Some((None, Kind::Figure(it.dated(source, said_on)), until(it.span.end))),
                    None => {
                        let limit = quantities.peek().map_or(usize::MAX, |it| it.span.start).min(bunsetsu.span.end);
                        word::first_word(&tokens[at..at + until(limit)]).map(|it| (Some(it.0), it.1, it.2))
                    }
                };
                let length = found.as_ref().map_or(1, |it| it.2);
                if let Some((lemma, kind, _)) = found {
                    add(lemma.as_deref(), kind, at, at + length - 1);
                    is_empty = false;
                }
                at += length;
            }
            if is_empty && tree.kind(place).is_predicate() && !matches!(tree.word(place).lemma(), "つく" | "おく") {
                add(Some(tree.word(place).lemma()), Kind::Function, bunsetsu.word, bunsetsu.word);
            }
        }
        (words, places)
    }
}
