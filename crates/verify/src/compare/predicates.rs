//! Differences that leave the words as they were: opposites, negation, and how far an act has come.

use itertools::Itertools;

use super::align::{ANCHORED, Alignment};
use super::likeness::{Likeness, SAME, SYNONYM};
use crate::lists::acts;
use crate::statement::{Kind, Stage, Word, path, weight};
use crate::verdict::{Difference, Reason};

/// How many words before the end of a claim may stand for its predicate, when that is retold in other words.
const PREDICATE_REACH: usize = 4;

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    let mut reasons = opposites(alignment).collect_vec();
    let ends = alignment.ours.iter().positions(|word| word.ends_sentence());
    let acts = ends.filter_map(|end| act(alignment, end)).collect_vec();
    reasons.extend(negation(alignment, &acts));
    reasons.extend(acts.iter().find_map(|&(at, to)| overstatement(alignment, at, to)));
    reasons
}

fn opposites(alignment: &Alignment) -> impl Iterator<Item = Reason> {
    alignment.claimed().filter_map(|(_, word, link)| {
        let recorded = &alignment.record[link.filter(|link| link.likeness == Likeness::Opposed)?.to];
        // "Not unsound" agrees with "sound".
        (word.figure().is_none() && word.is_denied == recorded.word.is_denied).then(|| {
            Reason::new(
                Difference::Opposite,
                alignment.claim.quote(word.span),
                Some(recorded.quote(recorded.word.span)),
            )
        })
    })
}

/// The last word up to `end` that says something of its own and that the passage has too, with its place there.
fn act(alignment: &Alignment, end: usize) -> Option<(usize, usize)> {
    let words = &alignment.ours;
    let clause = (0..=end).rev().take_while(|&at| at == end || !words[at].ends_sentence());
    let mut telling =
        clause.filter(|&at| !words[at].is_light() && words[at].kind != Kind::Modifier).take(PREDICATE_REACH);
    telling.find_map(|at| {
        let link =
            alignment.links[at].filter(|link| link.likeness.support() >= SAME || link.likeness == Likeness::Opposed)?;
        let is_telling =
            alignment.claim.weights[at] > weight::FILLER || words[at].kind == Kind::Verb && link.anchoring >= ANCHORED;
        (is_telling && !words[at].intends()).then_some((at, link.to))
    })
}

