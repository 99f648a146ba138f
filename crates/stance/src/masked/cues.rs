//! The weighted phrases of `words/cues.txt`.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;
use shingi_core::text::tail;
use shingi_japanese::words::rows;

use super::focus::Proposer;

/// A speech gives its verdict at the end, so phrases in this many last characters count for more.
const CLOSE: usize = 150;
const CLOSE_WEIGHT: f32 = 1.5;
/// Evidence beyond this total adds less and less, since a long speech repeats itself.
const SATURATION: f32 = 8.0;

struct Cues {
    phrases: AhoCorasick,
    /// For each phrase, the log-odds on the executive's bills and on appeals.
    weights: Vec<[f32; 2]>,
}

static CUES: LazyLock<Cues> = LazyLock::new(|| {
    let (mut phrases, mut weights) = (Vec::new(), Vec::new());
    for [odds, listed] in rows(include_str!("../../words/cues.txt")) {
        let weight = [0, 1].map(|column| odds[column].parse().expect("a line starts with two weights"));
        phrases.extend(listed);
        weights.resize(phrases.len(), weight);
    }
    let phrases = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(phrases).expect("a small list");
    Cues { phrases, weights }
});

/// The log-odds that `text` is in favour.
pub(super) fn score(text: &str, proposer: Proposer) -> f32 {
    let mut repeats: FxHashMap<usize, f32> = FxHashMap::default();
    let (mut total, mut mass) = (0.0, 0.0);
    let close = text.len() - tail(text, CLOSE).len();
    for found in CUES.phrases.find_iter(text) {
        let phrase = found.pattern().as_usize();
        let [bill, appeal] = CUES.weights[phrase];
        let weight = match proposer {
            Proposer::Executive => bill,
            Proposer::Members => f32::midpoint(bill, appeal),
            Proposer::Appeal => appeal,
        };
        let repeat = repeats.entry(phrase).or_default();
        *repeat += 1.0;
        let place = if found.start() > close { CLOSE_WEIGHT } else { 1.0 };
        let value = weight * place / *repeat;
        (total, mass) = (total + value, mass + value.abs());
    }
    total / (1.0 + mass / SATURATION).sqrt()
}
