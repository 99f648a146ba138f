//! Every figure of a claim must be the passage's figure for the same thing.

use itertools::Itertools;
use shingi_japanese::{Quantity, Unit};

use super::align::{ANCHORED, Alignment, Match};
use super::likeness::{IDENTICAL, Likeness, SAME};
use crate::lists::content;
use crate::statement::{Role, Word, weight};
use crate::verdict::{Difference, Reason};

/// A figure is doubted when what speaks for another outweighs what speaks for it by this factor and margin.
const OUTWEIGHS: f32 = 1.25;
const MARGIN: f32 = 0.12;
/// Two figures hold a word equally unless one holds it this many times as surely.
const CLEARLY: f32 = 1.3;
/// Another year needs this much anchoring to deny one that goes without saying.
const ANCHORED_YEAR: f32 = 0.6;
/// How surely a year that goes without saying holds any word.
const UNDERSTOOD: f32 = 0.45;
/// How surely each figure of a list holds the topic before the list and the predicate after it.
const SHARED: f32 = 0.55;
/// What is left of a figure's hold on a word past each comma, and past each figure of its unit.
const PAST_COMMA: f32 = 0.6;
const PAST_PEER: f32 = 0.35;
/// What the same role of the claimed and the recorded figure counts for.
const SAME_ROLE: f32 = 0.2;

pub(super) fn differences(alignment: &Alignment) -> Vec<Reason> {
    alignment.claimed().filter_map(|(at, word, link)| difference(alignment, at, word.figure()?, link)).collect()
}

/// The figures that the passage has, and may not say of the same thing.
pub(super) fn doubt(alignment: &Alignment) -> Option<Reason> {
    alignment.claimed().find_map(|(at, word, _)| {
        let instead = mixed_date(alignment, at)
            .or_else(|| change_or_level(alignment, at))
            .or_else(|| total_as_part(alignment, at))
            .or_else(|| Some(rival(alignment, at, word.figure()?)?.0));
        Some(alignment.unproven(at, at, instead?))
    })
}

fn is_understood(alignment: &Alignment, figure: &Quantity) -> bool {
    figure.unit == Unit::Year && figure.value.is_some_and(|year| alignment.excerpt.years.contains(&year))
}

fn difference(alignment: &Alignment, at: usize, figure: &Quantity, link: Option<Match>) -> Option<Reason> {
    let written = &alignment.ours[at].key;
    let is_understood =
        is_understood(alignment, figure) || figure.unit == Unit::Label && alignment.excerpt.context.contains(written);
    let lacking = (!is_understood).then(|| Reason::new(Difference::Added, written, None));
    let Some(link) = link else { return lacking };
    let to = match link.likeness {
        // A year that goes without saying is not denied by another year somewhere near.
        Likeness::Opposed
            if is_understood && (link.anchoring < ANCHORED_YEAR || alignment.record[link.to].nearness < 1.0) =>
        {
            return None;
        }
        Likeness::Opposed => link.to,
        Likeness::Alike(_) if link.anchoring < ANCHORED && !has_company(alignment, at, link.to) => return lacking,
        Likeness::Alike(_) => {
            // In "A is 46, B is 32" the claim plainly speaks of the other entry.
            let is_named = |to: usize| to > 0 && !alignment.theirs[to - 1].pauses && alignment.matches_any(to - 1);
            let is_near = |to: usize| alignment.record[to].sentence == alignment.record[link.to].sentence;
            rival(alignment, at, figure)
                .filter(|&(to, votes)| votes.own == 0.0 && is_near(to) && is_named(to) && !is_named(link.to))?
                .0
        }
    };
    let recorded = &alignment.record[to];
    let spoken = recorded.word.figure()?;
    let kind = match figure.unit {
        _ if recorded.corrected.is_some() && figure.restates(spoken) => Difference::Corrected,
        // 500万円 is not 500万円以下, and not against it either.
        _ if figure.value == spoken.value || spoken.value.is_none() => Difference::Added,
        Unit::Yen => Difference::Amount,
        unit if unit.is_date() => Difference::Date,
        _ => Difference::Count,
    };
    Some(Reason::new(kind, written, Some(recorded.corrected.map_or(&recorded.word.key, |right| &right.text))))
}

