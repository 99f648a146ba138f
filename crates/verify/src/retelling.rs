//! A summary beside its source word by word, for callers that weigh the evidence themselves.

use shingi_core::{Date, Span};
use shingi_japanese::Document;

use crate::claim::Claim;
use crate::compare::{Alignment, Comparison};
use crate::source::Source;
use crate::statement::Stage;
use crate::verdict::Reason;

/// How a summary retells its source.
#[derive(Clone, Debug)]
pub struct Retelling {
    /// The share of the summary's content that the source has.
    pub coverage: f32,
    /// How surely the summary is about this source, whether or not they agree.
    pub fit: f32,
    /// Every difference, the gravest first.
    pub reasons: Vec<Reason>,
    /// The weight of each stretch of the summary that the source lacks.
    pub gaps: Vec<f32>,
    /// The summary's content words.
    pub words: Vec<RetoldWord>,
    /// The sentences of the source that were compared.
    pub sentences: Vec<RetoldSentence>,
}

/// A content word of a summary.
#[derive(Clone, Copy, Debug)]
pub struct RetoldWord {
    /// How much meaning it carries: 1 for a noun.
    pub weight: f32,
    /// Whether it is a quantity.
    pub is_figure: bool,
    /// Whether it is a predicate.
    pub is_predicate: bool,
    /// How far the source has it, from 0 to 1.
    pub support: f32,
    /// The word that it retells or opposes.
    pub counterpart: Option<Counterpart>,
}

/// A word of the source.
#[derive(Clone, Copy, Debug)]
pub struct Counterpart {
    /// Its sentence, among [`Retelling::sentences`].
    pub sentence: usize,
    /// Its position among the content words of all those sentences.
    pub position: usize,
    /// 1 for the same word, 0 for its opposite.
    pub likeness: f32,
    /// How well the words around the two agree; about 1 for one shared neighbour.
    pub anchoring: f32,
}

/// A sentence of the source.
#[derive(Clone, Debug)]
pub struct RetoldSentence {
    /// Folded.
    pub text: String,
    /// How many content words it has.
    pub words: usize,
    /// Whether it holds a fair part of the summary.
    pub is_used: bool,
    /// Whether it ends in something past or going on.
    pub is_fact: bool,
}

impl Retelling {
    /// Sets `summary` beside the `most` sentences of `source` that are closest to it.
    pub fn new(summary: &str, source: &Document, most: usize, said_on: Option<Date>) -> Self {
        let claim = Claim::plain(summary, source.dictionary(), said_on);
        let source = Source::new(source, Span::new(0, source.text().len()), summary, most, said_on);
        let excerpt = source.excerpt();
        let alignment = Alignment::new(&claim, &excerpt);
        let Comparison { coverage, fit, reasons, sentences: used, .. } = Comparison::new(&alignment);
        let words = alignment.claimed().map(|(at, word, found)| RetoldWord {
            weight: claim.weights[at],
            is_figure: word.figure().is_some(),
            is_predicate: word.is_predicate,
            support: alignment.support(at),
            counterpart: found.map(|it| Counterpart {
                sentence: alignment.record[it.to].sentence,
                position: it.to,
                likeness: it.likeness.support(),
                anchoring: it.anchoring,
            }),
        });
        let sentences = source.statements.iter().enumerate().map(|(at, it)| RetoldSentence {
            text: it.text.clone(),
            words: it.words.len(),
            is_used: used.contains(&at),
            is_fact: it.words.last().is_some_and(|last| matches!(last.stage, Stage::Done | Stage::Holding)),
        });
        let gaps = alignment.gaps().iter().map(|gap| gap.weight).collect();
        Self { coverage, fit, reasons, gaps, words: words.collect(), sentences: sentences.collect() }
    }
}
