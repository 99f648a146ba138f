//! Finds the texts that share a query's rare terms.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;
use shingi_core::text::Script;
use xxhash_rust::xxh3::xxh3_64;

/// A hashed word or character pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Term(pub u32);

impl Term {
    /// The term for a whole word.
    #[inline]
    pub fn word(word: &str) -> Self {
        Self(xxh3_64(word.as_bytes()) as u32)
    }

    fn pair(first: char, second: char) -> Self {
        Self(((u64::from(first) << 21 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }
}

/// The pairs of neighbouring kanji, katakana and Latin letters in `text`, and its lone kanji.
/// They stand in for content words at a fraction of the cost of tokenising, and match
/// abbreviations too. Width, case and line wraps make no difference.
pub fn terms(text: &str) -> Vec<Term> {
    let mut found = Vec::new();
    add_terms(&mut found, text);
    found
}

/// Appends the [`terms`] of `text` to `found`.
pub fn add_terms(found: &mut Vec<Term>, text: &str) {
    const GAP: char = '\0';
    let mut count = found.len();
    found.resize(count + text.chars().count() + 1, Term(0));
    let (mut previous, mut is_lone_kanji) = (GAP, false);
    // Every pair is written and only the count decides which stay, since scripts change too often to branch on.
    for c in text.chars().filter(|&c| c != '\n') {
        let script = Script::of(c);
        let mut current = select_unpredictable(matches!(script, Script::Kanji | Script::Katakana), c, GAP);
        if script == Script::Latin {
            current = char::from(if c.is_ascii() { c as u8 } else { (c as u32 - 0xfee0) as u8 }).to_ascii_lowercase();
        }
        found[count] = Term::pair(previous, current);
        count += usize::from((previous != GAP) & (current != GAP) | is_lone_kanji);
        (previous, is_lone_kanji) = (current, (previous == GAP) & (script == Script::Kanji));
    }
    found[count] = Term::pair(previous, GAP);
    found.truncate(count + usize::from(is_lone_kanji));
}

/// Each distinct term with its count, in order of term.
pub fn counted(terms: &[Term]) -> Vec<(Term, f32)> {
    let mut sorted = terms.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32)).collect()
}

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
        let mut numbers: FxHashMap<Term, u32> = FxHashMap::with_capacity_and_hasher(USUAL_TERMS, Default::default());
        // By the number of a term: how many documents hold it, and its latest entry.
        let mut seen: Vec<(u32, usize)> = Vec::new();
        // Each document's distinct terms by number, with their counts.
        let (mut entries, mut bounds): (Vec<(u32, f32)>, _) = (Vec::new(), vec![0]);
        for terms in documents {
            let first = entries.len();
            for &term in terms.as_ref() {
                let number = *numbers.entry(term).or_insert_with(|| {
                    seen.push((0, 0));
                    seen.len() as u32 - 1
                });
                let (holders, latest) = &mut seen[number as usize];
                if *holders == 0 || *latest < first {
                    (*holders, *latest) = (*holders + 1, entries.len());
                    entries.push((number, 0.0));
                }
                entries[*latest].1 += 1.0;
            }
            bounds.push(entries.len());
        }
        let documents = bounds.len() - 1;
        let rarity = |holders: usize| (((documents - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p();
        let rarities: Vec<f32> = (0..=documents).map(rarity).collect();
        let idf = |number: u32| rarities[seen[number as usize].0 as usize];
        let mean_length = entries.iter().map(|&(_, count)| f64::from(count)).sum::<f64>() as f32 / documents as f32;
        // Each term's place for its next posting. They all move up by one term as the postings are filled in.
        let mut starts = vec![0; seen.len() + 2];
        (0..seen.len()).for_each(|number| starts[number + 2] = starts[number + 1] + seen[number].0);
        let mut postings = vec![(0, 0.0); entries.len()];
        for (document, bounds) in (0..).zip(bounds.windows(2)) {
            let vector = &mut entries[bounds[0]..bounds[1]];
            match weighting {
                Weighting::Cosine => make_unit(vector, idf),
                Weighting::Bm25 => saturate(vector, idf, mean_length),
            }
            for &mut (number, weight) in vector {
                let next = &mut starts[number as usize + 1];
                postings[*next as usize] = (document, weight);
                *next += 1;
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
    fn terms_ignore_width_case_and_wraps() {
        assert_eq!(terms("ＩＣＴ教\n育の橋"), terms("ict教育と橋"));
        assert_eq!(terms("教育の橋").len(), 2);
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
