//! The side of a debate speech from everything but the words 賛成 and 反対.
//!
//! Log-odds are added up from weighted phrases, a trained n-gram model, the lists of bills in the
//! speech, the order of debate and the speaker's other speeches.

mod cues;
mod focus;
mod setting;

use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_core::text::tail;
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer};
use shingi_learn::model_file::{self, Model, ModelError, Provenance, fingerprint};
use shingi_learn::probe;

use crate::Side;
use focus::Focus;

/// What stands for 賛成 and 反対 in the task's files.
pub const MASK: &str = "[STANCE]";

const TRAINER: Trainer = Trainer { l2: 0.3, min_count: 4, iterations: 100 };
/// The part that the rest of a speech plays, where the bill has a section of its own.
const BACKGROUND: f32 = 0.6;
/// Opponents spell out their objections, while supporters often add only reservations, so a mild speech leans in favour.
const MILD: f32 = 0.8;
/// A training text of this many bytes counts as one example, and a longer one as more.
const USUAL_LENGTH: f32 = 300.0;

/// A speech, and the bill on which its side is asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    /// The words. 賛成 and 反対 are hidden if they are not masked already.
    pub speech: &'a str,
    /// The bill's number, name or both.
    pub bill: &'a str,
    /// Who spoke; empty if not known.
    pub speaker: &'a str,
    /// The assembly.
    pub assembly: &'a str,
    /// The meeting.
    pub meeting: &'a str,
}

/// Who is behind a bill. Attacking the executive opposes its budget, but supports a petition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Executive,
    Members,
    /// A petition, or a resolution addressed to the government.
    Appeal,
}

/// Infers sides from wording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WordingModel {
    ngrams: Classifier,
}

impl Model for WordingModel {
    const KIND: &'static str = "wording";
    const TRAINED_BY: &'static str = "stance";

    fn probe(&self) -> Vec<f32> {
        let scores = |bill| {
            let focus = Focus::new(probe::DEBATE, bill);
            self.ngrams.scores(&features(&focus.whole, focus.origin))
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

    /// Learns from speeches with known sides, and writes the model into `folder`.
    pub fn train(examples: &[(Question, Side)], folder: &Path) -> Result<(), ModelError> {
        let weight = |question: &Question| (question.speech.len() as f32 / USUAL_LENGTH).clamp(1.0, 4.0);
        let total = |side: Side| {
            examples.iter().filter(|example| example.1 == side).map(|example| weight(&example.0)).sum::<f32>()
        };
        let totals = [Side::For, Side::Against].map(total);
        let example = |(question, side): &(Question, Side)| {
            let focus = Focus::new(question.speech, question.bill);
            let balance = f32::midpoint(totals[0], totals[1]) / totals[*side as usize];
            let features = features(focus.section.as_ref().unwrap_or(&focus.whole), focus.origin);
            Example { features, votes: vec![(*side as usize, weight(question) * balance)] }
        };
        let ngrams = TRAINER.classifier(&examples.par_iter().map(example).collect::<Vec<_>>(), 2);
        let provenance = Provenance {
            labels: [Side::For, Side::Against].map(|side| side.word().to_owned()).into(),
            settings: format!("{TRAINER:?}"),
            seed: 0,
            data: fingerprint(
                examples.iter().flat_map(|(question, side)| [question.speech, question.bill, side.word()]),
            ),
        };
        model_file::save(folder, &Self { ngrams }, provenance)
    }

    /// The likelier side of each speech, with its probability. Give the questions in the order of debate.
    pub fn infer(&self, questions: &[Question]) -> Vec<(Side, f32)> {
        let focuses: Vec<Focus> =
            questions.par_iter().map(|question| Focus::new(question.speech, question.bill)).collect();
        let wording: Vec<f32> = focuses.par_iter().map(|focus| self.odds(focus)).collect();
        let verdict = |odds: f32| (if odds >= 0.0 { Side::For } else { Side::Against }, probability(odds.abs()));
        setting::revise(questions, &focuses, &wording).into_iter().map(verdict).collect()
    }

    fn odds(&self, focus: &Focus) -> f32 {
        let read = |text: &str| {
            let scores = self.ngrams.scores(&features(text, focus.origin));
            cues::score(text, focus.origin) + scores[0] - scores[1]
        };
        match (&focus.section, focus.contrast) {
            (Some(section), Some(contrast)) => contrast + 0.5 * read(section),
            (None, Some(contrast)) => contrast,
            (Some(section), None) => 0.7 * read(section) + BACKGROUND * read(&focus.whole),
            (None, None) if focus.origin == Origin::Executive => read(&focus.whole) + MILD,
            (None, None) => read(&focus.whole),
        }
    }
}

/// The log-odds that folded `text` approves, from the weighted phrases alone.
pub(crate) fn tone(text: &str) -> f32 {
    cues::score(text, Origin::Executive)
}

fn features(text: &str, origin: Origin) -> Features {
    let mut features = Features::new();
    let groups: &[(&str, f32)] = match origin {
        Origin::Executive => &[("bill", 1.0)],
        Origin::Members => &[("bill", 0.5), ("appeal", 0.5)],
        Origin::Appeal => &[("appeal", 1.0)],
    };
    for &(group, norm) in groups {
        features.ngrams(group, text, 3, norm);
        features.ngrams(group, tail(text, 100), 3, norm / 2.0);
    }
    features.flag("appeal", origin == Origin::Appeal);
    features
}

fn probability(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: WordingModel = model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}
