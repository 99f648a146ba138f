//! Checks claims against assembly minutes.
//!
//! A [`Checker`] finds the passage that a claim is about, aligns the two word by word, and names
//! every difference that changes the meaning. [`check_summary`] does the same for a known source,
//! and [`corrections`] finds the figures that speakers later put right.

mod abridgement;
mod answer;
mod checker;
mod claim;
mod compare;
mod correction;
mod fakes;
mod lexicon;
mod source;
mod speaker;
mod statement;
mod summary;
mod verdict;

pub use answer::{Answer, AnswerJudge};
pub use checker::{Checker, ClaimError, LONGEST_CLAIM};
pub use correction::{Correction, Place, Stated, corrections};
pub use fakes::{Manipulation, pseudo_fakes};
pub use summary::{check_summary, coverage};
pub use verdict::{Check, Difference, Evidence, Reason, SummaryCheck, Verdict};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
