//! A network with one hidden layer, small enough to stay in the processor's cache.
//!
//! Each feature adds a row to the hidden units. Those of the first half that are positive count for the candidate,
//! and those of the second half against it.

use serde::{Deserialize, Serialize};
use shingi_learn::linear::softmax;

use crate::weights::{Choice, LEAST_GRADIENT, slot};

const UNITS: usize = 32;
const BITS: u32 = 13;
const EPOCHS: usize = 10;
const LEARNING_RATE: f32 = 0.05;
/// The range of the random weights that training starts from.
const FIRST_SPREAD: f32 = 0.05;
const DROPOUT: f32 = 0.15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Network {
    rows: Vec<[i16; UNITS]>,
    step: f32,
}

fn sign(unit: usize) -> f32 {
    if unit < UNITS / 2 { 1.0 } else { -1.0 }
}

/// On its own, this compiles to vector instructions and not to branches.
#[inline(never)]
fn output(hidden: &[i16; UNITS]) -> i32 {
    let (plus, minus) = hidden.split_at(UNITS / 2);
    plus.iter().zip(minus).map(|(&plus, &minus)| i32::from(plus.max(0) - minus.max(0))).sum()
}

impl Network {
    /// The logit of a candidate.
    #[inline(always)]
    pub fn score(&self, features: &[u32]) -> f32 {
        let (rows, mut hidden) = (&self.rows[..1 << BITS], [0_i16; UNITS]);
        for &feature in features {
            hidden.iter_mut().zip(&rows[slot(feature, BITS)]).for_each(|(sum, &level)| *sum += level);
        }
        output(&hidden) as f32 * self.step
    }

    pub fn settings() -> String {
        format!("{UNITS} units, {BITS} bits, AdaGrad, {EPOCHS} epochs, rate {LEARNING_RATE}, dropout {DROPOUT}")
    }

    /// Fits the rows to a softmax over each choice, by AdaGrad with one rate for each row.
    pub fn fit(choices: &[Choice], seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rows: Vec<[f32; UNITS]> =
            (0..1 << BITS).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) * FIRST_SPREAD)).collect();
        let mut squares = vec![1.0_f32; rows.len()];
        let mut order: Vec<&Choice> = choices.iter().collect();
        let (mut kept, mut layers) = (Vec::new(), Vec::new());
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for choice in &order {
                kept.clear();
                kept.extend((0..choice.candidates[0].len()).filter(|_| random.f32() >= DROPOUT));
                layers.clear();
                layers.extend(choice.candidates.iter().map(|features| {
                    let mut hidden = [0.0_f32; UNITS];
                    for &at in &kept {
                        hidden.iter_mut().zip(&rows[slot(features[at], BITS)]).for_each(|(sum, weight)| *sum += weight);
                    }
                    hidden
                }));
                let logit = |hidden: &[f32; UNITS]| (0..UNITS).map(|unit| sign(unit) * hidden[unit].max(0.0)).sum();
                let chances = softmax(&layers.iter().map(logit).collect::<Vec<f32>>(), 1.0);
                for (candidate, (hidden, chance)) in layers.iter().zip(chances).enumerate() {
                    let gradient = chance - f32::from(candidate == choice.right);
                    if gradient.abs() <= LEAST_GRADIENT {
                        continue;
                    }
                    let slopes: [f32; UNITS] =
                        std::array::from_fn(|unit| if hidden[unit] > 0.0 { sign(unit) } else { 0.0 });
                    for row in kept.iter().map(|&at| slot(choice.candidates[candidate][at], BITS)) {
                        squares[row] += gradient * gradient;
                        let change = LEARNING_RATE * gradient / squares[row].sqrt();
                        rows[row].iter_mut().zip(&slopes).for_each(|(weight, slope)| *weight -= change * slope);
                    }
                }
            }
        }
        // Up to 63, a level takes one byte in the file.
        let step =
            rows.as_flattened().iter().fold(f32::MIN_POSITIVE, |largest, weight| largest.max(weight.abs())) / 63.0;
        let rows = rows.iter().map(|row| row.map(|weight| (weight / step).round() as i16)).collect();
        Self { rows, step: step * (1.0 - DROPOUT) }
    }
}
