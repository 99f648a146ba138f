//! Sentences on a topic such as 「給食費を無償化すべきである」.

mod features;
mod judgement;
mod model;
mod proposition;
mod regression;

use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, sentences};
use shingi_core::{Meeting, Span, SpeakerRole};

pub use judgement::Judgement;
pub use model::{Estimate, Labelled, TopicModel};
pub use proposition::{EmptyTopic, Topic};

use crate::Side;
use crate::party::Parties;

/// The part of the subject, by weight, that a sentence must name.
const LEAST_COVERAGE: f32 = 0.55;
/// A side is shown only when it is this many times as likely as the other.
const LEAST_LEAD: f32 = 2.0;

/// A sentence that names the topic's subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    /// The index of the speech in its meeting.
    pub speech: usize,
    /// The speaker's party, where the meeting gives it.
    pub party: Option<String>,
    /// The sentence.
    pub sentence: Span,
    /// Its labels. The side is always inferred.
    pub judgement: Judgement,
    /// The shares behind the labels.
    pub estimate: Estimate,
}

/// Judges each sentence of `meeting` that names the subject of `topic`. Chairs and front matter are passed over.
pub fn opinions(meeting: &Meeting, topic: &Topic, model: &TopicModel) -> Vec<Opinion> {
    let mut candidates = Vec::new();
    let (mut total, mut holders) = (0, vec![0; topic.keywords.len()]);
    let has_speakers = meeting.speeches.iter().any(|speech| speech.speaker.is_some());
    for (index, speech) in meeting.speeches.iter().enumerate() {
        if speech.role == SpeakerRole::Chair || has_speakers && speech.speaker.is_none() {
            continue;
        }
        for sentence in sentences(&speech.text) {
            let text = fold(sentence.slice(&speech.text));
            let named: Vec<bool> = topic.keywords.iter().map(|keyword| text.contains(keyword)).collect();
            total += 1;
            holders.iter_mut().zip(&named).for_each(|(holders, &named)| *holders += usize::from(named));
            let names_object = topic.objects.iter().any(|object| text.contains(object));
            candidates.extend(named.contains(&true).then_some((index, sentence, names_object, named)));
        }
    }
    // A long word that is rare in this meeting tells most: オリンピック rather than 東京.
    let weight = |(keyword, holders): (&String, usize)| {
        keyword.chars().count().min(4) as f32 * (total as f32 / (holders + 1) as f32).ln_1p()
    };
    let weights: Vec<f32> = topic.keywords.iter().zip(holders).map(weight).collect();
    let needed = LEAST_COVERAGE * weights.iter().sum::<f32>();
    candidates.retain(|(.., names_object, named)| {
        *names_object
            || weights.iter().zip(named).map(|(weight, &named)| weight * f32::from(named)).sum::<f32>() >= needed
    });
    let mut parties = Parties::new(meeting);
    let judge = |(speech, sentence, ..): (usize, Span, _, _)| {
        let estimate = model.estimate(topic, sentence.slice(&meeting.speeches[speech].text));
        let mut judgement = estimate.judgement();
        let leads =
            |side: &Side| estimate.sides[*side as usize] >= LEAST_LEAD * estimate.sides[side.opposite() as usize];
        judgement.side = judgement.side.filter(leads);
        Opinion { speech, party: parties.of(&meeting.speeches[speech]), sentence, judgement, estimate }
    };
    candidates.into_iter().map(judge).collect()
}
