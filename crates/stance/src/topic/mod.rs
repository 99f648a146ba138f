//! Sentences on a topic such as 「給食費を無償化すべきである」.

mod expression;
mod features;
mod model;
mod proposition;
mod subject;

use shingi_core::text::tail;
use shingi_core::{Span, SpeakerRole, Speech};
use shingi_discourse::{Parties, Transcript};
use shingi_japanese::Sentence;

pub use features::TopicFeatures;
pub use model::{Estimate, Judgement, SHARES, TopicModel};
pub use proposition::{Topic, TopicError};

use expression::{Expression, expression};

/// How many characters before a sentence may supply words of its subject.
const CONTEXT: usize = 400;
/// The confidence in a side that is put outright.
const OUTRIGHT: f32 = 0.8;
/// Any other side is shown only when this share of readers would see it, and so many times fewer the other.
const LEAST_SHARE: f32 = 0.4;
const LEAST_LEAD: f32 = 2.0;

/// A sentence that names the subject of a topic.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    /// The index of the speech in its meeting.
    pub speech: usize,
    /// The speaker's party, where the meeting gives it.
    pub party: Option<String>,
    /// The sentence.
    pub sentence: Span,
    /// Its labels. It has a side only where the speaker plainly takes one.
    pub judgement: Judgement,
    /// Fixed for a side that is put outright, and otherwise the share of readers who would see it.
    pub confidence: Option<f32>,
}

/// The sentences of `meeting` that name the subject of `topic`. Chairs and front matter are passed over.
pub fn opinions<'a>(meeting: impl Into<Transcript<'a>>, topic: &Topic, model: &TopicModel) -> Vec<Opinion> {
    let transcript = meeting.into();
    let meeting = transcript.meeting();
    let has_speakers = meeting.speeches.iter().any(|speech| speech.speaker.is_some());
    let is_heard = |speech: &Speech| speech.role != SpeakerRole::Chair && (speech.speaker.is_some() || !has_speakers);
    let mut parties = Parties::new(meeting);
    let mut found = Vec::new();
    for (index, speech) in meeting.speeches.iter().enumerate().filter(|(_, speech)| is_heard(speech)) {
        for sentence in transcript.document(index).sentences() {
            if let Some((judgement, confidence)) = judge(sentence, topic, model) {
                let sentence = sentence.span();
                found.push(Opinion { speech: index, party: parties.of(speech), sentence, judgement, confidence });
            }
        }
    }
    found
}

fn judge(sentence: Sentence, topic: &Topic, model: &TopicModel) -> Option<(Judgement, Option<f32>)> {
    let speech = sentence.document();
    let before = || speech.dictionary().reword(tail(&speech.text()[..sentence.span().start], CONTEXT));
    if !topic.subject.is_named(&speech.dictionary().reword(sentence.text()), before) {
        return None;
    }
    // Only one training topic abolishes something, so the model reads praise and blame of the thing itself far better.
    let asked = if model.is_familiar(topic) { topic } else { &topic.without_reduction() };
    let estimate = model.estimate(asked, sentence);
    let taken = expression(sentence, &topic.subject).and_then(|expression| match expression {
        Expression::Outright(side) => Some((topic.side_of(side), OUTRIGHT)),
        Expression::Leaning(side) => {
            let side = topic.side_of(side);
            let [share, other] = [side, side.opposite()].map(|side| estimate.sides[side as usize]);
            (share >= LEAST_SHARE.max(LEAST_LEAD * other)).then_some((side, share))
        }
    });
    let (side, confidence) = taken.unzip();
    let labels = estimate.judgement();
    Some((Judgement { relevant: labels.relevant || side.is_some(), side, ..labels }, confidence))
}
