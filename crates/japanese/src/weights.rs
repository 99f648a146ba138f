//! A linear model that is one table of bytes, indexed by hashed features.
//!
//! The parser weighs dozens of features for each token, so it keeps no keys as `shingi_learn::linear` does, and lets
//! rare features share a weight.

use serde::{Deserialize, Serialize};
use shingi_learn::linear::softmax;
use xxhash_rust::xxh3::xxh3_64;

const EPOCHS: usize = 10;
const LEARNING_RATE: f32 = 0.06;
/// The share of features that each step of training does not see, so that no few of them decide alone.
const DROPOUT: f32 = 0.3;
/// A smaller one is not worth a step.
pub(crate) const LEAST_GRADIENT: f32 = 1e-3;

#[inline]
pub(crate) fn hash(text: &str) -> u32 {
    xxh3_64(text.as_bytes()) as u32
}

/// One hash for a sequence of them.
#[inline(always)]
pub(crate) fn combine<const N: usize>(parts: [u32; N]) -> u32 {
    let mix = |hash: u64, part: u32| (hash.rotate_left(26) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (parts.into_iter().fold(0x243f_6a88_85a3_08d3, mix) >> 32) as u32
}

/// A hash whose high bits are good. Being a sum, it lets features that share a value share the work on it.
#[inline(always)]
pub(crate) fn feature<const N: usize>(position: u32, values: [u32; N]) -> u32 {
    const FACTORS: [u32; 5] = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 0x27d4_eb2f, 0x1656_67b1];
    (0..N).fold(combine([position]), |sum, at| sum.wrapping_add(values[at].wrapping_mul(FACTORS[at])))
}

/// An array with a feature for each list of values.
macro_rules! features {
    ($([$($value:expr),*]),* $(,)?) => {{
        let mut position = 0;
        [$({
            position += 1;
            $crate::weights::feature(position, [$($value as u32),*])
        }),*]
    }};
}
pub(crate) use features;

/// A training example: the features of each candidate, and which is right.
pub(crate) struct Choice {
    pub candidates: Vec<Vec<u32>>,
    pub right: usize,
}

/// The place of a feature in a table of `1 << bits`.
#[inline(always)]
pub(crate) fn slot(feature: u32, bits: u32) -> usize {
    (feature >> (32 - bits)) as usize
}

/// A table of `1 << BITS` weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Weights<const BITS: u32> {
    levels: Vec<i8>,
    step: f32,
}

impl<const BITS: u32> Weights<BITS> {
    /// The logit of a candidate.
    #[inline(always)]
    pub fn score(&self, features: &[u32]) -> f32 {
        let levels = &self.levels[..1 << BITS];
        let sum: i32 = features.iter().map(|&feature| i32::from(levels[slot(feature, BITS)])).sum();
        sum as f32 * self.step
    }

    pub fn settings() -> String {
        format!("{BITS} bits, AdaGrad, {EPOCHS} epochs, rate {LEARNING_RATE}, dropout {DROPOUT}")
    }

    /// Fits the weights to a softmax over each choice, by AdaGrad.
    pub fn fit(choices: &[Choice], seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        // Each weight, and the sum of its squared gradients.
        let mut table = vec![(0.0_f32, 0.1_f32); 1 << BITS];
        let mut order: Vec<&Choice> = choices.iter().collect();
        let (mut kept, mut ends, mut scores) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for choice in &order {
                // All candidates lose the features at the same positions.
                let width = choice.candidates.iter().map(Vec::len).max().unwrap_or(0);
                kept.clear();
                kept.extend((0..width).filter(|_| random.f32() >= DROPOUT));
                ends.clear();
                ends.extend(choice.candidates.iter().map(|features| kept.partition_point(|&at| at < features.len())));
                let slots = |candidate: usize| {
                    let features = &choice.candidates[candidate];
                    kept[..ends[candidate]].iter().map(move |&at| slot(features[at], BITS))
                };
                scores.clear();
                scores.extend((0..ends.len()).map(|candidate| slots(candidate).map(|slot| table[slot].0).sum::<f32>()));
                for (candidate, chance) in softmax(&scores, 1.0).into_iter().enumerate() {
                    let gradient = chance - f32::from(candidate == choice.right);
                    if gradient.abs() > LEAST_GRADIENT {
                        for slot in slots(candidate) {
                            let (weight, squares) = &mut table[slot];
                            *squares += gradient * gradient;
                            *weight -= LEARNING_RATE * gradient / squares.sqrt();
                        }
                    }
                }
            }
        }
        let largest = table.iter().fold(f32::MIN_POSITIVE, |largest, (weight, _)| largest.max(weight.abs()));
        let step = largest / f32::from(i8::MAX);
        let levels = table.iter().map(|(weight, _)| (weight / step).round() as i8).collect();
        Self { levels, step: step * (1.0 - DROPOUT) }
    }
}
