//! Differences that leave the words as they were: negation, tense and who does what to whom.

use itertools::Itertools;

use super::likeness::Likeness;
use super::{Alignment, Recorded};
use crate::lexicon::Class;
use crate::statement::{Aspect, Kind, Polarity, Role, Word};
use crate::{Difference, Reason};

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = opposites(alignment).collect();
    reasons.extend(negation(alignment));
    reasons.extend(swap(alignment));
    reasons.extend(clause_ends(alignment).filter_map(|end| plan_as_done(alignment, end)).take(1));
    reasons
}

fn phrases(kind: Difference, alignment: &Alignment, claimed: &Word, recorded: &Recorded) -> Reason {
    Reason::new(kind, claimed.phrase.slice(alignment.claim.text()), Some(recorded.quote(recorded.word.phrase)))
}

fn opposites(alignment: &Alignment) -> impl Iterator<Item = Reason> {
    alignment.claimed().filter_map(|(_, word, link)| {
        let recorded = &alignment.record[link.filter(|link| link.likeness == Likeness::Opposed)?.to];
        // "Not unsound" agrees with "sound".
        (word.figure().is_none() && word.polarity == recorded.word.polarity).then(|| {
            let claimed = word.span.slice(alignment.claim.text());
            Reason::new(Difference::Opposite, claimed, Some(recorded.quote(recorded.word.span)))
        })
    })
}

/// The last word of each sentence of the claim.
fn clause_ends(alignment: &Alignment) -> impl Iterator<Item = usize> {
    let claim = alignment.claim;
    (0..claim.reported).filter(move |&index| claim.words()[index].ends_sentence || index + 1 == claim.reported)
}

/// The last word up to `end` that the passage has too, and that says something of its own.
fn last_echo<'a>(alignment: &'a Alignment, end: usize) -> Option<(&'a Word, &'a Recorded<'a>)> {
    let words = alignment.claim.words();
    let clause = (0..=end).rev().take_while(|&index| index == end || !words[index].ends_sentence).take(4);
    let mut echoes = clause.filter(|&index| !words[index].is_auxiliary() && alignment.claim.weights[index] > 0.2);
    echoes.find_map(|index| Some((&words[index], alignment.echo(index)?)))
}

/// Whether `word` or what follows it in its clause denies or refuses something.
fn is_negative<'a>(words: impl Iterator<Item = &'a Word>) -> bool {
    let clause = words.take_while_inclusive(|word| !(word.ends_sentence || word.is_predicate && word.pauses));
    clause.take(8).any(|word| word.clause_polarity != Polarity::Affirmed || word.entry.is(Class::Refusal))
}

fn negation(alignment: &Alignment) -> Option<Reason> {
    let words = alignment.claim.words();
    let reason =
        |claimed: &Word, recorded: &Recorded| Some(phrases(Difference::Negation, alignment, claimed, recorded));
    let record_from = |to: usize| alignment.record[to..].iter().map(|recorded| recorded.word);
    for (index, word, link) in alignment.claimed() {
        let (Some(link), Some(recorded)) = (link, alignment.echo(index)) else { continue };
        let differs = match (word.polarity, recorded.word.polarity) {
            (Polarity::Denied, Polarity::Affirmed) => !is_negative(record_from(link.to)),
            (Polarity::Affirmed, Polarity::Denied) => !is_negative(words[index..].iter()),
            _ => false,
        };
        if differs && link.anchoring >= 0.3 {
            return reason(word, recorded);
        }
    }
    // The predicate itself may be retold in other words.
    clause_ends(alignment).find_map(|end| {
        let (word, recorded) = last_echo(alignment, end)?;
        let to = alignment.record.iter().position(|other| std::ptr::eq(other.word, recorded.word))?;
        let is_opposed = alignment.links[end].is_some_and(|link| link.likeness == Likeness::Opposed);
        let predicate = alignment.record[to..].iter().find(|other| other.word.is_predicate).unwrap_or(recorded);
        let differs = match words[end].polarity {
            _ if is_opposed || alignment.echo(end).is_some() && !words[end].is_auxiliary() => false,
            Polarity::Denied => !is_negative(record_from(to)),
            Polarity::Affirmed => {
                recorded.word.clause_polarity == Polarity::Denied
                    && word.clause_polarity == Polarity::Affirmed
                    && !words[end].entry.is(Class::Refusal)
            }
            Polarity::Open => false,
        };
        differs.then(|| reason(&words[end], predicate))?
    })
}

