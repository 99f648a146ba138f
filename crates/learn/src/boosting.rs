//! Gradient-boosted trees, for a few dozen dense features that interact.

use serde::{Deserialize, Serialize};

const BINS: usize = 32;
/// How many rows go through a tree together.
const BLOCK: usize = 64;
/// Splits from root to leaf.
const DEPTH: usize = 4;

/// The probability that has these log-odds.
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Trains a [`Forest`].
#[derive(Clone, Copy, Debug)]
pub struct Booster {
    /// How many trees.
    pub trees: usize,
    /// How much of each tree is added.
    pub learning_rate: f32,
    /// Shrinks leaves with few examples.
    pub l2: f32,
    /// The share of examples, and of features, that each tree sees.
    pub sample: f32,
    /// Seeds the sampling.
    pub seed: u64,
}

/// A sum of oblivious trees: each level asks one question, so a tree is evaluated without branches.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forest {
    trees: Vec<Tree>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tree {
    /// A feature and the value that it must exceed.
    splits: [(usize, f32); DEPTH],
    leaves: [f32; 1 << DEPTH],
}

impl Forest {
    /// The chance of a one for each of `rows`, which are all of one length.
    pub fn predict(&self, rows: &[impl AsRef<[f32]>]) -> Vec<f32> {
        sums(&self.trees, rows).into_iter().map(chance).collect()
    }
}

/// The sum of `trees` for each of `rows`.
fn sums(trees: &[Tree], rows: &[impl AsRef<[f32]>]) -> Vec<f32> {
    let mut columns = vec![[0.0; BLOCK]; rows.first().map_or(0, |row| row.as_ref().len())];
    let mut sums = vec![0.0; rows.len()];
    for (rows, sums) in rows.chunks(BLOCK).zip(sums.chunks_mut(BLOCK)) {
        for (at, row) in rows.iter().enumerate() {
            columns.iter_mut().zip(row.as_ref()).for_each(|(column, &value)| column[at] = value);
        }
        let mut leaves = [0; BLOCK];
        for tree in trees {
            // Whole vectors are quicker than an odd end.
            tree.descend(&columns, &mut leaves[..rows.len().next_multiple_of(8)]);
            sums.iter_mut().zip(&leaves).for_each(|(sum, &leaf)| *sum += tree.leaves[leaf as usize % (1 << DEPTH)]);
        }
    }
    sums
}

impl Tree {
    /// Finds the leaf of each row of `columns`. On its own, this compiles to vector instructions.
    #[inline(never)]
    fn descend(&self, columns: &[[f32; BLOCK]], leaves: &mut [u32]) {
        let column = |feature: usize| columns.get(feature).unwrap_or(&[f32::NEG_INFINITY; BLOCK]);
        let splits = self.splits.map(|(feature, threshold)| (column(feature), threshold));
        for (at, leaf) in leaves.iter_mut().enumerate().take(BLOCK) {
            *leaf = splits.iter().fold(0, |leaf, &(values, threshold)| 2 * leaf + u32::from(values[at] > threshold));
        }
    }
}

/// One feature, cut at its quantiles.
struct Column {
    feature: usize,
    thresholds: Vec<f32>,
    bins: Vec<u8>,
}

impl Column {
    fn new(rows: &[Vec<f32>], feature: usize) -> Self {
        let mut values: Vec<f32> = rows.iter().map(|row| row[feature]).collect();
        values.sort_unstable_by(f32::total_cmp);
        let mut thresholds: Vec<f32> = (0..BINS - 1).map(|bin| values[bin * values.len() / (BINS - 1)]).collect();
        thresholds.dedup();
        let bins =
            rows.iter().map(|row| thresholds.partition_point(|&threshold| threshold < row[feature]) as u8).collect();
        Self { feature, thresholds, bins }
    }
}

/// An example's place in the growing tree, with the first and second derivatives of its loss.
struct Residual {
    row: usize,
    leaf: usize,
    slope: f32,
    curve: f32,
}

