//! Sparse feature vectors, named by hash so that no model holds running text.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A sparse vector. A feature is named by a group and a value; repeats add up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features(Vec<(u32, f32)>);

impl Features {
    /// An empty vector.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it for another use.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the feature `group`=`value` with weight one.
    #[inline(always)]
    pub fn add(&mut self, group: &str, value: impl AsRef<[u8]>) {
        self.add_weighted(group, value, 1.0);
    }

    /// Adds the feature `group`=`value`.
    #[inline(always)] // So that the name of the group is hashed while compiling.
    pub fn add_weighted(&mut self, group: &str, value: impl AsRef<[u8]>, weight: f32) {
        self.0.push((xxh3_64_with_seed(value.as_ref(), xxh3_64(group.as_bytes())) as u32, weight));
    }

    /// Adds a real-valued feature, best kept near the range -1 to 1.
    #[inline(always)]
    pub fn number(&mut self, name: &str, value: f32) {
        if value != 0.0 {
            self.add_weighted(name, "", value);
        }
    }

    /// Adds a feature if `present`.
    #[inline(always)]
    pub fn flag(&mut self, name: &str, present: bool) {
        self.number(name, f32::from(present));
    }

    /// Adds the distinct `values` as a vector of length `norm`.
    pub fn set(&mut self, group: &str, values: impl IntoIterator<Item: AsRef<[u8]> + Ord>, norm: f32) {
        let values: std::collections::BTreeSet<_> = values.into_iter().collect();
        let weight = norm / (values.len() as f32).sqrt();
        values.iter().for_each(|value| self.add_weighted(group, value, weight));
    }

    /// Adds the distinct character n-grams of `text`, up to `longest`, as a vector of length `norm`.
    pub fn ngrams(&mut self, group: &str, text: &str, longest: usize, norm: f32) {
        let seed = xxh3_64(group.as_bytes());
        let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let mut keys = Vec::with_capacity(bounds.len() * longest);
        for length in 1..=longest {
            keys.extend(
                bounds
                    .windows(length + 1)
                    .map(|gram| xxh3_64_with_seed(&text.as_bytes()[gram[0]..gram[length]], seed) as u32),
            );
        }
        keys.sort_unstable();
        keys.dedup();
        let weight = norm / (keys.len() as f32).sqrt();
        self.0.extend(keys.into_iter().map(|key| (key, weight)));
    }

    /// Adds each character n-gram of `text` that has one of these `lengths`, as often as it occurs.
    pub fn grams(&mut self, group: &str, text: &str, lengths: RangeInclusive<usize>, weight: f32) {
        let (seed, chars) = (xxh3_64(group.as_bytes()), text.chars().collect::<Vec<_>>());
        for start in 0..chars.len() {
            let keys = chained(seed, chars[start..].iter().copied()).take(*lengths.end()).skip(lengths.start() - 1);
            self.0.extend(keys.map(|key| (key, weight)));
        }
    }

    /// Adds each ending of `text`, up to `longest` characters.
    pub fn suffixes(&mut self, group: &str, text: &str, longest: usize, weight: f32) {
        self.0.extend(chained(xxh3_64(group.as_bytes()), text.chars().rev()).take(longest).map(|key| (key, weight)));
    }

    /// Adds each beginning of `text`, up to `longest` characters.
    pub fn prefixes(&mut self, group: &str, text: &str, longest: usize, weight: f32) {
        self.0.extend(chained(xxh3_64(group.as_bytes()), text.chars()).take(longest).map(|key| (key, weight)));
    }

    /// The hashed names with their weights.
    pub fn entries(&self) -> &[(u32, f32)] {
        &self.0
    }
}

/// The hash of the first of `chars`, of the first two, and so on.
fn chained(seed: u64, chars: impl Iterator<Item = char>) -> impl Iterator<Item = u32> {
    chars.scan(seed, |mixed, c| {
        *mixed = (mixed.rotate_left(26) ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some((*mixed >> 32) as u32)
    })
}

impl Extend<(u32, f32)> for Features {
    fn extend<I: IntoIterator<Item = (u32, f32)>>(&mut self, entries: I) {
        self.0.extend(entries);
    }
}
