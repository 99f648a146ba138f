//! What the analysis of a meeting yields.

use serde::{Deserialize, Serialize};
use shingi_core::{Passage, Span};
use shingi_discourse::SpeechKind;

/// A pairing of less confidence than this is to be shown as uncertain.
pub const SURE: f32 = 0.6;

/// No more questions than this wait for their answers at once.
const MOST_AWAITING: usize = 500;

/// The questions and answers of one meeting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dialogue {
    /// The type of each speech.
    pub kinds: Vec<SpeechKind>,
    /// Each question with its answers, in the order asked.
    pub exchanges: Vec<Exchange>,
    /// Replies that fit no question well enough to be paired with it.
    pub unpaired: Vec<Passage>,
}

/// One question and what was answered to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    /// What it is about: a short noun phrase. Empty when nothing said names a subject.
    pub topic: String,
    /// The subject that the member announced, which several exchanges may share; empty for none.
    pub heading: String,
    /// The question with the remarks that lead up to it.
    pub question: Passage,
    /// The sentences that ask, as bytes of the question's speech.
    pub asks: Vec<Span>,
    /// The answers in the order given; empty when none was found.
    pub answers: Vec<Answer>,
    /// 1 for a first question, 2 for one that follows up its answers, and so on.
    pub round: u32,
}

/// A passage that answers a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Where it stands.
    pub passage: Passage,
    /// How sure the pairing is, from 0 to 1.
    pub confidence: f32,
}

impl Exchange {
    /// The question, then the answers.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        [self.question].into_iter().chain(self.answers.iter().map(|answer| answer.passage))
    }
}

impl AsRef<Exchange> for Exchange {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The first of `exchanges`, which are in the order asked, in whose question or answers `place` was said.
pub fn exchange_at<T: AsRef<Exchange>>(exchanges: &[T], place: Passage) -> Option<&T> {
    let asked_in = |exchange: &T| exchange.as_ref().question.speech;
    let holds = |exchange: &&T| exchange.as_ref().passages().any(|passage| passage.overlaps(place.speech, place.span));
    let asked = &exchanges[..exchanges.partition_point(|exchange| asked_in(exchange) <= place.speech)];
    asked[asked.len().saturating_sub(MOST_AWAITING)..].iter().find(holds)
}

/// How many bytes two passages share.
pub fn shared_bytes(ours: Passage, theirs: Passage) -> usize {
    usize::from(ours.speech == theirs.speech)
        * ours.span.end.min(theirs.span.end).saturating_sub(ours.span.start.max(theirs.span.start))
}

/// Whether two passages are mostly each other. A newer model may cut a passage a little elsewhere.
pub fn is_same_passage(ours: Passage, theirs: Passage) -> bool {
    2 * shared_bytes(ours, theirs) > ours.span.len().max(theirs.span.len())
}
