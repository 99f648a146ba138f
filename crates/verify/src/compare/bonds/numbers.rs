//! A figure must belong to the thing that the claim attaches it to.

use itertools::Itertools;

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::{Bonds, Placed};
use crate::compare::likeness::SAME;
use crate::statement::{Figure, Role, Unit};
use crate::{Difference, Reason};

/// A figure is doubted when what speaks for another outweighs what speaks for it by this factor and margin.
const OUTWEIGHS: f32 = 1.25;
const MARGIN: f32 = 0.12;
/// Two figures hold a word equally unless one holds it this many times as surely.
const CLEARLY: f32 = 1.3;
/// How surely a year that goes without saying holds any word.
const UNDERSTOOD: f32 = 0.45;
/// How surely each figure of a list holds the topic before the list and the predicate after it.
const SHARED: f32 = 0.55;
/// What is left of a figure's hold on a word past each comma, and past each figure of its unit.
const PAST_COMMA: f32 = 0.6;
const PAST_PEER: f32 = 0.35;
/// What the same particle after the claimed and the recorded figure counts for.
const SAME_PARTICLE: f32 = 0.2;
/// How the words start that make the figure before them a change, and not a level.
const CHANGES: &Phrases = phrases!("増 減 上昇 上回 上が 上乗せ 下落 下回 下が 低下 削減 縮減 引き上 引き下 伸び ふえ");
/// A word with one of these tells of a change wherever it stands: 増加額, 上げ幅.
const CHANGE_KANJI: [char; 6] = ['増', '減', '伸', '差', '昇', '幅'];
/// These do so after the figure: 3億円高い, but not 残高は3億円.
const COMPARING_KANJI: [char; 11] = ['上', '下', '加', '縮', '高', '低', '多', '少', '拡', '安', '積'];
/// What comes before a total.
const TOTALS: &Phrases = phrases!("計 総額 合わせて あわせて 全体で");
/// What follows a whole when a part of it comes next.
const OUT_OF: &Phrases = phrases!("のうち の中 の枠");

pub(super) fn doubt(bonds: &Bonds) -> Option<Reason> {
    (0..bonds.ours.len()).filter(|&at| bonds.weight(at) > 0.0).find_map(|at| {
        let figure = bonds.ours[at].word.figure()?;
        mixed_date(bonds, at)
            .or_else(|| change_or_level(bonds, at))
            .or_else(|| total_as_part(bonds, at))
            .or_else(|| misplaced(bonds, at, figure))
    })
}

fn unit(placed: Placed) -> Option<Unit> {
    placed.word.figure().map(|figure| figure.unit)
}

fn is_length(placed: Placed) -> bool {
    placed.word.key.ends_with("日間")
}

/// The month right before the day at `at`, or the year right before the month.
fn larger_part(words: &[Placed], at: usize) -> Option<usize> {
    let before = at.checked_sub(1)?;
    let is_date =
        matches!((unit(words[before])?, unit(words[at])?), (Unit::Year, Unit::Month) | (Unit::Month, Unit::Day));
    (is_date && words[before].word.compound == words[at].word.compound).then_some(before)
}

/// 2月17日から3月21日まで has neither 3月17日 nor 21日間.
fn mixed_date(bonds: &Bonds, at: usize) -> Option<Reason> {
    let ours = larger_part(&bonds.ours, at);
    let clash = |echo: usize| {
        let theirs = larger_part(&bonds.theirs, echo)?;
        let differs = ours.map_or(is_length(bonds.ours[at]), |ours| !bonds.echoes(ours, SAME).contains(&theirs));
        differs.then_some(echo)
    };
    let clashes: Vec<usize> = bonds.echoes(at, SAME).map(clash).collect::<Option<_>>()?;
    Some(Reason::new(Difference::Date, bonds.ours[at].compound(), Some(bonds.theirs[*clashes.first()?].compound())))
}

fn is_change(words: &[Placed], at: usize) -> bool {
    let names_change = |next: &Placed| CHANGES.starts(&next.word.key);
    !is_level(words[at]) && !words[at].word.pauses && words.get(at + 1).is_some_and(names_change)
}

/// Whether a change goes from or to the figure.
fn is_level(figure: Placed) -> bool {
    matches!(figure.word.particle, Some(Role::Goal | Role::Source))
        || figure.is_followed_by(&["と", "で", "より", "を", "は", "が"])
}

/// Whether the claim may give its figure at `at` as a change, in whatever words.
fn tells_of_change(bonds: &Bonds, at: usize) -> bool {
    let compares =
        |it: &Placed| it.word.key.contains(COMPARING_KANJI) || it.word.is_verbal && it.word.entry.has_opposite();
    bonds.ours.iter().any(|it| it.word.key.contains(CHANGE_KANJI)) || bonds.ours[at + 1..].iter().any(compares)
}

