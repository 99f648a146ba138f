//! Whether an official's words undertake, will consider, or refuse something.

use std::ops::Index;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shingi_core::text::{sentences, tail};
use shingi_learn::linear::{Classifier, Example, Trainer};
use shingi_learn::model_file::{self, Model};
use shingi_learn::{Features, probe};

const TRAINER: Trainer = Trainer { l2: 0.8, min_count: 8, iterations: 80 };
/// In characters: how much of the end of a sentence is read, and how much closely.
const LONGEST: usize = 200;
const ENDING: usize = 30;

static BUILT_IN: LazyLock<IntentModel> =
    LazyLock::new(|| model_file::embedded(include_bytes!("../models/intents.model")).expect("a test loads it"));

/// What an official says that the government will do about something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// A specific new thing will be done: 来年度から実施します.
    Commit,
    /// It will be studied, considered or watched: 検討してまいります.
    Consider,
    /// It will not or cannot be done, or the premise or an answer is refused: 困難です.
    Decline,
}

impl Intent {
    /// In order.
    pub const ALL: [Self; 3] = [Self::Commit, Self::Consider, Self::Decline];

    /// The kind of promise that a user names.
    pub fn of_promise(name: &str) -> Result<Self, &'static str> {
        let named = [("commit", Self::Commit), ("consider", Self::Consider)];
        named
            .into_iter()
            .find(|it| it.0.eq_ignore_ascii_case(name))
            .map(|it| it.1)
            .ok_or("a promise is commit or consider")
    }
}

/// The probability of each [`Intent`]. What is left is that of none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intents(pub [f32; 3]);

impl Index<Intent> for Intents {
    type Output = f32;

    fn index(&self, intent: Intent) -> &f32 {
        &self.0[intent as usize]
    }
}

/// A classifier whose last class is no intent. It reads characters, since it runs on all that officials say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IntentModel(Classifier);

impl IntentModel {
    /// The one in the binary.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Those of an official's sentence, or of one of its [free clauses](crate::free_clauses).
    pub fn intents(&self, text: &str) -> Intents {
        let chances = self.0.probabilities(&features(text));
        Intents(Intent::ALL.map(|intent| chances[intent as usize]))
    }

    /// Learns from labelled sentences.
    pub fn train(sentences: &[(&str, Option<Intent>)]) -> Self {
        let none = Intent::ALL.len();
        let example = |&(text, intent): &(&str, Option<Intent>)| {
            Example::new(features(text), intent.map_or(none, |intent| intent as usize))
        };
        Self(TRAINER.classifier(&sentences.iter().map(example).collect::<Vec<_>>(), none + 1))
    }

    /// How it is trained.
    pub fn settings() -> String {
        format!("{TRAINER:?}")
    }
}

fn features(text: &str) -> Features {
    let (text, mut features) = (text.trim_end_matches(['。', '、', '，']), Features::new());
    let text = tail(text, LONGEST);
    features.grams("ending", tail(text, ENDING), 2..=4, 0.25);
    features.suffixes("close", text, 16, 0.2);
    // A long sentence says no more of its intent than a short one.
    features.grams("words", text, 2..=3, 2.5 / (2.0 * text.chars().count() as f32 + 30.0).sqrt());
    features
}

impl Model for IntentModel {
    const KIND: &'static str = "intents";

    fn probe(&self) -> Vec<f32> {
        sentences(probe::ANSWER).into_iter().flat_map(|it| self.intents(it.slice(probe::ANSWER)).0).collect()
    }
}
