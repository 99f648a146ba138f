//! Summarises questions and answers in the style of a council newsletter.
//!
//! Sentences are shortlisted without tokenising (`shortlist`). The few that remain are put in the
//! plain style and split into phrases that may or may not be cut (`grammar`). A model gives each
//! word the chance that a clerk would keep it (`evidence`), each sentence is shortened in several ways
//! (`compress`), and the set with the highest expected F within the length is chosen (`select`).

mod census;
mod compress;
mod draft;
mod evidence;
mod formula;
mod grammar;
mod outline;
mod request;
mod select;
mod shortlist;
mod style;
mod summarizer;
mod train;
mod words;

pub use request::{Part, Request, Side, Summary};
pub use summarizer::Summarizer;
pub use train::{Corpus, Pair};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
