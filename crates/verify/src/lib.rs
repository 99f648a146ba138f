//! Checks claims against assembly minutes.
//!
//! A [`Checker`] finds the passage that a claim is about, aligns the two word by word, and names
//! every difference that changes the meaning. [`check_summary`] does the same for a known source,
//! [`losses`] finds what a summary left out, and [`corrections`] finds the figures that speakers later put right.

shingi_core::word_lists!();

mod abridgement;
mod checker;
mod claim;
mod compare;
mod losses;
mod retelling;
mod source;
mod statement;
mod summary;
mod verdict;

pub use checker::{Checker, ClaimError, LONGEST_CLAIM};
pub use losses::{Essentials, losses};
pub use retelling::{Counterpart, Retelling, RetoldSentence, RetoldWord};
pub use shingi_discourse::{SpokenCorrection, SpokenFigure, corrections};
pub use summary::{check_summary, without_numbering};
pub use verdict::{Check, Difference, Evidence, Reason, SummaryCheck, Verdict};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
