//! Every figure of a claim must be the passage's figure for the same thing.

use std::ops::Range;

use itertools::Itertools;

use super::align::{ANCHORED, Link};
use super::likeness::{Likeness, SAME};
use super::{Alignment, Recorded};
use crate::statement::{Figure, Unit, Word};
use crate::{Difference, Reason};

/// The weight of one telling word, by which another figure must fit the claim better.
const ONE_WORD: f32 = 0.8;
/// How much more a figure of another sentence needs.
const OTHER_SENTENCE: f32 = 1.5;

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    alignment.claimed().filter_map(|(index, word, link)| difference(alignment, index, word.figure()?, link)).collect()
}

fn difference(alignment: &Alignment, index: usize, figure: &Figure, link: Option<Link>) -> Option<Reason> {
    let written = &alignment.claim.words()[index].key;
    let is_understood = match figure.unit {
        Unit::Year => figure.value.is_some_and(|year| alignment.passage.years.contains(&year)),
        Unit::Label => alignment.passage.context.contains(written),
        _ => false,
    };
    let lacking = (!is_understood).then(|| Reason::new(Difference::Added, written, None));
    let Some(link) = link else { return lacking };
    let linked = &alignment.record[link.to];
    let recorded = match link.likeness {
        // A year that goes without saying is not denied by another year somewhere near.
        Likeness::Opposed if is_understood && (link.anchoring < 0.6 || linked.nearness < 1.0) => return None,
        Likeness::Opposed => linked,
        Likeness::Alike(_) if link.anchoring < ANCHORED && !has_company(alignment, index, linked) => return lacking,
        Likeness::Alike(_) => rightful(alignment, index, figure, link.to)?,
    };
    let repeats_slip = recorded.slip.is_some() && recorded.word.figure().is_some_and(|spoken| figure.restates(spoken));
    let kind = if repeats_slip { Difference::Corrected } else { figure.unit.difference() };
    Some(Reason::new(kind, written, Some(recorded.slip.map_or(&recorded.word.key, |slip| slip.right_text))))
}

/// Whether the sentence of a figure has anything else of the claim. If not, it is the right number
/// said of something else.
fn has_company(alignment: &Alignment, index: usize, figure: &Recorded) -> bool {
    let mut others = alignment.claimed().filter(|&(other, word, _)| {
        other != index && (word.is_nominal() && word.key.chars().count() > 2 || alignment.claim.weights[other] >= 0.4)
    });
    let sentence = alignment.record.iter().filter(|recorded| recorded.sentence == figure.sentence);
    others.any(|(_, word, _)| sentence.clone().any(|recorded| Likeness::of(word, recorded).support() >= SAME))
}

/// In a list such as "A is 46, B is 32", the figure that belongs to what the claim speaks of, if
/// that is not the one at `to`.
fn rightful<'a>(alignment: &'a Alignment, index: usize, figure: &Figure, to: usize) -> Option<&'a Recorded<'a>> {
    let (claim, record) = (alignment.claim.words(), &alignment.record);
    let is_peer = |word: &Word| word.figure().is_some_and(|other| other.unit == figure.unit);
    let in_claim = claim.iter().collect_vec();
    let is_listed = claim.iter().filter(|word| is_peer(word)).count() > 1;
    let about = if is_listed { entry(&in_claim, index, figure.unit) } else { 0..claim.len() };
    let about = about
        .filter(|&at| claim[at].figure().is_none() || !is_peer(&claim[at]) && !figure.unit.is_date())
        .collect_vec();
    let in_record = record.iter().map(|recorded| recorded.word).collect_vec();
    let echoes = |at: usize, other: usize| Likeness::of(&claim[at], &record[other]).support() >= SAME;
    let held = |entry: Range<usize>| -> f32 {
        about
            .iter()
            .filter(|&&at| entry.clone().any(|other| echoes(at, other)))
            .map(|&at| alignment.claim.weights[at])
            .sum()
    };
    let own = entry(&in_record, to, figure.unit);
    let is_label = |other: usize| {
        let word = record[other].word;
        let is_when = word.figure().is_some_and(|it| it.unit == Unit::Year) && !figure.unit.is_date();
        is_when || word.is_nominal() && !word.is_predicate && word.weight() >= 1.0
    };
    if !own.clone().any(|other| is_label(other) && !about.iter().any(|&at| echoes(at, other))) {
        return None;
    }
    let main = alignment.main_sentence();
    let is_rival = |&other: &usize| {
        [record[to].sentence, main].contains(&record[other].sentence)
            && is_peer(record[other].word)
            && record[other].figure().is_some_and(|value| !figure.restates(&value))
    };
    // A figure of another sentence needs more to speak for it, and has all that sentence.
    let claim_of = |other: usize| match record[other].sentence == record[to].sentence {
        true => held(entry(&in_record, other, figure.unit)),
        false if held(own.clone()) >= ONE_WORD => 0.0,
        false => held(alignment.words_of(main)) - OTHER_SENTENCE,
    };
    let (rival, most) =
        (0..record.len()).filter(is_rival).map(|other| (other, claim_of(other))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (most >= held(own) + ONE_WORD).then(|| &record[rival])
}

/// The words that go with the figure at `at` in a list: those between commas, and after the
/// figure before. A date that stands alone goes with what follows it.
fn entry(words: &[&Word], at: usize, unit: Unit) -> Range<usize> {
    let is_peer = |word: &Word| word.figure().is_some_and(|other| other.unit == unit);
    let pauses = |word: &Word| word.pauses || word.ends_sentence;
    let start = words[..at].iter().rposition(|word| pauses(word) || is_peer(word)).map_or(0, |before| before + 1);
    let end_from = |from: usize| (from..words.len()).find(|&end| pauses(words[end])).map_or(words.len(), |end| end + 1);
    let mut end = end_from(at);
    if unit.is_date() && words[start..end].iter().all(|word| word.figure().is_some()) {
        end = end_from(end);
    }
    start..if words[at + 1..end].iter().any(|word| is_peer(word)) { at + 1 } else { end }
}