/// 3億円増加し does not say that anything is 3億円, nor 50人に減った that 50 were lost.
fn change_or_level(bonds: &Bonds, at: usize) -> Option<Reason> {
    let echoes = bonds.echoes(at, SAME).max_set_by_key(|to| bonds.main.contains(to));
    let clashes = |&to: &usize| match is_change(&bonds.ours, at) {
        true => matches!(bonds.theirs[to].word.particle, Some(Role::Goal | Role::Source)),
        false => !tells_of_change(bonds, at) && is_change(&bonds.theirs, to),
    };
    let first = *echoes.first().filter(|_| !unit(bonds.ours[at]).is_some_and(Unit::is_date))?;
    echoes.iter().all(clashes).then(|| bonds.unproven(at, at, Some(first)))
}

/// Of 「苦情3件、要望5件の計8件」, the 8 is not the number of either.
fn total_as_part(bonds: &Bonds, at: usize) -> Option<Reason> {
    let (ours, theirs) = (&bonds.ours, &bonds.theirs);
    let is_total = |placed: Placed| {
        let before = placed.text[..placed.word.span.start].trim_end_matches(['約', '、']);
        TOTALS.ends(before)
    };
    let total = bonds.echoes(at, SAME).exactly_one().ok().filter(|&to| is_total(theirs[to]))?;
    let parts =
        (1..total).filter(|&to| bonds.sentence(to) == bonds.sentence(total) && unit(theirs[to]) == unit(ours[at]));
    let is_named = |&part: &usize| {
        let label = theirs[part - 1].word;
        label.is_nominal() && ours.iter().any(|it| it.word.key == label.key)
    };
    let part = parts.filter(is_named).exactly_one().ok()?;
    (!is_total(ours[at])).then(|| bonds.unproven(at, at, Some(part)))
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

/// Wherever the passage has the claimed figure, another suits the claim's words better.
fn misplaced(bonds: &Bonds, at: usize, figure: &Figure) -> Option<Reason> {
    // A month stands or falls with its day.
    if at + 1 < bonds.ours.len() && larger_part(&bonds.ours, at + 1).is_some() && figure.unit == Unit::Month {
        return None;
    }
    let own = bonds.echoes(at, SAME).collect_vec();
    let is_understood =
        figure.unit == Unit::Year && figure.value.is_some_and(|year| bonds.alignment.passage.years.contains(&year));
    let places = own.iter().copied().map(Some).chain((is_understood && own.is_empty()).then_some(None));
    let is_rival = |&to: &usize| {
        // The claim may give a range as the passage does.
        let is_other_end = |(ours, theirs): (usize, usize)| {
            bonds.ours.get(ours).is_some_and(|it| it.word.figure().is_some())
                && own.contains(&theirs)
                && bonds.echoes(ours, SAME).contains(&to)
        };
        let ends_range = || [(at.wrapping_sub(1), to + 1), (at + 1, to.wrapping_sub(1))].into_iter().any(is_other_end);
        let is_part = || is_length(bonds.ours[at]) && larger_part(&bonds.theirs, to).is_some();
        unit(bonds.theirs[to]) == Some(figure.unit)
            && !own.contains(&to)
            && !ends_range()
            && !is_part()
            && (!is_change(&bonds.theirs, to) || tells_of_change(bonds, at))
            && (!is_understood
                || bonds.main.contains(&to)
                || own.iter().any(|&own| bonds.sentence(own) == bonds.sentence(to)))
    };
    let rivals = (0..bonds.theirs.len()).filter(is_rival);
    let gravest = |place: Option<usize>| {
        let doubts = rivals.clone().map(|rival| {
            let mut votes = votes(bonds, at, place, rival);
            // If the claim has the rival too, the two must have changed places.
            let other = (0..bonds.ours.len()).find(|&other| {
                unit(bonds.ours[other]) == Some(figure.unit) && bonds.echoes(other, SAME).contains(&rival)
            });
            if let Some((other, place)) = other.zip(place) {
                let back = self::votes(bonds, other, Some(rival), place);
                votes = Votes { own: votes.own + back.own, rival: votes.rival + back.rival };
            }
            (rival, votes.doubt())
        });
        doubts.max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (rival, doubt) = places.filter_map(gravest).min_by(|a, b| a.1.total_cmp(&b.1))?;
    (doubt > 0.0).then(|| bonds.unproven(at, at, Some(rival)))
}

/// Each word that goes with the claimed figure `at` votes for the recorded figure that holds it more
/// surely. `own` is `None` for a year that goes without saying.
fn votes(bonds: &Bonds, at: usize, own: Option<usize>, rival: usize) -> Votes {
    let ours = &bonds.ours;
    let particle = ours[at].word.particle.filter(|&role| role != Role::Other);
    let agrees = |to: usize| particle.is_some() && particle == bonds.theirs[to].word.particle;
    let mut votes = match (own.map(agrees), agrees(rival)) {
        (Some(true), false) => Votes { own: SAME_PARTICLE, rival: 0.0 },
        (Some(false), true) => Votes { own: 0.0, rival: SAME_PARTICLE },
        _ => Votes::default(),
    };
    for other in (0..ours.len()).filter(|&other| bonds.weight(other) > 0.0 && unit(ours[other]) != unit(ours[at])) {
        let echoes = bonds.echoes(other, SAME).collect_vec();
        let held = |to: usize| echoes.iter().map(|&echo| hold(&bonds.theirs, to, echo)).fold(0.0, f32::max);
        let understood = if echoes.is_empty() { 0.0 } else { UNDERSTOOD };
        let (by_own, by_rival) = (own.map_or(understood, held), held(rival));
        // A long name is not many witnesses.
        let length = ours.iter().filter(|it| it.word.compound == ours[other].word.compound).count();
        let say = bonds.weight(other).clamp(0.5, 1.0) / (length as f32).sqrt() * hold(ours, at, other).powi(2);
        if by_own > CLEARLY * by_rival {
            votes.own += say * (by_own - by_rival);
        } else if by_rival > CLEARLY * by_own
            && echoes.iter().any(|&echo| bonds.sentence(echo) == bonds.sentence(rival))
        {
            votes.rival += say * (by_rival - by_own);
        }
    }
    votes
}

/// How surely the word at `other` is said of the figure at `at`, from 0 to 1.
fn hold(words: &[Placed], at: usize, other: usize) -> f32 {
    let is_peer = |index: usize| index != at && unit(words[index]) == unit(words[at]);
    let between = at.min(other)..at.max(other);
    let count = |test: &dyn Fn(usize) -> bool| between.clone().filter(|&index| test(index)).count() as i32;
    let stops = count(&|index| words[index].word.ends_sentence);
    // A date is said of all that follows it, up to the next.
    let opens = at < other && unit(words[at]).is_some_and(Unit::is_date);
    let commas = count(&|index| words[index].parts() && (!opens || words[index].word.is_predicate));
    let mut peers = count(&is_peer);
    let is_shared = if other < at {
        stops <= 1 && is_under_topic(&words[other..at], |index| is_peer(other + index))
    } else {
        // A word that leads up to the next figure of a list is that one's.
        let mut ahead = (other..words.len()).take_while_inclusive(|&index| !words[index].parts());
        // So is any word between two figures of a bare list, and all that follows a whole.
        let is_bare = !opens && words[at].word.pauses && words[at].word.phrase == words[at].word.span;
        let is_whole = words[at].is_followed_by(OUT_OF.list());
        let mut onward = (at + 1..words.len()).take_while_inclusive(|&index| !words[index].word.ends_clause());
        let leads_on = commas > 0 && ahead.any(is_peer)
            || onward.any(|index| is_peer(index) && (is_whole || is_bare && index > other));
        peers += i32::from(leads_on);
        let last_peer = between.clone().rfind(|&index| is_peer(index)).unwrap_or(at);
        let is_list = !words[at..last_peer].iter().any(|it| it.word.is_verbal || it.word.ends_clause());
        stops == 0
            && !leads_on
            && (last_peer > at && is_list && commas <= peers || words[at].is_topic() && words[at].word.pauses)
    };
    let near = PAST_COMMA.powi(commas) * PAST_PEER.powi(peers) / (1.0 + 0.1 * between.len() as f32);
    f32::max(if stops == 0 { near } else { 0.0 }, if is_shared { SHARED } else { 0.0 })
}

/// Whether the first of `words` is in a topic that still stands at their end.
fn is_under_topic(words: &[Placed], is_peer: impl Fn(usize) -> bool) -> bool {
    let first_peer = (0..words.len()).find(|&at| is_peer(at) || words[at].word.ends_sentence).unwrap_or(words.len());
    let Some(topic) = words[..first_peer].iter().find(|it| it.is_topic() || it.parts()).filter(|it| it.is_topic())
    else {
        return false;
    };
    // One with a comma outlasts the topics of its own sentence.
    let mut rest = words[first_peer..].iter().skip_while(|it| topic.word.pauses && !it.word.ends_sentence);
    !rest.any(|it| it.is_topic())
}
