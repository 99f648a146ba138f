//! Two things that a claim relates must be related so in the passage.

use std::ops::Range;

use itertools::Itertools;

use super::{Bonds, GREATER, Placed, is_passive, role};
use crate::Reason;
use crate::compare::likeness::{IDENTICAL, SAME};
use crate::compare::slots::is_party;
use crate::statement::Role;

/// How many words apart a comma sets two things.
const COMMA: usize = 10;

pub(super) fn doubt(bonds: &Bonds) -> Option<Reason> {
    [exchanged, compared, undirected, crossed, displaced].into_iter().find_map(|doubt| doubt(bonds))
}

/// A noun that the claim has once, with its role there and its roles in the main sentence.
struct Term {
    at: usize,
    role: Role,
    recorded: Vec<Role>,
}

/// The nouns that never have their claimed role in the main sentence.
fn moved(bonds: &Bonds) -> Vec<Term> {
    let term = |at: usize| {
        let word = bonds.ours[at].word;
        let is_single = bonds.ours.iter().filter(|it| it.word.key == word.key).count() == 1;
        let role = role(&bonds.ours, at).filter(|_| word.is_nominal() && is_single && bonds.weight(at) >= 0.4)?;
        let echoes = bonds.echoes(at, 1.0).filter(|to| bonds.main.contains(to));
        let echoes = echoes.filter(|&to| is_passive(&bonds.theirs, to) == is_passive(&bonds.ours, at));
        let recorded = echoes.filter_map(|to| super::role(&bonds.theirs, to)).collect_vec();
        (!recorded.contains(&role)).then_some(Term { at, role, recorded })
    };
    (0..bonds.ours.len()).filter_map(term).collect()
}

/// Two phrases have each other's role in one clause.
fn exchanged(bonds: &Bonds) -> Option<Reason> {
    let moved = moved(bonds);
    let (first, second) = moved.iter().tuple_combinations().find(|(a, b)| {
        let is_one_clause = !bonds.ours[a.at..b.at].iter().any(|it| it.word.is_verbal);
        is_one_clause && a.recorded.contains(&b.role) && b.recorded.contains(&a.role)
    })?;
    Some(bonds.unproven(first.at, second.at, None))
}

/// What the claim measures against is the subject of the passage's comparison, or the other way round.
fn compared(bonds: &Bonds) -> Option<Reason> {
    let compares = |words: &[Placed], mut range: Range<usize>| {
        range.any(|at| words[at].is_followed_by(&GREATER) || role(words, at) == Some(Role::Standard))
    };
    if !compares(&bonds.ours, 0..bonds.ours.len()) || !compares(&bonds.theirs, bonds.main.clone()) {
        return None;
    }
    let term = moved(bonds).into_iter().find(|term| match term.role {
        Role::Standard => term.recorded.contains(&Role::Subject),
        Role::Subject => term.recorded.contains(&Role::Standard),
        _ => false,
    })?;
    Some(bonds.unproven(term.at, bonds.ours.len() - 1, None))
}

/// One body acts towards another, and the passage has neither at its end of the act.
fn undirected(bonds: &Bonds) -> Option<Reason> {
    let parties = |roles: [Role; 2]| {
        (0..bonds.ours.len()).filter(move |&at| {
            let word = bonds.ours[at].word;
            bonds.weight(at) > 0.0 && is_party(word) && word.particle.is_some_and(|role| roles.contains(&role))
        })
    };
    let used = bonds.alignment.sentences();
    let roles_of = |at: usize| {
        let name = bonds.ours[at].compound();
        let mentions = bonds.theirs.iter().zip(&bonds.alignment.record).filter(|(it, recorded)| {
            used.contains(&recorded.sentence) && it.word.ends_compound() && it.compound().ends_with(name)
        });
        mentions.map(|(it, _)| it.word.particle).collect_vec()
    };
    let acts = |role: &Option<Role>| matches!(role, Some(Role::Subject | Role::Topic));
    let (actor, other) = parties([Role::Subject, Role::Topic])
        .cartesian_product(parties([Role::Goal, Role::Source]).collect_vec())
        .find(|&(actor, other)| {
            let (actor_roles, other_roles) = (roles_of(actor), roles_of(other));
            let is_one_clause = actor < other && !bonds.ours[actor..other].iter().any(|it| it.word.ends_clause());
            let is_bystander = |role: &Option<Role>| {
                matches!(role, Some(Role::Of | Role::Object)) || *role == bonds.ours[other].word.particle
            };
            is_one_clause
                && !is_passive(&bonds.ours, other)
                && bonds.ours[actor].compound().chars().count() > 1
                && !actor_roles.is_empty()
                && actor_roles.iter().all(is_bystander)
                && other_roles.iter().all(acts)
        })?;
    Some(bonds.unproven(actor, other, None))
}

