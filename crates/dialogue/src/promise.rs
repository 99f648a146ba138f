//! What officials undertook to do or to consider.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_core::{Passage, SpeakerRole};
use shingi_discourse::{Due, Intent, IntentModel, Transcript, roles};
use shingi_japanese::Sentence;

use crate::exchange::{Exchange, exchange_at};
use crate::topic;

/// The probability from which a sentence is listed as each kind of promise.
pub const LEAST_FOR_PROMISE: [(Intent, f32); 2] = [(Intent::Commit, 0.8), (Intent::Consider, 0.7)];

/// A sentence in which an official undertakes to do or to consider something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Promise {
    /// The sentence.
    pub passage: Passage,
    /// [`Intent::Commit`] or [`Intent::Consider`].
    pub kind: Intent,
    /// By when.
    pub due: Option<Due>,
    /// That of the exchange in which it was made, or else its own. Empty when nothing names a subject.
    pub topic: String,
}

/// The promises of a meeting in the order made, in answers or not. `exchanges` are the meeting's own.
pub fn promises<T: AsRef<Exchange> + Sync>(transcript: &Transcript, exchanges: &[T]) -> Vec<Promise> {
    let promise = |speech: usize, sentence: Sentence| {
        let intents = IntentModel::built_in().intents(sentence.text());
        let (kind, _) = LEAST_FOR_PROMISE.into_iter().find(|&(intent, least)| intents[intent] >= least)?;
        let (span, due) = (sentence.span(), Due::of(sentence, transcript.meeting().date));
        let passage = Passage { speech, span };
        let of_exchange = exchange_at(exchanges, passage).map(|exchange| exchange.as_ref().topic.clone());
        let topic = (of_exchange.filter(|topic| !topic.is_empty()))
            .or_else(|| topic::marked(sentence.document(), span))
            .or_else(|| topic::keyword(sentence.document(), span, span, ""));
        Some(Promise { passage, kind, due, topic: topic.unwrap_or_default() })
    };
    let officials = roles(transcript).into_par_iter().enumerate().filter(|&(_, role)| role == SpeakerRole::Official);
    let of_speech = |(speech, _)| transcript.document(speech).sentences().filter_map(move |it| promise(speech, it));
    officials.flat_map_iter(of_speech).collect()
}
