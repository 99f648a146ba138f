//! Cutting: which parts of a parsed sentence may go.

pub mod phrase;
pub mod rules;
