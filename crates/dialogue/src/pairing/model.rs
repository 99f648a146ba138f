//! The trained part of pairing: whether a passage asks, and whether a reply answers it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shingi_core::{Meeting, Passage};
use shingi_discourse::{Transcript, roles, turns};
use shingi_learn::boosting::{Booster, Forest};
use shingi_learn::linear::{Classifier, Example, Trainer, argmax};
use shingi_learn::model_file::{self, Model};
use shingi_learn::probe;

use super::features::Proposal;
use super::grouping::Alignment;
use super::proposals::proposals;
use crate::exchange::{Answer, is_same_passage, shared_bytes};
use crate::question::Point;

const TRAINER: Trainer = Trainer { l2: 1.0, min_count: 3, iterations: 80 };
const ANSWERS: Booster = Booster { trees: 150, learning_rate: 0.08, l2: 5.0, sample: 0.7, seed: 1 };
/// A question's likeliest answer is shown from this probability, and any other from the next.
const LEAST_FOR_BEST: f32 = 0.35;
const LEAST_FOR_OTHERS: f32 = 0.6;
/// A passage that nobody answered is a question from this probability.
const LEAST_FOR_UNANSWERED: f32 = 0.6;

static BUILT_IN: LazyLock<PairingModel> =
    LazyLock::new(|| model_file::embedded(include_bytes!("../../models/pairing.model")).expect("a test loads it"));

/// Accepts or rejects the pairs that a turn may hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairingModel {
    asks: Classifier,
    /// Given that it asks.
    answers: Forest,
}

/// A question with the answers that were accepted.
pub(crate) struct Pair {
    pub point: Point,
    pub answers: Vec<Answer>,
    /// The words in which the first answer restates the question.
    pub subject: Option<Passage>,
}

/// What is known of a passage that may ask.
#[derive(Clone, Debug)]
pub struct QuestionLabel {
    /// The passage.
    pub question: Passage,
    /// What became of it.
    pub status: QuestionStatus,
}

/// What became of a passage that may ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuestionStatus {
    /// It asks nothing.
    Remark,
    /// Nobody answered.
    Unanswered,
    /// These are all its answers in the turn. If there are none, it was answered outside the turn.
    Answered(Vec<Passage>),
    /// Whether this one reply answers it. The others were not looked at.
    Checked(Passage, bool),
}

impl QuestionStatus {
    /// Whether `reply` answers the question, if that is known.
    pub fn is_answered_by(&self, reply: Passage) -> Option<bool> {
        let holds_most = |&answer: &Passage| 2 * shared_bytes(answer, reply) > answer.span.len().min(reply.span.len());
        match self {
            Self::Remark => None,
            Self::Unanswered => Some(false),
            Self::Answered(answers) => Some(answers.iter().any(holds_most)),
            Self::Checked(answer, is_right) => is_same_passage(*answer, reply).then_some(*is_right),
        }
    }
}

impl PairingModel {
    /// The one in the binary.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The questions of `alignment` that were answered, or surely were not.
    pub(crate) fn pairs(&self, meeting: &Meeting, alignment: &Alignment) -> Vec<Pair> {
        let pair = |proposal: Proposal| {
            let asks = self.asks.probabilities(&proposal.wording())[1];
            let (replies, rows): (Vec<_>, Vec<_>) = proposal.candidates().into_iter().unzip();
            let chances = self.answers.predict(&rows);
            let least = |at: usize| if at == argmax(&chances) { LEAST_FOR_BEST } else { LEAST_FOR_OTHERS };
            let mut accepted: Vec<_> = (0..replies.len()).filter(|&at| asks * chances[at] >= least(at)).collect();
            let is_unanswered = asks >= LEAST_FOR_UNANSWERED && proposal.meets_silence();
            if is_unanswered {
                accepted.retain(|&at| asks * chances[at] >= LEAST_FOR_OTHERS);
            }
            let answer = |&at: &usize| Answer { passage: replies[at].passage, confidence: asks * chances[at] };
            (!accepted.is_empty() || is_unanswered).then(|| Pair {
                point: proposal.question().point.clone(),
                answers: accepted.iter().map(answer).collect(),
                subject: accepted.first().filter(|_| proposal.has_reply()).map(|&at| replies[at].subject),
            })
        };
        Proposal::all(meeting, alignment).filter_map(pair).collect()
    }

    /// Learns from meetings, each with its labels.
    pub fn train(labelled: &[(&Transcript, Vec<QuestionLabel>)]) -> Self {
        let aligned: Vec<_> = labelled.iter().map(|(it, labels)| labelled_alignments(it, labels)).collect();
        let mut examples = Vec::new();
        for ((transcript, labels), alignments) in labelled.iter().zip(&aligned) {
            for proposal in alignments.iter().flat_map(|it| Proposal::all(transcript.meeting(), it)) {
                let is_ours =
                    |label: &&QuestionLabel| is_same_passage(label.question, proposal.question().point.passage);
                examples.extend(labels.iter().find(is_ours).map(|label| (proposal, &label.status)));
            }
        }
        let wording = |(proposal, status): &(Proposal, &QuestionStatus)| {
            Example::new(proposal.wording(), usize::from(**status != QuestionStatus::Remark))
        };
        let asks = TRAINER.classifier(&examples.iter().map(wording).collect::<Vec<_>>(), 2);
        let candidates = examples.iter().flat_map(|(proposal, status)| {
            let known = proposal.candidates().into_iter();
            known.filter_map(|(reply, row)| Some((row, f32::from(status.is_answered_by(reply.passage)?))))
        });
        let (rows, targets): (Vec<_>, Vec<_>) = candidates.unzip();
        Self { asks, answers: ANSWERS.fit(&rows, &targets) }
    }

    /// How it is trained.
    pub fn settings() -> String {
        format!("{TRAINER:?}, {ANSWERS:?}")
    }
}

fn labelled_alignments(transcript: &Transcript, labels: &[QuestionLabel]) -> Vec<Alignment> {
    let mut turns = turns(transcript.meeting(), &roles(transcript));
    turns.retain(|turn| labels.iter().any(|label| turn.asking.contains(&label.question.speech)));
    turns.iter().flat_map(|turn| proposals(transcript, turn)).collect()
}

impl Model for PairingModel {
    const KIND: &'static str = "pairing";

    fn probe(&self) -> Vec<f32> {
        let meeting = probe::meeting();
        let transcript = Transcript::from(&meeting);
        let alignments = proposals(&transcript, &turns(&meeting, &roles(&transcript))[0]);
        let scores = |proposal: Proposal| {
            let chances = self.answers.predict(&proposal.candidates().into_iter().map(|it| it.1).collect::<Vec<_>>());
            [self.asks.scores(&proposal.wording()), chances].concat()
        };
        alignments.iter().flat_map(|it| Proposal::all(&meeting, it)).flat_map(scores).collect()
    }
}
