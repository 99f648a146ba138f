//! The table from hashed features to their weights.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Features;

/// Numbers the features that are frequent enough to learn from.
pub(super) struct Vocabulary {
    keys: Vec<u32>,
    rows: FxHashMap<u32, usize>,
}

impl Vocabulary {
    pub(super) fn new<'a>(vectors: impl Iterator<Item = &'a Features>, min_count: usize) -> Self {
        let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
        vectors.flat_map(Features::entries).for_each(|&(key, _)| *counts.entry(key).or_default() += 1);
        let mut keys: Vec<u32> =
            counts.into_iter().filter(|&(_, count)| count >= min_count).map(|(key, _)| key).collect();
        keys.sort_unstable();
        Self { rows: keys.iter().copied().zip(0..).collect(), keys }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn encode(&self, features: &Features) -> Vec<(usize, f32)> {
        features.entries().iter().filter_map(|(key, value)| Some((*self.rows.get(key)?, *value))).collect()
    }

    pub(super) fn into_weights(self, values: &[f32], width: usize) -> Weights {
        let step = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs())) / LEVELS;
        let levels = values.iter().map(|value| (value / step).round() as i16).collect();
        Weights::from(Stored { keys: self.keys, levels, width, step })
    }
}

/// Weights are rounded to this many steps each way, which keeps most to one stored byte.
const LEVELS: f32 = 4000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stored {
    keys: Vec<u32>,
    levels: Vec<i16>,
    width: usize,
    step: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(super) struct Weights {
    stored: Stored,
    rows: FxHashMap<u32, Row>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    number: u32,
    /// Its first level, which is all that a ranker has. Kept here, it saves a second cache miss.
    first: i16,
}

impl From<Stored> for Weights {
    fn from(stored: Stored) -> Self {
        let rows =
            stored.levels.iter().step_by(stored.width.max(1)).zip(0..).map(|(&first, number)| Row { number, first });
        Self { rows: stored.keys.iter().copied().zip(rows).collect(), stored }
    }
}

impl From<Weights> for Stored {
    fn from(weights: Weights) -> Self {
        weights.stored
    }
}

impl Weights {
    /// The score of `features`, where each has one weight.
    #[inline]
    pub(super) fn sum(&self, features: &Features) -> f32 {
        let weigh = |(key, value): &(u32, f32)| self.rows.get(key).map_or(0.0, |row| f32::from(row.first) * value);
        self.stored.step * features.entries().iter().map(weigh).sum::<f32>()
    }

    pub(super) fn add_to(&self, scores: &mut [f32], features: &Features) {
        let Stored { levels, width, step, .. } = &self.stored;
        // All rows are found before any is read, so that the cache misses overlap.
        let find = |&(key, value): &(u32, f32)| Some((self.rows.get(&key)?.number as usize * width, step * value));
        let mut found = Vec::with_capacity(features.entries().len());
        found.extend(features.entries().iter().filter_map(find));
        for (start, value) in found {
            scores.iter_mut().zip(&levels[start..]).for_each(|(score, &level)| *score += f32::from(level) * value);
        }
    }
}
