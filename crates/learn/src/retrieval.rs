//! Finds the texts that share a query's rare terms.

use rustc_hash::FxHashMap;
use shingi_core::text::Script;
use xxhash_rust::xxh3::xxh3_64;

/// A hashed word or character pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Term(pub u32);

impl Term {
    /// The term for a whole word.
    pub fn word(word: &str) -> Self {
        Self(xxh3_64(word.as_bytes()) as u32)
    }

    fn pair(first: char, second: char) -> Self {
        Self(((u64::from(first) << 21 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }
}

/// The pairs of neighbouring kanji, katakana and Latin letters in `text`, and its lone kanji.
/// They stand in for content words at a twentieth of the cost of tokenising, and match
/// abbreviations too. Width, case and line wraps make no difference.
pub fn terms(text: &str) -> Vec<Term> {
    let mut found = Vec::with_capacity(text.len() / 6);
    let mut previous: Option<char> = None;
    let mut paired = false;
    for c in text.chars().filter(|&c| c != '\n').chain(['。']) {
        let current = match Script::of(c) {
            Script::Kanji | Script::Katakana => Some(c),
            Script::Latin => {
                Some(char::from(if c.is_ascii() { c as u8 } else { (c as u32 - 0xfee0) as u8 }).to_ascii_lowercase())
            }
            _ => None,
        };
        match (previous, current) {
            (Some(first), Some(second)) => found.push(Term::pair(first, second)),
            (Some(lone), None) if !paired && Script::of(lone) == Script::Kanji => found.push(Term::pair(lone, '\0')),
            _ => {}
        }
        paired = previous.is_some() && current.is_some();
        previous = current;
    }
    found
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

/// An inverted index over documents given as terms.
#[derive(Clone, Debug)]
pub struct Index {
    weighting: Weighting,
    documents: usize,
    /// The IDF of a term, by how many documents hold it.
    rarities: Vec<f32>,
    /// Each term's range of `postings`.
    ranges: FxHashMap<Term, (u32, u32)>,
    postings: Vec<(u32, f32)>,
}

impl Index {
    /// Indexes `documents`, which are then known by position.
    pub fn new<Terms: AsRef<[Term]>>(documents: impl IntoIterator<Item = Terms>, weighting: Weighting) -> Self {
        let documents: Vec<Vec<(Term, f32)>> = documents.into_iter().map(|terms| counted(terms.as_ref())).collect();
        let rarity = |holders: usize| (((documents.len() - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p();
        let rarities = (0..=documents.len()).map(rarity).collect();
        let mut index = Self {
            weighting,
            documents: documents.len(),
            rarities,
            ranges: FxHashMap::default(),
            postings: Vec::new(),
        };
        documents.iter().flatten().for_each(|&(term, _)| index.ranges.entry(term).or_default().1 += 1);
        let length = |document: &[(Term, f32)]| document.iter().map(|&(_, count)| count).sum::<f32>();
        let mean_length = documents.iter().map(|document| length(document)).sum::<f32>() / documents.len() as f32;
        let weigh = |document: &Vec<(Term, f32)>| match weighting {
            Weighting::Cosine => index.unit_vector(document),
            Weighting::Bm25 => {
                let damping = 1.2 * (0.25 + 0.75 * length(document) / mean_length);
                document
                    .iter()
                    .map(|&(term, count)| (term, index.idf(term) * 2.2 * count / (count + damping)))
                    .collect()
            }
        };
        let weighted: Vec<Vec<(Term, f32)>> = documents.iter().map(weigh).collect();
        let mut total = 0;
        for range in index.ranges.values_mut() {
            (*range, total) = ((total, total), total + range.1);
        }
        index.postings = vec![(0, 0.0); total as usize];
        for (document, vector) in (0..).zip(weighted) {
            for (term, weight) in vector {
                let end = &mut index.ranges.entry(term).or_default().1;
                index.postings[*end as usize] = (document, weight);
                *end += 1;
            }
        }
        index
    }

    /// How rare `term` is among the documents. Always positive.
    pub fn idf(&self, term: Term) -> f32 {
        self.rarities[self.ranges.get(&term).map_or(0, |(start, end)| end - start) as usize]
    }

    /// The documents that hold `term`, in order, with its weight in each.
    pub fn postings(&self, term: Term) -> &[(u32, f32)] {
        self.ranges.get(&term).map_or(&[], |&(start, end)| &self.postings[start as usize..end as usize])
    }

    /// The score of every document for `query`.
    pub fn scores(&self, query: &[Term]) -> Vec<f32> {
        let query = match self.weighting {
            Weighting::Bm25 => counted(query),
            Weighting::Cosine => self.unit_vector(&counted(query)),
        };
        let mut scores = vec![0.0; self.documents];
        for (term, weight) in query {
            self.postings(term).iter().for_each(|&(document, held)| scores[document as usize] += weight * held);
        }
        scores
    }

    fn unit_vector(&self, counts: &[(Term, f32)]) -> Vec<(Term, f32)> {
        let mut vector: Vec<(Term, f32)> =
            counts.iter().map(|&(term, count)| (term, (1.0 + count.ln()) * self.idf(term))).collect();
        let norm = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        vector.iter_mut().for_each(|(_, weight)| *weight /= norm);
        vector
    }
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
