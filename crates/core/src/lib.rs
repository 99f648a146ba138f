//! Minutes, budgets and the Japanese text core of shingi.
//!
//! Source text is never rewritten: everything found in it is a [`Span`] of the original.

pub mod amount;
pub mod atomic;
mod budget;
pub mod date;
pub mod disk;
mod government;
mod minutes;
mod notice;
pub mod numeral;
mod question_notice;
mod span;
pub mod text;
mod topic;
mod yen;

pub use amount::Amount;
pub use budget::{Budget, BudgetItem, BudgetSide, RowSource, Stage};
pub use date::{Date, FiscalYear};
pub use government::Government;
pub use minutes::{Meeting, Passage, SpeakerRole, Speech};
pub use notice::{Message, Notice};
pub use question_notice::{NoticeSubject, QuestionNotice};
pub use shingi_dictionary::fingerprint as dictionary_fingerprint;
pub use span::{CharCounter, CharSpan, Span};
pub use topic::{LONGEST_TOPIC, LongTopic};
pub use yen::Yen;

crate::word_lists!();

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
