//! The amounts of a meeting, each in its parsed sentence.

use std::iter::successors;

use rustc_hash::FxHashMap;
use shingi_core::text::{head, tail};
use shingi_core::{Amount, Meeting, Passage, Span, Speech};
use shingi_discourse::{OwnGovernment, Transcript, is_institution};
use shingi_japanese::{Pos, Predicate, Quantity, Sentence};

use crate::figure::significant_digits;

/// How many bunsetsu before a measured noun may be part of its name.
const LONGEST_NAME: usize = 4;
/// How many bunsetsu before an amount may say whose it is.
const OWNER_REACH: usize = 30;

/// An amount in its surroundings.
#[derive(Clone, Copy)]
pub struct SpokenAmount<'a> {
    /// Where it was said.
    pub meeting: &'a Meeting,
    /// The position of its speech.
    pub speech: usize,
    /// As bytes of that speech.
    pub amount: Amount,
    pub(crate) sentence: Sentence<'a>,
    pub(crate) quantity: Quantity,
    /// Whether the government last named in its sentence is the assembly's own.
    pub(crate) is_own_governments: Option<bool>,
    /// The amounts before and after it in its sentence.
    pub(crate) previous: Option<Amount>,
    pub(crate) next: Option<Amount>,
    /// Where the same figure was first said, unless it is too round to be recognised.
    pub(crate) first_said: Option<Passage>,
}

impl<'a> SpokenAmount<'a> {
    /// Those that `find` gives, in order, for the position and text of each speech. Only their sentences are parsed.
    pub fn all(transcript: &'a Transcript, find: impl Fn(usize, &str) -> Vec<Amount>) -> Vec<Self> {
        let (meeting, mut all, mut first_said) = (transcript.meeting(), Vec::new(), FxHashMap::default());
        let government = OwnGovernment::of(meeting);
        for (speech, said) in meeting.speeches.iter().enumerate() {
            let amounts = find(speech, &said.text);
            for (index, &amount) in amounts.iter().enumerate() {
                let here = Passage { speech, span: amount.span };
                let Some(sentence) = transcript.sentences_in(here).next() else { continue };
                let beside = |at: usize| amounts.get(at).copied().filter(|it| sentence.span().contains(it.span));
                let figure = amount.yen.filter(|&yen| significant_digits(yen) > 1);
                let quantity = sentence.quantity_of(amount).unwrap_or(amount.into());
                all.push(Self {
                    meeting,
                    speech,
                    amount,
                    sentence,
                    quantity,
                    is_own_governments: government_before(sentence, quantity.bunsetsu)
                        .map(|it| government.is_called(&it)),
                    previous: index.checked_sub(1).and_then(beside),
                    next: beside(index + 1),
                    first_said: figure.map(|yen| *first_said.entry(yen).or_insert(here)).filter(|&first| first != here),
                });
            }
        }
        all
    }

    pub(crate) fn said(&self) -> &'a Speech {
        &self.meeting.speeches[self.speech]
    }

    pub(crate) fn text(&self) -> &'a str {
        &self.said().text
    }

    /// Its sentence, and the rest of an amount that runs over a line.
    pub(crate) fn bounds(&self) -> Span {
        self.sentence.span().cover(self.amount.span)
    }

    /// At most `count` characters of its sentence, up to the amount.
    pub(crate) fn before(&self, count: usize) -> &'a str {
        tail(&self.text()[self.bounds().start..self.amount.span.start], count)
    }

    /// At most `count` characters of its sentence, from the amount on.
    pub(crate) fn after(&self, count: usize) -> &'a str {
        head(&self.text()[self.amount.span.end..self.bounds().end], count)
    }

    /// The text of the sentence that is `step` sentences on, or nothing.
    pub(crate) fn neighbour(&self, step: isize) -> &'a str {
        let index = self.sentence.index().checked_add_signed(step);
        index.and_then(|index| self.sentence.document().sentence(index)).map_or("", Sentence::text)
    }

    /// The noun that it measures, with what modifies that: 町民プールの改修.
    pub(crate) fn measured(&self) -> &'a str {
        let noun = self.quantity.measures.and_then(|noun| Some((noun, self.sentence.bunsetsu_at(noun.end - 1)?)));
        let Some((noun, at)) = noun else { return "" };
        let modifies = |&it: &usize| self.sentence.heads()[it] <= at && it != self.quantity.bunsetsu;
        let first = (0..at).rev().take(LONGEST_NAME).take_while(modifies).last();
        first.map_or(noun, |first| self.sentence.bunsetsu()[first].span.cover(noun)).slice(self.text())
    }

    /// The predicate of its own clause, and then those of the clauses that govern that.
    pub(crate) fn predicates(&self) -> impl Iterator<Item = &'a Predicate> {
        let (all, heads) = (self.sentence.predicates(), self.sentence.heads());
        let above = successors(Some(self.quantity.bunsetsu), |&at| heads.get(at).copied());
        above.filter_map(|at| Some(&all[all.binary_search_by_key(&at, |it| it.bunsetsu).ok()?]))
    }
}

/// The last government that `sentence` names before its bunsetsu `end`.
fn government_before(sentence: Sentence, end: usize) -> Option<String> {
    sentence.bunsetsu()[..end].iter().rev().take(OWNER_REACH).find_map(|bunsetsu| {
        let words = &sentence.tokens()[bunsetsu.tokens.start..=bunsetsu.word];
        let last = words.last().filter(|last| last.pos == Pos::Noun && is_institution(last.surface()));
        last.map(|_| words.iter().map(|word| word.surface()).collect())
    })
}
