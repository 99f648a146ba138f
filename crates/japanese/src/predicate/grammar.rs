//! What the rules alone say of any bunsetsu, for callers that need no modality.

use super::arguments::{Argument, argument};
use super::clause::Clauses;
use super::polarity::{Polarity, polarity};
use crate::tree::Tree;

/// The part of a [`Predicate`](super::Predicate) that needs no model. It is far cheaper, and reads a verb that
/// modifies a noun too.
pub struct Grammar<'s>(Clauses<'s>);

impl<'s> Grammar<'s> {
    /// Reads `tree`.
    pub fn new(tree: &'s Tree<'s>) -> Self {
        Self(Clauses::new(tree))
    }

    /// What `at` is to its head, if it is an argument. A compound particle is asked at its second part.
    pub fn argument(&self, at: usize) -> Option<Argument> {
        argument(self.0.tree, at)
    }

    /// Whether its head only frames it.
    pub fn is_framed(&self, at: usize) -> bool {
        self.0.frames(at).next().is_some()
    }

    /// Whether it is affirmed or denied, with its frames taken into account.
    pub fn polarity(&self, at: usize) -> Polarity {
        polarity(&self.0, at)
    }

    /// Whether a conditional clause ends at it: 得られれば, or the 場合は after a clause.
    pub fn ends_condition(&self, at: usize) -> bool {
        self.0.condition(at).is_some()
    }

    /// The word of saying or thinking whose quotation it stands in.
    pub fn quoted_by(&self, at: usize) -> Option<usize> {
        self.0.quoted_by(at)
    }
}