fn plan_as_done(alignment: &Alignment, end: usize) -> Option<Reason> {
    let last = &alignment.claim.words()[end];
    let (word, recorded) = last_echo(alignment, end)?;
    let is_tentative = last.entry.is(Class::Intent) || last.entry.is(Class::Study) || last.entry.is(Class::Declared);
    let is_act = !matches!(last.kind, Kind::Quality | Kind::Figure(_));
    let overstates = match (last.aspect, recorded.word.aspect) {
        _ if is_tentative || !is_act || last.polarity != Polarity::Affirmed => false,
        (Aspect::Done, Aspect::Planned | Aspect::Studied) => true,
        (Aspect::Done, Aspect::Coming) => !recorded.word.entry.is(Class::Declared),
        (Aspect::Coming, Aspect::Studied) => word.aspect == Aspect::Coming,
        _ => false,
    };
    overstates.then(|| {
        let claimed = word.span.cover(last.phrase).slice(alignment.claim.text());
        let clause = alignment.record.iter().skip_while(|other| !std::ptr::eq(other.word, recorded.word));
        let ending = clause.map(|other| other.word).find(|other| other.is_predicate).unwrap_or(recorded.word);
        Reason::new(Difference::PlanAsDone, claimed, Some(recorded.quote(recorded.word.span.cover(ending.phrase))))
    })
}

/// A noun of the claim with its role there and in the passage.
struct Participant<'a> {
    claimed: &'a Word,
    recorded: &'a Recorded<'a>,
}

fn swap(alignment: &Alignment) -> Option<Reason> {
    let words = alignment.claim.words();
    let participants: Vec<Participant> = (0..alignment.claim.reported)
        .filter(|&index| (words[index].is_nominal() || words[index].figure().is_some()) && !words[index].is_predicate)
        .filter_map(|index| Some(Participant { claimed: &words[index], recorded: alignment.echo(index)? }))
        .collect();
    let voice = |words: &mut dyn Iterator<Item = &Word>| {
        words.filter(|word| word.is_predicate).take(1).any(|word| word.is_passive)
    };
    let same =
        |a: Role, b: Role| a == b || matches!((a, b), (Role::Topic, Role::Subject) | (Role::Subject, Role::Topic));
    let (a, b) = participants.iter().tuple_combinations().find(|(a, b)| {
        let (x, y) = (a.recorded.word, b.recorded.word);
        let exchanged = same(a.claimed.role, y.role) && same(b.claimed.role, x.role) && !same(x.role, y.role);
        exchanged
            && a.recorded.sentence == b.recorded.sentence
            && x.role != Role::Other
            && y.role != Role::Other
            && voice(&mut words.iter().filter(|word| word.span >= b.claimed.span))
                == voice(
                    &mut alignment
                        .record
                        .iter()
                        .filter(|it| it.sentence == a.recorded.sentence && it.word.span >= x.span.max(y.span))
                        .map(|it| it.word),
                )
    })?;
    let claimed = a.claimed.compound.cover(b.claimed.compound).cover(b.claimed.phrase);
    let (x, y) = (a.recorded.word, b.recorded.word);
    let recorded = a.recorded.quote(x.compound.cover(y.compound).cover(x.phrase).cover(y.phrase));
    Some(Reason::new(Difference::Swapped, claimed.slice(alignment.claim.text()), Some(recorded)))
}
