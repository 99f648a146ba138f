//! Who does what to whom: a noun in a slot that the passage gives to another.

use std::ops::Range;

use itertools::Itertools;
use shingi_core::Span;

use super::likeness::{Likeness, SAME, SYNONYM};
use super::{Alignment, Recorded};
use crate::statement::{Kind, Role, Word};
use crate::{Difference, Reason, speaker};

/// How the names of people and bodies end.
const PARTY_ENDINGS: [char; 22] = [
    '都', '道', '府', '県', '市', '区', '町', '村', '国', '省', '庁', '局', '会', '体', '者', '民', '党', '盟', '社',
    '校', '察', '委',
];

/// A run of nouns with its particle.
struct Argument {
    words: Range<usize>,
    role: Role,
    /// The word after it and the predicate after it, one of which it depends on.
    heads: [usize; 2],
    /// Whether that predicate is passive.
    is_passive: bool,
}

fn arguments(words: &[&Word]) -> Vec<Argument> {
    let mut found = Vec::new();
    for (last, word) in words.iter().enumerate().filter(|(_, word)| word.kind != Kind::Verb && !word.ends_sentence) {
        let Some(role) = word.particle.filter(|&role| role != Role::Other) else { continue };
        let first = last
            - words[..last]
                .iter()
                .rev()
                .take_while(|other| other.compound == word.compound && !other.ends_sentence)
                .count();
        let predicate = (last + 1..words.len())
            .find(|&at| words[at].is_predicate && (words[at].kind != Kind::Quality || words[at].ends_clause()))
            .unwrap_or(last);
        let heads = [last + 1, if role == Role::Of { last + 1 } else { predicate }];
        found.push(Argument { words: first..last + 1, role, heads, is_passive: words[predicate].is_passive });
    }
    found
}

struct Slots<'a> {
    alignment: &'a Alignment<'a>,
    claimed: Vec<Argument>,
    recorded: Vec<Argument>,
}

pub(super) fn difference(alignment: &Alignment) -> Option<Reason> {
    let claim = alignment.claim;
    let claimed = arguments(&claim.words()[..claim.reported].iter().collect_vec());
    let mut recorded = arguments(&alignment.record.iter().map(|recorded| recorded.word).collect_vec());
    let used = alignment.sentences();
    recorded.retain(|argument| used.contains(&alignment.record[argument.words.start].sentence));
    let slots = Slots { alignment, claimed, recorded };
    slots.claimed.iter().find_map(|argument| slots.taken(argument).or_else(|| slots.reversed(argument)))
}

/// Whether a name that ends in `last` is that of a person or a body.
pub(super) fn is_party(last: &Word) -> bool {
    last.kind == Kind::Name || last.key.ends_with(PARTY_ENDINGS) || speaker::is_person(&last.key)
}

fn is_actor(role: Role) -> bool {
    matches!(role, Role::Subject | Role::Topic)
}

fn same_role(a: Role, b: Role) -> bool {
    a == b || is_actor(a) && is_actor(b)
}

