//! Where the terms of a request occur: in which of its sentences, and in what steers it.

use rustc_hash::{FxHashMap, FxHashSet};
use shingi_learn::retrieval::{Term, terms};

use crate::Request;

/// The distinct terms of a text.
#[derive(Default)]
pub struct TermSet(FxHashSet<Term>);

impl TermSet {
    pub fn new(text: &str) -> Self {
        Self(terms(text).into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// How many of `terms` it holds.
    pub fn count(&self, terms: &[Term]) -> usize {
        if self.0.is_empty() { 0 } else { terms.iter().filter(|term| self.0.contains(term)).count() }
    }

    /// The share of its terms that `other` holds.
    pub fn share_in(&self, other: &Self) -> f32 {
        self.0.intersection(&other.0).count() as f32 / self.len().max(1) as f32
    }
}

/// Where one term occurs.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    /// In how many sentences.
    pub count: u32,
    pub first: u32,
    pub last: u32,
    /// Whether in the topic, the headline and the question.
    steering: [bool; 3],
}

/// The spread of every term of a request.
pub struct Spreads {
    by_term: FxHashMap<Term, Spread>,
    /// How many distinct terms the topic, the headline and the question have.
    pub steering: [usize; 3],
}

/// What is known of some terms together.
#[derive(Default)]
pub struct Census {
    /// The sum of the numbers of sentences that hold each.
    pub sentences: usize,
    /// How many are in the topic, the headline and the question.
    pub steering: [usize; 3],
    /// Of those in any sentence, the one in the fewest.
    pub rarest: Option<Spread>,
}

impl Spreads {
    /// Counts the terms of each of `sentences`, and leaves each with its distinct terms.
    pub fn new<'a>(request: &Request, sentences: impl Iterator<Item = &'a mut Vec<Term>>, expected: usize) -> Self {
        let mut by_term: FxHashMap<Term, Spread> = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        let mut steering = [0; 3];
        for (part, text) in [request.topic, request.headline, request.question].into_iter().enumerate() {
            for term in terms(text) {
                let was_known = std::mem::replace(&mut by_term.entry(term).or_default().steering[part], true);
                steering[part] += usize::from(!was_known);
            }
        }
        for (at, terms) in (0..).zip(sentences) {
            terms.retain(|&term| {
                let spread = by_term.entry(term).or_default();
                let is_new = spread.count == 0 || spread.last != at;
                spread.first = if spread.count == 0 { at } else { spread.first };
                (spread.count, spread.last) = (spread.count + u32::from(is_new), at);
                is_new
            });
        }
        Self { by_term, steering }
    }

    pub fn census(&self, terms: &[Term]) -> Census {
        let mut census = Census::default();
        for spread in terms.iter().filter_map(|term| self.by_term.get(term)) {
            census.sentences += spread.count as usize;
            census.steering = std::array::from_fn(|part| census.steering[part] + usize::from(spread.steering[part]));
            if spread.count > 0 && census.rarest.is_none_or(|rarest| spread.count < rarest.count) {
                census.rarest = Some(*spread);
            }
        }
        census
    }
}
