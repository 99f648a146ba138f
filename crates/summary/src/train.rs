//! Learns a [`Summarizer`] from passages with their summaries.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shingi_core::{Span, text};
use shingi_japanese::Document;
use shingi_learn::Features;
use shingi_learn::boosting::Booster;
use shingi_learn::linear::argmax;
use shingi_learn::model_file::{self, ModelError, Provenance, fingerprint};
use shingi_learn::retrieval::terms;

use crate::draft::{Draft, Setting};
use crate::exchange::{ExchangeModels, ExchangeRequest};
use crate::kind::{AnswerKind, KindModel};
use crate::outline::{Clause, Outline, share, term_set};
use crate::ranking::{self, Ranking};
use crate::request::{Request, Source, Turn};
use crate::rewrite::plain;
use crate::stacked::{FOLDS, Labelled, Stacked};
use crate::style::Style;
use crate::subheading::SubheadingModel;
use crate::summarizer::Summarizer;
use crate::words::{self, Word};

/// The penalty of the linear models.
const L2: f64 = 12.0;
const BOOSTER: Booster = Booster { trees: 120, sample: 0.8, learning_rate: 0.15, l2: 30.0, seed: 1 };
/// A clause counts in full as drawn on when it gives this many terms of the summary, or half of them.
const FULL_SHARE: f32 = 8.0;
/// How much a clause counts for that beside one which was labelled as asking or answering.
const UNLABELLED: f32 = 0.7;
/// Where some words must be kept, how much another word of the summary counts beside them.
const OPTIONAL_WORD: f32 = 0.7;

/// A passage with the summary that a clerk wrote of it.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    /// The passage, and what steered its summary.
    pub request: Request<'a>,
    /// The summary.
    pub summary: &'a str,
    /// The meeting. Pairs of one meeting share subjects, so they are left out together.
    pub meeting: &'a str,
}

/// What a [`Summarizer`] of the terse style learns from.
#[derive(Clone, Debug, Default)]
pub struct Corpus<'a> {
    /// These teach what is kept.
    pub pairs: Vec<Pair<'a>>,
    /// Other summaries, which teach the style. Those of `pairs` must not be among them.
    pub summaries: Vec<(Turn, &'a str)>,
}

/// A question and one answer, with all that a labeller said of them.
#[derive(Clone, Debug)]
pub struct LabelledExchange<'a> {
    /// The passages.
    pub request: ExchangeRequest<'a>,
    /// As in [`Pair`].
    pub meeting: &'a str,
    /// The subheading.
    pub title: &'a str,
    /// The summaries of the question and of the answer.
    pub summaries: [&'a str; 2],
    /// The sentence that asks, and those that answer with the most direct first.
    pub sentences: [Vec<Span>; 2],
    /// What a summary of the answer has to keep.
    pub must: Vec<&'a str>,
    /// The kind of the answer.
    pub kind: AnswerKind,
}

/// A [`Pair`], with any labels of its sentences and words.
struct Example<'a> {
    pair: Pair<'a>,
    sentences: &'a [Span],
    must: &'a [&'a str],
}

impl Corpus<'_> {
    /// Trains a summariser, which starts from what the built-in one knows.
    pub fn train(&self, seed: u64) -> Summarizer {
        let speech = self.pairs.iter().flat_map(|pair| pair.request.sources).map(Source::text).unique().collect_vec();
        let examples = self.pairs.iter().map(|&pair| Example { pair, sentences: &[], must: &[] }).collect_vec();
        train(&examples, Style::learn(&self.summaries, &speech), Some(Summarizer::builtin()), seed).0
    }

    /// Trains a summariser into `folder`.
    pub fn train_into(&self, folder: &Path, seed: u64) -> Result<(), ModelError> {
        let texts =
            self.pairs.iter().flat_map(|pair| pair.request.sources.iter().map(Source::text).chain([pair.summary]));
        let settings = format!("{} pairs, {} summaries for style", self.pairs.len(), self.summaries.len());
        let data = fingerprint(texts.chain(self.summaries.iter().map(|&(_, text)| text)));
        let provenance = Provenance { labels: Vec::new(), settings, seed, data };
        model_file::save(folder, &self.train(seed), provenance)
    }
}

impl Summarizer {
    /// Trains a summariser of the plain style, with its models of subheadings and kinds.
    pub fn from_exchanges(exchanges: &[LabelledExchange], seed: u64) -> Self {
        let examples = exchanges.iter().flat_map(|it| {
            it.request.requests().zip(it.summaries).zip(&it.sentences).map(|((request, summary), sentences)| {
                let must = if request.turn == Some(Turn::Answer) { &it.must[..] } else { &[] };
                Example { pair: Pair { request, summary, meeting: it.meeting }, sentences, must }
            })
        });
        let examples = examples.collect_vec();
        let (summarizer, rankings) = train(&examples, Style::default(), None, seed);
        let labelled = || rankings.iter().tuples().zip(exchanges);
        let titles = labelled().map(|((question, answer), it)| (question, answer, it.title, fold(it.meeting)));
        let (kinds, subheadings) = rayon::join(
            || KindModel::train(labelled().map(|((question, answer), it)| (question, answer, it.kind))),
            || SubheadingModel::train(&titles.collect_vec(), Booster { seed, ..BOOSTER }),
        );
        Self { exchanges: Some(ExchangeModels { kinds, subheadings }), ..summarizer }
    }
}

