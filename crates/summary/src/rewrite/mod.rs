//! Rewriting: the newsletter's plain style. Each step changes morphemes, which keep their place in the parse.

pub mod ending;
pub mod morph;
pub mod plain;
pub mod question;
mod spoken;
pub mod terse;
