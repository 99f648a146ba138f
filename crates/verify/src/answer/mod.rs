//! Whether a summary is a fair answer to a question: true to its passage, whole, and to the point.
//!
//! This is stricter than [`crate::check_summary`], for which a true fragment is simply true.

mod features;

use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_core::Date;
use shingi_learn::boosting::{Booster, Forest};
use shingi_learn::model_file::{self, Model, ModelError, Provenance};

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
pub struct AnswerJudge(Forest);

impl Model for AnswerJudge {
    const KIND: &'static str = "answers";
    const VERSION: u32 = 1;
}

static BUILTIN: LazyLock<AnswerJudge> = LazyLock::new(|| {
    model_file::decode(include_bytes!("../../models/answers.model")).expect("a test reads the built-in model")
});

impl AnswerJudge {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        &BUILTIN
    }

    /// Learns from answers marked true or fake, and from a pseudo-fake of each true one, and
    /// writes the model into `folder`.
    pub fn train(
        examples: &[(Answer, bool)],
        manipulations: &[Manipulation],
        seed: u64,
        folder: &Path,
    ) -> Result<(), ModelError> {
        let rows_of = |(index, &(answer, is_true)): (usize, &(Answer, bool))| {
            let fakes = if is_true { pseudo_fakes(answer.summary, manipulations, seed) } else { Vec::new() };
            let fake = fakes
                .get(index % fakes.len().max(1))
                .map(|(_, summary)| (features::of(&Answer { summary, ..answer }), 0.0));
            [(features::of(&answer), f32::from(is_true))].into_iter().chain(fake)
        };
        let (rows, targets): (Vec<_>, Vec<_>) = examples.par_iter().enumerate().flat_map_iter(rows_of).unzip();
        let booster = Booster { trees: 500, learning_rate: 0.03, sample: 0.6, seed, ..Booster::default() };
        let provenance = Provenance {
            labels: vec!["fake".to_owned(), "true".to_owned()],
            settings: format!("{booster:?} {manipulations:?}"),
            seed,
            data: model_file::fingerprint(examples.iter().map(|(answer, _)| answer.summary)),
        };
        model_file::save(folder, &Self(booster.fit(&rows, &targets)), provenance)
    }

    /// The chance that `answer` is true, whole and to the point.
    pub fn probability(&self, answer: &Answer) -> f32 {
        self.0.predict(&features::of(answer))
    }
}
