//! Summarises questions and answers in the style of a council newsletter, in three steps.
//!
//! - **Choosing.** Clauses are ranked without parsing (`outline`, `ranking`). A model gives each word of the few
//!   sentences that remain (`shortlist`) the chance that a clerk would keep it (`features`), and the set of shortened
//!   sentences with the highest expected F within the length is taken (`select`).
//! - **Cutting** (`cut`) reads the parse of the spoken sentence, and says which of its phrases may go.
//! - **Rewriting** (`rewrite`) puts its words in the plain style. A `draft` joins that to the cuts.
//!
//! The same ranking gives an `exchange` its `subheading`, and each answer its `kind`.
//!
//! ```
//! use shingi_japanese::Document;
//! use shingi_summary::{Request, Summarizer};
//!
//! let said = Document::new("町営バスを増便すべきと考えますが、町長の見解を伺います。");
//! let summary = Summarizer::builtin().summarize(&Request::new(&[(&said).into()], 30));
//! assert_eq!(summary.to_string(), "町営バスを増便すべきだ。見解は。");
//! ```

shingi_core::word_lists!();

mod cut;
mod draft;
mod exchange;
mod features;
mod kind;
mod outline;
mod ranking;
mod request;
mod rewrite;
mod select;
mod shortlist;
mod stacked;
mod style;
mod subheading;
mod summarizer;
mod train;
mod uncut;
mod versions;
mod words;

pub use exchange::{ExchangeRequest, Gist, Lengths, SideGist};
pub use kind::AnswerKind;
pub use request::{Part, Request, Source, Summary, Turn};
pub use subheading::overlap;
pub use summarizer::Summarizer;
pub use train::{Corpus, LabelledExchange, Pair};

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
