//! What the newsletter's own summaries show of its vocabulary, spelling and sentence endings.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_core::text::{Pos, Script, fold, tokenize};
use shingi_learn::model_file::in_order;

use crate::Side;
use crate::grammar::{Line, Morph, colloquial, plain};
use crate::words::{self, key};

/// Other ways to write a word. Which is used is learned, as is the dropping of kana from 取り組み.
#[rustfmt::skip]
const VARIANTS: &[(&str, &str)] = &[
    ("など", "等"), ("さらに", "更に"), ("さらなる", "更なる"), ("さまざま", "様々"), ("子ども", "子供"), ("すべて", "全て"), ("だれ", "誰"),
    ("ホームページ", "HP"), ("パーセント", "%"), ("さまざまな", "様々な"),
];
/// Evidence from fewer summaries than this is ignored.
const LEAST_COUNT: usize = 3;
const LEAST_PASSAGES: u16 = 12;
/// The column of the counts that follows those of the two sides.
const SPEECH: usize = 2;

/// The learned style.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Style {
    #[serde(serialize_with = "in_order")]
    spellings: FxHashMap<String, String>,
    /// The keys of the verbal nouns that keep their する at the end of a sentence, in order.
    keep_suru: Vec<u32>,
    /// Each word's key, with how many questions, answers and spoken passages have it.
    #[serde(serialize_with = "in_order")]
    counts: FxHashMap<u32, [u16; 3]>,
}

impl Style {
    /// Compares the newsletter's `summaries` with `speech` of the kind that they summarise.
    pub fn learn(summaries: &[(Side, &str)], speech: &[&str]) -> Self {
        let unstyled = Self::default();
        let mut counts: FxHashMap<u32, [u16; 3]> = FxHashMap::default();
        let mut spoken_nouns: FxHashMap<String, usize> = FxHashMap::default();
        let written = summaries.iter().map(|&(side, text)| (side as usize, text));
        for (column, text) in written.chain(speech.iter().map(|&text| (SPEECH, text))) {
            let text = colloquial::tidy(&fold(text));
            let morphs = plain::morphs(&text, &unstyled);
            for key in words::of(&morphs, &Line::new(&morphs)).iter().flat_map(|word| word.keys).unique() {
                let count = &mut counts.entry(key).or_default()[column];
                *count = count.saturating_add(1);
            }
            let has_kana = |morph: &&Morph| morph.text.contains(|c| Script::of(c) == Script::Hiragana);
            for noun in morphs.iter().filter(|morph| column == SPEECH && morph.pos == Pos::Noun).filter(has_kana) {
                *spoken_nouns.entry(noun.text.to_string()).or_default() += 1;
            }
        }
        // A rare word's count would only tell that it comes from a training passage.
        counts.values_mut().filter(|counts| counts[SPEECH] < LEAST_PASSAGES).for_each(|counts| counts[SPEECH] = 0);
        let written = summaries.iter().map(|(_, text)| fold(text)).join("\n");
        let counts = counts.into_iter().filter(|(_, counts)| counts.iter().any(|&count| count > 1));
        Self { spellings: spellings(&written, spoken_nouns), keep_suru: keep_suru(&written), counts: counts.collect() }
    }

    /// How the newsletter spells `word`, if otherwise.
    pub fn spelling(&self, word: &str) -> Option<&str> {
        self.spellings.get(word).map(String::as_str)
    }

    /// Whether a sentence ends on this verbal noun without する.
    pub fn ends_bare(&self, noun: &str) -> bool {
        noun.chars().count() > 1 && self.keep_suru.binary_search(&key(noun)).is_err()
    }

    /// How many summaries of `side` have this key, how many of either side, and how much more often than speech.
    pub fn usage(&self, key: u32, side: Side) -> [f32; 3] {
        let counts = self.counts.get(&key).copied().unwrap_or_default().map(f32::from);
        let own = counts[side as usize];
        [own, counts[0] + counts[1], (own + 5.0) / (counts[SPEECH] + 5.0)]
    }
}

fn spellings(written: &str, spoken_nouns: FxHashMap<String, usize>) -> FxHashMap<String, String> {
    let is_kanji = |c: &char| Script::of(*c) == Script::Kanji;
    let without_kana = spoken_nouns.into_iter().filter(|&(_, count)| count >= LEAST_COUNT).filter_map(|(noun, _)| {
        let bare: String = noun.chars().filter(is_kanji).collect();
        // Only the kana of a compound verb's stem can go: 取り組み, but not 見直し or 考え方.
        let scripts = noun.chars().map(|c| is_kanji(&c)).collect_vec();
        (scripts == [true, false, true, false]).then_some((noun, bare))
    });
    let listed = VARIANTS.iter().map(|&(word, variant)| (word.to_owned(), variant.to_owned()));
    let count = |word: &str| written.matches(word).count();
    listed.chain(without_kana).filter(|(word, variant)| count(variant) >= count(word).max(LEAST_COUNT)).collect()
}

fn keep_suru(written: &str) -> Vec<u32> {
    let mut balance: FxHashMap<u32, i32> = FxHashMap::default();
    for sentence in written.split_inclusive('。') {
        match tokenize(shingi_core::text::tail(sentence, 10))[..] {
            [.., noun, suru, _] if suru.surface == "する" => *balance.entry(key(noun.surface)).or_default() += 1,
            [.., noun, _] if noun.pos == Pos::Noun => *balance.entry(key(noun.surface)).or_default() -= 1,
            _ => {}
        }
    }
    balance.into_iter().filter(|&(_, lead)| lead > 1).map(|(key, _)| key).sorted().collect()
}
