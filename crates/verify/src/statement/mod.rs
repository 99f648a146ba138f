//! A text, read as the words and figures that carry its meaning.

mod ending;
mod figure;
mod word;

pub(crate) use ending::{Aspect, Polarity, Role};
pub(crate) use figure::{Figure, Unit};
use shingi_core::text::{Normalized, sentences, tokenize};
use shingi_core::{Date, Span};
pub(crate) use word::{Kind, Word};

/// Sentences are cut to this many bytes, which bounds the cost of comparing two.
const LONGEST_SENTENCE: usize = 1500;

/// One sentence of a record, or a whole claim.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The spans of `words` are in this text.
    pub folded: Normalized,
    pub words: Vec<Word>,
}

impl Statement {
    /// Reads `text`. With the day it was said, 来年度 and the like become years.
    pub fn new(text: &str, said_on: Option<Date>) -> Self {
        let folded = Normalized::new(text);
        let tokens = tokenize(folded.text());
        let words = word::read(folded.text(), &tokens, figure::read(folded.text(), &tokens, said_on));
        Self { folded, words }
    }

    pub fn text(&self) -> &str {
        self.folded.text()
    }

    /// Where `word` stands in the text as it was given.
    pub fn source_span(&self, word: &Word) -> Span {
        self.folded.source_span(word.span)
    }
}

/// The sentences of `text`, with any that is overlong in several pieces.
pub(crate) fn pieces(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    for mut rest in sentences(text) {
        while rest.len() > LONGEST_SENTENCE {
            let head = &text[rest.start..text.floor_char_boundary(rest.start + LONGEST_SENTENCE)];
            let pause = head.rmatch_indices(['、', '。', '\n']).next().map(|(at, mark)| at + mark.len());
            let end = rest.start + pause.filter(|&end| end > head.len() / 2).unwrap_or(head.len());
            found.push(Span::new(rest.start, end));
            rest.start = end;
        }
        found.push(rest);
    }
    found
}
