//! Learns a [`Summarizer`] from passages with their summaries.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use shingi_japanese::Document;
use shingi_learn::Features;
use shingi_learn::boosting::Booster;
use shingi_learn::linear::{Ranker, Trainer};
use shingi_learn::model_file::{self, ModelError, Provenance, fingerprint};

use crate::draft::{Draft, Setting};
use crate::features::{self, WordFeatures};
use crate::outline::{Outline, Statement, term_set};
use crate::request::{Request, Source, Turn};
use crate::rewrite::plain;
use crate::shortlist;
use crate::style::Style;
use crate::summarizer::Summarizer;
use crate::words::{self, Word};

/// The trees learn from linear scores that were predicted for left-out pairs, in this many folds.
const FOLDS: usize = 4;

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

/// What a [`Summarizer`] learns from.
#[derive(Clone, Debug, Default)]
pub struct Corpus<'a> {
    /// These teach what is kept.
    pub pairs: Vec<Pair<'a>>,
    /// Other summaries, which teach the style. Those of `pairs` must not be among them.
    pub summaries: Vec<(Turn, &'a str)>,
}

/// The features of each word of a sentence, and whether the summary has the word.
type Labelled = (Vec<WordFeatures<Features>>, Vec<f32>);

impl Corpus<'_> {
    /// Trains a summariser.
    pub fn train(&self, seed: u64) -> Summarizer {
        let speech = self.pairs.iter().flat_map(|pair| pair.request.sources).map(Source::text).unique().collect_vec();
        let style = Style::learn(&self.summaries, &speech);
        let outlines = self.pairs.iter().map(|pair| Outline::new(&pair.request)).collect_vec();
        let meetings = self.pairs.iter().map(|pair| pair.meeting).sorted().dedup().collect_vec();
        let fold = |pair: &Pair| meetings.partition_point(|&meeting| meeting < pair.meeting) % FOLDS;
        let folds = self.pairs.iter().map(fold).collect_vec();
        let by_pair = self.pairs.iter().zip(&outlines).map(|(pair, it)| sentence_examples(pair, it)).collect_vec();
        let by_pair = by_pair.iter().map(|own| own.iter().map(|(features, share)| (features, *share)).collect());
        let (sentences, without_fold) = fit_linear(&by_pair.collect_vec(), &folds, 3.0);
        let examples = |(index, pair): (usize, &Pair)| {
            let setting = Setting { request: &pair.request, outline: &outlines[index], style: &style };
            word_examples(pair, &setting, &without_fold[folds[index]])
        };
        let examples = self.pairs.iter().enumerate().map(examples).collect_vec();
        let named = examples.iter().map(|own| {
            own.iter().flat_map(|(words, kept)| words.iter().map(|it| &it.named).zip(kept.iter().copied())).collect()
        });
        let (words, without_fold) = fit_linear(&named.collect_vec(), &folds, 25.0);
        let (mut rows, mut targets) = (Vec::new(), Vec::new());
        for (examples, &fold) in examples.into_iter().zip(&folds) {
            for (words, kept) in examples {
                rows.extend(features::rows(words, |named| without_fold[fold].score(named)));
                targets.extend(kept);
            }
        }
        let booster = Booster { trees: 100, sample: 0.8, learning_rate: 0.1, l2: 30.0, seed };
        Summarizer { style, sentences, words, trees: booster.fit(&rows, &targets) }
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

/// A model of all `examples`, and for each fold a model of the others.
fn fit_linear(examples: &[Vec<(&Features, f32)>], folds: &[usize], l2: f64) -> (Ranker, Vec<Ranker>) {
    let fit = |left_out: usize| {
        let taken = examples.iter().zip(folds).filter(|&(_, &fold)| fold != left_out).flat_map(|(own, _)| own);
        Trainer { l2, min_count: 4, iterations: 40 }.logistic(&taken.copied().collect_vec())
    };
    (fit(FOLDS), (0..FOLDS).map(fit).collect())
}

/// A sentence counts as drawn on by as much as it adds to what better ones give of the summary.
fn sentence_examples(pair: &Pair, outline: &Outline) -> Vec<(Features, f32)> {
    let mut wanted = term_set(pair.summary);
    let full_share = (wanted.len() as f32 * 0.5).min(8.0);
    let mut shares = vec![0.0; outline.statements.len()];
    loop {
        let given = |it: &Statement| it.terms.iter().filter(|term| wanted.contains(term)).count();
        let best = outline.statements.iter().map(given).enumerate().max_by_key(|it| it.1);
        let Some((best, count @ 1..)) = best else { break };
        shares[best] = (count as f32 / full_share).min(1.0);
        wanted.retain(|term| !outline.statements[best].terms.contains(term));
    }
    shortlist::features(outline, Features::clone).into_iter().zip(shares).collect()
}

fn word_examples(pair: &Pair, setting: &Setting, sentences: &Ranker) -> Vec<Labelled> {
    let summary = Document::new(pair.summary);
    let kept: FxHashSet<u32> =
        words::of(&plain::all_morphs(&summary, &setting.style.spellings)).iter().map(Word::key).collect();
    let mut shortlist = shortlist::ranked(setting.outline, sentences);
    shortlist.retain(|standing| shortlist::has_chance(standing, pair.request.length));
    let drafts = setting.drafts(&shortlist);
    let labels = |draft: &Draft| draft.words.iter().map(|word| f32::from(kept.contains(&word.key()))).collect();
    drafts.iter().map(|draft| (setting.features(draft, &drafts, Features::clone), labels(draft))).collect()
}
