//! The predicates that end a sentence's clauses, and what the sentence says of each.

mod arguments;
mod clause;
mod cues;
mod features;
mod grammar;
mod modality;
mod model;
mod polarity;

pub(crate) use arguments::argument;
pub use arguments::{Argument, Case};
pub use clause::Tense;
pub use grammar::Grammar;
pub use modality::Modality;
pub use model::PredicateLabel;
pub(crate) use model::PredicateModel;
pub use polarity::Polarity;

/// A verb, adjective or noun that ends a clause. Bunsetsu are named by their position in the sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Predicate {
    /// Its bunsetsu.
    pub bunsetsu: usize,
    /// The bunsetsu that only frame it, innermost first: ことは and 考えていない after 廃止する.
    pub frames: Vec<usize>,
    /// The nouns that depend on it or on its frames, in order.
    pub arguments: Vec<Argument>,
    /// By meaning, with its frames taken into account.
    pub polarity: Polarity,
    /// Its own, or that of the clause that it is coordinated with.
    pub tense: Tense,
    /// How the clause presents it.
    pub modality: Modality,
    /// The model's probability of `modality`.
    pub confidence: f32,
    /// The predicates of the clauses on whose condition it holds: 得られれば.
    pub conditions: Vec<usize>,
    /// The word of saying or thinking whose quotation it stands in: 聞いて, or 答弁 in との答弁.
    pub quoted_by: Option<usize>,
}
