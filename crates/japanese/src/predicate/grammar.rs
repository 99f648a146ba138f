//! What the rules alone say of any bunsetsu, for callers that need no modality.

use super::arguments::{Argument, Case, argument, case};
use super::clause::{Clauses, Tense};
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

    /// The case of the noun at `at`, also where it qualifies another noun: 県への要望, 県からの補助.
    pub fn case(&self, at: usize) -> Option<Case> {
        case(self.0.tree, at)
    }

    /// Its own tense, or that of the clause that it is coordinated with.
    pub fn tense(&self, at: usize) -> Tense {
        self.0.tense(at)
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
