//! What the newsletter's own summaries show of its vocabulary and spelling.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_japanese::Document;
use shingi_japanese::spelling::variants;
use shingi_japanese::words::rows;
use shingi_learn::model_file::in_order;

use crate::request::Turn;
use crate::rewrite::plain::{self, Spellings};
use crate::words;

/// A spelling that the summaries have less often than this is not taken.
const LEAST_COUNT: usize = 10;
const LEAST_PASSAGES: u16 = 12;
/// The column of the counts that follows those of the two turns.
const SPEECH: usize = 2;

/// The learned style.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Style {
    #[serde(serialize_with = "in_order")]
    pub spellings: Spellings,
    /// Each word's key, with how many questions, answers and spoken passages have it.
    #[serde(serialize_with = "in_order")]
    counts: FxHashMap<u32, [u16; 3]>,
}

impl Style {
    /// Compares the newsletter's `summaries` with `speech` of the kind that they summarise.
    pub fn learn(summaries: &[(Turn, &str)], speech: &[&str]) -> Self {
        let unstyled = Spellings::default();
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
        Self { spellings: preferred(&spellings), counts: counts.collect() }
    }

    /// How many summaries of `turn` have this key, how many of either turn, and how much more often than speech.
    pub fn usage(&self, key: u32, turn: Turn) -> [f32; 3] {
        let counts = self.counts.get(&key).copied().unwrap_or_default().map(f32::from);
        let own = counts[turn as usize];
        [own, counts[0] + counts[1], (own + 5.0) / (counts[SPEECH] + 5.0)]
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
