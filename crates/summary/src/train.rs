//! Learns a [`Summarizer`] from passages with their summaries.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use shingi_core::text::fold;
use shingi_learn::Features;
use shingi_learn::boosting::Booster;
use shingi_learn::linear::{Choice, Ranker, Trainer};
use shingi_learn::model_file::{self, ModelError, Provenance, fingerprint};
use shingi_learn::retrieval::terms;

use crate::census::TermSet;
use crate::evidence::{self, Evidence, Setting};
use crate::grammar::{Line, plain};
use crate::outline::Outline;
use crate::style::Style;
use crate::words::{self, Word};
use crate::{Request, Side, Summarizer, draft, shortlist};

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
    pub summaries: Vec<(Side, &'a str)>,
}

/// The evidence for each word of a sentence, and whether the summary has the word.
type Labelled = (Vec<Evidence<Features>>, Vec<bool>);

impl Corpus<'_> {
    /// Trains a summariser.
    pub fn train(&self, seed: u64) -> Summarizer {
        let speech = self.pairs.iter().flat_map(|pair| pair.request.sources).copied().unique().collect_vec();
        let style = Style::learn(&self.summaries, &speech);
        let outlines = self.pairs.iter().map(|pair| Outline::new(&pair.request)).collect_vec();
        let meetings = self.pairs.iter().map(|pair| pair.meeting).sorted().dedup().collect_vec();
        let folds = self
            .pairs
            .iter()
            .map(|pair| meetings.partition_point(|&meeting| meeting < pair.meeting) % FOLDS)
            .collect_vec();
        let by_pair = self.pairs.iter().zip(&outlines).map(|(pair, outline)| sentence_choices(pair, outline));
        let (sentences, without_fold) = fit_linear(&by_pair.collect_vec(), &folds, 3.0);
        let evidence = |(index, pair): (usize, &Pair)| {
            let setting = Setting { request: &pair.request, outline: &outlines[index], style: &style };
            word_examples(pair, &setting, &without_fold[folds[index]])
        };
        let examples = self.pairs.iter().enumerate().map(evidence).collect_vec();
        let as_choices = |sentences: &Vec<Labelled>| {
            let words = sentences.iter().flat_map(|(evidence, kept)| evidence.iter().zip(kept));
            words.map(|(evidence, &kept)| Choice::yes_or_no(evidence.named.clone(), kept, 1.0)).collect_vec()
        };
        let (words, without_fold) = fit_linear(&examples.iter().map(as_choices).collect_vec(), &folds, 25.0);
        let (mut rows, mut targets) = (Vec::new(), Vec::new());
        for (examples, &fold) in examples.into_iter().zip(&folds) {
            for (evidence, kept) in examples {
                let scores = evidence.iter().map(|word| without_fold[fold].score(&word.named)).collect();
                rows.extend(evidence::rows(&evidence, scores).map(Vec::from));
                targets.extend(kept.into_iter().map(f32::from));
            }
        }
        let booster = Booster { trees: 100, sample: 0.8, learning_rate: 0.1, l2: 30.0, seed };
        Summarizer { style, sentences, words, trees: booster.fit(&rows, &targets) }
    }

    /// Trains a summariser into `folder`.
    pub fn train_into(&self, folder: &Path, seed: u64) -> Result<(), ModelError> {
        let texts = self.pairs.iter().flat_map(|pair| pair.request.sources.iter().chain([&pair.summary]));
        let settings = format!("{} pairs, {} summaries for style", self.pairs.len(), self.summaries.len());
        let provenance = Provenance {
            labels: Vec::new(),
            settings,
            seed,
            data: fingerprint(texts.chain(self.summaries.iter().map(|(_, text)| text))),
        };
        model_file::save(folder, &self.train(seed), provenance)
    }
}

/// A model of all `choices`, and for each fold a model of the others.
fn fit_linear(choices: &[Vec<Choice>], folds: &[usize], l2: f64) -> (Ranker, Vec<Ranker>) {
    let fit = |left_out: usize| {
        let taken = choices.iter().zip(folds).filter(|&(_, &fold)| fold != left_out).flat_map(|(choices, _)| choices);
        Trainer { l2, min_count: 4, iterations: 40 }.ranker(&taken.cloned().collect_vec())
    };
    (fit(FOLDS), (0..FOLDS).map(fit).collect())
}

/// A sentence counts as drawn on by as much as it adds to what better ones give of the summary.
fn sentence_choices(pair: &Pair, outline: &Outline) -> Vec<Choice> {
    let mut wanted = terms(pair.summary).into_iter().unique().collect_vec();
    let full_share = (wanted.len() as f32 * 0.5).min(8.0);
    let sets = outline.sentences.iter().map(|sentence| TermSet::new(&sentence.text)).collect_vec();
    let mut shares = vec![0.0; sets.len()];
    while let Some((best, count)) =
        sets.iter().map(|set| set.count(&wanted)).enumerate().max_by_key(|it| it.1).filter(|it| it.1 > 0)
    {
        shares[best] = (count as f32 / full_share).min(1.0);
        wanted.retain(|term| sets[best].count(&[*term]) == 0);
    }
    let both = |(features, share): (Features, f32)| {
        [Choice::yes_or_no(features.clone(), true, share), Choice::yes_or_no(features, false, 1.0 - share)]
    };
    let features = shortlist::features(outline, pair.request.topic, Features::clone);
    features.into_iter().zip(shares).flat_map(both).filter(|choice| choice.weight > 0.0).collect()
}

fn word_examples(pair: &Pair, setting: &Setting, sentences: &Ranker) -> Vec<Labelled> {
    let summary = fold(pair.summary);
    let morphs = plain::morphs(&summary, setting.style);
    let kept: FxHashSet<u32> = words::of(&morphs, &Line::new(&morphs)).iter().map(Word::key).collect();
    let mut shortlist = shortlist::ranked(setting.outline, pair.request.topic, sentences);
    shortlist.retain(|standing| shortlist::has_chance(standing, pair.request.length));
    let wordings = draft::wordings(setting, &shortlist);
    let drafts = draft::drafts(&wordings, setting);
    let labels = drafts.iter().map(|draft| draft.words.iter().map(|word| kept.contains(&word.key())).collect());
    draft::evidence(&drafts, setting, Features::clone).into_iter().zip(labels).collect()
}
