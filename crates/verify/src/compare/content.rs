//! What a claim says and the passage does not.

use super::align::Alignment;
use super::likeness::{Likeness, SAME};
use crate::statement::{Kind, Word, weight};
use crate::verdict::{Difference, Reason};

/// A stretch of the claim that lacks this much weight is an addition, not a rewording.
pub(super) const ADDED_STRETCH: f32 = 0.95;
/// Less is enough in what the claim says of its subject.
const ADDED_TO_COMMENT: f32 = 0.85;
/// A claim that lacks this share of its weight in all is not supported either.
const ADDED_SHARE: f32 = 0.28;
/// In such a claim, this much is enough.
const ADDED_TO_SPARSE: f32 = 0.8;
/// A name with less support than this is not even in the context.
const NAMED: f32 = 0.35;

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
                _ if is_judged || weight == 0.0 => open &= self.claim.weights[index] <= weight::VERB,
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
        gaps.iter().map(|gap| gap.weight).fold(0.0, f32::max).min(ADDED_TO_SPARSE)
    } else {
        ADDED_STRETCH
    };
    for gap in gaps
        .iter()
        .filter(|gap| gap.weight >= least || gap.last >= alignment.claim.comment && gap.weight >= ADDED_TO_COMMENT)
    {
        let span = words[gap.first].compound.cover(words[gap.last].compound);
        reasons.push(Reason::new(Difference::Added, span.slice(text), None));
    }
    // One word claims nothing.
    if alignment.claim.stands_alone && alignment.claimed().nth(1).is_none() && alignment.claim.person.is_none() {
        reasons.push(Reason::new(Difference::Unasserted, text.trim_end_matches('。'), None));
    }
    if reasons.is_empty() {
        reasons.extend(direction(alignment));
    }
    reasons
}

/// A predicate that has an opposite, such as 増える, needs evidence of its own.
fn direction(alignment: &Alignment) -> Option<Reason> {
    let mut last_words = alignment.claimed().rev().filter(|(_, word, _)| !word.is_auxiliary()).take(2).enumerate();
    let (_, (_, word, _)) = last_words.find(|&(from_end, (index, word, link))| {
        let is_opposed = link.is_some_and(|link| link.likeness == Likeness::Opposed);
        (from_end == 0 || word.is_verbal)
            && word.meaning.has_opposite()
            && !is_opposed
            && alignment.support(index) < SAME
    })?;
    Some(Reason::new(Difference::Added, word.phrase.slice(alignment.claim.text()), None))
}

/// A name has no paraphrase, so one that the record lacks is changed or added.
fn names(alignment: &Alignment) -> Vec<Reason> {
    let lacking = alignment.claimed().filter(|&(index, word, _)| {
        word.kind == Kind::Name && alignment.claim.weights[index] > weight::NOUN && alignment.support(index) < NAMED
    });
    let reason = |(index, word, _): (usize, &Word, _)| {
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