/// "A is x, B is y", where the passage has x nearer to B and y nearer to A.
fn crossed(bonds: &Bonds) -> Option<Reason> {
    let ours = &bonds.ours;
    let ends = (0..ours.len()).filter(|&at| ours[at].parts() || at + 1 == ours.len()).map(|at| at + 1);
    let halves = [0].into_iter().chain(ends).tuple_windows().filter_map(|(start, end)| {
        let topic = (start..end - 1).rfind(|&at| bonds.weight(at) > 0.0 && ours[at].is_followed_by(&["は", "が"]))?;
        Some([start..topic + 1, topic + 1..end])
    });
    halves.tuple_windows().find_map(|([a, x], [b, y])| {
        let places = |own: &Range<usize>, other: &Range<usize>| {
            let is_distinct =
                |&at: &usize| bonds.weight(at) > 0.2 && !other.clone().any(|it| ours[it].word.key == ours[at].word.key);
            // A predicate at the very end serves both halves.
            let own = own.clone().filter(|&at| at + 1 < ours.len() || !ours[at].word.is_verbal);
            own.filter(is_distinct).flat_map(|at| bonds.echoes(at, IDENTICAL)).collect_vec()
        };
        let distance = |from: &[usize], to: &[usize]| {
            let apart = |(&p, &q): (&usize, &usize)| {
                p.abs_diff(q) + COMMA * bonds.theirs[p.min(q)..p.max(q)].iter().filter(|it| it.parts()).count()
            };
            from.iter().cartesian_product(to).map(apart).min()
        };
        let (first, last) = (a.start, y.end - 1);
        let (a, b, x, y) = (places(&a, &b), places(&b, &a), places(&x, &y), places(&y, &x));
        let is_crossed = distance(&a, &y)? + distance(&b, &x)? + COMMA < distance(&a, &x)? + distance(&b, &y)?;
        is_crossed.then(|| bonds.unproven(first, last, None))
    })
}

/// A noun comes from another sentence, and the main one has something else in its place.
fn displaced(bonds: &Bonds) -> Option<Reason> {
    (1..bonds.ours.len()).find_map(|head| {
        let (at, word) = (head - 1, bonds.ours[head - 1].word);
        let particle = word.particle.filter(|&role| role != Role::Other && word.is_nominal())?;
        let mut name = (0..head).filter(|&it| bonds.ours[it].word.compound == word.compound && bonds.weight(it) >= 0.4);
        let is_borrowed = name.clone().any(|it| bonds.echoes(it, IDENTICAL).next().is_some())
            && !name.any(|it| bonds.echoes(it, SAME).any(|to| bonds.main.contains(&to)));
        let is_filled = |&to: &usize| {
            let other = bonds.theirs[to].word;
            let is_shortened = bonds.ours[at].compound().contains(&other.key);
            !is_shortened
                && bonds.main.contains(&to)
                && other.particle == Some(particle)
                && other.is_nominal()
                && other.weight() >= 0.4
        };
        let filler = bonds.echoes(head, 1.0).filter_map(|to| to.checked_sub(1)).find(is_filled)?;
        is_borrowed.then(|| bonds.unproven(at, head, Some(filler)))
    })
}
