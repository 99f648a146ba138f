//! The role of an amount in its argument.

pub mod features;
pub mod model;
