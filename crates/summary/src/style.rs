//! What the newsletter's own summaries show of its vocabulary and spelling.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_japanese::Document;
use shingi_japanese::spelling::variants;
use shingi_japanese::words::rows;
use shingi_learn::model_file::in_order;

use crate::request::Turn;
use crate::rewrite::plain;
use crate::words::{self, Word};

/// A spelling that the summaries have less often than this is not taken.
const LEAST_COUNT: usize = 10;
const LEAST_PASSAGES: u16 = 12;
/// The column of the counts that follows those of the two turns.
const SPEECH: usize = 2;

/// How the newsletter spells the words that it spells otherwise.
type Spellings = FxHashMap<String, String>;

/// How summaries are written. By default they keep the speaker's spellings, and end as plain sentences do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Style {
    /// Whether it is the telegraphic style of Tokyo's newsletter, which ends sentences in nouns and drops the era.
    pub is_terse: bool,
    #[serde(serialize_with = "in_order")]
    pub spellings: Spellings,
    /// Each word's key, with how many questions, answers and spoken passages have it.
    #[serde(serialize_with = "in_order")]
    counts: FxHashMap<u32, [u16; 3]>,
}

/// What the choice of words goes by. The plain style puts the answer first, and the terse one the clerk's words.
#[derive(Clone, Copy)]
pub struct Preferences {
    /// For each [`Turn`]: a sentence with less than this share of the chance of the best of its point is not parsed.
    pub least_share: [f32; 2],
    /// For each [`Turn`]: the words aimed at for each character of the limit. More leans towards recall.
    pub words_per_char: [f32; 2],
    /// In words: what the predicate of a clause is worth if the clause is sure to be drawn on, and if it refuses.
    pub predicate_bonus: f32,
    pub refusal_bonus: f32,
    /// In words: what it costs that a sentence opens by pointing at one which the summary may not have.
    pub pointing_cost: f32,
}

const PLAIN: Preferences = Preferences {
    least_share: [0.55, 0.35],
    words_per_char: [0.08, 0.36],
    predicate_bonus: 2.0,
    refusal_bonus: 6.0,
    pointing_cost: 1.0,
};
const TERSE: Preferences = Preferences {
    least_share: [0.3, 0.35],
    words_per_char: [0.3, 0.3],
    predicate_bonus: 0.0,
    refusal_bonus: 2.0,
    pointing_cost: 0.0,
};

impl Style {
    pub fn preferences(&self) -> Preferences {
        if self.is_terse { TERSE } else { PLAIN }
    }

    /// The terse style, from a comparison of the newsletter's `summaries` with `speech` of the kind that they summarise.
    pub fn learn(summaries: &[(Turn, &str)], speech: &[&str]) -> Self {
        let unstyled = Self { is_terse: true, ..Self::default() };
        let mut counts: FxHashMap<u32, [u16; 3]> = FxHashMap::default();
        let mut spellings: FxHashMap<String, usize> = FxHashMap::default();
        let written = summaries.iter().map(|&(turn, text)| (turn as usize, text));
        for (column, text) in written.chain(speech.iter().map(|&text| (SPEECH, text))) {
            let document = Document::new(text);
            let morphs = plain::all_morphs(&document, &unstyled);
            for key in words::of(&morphs).iter().flat_map(|word| word.keys).unique() {
                let count = &mut counts.entry(key).or_default()[column];
                *count = count.saturating_add(1);
            }
            for morph in morphs.iter().filter(|morph| !morph.inflects()) {
                *spellings.entry(morph.text.to_string()).or_default() += usize::from(column != SPEECH);
            }
        }
        // A rare word's count would only tell that it comes from a training passage.
        counts.values_mut().filter(|counts| counts[SPEECH] < LEAST_PASSAGES).for_each(|counts| counts[SPEECH] = 0);
        let counts = counts.into_iter().filter(|(_, counts)| counts.iter().any(|&count| count > 1));
        Self { is_terse: true, spellings: preferred(&spellings), counts: counts.collect() }
    }

    /// For each key of `word`: how many summaries of `turn` have it, how many of either turn, and how much more often
    /// than speech. Only the terse style has counts.
    pub fn usages(&self, word: &Word, turn: Turn) -> impl Iterator<Item = f32> {
        word.keys.iter().filter(|_| self.is_terse).flat_map(move |key| {
            let counts = self.counts.get(key).copied().unwrap_or_default().map(f32::from);
            let own = counts[turn as usize];
            [own, counts[0] + counts[1], (own + 5.0) / (counts[SPEECH] + 5.0)]
        })
    }
}

/// For each word that was seen, the spelling that the summaries have most often, if that is shorter.
fn preferred(counts: &FxHashMap<String, usize>) -> Spellings {
    let abbreviations =
        rows(include_str!("../words/abbreviations.txt")).map(|[word, short]| (word[0], short[0])).collect_vec();
    let best = |(word, &own): (&String, &usize)| {
        let shorter = abbreviations.iter().filter(|(long, _)| long == word).map(|(_, short)| short);
        let (count, best) =
            variants(word).iter().chain(shorter).filter_map(|&it| Some((*counts.get(it)?, it))).max()?;
        (count > own && count >= LEAST_COUNT && best.len() < word.len()).then(|| (word.clone(), best.to_owned()))
    };
    counts.iter().filter_map(best).collect()
}
