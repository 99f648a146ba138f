//! Readers for minutes and budgets as Japanese governments publish them.
//!
//! A format is recognised from content, never from a file's name.

pub mod budget;
mod decoding;
mod error;
pub mod files;
pub mod minutes;
mod nesting;
mod own_output;
pub mod pdf;
pub mod question_notices;

pub use error::{Problem, ReadError};
pub use own_output::OwnOutput;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
