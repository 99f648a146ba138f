//! Reads assembly minutes above the sentence: who speaks, for whom, and what their sentences do.

mod transcript;

pub use transcript::Transcript;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
