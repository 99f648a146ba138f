//! The sentences of a known source that bear on a summary.

use itertools::Itertools;
use shingi_core::text::fold;
use shingi_core::{Date, Span, date};
use shingi_discourse::OwnGovernment;
use shingi_japanese::Document;
use shingi_learn::retrieval::{self, Index, Weighting};

use crate::compare::Excerpt;
use crate::statement::{self, Statement};

pub(crate) struct Source {
    folded: String,
    said_on: Option<Date>,
    pub statements: Vec<Statement>,
}

impl Source {
    /// Reads the `most` sentences in `span` of `document` that are closest to `summary`.
    pub fn new(document: &Document, span: Span, summary: &str, most: usize, said_on: Option<Date>) -> Self {
        let mut places = statement::places(document, span).collect_vec();
        if places.len() > most {
            let terms = places.iter().map(|place| retrieval::terms(place.slice(document.text())));
            let closest = retrieval::top(&Index::new(terms, Weighting::Bm25).scores(&retrieval::terms(summary)), most);
            places = closest.into_iter().sorted().map(|position| places[position]).collect();
        }
        let statements = places.into_iter().map(|place| Statement::at(document, place, said_on)).collect();
        Self { folded: fold(span.slice(document.text())), said_on, statements }
    }

    pub fn excerpt(&self) -> Excerpt<'_> {
        Excerpt {
            sentences: self.statements.iter().map(|statement| (statement, 1.0)).collect(),
            context: &self.folded,
            years: date::years(&self.folded, self.said_on).iter().map(|named| f64::from(named.year)).collect(),
            government: OwnGovernment::default(),
            corrected: Vec::new(),
        }
    }
}