impl Slots<'_> {
    /// The share of each that has its like in the other.
    fn likeness(&self, claimed: &Argument, recorded: &Argument) -> [f32; 2] {
        let (ours, theirs) =
            (&self.alignment.claim.words()[claimed.words.clone()], &self.alignment.record[recorded.words.clone()]);
        let alike = |word: &Word, other| Likeness::of(word, other).support() >= SAME;
        let share = |words: Vec<(&Word, bool)>| {
            let weigh =
                |only_held: bool| words.iter().filter(|it| it.1 || !only_held).map(|it| it.0.weight()).sum::<f32>();
            weigh(true) / weigh(false)
        };
        [
            share(ours.iter().map(|word| (word, theirs.iter().any(|other| alike(word, other)))).collect()),
            share(theirs.iter().map(|other| (other.word, ours.iter().any(|word| alike(word, other)))).collect()),
        ]
    }

    /// Whether the two name the same thing, one perhaps more fully.
    fn is_same(&self, claimed: &Argument, recorded: &Argument) -> bool {
        let [ours, theirs] = self.likeness(claimed, recorded);
        ours.max(theirs) > 0.8 && ours.min(theirs) > 0.3 || ours.min(theirs) > 0.55
    }

    /// Whether a claimed argument is a person or a body.
    fn is_party(&self, claimed: &Argument) -> bool {
        is_party(&self.alignment.claim.words()[claimed.words.end - 1])
    }

    fn is_alike(&self, claimed: usize, recorded: usize) -> bool {
        let pair = self.alignment.claim.words().get(claimed).zip(self.alignment.record.get(recorded));
        pair.is_some_and(|(word, other)| word.weight() > 0.2 && Likeness::of(word, other).support() >= SYNONYM)
    }

    fn shares_head(&self, claimed: &Argument, recorded: &Argument) -> bool {
        claimed.heads.into_iter().zip(recorded.heads).any(|(ours, theirs)| self.is_alike(ours, theirs))
    }

    /// Whether the claimed argument's predicate is in the recorded one's clause, or for は its sentence.
    fn shares_predicate(&self, claimed: &Argument, recorded: &Argument) -> bool {
        let (predicate, rest) =
            (&self.alignment.claim.words()[claimed.heads[1]], &self.alignment.record[recorded.words.start..]);
        let reaches = |it: &&Recorded| {
            if recorded.role == Role::Topic { it.sentence == rest[0].sentence } else { it.clause == rest[0].clause }
        };
        rest.iter().take_while(reaches).any(|it| Likeness::of(predicate, it).support() >= SAME)
    }

    /// The passage fills the slot of `argument` with what the claim puts in another.
    fn taken(&self, argument: &Argument) -> Option<Reason> {
        let in_role = |recorded: &&Argument| {
            same_role(recorded.role, argument.role) && recorded.is_passive == argument.is_passive
        };
        let rivals =
            self.recorded.iter().filter(in_role).filter(|recorded| self.shares_head(argument, recorded)).collect_vec();
        let is_own = |it: &Argument| {
            it.role == argument.role
                && it.role == Role::Object
                && self.is_same(argument, it)
                && self.shares_predicate(argument, it)
        };
        if rivals.iter().any(|rival| self.is_same(argument, rival)) || self.recorded.iter().any(is_own) {
            return None;
        }
        rivals.into_iter().find_map(|rival| {
            // "A is flat, B is falling" does not say that B is flat.
            let is_parallel = |it: &Argument| {
                let (ours, theirs) =
                    (&self.alignment.record[it.words.start], &self.alignment.record[rival.words.start]);
                it.role != Role::Of
                    && same_role(it.role, rival.role)
                    && ours.sentence == theirs.sentence
                    && self.is_same(argument, it)
                    && self.is_alike(argument.heads[0], rival.heads[0])
                    && (it.words.start > rival.words.start || it.heads[1] < rival.words.start)
            };
            if is_actor(rival.role) && !self.is_party(argument) && self.recorded.iter().any(is_parallel) {
                return Some(self.reason(&[argument], Some(rival)));
            }
            let moved = self.claimed.iter().find(|other| {
                !std::ptr::eq(*other, argument) && other.role != Role::Of && self.is_same(other, rival)
            })?;
            let is_in_both = self.recorded.iter().any(|it| {
                same_role(it.role, moved.role)
                    && self.is_same(moved, it)
                    && self.shares_head(moved, it)
                    && !std::ptr::eq(it, rival)
            });
            let is_exchanged =
                self.recorded.iter().any(|it| same_role(it.role, moved.role) && self.is_same(argument, it));
            // は also stands for が and を, so one moved noun is no proof unless it was a goal or a source.
            let is_plain =
                matches!(argument.role, Role::Goal | Role::Source | Role::Standard) && moved.role == Role::Subject;
            (!is_in_both && (is_exchanged || is_plain)).then(|| self.reason(&[argument, moved], Some(rival)))
        })
    }

    /// The passage has `argument` only at the other end of a movement or a comparison.
    fn reversed(&self, argument: &Argument) -> Option<Reason> {
        let words = &self.alignment.claim.words()[argument.words.clone()];
        let same = self
            .recorded
            .iter()
            .filter(|recorded| recorded.role != Role::Of && self.is_same(argument, recorded))
            .collect_vec();
        if argument.is_passive || same.iter().any(|recorded| same_role(recorded.role, argument.role)) {
            return None;
        }
        let is_time =
            |word: &Word| word.figure().is_some_and(|figure| figure.unit.is_date()) || word.key.contains('年');
        let opposite = same.into_iter().find(|recorded| match (argument.role, recorded.role) {
            (Role::Goal, Role::Source) | (Role::Source, Role::Goal) => {
                !words.iter().any(is_time)
                    && self.alignment.record[recorded.heads[1]].sentence
                        == self.alignment.record[recorded.words.start].sentence
            }
            (Role::Standard, role) | (role, Role::Standard) if is_actor(role) => !words.iter().any(is_time),
            (ours, theirs)
                if is_actor(ours) && matches!(theirs, Role::Goal | Role::Source)
                    || ours == Role::Goal && is_actor(theirs) =>
            {
                // The one who was asked is said to ask somebody, or the other way round.
                let is_stand_in = |other: &Argument| {
                    same_role(other.role, theirs)
                        && !std::ptr::eq(other, argument)
                        && self.is_party(other)
                        && !self.recorded.iter().any(|it| same_role(it.role, theirs) && self.is_same(other, it))
                };
                self.is_party(argument)
                    && !recorded.is_passive
                    && self.claimed.iter().any(is_stand_in)
                    && self.shares_predicate(argument, recorded)
            }
            // Two nouns that have each other's particle.
            (ours, theirs) => {
                let has_ours = |it: &&Argument| same_role(it.role, ours) && it.heads[1] == recorded.heads[1];
                let has_theirs = |it: &&Argument| same_role(it.role, theirs) && it.heads[1] == argument.heads[1];
                ours != Role::Of
                    && ours != Role::Topic
                    && !recorded.is_passive
                    && self
                        .claimed
                        .iter()
                        .filter(has_theirs)
                        .any(|a| self.recorded.iter().filter(has_ours).any(|b| self.is_same(a, b)))
            }
        })?;
        Some(self.reason(&[argument], Some(opposite)))
    }

    fn reason(&self, claimed: &[&Argument], recorded: Option<&Argument>) -> Reason {
        let (claim, record) = (self.alignment.claim, &self.alignment.record);
        let span = |first: &Word, last: &Word| first.span.cover(last.phrase);
        let ours = claimed
            .iter()
            .map(|it| span(&claim.words()[it.words.start], &claim.words()[it.heads[0].min(claim.words().len() - 1)]))
            .reduce(Span::cover);
        let theirs = recorded
            .map(|it| record[it.words.start].quote(span(record[it.words.start].word, record[it.heads[0]].word)));
        Reason::new(Difference::Swapped, ours.unwrap_or_default().slice(claim.text()), theirs)
    }
}
