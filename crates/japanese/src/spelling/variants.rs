//! The spellings of one word, and the other names of one thing.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;
use shingi_core::text::Script;

use crate::words::rows;

pub(super) const NAMES: &str = include_str!("../../words/names.txt");
/// Where the two disagree, the first counts.
const TABLES: [&str; 2] =
    [include_str!("../../words/spellings.txt"), include_str!("../../words/sudachi/spellings.txt")];

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(Spellings::new);
static RESPELLING: LazyLock<Replacer> = LazyLock::new(|| Replacer::new(&FxHashMap::default()));
static REWORDING: LazyLock<Replacer> = LazyLock::new(|| {
    let names = rows(NAMES).flat_map(|[name, others]| {
        let name = name[0];
        others.into_iter().chain([name]).map(move |other| (other, name))
    });
    Replacer::new(&names.collect())
});

#[derive(Default)]
struct Spellings {
    /// For each spelling, its word's position in `words`.
    places: FxHashMap<&'static str, usize>,
    /// The spellings of each word, the usual one first.
    words: Vec<Vec<&'static str>>,
    /// Those that can be told without tokenising.
    clear_in_text: Vec<&'static str>,
}

impl Spellings {
    fn new() -> Self {
        let mut all = Self::default();
        for [usual, in_text, as_word] in TABLES.into_iter().flat_map(rows) {
            let row = || usual.iter().chain(&in_text).chain(&as_word).copied();
            let place = row().find_map(|it| all.places.get(it).copied()).unwrap_or(all.words.len());
            all.words.resize_with(all.words.len().max(place + 1), Vec::new);
            for spelling in row() {
                all.places.entry(spelling).or_insert_with(|| {
                    all.words[place].push(spelling);
                    place
                });
            }
            if !in_text.is_empty() {
                // The usual spelling is sought too, so that no shorter one is found inside it.
                all.clear_in_text.extend(usual.iter().chain(&in_text));
            }
        }
        all
    }
}

/// Every listed spelling of `word`, the usual one first. Empty if it has only one.
pub fn variants(word: &str) -> &'static [&'static str] {
    SPELLINGS.places.get(word).map_or(&[], |&place| &SPELLINGS.words[place])
}

/// The spelling that stands for all those of `word`. It is for comparing and not for showing: a noun's is the one
/// with the least hiragana, such as 取組 and ゴミ.
pub fn usual(word: &str) -> &str {
    variants(word).first().unwrap_or(&word)
}

/// Folded `text` with its nouns in their [`usual`] spelling. It does not tokenise, so it leaves verbs alone, and
/// kana that are often part of another word.
pub fn respell(text: &str) -> Cow<'_, str> {
    RESPELLING.replace(text)
}

/// As [`respell`], and with one name for each thing: 国民健康保険 for 国保, 無償 for 無料. This is for finding what a
/// text is about, and too loose for judging what it says.
pub fn reword(text: &str) -> Cow<'_, str> {
    REWORDING.replace(text)
}

struct Replacer {
    words: AhoCorasick,
    replacements: Vec<&'static str>,
}

impl Replacer {
    fn new(names: &FxHashMap<&'static str, &'static str>) -> Self {
        let words = || SPELLINGS.clear_in_text.iter().chain(names.keys());
        let name = |word: &'static str| names.get(word).or(names.get(usual(word))).copied().unwrap_or(usual(word));
        Self {
            words: AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(words()).expect("a short list"),
            replacements: words().map(|word| name(word)).collect(),
        }
    }

    fn replace<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let (mut replaced, mut copied) = (String::new(), 0);
        for found in self.words.find_iter(text) {
            let (word, replacement) = (&text[found.range()], self.replacements[found.pattern()]);
            if word != replacement && !splits_word(text, found.start()) && !splits_word(text, found.end()) {
                replaced.extend([&text[copied..found.start()], replacement]);
                copied = found.end();
            }
        }
        if copied == 0 { text.into() } else { (replaced + &text[copied..]).into() }
    }
}

/// Whether `at` is inside a run of katakana or of Latin letters: the クマ of マークマン is no bear.
fn splits_word(text: &str, at: usize) -> bool {
    let [before, after] = [text[..at].chars().next_back(), text[at..].chars().next()].map(|c| c.map(Script::of));
    before == after && matches!(before, Some(Script::Katakana | Script::Latin))
}
