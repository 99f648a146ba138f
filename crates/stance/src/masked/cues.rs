//! The weighted phrases of `cues.txt`.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;

use super::Origin;

/// A speech gives its verdict at the end, so phrases in this many last bytes count for more.
const CLOSE: usize = 450;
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
    for line in include_str!("cues.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut fields = line.split(' ');
        let weight = [(); 2]
            .map(|()| fields.next().and_then(|field| field.parse().ok()).expect("a line starts with two weights"));
        phrases.extend(fields);
        weights.resize(phrases.len(), weight);
    }
    let phrases = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(phrases).expect("a small list");
    Cues { phrases, weights }
});

/// The log-odds that `text` is in favour.
pub(super) fn score(text: &str, origin: Origin) -> f32 {
    let mut repeats: FxHashMap<usize, f32> = FxHashMap::default();
    let (mut total, mut mass) = (0.0, 0.0);
    for found in CUES.phrases.find_iter(text) {
        let phrase = found.pattern().as_usize();
        let [bill, appeal] = CUES.weights[phrase];
        let weight = match origin {
            Origin::Executive => bill,
            Origin::Members => f32::midpoint(bill, appeal),
            Origin::Appeal => appeal,
        };
        let repeat = repeats.entry(phrase).or_default();
        *repeat += 1.0;
        let place = if text.len() - found.start() < CLOSE { CLOSE_WEIGHT } else { 1.0 };
        let value = weight * place / *repeat;
        (total, mass) = (total + value, mass + value.abs());
    }
    total / (1.0 + mass / SATURATION).sqrt()
}