/// Whether the sentence of a figure has anything else of the claim. If not, it is the right number
/// said of something else.
fn has_company(alignment: &Alignment, at: usize, to: usize) -> bool {
    let sentence = alignment.words_of(alignment.record[to].sentence);
    alignment.claimed().any(|(other, word, _)| {
        let is_telling =
            word.is_nominal() && word.key.chars().count() > 2 || alignment.claim.weights[other] >= weight::SHORT;
        other != at && is_telling && alignment.matches(other, SAME).any(|it| sentence.contains(&it))
    })
}

fn unit(word: &Word) -> Option<Unit> {
    word.figure().map(|figure| figure.unit)
}

fn is_change(word: &Word) -> bool {
    word.figure().is_some_and(|figure| figure.change.is_some() && figure.unit != Unit::Measure("倍"))
}

fn is_length(word: &Word) -> bool {
    word.key.ends_with("日間")
}

/// The month right before the day at `at`, or the year right before the month.
fn larger_part(words: &[&Word], at: usize) -> Option<usize> {
    let before = at.checked_sub(1)?;
    let is_date =
        matches!((unit(words[before])?, unit(words.get(at)?)?), (Unit::Year, Unit::Month) | (Unit::Month, Unit::Day));
    (is_date && words[before].compound == words[at].compound).then_some(before)
}

/// 2月17日から3月21日まで has neither 3月17日 nor 21日間.
fn mixed_date(alignment: &Alignment, at: usize) -> Option<usize> {
    let ours = larger_part(&alignment.ours, at);
    let clashes = |to: usize| {
        larger_part(&alignment.theirs, to).is_some_and(|theirs| {
            ours.map_or(is_length(alignment.ours[at]), |ours| !alignment.matches(ours, SAME).contains(&theirs))
        })
    };
    alignment.matches(at, SAME).next().filter(|_| alignment.matches(at, SAME).all(clashes))
}

/// 3億円増加し does not say that anything is 3億円, nor 80人から50人に減った that 50 were lost or 80 are left.
fn change_or_level(alignment: &Alignment, at: usize) -> Option<usize> {
    let Alignment { ours, theirs, .. } = alignment;
    unit(ours[at]).filter(|unit| !unit.is_date())?;
    let main = alignment.words_of(alignment.main_sentence());
    let found = alignment.matches(at, SAME).max_set_by_key(|to| main.contains(to));
    let is_turned = |to: usize| {
        [(Role::Goal, Role::Source), (Role::Source, Role::Goal)].map(Some).contains(&ours[at].role.zip(theirs[to].role))
    };
    let clashes = |&to: &usize| match is_change(ours[at]) {
        _ if is_turned(to) => true,
        true => !is_change(theirs[to]) && matches!(theirs[to].role, Some(Role::Goal | Role::Source)),
        // The claim may tell of the change in words of its own.
        false => {
            is_change(theirs[to])
                && !alignment.matches_any(to + theirs[to].to_head)
                && !ours[at..].iter().any(|it| it.is_verbal && it.meaning.has_opposite())
        }
    };
    found.first().copied().filter(|_| found.iter().all(clashes))
}

/// Of 「苦情3件、要望5件の計8件」, the 8 is not the number of either.
fn total_as_part(alignment: &Alignment, at: usize) -> Option<usize> {
    let Alignment { ours, theirs, record, .. } = alignment;
    let is_total = |words: &[&Word], at: usize| at > 0 && words[at - 1].is(content::TOTALS);
    let total =
        alignment.matches(at, SAME).exactly_one().ok().filter(|&to| is_total(theirs, to) && !is_total(ours, at))?;
    let is_named_part = |&to: &usize| {
        let is_part = record[to].sentence == record[total].sentence
            && unit(theirs[to]).is_some()
            && unit(theirs[to]) == unit(ours[at]);
        is_part && theirs[to - 1].is_nominal() && ours.iter().any(|it| it.key == theirs[to - 1].key)
    };
    (1..total).filter(is_named_part).exactly_one().ok()
}

/// What speaks for the claimed figure's own place in the passage, and what for another figure's.
#[derive(Clone, Copy, Default)]
struct Votes {
    own: f32,
    rival: f32,
}

impl Votes {
    fn doubt(self) -> f32 {
        self.rival - OUTWEIGHS * self.own - MARGIN
    }
}

