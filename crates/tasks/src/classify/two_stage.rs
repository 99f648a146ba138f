//! KSU's stance classifier: first whether a sentence holds an opinion, then which way, each on the
//! word n-grams whose frequency differs most between the two answers.

use std::str::FromStr;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, tokenize};
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer, argmax};
use shingi_learn::model_file::Model;
use shingi_learn::probe;
use shingi_stance::Side;

/// KSU's four choices of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    /// 600 words, then 600 words.
    St1,
    /// 600 words, then 400 words.
    St2,
    /// 200 each of 1-, 2- and 3-grams, then 600 words.
    St3,
    /// 200 each of 1-, 2- and 3-grams, then 400 words.
    St4,
}

/// The name is not that of a [`Variant`].
#[derive(Debug, thiserror::Error)]
#[error("not one of St1, St2, St3 and St4")]
pub(crate) struct UnknownVariant;

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let all = [Self::St1, Self::St2, Self::St3, Self::St4];
        all.into_iter().find(|variant| format!("{variant:?}").eq_ignore_ascii_case(name)).ok_or(UnknownVariant)
    }
}

impl Variant {
    /// How many n-grams of each length the two stages keep.
    fn sizes(self) -> (&'static [usize], &'static [usize]) {
        match self {
            Self::St1 => (&[600], &[600]),
            Self::St2 => (&[600], &[400]),
            Self::St3 => (&[200, 200, 200], &[600]),
            Self::St4 => (&[200, 200, 200], &[400]),
        }
    }
}

/// The two classifiers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TwoStage {
    opinion: Classifier,
    side: Classifier,
}

impl Model for TwoStage {
    const KIND: &'static str = "two-stage";
    const TRAINED_BY: &'static str = "classify";

    fn probe(&self) -> Vec<f32> {
        let features = all_ngrams(probe::DEBATE);
        [self.opinion.scores(&features), self.side.scores(&features)].concat()
    }
}

impl TwoStage {
    /// Learns from sentences, each with the stance that every annotator gave it.
    pub fn train(examples: &[(&str, Vec<Option<Side>>)], variant: Variant) -> Self {
        let grams: Vec<[Features; 3]> = examples.iter().map(|(sentence, _)| word_ngrams(sentence)).collect();
        let stage = |sizes: &[usize], answers: [&[Option<Side>]; 2]| {
            let votes = |stances: &[Option<Side>]| {
                answers.map(|answer| stances.iter().filter(|stance| answer.contains(stance)).count() as f32)
            };
            fit(&grams, &examples.iter().map(|(_, stances)| votes(stances)).collect_vec(), sizes)
        };
        let (support, against) = (Some(Side::For), Some(Side::Against));
        let (first, second) = variant.sizes();
        Self { opinion: stage(first, [&[None], &[support, against]]), side: stage(second, [&[support], &[against]]) }
    }

    /// The stance of `sentence`, if it has one.
    pub fn predict(&self, sentence: &str) -> Option<Side> {
        let features = all_ngrams(sentence);
        let answer = |stage: &Classifier| argmax(&stage.scores(&features));
        (answer(&self.opinion) == 1).then(|| [Side::For, Side::Against][answer(&self.side)])
    }
}

/// The word 1-, 2- and 3-grams of `sentence`.
pub(super) fn word_ngrams(sentence: &str) -> [Features; 3] {
    let text = fold(sentence);
    let words: Vec<&str> = tokenize(&text).iter().map(|token| token.surface).collect();
    [1, 2, 3].map(|length| {
        let mut features = Features::new();
        words.windows(length).for_each(|gram| features.add("words", gram.join(" ")));
        features
    })
}

fn all_ngrams(sentence: &str) -> Features {
    let mut features = Features::new();
    features.extend(word_ngrams(sentence).iter().flat_map(Features::entries).copied());
    features
}

fn fit(grams: &[[Features; 3]], votes: &[[f32; 2]], sizes: &[usize]) -> Classifier {
    let select =
        |(length, &size): (usize, &usize)| most_different(grams.iter().map(|grams| &grams[length]), votes, size);
    let kept: Vec<u32> = sizes.iter().enumerate().flat_map(select).sorted().collect();
    let example = |(grams, votes): (&[Features; 3], &[f32; 2])| {
        let mut features = Features::new();
        features.extend(
            grams.iter().flat_map(Features::entries).filter(|(key, _)| kept.binary_search(key).is_ok()).copied(),
        );
        Example { features, votes: votes.iter().copied().enumerate().collect() }
    };
    Trainer { l2: 5.0, min_count: 1, ..Trainer::default() }
        .classifier(&grams.iter().zip(votes).map(example).collect_vec(), 2)
}

/// The `size` n-grams whose frequency per sentence differs most between the two labels, half in favour of each.
fn most_different<'a>(grams: impl Iterator<Item = &'a Features>, votes: &[[f32; 2]], size: usize) -> Vec<u32> {
    let totals = [0, 1].map(|label| votes.iter().map(|votes| votes[label]).sum::<f32>().max(1.0));
    let mut differences: FxHashMap<u32, f32> = FxHashMap::default();
    for (grams, votes) in grams.zip(votes) {
        for &(key, _) in grams.entries() {
            *differences.entry(key).or_default() += votes[1] / totals[1] - votes[0] / totals[0];
        }
    }
    let ranked: Vec<u32> =
        differences.into_iter().sorted_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0))).map(|(key, _)| key).collect();
    ranked.iter().take(size / 2).chain(ranked.iter().rev().take(size / 2)).copied().unique().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_learns_opinion_and_then_side() {
        let stances = [
            ("橋の建設を進めるべきです。", Some(Side::For)),
            ("橋の建設は中止すべきです。", Some(Side::Against)),
            ("橋の長さを伺います。", None),
        ];
        let examples = stances.map(|(sentence, stance)| (sentence, vec![stance; 30]));
        for name in ["St1", "st2", "ST3", "St4"] {
            let model = TwoStage::train(&examples, name.parse().unwrap());
            for (sentence, stance) in stances {
                assert_eq!(model.predict(&sentence.replace('橋', "道路")), stance, "{name}");
            }
        }
    }

    #[test]
    fn selection_keeps_what_tells_the_labels_apart() {
        let grams = ["町の橋", "町の道"].map(|sentence| word_ngrams(sentence)[0].clone());
        let key = |index: usize| grams[index].entries()[2].0;
        assert_eq!(most_different(grams.iter(), &[[1.0, 0.0], [0.0, 1.0]], 2), [key(0), key(1)]);
    }
}
