//! The tokens of the networks that start from nothing.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Script, tokenize};
use tokenizers::models::unigram::{Unigram, UnigramTrainer};

use crate::Result;
use crate::layers::best;

/// The id before the first token of an output, and of padding.
pub(crate) const START: u32 = 0;
/// The id after the last token of an output.
pub(crate) const END: u32 = 1;
/// The id of every token that the vocabulary lacks.
pub(crate) const UNKNOWN: u32 = 2;
const RESERVED: usize = 3;

const LONGEST_SUBWORD: usize = 8;
/// Flattens the distribution that segmentations are drawn from.
const SMOOTHING: f32 = 0.5;
const UNKNOWN_SCORE: f32 = -30.0;

/// Numbers a set of tokens.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Vocabulary(Vec<String>);

impl Vocabulary {
    /// The `most` commonest of the `tokens` that occur at least `fewest` times.
    pub fn count<'a>(tokens: impl IntoIterator<Item = &'a str>, fewest: usize, most: usize) -> Self {
        let common = tokens.into_iter().counts().into_iter().filter(|&(_, count)| count >= fewest);
        let common = common.sorted_by_key(|&(token, count)| (usize::MAX - count, token)).take(most);
        Self(common.map(|(token, _)| token.to_owned()).sorted().collect())
    }

    /// The number of ids.
    pub fn len(&self) -> usize {
        RESERVED + self.0.len()
    }

    pub fn id(&self, token: &str) -> u32 {
        self.0.binary_search_by(|known| known.as_str().cmp(token)).map_or(UNKNOWN, |index| (RESERVED + index) as u32)
    }

    /// Empty for a reserved id.
    pub fn token(&self, id: u32) -> &str {
        (id as usize).checked_sub(RESERVED).map_or("", |index| &self.0[index])
    }
}

/// What text is cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Units {
    /// MeCab's morphemes.
    Morphemes,
    /// Subwords of a unigram model learnt from the training text. Training draws a segmentation each time.
    Subwords,
}

/// Cuts text into the ids of a vocabulary.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Segmenter {
    pub vocabulary: Vocabulary,
    /// For subwords, the log probability of each, in the vocabulary's order.
    scores: Option<Vec<f32>>,
}

impl Segmenter {
    pub fn learn<'a>(texts: impl Iterator<Item = &'a str>, units: Units, size: usize) -> Result<Self> {
        if units == Units::Morphemes {
            let vocabulary = Vocabulary::count(texts.flat_map(tokenize).map(|token| token.surface), 2, size);
            return Ok(Self { vocabulary, scores: None });
        }
        let (tokens, scores) = subwords(texts, size)?.into_iter().unzip();
        Ok(Self { vocabulary: Vocabulary(tokens), scores: Some(scores) })
    }

    /// The likeliest segmentation of `text`, or with `rng` one drawn by its probability.
    pub fn ids(&self, text: &str, mut rng: Option<&mut Rng>) -> Vec<u32> {
        let Some(scores) = &self.scores else {
            return tokenize(text).iter().map(|token| self.vocabulary.id(token.surface)).collect();
        };
        let bounds = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect_vec();
        // For each boundary: the weight of all paths to it, and the last subword of the path taken.
        let mut paths = vec![(0.0, 0, START)];
        for end in 1..bounds.len() {
            let arrival = |start: usize| {
                let id = self.vocabulary.id(&text[bounds[start]..bounds[end]]);
                let score = if id == UNKNOWN { UNKNOWN_SCORE } else { scores[id as usize - RESERVED] };
                (id != UNKNOWN || start + 1 == end).then(|| (paths[start].0 + SMOOTHING * score, start, id))
            };
            let arrivals = (end.saturating_sub(LONGEST_SUBWORD)..end).filter_map(arrival).collect_vec();
            let mut taken = arrivals[best(arrivals.iter().map(|arrival| arrival.0))];
            if let Some(rng) = &mut rng {
                let total = taken.0 + arrivals.iter().map(|arrival| (arrival.0 - taken.0).exp()).sum::<f32>().ln();
                // The highest score after Gumbel noise is a draw from their softmax.
                let (_, start, id) = arrivals[best(arrivals.iter().map(|arrival| arrival.0 - (-rng.f32().ln()).ln()))];
                taken = (total, start, id);
            }
            paths.push(taken);
        }
        let ends = std::iter::successors(Some(bounds.len() - 1), |&end| Some(paths[end].1)).take_while(|&end| end > 0);
        ends.map(|end| paths[end].2).collect_vec().into_iter().rev().collect()
    }
}

/// About `size` subwords of `texts` with their log probabilities, in sorted order.
pub(crate) fn subwords<'a>(texts: impl Iterator<Item = &'a str>, size: usize) -> Result<Vec<(String, f32)>> {
    let mut phrases: BTreeMap<String, u32> = BTreeMap::new();
    for phrase in texts.flat_map(|text| text.split_inclusive(|c| Script::of(c) == Script::Other)) {
        *phrases.entry(phrase.to_owned()).or_default() += 1;
    }
    // The trainer keeps a piece for every character, and needs room for longer ones besides.
    let characters = phrases.keys().flat_map(|phrase| phrase.chars()).unique().count();
    let mut trainer = UnigramTrainer::default();
    trainer.show_progress = false;
    trainer.vocab_size = size.clamp(characters + characters / 4 + 1, 1 << 24) as u32;
    trainer.max_piece_length = LONGEST_SUBWORD;
    let mut model = Unigram::default();
    trainer.do_train(phrases.into_iter().collect(), &mut model)?;
    // It scores the rarest characters in hash order; a floor and rounding make runs repeat.
    let floor = model.min_score + 1.0;
    let rounded = |score: f64| ((score.max(floor) * 10.0).round() / 10.0) as f32;
    Ok(model.iter().map(|(piece, score)| (piece.clone(), rounded(*score))).sorted_by(|a, b| a.0.cmp(&b.0)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segmentations_are_drawn_by_their_probability() {
        let vocabulary = Vocabulary(["予", "予算", "算"].map(String::from).into());
        // After smoothing, the whole word is three times as likely as its halves.
        let scores = [1.0 / 4.0, 3.0 / 16.0, 1.0 / 4.0].map(|weight: f32| weight.ln() / SMOOTHING);
        let segmenter = Segmenter { vocabulary, scores: Some(scores.into()) };
        assert_eq!(segmenter.ids("予算案", None), [4, UNKNOWN]);
        assert_eq!(segmenter.ids("", None), [0; 0]);
        let mut rng = Rng::with_seed(1);
        let drawn = (0..2000).map(|_| segmenter.ids("予算", Some(&mut rng))).counts();
        assert!(drawn.len() == 2 && (440..560).contains(&drawn[&vec![3, 5]]), "{drawn:?}");
    }

    #[test]
    fn learnt_subwords_spell_the_text_and_repeat() -> Result<()> {
        let texts = ["図書館の予算を増やす。", "図書館の本を増やす。", "公園の予算を減らす。", "公園の木を減らす。"];
        let segmenter = Segmenter::learn(texts.into_iter(), Units::Subwords, 30)?;
        let ids = segmenter.ids(texts[0], None);
        assert_eq!(ids.iter().map(|&id| segmenter.vocabulary.token(id)).join(""), texts[0]);
        assert!(ids.len() < texts[0].chars().count());
        assert_eq!(subwords(texts.into_iter(), 30)?, subwords(texts.into_iter(), 30)?);
        Ok(())
    }
}
