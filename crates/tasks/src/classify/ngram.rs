//! KSU's two-stage stance classifier, with linear models in place of its neural parts.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer, argmax};
use shingi_learn::model_file::{self, Model, Provenance, fingerprint};
use shingi_learn::probe;
use shingi_stance::topic::Judgement;

use super::two_stage::{TwoStage, Variant, word_ngrams};
use super::{Classify, Input};
use crate::{About, Method, Options, Setting, TaskError, Training};

/// Chooses the features of the two-stage classifier.
pub(crate) const STANCE: Setting =
    Setting { name: "stance", default: "St3", help: "KSU's stance features: St1, St2, St3 or St4" };

/// Trains the two-stage classifier that [`STANCE`] names on every annotator's stance.
pub(crate) fn train_two_stage(training: &Training<Classify>) -> Result<TwoStage, TaskError> {
    let variant: Variant = training.options.settings.get(&STANCE)?;
    let examples = training
        .examples
        .iter()
        .map(|(item, labels)| (item.input.utterance.as_str(), labels.iter().map(|label| label.side).collect()));
    Ok(TwoStage::train(&examples.collect_vec(), variant))
}

pub(super) struct Ngram;

#[derive(Serialize, Deserialize)]
struct NgramModel {
    relevance: Classifier,
    checkability: Classifier,
    stance: TwoStage,
}

impl Model for NgramModel {
    const KIND: &'static str = "classify-ngram";
    const TRAINED_BY: &'static str = "classify --method ngram";

    fn probe(&self) -> Vec<f32> {
        let words = words("給食費を無償化すべきである", probe::DEBATE);
        [self.relevance.scores(&words), self.checkability.scores(&words), self.stance.probe()].concat()
    }
}

fn words(topic: &str, utterance: &str) -> Features {
    let [words, ..] = word_ngrams(&format!("{topic}。{utterance}"));
    words
}

impl Method<Classify> for Ngram {
    fn about(&self) -> About {
        About {
            name: "ngram",
            summary: "KSU's two-stage stance classifier (St1 to St4) without tensors; relevance and fact-checkability \
                      by logistic regression on words. Train it first",
            settings: &[STANCE],
        }
    }

    fn train(&self, training: &Training<Classify>, folder: &Path) -> Result<(), TaskError> {
        let stance = train_two_stage(training)?;
        let features =
            training.examples.iter().map(|(item, _)| words(&item.input.topic, &item.input.utterance)).collect_vec();
        let [relevance, checkability] = [0, 1].map(|question| {
            let example = |(features, (_, labels)): (&Features, &(_, &Vec<Judgement>))| Example {
                features: features.clone(),
                votes: labels.iter().map(|label| (label.codes()[question], 1.0)).collect(),
            };
            Trainer { l2: 30.0, ..Trainer::default() }
                .classifier(&features.iter().zip(&training.examples).map(example).collect_vec(), 2)
        });
        let provenance = Provenance {
            settings: training.options.settings.get(&STANCE)?,
            data: fingerprint(training.examples.iter().map(|(item, _)| &item.input.utterance)),
            ..Provenance::default()
        };
        Ok(model_file::save(folder, &NgramModel { relevance, checkability, stance }, provenance)?)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &(),
        folder: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Vec<Judgement>>, TaskError> {
        let usage =
            "`ngram` has no built-in model: make one with `task train classify --method ngram`, and give it as --model";
        let model: NgramModel = model_file::load(folder.ok_or_else(|| TaskError::Usage(usage.to_owned()))?)?;
        let judge = |input: &&Input| {
            let words = words(&input.topic, &input.utterance);
            let [relevant, checkable] =
                [&model.relevance, &model.checkability].map(|head| argmax(&head.scores(&words)) == 1);
            vec![Judgement { relevant, checkable, side: model.stance.predict(&input.utterance) }]
        };
        Ok(inputs.iter().map(judge).collect())
    }
}
