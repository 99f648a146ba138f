//! Log-linear models over [`Features`]: a classifier and a ranker, trained to convergence.

mod lbfgs;
mod logistic;
mod weights;

use serde::{Deserialize, Serialize};

use crate::Features;
use weights::{Vocabulary, Weights};

/// Trains a [`Classifier`] or a [`Ranker`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trainer {
    /// The penalty `l2 / 2 * |w|²`, against a loss that is summed over examples.
    pub l2: f64,
    /// A feature that occurs fewer times is left out.
    pub min_count: usize,
    /// The most optimiser steps.
    pub iterations: usize,
}

impl Default for Trainer {
    fn default() -> Self {
        Self { l2: 1.0, min_count: 2, iterations: 100 }
    }
}

/// An example for a classifier.
#[derive(Clone, Debug)]
pub struct Example {
    /// What the model sees.
    pub features: Features,
    /// The weight of each class: one entry for a plain label, several for annotators who differ.
    pub votes: Vec<(usize, f32)>,
}

impl Example {
    /// An example of one class, with weight one.
    pub fn new(features: Features, class: usize) -> Self {
        Self { features, votes: vec![(class, 1.0)] }
    }
}

/// An example for a ranker. To learn "none of these", add a candidate that stands for it.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What could be chosen.
    pub candidates: Vec<Features>,
    /// The candidates that are right; any one of them will do.
    pub right: Vec<usize>,
    /// How much the example counts.
    pub weight: f32,
}

impl Choice {
    /// A yes or no, as a choice between `features` and nothing. The ranker's score is then the log-odds of yes.
    pub fn yes_or_no(features: Features, yes: bool, weight: f32) -> Self {
        Self { candidates: vec![Features::new(), features], right: vec![usize::from(yes)], weight }
    }
}

/// Multinomial logistic regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Classifier {
    weights: Weights,
    bias: Vec<f32>,
}

/// Scores candidates so that a softmax over them is the chance that each is right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranker {
    weights: Weights,
}

impl Classifier {
    /// The logit of each class.
    pub fn scores(&self, features: &Features) -> Vec<f32> {
        let mut scores = self.bias.clone();
        self.weights.add_to(&mut scores, features);
        scores
    }

    /// The probability of each class.
    pub fn probabilities(&self, features: &Features) -> Vec<f32> {
        softmax(&self.scores(features), 1.0)
    }
}

impl Ranker {
    /// The logit of one candidate.
    pub fn score(&self, features: &Features) -> f32 {
        self.weights.sum(features)
    }
}

impl Trainer {
    /// Fits a classifier of `classes` classes.
    pub fn classifier(&self, examples: &[Example], classes: usize) -> Classifier {
        self.classifier_over(examples, classes, &[])
    }

    /// Fits a classifier whose logits are to be added to an earlier model's, given for each example.
    pub fn classifier_over(&self, examples: &[Example], classes: usize, earlier: &[Vec<f32>]) -> Classifier {
        let vocabulary = Vocabulary::new(examples.iter().map(|example| &example.features), self.min_count);
        let rows: Vec<_> = examples.iter().map(|example| vocabulary.encode(&example.features)).collect();
        let size = vocabulary.len() * classes;
        let solution = lbfgs::minimize(size + classes, self, |point, gradient| {
            let mut loss = 0.0;
            for (index, (row, example)) in rows.iter().zip(examples).enumerate() {
                let mut scores = point[size..].to_vec();
                add_scaled(&mut scores, earlier.get(index).map_or(&[], Vec::as_slice), 1.0);
                for &(feature, value) in row {
                    add_scaled(&mut scores, &point[feature * classes..][..classes], value);
                }
                let mut error = softmax(&scores, 1.0);
                loss -= example
                    .votes
                    .iter()
                    .map(|&(class, vote)| f64::from(vote * error[class].max(1e-30).ln()))
                    .sum::<f64>();
                let total: f32 = example.votes.iter().map(|&(_, vote)| vote).sum();
                error.iter_mut().for_each(|share| *share *= total);
                example.votes.iter().for_each(|&(class, vote)| error[class] -= vote);
                add_scaled(&mut gradient[size..], &error, 1.0);
                for &(feature, value) in row {
                    add_scaled(&mut gradient[feature * classes..][..classes], &error, value);
                }
            }
            loss
        });
        Classifier { bias: solution[size..].to_vec(), weights: vocabulary.into_weights(&solution[..size], classes) }
    }

