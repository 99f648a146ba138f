//! Whether a summary is a fair answer to a question: true to its passage, whole, and to the point.
//!
//! This is stricter than [`crate::check_summary`], for which a true fragment is simply true.

mod features;

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_core::Date;
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer};
use shingi_learn::model_file::{self, Model, ModelError, Provenance};
use shingi_learn::probe;

use crate::{Manipulation, pseudo_fakes};

/// A summarised answer, with all that it is judged by.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The question, summarised.
    pub question: &'a str,
    /// The summary to judge.
    pub summary: &'a str,
    /// The answer as it was spoken.
    pub passage: &'a str,
    /// The day it was spoken.
    pub said_on: Option<Date>,
}

/// Weighs the checker's findings together with signs of a fragment and of an answer beside the point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerJudge {
    /// The mean and the spread of each feature.
    scales: Vec<(f32, f32)>,
    classifier: Classifier,
}

/// The fakes of one passage count as at most this many examples, however many people wrote.
const MOST_PER_PASSAGE: f32 = 4.0;
const PSEUDO_FAKE_WEIGHT: f32 = 0.04;
const L2: f64 = 20.0;

fn standardized(row: &[f32], scales: &[(f32, f32)]) -> Features {
    let mut features = Features::new();
    features.extend(
        (0..).zip(row.iter().zip(scales).map(|(value, (mean, spread))| ((value - mean) / spread).clamp(-4.0, 4.0))),
    );
    features
}

impl Model for AnswerJudge {
    const KIND: &'static str = "answers";
    const TRAINED_BY: &'static str = "verify";

    fn probe(&self) -> Vec<f32> {
        let summaries =
            ["無償化は考えていないが、負担軽減を検討する。", "4,600万円を計上し、無償化する。", "国の動向を"];
        let answer =
            |summary| Answer {
                question: "給食費を無償化すべき。", summary, passage: probe::ANSWER, said_on: None
            };
        let scores = |summary| self.classifier.scores(&standardized(&features::of(&answer(summary)), &self.scales));
        summaries.into_iter().flat_map(scores).collect()
    }
}

static BUILTIN: LazyLock<AnswerJudge> = LazyLock::new(|| {
    model_file::embedded(include_bytes!("../../models/answers.model")).expect("a test reads the built-in model")
});

impl AnswerJudge {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        &BUILTIN
    }

    /// Learns from answers marked true or fake, and from pseudo-fakes of the true ones, and
    /// writes the model into `folder`.
    pub fn train(
        examples: &[(Answer, bool)],
        manipulations: &[Manipulation],
        seed: u64,
        folder: &Path,
    ) -> Result<(), ModelError> {
        let crowd = examples.iter().counts_by(|(answer, is_true)| (answer.passage, *is_true));
        let rows_of = |&(answer, is_true): &(Answer, bool)| {
            let fakes = if is_true { pseudo_fakes(answer.summary, manipulations, seed) } else { Vec::new() };
            let fakes = fakes
                .iter()
                .map(|(_, summary)| (features::of(&Answer { summary, ..answer }), false, PSEUDO_FAKE_WEIGHT));
            let weight = (MOST_PER_PASSAGE / crowd[&(answer.passage, is_true)] as f32).min(1.0);
            fakes.chain([(features::of(&answer), is_true, weight)]).collect_vec()
        };
        let rows: Vec<(Vec<f32>, bool, f32)> = examples.par_iter().flat_map_iter(rows_of).collect();
        let total: f32 = rows.iter().map(|row| row.2).sum();
        let scale = |feature: usize| {
            let mean = rows.iter().map(|(row, _, weight)| weight * row[feature]).sum::<f32>() / total;
            let variance =
                rows.iter().map(|(row, _, weight)| weight * (row[feature] - mean).powi(2)).sum::<f32>() / total;
            (mean, variance.sqrt().max(1e-3))
        };
        let scales = (0..rows.first().map_or(0, |row| row.0.len())).map(scale).collect_vec();
        let example = |(row, is_true, weight): &(Vec<f32>, bool, f32)| Example {
            features: standardized(row, &scales),
            votes: vec![(usize::from(*is_true), *weight)],
        };
        let trainer = Trainer { l2: L2, min_count: 1, ..Trainer::default() };
        let classifier = trainer.classifier(&rows.iter().map(example).collect_vec(), 2);
        let provenance = Provenance {
            labels: vec!["fake".to_owned(), "true".to_owned()],
            settings: format!("{trainer:?} {manipulations:?}"),
            seed,
            data: model_file::fingerprint(examples.iter().map(|(answer, _)| answer.summary)),
        };
        model_file::save(folder, &Self { scales, classifier }, provenance)
    }

    /// The chance that `answer` is true, whole and to the point.
    pub fn probability(&self, answer: &Answer) -> f32 {
        self.classifier.probabilities(&standardized(&features::of(answer), &self.scales))[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: AnswerJudge = model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}
