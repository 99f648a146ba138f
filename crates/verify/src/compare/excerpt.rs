//! The part of the record that a claim is set beside.

use shingi_core::Span;
use shingi_discourse::{OwnGovernment, SpokenFigure};
use shingi_japanese::Quantity;

use crate::statement::{Statement, Word};

/// Neighbouring sentences of one speech.
pub(crate) struct Excerpt<'a> {
    /// Each with how much a match in it counts, from 0 to 1.
    pub sentences: Vec<(&'a Statement, f32)>,
    /// Folded text from around them, which may name their subject.
    pub context: &'a str,
    /// The years that go without saying, and those named in the context.
    pub years: Vec<f64>,
    pub government: OwnGovernment<'a>,
    /// Where the speech has figures that were later corrected, and what was meant.
    pub corrected: Vec<(Span, &'a SpokenFigure)>,
}

/// A word of an excerpt.
#[derive(Clone, Copy)]
pub(crate) struct Recorded<'a> {
    pub word: &'a Word,
    pub sentence: usize,
    /// Counts the clauses of the excerpt.
    pub clause: usize,
    text: &'a str,
    pub nearness: f32,
    pub corrected: Option<&'a SpokenFigure>,
}

impl<'a> Excerpt<'a> {
    pub fn words(&self) -> Vec<Recorded<'a>> {
        let (mut words, mut clause) = (Vec::new(), 0);
        for (sentence, &(statement, nearness)) in self.sentences.iter().enumerate() {
            for word in &statement.words {
                let corrected = self.corrected.iter().find(|it| it.0.overlaps(word.source)).map(|it| it.1);
                words.push(Recorded { word, sentence, clause, text: &statement.text, nearness, corrected });
                clause += usize::from(word.ends_clause());
            }
        }
        words
    }
}

impl<'a> Recorded<'a> {
    pub fn quote(&self, span: Span) -> &'a str {
        span.slice(self.text)
    }

    /// Its figure, as the speaker meant it.
    pub fn figure(&self) -> Option<Quantity> {
        let spoken = *self.word.figure()?;
        Some(self.corrected.map_or(spoken, |right| Quantity { value: Some(right.value), ..spoken }))
    }
}
