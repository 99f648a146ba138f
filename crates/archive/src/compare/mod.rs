//! How a meeting or budget stands to a stored one, judged by content alone.
//!
//! Replacing one sitting with another loses more than keeping two versions of one, so only what is plain counts.

mod budgets;
mod meetings;
mod relation;
mod speeches;

use itertools::Itertools;
pub(crate) use relation::Relation;
pub(crate) use speeches::{are_said_apart, is_numbered_sitting, overlap, position_in};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::content::Content;
use crate::fold::compact;

/// How many hashes of a sketch are indexed.
const SAMPLES: usize = 8;
/// Sketches larger than this are compared closely only if they share this part of the smaller.
const SMALL_SKETCH: usize = 20;
const LEAST_SHARE: f32 = 0.3;

/// What else is known of the two.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances {
    /// They were read from one table of one file.
    pub is_same_table: bool,
    pub names_differ: bool,
}

pub(crate) fn relation(old: &Content, new: &Content, circumstances: Circumstances) -> Relation {
    match (old, new) {
        (Content::Meeting(old), Content::Meeting(new)) => meetings::relation(old, new, circumstances.names_differ),
        (Content::Budget(old), Content::Budget(new)) => budgets::relation(old, new, circumstances.is_same_table),
        _ => Relation::Unrelated,
    }
}

/// Whether two budgets with the same rows are two all the same.
pub(crate) fn are_twins(old: &Content, new: &Content, is_same_source: bool) -> bool {
    let (Content::Budget(old), Content::Budget(new)) = (old, new) else { return false };
    budgets::are_distinct(old, new) || (is_same_source && budgets::are_of_other_places(old, new))
}

/// Whether there is more to it than procedure, which recurs word for word from sitting to sitting.
pub(crate) fn has_substance(content: &Content) -> bool {
    match content {
        Content::Meeting(meeting) => meeting.speeches.iter().any(speeches::is_substance),
        Content::Budget(_) => true,
    }
}

/// Hashes of the content, without its facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    /// Of all the speeches, or all the rows.
    pub words: i64,
    /// Of each sentence, or each row's name, in order of hash.
    sketch: Vec<u32>,
}

impl Fingerprint {
    pub fn of(content: &Content) -> Self {
        let (mut words, mut sketch) = (Xxh3::new(), Vec::new());
        let mut write = |field: &str| {
            words.update(field.as_bytes());
            words.update(&[0]);
        };
        let hash = |text: &str| xxh3_64(text.as_bytes()) as u32;
        match content {
            Content::Meeting(meeting) => {
                for speech in &meeting.speeches {
                    let text = compact(&speech.text);
                    for label in [&speech.speaker, &speech.title, &speech.party] {
                        write(&compact(label.as_deref().unwrap_or_default()));
                    }
                    write(&text);
                    sketch.extend(meetings::sentences(&text).map(hash));
                }
            }
            Content::Budget(budget) => {
                for item in &budget.items {
                    write(&budgets::row_text(item));
                    sketch.push(hash(&compact(&item.name)));
                }
            }
        }
        sketch.sort_unstable();
        sketch.dedup();
        Self { words: words.digest() as i64, sketch }
    }

    pub fn stored(words: i64, sketch: &[u8]) -> Self {
        Self { words, sketch: sketch.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect() }
    }

    pub fn sketch_bytes(&self) -> Vec<u8> {
        self.sketch.iter().flat_map(|hash| hash.to_le_bytes()).collect()
    }

    /// The least hashes, of which two versions nearly always share one.
    pub fn samples(&self) -> &[u32] {
        &self.sketch[..self.sketch.len().min(SAMPLES)]
    }

    /// How many sentences or names the two share.
    pub fn shared(&self, other: &Self) -> usize {
        self.sketch.iter().merge_join_by(&other.sketch, Ord::cmp).filter(itertools::EitherOrBoth::is_both).count()
    }

    /// Whether it has most of the sentences or names of `other`.
    pub fn has_most_of(&self, other: &Self) -> bool {
        2 * self.shared(other) > other.sketch.len()
    }

    /// Whether it has every sentence or name of `other`.
    pub fn has_all_of(&self, other: &Self) -> bool {
        self.shared(other) == other.sketch.len()
    }

    /// Whether it has a sentence or name that `earlier` had and `later` has not.
    pub fn regains(&self, earlier: &Self, later: &Self) -> bool {
        let has = |it: &Self, hash| it.sketch.binary_search(hash).is_ok();
        self.sketch.iter().any(|hash| has(earlier, hash) && !has(later, hash))
    }

    /// Whether the two are worth comparing closely.
    pub fn may_be_related(&self, other: &Self) -> bool {
        let smaller = self.sketch.len().min(other.sketch.len());
        let needed = if smaller <= SMALL_SKETCH { 1.0 } else { LEAST_SHARE * smaller as f32 };
        self.shared(other) as f32 >= needed
    }
}
