//! word2vec (skip-gram) and doc2vec (distributed bag of words), both with negative sampling.

mod vectors;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
pub use vectors::{VectorsError, WordVectors, cosine};

/// Trains word or document vectors.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Skipgram {
    /// The length of a vector.
    pub dimensions: usize,
    /// How far from a word its context reaches.
    pub window: usize,
    /// Noise words for each true one.
    pub negatives: usize,
    /// Passes over the text.
    pub epochs: usize,
    /// A word that occurs fewer times is left out.
    pub min_count: usize,
    /// A word with a larger share of the text is sometimes skipped.
    pub subsample: f32,
    /// The first step size, which falls to nearly zero.
    pub learning_rate: f32,
    /// Seeds the first weights and the sampling.
    pub seed: u64,
}

impl Default for Skipgram {
    fn default() -> Self {
        Self {
            dimensions: 100,
            window: 5,
            negatives: 5,
            epochs: 5,
            min_count: 2,
            subsample: 1e-3,
            learning_rate: 0.025,
            seed: 1,
        }
    }
}

/// The words that are predicted, with all that predicting them takes.
struct Output<'a> {
    settings: Skipgram,
    words: Vec<&'a str>,
    texts: Vec<Vec<usize>>,
    /// Each word's chance of not being skipped.
    keep: Vec<f32>,
    /// Each word, as often as its count to the power of 3/4.
    noise: Vec<usize>,
    weights: Vec<f32>,
    random: fastrand::Rng,
}

impl<'a> Output<'a> {
    fn new<Word: AsRef<str>>(settings: Skipgram, texts: &'a [Vec<Word>]) -> Self {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        texts.iter().flatten().for_each(|word| *counts.entry(word.as_ref()).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= settings.min_count).collect();
        counts.sort_unstable_by_key(|&(word, count)| (std::cmp::Reverse(count), word));
        let ids: FxHashMap<&str, usize> = counts.iter().map(|&(word, _)| word).zip(0..).collect();
        let usual = settings.subsample * counts.iter().map(|&(_, count)| count).sum::<usize>() as f32;
        let repeats = |(id, &(_, count)): (usize, &(&str, usize))| {
            std::iter::repeat_n(id, (count as f32).powf(0.75).round() as usize)
        };
        Self {
            settings,
            words: counts.iter().map(|&(word, _)| word).collect(),
            texts: texts
                .iter()
                .map(|text| text.iter().filter_map(|word| ids.get(word.as_ref()).copied()).collect())
                .collect(),
            keep: counts.iter().map(|&(_, count)| (usual / count as f32).sqrt() + usual / count as f32).collect(),
            noise: counts.iter().enumerate().flat_map(repeats).collect(),
            weights: vec![0.0; counts.len() * settings.dimensions],
            random: fastrand::Rng::with_seed(settings.seed),
        }
    }

    /// Trains `count` input vectors. `pairs` lists what each predicts, given a text's position and words.
    fn train(&mut self, count: usize, mut pairs: impl FnMut(usize, &[usize]) -> Vec<(usize, usize)>) -> Vec<f32> {
        let Skipgram { dimensions, epochs, learning_rate, .. } = self.settings;
        let mut inputs: Vec<f32> =
            (0..count * dimensions).map(|_| (self.random.f32() - 0.5) / dimensions as f32).collect();
        let mut change = vec![0.0; dimensions];
        let steps = epochs * self.texts.len();
        for (step, text) in (0..self.texts.len()).cycle().take(steps).enumerate() {
            let rate = learning_rate * (1.0 - step as f32 / steps as f32).max(1e-4);
            let words: Vec<usize> =
                self.texts[text].iter().copied().filter(|&word| self.random.f32() < self.keep[word]).collect();
            for (input, word) in pairs(text, &words) {
                self.step(&mut inputs[input * dimensions..][..dimensions], word, rate, &mut change);
            }
        }
        inputs
    }

    fn step(&mut self, input: &mut [f32], word: usize, rate: f32, change: &mut [f32]) {
        change.fill(0.0);
        for sample in 0..=self.settings.negatives {
            let target = if sample == 0 { word } else { self.noise[self.random.usize(..self.noise.len())] };
            if sample > 0 && target == word {
                continue;
            }
            let output = &mut self.weights[target * input.len()..][..input.len()];
            let error = rate * (f32::from(sample == 0) - 1.0 / (1.0 + (-vectors::dot(input, output)).exp()));
            for ((change, output), input) in change.iter_mut().zip(output).zip(&*input) {
                *change += error * *output;
                *output += error * input;
            }
        }
        input.iter_mut().zip(change).for_each(|(input, change)| *input += *change);
    }
}

impl Skipgram {
    /// word2vec: a vector for each frequent word of `texts`.
    pub fn train<Word: AsRef<str>>(&self, texts: &[Vec<Word>]) -> WordVectors {
        let mut output = Output::new(*self, texts);
        let mut random = output.random.fork();
        let values = output.train(output.words.len(), |_, words| {
            let mut pairs = Vec::new();
            for (at, &word) in words.iter().enumerate() {
                let reach = random.usize(1..=self.window.max(1));
                let near = at.saturating_sub(reach)..words.len().min(at + reach + 1);
                pairs.extend(near.filter(|&other| other != at).map(|other| (words[other], word)));
            }
            pairs
        });
        WordVectors::new(output.words.into_iter().map(String::from).collect(), values, self.dimensions)
    }

    /// doc2vec: a vector for each of `texts`.
    pub fn documents<Word: AsRef<str>>(&self, texts: &[Vec<Word>]) -> Vec<Vec<f32>> {
        let pairs = |text: usize, words: &[usize]| words.iter().map(|&word| (text, word)).collect();
        Output::new(*self, texts).train(texts.len(), pairs).chunks(self.dimensions.max(1)).map(Vec::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Texts on two subjects, in turn.
    fn texts() -> Vec<Vec<&'static str>> {
        let subjects = [["道路", "橋", "舗装", "歩道"], ["学校", "教員", "給食", "授業"]];
        let mut random = fastrand::Rng::with_seed(2);
        (0..200).map(|text| (0..8).map(|_| subjects[text % 2][random.usize(..4)]).collect()).collect()
    }

    #[test]
    fn words_and_texts_of_one_subject_come_close() {
        let trainer = Skipgram { dimensions: 16, epochs: 30, subsample: 1.0, ..Skipgram::default() };
        let vectors = trainer.train(&texts());
        let likeness = |a: &str, b: &str| cosine(vectors.get(a).unwrap(), vectors.get(b).unwrap());
        assert!(likeness("道路", "橋") > likeness("道路", "給食") + 0.3);
        let documents = trainer.documents(&texts());
        assert!(cosine(&documents[0], &documents[2]) > cosine(&documents[0], &documents[1]) + 0.3);
    }
}
