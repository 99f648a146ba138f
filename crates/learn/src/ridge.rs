//! Ridge regression with several outputs, each a share from 0 to 1. Where annotators differ much, it ranks
//! better than logistic regression.

use std::array;
use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Features;

const STEPS: usize = 60;
const LEAST_COUNT: u32 = 2;
/// The rarity of a typical feature, which is left unscaled.
const USUAL_RARITY: f32 = 5.0;

/// A linear model with all outputs side by side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "[f32; N]: Serialize + DeserializeOwned, [i8; N]: Serialize + DeserializeOwned")]
pub struct Ridge<const N: usize> {
    means: [f32; N],
    /// Big-endian and sorted, so they are searched as they are stored.
    keys: Vec<[u8; 4]>,
    /// Each weight is `level * |level| * step`, which keeps small weights exact in one byte.
    levels: Vec<[i8; N]>,
    step: f32,
}

/// How a [`Ridge`] is trained.
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    /// The penalty.
    pub l2: f32,
    /// Only this many features are fitted.
    pub commonest: usize,
    /// Of those, this many are kept, by their effect.
    pub size: usize,
}

type Row = Vec<(u32, f32)>;

impl<const N: usize> Ridge<N> {
    /// Learns the `targets` of `examples`.
    pub fn fit(examples: &[Features], targets: &[[f32; N]], Fitting { l2, commonest, size }: Fitting) -> Self {
        let mut counts: FxHashMap<u32, u32> = FxHashMap::default();
        examples.iter().flat_map(Features::entries).for_each(|&(key, _)| *counts.entry(key).or_default() += 1);
        let columns: Vec<(u32, u32)> = counts
            .into_iter()
            .filter(|&(_, count)| count >= LEAST_COUNT)
            .sorted_unstable_by_key(|&(key, count)| (Reverse(count), key))
            .take(commonest)
            .sorted_unstable()
            .collect();
        let rarity =
            |column: usize| (1.0 + (examples.len() as f32 / columns[column].1 as f32).ln().max(0.0)) / USUAL_RARITY;
        let places: FxHashMap<u32, u32> = columns.iter().map(|column| column.0).zip(0..).collect();
        let entry =
            |&(key, value): &(u32, f32)| places.get(&key).map(|&column| (column, value * rarity(column as usize)));
        let rows: Vec<Row> =
            examples.iter().map(|features| features.entries().iter().filter_map(entry).collect()).collect();

        let means: [f32; N] =
            array::from_fn(|output| targets.iter().map(|target| target[output]).sum::<f32>() / targets.len() as f32);
        let residuals = targets.iter().map(|target| array::from_fn(|output| target[output] - means[output])).collect();
        let mut weights = solve(&rows, residuals, columns.len(), l2);
        weights
            .iter_mut()
            .enumerate()
            .for_each(|(column, weight)| *weight = weight.map(|weight| weight * rarity(column)));

        let effect = |column: usize| {
            weights[column].iter().map(|weight| weight * weight).sum::<f32>() * columns[column].1 as f32
        };
        let by_effect = (0..columns.len()).map(|column| (effect(column), column)).sorted_by(|a, b| b.0.total_cmp(&a.0));
        let kept: Vec<usize> = by_effect.take(size).map(|(_, column)| column).sorted_unstable().collect();
        let largest = weights.iter().flatten().fold(f32::MIN_POSITIVE, |largest, weight| largest.max(weight.abs()));
        let step = largest / f32::from(i8::MAX).powi(2);
        let level = |weight: f32| (weight.abs() / step).sqrt().round().copysign(weight) as i8;
        Self {
            means,
            keys: kept.iter().map(|&column| columns[column].0.to_be_bytes()).collect(),
            levels: kept.iter().map(|&column| weights[column].map(level)).collect(),
            step,
        }
    }

    /// The shares, each from 0 to 1.
    pub fn predict(&self, features: &Features) -> [f32; N] {
        let mut shares = self.means;
        for &(key, value) in features.entries() {
            let place = self.keys.binary_search_by_key(&key, |&stored| u32::from_be_bytes(stored));
            if let Some(levels) = place.ok().and_then(|place| self.levels.get(place)) {
                add(&mut shares, &levels.map(|level| f32::from(level) * f32::from(level).abs()), self.step * value);
            }
        }
        shares.map(|share| share.clamp(0.0, 1.0))
    }
}

#[inline]
fn add<const N: usize>(sum: &mut [f32; N], part: &[f32; N], scale: f32) {
    for output in 0..N {
        sum[output] += part[output] * scale;
    }
}

/// Conjugate gradients on the dual problem, which has one unknown for each example.
fn solve<const N: usize>(rows: &[Row], mut residuals: Vec<[f32; N]>, columns: usize, l2: f32) -> Vec<[f32; N]> {
    let weights_of = |duals: &[[f32; N]]| {
        let mut weights = vec![[0.0; N]; columns];
        for (row, dual) in rows.iter().zip(duals) {
            row.iter().for_each(|&(column, value)| add(&mut weights[column as usize], dual, value));
        }
        weights
    };
    let dot = |a: &[[f32; N]], b: &[[f32; N]]| -> [f32; N] {
        array::from_fn(|output| a.iter().zip(b).map(|(a, b)| a[output] * b[output]).sum())
    };
    let ratio = |a: [f32; N], b: [f32; N]| -> [f32; N] {
        array::from_fn(|output| if b[output] > 1e-12 { a[output] / b[output] } else { 0.0 })
    };
    let plus = |a: &[[f32; N]], b: &[[f32; N]], scales: [f32; N]| -> Vec<[f32; N]> {
        a.iter().zip(b).map(|(a, b)| array::from_fn(|output| a[output] + b[output] * scales[output])).collect()
    };
    let mut duals = vec![[0.0; N]; rows.len()];
    let mut direction = residuals.clone();
    for _ in 0..STEPS {
        let weights = weights_of(&direction);
        let apply = |(row, own): (&Row, &[f32; N])| {
            let mut image = own.map(|value| value * l2);
            row.iter().for_each(|&(column, value)| add(&mut image, &weights[column as usize], value));
            image
        };
        let images: Vec<[f32; N]> = rows.iter().zip(&direction).map(apply).collect();
        let error = dot(&residuals, &residuals);
        let length = ratio(error, dot(&direction, &images));
        duals = plus(&duals, &direction, length);
        residuals = plus(&residuals, &images, length.map(|length| -length));
        direction = plus(&residuals, &direction, ratio(dot(&residuals, &residuals), error));
    }
    weights_of(&duals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_are_recovered() {
        let word = |word: &str| {
            let mut features = Features::new();
            features.add("word", word);
            features
        };
        let shares = [[1.0, 0.25, 0.0, 0.5, 0.0, 0.0], [0.0, 0.75, 0.0, 0.5, 0.1, 0.0]];
        let model = Ridge::fit(
            &["a", "b", "a", "b"].map(word),
            &shares.repeat(2),
            Fitting { l2: 1e-4, commonest: 10, size: 10 },
        );
        for (name, expected) in ["a", "b"].into_iter().zip(shares) {
            assert!(
                model
                    .predict(&word(name))
                    .iter()
                    .zip(expected)
                    .all(|(share, expected)| (share - expected).abs() < 0.01)
            );
        }
    }
}
