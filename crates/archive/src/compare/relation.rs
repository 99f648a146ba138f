//! The outcome of a comparison.

/// What new content is to old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Unrelated,
    /// Much is the same, but it could be another sitting or budget.
    Similar,
    /// It is a later version.
    Revision,
    /// It holds all of the old, and much more.
    Whole,
    /// It is a part.
    Excerpt,
}
