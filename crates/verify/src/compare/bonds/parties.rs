//! An act must go from and to the people or bodies that the claim says it does.

use itertools::Itertools;

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::{Bonds, Placed, is_passive};
use crate::compare::likeness::{SAME, abbreviates};
use crate::compare::slots::is_party;
use crate::lexicon::Class;
use crate::statement::Role;
use crate::{Reason, speaker};

/// What joins a party to the next, whose particle it shares.
const JOINTS: &Phrases = phrases!("や と、 及び および 並びに ・ 、");
/// Parties that no single kanji gives away.
const BODIES: &Phrases = phrases!("会議所 保健所 組合 機構 機関 企業 銀行 病院");
/// How the names of a government's own offices end. What they do, it does.
const ORGANS: &Phrases = phrases!("局 部 課 委員会 省 庁 会議");

/// Which end of an act a party is at, whatever the voice: AがBに求める is BがAから求められる.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    From,
    To,
}

/// A run of nouns that takes part in an act.
#[derive(Clone, Copy)]
struct Participant<'a> {
    /// Its last word.
    at: usize,
    name: &'a str,
    end: End,
    is_party: bool,
    /// Whether it belongs to this act for sure, and not to one in an earlier clause.
    is_sure: bool,
}

pub(super) fn doubt(bonds: &Bonds) -> Option<Reason> {
    let last = bonds.ours.len().checked_sub(1).filter(|&last| bonds.ours[last].word.is_verbal)?;
    let act = (0..=last).rev().find(|&at| !bonds.ours[at].word.entry.is(Class::Light))?;
    let mut claimed = participants(&bonds.ours, act);
    let is_speaker = |name| bonds.alignment.claim.person().is_some_and(|person| person.ends_with(name));
    claimed.retain(|it| it.is_party && it.is_sure && !is_speaker(it.name));
    let is_directed = [End::From, End::To].iter().all(|&end| claimed.iter().any(|it| it.end == end));
    let has_object = bonds.ours.iter().any(|it| it.word.particle == Some(Role::Object));
    if !is_directed && !has_object {
        return None;
    }
    let used = bonds.alignment.sentences();
    let has_party =
        |to| participants(&bonds.theirs, to).iter().any(|it| claimed.iter().any(|party| is_same(bonds, party, it)));
    let is_same_act = |&to: &usize| bonds.main.contains(&to) || used.contains(&bonds.sentence(to)) && has_party(to);
    let mut echoes = bonds.echoes(act, SAME).filter(is_same_act).collect_vec();
    let is_reworded = echoes.is_empty();
    if is_reworded {
        echoes.push(bonds.main.clone().last().filter(|_| is_directed)?);
    }
    let misfit = |&echo: &usize| {
        let recorded = participants(&bonds.theirs, echo);
        claimed.iter().find_map(|party| {
            let mentions = recorded.iter().filter(|it| is_same(bonds, party, it)).collect_vec();
            if mentions.iter().any(|it| it.end == party.end) {
                return None;
            }
            let reversed = mentions.first().copied().filter(|_| is_directed);
            let rival = recorded.iter().rfind(|it| it.is_party && it.is_sure && it.end == party.end);
            let instead = reversed.or(rival.filter(|_| is_directed || party.end == End::From));
            // Where the passage has neither the act nor its recipient, it has only the subject matter.
            (instead.is_some() || is_reworded && party.end == End::To)
                .then(|| bonds.unproven(party.at, party.at, instead.map(|it| it.at)))
        })
    };
    echoes.iter().map(misfit).collect::<Option<Vec<_>>>()?.into_iter().next()
}

/// Those who take part in the act at `act`, from the start of its sentence.
fn participants<'a>(words: &[Placed<'a>], act: usize) -> Vec<Participant<'a>> {
    let start = words[..act].iter().rposition(|it| it.word.ends_sentence).map_or(0, |stop| stop + 1);
    let runs = (start..act).filter(|&at| words[at].word.ends_compound()).collect_vec();
    let is_near = |at: usize| !words[at..act].iter().any(|it| it.word.is_verbal);
    let names_party = |at: usize| {
        let head = if words[at].word.key == "等" { at.saturating_sub(1) } else { at };
        is_party(words[head].word) || BODIES.ends(words[at].compound())
    };
    // Who acts AからBに moves something between the two, and gets nothing.
    let is_giver = |index: usize| {
        let role = |index: usize| words[*runs.get(index)?].word.particle;
        role(index) == Some(Role::Source)
            && role(index + 1) != Some(Role::Goal)
            && names_party(runs[index])
            && is_near(runs[index])
    };
    let receives = is_passive(words, act) || (0..runs.len()).any(is_giver);
    let participant = |(index, &at): (usize, &usize)| {
        let marked = *runs[index..].iter().find(|&&run| !words[run].is_followed_by(JOINTS.list()))?;
        // 県に対する要望 qualifies a noun, and belongs to no verb.
        if words[marked].is_followed_by(&["に対する", "への", "からの", "による"]) {
            return None;
        }
        let role = if words[marked].is_followed_by(&["には"]) { Role::Goal } else { words[marked].word.particle? };
        let end = match role {
            Role::Subject | Role::Topic if receives => End::To,
            Role::Subject | Role::Topic | Role::Source => End::From,
            Role::Cause if is_passive(words, act) => End::From,
            Role::Goal => End::To,
            _ => return None,
        };
        // は and に対し reach past the clauses that say what is asked or given.
        let is_sure = is_near(marked)
            || role == Role::Topic && !words[marked + 1..act].iter().any(|it| it.word.particle == Some(Role::Topic))
            || words[marked].is_followed_by(&["に対し"]);
        Some(Participant { at, name: words[at].compound(), end, is_party: names_party(at), is_sure })
    };
    runs.iter().enumerate().filter_map(participant).collect()
}

/// Whether the two may be one party: 都 and 東京都, 本市 and 小樽市, 市 and its 教育委員会.
fn is_same(bonds: &Bonds, claimed: &Participant, recorded: &Participant) -> bool {
    let theirs = recorded.name.trim_start_matches(['本', '当', '各']).trim_end_matches('等');
    let is_government = claimed.name.ends_with(speaker::KINDS_OF_GOVERNMENT) || ["国", "政府"].contains(&claimed.name);
    let is_organ = speaker::is_person(theirs) || ORGANS.ends(theirs);
    theirs.contains(claimed.name)
        || claimed.name.ends_with(theirs)
        || abbreviates(claimed.name, theirs) && claimed.name.chars().count() > 2
        || bonds.ours[claimed.at].word.entry.means(bonds.theirs[recorded.at].word.entry)
            && bonds.ours[claimed.at].word.key != bonds.theirs[recorded.at].word.key
        || is_government && is_organ && claimed.end == End::From
}
