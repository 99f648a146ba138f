//! Checks claims against assembly minutes.
