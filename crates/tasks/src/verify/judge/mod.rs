//! Whether a summary is a fair answer to a question: true to its passage, whole, and to the point.
//!
//! This is stricter than `shingi_verify::check_summary`, for which a true fragment is simply true.

mod features;

use std::path::Path;
use std::sync::LazyLock;

pub(crate) use features::SummarisedAnswer;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer};
use shingi_learn::model_file::{self, Model, ModelError, Provenance};
use shingi_learn::probe;

use super::fakes::{Manipulation, pseudo_fakes};

/// Weighs the checker's findings together with signs of a fragment and of an answer beside the point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AnswerJudge {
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
        let answer = |summary| SummarisedAnswer {
            question: "給食費を無償化すべき。",
            summary,
            passage: probe::ANSWER,
            said_on: None,
        };
        let scores = |summary| self.classifier.scores(&standardized(&features::of(&answer(summary)), &self.scales));
        summaries.into_iter().flat_map(scores).collect()
    }
}

static BUILTIN: LazyLock<AnswerJudge> = LazyLock::new(|| {
    model_file::embedded(include_bytes!("../../../models/answers.model")).expect("a test reads the built-in model")
});

impl AnswerJudge {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        &BUILTIN
    }

    /// Learns from answers marked true or fake, and from pseudo-fakes of the true ones, and
    /// writes the model into `folder`.
    pub fn train(
        examples: &[(SummarisedAnswer, bool)],
        manipulations: &[Manipulation],
        seed: u64,
        folder: &Path,
    ) -> Result<(), ModelError> {
        let crowd = examples.iter().counts_by(|(answer, is_true)| (answer.passage, *is_true));
        let rows_of = |&(answer, is_true): &(SummarisedAnswer, bool)| {
            let fakes = if is_true { pseudo_fakes(answer.summary, manipulations, seed) } else { Vec::new() };
            let fakes = fakes
                .iter()
                .map(|(_, summary)| (features::of(&SummarisedAnswer { summary, ..answer }), false, PSEUDO_FAKE_WEIGHT));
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
    pub fn probability(&self, answer: &SummarisedAnswer) -> f32 {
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

    #[test]
    fn a_true_fragment_is_rejected_too() {
        let passage = "移動図書館についてお答えいたします。来年度は、山間部の集落を回る車両を三台に増やし、巡回の日程を町の広報紙で周知してまいります。\
            貸出しの有料化は考えておりません。電子書籍の導入を検討してまいります。";
        let chance = |summary| {
            let question = "山間部を回る移動図書館の車両を増やすべき。";
            AnswerJudge::builtin().probability(&SummarisedAnswer { question, summary, passage, said_on: None })
        };
        assert!(chance("山間部の集落を回る車両を3台に増やし、巡回の日程を広報紙で周知する。") > 0.5);
        assert!(chance("海沿いの学校を回る船を7隻に減らし、運賃を徴収する。") < 0.5);
        assert!(chance("を町の広報紙で周知してまいります。") < 0.5);
    }
}