/// The figure that suits the claim's words better than the claimed one does, wherever the passage has that.
fn rival(alignment: &Alignment, at: usize, figure: &Quantity) -> Option<(usize, Votes)> {
    let Alignment { ours, theirs, record, .. } = alignment;
    // A month stands or falls with its day.
    if figure.unit == Unit::Month && larger_part(ours, at + 1).is_some() {
        return None;
    }
    let (own, is_understood) = (alignment.matches(at, SAME).collect_vec(), is_understood(alignment, figure));
    let main = alignment.words_of(alignment.main_sentence());
    // Where the claim has a figure of the passage.
    let claimed =
        |to: usize| (0..ours.len()).find(|&it| unit(ours[it]).is_some() && alignment.matches(it, SAME).contains(&to));
    let is_rival = |&to: &usize| {
        // The claim may give a range as the passage does.
        let ends_range =
            || claimed(to).is_some_and(|it| it.abs_diff(at) == 1 && own.contains(&(to + at).wrapping_sub(it)));
        // What a figure was changed from is not what it is.
        let is_former = theirs[to].role == Some(Role::Source) && ours[at].role.is_none() && own.contains(&(to + 1));
        let is_part_of_length = is_length(ours[at]) && larger_part(theirs, to).is_some();
        unit(theirs[to]) == Some(figure.unit)
            && !own.contains(&to)
            && !ends_range()
            && !is_former
            && !is_part_of_length
            && (!is_change(theirs[to]) || is_change(ours[at]))
            && (!is_understood
                || main.contains(&to)
                || own.iter().any(|&own| record[own].sentence == record[to].sentence))
    };
    let rivals = (0..theirs.len()).filter(is_rival).collect_vec();
    let gravest = |place: Option<usize>| {
        let tallies = rivals.iter().map(|&rival| {
            let votes = votes(alignment, at, place, rival);
            // If the claim has the rival too, the two must have changed places.
            let back =
                claimed(rival).zip(place).map(|(other, place)| self::votes(alignment, other, Some(rival), place));
            let back = back.unwrap_or_default();
            (rival, Votes { own: votes.own + back.own, rival: votes.rival + back.rival })
        });
        tallies.max_by(|a, b| a.1.doubt().total_cmp(&b.1.doubt()))
    };
    let places = own.iter().copied().map(Some).chain((is_understood && own.is_empty()).then_some(None));
    places.filter_map(gravest).min_by(|a, b| a.1.doubt().total_cmp(&b.1.doubt())).filter(|it| it.1.doubt() > 0.0)
}

/// Each word that goes with the claimed figure `at` votes for the recorded figure that holds it more
/// surely. `own` is `None` for a year that goes without saying.
fn votes(alignment: &Alignment, at: usize, own: Option<usize>, rival: usize) -> Votes {
    let Alignment { ours, theirs, record, .. } = alignment;
    let agrees = |to: usize| ours[at].role.is_some_and(|role| role != Role::Other) && ours[at].role == theirs[to].role;
    let mut votes = match (own.map(agrees), agrees(rival)) {
        (Some(true), false) if theirs[rival].role.is_some() => Votes { own: SAME_ROLE, rival: 0.0 },
        (Some(false), true) => Votes { own: 0.0, rival: SAME_ROLE },
        _ => Votes::default(),
    };
    let is_date = |word: &Word| unit(word).is_some_and(Unit::is_date);
    let is_witness = |word: &Word| {
        unit(word) != unit(ours[at]) && !(is_date(word) && is_date(ours[at]) && word.compound == ours[at].compound)
    };
    for (other, word, _) in alignment.claimed().filter(|(_, word, _)| is_witness(word)) {
        // What is set off before a whole list, or ends it, is said of neither figure more than of the other.
        let first = own.filter(|&own| record[own].sentence == record[rival].sentence).map_or(0, |own| own.min(rival));
        let is_set_off = |it: usize| (it..first.saturating_sub(1)).any(|it| theirs[it].pauses);
        let is_listed = |it: usize| theirs[it].pauses && theirs[it].role.is_none() && !theirs[it].is_predicate;
        let is_after_list = |it: usize| theirs[it].ends_sentence() && own.into_iter().chain([rival]).any(is_listed);
        // Where the passage has the very word, a mere synonym of it is no witness.
        let least = if alignment.matches(other, IDENTICAL).next().is_some() { IDENTICAL } else { SAME };
        let found = alignment.matches(other, least).filter(|&it| !is_set_off(it) && !is_after_list(it)).collect_vec();
        let held = |to: usize| found.iter().map(|&it| hold(theirs, to, it)).fold(0.0, f32::max);
        let (by_own, by_rival) = (own.map_or(if found.is_empty() { 0.0 } else { UNDERSTOOD }, held), held(rival));
        // A long name is not many witnesses.
        let length = ours.iter().filter(|it| it.compound == word.compound).count();
        let say =
            alignment.claim.weights[other].clamp(0.5, 1.0) / (length as f32).sqrt() * hold(ours, at, other).powi(2);
        if by_own > CLEARLY * by_rival {
            votes.own += say * (by_own - by_rival);
        } else if by_rival > CLEARLY * by_own && found.iter().any(|&it| record[it].sentence == record[rival].sentence) {
            votes.rival += say * (by_rival - by_own);
        }
    }
    votes
}

