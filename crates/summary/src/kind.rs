//! What an answer does about the thing that was asked for, and by when.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::tail;
use shingi_core::{Date, phrases};
use shingi_discourse::{Due, Intent};
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer, argmax};

use crate::ranking::{Ranking, figures};

const TRAINER: Trainer = Trainer { l2: 2.0, min_count: 5, iterations: 100 };
/// In characters: how much of the end of a question is read, and of each likely clause of its answer.
const QUESTION_ENDING: usize = 45;
const ANSWER_ENDING: usize = 30;
/// How many of the answer's clauses are read closely.
const LIKELIEST: usize = 3;
/// The probabilities from which nine in ten were right, cross-validated.
const LEAST_FOR_COMMIT: f32 = 0.8;
const LEAST_FOR_DECLINE: f32 = 0.9;
/// A due time is taken from a sentence that is this likely to undertake or consider something.
const LEAST_FOR_DUE: f32 = 0.45;

/// What an answer does about the thing that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerKind {
    /// Says that a specific new thing will be done.
    Commit,
    /// Will study, consider, consult or watch.
    Consider,
    /// Will not or cannot do it, rejects the premise, or declines to answer.
    Decline,
    /// Says that it is already done, or promises only general effort.
    Ongoing,
    /// Gives the facts, reasons or view that were asked for.
    Inform,
}

impl AnswerKind {
    /// In order.
    pub const ALL: [Self; 5] = [Self::Commit, Self::Consider, Self::Decline, Self::Ongoing, Self::Inform];

    /// As in listings.
    pub fn name(self) -> &'static str {
        ["commit", "consider", "decline", "ongoing", "inform"][self as usize]
    }

    /// The likeliest by the `chances` of [`Self::ALL`], if it is sure enough to be shown: a promise or a refusal that was
    /// not made is put in someone's mouth. `due` is the time that the answer names.
    pub(crate) fn shown(chances: &[f32], due: Option<&str>) -> Option<Self> {
        Some(Self::ALL[argmax(chances)]).filter(|&kind| match kind {
            // Wording alone does not tell a new undertaking from an old plan.
            Self::Commit => {
                chances[kind as usize] >= LEAST_FOR_COMMIT
                    && due.is_some_and(|it| phrases!("来年度 新年度 から").is_in(it))
            }
            Self::Decline => chances[kind as usize] >= LEAST_FOR_DECLINE,
            Self::Consider | Self::Ongoing | Self::Inform => true,
        })
    }
}

impl std::str::FromStr for AnswerKind {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        kind.ok_or("the kinds are commit, consider, decline, ongoing and inform")
    }
}

impl From<Intent> for AnswerKind {
    fn from(intent: Intent) -> Self {
        Self::ALL[intent as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KindModel(Classifier);

impl KindModel {
    /// The probability of each of [`AnswerKind::ALL`].
    pub fn chances(&self, question: &Ranking, answer: &Ranking) -> Vec<f32> {
        self.0.probabilities(&features(question, answer))
    }

    pub fn train<'a>(answers: impl Iterator<Item = (&'a Ranking<'a>, &'a Ranking<'a>, AnswerKind)>) -> Self {
        let examples = answers.map(|(question, answer, kind)| Example::new(features(question, answer), kind as usize));
        Self(TRAINER.classifier(&examples.collect_vec(), AnswerKind::ALL.len()))
    }
}

fn features(question: &Ranking, answer: &Ranking) -> Features {
    let mut features = Features::new();
    for (clause, _) in question.best().take(1) {
        let sentence = &question.outline.statements[clause.statement].text;
        features.grams("question", tail(sentence, QUESTION_ENDING), 2..=3, 0.15);
    }
    let clauses = answer.best().collect_vec();
    let best = clauses.first().map_or(1.0, |it| it.1);
    for &(clause, chance) in clauses.iter().take(LIKELIEST) {
        features.grams("answer", tail(clause.text, ANSWER_ENDING), 2..=3, 0.15 * chance / best);
    }
    answer.outline.clauses.last().inspect(|last| features.suffixes("last", last.text, 20, 0.12));
    features.number("clauses", (clauses.len() as f32).ln_1p() / 2.0);
    features.number("figures", clauses.first().map_or(0.0, |it| (figures(it.0.text) as f32).ln_1p() / 2.0));
    features.number("best", best);
    let denials = || clauses.iter().filter(|it| it.0.denies).map(|it| it.1 / best);
    features.number("denial", 2.0 * denials().next().unwrap_or(0.0));
    features.number("denials", (denials().count() as f32).ln_1p());
    for intent in Intent::ALL {
        let chances = || clauses.iter().map(|&(clause, chance)| (clause.intents[intent], chance / best));
        let odds = |chance: f32| (chance.clamp(1e-3, 0.999) / (1.0 - chance.clamp(1e-3, 0.999))).ln() / 6.0;
        let most = chances().map(|it| it.0).fold(0.0, f32::max);
        let direct = chances().map(|(own, share)| own * share).fold(0.0, f32::max);
        let mut add = |group: &str, value: f32| features.add_weighted(group, [intent as u8], 3.0 * value);
        add("most", most);
        add("odds", odds(most));
        add("direct", direct);
        add("direct odds", odds(direct));
        add(
            "mean",
            chances().map(|(own, share)| own * share).sum::<f32>() / chances().map(|it| it.1).sum::<f32>().max(1.0),
        );
        add("likeliest", chances().next().map_or(0.0, |it| it.0));
        add("final", answer.outline.clauses.last().map_or(0.0, |last| last.intents[intent]));
    }
    features
}

/// The time that the likeliest undertaking of `answer` names, when said on `today`.
pub fn due(answer: &Ranking, today: Option<Date>) -> Option<Due> {
    let mut undertakings =
        answer.best().filter(|(it, _)| it.intents[Intent::Commit] + it.intents[Intent::Consider] >= LEAST_FOR_DUE);
    undertakings.find_map(|(it, _)| Due::of(answer.outline.statements[it.statement].sentence, today))
}
