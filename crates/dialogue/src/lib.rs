//! Pairs questions with their answers in assembly minutes.
//!
//! [`analyze`] takes each member's turn, cuts the member's side into points and the officials'
//! side into pieces, aligns the two, and names each topic. [`Lookup`] finds one exchange again,
//! and [`promises`] lists what the officials undertook.

shingi_core::word_lists!();

mod affinity;
mod analysis;
mod cue;
mod exchange;
mod lookup;
mod pairing;
mod promise;
mod question;
mod reply;
mod topic;
mod utterance;

pub use analysis::{analyze, analyze_with};
pub use exchange::{Answer, Dialogue, Exchange, SURE, exchange_at, is_same_passage, shared_bytes};
pub use lookup::{Found, Lookup, Query};
pub use pairing::{PairingModel, QuestionLabel, QuestionStatus};
pub use promise::{LEAST_FOR_PROMISE, Promise, promises};
pub use shingi_core::Passage;
pub use shingi_discourse::{Person, SpeechKind, opens_topic};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
