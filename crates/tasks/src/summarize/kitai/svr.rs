//! Linear support vector regression, by coordinate descent on its dual (Ho and Lin, 2012).

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_learn::Features;

/// The cost of an error.
const C: f32 = 0.1;
/// Errors within this cost nothing.
const EPSILON: f32 = 0.02;
const PASSES: usize = 40;

#[derive(Serialize, Deserialize)]
pub(super) struct Regression {
    weights: BTreeMap<u32, f32>,
    bias: f32,
}

impl Regression {
    /// Fits `targets` from `rows`, none of which repeats a feature.
    pub(super) fn fit(rows: &[Features], targets: &[f32], seed: u64) -> Self {
        let mut weights: FxHashMap<u32, f32> = FxHashMap::default();
        let mut bias = 0.0;
        let mut duals = vec![0.0_f32; rows.len()];
        let mut order: Vec<usize> = (0..rows.len()).collect();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..PASSES {
            random.shuffle(&mut order);
            for &row in &order {
                let entries = rows[row].entries();
                let predicted =
                    bias + entries.iter().map(|(key, value)| weights.get(key).unwrap_or(&0.0) * value).sum::<f32>();
                let curvature = 1.0 + entries.iter().map(|(_, value)| value * value).sum::<f32>();
                let free = duals[row] - (predicted - targets[row]) / curvature;
                let dual = (free.signum() * (free.abs() - EPSILON / curvature).max(0.0)).clamp(-C, C);
                let change = dual - std::mem::replace(&mut duals[row], dual);
                entries.iter().for_each(|&(key, value)| *weights.entry(key).or_default() += change * value);
                bias += change;
            }
        }
        Self { weights: weights.into_iter().collect(), bias }
    }

    pub(super) fn predict(&self, row: &Features) -> f32 {
        self.bias + row.entries().iter().map(|(key, value)| self.weights.get(key).unwrap_or(&0.0) * value).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_recovered_despite_outliers() {
        let row = |x: f32| {
            let mut features = Features::new();
            features.number("x", x);
            features
        };
        let xs: Vec<f32> = (0..400).map(|step| step as f32 / 400.0).collect();
        let targets: Vec<f32> =
            xs.iter().zip(0..).map(|(x, at)| if at % 50 == 0 { 9.0 } else { 0.2 + 0.5 * x }).collect();
        let model = Regression::fit(&xs.iter().copied().map(row).collect::<Vec<_>>(), &targets, 1);
        assert!((model.predict(&row(0.6)) - 0.5).abs() < 0.03);
    }
}
