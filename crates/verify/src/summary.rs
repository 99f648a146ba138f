//! Checks a summary against the text that it was made from.

use itertools::Itertools;
use shingi_core::text::fold;
use shingi_core::{Date, date};
use shingi_learn::retrieval::{self, Index, Weighting};

use crate::abridgement::is_abridged;
use crate::claim::Claim;
use crate::compare::{Comparison, Passage, Sentence};
use crate::statement::{self, Statement};
use crate::{SummaryCheck, Verdict};

/// How many sentences of a long source are compared with one sentence of its summary.
const CLOSEST: usize = 4;
/// How newsletters put any request for an answer.
const ASKING: [&str; 6] = ["見解は。", "所見は。", "認識は。", "取組は。", "いかがか。", "どうか。"];

/// Judges `summary` by `source` alone. `said_on` lets 来年度 in one match 令和8年度 in the other.
///
/// A sentence that only leaves out words of its source passes without being tokenised.
pub fn check_summary(summary: &str, source: &str, said_on: Option<Date>) -> SummaryCheck {
    let (summary, source) = (without_item_numbers(&fold(summary)), fold(source));
    let verdict = if summary.is_empty() { Verdict::NotFound } else { Verdict::Supported };
    let mut check = SummaryCheck { verdict, reasons: Vec::new() };
    for sentence in statement::pieces(&summary).into_iter().map(|span| span.slice(&summary)) {
        let asked = ASKING.iter().find_map(|formula| sentence.strip_suffix(formula));
        let sentence = asked.unwrap_or(sentence);
        // 知事の見解は asserts nothing.
        if asked.is_some_and(|topic| topic.chars().count() <= 4) || is_abridged(sentence, &source) {
            continue;
        }
        let comparison = Source::new(&source, sentence, CLOSEST, said_on)
            .with_passage(|passage| Comparison::of(&Claim::plain(sentence, said_on), passage));
        if check.verdict != Verdict::Contradicted && comparison.verdict() != Verdict::Supported {
            check.verdict = comparison.verdict();
        }
        check.reasons.extend(comparison.into_reasons());
    }
    check.reasons.sort_by_key(|reason| reason.kind);
    check
}

/// The share of the content of `summary` that `source` has, from 0 to 1.
pub fn coverage(summary: &str, source: &str, said_on: Option<Date>) -> f32 {
    let (summary, source) = (without_item_numbers(&fold(summary)), fold(source));
    let of_sentence = |sentence: &str| {
        let claim = Claim::plain(sentence, said_on);
        let fit = Source::new(&source, sentence, CLOSEST, said_on)
            .with_passage(|passage| Comparison::of(&claim, passage).fit);
        fit * sentence.len() as f32
    };
    statement::pieces(&summary).iter().map(|span| of_sentence(span.slice(&summary))).sum::<f32>()
        / summary.len().max(1) as f32
}

/// Newsletters number their points as 〔1〕, which the speech does not.
pub(crate) fn without_item_numbers(summary: &str) -> String {
    let mut parts = summary.split('〔');
    let first = parts.next().unwrap_or_default();
    let rest = parts
        .map(|part| part.split_once('〕').filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(part, |it| it.1));
    [first].into_iter().chain(rest).collect()
}

/// The sentences of a known source that bear on a summary.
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
        Self {
            text,
            said_on,
            statements: sentences.into_iter().map(|sentence| Statement::new(sentence, said_on)).collect(),
        }
    }

    pub fn with_passage<T>(&self, read: impl FnOnce(&Passage) -> T) -> T {
        let sentence = |statement| Sentence { statement, nearness: 1.0, slips: Vec::new() };
        let years = date::years(self.text, self.said_on).iter().map(|named| f64::from(named.year)).collect();
        read(&Passage { sentences: self.statements.iter().map(sentence).collect(), context: self.text, years })
    }
}
