//! Finds, for each word of a claim, the word of the passage that it retells.

use itertools::Itertools;

use super::likeness::{Likeness, SAME};
use super::{Passage, Recorded};
use crate::claim::Claim;
use crate::statement::Word;

/// What a word counts for when only the text around the passage has it.
const FROM_CONTEXT: f32 = 0.6;
/// An opposite word or another value wins a link only where its neighbours fit this much better.
const OPPOSED: f32 = 0.6;
/// How many words on either side of a claimed word help to place it.
const REACH: usize = 12;

/// A claimed word's counterpart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Its index in [`Alignment::record`].
    pub to: usize,
    pub likeness: Likeness,
    /// How well the words around the two agree; about 1 for one shared neighbour.
    pub anchoring: f32,
}

pub(crate) struct Alignment<'a> {
    pub claim: &'a Claim,
    pub passage: &'a Passage<'a>,
    /// The words of the passage.
    pub record: Vec<Recorded<'a>>,
    /// One for each word of the claim.
    pub links: Vec<Option<Link>>,
}

impl<'a> Alignment<'a> {
    pub fn new(claim: &'a Claim, passage: &'a Passage<'a>) -> Self {
        let mut record = Vec::new();
        for (index, sentence) in passage.sentences.iter().enumerate() {
            let statement = sentence.statement;
            record.extend(statement.words.iter().map(|word| Recorded {
                word,
                sentence: index,
                text: statement.text(),
                nearness: sentence.nearness,
                slip: sentence.slips.iter().find(|slip| slip.span.overlaps(statement.source_span(word))),
            }));
        }
        let candidates_of = |word: &Word| -> Vec<(usize, Likeness)> {
            let all = record.iter().map(|recorded| Likeness::of(word, recorded)).enumerate();
            all.filter(|&(_, likeness)| likeness != Likeness::Alike(0.0)).collect()
        };
        let candidates: Vec<_> = claim.words().iter().map(candidates_of).collect();
        let mut alignment = Self { claim, passage, record, links: Vec::new() };
        alignment.link(&candidates);
        alignment
    }

    /// Links the surest pairs first, so that a word which is spoken for opposes nothing.
    fn link(&mut self, candidates: &[Vec<(usize, Likeness)>]) {
        let mut pairs = Vec::new();
        for (from, options) in candidates.iter().enumerate() {
            for &(to, likeness) in options {
                let anchoring = self.anchoring(candidates, from, to);
                let strength = if likeness == Likeness::Opposed { OPPOSED } else { likeness.support().powi(2) };
                let (claimed, recorded) = (&self.claim.words()[from], self.record[to].word);
                let same_form =
                    f32::from(claimed.polarity == recorded.polarity) + f32::from(claimed.role == recorded.role);
                let score = strength * (0.5 + anchoring + 0.1 * same_form) * self.record[to].nearness;
                pairs.push((score, from, Link { to, likeness, anchoring }));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.links = vec![None; candidates.len()];
        let mut taken = vec![false; self.record.len()];
        let is_echoed = |to: usize| candidates.iter().flatten().any(|it| it.0 == to && it.1.support() >= 0.9);
        for (_, from, link) in pairs {
            let is_figure = self.claim.words()[from].figure().is_some();
            let is_stray = link.likeness == Likeness::Opposed
                && (taken[link.to] || !is_figure && (link.anchoring < 0.5 || is_echoed(link.to)));
            if self.links[from].is_none() && !is_stray {
                self.links[from] = Some(link);
                taken[link.to] |= link.likeness.support() >= SAME;
            }
        }
    }

    fn anchoring(&self, candidates: &[Vec<(usize, Likeness)>], from: usize, to: usize) -> f32 {
        let near = from.saturating_sub(REACH)..candidates.len().min(from + REACH + 1);
        let pull = |other: usize| {
            let closeness = |&(at, likeness): &(usize, Likeness)| {
                let same_sentence = self.record[at].sentence == self.record[to].sentence;
                let same_side = (at < to) == (other < from);
                let distance = (at.abs_diff(to) * other.abs_diff(from)) as f32;
                likeness.support() * if same_sentence { 1.0 } else { 0.3 } * if same_side { 1.0 } else { 0.6 }
                    / distance.sqrt()
            };
            let best = candidates[other].iter().filter(|it| it.0 != to).map(closeness).fold(0.0, f32::max);
            best * self.claim.weights[other].clamp(0.3, 1.0)
        };
        near.filter(|&other| other != from).map(pull).sum()
    }

    /// The claimed words that need evidence, each with its index and its link.
    pub fn claimed(&self) -> impl DoubleEndedIterator<Item = (usize, &'a Word, Option<Link>)> {
        let all = self.claim.words().iter().enumerate().map(|(index, word)| (index, word, self.links[index]));
        all.filter(|&(index, ..)| self.claim.weights[index] > 0.0)
    }

    /// The recorded word that says the same as claimed word `index`.
    pub fn echo(&self, index: usize) -> Option<&Recorded<'a>> {
        self.links[index].filter(|link| link.likeness.support() >= SAME).map(|link| &self.record[link.to])
    }

    /// How far the passage or its context has claimed word `index`, from 0 to 1.
    pub fn support(&self, index: usize) -> f32 {
        let word = &self.claim.words()[index];
        let written = word.span.slice(self.claim.text());
        let linked = self.links[index].map_or(0.0, |link| link.likeness.support());
        // The dictionary may cut the same characters differently in the two texts.
        let is_spelled_out = || self.passage.sentences.iter().any(|it| it.statement.text().contains(written));
        if linked >= SAME || word.figure().is_none() && is_spelled_out() {
            1.0
        } else if self.passage.context.contains(written) {
            linked.max(FROM_CONTEXT)
        } else {
            linked
        }
    }

    fn share(&self, credit: impl Fn(usize) -> f32) -> f32 {
        let weights = &self.claim.weights;
        let credited: f32 = weights.iter().enumerate().map(|(index, weight)| weight * credit(index)).sum();
        // A claim of next to no content is evidence of nothing.
        credited / weights.iter().sum::<f32>().max(1.0)
    }

    pub fn coverage(&self) -> f32 {
        self.share(|index| self.support(index))
    }

    /// Like coverage, but near words count for more, and a word's opposite places it too.
    pub fn fit(&self) -> f32 {
        self.share(|index| match self.links[index] {
            Some(Link { to, likeness, anchoring }) => {
                let degree =
                    if likeness == Likeness::Opposed { 0.7 } else { likeness.support().max(0.7 * self.support(index)) };
                degree * self.record[to].nearness * (0.8 + 0.2 * anchoring.min(1.0))
            }
            None => 0.7 * self.support(index),
        })
    }

    /// The sentences that hold a fair part of the claim, or a figure of it.
    pub fn sentences(&self) -> Vec<usize> {
        let mut held = vec![0.0; self.passage.sentences.len()];
        for (index, _, link) in self.claimed() {
            if let Some(link) =
                link.filter(|link| link.likeness == Likeness::Opposed || link.likeness.support() >= SAME)
            {
                held[self.record[link.to].sentence] += self.claim.weights[index];
            }
        }
        let most = held.iter().copied().fold(0.0, f32::max);
        held.iter().positions(|&weight| weight > 0.0 && weight >= most.min(1.0)).collect()
    }
}