    /// Fits a ranker. Choices with no right candidate are skipped.
    pub fn ranker(&self, choices: &[Choice]) -> Ranker {
        self.ranker_over(choices, &[])
    }

    /// Fits a ranker whose logits are to be added to an earlier model's, given for each choice.
    pub fn ranker_over(&self, choices: &[Choice], earlier: &[Vec<f32>]) -> Ranker {
        let (positions, choices): (Vec<usize>, Vec<&Choice>) =
            choices.iter().enumerate().filter(|(_, choice)| !choice.right.is_empty()).unzip();
        let vocabulary = Vocabulary::new(choices.iter().flat_map(|choice| &choice.candidates), self.min_count);
        let encode = |choice: &&Choice| choice.candidates.iter().map(|features| vocabulary.encode(features)).collect();
        let lists: Vec<Vec<_>> = choices.iter().map(encode).collect();
        let solution = lbfgs::minimize(vocabulary.len(), self, |point, gradient| {
            let mut loss = 0.0;
            for ((rows, choice), &position) in lists.iter().zip(&choices).zip(&positions) {
                let mut scores: Vec<f32> =
                    rows.iter().map(|row| row.iter().map(|&(feature, value)| point[feature] * value).sum()).collect();
                add_scaled(&mut scores, earlier.get(position).map_or(&[], Vec::as_slice), 1.0);
                let mut error = softmax(&scores, 1.0);
                let right: f32 = choice.right.iter().map(|&index| error[index]).sum::<f32>().max(1e-30);
                loss -= f64::from(choice.weight * right.ln());
                choice.right.iter().for_each(|&index| error[index] -= error[index] / right);
                for (row, error) in rows.iter().zip(error) {
                    row.iter().for_each(|&(feature, value)| gradient[feature] += choice.weight * error * value);
                }
            }
            loss
        });
        Ranker { weights: vocabulary.into_weights(&solution, 1) }
    }
}

fn add_scaled(target: &mut [f32], source: &[f32], scale: f32) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += source * scale);
}

/// Probabilities from logits. A `temperature` above one flattens them.
pub fn softmax(scores: &[f32], temperature: f32) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let mut shares: Vec<f32> = scores.iter().map(|score| ((score - highest) / temperature).exp()).collect();
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

/// The index of the highest score; the first on a tie, and 0 for none.
pub fn argmax(scores: &[f32]) -> usize {
    (0..scores.len()).fold(0, |best, index| if scores[index] > scores[best] { index } else { best })
}

/// The temperature that best calibrates logits that were predicted for left-out examples.
pub fn fit_temperature(left_out: &[(Vec<f32>, usize)]) -> f32 {
    let loss = |temperature: f32| {
        -left_out.iter().map(|(scores, class)| softmax(scores, temperature)[*class].max(1e-30).ln()).sum::<f32>()
    };
    let candidates = (-20..=20).map(|step| 1.08_f32.powi(step));
    candidates
        .map(|t| (loss(t), (t - 1.0).abs(), t))
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map_or(1.0, |best| best.2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Features {
        let mut features = Features::new();
        text.split(' ').for_each(|word| features.add("word", word));
        features
    }

    #[test]
    fn a_classifier_recovers_the_annotators_shares() {
        let examples = [
            Example { features: words("a x"), votes: vec![(0, 30.0), (1, 10.0)] },
            Example { features: words("b x"), votes: vec![(2, 40.0)] },
        ];
        let model = Trainer { l2: 0.01, min_count: 1, ..Trainer::default() }.classifier(&examples, 3);
        assert!((model.probabilities(&words("a x"))[0] - 0.75).abs() < 0.01);
        assert_eq!(argmax(&model.scores(&words("b unseen"))), 2);
    }

    #[test]
    fn a_ranker_prefers_what_was_chosen() {
        let choice = |right: &str, wrong: &str| Choice {
            candidates: vec![words(wrong), words(right)],
            right: vec![1],
            weight: 1.0,
        };
        let model = Trainer::default().ranker(&[choice("good x", "bad x"), choice("good y", "bad y")]);
        assert!(model.score(&words("good")) > model.score(&words("bad")) + 0.5);
    }

    #[test]
    fn overconfidence_is_cooled() {
        let left_out: Vec<_> = [0, 0, 0, 1].map(|class| (vec![3.3, 0.0], class)).into();
        assert!((fit_temperature(&left_out) - 3.0).abs() < 0.2);
    }
}