/// The word at `at` and its heads, up to the predicate that ends its clause.
fn clause<'a>(words: &'a [&'a Word], at: usize) -> impl Iterator<Item = &'a Word> {
    path(words, at).map(|it| words[it]).take_while_inclusive(|word| !word.ends_clause())
}

/// Whether the clause of the word at `at` denies or refuses something.
fn is_negative(words: &[&Word], at: usize) -> bool {
    // What a frame denies is told in the predicate that it frames.
    words[at].is_denied || clause(words, at).any(|word| word.is_denied && !word.is_frame || word.is(acts::REFUSING))
}

/// Whether the first predicate at or above `at` is denied.
fn is_denied(words: &[&Word], at: usize) -> bool {
    clause(words, at).take_while_inclusive(|word| !word.is_predicate).any(|word| word.is_denied)
}

fn negation(alignment: &Alignment, acts: &[(usize, usize)]) -> Option<Reason> {
    let (ours, theirs, used) = (&alignment.ours[..], &alignment.theirs[..], alignment.sentences());
    let is_used = |to: usize| used.contains(&alignment.record[to].sentence);
    let placed = alignment.claimed().filter_map(|(at, word, link)| {
        let link = link.filter(|link| link.anchoring >= ANCHORED && is_used(link.to))?;
        (word.is_denied != theirs[link.to].is_denied && word.stage != Stage::Supposed).then_some((at, link.to))
    });
    let (at, to) = placed.chain(acts.iter().copied()).find(|&(at, to)| {
        let differs =
            is_denied(ours, at) && !is_negative(theirs, to) || is_denied(theirs, to) && !is_negative(ours, at);
        differs && alignment.counterpart(at).is_some()
    })?;
    // A question or a condition denies nothing, and a negative further off may be that of another word.
    let is_sure = [ours[at], theirs[to]].iter().all(|it| it.stage.is_asserted() && it.figure().is_none())
        && ours[at].stage != Stage::Demanded
        && alignment.matches(at, SYNONYM).contains(&to)
        && alignment
            .matches(at, SYNONYM)
            .filter(|&it| is_used(it) && theirs[it].is_predicate)
            .chain([to])
            .all(|it| theirs[it].is_denied != ours[at].is_denied);
    Some(reason(alignment, if is_sure { Difference::Negation } else { Difference::Unasserted }, at, to))
}

/// The claim has the act further on than the passage has, or asserts what the passage does not.
fn overstatement(alignment: &Alignment, at: usize, to: usize) -> Option<Reason> {
    use Stage::*;
    let Alignment { claim, ours, theirs, .. } = alignment;
    let (word, recorded, last) = (ours[at], theirs[to], clause(ours, at).last()?);
    let is_declared = |words, at| clause(words, at).find(|it| it.is_predicate).is_some_and(|it| it.is(acts::DECLARED));
    let is_state = word.kind == Kind::Quality || last.key == "ある" || last.key == "なる" && recorded.stage == Coming;
    let is_act = (last.is_verbal || last.is(acts::LIGHT)) && !is_state && !is_declared(ours, at) && !last.is_denied;
    let head = theirs[to + recorded.to_head];
    let is_refused =
        || !recorded.ends_sentence() && head.is(acts::REFUSING) && !head.is(acts::IDIOMS) && !is_negative(ours, at);
    let is_last = ours[at + 1..].iter().take_while(|_| !word.ends_sentence()).all(|it| it.is_light());
    let is_fact = claim.stands_alone && claim.person.is_none();
    let kind = match (word.stage, recorded.stage) {
        (Mentioned, _) => return None,
        (Unmarked, _) if !claim.stands_alone => return None,
        (Done | Holding, Planned | Studied | Demanded) | (Done, Unfinished) if is_act => Difference::PlanAsDone,
        (Done | Holding, Coming) if is_act && !is_declared(theirs, to) => Difference::PlanAsDone,
        (Coming, Studied) if is_act && is_last && word.class() != "considering" => Difference::PlanAsDone,
        // Members state their facts on the way to a question.
        (_, Asked | Supposed)
            if claim.person.is_some() && !is_act && !theirs[to + recorded.to_head].ends_sentence() =>
        {
            return None;
        }
        (_, Mentioned) | (Done | Holding | Coming | Unmarked, Asked) => Difference::Unasserted,
        (Done | Holding | Coming | Unmarked, Supposed) if ours.iter().all(|it| it.stage != Supposed) => {
            Difference::Unasserted
        }
        (Done | Holding | Coming | Unmarked, Demanded | Suggested) if is_fact => Difference::Unasserted,
        (Done, Unmarked) if is_act && recorded.is_verbal && recorded.kind == Kind::Act => Difference::Unasserted,
        _ if is_refused() => Difference::Unasserted,
        _ => return None,
    };
    // The model of modality is often wrong, and an act that is only like the claimed one may be another.
    let is_sure = recorded.is_sure
        && alignment.matches(at, SYNONYM).contains(&to)
        && is_last
        && path(theirs, to).all(|it| theirs[it].stage != Done);
    let reason = reason(alignment, if is_sure { kind } else { Difference::Unasserted }, at, to);
    // It may also read one ending in two ways.
    let is_copied =
        reason.claimed.ends_with('た') && reason.recorded.as_ref()?.starts_with(&format!("{}と", reason.claimed));
    (!is_copied || !recorded.stage.is_asserted()).then_some(reason)
}

/// Quotes both words, each up to its predicate.
fn reason(alignment: &Alignment, kind: Difference, at: usize, to: usize) -> Reason {
    let span = |words: &[&Word], at: usize| {
        let predicate = path(words, at).find(|&it| words[it].is_predicate).unwrap_or(at);
        words[at].compound.cover(words[predicate].phrase)
    };
    let recorded = alignment.record[to].quote(span(&alignment.theirs, to));
    Reason::new(kind, alignment.claim.quote(span(&alignment.ours, at)), Some(recorded))
}
