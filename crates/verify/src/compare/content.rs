//! What a claim says and the passage does not.

use super::Alignment;
use super::likeness::Likeness;
use crate::statement::Kind;
use crate::{Difference, Reason};

/// A stretch of the claim that lacks this much weight is an addition, not a rewording.
const ADDED_STRETCH: f32 = 1.5;
/// A claim that lacks this share of its weight in all is not supported either.
const ADDED_SHARE: f32 = 0.28;

/// Neighbouring claimed words that the passage lacks.
pub(crate) struct Gap {
    first: usize,
    last: usize,
    pub weight: f32,
}

impl Alignment<'_> {
    pub(crate) fn gaps(&self) -> Vec<Gap> {
        let mut gaps: Vec<Gap> = Vec::new();
        let mut open = false;
        for (index, word, link) in self.claimed() {
            let is_judged = word.figure().is_some() || link.is_some_and(|link| link.likeness == Likeness::Opposed);
            let weight = self.claim.weights[index] * (1.0 - self.support(index));
            match gaps.last_mut() {
                _ if is_judged || weight == 0.0 => open &= self.claim.weights[index] < 0.5,
                Some(gap) if open => (gap.last, gap.weight) = (index, gap.weight + weight),
                _ => {
                    gaps.push(Gap { first: index, last: index, weight });
                    open = true;
                }
            }
        }
        gaps
    }
}

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    let (words, text) = (alignment.claim.words(), alignment.claim.text());
    let mut reasons = names(alignment);
    let gaps = alignment.gaps();
    let lacking = gaps.iter().map(|gap| gap.weight).sum::<f32>() / alignment.claim.weights.iter().sum::<f32>();
    let least = if lacking >= ADDED_SHARE {
        gaps.iter().map(|gap| gap.weight).fold(0.0, f32::max).min(0.8)
    } else {
        ADDED_STRETCH
    };
    for gap in gaps.iter().filter(|gap| gap.weight >= least) {
        let span = words[gap.first].compound.cover(words[gap.last].compound);
        reasons.push(Reason::new(Difference::Added, span.slice(text), None));
    }
    reasons
}

/// A name has no paraphrase, so one that the record lacks is changed or added.
fn names(alignment: &Alignment) -> Vec<Reason> {
    let lacking = alignment.claimed().filter(|&(index, word, _)| {
        word.kind == Kind::Name && alignment.claim.weights[index] > 1.0 && alignment.support(index) < 0.5
    });
    let reason = |(index, word, _): (usize, &crate::statement::Word, _)| {
        let beside = |neighbour: Option<usize>, step: isize| {
            let link = (*alignment.links.get(neighbour?)?)?;
            let other = alignment.record.get(link.to.checked_add_signed(step)?)?;
            (other.word.kind == Kind::Name).then(|| other.quote(other.word.compound))
        };
        let recorded = beside(Some(index + 1), -1).or_else(|| beside(index.checked_sub(1), 1));
        let kind = if recorded.is_some() { Difference::Name } else { Difference::Added };
        Reason::new(kind, word.compound.slice(alignment.claim.text()), recorded)
    };
    lacking.map(reason).collect()
}
