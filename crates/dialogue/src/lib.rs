//! Pairs questions with their answers in assembly minutes.
//!
//! [`analyze`] groups speeches into turns, cuts the member's side into points and the officials'
//! side into pieces, aligns the two, and names each topic. [`Lookup`] finds one exchange again.

mod affinity;
mod align;
mod analysis;
mod cue;
mod exchange;
mod kind;
mod lookup;
mod pairing;
mod person;
mod phrase;
mod question;
mod reply;
mod topic;
mod turn;

pub use analysis::analyze;
pub use exchange::{Answer, Dialogue, Exchange, SURE, SpeechKind, exchange_at};
pub use lookup::{Found, Lookup, Query};
pub use person::Person;
pub use phrase::opens_topic;
pub use shingi_core::Passage;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
