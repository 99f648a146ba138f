//! Chooses at most one version of each sentence, for the highest expected F within the length.

use crate::compress::Version;

/// Plans whose lengths fall in the same one of this many bands compete.
const BANDS: usize = 24;
const SEEN_BITS: usize = 1024;

pub fn knob(name: &str, default: f32) -> f32 {
    static K: std::sync::LazyLock<std::collections::HashMap<String, f32>> = std::sync::LazyLock::new(|| {
        std::env::vars().filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?))).collect()
    });
    K.get(name).copied().unwrap_or(default)
}

/// A sentence on offer.
pub struct Offer {
    pub point: usize,
    pub versions: Vec<Version>,
    /// Whether it is a 「見解は」, which says nothing but turns what it follows into a question.
    pub is_tag: bool,
}

#[derive(Clone, Copy)]
struct Plan {
    chars: usize,
    hits: f32,
    words: f32,
    points: usize,
    last_point: Option<usize>,
    /// The keys that it has, as a hashed set.
    seen: [u64; SEEN_BITS / 64],
    /// Its last choice, in the list of steps.
    step: Option<usize>,
}

/// The mark that opens point `number`.
pub fn mark(number: usize) -> String {
    format!("〔{number}〕")
}

impl Plan {
    fn worth(&self) -> f32 {
        self.hits - 0.16 * self.words
    }

    fn with(mut self, offer: &Offer, version: &Version, repeat: f32, markp: f32, cost: f32) -> Self {
        if self.last_point != Some(offer.point) {
            self.points += 1;
            // A lone point has no mark, so the second pays for both.
            let marks = [0, 0, 2].get(self.points).copied().unwrap_or(1);
            self.chars += marks * (3 + self.points.ilog10() as usize);
            self.words += marks as f32;
            self.hits += marks as f32 * markp;
            self.last_point = Some(offer.point);
        }
        for &(key, chance) in &version.words {
            let (slot, bit) = (key as usize % SEEN_BITS / 64, 1 << (key % 64));
            self.hits += if self.seen[slot] & bit == 0 { chance } else { chance * repeat };
            self.seen[slot] |= bit;
        }
        self.hits -= if offer.is_tag { 0.0 } else { cost };
        self.words += version.words.len() as f32;
        self.chars += version.chars;
        self
    }
}

/// The chosen offers in order, each with its version. `reference` is how many words a clerk would
/// write, and a version needs `substance` words that name something.
pub fn choose(offers: &[Offer], length: usize, reference: f32, substance: usize) -> Vec<(usize, &Version)> {
    let (repeat, markp, cost) = (knob("repeat", 0.2), knob("mark", 0.6), knob("cost", 0.05));
    let empty =
        Plan { chars: 0, hits: 0.0, words: 0.0, points: 0, last_point: None, seen: [0; SEEN_BITS / 64], step: None };
    let longest: usize = offers.iter().filter_map(|offer| offer.versions.iter().map(|it| it.chars + 8).max()).sum();
    let band = length.min(longest).div_ceil(BANDS).max(1);
    let mut plans: Vec<Option<Plan>> = vec![None; BANDS + 1];
    let mut steps: Vec<(Option<usize>, usize, &Version)> = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let bases: Vec<Plan> = plans.iter().flatten().copied().chain([empty]).collect();
        for base in bases.iter().filter(|base| !offer.is_tag || base.last_point == Some(offer.point)) {
            let fits = |version: &&Version| {
                base.chars + version.chars <= length && (offer.is_tag || version.substance >= substance)
            };
            for version in offer.versions.iter().filter(fits) {
                let plan = base.with(offer, version, repeat, markp, cost);
                let Some(best) = plans.get_mut(plan.chars / band).filter(|_| plan.chars <= length) else { continue };
                if best.as_ref().is_none_or(|best| plan.worth() > best.worth()) {
                    *best = Some(Plan { step: Some(steps.len()), ..plan });
                    steps.push((base.step, index, version));
                }
            }
        }
    }
    let expected_f = |plan: &&Plan| plan.hits / (plan.words + reference);
    let best = plans.iter().flatten().max_by(|a, b| expected_f(a).total_cmp(&expected_f(b)));
    let path = std::iter::successors(best.and_then(|plan| plan.step), |&step| steps[step].0);
    let mut chosen: Vec<_> = path.map(|step| (steps[step].1, steps[step].2)).collect();
    chosen.reverse();
    chosen
}
