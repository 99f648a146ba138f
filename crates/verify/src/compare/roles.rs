//! Who does what to whom. A passage may have every word of a claim and join them differently.

use std::ops::Range;

use itertools::Itertools;
use shingi_discourse::{abbreviates, is_institution, is_person};

use super::align::Alignment;
use super::likeness::{IDENTICAL, Likeness, SAME, SYNONYM};
use crate::lists::content::FILLERS;
use crate::lists::parties;
use crate::statement::{Kind, Role, Word, path, weight};
use crate::verdict::{Difference, Reason};

/// How much better two nouns must fit the passage in each other's place.
const MARGIN: f32 = 0.55;
/// Less is enough where they have the same role, and only their neighbours can tell.
const PARALLEL_MARGIN: f32 = 0.25;
/// What it counts for that a recorded noun has the role of a place, and each of its neighbours.
const ROLE: f32 = 0.6;
const NEIGHBOUR: f32 = 0.5;
/// How well two different roles agree, from 0 to 1.
const NEAR_ROLE: f32 = 0.8;
const POSSIBLE_ROLE: f32 = 0.5;
const FAR_ROLE: f32 = 0.3;
/// What is left of a role under another predicate.
const OTHER_PREDICATE: f32 = 0.45;

/// The part that a noun plays with the whole phrase that it is in: 国 in 国の予算が is in the subject.
#[derive(Clone, Copy)]
struct Slot {
    role: Role,
    /// The word that has the particle.
    marked: usize,
    /// The word that it depends on.
    head: usize,
}

fn slot(words: &[&Word], at: usize) -> Option<Slot> {
    let marked =
        path(words, at).find(|&it| words[it].is_predicate || words[it].role.is_some_and(|it| it != Role::Of))?;
    let (role, head) = (words[marked].role?, marked + words[marked].to_head);
    // In 学校から図書館への貸出し both ends belong to the act.
    let is_route = role == Role::Source && words[head].role == Some(Role::Goal);
    Some(Slot { role, marked, head: if is_route { head + words[head].to_head } else { head } })
}

/// How well a role in the claim agrees with one in the passage, from 0 to 1.
fn agreement(ours: Role, theirs: Role) -> f32 {
    use Role::*;
    let one_way = |a, b| match (a, b) {
        _ if a == b => 1.0,
        (Subject, Topic) | (Patient, Object) => 1.0,
        (Patient, Goal) => NEAR_ROLE,
        (Topic, Object | Patient) | (About, Subject | Topic | Object | Patient) | (Other | Of, _) => POSSIBLE_ROLE,
        (Subject, Patient | Source) => FAR_ROLE,
        _ => 0.0,
    };
    f32::max(one_way(ours, theirs), one_way(theirs, ours))
}

/// A run of nouns in the claim, or a verb.
struct Phrase {
    words: Range<usize>,
    /// The last word of each run in the passage that has the most of it.
    mentions: Vec<usize>,
}

impl Phrase {
    fn last(&self) -> usize {
        self.words.end - 1
    }
}

struct Phrases<'a> {
    alignment: &'a Alignment<'a>,
    all: Vec<Phrase>,
}

