//! Differences that leave the words as they were: opposites, negation and tense.

use itertools::Itertools;
use shingi_core::Span;

use super::align::ANCHORED;
use super::likeness::Likeness;
use super::{Alignment, Recorded};
use crate::lexicon::Class;
use crate::statement::{Aspect, Polarity, Word};
use crate::{Difference, Reason};

const LOOKING_BACK: [&str; 6] = ["これまで", "昨年", "先般", "先月", "既に", "すでに"];
const LOOKING_AHEAD: [&str; 7] = ["今後", "来年", "新年度", "今年", "引き続き", "踏まえ", "新た"];

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = opposites(alignment).collect();
    reasons.extend(negation(alignment));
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
    let clause = words.take_while_inclusive(|word| !word.ends_clause());
    clause.take(8).any(|word| word.clause_polarity == Polarity::Denied || word.entry.is(Class::Refusal))
}

fn negation(alignment: &Alignment) -> Option<Reason> {
    let words = alignment.claim.words();
    let reason =
        |claimed: &Word, recorded: &Recorded| Some(phrases(Difference::Negation, alignment, claimed, recorded));
    let record_from = |to: usize| alignment.record[to..].iter().map(|recorded| recorded.word);
    let used = alignment.sentences();
    for (index, word, link) in alignment.claimed() {
        let (Some(link), Some(recorded)) = (link, alignment.echo(index)) else { continue };
        let differs = match (word.polarity, recorded.word.polarity) {
            (Polarity::Denied, Polarity::Affirmed) => !is_negative(record_from(link.to)),
            (Polarity::Affirmed, Polarity::Denied) => !is_negative(words[index..].iter()),
            _ => false,
        };
        let is_sure = link.anchoring >= ANCHORED && used.contains(&recorded.sentence);
        // 改善しなければ supposes, and denies nothing.
        if differs && is_sure && !word.phrase.slice(alignment.claim.text()).ends_with('ば') {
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
            _ if is_opposed => false,
            Polarity::Denied => {
                let own =
                    alignment.links[end].filter(|link| link.anchoring >= ANCHORED && alignment.echo(end).is_some());
                !is_negative(record_from(to)) && !own.is_some_and(|link| is_negative(record_from(link.to)))
            }
            Polarity::Affirmed => {
                (alignment.echo(end).is_none() || words[end].is_auxiliary())
                    && recorded.word.clause_polarity == Polarity::Denied
                    && word.clause_polarity == Polarity::Affirmed
                    && !words[end].entry.is(Class::Refusal)
            }
            Polarity::Open => false,
        };
        differs.then(|| reason(&words[end], predicate))?
    })
}

/// Whether the last word of time in `so_far` points to the past.
pub(super) fn looks_back(so_far: &str) -> bool {
    let last_of = |marks: &[&str]| marks.iter().filter_map(|mark| so_far.rfind(mark)).max();
    last_of(&LOOKING_BACK) > last_of(&LOOKING_AHEAD)
}

fn plan_as_done(alignment: &Alignment, end: usize) -> Option<Reason> {
    let last = &alignment.claim.words()[end];
    let (word, recorded) = last_echo(alignment, end)?;
    let is_copied = word.phrase.end == last.phrase.end && word.aspect == recorded.word.aspect;
    let is_studied =
        alignment.claim.words()[..=end].iter().any(|other| other.span >= word.span && other.entry.is(Class::Study));
    let is_tentative = is_copied || is_studied || last.is_tentative();
    // In 昨年、計画を策定し、…進めてまいります the planning is past.
    let so_far = recorded.quote(Span::new(0, recorded.word.span.start));
    let is_past = !recorded.word.ends_sentence && recorded.word.pauses && looks_back(so_far);
    let is_act = last.is_verbal || last.entry.is(Class::Light);
    let onward =
        || alignment.record.iter().skip_while(|other| !std::ptr::eq(other.word, recorded.word)).map(|other| other.word);
    // In 設置については…検討します the end of the sentence says how far the matter has come.
    let is_heading = ["について", "につき"].iter().any(|mark| recorded.quote(recorded.word.phrase).contains(mark));
    let ending = onward()
        .find(|other| if is_heading { other.ends_sentence } else { other.ends_clause() })
        .unwrap_or(recorded.word);
    let overstates = match (last.aspect, if is_heading { ending.aspect } else { recorded.word.aspect }) {
        _ if is_tentative || is_past || !is_act || last.polarity != Polarity::Affirmed => false,
        (Aspect::Done | Aspect::Ongoing, Aspect::Planned | Aspect::Studied) => true,
        (Aspect::Done | Aspect::Ongoing, Aspect::Coming) => {
            ![recorded.word, ending].iter().any(|it| it.entry.is(Class::Declared))
        }
        // A bare heading, 条例の制定についてです, reports no deed.
        (Aspect::Done, Aspect::Unmarked) if is_heading && recorded.word.ends_sentence => {
            !alignment.record.iter().any(|other| {
                other.word.key == recorded.word.key && matches!(other.word.aspect, Aspect::Done | Aspect::Ongoing)
            })
        }
        (Aspect::Done, Aspect::Unfinished) => word.aspect == Aspect::Done,
        (Aspect::Coming, Aspect::Studied) => word.aspect == Aspect::Coming,
        _ => false,
    };
    overstates.then(|| {
        let claimed = word.span.cover(last.phrase).slice(alignment.claim.text());
        Reason::new(Difference::PlanAsDone, claimed, Some(recorded.quote(recorded.word.span.cover(ending.phrase))))
    })
}
