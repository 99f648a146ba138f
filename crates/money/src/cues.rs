//! Families of words, which let a model carry what it learnt of one word over to the others.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use itertools::Itertools;
use shingi_japanese::words::rows;

/// The matcher, with the family of each of its words. It runs several times for each amount, which pays for a DFA.
static WORDS: LazyLock<(AhoCorasick, Vec<&str>)> = LazyLock::new(|| {
    let pairs =
        rows(include_str!("../words/cues.txt")).flat_map(|[name, words]| words.into_iter().cartesian_product(name));
    let (words, families): (Vec<_>, _) = pairs.unzip();
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::DFA));
    (builder.build(words).expect("short words"), families)
});

/// The names of the families that have a word in `folded`, each once.
pub(crate) fn cues(folded: &str) -> impl Iterator<Item = &'static str> + use<> {
    WORDS.0.find_iter(folded).map(|word| WORDS.1[word.pattern()]).sorted_unstable().dedup()
}