impl Booster {
    /// Fits `targets`, each from zero to one, from `rows`, which are all of one length.
    pub fn fit(&self, rows: &[Vec<f32>], targets: &[f32]) -> Forest {
        let columns: Vec<Column> =
            (0..rows.first().map_or(0, Vec::len)).map(|feature| Column::new(rows, feature)).collect();
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut totals = vec![0.0; rows.len()];
        let mut trees = Vec::new();
        for _ in 0..self.trees {
            let residual = |row: usize| {
                let output = chance(totals[row]);
                Residual { row, leaf: 0, slope: targets[row] - output, curve: output * (1.0 - output) }
            };
            let residuals = (0..rows.len()).filter(|_| random.f32() < self.sample).map(residual).collect();
            let columns: Vec<&Column> = columns.iter().filter(|_| random.f32() < self.sample).collect();
            let tree = self.grow(residuals, &columns);
            totals.iter_mut().zip(sums(std::slice::from_ref(&tree), rows)).for_each(|(total, own)| *total += own);
            trees.push(tree);
        }
        Forest { trees }
    }

    fn grow(&self, mut residuals: Vec<Residual>, columns: &[&Column]) -> Tree {
        let mut splits = [(0, f32::INFINITY); DEPTH];
        for (level, split) in splits.iter_mut().enumerate() {
            let candidates = columns.iter().map(|&column| (self.best_cut(&residuals, column, 1 << level), column));
            // Without columns, every example stays in the first leaf.
            let Some(((_, cut), column)) = candidates.max_by(|a, b| a.0.0.total_cmp(&b.0.0)) else { break };
            *split = (column.feature, column.thresholds[cut]);
            residuals
                .iter_mut()
                .for_each(|at| at.leaf = at.leaf << 1 | usize::from(usize::from(column.bins[at.row]) > cut));
        }
        let mut totals = [(0.0, self.l2); 1 << DEPTH];
        residuals.iter().for_each(|at| totals[at.leaf] = (totals[at.leaf].0 + at.slope, totals[at.leaf].1 + at.curve));
        Tree { splits, leaves: totals.map(|(slope, curve)| self.learning_rate * slope / curve) }
    }

    /// The highest gain that `column` offers, and the threshold that gives it.
    fn best_cut(&self, residuals: &[Residual], column: &Column, leaves: usize) -> (f32, usize) {
        let mut histograms = vec![[(0.0_f32, 0.0_f32); BINS]; leaves];
        for at in residuals {
            let bin = &mut histograms[at.leaf][usize::from(column.bins[at.row])];
            *bin = (bin.0 + at.slope, bin.1 + at.curve);
        }
        let mut gains = vec![0.0; column.thresholds.len()];
        for histogram in &histograms {
            let total = histogram.iter().fold((0.0, 0.0), |sum, bin| (sum.0 + bin.0, sum.1 + bin.1));
            let mut below = (0.0_f32, 0.0_f32);
            for (gain, bin) in gains.iter_mut().zip(histogram) {
                below = (below.0 + bin.0, below.1 + bin.1);
                *gain +=
                    below.0.powi(2) / (below.1 + self.l2) + (total.0 - below.0).powi(2) / (total.1 - below.1 + self.l2);
            }
        }
        let cut = crate::linear::argmax(&gains);
        (gains[cut], cut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trees_learn_an_interaction() {
        let mut random = fastrand::Rng::with_seed(3);
        let rows: Vec<Vec<f32>> = (0..600).map(|_| vec![random.f32(), random.f32(), random.f32()]).collect();
        let targets: Vec<f32> = rows.iter().map(|row| f32::from((row[0] > 0.4) != (row[1] > 0.6))).collect();
        let forest = Booster { trees: 200, learning_rate: 0.05, l2: 5.0, sample: 0.7, seed: 1 }.fit(&rows, &targets);
        let chances = forest.predict(&[[0.9, 0.1, 0.5], [0.9, 0.9, 0.5]].repeat(BLOCK / 2 + 1));
        assert_eq!(chances.len(), BLOCK + 2);
        assert!(chances.chunks(2).all(|pair| pair[0] > 0.8 && pair[1] < 0.2));
    }
}
