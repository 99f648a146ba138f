//! Judges one sentence on one topic.

use std::sync::LazyLock;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use shingi_japanese::{Document, Sentence};
use shingi_learn::model_file::{self, Model};
use shingi_learn::probe;
use shingi_learn::ridge::Ridge;

use super::features::TopicFeatures;
use super::proposition::Topic;
use crate::position::Side;

/// The outputs of the regressions: the share of readers who give each label.
pub const SHARES: [&str; 6] = ["relevant", "checkable", "support", "against", "class support", "class against"];
/// What it is worth to get each label of relevance, fact-checkability, stance and class right.
/// Rare labels are worth more, since each label counts alike in macro-F1.
const WORTH: [[f32; 3]; 4] = [[2.5, 1.0, 0.0], [1.0, 1.35, 0.0], [1.0, 2.5, 3.0], [2.0, 11.0, 15.0]];

/// What a sentence is to a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// It is about the topic.
    pub relevant: bool,
    /// It states something that could be checked.
    pub checkable: bool,
    /// The side it takes on the topic, if any.
    pub side: Option<Side>,
}

impl Judgement {
    /// The side, where the sentence is relevant and could be checked: an opinion with grounds.
    pub fn class(self) -> Option<Side> {
        self.side.filter(|_| self.relevant && self.checkable)
    }

    /// Relevance, fact-checkability, stance and class, as the PoliInfo task numbers them.
    pub fn codes(self) -> [usize; 4] {
        let code = |side: Option<Side>| side.map_or(0, |side| side as usize + 1);
        [self.relevant.into(), self.checkable.into(), code(self.side), code(self.class())]
    }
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
    /// The [`Topic::key`] of each that it was trained on.
    pub topics: Vec<u64>,
    /// For those, from [`TopicFeatures::all`].
    pub familiar: Ridge<6>,
    /// For others, from [`TopicFeatures::shared`].
    pub general: Ridge<6>,
}

impl Model for TopicModel {
    const KIND: &'static str = "topic";
    const TRAINED_BY: &'static str = "classify";

    fn probe(&self) -> Vec<f32> {
        let Ok(topic) = Topic::new("給食費を無償化すべきである") else { return Vec::new() };
        let scores = |sentence: Sentence| {
            let seen = TopicFeatures::new(&topic, sentence);
            [self.familiar.predict(&seen.all()), self.general.predict(&seen.shared)].concat()
        };
        let texts = [probe::QUESTION, probe::ANSWER, probe::DEBATE];
        Document::new(&texts.concat()).sentences().flat_map(scores).collect()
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

    /// Whether it was trained on `topic`.
    pub(super) fn is_familiar(&self, topic: &Topic) -> bool {
        self.topics.contains(&topic.key())
    }

    /// How readers would judge `sentence`.
    pub fn estimate(&self, topic: &Topic, sentence: Sentence) -> Estimate {
        let seen = TopicFeatures::new(topic, sentence);
        let is_familiar = self.is_familiar(topic);
        let shares = if is_familiar { self.familiar.predict(&seen.all()) } else { self.general.predict(&seen.shared) };
        let [relevant, checkable, support, against, class_support, class_against] = seen.orient(shares);
        // Every training sentence was found by its topic's words, so none shows what an unrelated one is like.
        let relevant = if is_familiar || seen.names_subject { relevant } else { 0.0 };
        let class = |direct: f32, side: f32| f32::midpoint(direct, relevant * checkable * side).min(relevant);
        Estimate {
            relevant,
            checkable,
            sides: [support, against],
            classes: [class(class_support, support), class(class_against, against)],
        }
    }
}