fn fold(meeting: &str) -> usize {
    (fingerprint([meeting, "fold"]) % FOLDS as u64) as usize
}

/// The summariser, and each example as a summariser that had not seen it would rank it.
fn train<'a>(
    examples: &[Example<'a>],
    style: Style,
    start: Option<&Summarizer>,
    seed: u64,
) -> (Summarizer, Vec<Ranking<'a>>) {
    let booster = Booster { seed, ..BOOSTER };
    let outlines: Vec<Outline> = examples.par_iter().map(|it| Outline::new(&it.pair.request)).collect();
    let of_clauses = examples.par_iter().zip(&outlines).map(|(it, outline)| Labelled {
        items: ranking::features(outline, &it.pair.request, Features::clone),
        targets: it.clause_targets(&outline.clauses),
        fold: fold(it.pair.meeting),
    });
    let (clauses, chances) = Stacked::train(
        of_clauses.collect(),
        L2,
        Booster { trees: 2 * booster.trees, ..booster },
        start.map(|it| &it.clauses),
    );
    let ranking = |(it, outline, chances): (&Example<'a>, _, _)| Ranking { request: it.pair.request, outline, chances };
    let rankings = itertools::izip!(examples, outlines, chances).map(ranking).collect_vec();
    let of_words = examples.par_iter().zip(&rankings);
    let of_words = of_words.flat_map_iter(|(it, ranking)| it.word_lists(&Setting { ranking, style: &style }));
    let (words, _) = Stacked::train(of_words.collect(), L2, booster, start.map(|it| &it.words));
    (Summarizer { style, clauses, words, exchanges: None }, rankings)
}

impl Example<'_> {
    /// A clause counts as drawn on by as much as it adds to what better ones give of the summary. Of a labelled
    /// sentence, the clause that gives the most counts in any case.
    fn clause_targets(&self, clauses: &[Clause]) -> Vec<f32> {
        let mut wanted = term_set(self.pair.summary);
        let (full_share, mut targets) = ((wanted.len() as f32 / 2.0).min(FULL_SHARE), vec![0.0; clauses.len()]);
        for (sentence, target) in self.sentences.iter().zip([1.0, UNLABELLED]) {
            let given = |it: &Clause| {
                let must = self.must.iter().filter(|word| it.text.contains(**word)).count();
                f32::from(it.span.overlaps(*sentence)) * (share(&wanted, &it.terms) + must as f32 / 2.0 + 0.01)
            };
            // Of equals, the last holds the sentence's own predicate.
            let given = clauses.iter().map(given).rev().collect_vec();
            if given.get(argmax(&given)).is_some_and(|&most| most > 0.0) {
                let best = clauses.len() - 1 - argmax(&given);
                targets[best] = target;
                wanted.retain(|term| !clauses[best].terms.contains(term));
            }
        }
        let most = if self.sentences.is_empty() { 1.0 } else { UNLABELLED };
        loop {
            let given = |it: &Clause| it.terms.iter().filter(|term| wanted.contains(term)).count();
            let Some((best, count @ 1..)) = clauses.iter().map(given).enumerate().max_by_key(|it| it.1) else { break };
            targets[best] = most * (count as f32 / full_share).min(1.0);
            wanted.retain(|term| !clauses[best].terms.contains(term));
        }
        targets
    }

    /// The words of each draft, with how far the summary has them.
    fn word_lists(&self, setting: &Setting) -> Vec<Labelled> {
        let (summary, must) = (Document::new(self.pair.summary), self.must.join("、"));
        let keys: FxHashSet<u32> =
            words::of(&plain::all_morphs(&summary, setting.style)).iter().map(Word::key).collect();
        let (kept, needed) = (term_set(self.pair.summary), term_set(&must));
        let target = |word: &Word| {
            let terms = terms(&word.text);
            let is_kept = if keys.contains(&word.key()) { 1.0 } else { share(&terms, &kept) };
            let is_needed = match word.is_figure {
                true => {
                    must.contains(&word.text)
                        || self
                            .must
                            .iter()
                            .any(|it| word.text.replace(',', "").contains(&text::fold(it).replace(',', "")))
                }
                false => terms.iter().any(|term| needed.contains(term)),
            };
            let is_needed = f32::from(is_needed);
            if must.is_empty() { is_kept } else { f32::max(OPTIONAL_WORD * is_kept, is_needed) }
        };
        let drafts = setting.drafts(&setting.ranking.shortlist(setting.style));
        let list = |draft: &Draft| Labelled {
            items: setting.features(draft, &drafts, Features::clone),
            targets: draft.words.iter().map(target).collect(),
            fold: fold(self.pair.meeting),
        };
        drafts.iter().map(list).collect()
    }
}
