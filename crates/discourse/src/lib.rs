//! Reads assembly minutes above the sentence: who speaks, for whom, and what their sentences do.
//!
//! ```
//! use shingi_discourse::{Act, acts};
//! use shingi_japanese::Document;
//!
//! let text = "橋を架け替えるべきとの御質問ですが、その考えはございません。";
//! let document = Document::new(text);
//! let [(_, Act::RepeatsQuestion(asked)), (said, Act::States)] = acts(document.sentence(0).unwrap())[..] else {
//!     panic!()
//! };
//! assert_eq!([asked.slice(text), said.slice(text)], ["橋を架け替えるべき", "その考えはございません。"]);
//! ```

shingi_core::word_lists!();

/// A regular expression that is compiled on first use. The caller depends on `regex`.
#[macro_export]
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {
        std::sync::LazyLock::new(|| regex::Regex::new(&[$($part),+].concat()).expect("the pattern is valid"))
    };
}

mod act;
mod asking;
mod clause;
mod correction;
mod courtesy;
mod due;
mod government;
mod intent;
mod kind;
mod marker;
mod note;
mod party;
mod person;
mod role;
mod subject;
mod transcript;
mod turn;
mod wording;

pub use act::{Act, acts, acts_by};
pub use asking::{Force, before_asking, is_bare_question, is_pointed};
pub use clause::{ends_free_clause, free_clauses, may_deny};
pub use correction::{SpokenCorrection, SpokenFigure, corrections};
pub use due::Due;
pub use government::{OwnGovernment, is_institution};
pub use intent::{Intent, IntentModel, Intents};
pub use kind::{SpeechKind, asks_again, asks_for_papers, is_address, statement_kind};
pub use lists::asking::{ASIDES, OPINIONS};
pub use lists::governments::KINDS_OF_GOVERNMENT;
pub use lists::people::FIRST_PERSON;
pub use lists::subjects::ABOUT;
pub use marker::{Marker, Opening, opens_topic, refers_back};
pub use note::stage_notes;
pub use party::Parties;
pub use person::{Person, abbreviates, is_person, is_speaker, speaker_key, speaker_label};
pub use role::{closes_questions, is_interjection, roles, says_it_answers};
pub use transcript::Transcript;
pub use turn::{MemberTurn, turns};
pub use wording::Wording;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
