//! Logistic regression on many examples, whose targets may be shares.

use super::weights::Vocabulary;
use super::{Ranker, Trainer, lbfgs};
use crate::Features;

impl Trainer {
    /// Fits a ranker whose score is the log-odds of a target, which is from zero to one.
    pub fn logistic(&self, examples: &[(&Features, f32)]) -> Ranker {
        let vocabulary = Vocabulary::new(examples.iter().map(|example| example.0), self.min_count);
        let rows: Vec<_> = examples.iter().map(|example| vocabulary.encode(example.0)).collect();
        let solution = lbfgs::minimize(vocabulary.len(), self, |point, gradient| {
            let mut loss = 0.0;
            for (row, &(_, target)) in rows.iter().zip(examples) {
                let score: f32 = row.iter().map(|&(feature, value)| point[feature] * value).sum();
                let odds = (-score.abs()).exp();
                loss += f64::from(score.max(0.0) + odds.ln_1p() - target * score);
                let error = if score > 0.0 { 1.0 } else { odds } / (1.0 + odds) - target;
                row.iter().for_each(|&(feature, value)| gradient[feature] += error * value);
            }
            loss
        });
        Ranker { weights: vocabulary.into_weights(&solution, 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_the_log_odds_of_the_mean_target() {
        let mut features = Features::new();
        features.flag("bias", true);
        let model = Trainer { l2: 0.001, ..Trainer::default() }.logistic(&[(&features, 1.0), (&features, 0.5)]);
        assert!((model.score(&features) - 3.0_f32.ln()).abs() < 0.02);
    }
}
