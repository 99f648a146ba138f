//! Judges one sentence on one topic.

use std::array;
use std::path::Path;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_learn::Features;
use shingi_learn::model_file::{self, Model, ModelError, Provenance, fingerprint};
use shingi_learn::probe;

use super::features::View;
use super::regression::{Fitting, Regression, Shares};
use super::{Judgement, Topic};
use crate::Side;

const FAMILIAR: Fitting = Fitting { l2: 3.0, commonest: usize::MAX, size: 150_000 };
const GENERAL: Fitting = Fitting { l2: 3.0, commonest: 40_000, size: 40_000 };
/// What it is worth to get each label of relevance, fact-checkability, stance and class right.
/// Rare labels are worth more, since each label counts alike in macro-F1.
const WORTH: [[f32; 3]; 4] = [[2.5, 1.0, 0.0], [1.0, 1.35, 0.0], [1.0, 2.5, 3.0], [2.0, 11.0, 15.0]];

/// A sentence with every annotator's judgement of it.
#[derive(Clone, Copy, Debug)]
pub struct Labelled<'a> {
    /// The topic.
    pub topic: &'a Topic,
    /// The sentence.
    pub sentence: &'a str,
    /// At least one judgement.
    pub judgements: &'a [Judgement],
}

/// The share of readers who would be expected to give each label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// That the sentence is about the topic.
    pub relevant: f32,
    /// That it could be checked.
    pub checkable: f32,
    /// That it is for, and that it is against.
    pub sides: [f32; 2],
    /// That it is relevant and checkable, as well as for or against.
    pub classes: [f32; 2],
}

impl Estimate {
    /// The labels that are worth most together. The class always follows from the other three.
    pub fn judgement(&self) -> Judgement {
        let yes_no = |share: f32| [1.0 - share, share, 0.0];
        let sided = |[support, against]: [f32; 2]| [1.0 - support - against, support, against];
        let shares = [yes_no(self.relevant), yes_no(self.checkable), sided(self.sides), sided(self.classes)];
        let worth = |judgement: &Judgement| {
            judgement
                .codes()
                .into_iter()
                .enumerate()
                .map(|(question, code)| WORTH[question][code] * shares[question][code])
                .sum::<f32>()
        };
        iproduct!([false, true], [false, true], [None, Some(Side::For), Some(Side::Against)])
            .map(|(relevant, checkable, side)| Judgement { relevant, checkable, side })
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .expect("there are twelve")
    }
}

/// One model for the topics it was trained on, and one for all others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TopicModel {
    topics: Vec<u64>,
    familiar: Regression,
    general: Regression,
}

impl Model for TopicModel {
    const KIND: &'static str = "topic";
    const TRAINED_BY: &'static str = "classify";

    fn probe(&self) -> Vec<f32> {
        let Ok(topic) = Topic::new("給食費を無償化すべきである") else { return Vec::new() };
        let scores = |sentence| {
            let view = View::new(&topic, sentence);
            [self.familiar.predict(&view.all()), self.general.predict(&view.shared)].concat()
        };
        let texts = [probe::QUESTION, probe::ANSWER, probe::DEBATE];
        texts.into_iter().flat_map(|text| text.split_inclusive('。')).flat_map(scores).collect()
    }
}

impl TopicModel {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        static MODEL: LazyLock<TopicModel> = LazyLock::new(|| {
            model_file::embedded(include_bytes!("../../models/topic.model")).expect("the built-in model is current")
        });
        &MODEL
    }

    /// Learns from every judgement, and writes the model into `folder`.
    pub fn train(examples: &[Labelled], folder: &Path) -> Result<(), ModelError> {
        let views: Vec<View> = examples.par_iter().map(|example| View::new(example.topic, example.sentence)).collect();
        let targets =
            examples.iter().zip(&views).map(|(example, view)| orient(shares(example.judgements), view)).collect_vec();
        let fit = |features: fn(&View) -> Features, fitting: Fitting| {
            Regression::fit(&views.iter().map(features).collect_vec(), &targets, fitting)
        };
        let (familiar, general) = rayon::join(|| fit(View::all, FAMILIAR), || fit(|view| view.shared.clone(), GENERAL));
        let topics = examples.iter().map(|example| example.topic.key()).sorted().dedup().collect();
        let provenance = Provenance {
            labels: ["relevant", "checkable", "support", "against", "class support", "class against"]
                .map(String::from)
                .into(),
            settings: format!("familiar {FAMILIAR:?}, general {GENERAL:?}"),
            seed: 0,
            data: fingerprint(
                examples.iter().zip(&targets).map(|(example, target)| format!("{}{target:?}", example.sentence)),
            ),
        };
        model_file::save(folder, &Self { topics, familiar, general }, provenance)
    }

    /// Whether it was trained on `topic`.
    pub(super) fn is_familiar(&self, topic: &Topic) -> bool {
        self.topics.contains(&topic.key())
    }

    /// How readers would judge `sentence`.
    pub fn estimate(&self, topic: &Topic, sentence: &str) -> Estimate {
        let view = View::new(topic, sentence);
        let is_familiar = self.is_familiar(topic);
        let shares = if is_familiar { self.familiar.predict(&view.all()) } else { self.general.predict(&view.shared) };
        let [relevant, checkable, support, against, class_support, class_against] = orient(shares, &view);
        // Every training sentence was found by its topic's words, so none shows what an unrelated one is like.
        let relevant = if is_familiar || view.names_subject { relevant } else { 0.0 };
        let class = |direct: f32, side: f32| f32::midpoint(direct, relevant * checkable * side).min(relevant);
        Estimate {
            relevant,
            checkable,
            sides: [support, against],
            classes: [class(class_support, support), class(class_against, against)],
        }
    }
}

fn shares(judgements: &[Judgement]) -> Shares {
    const LABELS: [(usize, usize); 6] = [(0, 1), (1, 1), (2, 1), (2, 2), (3, 1), (3, 2)];
    array::from_fn(|output| {
        let (question, code) = LABELS[output];
        judgements.iter().filter(|judgement| judgement.codes()[question] == code).count() as f32
            / judgements.len() as f32
    })
}

/// Turns sides on the topic into approval and disapproval, and back.
fn orient(mut shares: Shares, view: &View) -> Shares {
    if view.is_reversed {
        shares.swap(2, 3);
        shares.swap(4, 5);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: TopicModel = model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}
