//! Chooses at most one version of each sentence, for the highest expected F within the length.

use crate::request::Request;
use crate::versions::Version;

/// Plans whose lengths fall in the same one of this many bands compete.
const BANDS: usize = 24;
const SEEN_BITS: usize = 1024;
/// A word pays its way when its chance passes about half the F that is within reach.
const WORD_COST: f32 = 0.16;
/// The share of its chance that a word keeps when it comes again.
const REPEAT_SHARE: f32 = 0.08;
/// The chance that the clerk's summary has a point's mark too.
const MARK_CHANCE: f32 = 0.6;
/// What it is worth, in words, that the summary of a question asks something.
const ASKING_WORTH: f32 = 0.2;
/// Among plans of one length, it takes this many words for one that does not ask to beat one that does.
const ASKING_LEAD: f32 = 1.0;

/// A sentence on offer.
pub struct Offer<'a> {
    pub point: usize,
    pub versions: &'a [Version],
    /// How many things a version must name.
    pub substance: usize,
    /// Whether it asks too briefly to stand alone, as 「見解は」 does, and so must follow its point.
    pub is_tag: bool,
    pub asks: bool,
    /// Whether it is the second half of the sentence before, and cannot stand without it.
    pub continues: bool,
}

#[derive(Clone, Copy, Default)]
struct Plan {
    chars: usize,
    hits: f32,
    words: f32,
    points: usize,
    last_point: Option<usize>,
    asks: bool,
    /// The keys that it has, as a hashed set.
    seen: [u64; SEEN_BITS / 64],
    /// Its last choice, in the list of steps.
    step: Option<usize>,
}

impl Plan {
    fn worth(&self) -> f32 {
        self.hits - WORD_COST * self.words + f32::from(self.asks) * ASKING_LEAD
    }

    fn with(mut self, offer: &Offer, version: &Version, numbers_points: bool) -> Self {
        if self.last_point != Some(offer.point) {
            self.points += 1;
            // A lone point has no mark, so the second pays for both.
            let marks = [0, 0, 2].get(self.points).copied().unwrap_or(1) * usize::from(numbers_points);
            self.chars += marks * (3 + self.points.ilog10() as usize);
            self.words += marks as f32;
            self.hits += marks as f32 * MARK_CHANCE;
            self.last_point = Some(offer.point);
        }
        for &(key, chance) in &version.words {
            let (slot, bit) = (key as usize % SEEN_BITS / 64, 1 << (key % 64));
            self.hits += if self.seen[slot] & bit == 0 { chance } else { chance * REPEAT_SHARE };
            self.seen[slot] |= bit;
        }
        self.hits -= version.fault;
        if offer.asks && !self.asks {
            self.hits += ASKING_WORTH;
            self.asks = true;
        }
        self.words += version.words.len() as f32;
        self.chars += version.chars;
        self
    }
}

/// The chosen offers in order, each with its version, and the characters left.
pub fn choose<'a>(offers: &[Offer<'a>], request: &Request, words_per_char: f32) -> (Vec<(usize, &'a Version)>, usize) {
    let Request { length, numbers_points, .. } = *request;
    let longest: usize = offers.iter().filter_map(|offer| offer.versions.iter().map(|it| it.chars + 8).max()).sum();
    let band = length.min(longest).div_ceil(BANDS).max(1);
    let mut plans: Vec<Option<Plan>> = vec![None; BANDS + 1];
    let mut steps: Vec<(Option<usize>, usize, &Version)> = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let bases: Vec<Plan> = plans.iter().flatten().copied().chain([Plan::default()]).collect();
        let follows = |base: &&Plan| match offer {
            Offer { continues: true, .. } => base.step.is_some_and(|step| steps[step].1 + 1 == index),
            _ => !offer.is_tag || base.last_point == Some(offer.point),
        };
        for base in bases.iter().filter(follows).collect::<Vec<_>>() {
            let fits =
                |version: &&Version| base.chars + version.chars <= length && version.substance >= offer.substance;
            for version in offer.versions.iter().filter(fits) {
                let plan = base.with(offer, version, numbers_points);
                let Some(best) = plans.get_mut(plan.chars / band).filter(|_| plan.chars <= length) else { continue };
                if best.as_ref().is_none_or(|best| plan.worth() > best.worth()) {
                    *best = Some(Plan { step: Some(steps.len()), ..plan });
                    steps.push((base.step, index, version));
                }
            }
        }
    }
    let expected_f = |plan: &&Plan| plan.hits / (plan.words + words_per_char * length as f32);
    // The summary of a question asks something if it can.
    let best = plans.iter().flatten().max_by(|a, b| a.asks.cmp(&b.asks).then(expected_f(a).total_cmp(&expected_f(b))));
    let path = std::iter::successors(best.and_then(|plan| plan.step), |&step| steps[step].0);
    let mut chosen: Vec<_> = path.map(|step| (steps[step].1, steps[step].2)).collect();
    chosen.reverse();
    (chosen, length - best.map_or(0, |plan| plan.chars))
}
