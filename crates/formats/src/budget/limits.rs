//! How large a budget may be.

/// A header that reaches past this column is refused.
pub(super) const WIDEST_TABLE: usize = 512;

/// The most rows that one file may have, over all its tables. Empty rows do not count.
pub const MAX_ROWS: usize = 300_000;
