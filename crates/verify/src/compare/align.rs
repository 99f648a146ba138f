//! Finds, for each word of a claim, the word of the passage that it retells.

use std::ops::Range;

use itertools::Itertools;
use shingi_learn::linear::argmax;

use super::excerpt::{Excerpt, Recorded};
use super::likeness::{IDENTICAL, Likeness, SAME, SYNONYM};
use crate::claim::Claim;
use crate::statement::{Kind, Word, weight};
use crate::verdict::{Difference, Reason};

/// What a word counts for when it is only somewhere near. The subject of a claim is often named
/// earlier in the speech or in the question; what is said of it must be in the passage.
const SUBJECT_FROM_CONTEXT: f32 = 0.7;
const REST_FROM_CONTEXT: f32 = 0.4;
/// An opposite word or another value wins a link only where its neighbours fit this much better.
const OPPOSED_WORD: f32 = 0.75;
const OPPOSED_FIGURE: f32 = 0.65;
/// A link with less anchoring than this may be chance: the same word, said of something else.
pub(super) const ANCHORED: f32 = 0.5;
/// An opposite word needs this much anchoring, and a word that only shares a kanji this much.
const ANCHORED_OPPOSITE: f32 = 0.7;
const ANCHORED_BY_KANJI: f32 = 0.8;
/// How far a passage is placed by another value, by an opposite word, and by a word that is only in its context.
const PLACED_BY_FIGURE: f32 = 0.45;
const PLACED_BY_OPPOSITE: f32 = 0.7;
const PLACED_BY_CONTEXT: f32 = 0.7;
/// A sentence that holds this much weight of a claim is part of its evidence.
const HELD: f32 = 0.9;
/// What is left of a link to a word that is only asked, supposed or mentioned, when the claim asserts its own.
const UNASSERTED: f32 = 0.8;
/// What is left of a link from a predicate to a like word that only qualifies a noun: 周知する and 広報紙.
const WITHIN_COMPOUND: f32 = 0.5;
/// How many words on either side of a claimed word help to place it.
const REACH: usize = 12;

/// A claimed word's counterpart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    /// Its index in [`Alignment::record`].
    pub to: usize,
    pub likeness: Likeness,
    /// How well the words around the two agree; about 1 for one shared neighbour.
    pub anchoring: f32,
}

pub(crate) struct Alignment<'a> {
    pub claim: &'a Claim,
    pub excerpt: &'a Excerpt<'a>,
    /// The words of the passage.
    pub record: Vec<Recorded<'a>>,
    /// The bare words of the claim, and those of the passage.
    pub ours: Vec<&'a Word>,
    pub theirs: Vec<&'a Word>,
    /// For each word of the claim, those of the passage that are like it or opposed to it.
    candidates: Vec<Vec<(usize, Likeness)>>,
    /// One for each word of the claim.
    pub links: Vec<Option<Match>>,
}

impl<'a> Alignment<'a> {
    pub fn new(claim: &'a Claim, excerpt: &'a Excerpt<'a>) -> Self {
        let record = excerpt.words();
        let candidates_of = |word: &Word| {
            let all = record.iter().map(|recorded| Likeness::of(word, recorded)).enumerate();
            all.filter(|&(_, likeness)| likeness != Likeness::Alike(0.0)).collect()
        };
        let candidates = claim.words().iter().map(candidates_of).collect();
        let (ours, theirs) = (claim.words().iter().collect(), record.iter().map(|it| it.word).collect());
        let mut alignment = Self { claim, excerpt, record, ours, theirs, candidates, links: Vec::new() };
        alignment.link();
        alignment
    }

