//! Two nouns of a claim must not fit the passage better in each other's place.

use std::ops::Range;

use itertools::Itertools;

use super::{Bonds, is_passive, role};
use crate::Reason;
use crate::compare::likeness::{SAME, SYNONYM};
use crate::lexicon::Class;
use crate::statement::Role;

/// How much better the two must fit once they have changed places.
const MARGIN: f32 = 0.6;
/// What it counts for that a recorded noun has the role of a place, and each of its neighbours.
const ROLE: f32 = 0.6;
const NEIGHBOUR: f32 = 0.6;

/// A run of nouns in the claim, with its place there.
struct Noun {
    words: Range<usize>,
    role: Role,
    predicate: Option<usize>,
    /// The last word of each mention in the passage.
    mentions: Vec<usize>,
}

pub(super) fn doubt(bonds: &Bonds) -> Option<Reason> {
    let nouns = (0..bonds.ours.len()).filter_map(|last| noun(bonds, last)).collect_vec();
    let (first, second) = nouns.iter().tuple_combinations().find(|(a, b)| {
        let gain = |own: &Noun, other: &Noun| fit(bonds, own, other, own) - fit(bonds, own, own, other);
        let gains = [gain(a, b), gain(b, a)];
        gains[0] + gains[1] > MARGIN && gains.iter().all(|&gain| gain > -0.1)
    })?;
    Some(bonds.unproven(first.words.start, second.words.end - 1, None))
}

fn noun(bonds: &Bonds, last: usize) -> Option<Noun> {
    let (ours, word) = (&bonds.ours, bonds.ours[last].word);
    word.particle.filter(|&role| role != Role::Of && bonds.weight(last) > 0.0)?;
    let words = ours[..last].iter().rposition(|it| it.word.compound != word.compound).map_or(0, |at| at + 1)..last + 1;
    // The 対象 of …を対象に only links.
    let only_links = words.len() == 1 && word.entry.is(Class::Filler) && word.particle == Some(Role::Goal);
    if only_links || ours[words.clone()].iter().any(|it| it.word.figure().is_some()) {
        return None;
    }
    // The mentions are the passage's runs of nouns that have the most of this one.
    let used = bonds.alignment.sentences();
    let end_of = |to: usize| {
        let run = bonds.theirs[to..].iter().take_while_inclusive(|it| !it.word.ends_compound());
        to + run.count() - 1
    };
    let ends = words.clone().flat_map(|at| bonds.echoes(at, SYNONYM).map(end_of).dedup());
    let counts = ends.filter(|&to| used.contains(&bonds.sentence(to))).counts();
    let mentions = counts.into_iter().max_set_by_key(|it| it.1).into_iter().map(|it| it.0).collect();
    let predicate = (last + 1..ours.len()).find(|&at| ours[at].word.is_verbal || ours[at].word.ends_clause());
    Some(Noun { words, role: role(ours, last)?, predicate, mentions })
}

/// How well the passage has `noun` in the place that the claim gives to `place`. The words of `place`
/// and `other`, the two that might be exchanged, are no evidence.
fn fit(bonds: &Bonds, noun: &Noun, place: &Noun, other: &Noun) -> f32 {
    let (ours, theirs) = (&bonds.ours, &bonds.theirs);
    let is_evidence = |at: &usize| *at < ours.len() && !other.words.contains(at) && bonds.weight(*at) > 0.0;
    let of_mention = |&mention: &usize| {
        let follows = |at: Option<usize>| {
            let to = bonds.echoes(at.filter(is_evidence)?, SAME).find(|&to| to > mention)?;
            (bonds.sentence(to) == bonds.sentence(mention)).then_some(to)
        };
        let nearness = |to: Option<usize>| to.map_or(0.0, |to| 1.0 / (to - mention) as f32);
        let qualifier = place.words.start.checked_sub(1).filter(|&at| {
            is_evidence(&at) && !ours[at].word.pauses && matches!(ours[at].word.particle, None | Some(Role::Of))
        });
        let is_qualified = qualifier.is_some_and(|at| {
            let start = theirs[..mention].iter().rposition(|it| it.word.compound != theirs[mention].word.compound);
            bonds.echoes(at, SAME).any(|to| start.is_some_and(|start| (start..mention).contains(&to)))
        });
        let predicate = follows(place.predicate);
        let is_same_voice = is_passive(ours, place.words.end - 1) == is_passive(theirs, predicate.unwrap_or(mention));
        let has_role = match (place.role, role(theirs, mention)) {
            (Role::Subject, Some(Role::Object)) | (Role::Object, Some(Role::Subject)) if !is_same_voice => 1.0,
            // は also stands for を.
            (Role::Subject, Some(Role::Object)) if ours[place.words.end - 1].is_topic() => 0.3,
            (Role::Object, _) if theirs[mention].is_topic() => 0.5,
            (ours, theirs) => f32::from(Some(ours) == theirs && (is_same_voice || ours != Role::Subject)),
        };
        ROLE * has_role * if predicate.is_some() { 1.0 } else { 0.45 }
            + NEIGHBOUR * (nearness(follows(Some(place.words.end))) + f32::from(is_qualified))
    };
    noun.mentions.iter().map(of_mention).fold(0.0, f32::max)
}
