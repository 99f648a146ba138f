//! Finds who stood for and against each bill or topic.
//!
//! [`bills`] reads the debate speeches (討論) of a meeting, and [`masked`] infers the sides that they do not state.
//! [`topic`] finds the sentences that take a side on any topic.

mod bill;
mod debate;
pub mod masked;
mod party;
mod position;
mod reference;
mod statement;
pub mod topic;
pub mod two_stage;

use shingi_core::text::{fold, head, tail};

pub use bill::{Bill, BillKind};
pub use debate::{bills, bills_with};
pub use position::{Basis, Position, Side};

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {
        std::sync::LazyLock::new(|| regex::Regex::new(&[$($part),+].concat()).expect("a valid pattern"))
    };
}
use pattern;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");

type Pattern = std::sync::LazyLock<regex::Regex>;

fn span_of(found: regex::Match) -> shingi_core::Span {
    shingi_core::Span::new(found.start(), found.end())
}

/// The first `opening` characters of a speech and its close, folded: where speakers say who they are and what they do.
fn opening_and_close(speech: &str, opening: usize) -> String {
    const CLOSE: usize = 200;
    fold(head(speech, opening)) + "。" + &fold(tail(speech, CLOSE))
}