    /// Links the surest pairs first, so that a word which is spoken for opposes nothing.
    fn link(&mut self) {
        let (candidates, mut pairs) = (&self.candidates, Vec::new());
        for (from, options) in candidates.iter().enumerate() {
            for &(to, likeness) in options {
                let anchoring = self.anchoring(from, to);
                let (claimed, recorded) = (&self.claim.words()[from], self.record[to].word);
                let strength = match likeness {
                    Likeness::Alike(degree)
                        if degree < IDENTICAL && claimed.is_predicate && !recorded.ends_compound() =>
                    {
                        degree.powf(1.5) * WITHIN_COMPOUND
                    }
                    Likeness::Alike(degree) => degree.powf(1.5),
                    Likeness::Opposed if claimed.figure().is_some() => OPPOSED_FIGURE,
                    // A claim about 歳出 is about that, wherever the passage turns to it.
                    Likeness::Opposed
                        if claimed.kind == Kind::Noun
                            && !claimed.is_predicate
                            && options.iter().any(|it| it.1.support() == 1.0) =>
                    {
                        OPPOSED_WORD / 2.0
                    }
                    Likeness::Opposed => OPPOSED_WORD,
                };
                let same_form =
                    f32::from(claimed.is_denied == recorded.is_denied) + f32::from(claimed.role == recorded.role);
                let strength = strength
                    * if claimed.stage.is_asserted() && !recorded.stage.is_asserted() { UNASSERTED } else { 1.0 };
                let score = strength * (0.5 + anchoring + 0.1 * same_form) * self.record[to].nearness;
                pairs.push((score, from, Match { to, likeness, anchoring }));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.links = vec![None; candidates.len()];
        let mut taken = vec![false; self.record.len()];
        let is_repeated = |to: usize| candidates.iter().flatten().any(|it| it.0 == to && it.1.support() >= IDENTICAL);
        for (_, from, link) in pairs {
            let is_figure = self.claim.words()[from].figure().is_some();
            let is_stray = match link.likeness {
                Likeness::Opposed => {
                    taken[link.to] || !is_figure && (link.anchoring < ANCHORED_OPPOSITE || is_repeated(link.to))
                }
                Likeness::Alike(degree) => degree < IDENTICAL && taken[link.to] && !self.shares_compound(from, link.to),
            };
            if self.links[from].is_none() && !is_stray {
                self.links[from] = Some(link);
                taken[link.to] |= link.likeness.support() >= SAME;
            }
        }
    }

    /// Whether a neighbour in the same compound is what took `to`, as when 小中 and 学生 retell one word.
    fn shares_compound(&self, from: usize, to: usize) -> bool {
        let words = self.claim.words();
        words
            .iter()
            .zip(&self.links)
            .any(|(word, link)| word.compound == words[from].compound && link.is_some_and(|link| link.to == to))
    }

    fn anchoring(&self, from: usize, to: usize) -> f32 {
        let candidates = &self.candidates;
        let near = from.saturating_sub(REACH)..candidates.len().min(from + REACH + 1);
        let pull = |other: usize| {
            let closeness = |&(at, likeness): &(usize, Likeness)| {
                let (here, there) = (&self.record[to], &self.record[at]);
                let tie = if here.clause == there.clause {
                    1.0
                } else if here.sentence == there.sentence {
                    0.7
                } else {
                    0.25
                };
                let order = if (at < to) == (other < from) { 1.0 } else { 0.6 };
                likeness.support() * tie * order / ((at.abs_diff(to) * other.abs_diff(from)) as f32).sqrt()
            };
            let best = candidates[other].iter().filter(|it| it.0 != to).map(closeness).fold(0.0, f32::max);
            best * self.claim.weights[other].clamp(weight::LIGHT, weight::NOUN)
        };
        near.filter(|&other| other != from).map(pull).sum()
    }

    /// The claimed words that need evidence, each with its index and its link.
    pub fn claimed(&self) -> impl DoubleEndedIterator<Item = (usize, &'a Word, Option<Match>)> {
        let all = self.claim.words().iter().enumerate().map(|(index, word)| (index, word, self.links[index]));
        all.filter(|&(index, ..)| self.claim.weights[index] > 0.0)
    }

    /// The recorded word that says the same as claimed word `index`.
    pub fn counterpart(&self, index: usize) -> Option<&Recorded<'a>> {
        self.links.get(index)?.filter(|link| link.likeness.support() >= SAME).map(|link| &self.record[link.to])
    }

    /// Everywhere that the passage has a word at least this like claimed word `index`.
    pub fn matches(&self, index: usize, least: f32) -> impl Iterator<Item = usize> + Clone {
        self.candidates[index].iter().filter(move |it| it.1.support() >= least).map(|it| it.0)
    }

    /// Whether the claim has the recorded word `to`.
    pub fn matches_any(&self, to: usize) -> bool {
        (0..self.ours.len()).any(|index| self.matches(index, SAME).contains(&to))
    }

    /// The passage does not bear out the claimed words `first..=last`, and has the word `instead` where they would be.
    pub fn unproven(&self, first: usize, last: usize, instead: usize) -> Reason {
        let claimed = self.claim.quote(self.ours[first].compound.cover(self.ours[last].phrase));
        let recorded = self.record[instead].quote(self.theirs[instead].compound.cover(self.theirs[instead].phrase));
        Reason::new(Difference::Added, claimed, Some(recorded))
    }

    /// How far the passage or its context has claimed word `index`, from 0 to 1.
    pub fn support(&self, index: usize) -> f32 {
        let word = &self.claim.words()[index];
        let written = word.span.slice(self.claim.text());
        let link = self.links[index];
        let linked = link.map_or(0.0, |link| link.likeness.support());
        let is_long = written.chars().nth(1).is_some() && word.figure().is_none();
        // The dictionary may cut the same characters differently in the two texts.
        let is_spelled_out = || is_long && self.excerpt.sentences.iter().any(|it| it.0.text.contains(written));
        let is_beside_figure = |to: usize| {
            let mut figures =
                self.claimed().filter(|(_, other, _)| other.figure().is_some()).filter_map(|(.., link)| link);
            word.figure().is_none() && figures.any(|figure| self.record[figure.to].clause == self.record[to].clause)
        };
        let is_placed = link.is_some_and(|link| {
            link.anchoring >= ANCHORED
                || self.record[link.to].nearness == 1.0 && linked >= SYNONYM
                || is_beside_figure(link.to)
        });
        if linked >= SAME && is_placed || linked < IDENTICAL && is_spelled_out() {
            1.0
        } else if linked >= SAME || is_long && self.excerpt.context.contains(written) {
            if index < self.claim.comment { SUBJECT_FROM_CONTEXT } else { REST_FROM_CONTEXT }
        } else if link.is_some_and(|link| link.anchoring >= ANCHORED_BY_KANJI)
            && !matches!(word.kind, Kind::Noun | Kind::Name)
        {
            // A shared kanji hints at a shared meaning in 増やす and 増強, and not in 英語 and 中国語.
            linked
        } else {
            0.0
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
            Some(Match { to, likeness, anchoring }) => {
                let degree = match likeness {
                    Likeness::Opposed if self.record[to].word.figure().is_some() => PLACED_BY_FIGURE,
                    Likeness::Opposed => PLACED_BY_OPPOSITE,
                    Likeness::Alike(degree) => degree.max(PLACED_BY_CONTEXT * self.support(index)),
                };
                degree * self.record[to].nearness * (0.8 + 0.2 * anchoring.min(1.0))
            }
            None => PLACED_BY_CONTEXT * self.support(index),
        })
    }

    /// How much of the claim each sentence holds.
    fn held(&self) -> Vec<f32> {
        let mut held = vec![0.0; self.excerpt.sentences.len()];
        for (index, _, link) in self.claimed() {
            if let Some(link) =
                link.filter(|link| link.likeness == Likeness::Opposed || link.likeness.support() >= SAME)
            {
                held[self.record[link.to].sentence] += self.claim.weights[index] * link.anchoring.min(1.0);
            }
        }
        held
    }

    /// Where the words of `sentence` are in the record.
    pub fn words_of(&self, sentence: usize) -> Range<usize> {
        self.record.partition_point(|it| it.sentence < sentence)
            ..self.record.partition_point(|it| it.sentence <= sentence)
    }

    /// The sentence that holds the most of the claim.
    pub fn main_sentence(&self) -> usize {
        argmax(&self.held())
    }

    /// The sentences that hold a fair part of the claim.
    pub fn sentences(&self) -> Vec<usize> {
        let held = self.held();
        let most = held.iter().copied().fold(0.0, f32::max);
        held.iter().positions(|&weight| weight > 0.0 && weight >= most.min(HELD)).collect()
    }
}
