//! Gives each spoken amount its role and its budget row.
//!
//! An [`Analyzer`] finds the amounts of a meeting, ranks the rows that apply to it, classifies each
//! amount's role, and then decides whether the best row is sure enough to show. [`Models`] are
//! trained in stages, each of which corrects those before it.

mod analyzer;
mod cues;
mod link;
mod mention;
mod models;
mod role;
mod survey;
mod training;

pub use analyzer::{Analyzer, Verdict};
pub use link::{ScopeCheck, UntoldGovernment, UnusedBudget};
pub use mention::{Agreement, Link, Mention, Role};
pub use models::Models;
pub use shingi_dialogue::Passage;
pub use training::{Ingredient, Lesson};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
