//! Cuts a text into topics by the distribution of its words.

use rustc_hash::{FxHashMap, FxHashSet};
use shingi_learn::retrieval::Term;

/// No segment has more sentences, which keeps the search linear.
const LONGEST: usize = 120;

/// The first sentence of each segment of the most probable segmentation, in the model of Utiyama
/// and Isahara (2001): each segment draws its words from a distribution of its own.
pub(super) fn starts(sentences: &[Vec<Term>]) -> Vec<usize> {
    let vocabulary = sentences.iter().flatten().collect::<FxHashSet<_>>().len().max(1) as f64;
    let boundary_cost = (sentences.iter().map(Vec::len).sum::<usize>().max(2) as f64).ln();
    // For each end, the least cost of the text up to it and the start of the last segment.
    let mut best = vec![(f64::INFINITY, 0); sentences.len() + 1];
    best[0].0 = 0.0;
    let mut counts: FxHashMap<Term, f64> = FxHashMap::default();
    for start in 0..sentences.len() {
        counts.clear();
        let (mut words, mut savings) = (0.0, 0.0);
        for (end, sentence) in (start + 1..).zip(&sentences[start..]).take(LONGEST) {
            for &word in sentence {
                let count = counts.entry(word).or_default();
                savings += (*count + 1.0) * (*count + 2.0).ln() - *count * (*count + 1.0).ln();
                *count += 1.0;
                words += 1.0;
            }
            let cost = best[start].0 + words * (words + vocabulary).ln() - savings + boundary_cost;
            if cost < best[end].0 {
                best[end] = (cost, start);
            }
        }
    }
    let previous = |&end: &usize| (end > 0).then(|| best[end].1);
    let mut found: Vec<usize> = std::iter::successors(Some(sentences.len()), previous).skip(1).collect();
    found.reverse();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_vocabulary_is_a_boundary() {
        let sentence = |words: &str| words.split(' ').map(Term::word).collect::<Vec<_>>();
        let text = [vec![sentence("橋 道路 補修 点検"); 5], vec![sentence("給食 学校 献立 食材"); 4]].concat();
        assert_eq!(starts(&text), [0, 5]);
    }
}
