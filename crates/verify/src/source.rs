//! The sentences of a known source that bear on a summary.

use itertools::Itertools;
use shingi_core::{Date, date};
use shingi_learn::retrieval::{self, Index, Weighting};

use crate::compare::{Passage, Sentence};
use crate::statement::{self, Statement};

pub(crate) struct Source<'a> {
    text: &'a str,
    said_on: Option<Date>,
    statements: Vec<Statement>,
}

impl<'a> Source<'a> {
    /// Reads the `most` sentences of folded `text` that are closest to `summary`.
    pub fn new(text: &'a str, summary: &str, most: usize, said_on: Option<Date>) -> Self {
        let mut sentences: Vec<&str> = statement::pieces(text).into_iter().map(|span| span.slice(text)).collect();
        if sentences.len() > most {
            let index = Index::new(sentences.iter().map(|sentence| retrieval::terms(sentence)), Weighting::Bm25);
            let closest = retrieval::top(&index.scores(&retrieval::terms(summary)), most);
            sentences = closest.into_iter().sorted().map(|position| sentences[position]).collect();
        }
        let statements = sentences.into_iter().map(|sentence| Statement::new(sentence, said_on)).collect();
        Self { text, said_on, statements }
    }

    pub fn passage(&self) -> Passage<'_> {
        let sentence = |statement| Sentence { statement, nearness: 1.0, slips: Vec::new() };
        let years = date::years(self.text, self.said_on).iter().map(|named| f64::from(named.year)).collect();
        Passage { sentences: self.statements.iter().map(sentence).collect(), context: self.text, years }
    }
}
