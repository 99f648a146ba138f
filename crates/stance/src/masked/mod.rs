//! The side of a debate speech from everything but the words 賛成 and 反対.
//!
//! Log-odds are added up from weighted phrases and a trained n-gram model.

mod cues;
mod focus;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shingi_core::text::tail;
use shingi_learn::linear::Classifier;
use shingi_learn::model_file::{self, Model};
use shingi_learn::{Features, probe};

pub use focus::{Focus, Proposer};

/// The parts that the bill's own section and the whole speech play, where it has a section.
const SECTION: f32 = 0.7;
const BACKGROUND: f32 = 0.6;
/// Opponents spell out their objections, while supporters often add only reservations, so a mild speech leans in favour.
const MILD: f32 = 0.8;
/// The n-grams of this many last characters count again.
const CLOSE: usize = 100;

/// Infers sides from wording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WordingModel {
    /// For and against, from [`features`].
    pub ngrams: Classifier,
}

impl Model for WordingModel {
    const KIND: &'static str = "wording";
    const TRAINED_BY: &'static str = "stance";

    fn probe(&self) -> Vec<f32> {
        let scores = |bill| {
            let focus = Focus::new(probe::DEBATE, bill);
            self.ngrams.scores(&features(&focus.whole, focus.proposer))
        };
        ["議案第3号", "発議第1号", "請願第1号"].into_iter().flat_map(scores).collect()
    }
}

impl WordingModel {
    /// The model in the binary.
    pub fn builtin() -> &'static Self {
        static MODEL: LazyLock<WordingModel> = LazyLock::new(|| {
            model_file::embedded(include_bytes!("../../models/wording.model")).expect("the built-in model is current")
        });
        &MODEL
    }

    /// The log-odds that the speech is for its bill.
    pub fn odds(&self, focus: &Focus) -> f32 {
        let read = |text: &str| self.odds_of(text, focus.proposer);
        match &focus.section {
            Some(section) => SECTION * read(section) + BACKGROUND * read(&focus.whole),
            None if focus.proposer == Proposer::Executive => read(&focus.whole) + MILD,
            None => read(&focus.whole),
        }
    }

    /// The same for one of the texts of a [`Focus`].
    pub fn odds_of(&self, text: &str, proposer: Proposer) -> f32 {
        let scores = self.ngrams.scores(&features(text, proposer));
        cues::score(text, proposer) + scores[0] - scores[1]
    }
}

/// The log-odds that folded `text` approves, from the weighted phrases alone.
pub(crate) fn tone(text: &str) -> f32 {
    cues::score(text, Proposer::Executive)
}

/// What the trained part sees of one of the texts of a [`Focus`].
pub fn features(text: &str, proposer: Proposer) -> Features {
    let mut features = Features::new();
    let groups: &[(&str, f32)] = match proposer {
        Proposer::Executive => &[("bill", 1.0)],
        Proposer::Members => &[("bill", 0.5), ("appeal", 0.5)],
        Proposer::Appeal => &[("appeal", 1.0)],
    };
    for &(group, norm) in groups {
        features.ngrams(group, text, 3, norm);
        features.ngrams(group, tail(text, CLOSE), 3, norm / 2.0);
    }
    features.flag("appeal", proposer == Proposer::Appeal);
    features
}
