//! Counting right and wrong answers.

use serde::Serialize;

const RESAMPLES: usize = 2000;

/// `part / whole`, or zero of nothing.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The mean, or zero of nothing.
pub fn mean(values: &[f64]) -> f64 {
    ratio(values.iter().sum(), values.len() as f64)
}

/// The counts behind precision and recall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Overlap {
    /// Both predicted and gold.
    pub hits: usize,
    /// All predicted.
    pub predicted: usize,
    /// All gold.
    pub gold: usize,
}

impl Overlap {
    /// The share of predictions that are right.
    pub fn precision(self) -> f64 {
        ratio(self.hits as f64, self.predicted as f64)
    }

    /// The share of gold that is found.
    pub fn recall(self) -> f64 {
        ratio(self.hits as f64, self.gold as f64)
    }

    /// The harmonic mean of the two.
    pub fn f1(self) -> f64 {
        ratio(2.0 * self.hits as f64, (self.predicted + self.gold) as f64)
    }
}

impl std::iter::Sum for Overlap {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            hits: sum.hits + part.hits,
            predicted: sum.predicted + part.predicted,
            gold: sum.gold + part.gold,
        })
    }
}

/// How often each gold class (row) was given each predicted class (column).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Confusion(pub Vec<Vec<usize>>);

impl Confusion {
    /// Counts `(gold, predicted)` pairs of class numbers below `classes`.
    pub fn new(classes: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        pairs.into_iter().for_each(|(gold, predicted)| counts[gold][predicted] += 1);
        Self(counts)
    }

    /// One class against the rest.
    pub fn class(&self, class: usize) -> Overlap {
        Overlap {
            hits: self.0[class][class],
            predicted: self.0.iter().map(|row| row[class]).sum(),
            gold: self.0[class].iter().sum(),
        }
    }

    /// The share on the diagonal.
    pub fn accuracy(&self) -> f64 {
        (0..self.0.len()).map(|class| self.class(class)).sum::<Overlap>().recall()
    }

    /// The mean F1 of all classes.
    pub fn macro_f1(&self) -> f64 {
        mean(&(0..self.0.len()).map(|class| self.class(class).f1()).collect::<Vec<_>>())
    }
}

/// The 95% percentile-bootstrap interval of `statistic`, resampling `items` with a fixed seed.
pub fn bootstrap<T: Copy>(items: &[T], statistic: impl Fn(&[T]) -> f64) -> (f64, f64) {
    let mut random = fastrand::Rng::with_seed(1);
    let resample = |_| statistic(&items.iter().map(|_| items[random.usize(..items.len())]).collect::<Vec<T>>());
    let mut values: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    values.sort_unstable_by(f64::total_cmp);
    (values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confusion_matrix_gives_accuracy_and_macro_f1() {
        let confusion = Confusion::new(2, [(0, 0), (0, 0), (0, 1), (1, 1)]);
        assert_eq!(confusion.accuracy(), 0.75);
        assert!((confusion.macro_f1() - (0.8 + 2.0 / 3.0) / 2.0).abs() < 1e-12);
    }

    #[test]
    fn the_interval_of_a_fair_coin_matches_theory() {
        let (low, high) = bootstrap(&[0.0, 1.0].repeat(50), mean);
        assert!((low - 0.40).abs() < 0.02 && (high - 0.60).abs() < 0.02);
    }
}
