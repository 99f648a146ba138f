//! Finds the texts that share a query's rare terms.

mod term;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
pub use term::{Term, add_terms, counted, terms};

/// How an [`Index`] scores a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weighting {
    /// Okapi BM25, with k1 = 1.2 and b = 0.75.
    Bm25,
    /// The cosine of TF-IDF vectors, from 0 to 1.
    Cosine,
}

/// Room for this many distinct terms spares most indexes from growing.
const USUAL_TERMS: usize = 800;

/// An inverted index over documents given as terms.
#[derive(Clone, Debug)]
pub struct Index {
    weighting: Weighting,
    documents: usize,
    /// The IDF of a term, by how many documents hold it.
    rarities: Vec<f32>,
    numbers: FxHashMap<Term, u32>,
    /// Where the `postings` of each term start, by its number.
    starts: Vec<u32>,
    postings: Vec<(u32, f32)>,
}

impl Index {
    /// Indexes `documents`, which are then known by position.
    pub fn new<Terms: AsRef<[Term]>>(documents: impl IntoIterator<Item = Terms>, weighting: Weighting) -> Self {
        let mut tally = Tally::new();
        // Bare numbers are the least that can be kept of each document until the postings have their places.
        let numbered: Vec<Vec<u32>> = documents.into_iter().map(|terms| tally.number(terms.as_ref())).collect();
        let (documents, Tally { numbers, holders, .. }) = (numbered.len(), tally);
        let rarity = |holders: usize| (((documents - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p();
        let rarities: Vec<f32> = (0..=documents).map(rarity).collect();
        let idf = |number: u32| rarities[holders[number as usize] as usize];
        let mean_length = numbered.iter().map(Vec::len).sum::<usize>() as f32 / documents as f32;
        let mut starts = vec![0];
        holders.iter().for_each(|holders| starts.push(starts[starts.len() - 1] + holders));
        let (mut postings, mut next) = (vec![(0, 0.0); starts[holders.len()] as usize], starts.clone());
        let (mut counts, mut vector) = (vec![0.0; holders.len()], Vec::new());
        for (document, terms) in (0..).zip(numbered) {
            terms.iter().for_each(|&number| counts[number as usize] += 1.0);
            let first_counts = terms.into_iter().map(|number| (number, std::mem::take(&mut counts[number as usize])));
            vector.extend(first_counts.filter(|&(_, count)| count > 0.0));
            match weighting {
                Weighting::Cosine => make_unit(&mut vector, idf),
                Weighting::Bm25 => saturate(&mut vector, idf, mean_length),
            }
            for (number, weight) in vector.drain(..) {
                postings[next[number as usize] as usize] = (document, weight);
                next[number as usize] += 1;
            }
        }
        Self { weighting, documents, rarities, numbers, starts, postings }
    }

    /// How rare `term` is among the documents. Always positive.
    pub fn idf(&self, term: Term) -> f32 {
        self.rarities[self.postings(term).len()]
    }

    /// The documents that hold `term`, in order, with its weight in each.
    pub fn postings(&self, term: Term) -> &[(u32, f32)] {
        let start = |number: u32| self.starts[number as usize] as usize;
        self.numbers.get(&term).map_or(&[], |&number| &self.postings[start(number)..start(number + 1)])
    }

    /// The score of every document for `query`.
    pub fn scores(&self, query: &[Term]) -> Vec<f32> {
        let mut query = counted(query);
        if self.weighting == Weighting::Cosine {
            make_unit(&mut query, |term| self.idf(term));
        }
        let mut scores = vec![0.0; self.documents];
        for (term, weight) in query {
            self.postings(term).iter().for_each(|&(document, held)| scores[document as usize] += weight * held);
        }
        scores
    }

    /// The documents that hold any of the weighted terms of `query`, with their scores. Terms are taken from the
    /// rarest until they have `most_postings`, so the time does not grow with the index.
    pub fn scores_by_rarest(&self, query: &[(Term, f32)], most_postings: usize) -> Vec<(usize, f32)> {
        thread_local! {
            /// All zero between queries: clearing a score for every document would cost more than a query.
            static SCORES: RefCell<Vec<f32>> = RefCell::default();
        }
        let mut lists: Vec<_> = query.iter().map(|&(term, weight)| (self.postings(term), term, weight)).collect();
        lists.retain(|(postings, ..)| !postings.is_empty());
        if lists.iter().map(|(postings, ..)| postings.len()).sum::<usize>() > most_postings {
            lists.sort_unstable_by_key(|&(postings, term, _)| (postings.len() as u64) << 32 | u64::from(term.0));
        }
        SCORES.with_borrow_mut(|scores| {
            scores.resize(scores.len().max(self.documents), 0.0);
            let (mut met, mut count, mut allowance) =
                (vec![0; most_postings.min(self.documents) + 1], 0, most_postings);
            for (postings, _, weight) in lists.into_iter().filter(|&(.., weight)| weight > 0.0) {
                let Some(rest) = allowance.checked_sub(postings.len()) else { break };
                allowance = rest;
                for &(document, held) in postings {
                    let score = &mut scores[document as usize];
                    met[count] = document;
                    count += usize::from(*score == 0.0);
                    *score += (weight * held).max(f32::MIN_POSITIVE);
                }
            }
            met[..count].iter().map(|&at| (at as usize, std::mem::take(&mut scores[at as usize]))).collect()
        })
    }
}

/// Numbers terms as it meets them, and counts the documents that hold each.
struct Tally {
    numbers: FxHashMap<Term, u32>,
    holders: Vec<u32>,
    /// The latest document that holds each, from 1.
    latest: Vec<u32>,
    documents: u32,
}

impl Tally {
    fn new() -> Self {
        let numbers = FxHashMap::with_capacity_and_hasher(USUAL_TERMS, Default::default());
        Self { numbers, holders: Vec::new(), latest: Vec::new(), documents: 0 }
    }

    /// The numbers of the `terms` of one more document.
    fn number(&mut self, terms: &[Term]) -> Vec<u32> {
        self.documents += 1;
        let number = |&term: &Term| {
            let unused = self.numbers.len() as u32;
            let number = *self.numbers.entry(term).or_insert(unused);
            if number == unused {
                self.holders.push(0);
                self.latest.push(0);
            }
            let latest = std::mem::replace(&mut self.latest[number as usize], self.documents);
            self.holders[number as usize] += u32::from(latest != self.documents);
            number
        };
        terms.iter().map(number).collect()
    }
}

/// Turns counts into a TF-IDF vector of length one.
fn make_unit<Key: Copy>(counts: &mut [(Key, f32)], idf: impl Fn(Key) -> f32) {
    for (key, count) in counts.iter_mut() {
        *count = idf(*key) * if *count == 1.0 { 1.0 } else { 1.0 + count.ln() };
    }
    let norm = counts.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    counts.iter_mut().for_each(|(_, weight)| *weight /= norm);
}

/// Turns a document's counts into BM25 weights.
fn saturate(counts: &mut [(u32, f32)], idf: impl Fn(u32) -> f32, mean_length: f32) {
    let length: f32 = counts.iter().map(|&(_, count)| count).sum();
    let damping = 1.2 * (0.25 + 0.75 * length / mean_length);
    counts.iter_mut().for_each(|(key, count)| *count = idf(*key) * 2.2 * *count / (*count + damping));
}

/// The positions of the `count` highest positive scores, best first.
pub fn top(scores: &[f32], count: usize) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..scores.len()).filter(|&position| scores[position] > 0.0).collect();
    let best_first = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    if positions.len() > count {
        positions.select_nth_unstable_by(count, best_first);
        positions.truncate(count);
    }
    positions.sort_unstable_by(best_first);
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bounded_query_keeps_its_rarest_terms() {
        let index = Index::new(["道路整備", "保育整備", "図書整備"].map(terms), Weighting::Bm25);
        let query = ["整備", "図書"].map(|word| (terms(word)[0], 1.0));
        let all = index.scores(&query.map(|(term, _)| term));
        assert_eq!(index.scores_by_rarest(&query, 4), [(0, all[0]), (1, all[1]), (2, all[2])]);
        assert_eq!(index.scores_by_rarest(&query, 3), [(2, index.scores(&terms("図書"))[2])]);
    }

    #[test]
    fn the_document_with_the_rare_terms_comes_first() {
        let documents = ["道路整備事業", "保育所整備事業", "", "図書購入費"].map(terms);
        for weighting in [Weighting::Bm25, Weighting::Cosine] {
            assert_eq!(top(&Index::new(&documents, weighting).scores(&terms("保育の整備")), 5), [1, 0]);
        }
        assert!((Index::new(&documents, Weighting::Cosine).scores(&documents[3])[3] - 1.0).abs() < 1e-5);
    }
}
