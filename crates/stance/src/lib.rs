//! Finds who stood for and against each bill or topic.
//!
//! [`bills`] reads the debate speeches (討論) of a meeting, and [`masked`] infers the sides that they do not state.
//! [`topic`] finds the sentences that take a side on any topic.

shingi_core::word_lists!();

mod bill;
mod debate;
pub mod masked;
mod parse;
mod position;
pub mod reference;
mod statement;
pub mod topic;

pub use bill::{Bill, BillKind};
pub use debate::{bills, bills_with};
pub use position::{Basis, Position, Side};
pub use statement::stated_objects;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
