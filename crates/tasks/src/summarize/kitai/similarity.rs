//! The importance of a training sentence: its highest similarity to a sentence of the summary.

use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, tokenize};
use shingi_learn::embedding::{Skipgram, WordVectors, cosine};

use crate::rouge::ngram_overlap;

/// A document's vector is updated only in its own turn, so it needs more passes than a word's.
const DOC2VEC_EPOCHS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Similarity {
    Bow,
    Edit,
    Rouge,
    Word2vec,
    Doc2vec,
    Average,
}

const MEASURES: [Similarity; 5] =
    [Similarity::Bow, Similarity::Edit, Similarity::Rouge, Similarity::Word2vec, Similarity::Doc2vec];

impl FromStr for Similarity {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut all = MEASURES.into_iter().chain([Self::Average]);
        all.find(|known| format!("{known:?}").eq_ignore_ascii_case(name)).ok_or("no such similarity")
    }
}

/// The similarity of two sentences, given by position.
type Measure<'a> = Box<dyn Fn(usize, usize) -> f32 + 'a>;

fn bag_cosine(a: &[String], b: &[String]) -> f32 {
    let dot = |a: &[String], b: &[String]| a.iter().cartesian_product(b).filter(|(a, b)| a == b).count() as f32;
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0)
}

impl Similarity {
    /// The importance of each spoken sentence of `pairs`, which are (spoken, summary), in order.
    pub(super) fn importances(
        self,
        pairs: &[(Vec<&str>, Vec<&str>)],
        mut vectors: Option<WordVectors>,
        seed: u64,
    ) -> Vec<f32> {
        let distinct =
            pairs.iter().flat_map(|(said, summary)| said.iter().chain(summary)).sorted().dedup().collect_vec();
        let texts = distinct.iter().map(|text| fold(text)).collect_vec();
        let words: Vec<Vec<String>> =
            texts.iter().map(|text| tokenize(text).iter().map(|token| token.lemma().to_owned()).collect()).collect();
        let trainer = Skipgram { seed, ..Skipgram::default() };
        let by_vector = |vectors: Vec<Vec<f32>>| -> Measure { Box::new(move |a, b| cosine(&vectors[a], &vectors[b])) };
        let measure = |similarity: Self| -> Measure {
            match similarity {
                Self::Bow => Box::new(|a, b| bag_cosine(&words[a], &words[b])),
                Self::Edit => Box::new(|a, b| strsim::normalized_levenshtein(&texts[a], &texts[b]) as f32),
                Self::Rouge => Box::new(|a, b| ngram_overlap(&words[a], &words[b], 1).recall() as f32),
                Self::Word2vec => {
                    let vectors = vectors.take().unwrap_or_else(|| trainer.train(&words));
                    by_vector(words.iter().map(|words| vectors.mean(words)).collect())
                }
                Self::Doc2vec | Self::Average => {
                    by_vector(Skipgram { epochs: DOC2VEC_EPOCHS, ..trainer }.documents(&words))
                }
            }
        };
        let measures =
            MEASURES.into_iter().filter(|&each| each == self || self == Self::Average).map(measure).collect_vec();
        let position = |text: &&str| distinct.partition_point(|other| *other < text);
        let mean = |a: &&str, b: &&str| {
            measures.iter().map(|measure| measure(position(a), position(b))).sum::<f32>() / measures.len() as f32
        };
        let highest =
            |said: &&str, summary: &[&str]| summary.iter().map(|written| mean(said, written)).fold(0.0, f32::max);
        pairs.iter().flat_map(|(said, summary)| said.iter().map(|said| highest(said, summary))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentence_that_the_summary_repeats_is_the_important_one() {
        let pairs = [(vec!["昨年は雨が多い年でした。", "橋の補修を進めます。"], vec!["橋の補修を進める。"])];
        for name in ["bow", "edit", "ROUGE", "average"] {
            let importances = name.parse::<Similarity>().unwrap().importances(&pairs, None, 1);
            assert!(importances[1] > importances[0] + 0.2, "{name}: {importances:?}");
        }
    }
}
