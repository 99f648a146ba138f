//! Links amounts to budget rows in two steps: which row fits best, and whether that is sure enough
//! to show. The official labels link loosely by topic, so they teach only the first.

mod context;
pub mod gate;
pub mod index;
pub mod model;
pub mod row_match;
pub mod scope;
pub mod wording;