/// Two nouns that have changed places, or else the first doubt that the passage joins the words as the claim does.
pub(super) fn difference(alignment: &Alignment) -> Option<Reason> {
    let (ours, theirs, used) = (&alignment.ours, &alignment.theirs, alignment.sentences());
    let end_of = |to: usize| (to..theirs.len()).find(|&it| theirs[it].ends_compound()).unwrap_or(to);
    let ends = ours.iter().positions(|word| word.ends_compound()).map(|last| last + 1);
    let phrase = |(start, end): (usize, usize)| {
        let found = (start..end).flat_map(|at| alignment.matches(at, SYNONYM).map(end_of).dedup());
        let counts = found.filter(|&to| used.contains(&alignment.record[to].sentence)).counts();
        let mentions = counts
            .into_iter()
            .filter(|it| 2 * it.1 >= end - start)
            .max_set_by_key(|it| it.1)
            .into_iter()
            .map(|it| it.0)
            .sorted()
            .collect();
        Phrase { words: start..end, mentions }
    };
    let phrases = Phrases { alignment, all: [0].into_iter().chain(ends).tuple_windows().map(phrase).collect() };
    let nouns = phrases.all.iter().filter(|it| {
        let is_name = ours[it.words.clone()].iter().all(|word| word.figure().is_none() && !word.key.contains('年'));
        let is_telling = alignment.claim.weights[it.words.clone()].iter().any(|&it| it > weight::FILLER)
            || is_party(ours, it.last());
        is_name && is_telling && !ours[it.last()].is_predicate
    });
    let nouns = nouns.collect_vec();
    // Those who speak for a government seldom say that a thing is its own, unless they set it against another's.
    let is_owner = |it: &Phrase| ours[it.last()].role == Some(Role::Of) && is_party(ours, it.last());
    let is_spoken = |it: &Phrase| !is_owner(it) || alignment.claim.weights[it.last()] > 0.0;
    let pairs = nouns.iter().tuple_combinations();
    let pairs = pairs.filter(|(a, b)| is_spoken(a) && is_spoken(b) || is_owner(a) && is_owner(b));
    let exchanged = pairs.filter_map(|(a, b)| phrases.exchanged(a, b));
    exchanged.min_by_key(|reason| reason.kind).or_else(|| {
        nouns.iter().filter(|noun| is_spoken(noun)).find_map(|noun| {
            let instead = phrases.reversed(noun).or_else(|| phrases.replaced(noun))?;
            Some(alignment.unproven(noun.words.start, noun.last(), instead))
        })
    })
}

/// Whether the run of nouns that ends at `at` names a person or a body.
fn is_party(words: &[&Word], at: usize) -> bool {
    let word = words[if words[at].key == "等" { at.saturating_sub(1) } else { at }];
    word.kind == Kind::Name || parties::ENDINGS.ends(&word.key) || is_person(&word.key)
}

/// How many arcs apart two words of the passage are.
fn distance(words: &[&Word], a: usize, b: usize) -> Option<usize> {
    let arcs = |at| path(words, at).filter(|&it| words[it].ends_compound());
    arcs(a).enumerate().find_map(|(up, shared)| Some(up + arcs(b).position(|it| it == shared)?))
}

