//! The learner that clauses, words and subheadings share: a linear model of named features, whose scores go to trees.

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shingi_learn::Features;
use shingi_learn::boosting::{Booster, Forest};
use shingi_learn::linear::{Ranker, Trainer};

/// The trees learn from linear scores that were predicted for left-out examples, in this many folds.
pub const FOLDS: usize = 3;
/// How many numbers [`rows`] adds to those of an item.
pub const ADDED: usize = 8;

/// What is known of one thing in a list.
pub struct Item<Named> {
    /// The features for the linear model: as they are for training, or else only their [`Scores`].
    pub named: Named,
    /// Those for the trees.
    pub numbers: Vec<f32>,
    /// Items of one group are compared with each other too.
    pub group: usize,
}

/// By the model's own weights, and by those that it started from.
pub type Scores = [f32; 2];

/// A list to learn from.
pub struct Labelled {
    pub items: Vec<Item<Features>>,
    /// For each item, from zero to one.
    pub targets: Vec<f32>,
    pub fold: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stacked {
    linear: Ranker,
    /// That of a model which was trained on other labels.
    start: Option<Ranker>,
    trees: Forest,
}

impl Stacked {
    pub fn scores(&self, named: &Features) -> Scores {
        scores(&self.linear, self.start.as_ref(), named)
    }

    /// The chance of each item of `lists`.
    pub fn chances(&self, lists: impl IntoIterator<Item = Vec<Item<Scores>>>) -> Vec<f32> {
        self.trees.predict(&lists.into_iter().flat_map(rows).collect_vec())
    }

    /// The model, and for each list about the chances that it would have had if it had been left out.
    pub fn train(lists: Vec<Labelled>, l2: f64, booster: Booster, start: Option<&Self>) -> (Self, Vec<Vec<f32>>) {
        let fit = |left_out: usize| {
            let taken = lists.iter().filter(|list| list.fold != left_out);
            let examples = taken.flat_map(|it| it.items.iter().map(|item| &item.named).zip(it.targets.iter().copied()));
            Trainer { l2, min_count: 4, iterations: 40 }.logistic(&examples.collect_vec())
        };
        let mut linear: Vec<Ranker> = (0..=FOLDS).into_par_iter().map(fit).collect();
        let start = start.map(|start| start.linear.clone());
        let (sizes, mut all, mut targets) =
            (lists.iter().map(|it| it.items.len()).collect_vec(), Vec::new(), Vec::new());
        for list in lists {
            let scored = |Item { named, numbers, group }| Item {
                named: scores(&linear[list.fold], start.as_ref(), &named),
                numbers,
                group,
            };
            all.extend(rows(list.items.into_iter().map(scored).collect()));
            targets.extend(list.targets);
        }
        let trees = booster.fit(&all, &targets);
        let mut chances = trees.predict(&all).into_iter();
        let chances = sizes.into_iter().map(|size| chances.by_ref().take(size).collect()).collect();
        (Self { linear: linear.swap_remove(FOLDS), start, trees }, chances)
    }
}

fn scores(linear: &Ranker, start: Option<&Ranker>, named: &Features) -> Scores {
    [linear.score(named), start.map_or(0.0, |start| start.score(named))]
}

/// What the trees see of each item of one list: its numbers, and the linear scores of it and of those around it.
fn rows(items: Vec<Item<Scores>>) -> impl Iterator<Item = Vec<f32>> {
    /// The score of what is not there. It counts in every mean, so that one of few items leans low.
    const ABSENT: f32 = -1.0;
    let scores = items.iter().map(|item| item.named[0]).collect_vec();
    let mut groups = vec![(ABSENT, 1.0, f32::MIN); items.iter().map(|it| it.group + 1).max().unwrap_or(0)];
    for Item { named: [score, _], group, .. } in &items {
        let (sum, count, best) = groups[*group];
        groups[*group] = (sum + score, count + 1.0, best.max(*score));
    }
    let mean = (scores.iter().sum::<f32>() + ABSENT) / (scores.len() + 1) as f32;
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    items.into_iter().enumerate().map(move |(at, Item { named: [own, start], mut numbers, group })| {
        let [before, after] = [at.wrapping_sub(1), at + 1].map(|at| scores.get(at).copied().unwrap_or(ABSENT));
        let (sum, count, best_of_group) = groups[group];
        let added: [f32; ADDED] = [own, start, before, after, sum / count, mean, best_of_group - own, best - own];
        numbers.extend(added);
        numbers
    })
}
