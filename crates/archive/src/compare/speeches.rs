//! Two parts of one sitting, speech by speech.
//!
//! A search of the Diet's minutes finds every speech with the same words, so such speeches are numbered alike in the
//! hits of any search. Their ids then tell a speech that two files share from one that was repeated.

use std::collections::HashSet;

use itertools::Itertools;
use shingi_core::{Meeting, SpeakerRole, Speech};

use crate::fold::compact;

/// No two sittings of a day share this many characters of debate.
pub(super) const LONG_DEBATE: usize = 800;
/// Speeches of fewer characters than this may be all set phrases.
const FORMULA: usize = 200;

/// The chair's words are procedure.
pub(super) fn is_substance(speech: &Speech) -> bool {
    speech.role != SpeakerRole::Chair
}

/// Whether its facts name just one sitting, as those of the Diet do.
pub(crate) fn is_numbered_sitting(meeting: &Meeting) -> bool {
    meeting.government.is_national() && meeting.name.is_some() && meeting.date.is_some()
}

/// Whether two runs of one sitting were spoken at different times, however alike their words.
pub(crate) fn are_said_apart(one: &Meeting, other: &Meeting) -> bool {
    let ids: HashSet<_> = one.speeches.iter().map(|speech| &speech.id).collect();
    if other.speeches.iter().any(|speech| ids.contains(&speech.id)) {
        return false;
    }
    let text = |it: &Meeting| it.speeches.iter().map(|speech| compact(&speech.text)).join("");
    let is_short = |it: &Meeting| it.speeches.iter().flat_map(|speech| speech.text.chars()).nth(FORMULA).is_none();
    let is_repeat = |part, whole| positions_in(part, whole).next().is_some();
    is_repeat(one, other) || is_repeat(other, one) || ((is_short(one) || is_short(other)) && text(one) != text(other))
}

/// Where the speeches of `part` stand in `whole`, unbroken and to the letter.
pub(crate) fn positions_in(part: &Meeting, whole: &Meeting) -> impl Iterator<Item = usize> {
    let is_same = |(a, b): (&Speech, &Speech)| a.speaker == b.speaker && a.text == b.text;
    whole
        .speeches
        .windows(part.speeches.len().max(1))
        .positions(move |place| place.iter().zip(&part.speeches).all(is_same))
}

/// The one of those places at which `part` was spoken, if that can be told.
pub(crate) fn position_in(part: &Meeting, whole: &Meeting) -> Option<usize> {
    let has_its_id = |&start: &usize| part.speeches.first().is_some_and(|first| first.id == whole.speeches[start].id);
    positions_in(part, whole).exactly_one().ok().or_else(|| positions_in(part, whole).find(has_its_id))
}

/// How many speeches both end `first` and begin `second`, if each has others and they are surely of one sitting.
pub(crate) fn overlap(first: &Meeting, second: &Meeting, are_ids_comparable: bool) -> Option<usize> {
    let is_numbered = is_numbered_sitting(first) || is_numbered_sitting(second);
    let (first, second) = (&first.speeches, &second.speeches);
    let is_shared = |&count: &usize| {
        let pairs = || first[first.len() - count..].iter().zip(second);
        let debate = || second[..count].iter().filter(|it| is_substance(it)).map(|it| it.text.chars().count());
        pairs().all(|(a, b)| a.speaker == b.speaker)
            && pairs().all(|(a, b)| compact(&a.text) == compact(&b.text))
            && ((is_numbered && (!are_ids_comparable || pairs().any(|(a, b)| a.id == b.id)))
                || debate().sum::<usize>() >= LONG_DEBATE)
    };
    let shorter = first.len().min(second.len());
    (1..=shorter).rev().find(is_shared).filter(|&count| count < shorter)
}