impl Phrases<'_> {
    fn at(&self, word: usize) -> &Phrase {
        &self.all[self.all.partition_point(|it| it.words.end <= word)]
    }

    /// Whether the recorded argument is one of the act that the claimed one is of. は reaches past its own clause.
    fn shares_predicate(&self, claimed: Slot, recorded: Slot) -> bool {
        let Alignment { ours, theirs, .. } = self.alignment;
        let acts = (claimed.marked + 1..=claimed.head)
            .filter(|&it| it == claimed.head || ours[claimed.head].is_light() && it + 1 == claimed.head);
        acts.flat_map(|act| self.alignment.matches(act, SAME)).any(|to| {
            let is_next =
                || !theirs[recorded.marked..to].iter().any(|it| it.is_verbal && !it.is(FILLERS) || it.ends_sentence());
            to > recorded.marked && (path(theirs, to).contains(&recorded.head) || is_next())
                || path(theirs, recorded.head)
                    .take(if theirs[recorded.marked].pauses { usize::MAX } else { 3 })
                    .contains(&to)
        })
    }

    /// The roles that the passage gives `noun`, each with how well it agrees with that of `place`.
    fn role_fit(&self, mention: usize, place: &Phrase) -> Option<f32> {
        let (claimed, recorded) =
            slot(&self.alignment.ours, place.last()).zip(slot(&self.alignment.theirs, mention))?;
        let is_giver = |words: &[&Word], it: Slot| it.role == Role::Source && words[it.head].is_passive;
        let is_same_giver =
            |a: Slot, b: Slot, words| is_giver(words, a) && matches!(b.role, Role::Subject | Role::Topic);
        let agrees = match is_same_giver(claimed, recorded, &self.alignment.ours)
            || is_same_giver(recorded, claimed, &self.alignment.theirs)
        {
            true => 1.0,
            false => agreement(claimed.role, recorded.role),
        };
        Some(agrees * if self.shares_predicate(claimed, recorded) { 1.0 } else { OTHER_PREDICATE })
    }

    /// How well the passage has `noun` in the place that the claim gives to `place`. The two that might be exchanged
    /// are no evidence.
    fn fit(&self, noun: &Phrase, place: &Phrase, other: &Phrase) -> f32 {
        let Alignment { ours, theirs, .. } = self.alignment;
        let before = place.words.start.checked_sub(1).filter(|&it| !ours[it].pauses);
        let neighbours = before
            .into_iter()
            .chain([place.words.end, place.last() + ours[place.last()].to_head])
            .map(|it| self.at(it))
            .unique_by(|it| it.words.start);
        let neighbours = neighbours
            .filter(|it| it.words != other.words && it.words != place.words && it.mentions.len() == 1)
            .collect_vec();
        let of_mention = |&mention: &usize| {
            let nearness = |neighbour: &&Phrase| {
                let to = neighbour.mentions[0];
                let is_parted =
                    theirs[to.min(mention)..to.max(mention)].iter().any(|it| it.pauses && it.role != Some(Role::Topic));
                distance(theirs, mention, to).map_or(0.0, |arcs| if is_parted { 0.5 } else { 1.0 } / arcs.max(1) as f32)
            };
            ROLE * self.role_fit(mention, place).unwrap_or(0.0)
                + NEIGHBOUR * neighbours.iter().map(nearness).sum::<f32>()
        };
        noun.mentions.iter().map(of_mention).fold(0.0, f32::max)
    }

    /// The two fit the passage better in each other's place.
    fn exchanged(&self, a: &Phrase, b: &Phrase) -> Option<Reason> {
        let ours = &self.alignment.ours;
        let (first, second) = (slot(ours, a.last())?, slot(ours, b.last())?);
        let gain = |own, other| self.fit(own, other, own) - self.fit(own, own, other);
        let gains = [gain(a, b), gain(b, a)];
        let margin = if first.role == second.role && first.role != Role::Other { PARALLEL_MARGIN } else { MARGIN };
        let best =
            |noun: &Phrase, place| noun.mentions.iter().filter_map(|&it| self.role_fit(it, place)).fold(0.0, f32::max);
        let by_role = [best(a, b) - best(a, a), best(b, a) - best(b, b)].map(|gain| ROLE * gain);
        let is_better = |gains: [f32; 2]| gains[0] + gains[1] > margin && gains.iter().all(|&gain| gain > 0.0);
        // Between a noun and one that only qualifies another, neighbours tell too little.
        let are_alike = (first.marked == a.last()) == (second.marked == b.last());
        if first.marked == second.marked || !(is_better(by_role) || are_alike && is_better(gains)) {
            return None;
        }
        let is_plain = |own, other| best(own, own) == 0.0 && best(own, other) == 1.0;
        let reason = self.alignment.unproven(a.words.start, b.last(), *a.mentions.first()?);
        // A summary's passage is given, so it cannot have the two nouns in other clauses by chance.
        let is_same_act = first.head == second.head || !self.alignment.claim.stands_alone;
        let is_sure = is_plain(a, b) && is_plain(b, a) && is_same_act;
        Some(if is_sure { Reason { kind: Difference::Swapped, ..reason } } else { reason })
    }

    /// The passage has `noun` only at the other end of an act, a movement or a comparison, or with the opposite act.
    fn reversed(&self, noun: &Phrase) -> Option<usize> {
        use Role::*;
        let Alignment { ours, theirs, record, .. } = self.alignment;
        let claimed = slot(ours, noun.last())?;
        let is_party = is_party(ours, noun.last()) && claimed.marked == noun.last();
        let is_spoken = self.alignment.claim.weights[noun.words.clone()].iter().any(|&it| it > weight::FILLER);
        let is_other_end =
            |it: usize| it != noun.last() && matches!(ours[it].role, Some(Goal | Source)) && self::is_party(ours, it);
        let is_directed = ours[claimed.head].kind != Kind::Function && (0..ours.len()).any(is_other_end);
        let is_reversed = |&mention: &usize| {
            let Some(recorded) = slot(theirs, mention) else { return false };
            let is_opposed = Likeness::of(ours[claimed.head], &record[recorded.head]) == Likeness::Opposed;
            let is_own = recorded.marked == mention
                && claimed.marked == noun.last()
                && self.alignment.matches(noun.last(), SAME).contains(&mention);
            match (claimed.role, recorded.role) {
                (Goal | Object, _) if is_opposed => {
                    is_own && ours[claimed.head].is_denied == theirs[recorded.head].is_denied
                }
                (Standard, Subject | Topic) | (Subject | Topic, Standard) => is_spoken,
                // One who acts towards another is not merely named in passing.
                (Subject | Topic, _) if is_party && is_directed && is_spoken && recorded.marked != mention => true,
                _ if !is_own || self.role_fit(mention, noun) > Some(FAR_ROLE) => false,
                (Goal, Source) | (Source, Goal) => true,
                (Subject | Topic, Patient) | (Patient, Subject | Topic) => is_party && is_directed,
                (Subject | Topic, Goal | Source) | (Goal | Source, Subject | Topic) => {
                    is_party && (is_directed || self.shares_predicate(claimed, recorded))
                }
                _ => false,
            }
        };
        let nearest = noun.mentions.iter().max_set_by_key(|&&it| {
            slot(theirs, it).is_some_and(|it| it.role != Other && self.shares_predicate(claimed, it))
        });
        nearest.first().map(|&&it| it).filter(|_| nearest.iter().copied().all(is_reversed))
    }

    /// Whether the recorded word `to` may end a name of the party `name`: 東京都 for 都, 本市 or 教育委員会 for 小樽市.
    fn is_same_party(&self, name: &str, to: usize) -> bool {
        let (recorded, own) = (&self.alignment.record[to], self.alignment.excerpt.government);
        let other = recorded.quote(recorded.word.compound).trim_start_matches('各').trim_end_matches('等');
        let is_own = own.is_called(&other[other.rfind('本').unwrap_or(0)..])
            || own.is_called(other)
            || parties::OFFICES.ends(other);
        other.contains(name)
            || name.ends_with(other)
            || abbreviates(name, other) && name.chars().count() > 2
            || own.is_called(name)
                && !(parties::OFFICES.ends(name) && parties::OFFICES.ends(other))
                && (is_own || !is_institution(other))
    }

    /// What the passage has in the place of `noun`: another party, or another thing where `noun` is in another sentence.
    fn replaced(&self, noun: &Phrase) -> Option<usize> {
        let (alignment @ Alignment { ours, theirs, .. }, last) = (self.alignment, noun.last());
        let role = ours[last].role.filter(|&role| role != Role::Other)?;
        let main = alignment.words_of(alignment.main_sentence());
        let name = alignment.claim.quote(ours[last].compound);
        if is_party(ours, last) && matches!(role, Role::Subject | Role::Topic | Role::Goal) {
            let claimed = slot(ours, last)?;
            let fills = |&to: &usize| {
                let recorded = slot(theirs, to)
                    .filter(|it| theirs[it.marked].role == theirs[to].role || theirs[to].role.is_none());
                theirs[to].ends_compound()
                    && is_party(theirs, to)
                    && self.role_fit(to, noun) >= Some(NEAR_ROLE)
                    && recorded.is_some_and(|it| self.shares_predicate(claimed, it))
            };
            let parties = main.clone().filter(fills).collect_vec();
            let is_same = |&to: &usize| noun.mentions.contains(&to) || self.is_same_party(name, to);
            if !parties.is_empty()
                && !noun.mentions.iter().any(|&it| theirs[it].role == Some(role) && Some(&it) > parties.last())
            {
                return parties.last().copied().filter(|_| !parties.iter().any(is_same));
            }
        }
        let mut telling = noun.words.clone().filter(|&it| alignment.claim.weights[it] >= weight::SHORT);
        let is_borrowed = telling.clone().any(|it| alignment.matches(it, IDENTICAL).next().is_some())
            && !telling.any(|it| alignment.matches(it, SAME).any(|to| main.contains(&to)));
        let heads = &self.at(last + ours[last].to_head).mentions;
        main.clone().filter(|_| is_borrowed).find(|&to| {
            let other = theirs[to];
            let is_next = theirs[to + other.to_head].compound.start == other.phrase.end;
            is_next
                && other.figure().is_none()
                && !alignment.matches_any(to)
                && other.role == Some(role)
                && heads.contains(&(to + other.to_head))
                && other.weight() >= weight::SHORT
                && !name.contains(&other.key)
        })
    }
}