/// How surely the word at `other` is said of the figure at `at`, from 0 to 1. The parser often fails on a list of
/// figures, so this goes by their order too.
fn hold(words: &[&Word], at: usize, other: usize) -> f32 {
    let is_peer = |it: usize| it != at && unit(words[it]) == unit(words[at]);
    let is_topic = |it: usize| matches!(words[it].role, Some(Role::Topic | Role::About));
    // A comma after a topic or a subject parts nothing.
    let parts = |it: usize| words[it].pauses && !is_topic(it) && words[it].role != Some(Role::Subject);
    let between = at.min(other)..at.max(other);
    let count = |test: &dyn Fn(usize) -> bool| between.clone().filter(|&it| test(it)).count() as i32;
    let stops = count(&|it| words[it].ends_sentence());
    let is_measured =
        stops == 0 && words[at].figure().and_then(|it| it.measures).is_some_and(|it| it.overlaps(words[other].source));
    // A date is said of all that follows it, up to the next.
    let opens = at < other && unit(words[at]).is_some_and(Unit::is_date);
    let (commas, mut peers) = (count(&|it| parts(it) && (!opens || words[it].is_predicate)), count(&is_peer));
    let is_shared = if other < at {
        // A topic stands until the next, and one with a comma outlasts those of its own sentence.
        let first_peer = between.clone().find(|&it| is_peer(it) || words[it].ends_sentence()).unwrap_or(at);
        let topic = (other..first_peer).find(|&it| is_topic(it) || parts(it)).filter(|&it| is_topic(it) && stops <= 1);
        topic.is_some_and(|topic| {
            !(first_peer..at).skip_while(|&it| words[topic].pauses && !words[it].ends_sentence()).any(is_topic)
        })
    } else {
        // A word that leads up to the next figure of a list is that one's. So is any word between two figures of a
        // bare list, and all that follows a whole.
        let mut ahead = (other..words.len()).take_while_inclusive(|&it| !parts(it));
        let is_bare = !opens && words[at].pauses && words[at].phrase == words[at].span;
        let is_whole =
            words[at].role == Some(Role::Of) && words.get(at + 1).is_some_and(|next| content::OUT_OF.starts(&next.key));
        let mut onward = (at + 1..words.len()).take_while_inclusive(|&it| !words[it].ends_clause());
        let leads_on =
            commas > 0 && ahead.any(is_peer) || onward.any(|it| is_peer(it) && (is_whole || is_bare && it > other));
        peers += i32::from(leads_on);
        let last_peer = between.clone().rfind(|&it| is_peer(it)).unwrap_or(at);
        let is_list = last_peer > at && !words[at..last_peer].iter().any(|it| it.is_verbal || it.ends_clause());
        stops == 0 && !leads_on && (is_list && commas <= peers || is_topic(at) && words[at].pauses)
    };
    let near = PAST_COMMA.powi(commas) * PAST_PEER.powi(peers) / (1.0 + 0.1 * between.len() as f32);
    f32::max(if stops == 0 { near } else { 0.0 }, if is_shared || is_measured && peers > 0 { SHARED } else { 0.0 })
}
