//! Limits that messages name, or that several parts share.

/// The format that this release writes, and the newest that it reads.
pub(crate) const FORMAT_VERSION: u32 = 4;
/// The length of the longest query.
pub(crate) const MAX_QUERY_CHARS: usize = 1000;
/// How many meetings are read closely for one question or claim.
pub(crate) const LIKELY_MEETINGS: usize = 6;
