//! Runs the stages over a meeting.

use rayon::prelude::*;
use shingi_core::text::fits;
use shingi_core::{Meeting, Passage, Span};
use shingi_discourse::{MemberTurn, SpeechKind, Transcript, asks_again, roles, speaker_key, statement_kind, turns};

use crate::affinity::content_terms;
use crate::exchange::{Dialogue, Exchange};
use crate::pairing::{Pair, PairingModel, proposals};
use crate::question::Point;
use crate::topic;

/// A question of no more characters than this, on no named subject, goes on with the last one.
const BRIEF: usize = 150;
/// A longer list of questions that does not call itself a follow-up is the member's next item.
const MOST_FOLLOW_UPS: usize = 3;
/// In characters. A shorter keyword yields to the topic that it follows up.
const SHORTEST_KEYWORD: usize = 4;

/// Types the speeches of `meeting` and pairs its questions with their answers.
pub fn analyze<'a>(meeting: impl Into<Transcript<'a>>) -> Dialogue {
    analyze_with(&meeting.into(), PairingModel::built_in())
}

/// As [`analyze`], with another model than the built-in one.
pub fn analyze_with(transcript: &Transcript, model: &PairingModel) -> Dialogue {
    let (meeting, roles) = (transcript.meeting(), roles(transcript));
    let turns = turns(meeting, &roles);
    let found: Vec<_> = turns.par_iter().map(|turn| exchanges(transcript, turn, model)).collect();
    let mut kinds = vec![None; roles.len()];
    let mut dialogue = Dialogue::default();
    for (turn, (mut exchanges, unpaired)) in turns.iter().zip(found) {
        dialogue.unpaired.extend(unpaired);
        if exchanges.is_empty() {
            continue;
        }
        exchanges.iter().for_each(|(exchange, _)| kinds[exchange.question.speech] = Some(SpeechKind::Question));
        turn.replying.iter().for_each(|&speech| kinds[speech] = Some(SpeechKind::Answer));
        let asker = |speech: usize| speaker_key(&meeting.speeches[speech]);
        if let Some(last) =
            dialogue.exchanges.last().filter(|last| asker(last.question.speech) == asker(turn.asking[0]))
        {
            follow_up(meeting, last, &mut exchanges);
        }
        dialogue.exchanges.extend(exchanges.into_iter().map(|(exchange, _)| exchange));
    }
    dialogue.kinds = (kinds.into_iter().zip(roles).zip(&meeting.speeches))
        .map(|((kind, role), speech)| kind.unwrap_or_else(|| statement_kind(role, &speech.text)))
        .collect();
    dialogue
}

/// The exchanges of one turn, each with whether its topic is well founded, and the replies left over.
fn exchanges(
    transcript: &Transcript,
    turn: &MemberTurn,
    model: &PairingModel,
) -> (Vec<(Exchange, bool)>, Vec<Passage>) {
    let (meeting, alignments) = (transcript.meeting(), proposals(transcript, turn));
    let mut pairs: Vec<Pair> = alignments.iter().flat_map(|alignment| model.pairs(meeting, alignment)).collect();
    let replies = alignments.iter().flat_map(|alignment| &alignment.replies).map(|reply| reply.passage);
    let is_paired = |reply: &Passage| pairs.iter().flat_map(|pair| &pair.answers).any(|it| it.passage == *reply);
    let unpaired = replies.filter(|reply| !is_paired(reply)).collect();
    drop_stale_headings(meeting, &mut pairs);
    let alone = |index: usize| {
        let shares = |other: Option<&Pair>| other.is_some_and(|other| other.point.is_with(&pairs[index].point));
        !shares(pairs.get(index + 1)) && !shares(pairs.get(index.wrapping_sub(1)))
    };
    let exchange = |(index, pair): (usize, &Pair)| {
        let (topic, is_founded) = name(transcript, pair, alone(index));
        let Point { passage, asks, heading, .. } = pair.point.clone();
        (Exchange { topic, heading, question: passage, asks, answers: pair.answers.clone(), round: 1 }, is_founded)
    };
    (pairs.iter().enumerate().map(exchange).collect(), unpaired)
}

/// Members change the subject without saying so, and the last heading then no longer holds.
fn drop_stale_headings(meeting: &Meeting, pairs: &mut [Pair]) {
    for pair in pairs.chunk_by_mut(|a, b| a.point.is_with(&b.point)).flat_map(|section| &mut section[1..]) {
        let passages = [pair.point.passage].into_iter().chain(pair.answers.iter().map(|answer| answer.passage));
        if !pair.point.heading.is_empty() && !recurs(&pair.point.heading, meeting, passages) {
            pair.point.heading.clear();
        }
    }
}

/// Whether a fair part of `subject` is among the terms of `passages`.
fn recurs(subject: &str, meeting: &Meeting, mut passages: impl Iterator<Item = Passage>) -> bool {
    let mut unsaid = content_terms(subject);
    let whole = unsaid.len();
    whole > 0
        && passages.any(|passage| {
            let said = content_terms(passage.text(meeting));
            unsaid.retain(|term| !said.contains(term));
            3 * (whole - unsaid.len()) > whole
        })
}

/// The topic of `pair`, and whether a speaker named it. It is `alone` under its heading or not.
fn name(transcript: &Transcript, pair: &Pair, alone: bool) -> (String, bool) {
    let Point { passage, asks, heading, .. } = &pair.point;
    let heading = || Some(heading.clone()).filter(|heading| !heading.is_empty());
    let asking = asks.iter().copied().reduce(Span::cover).unwrap_or(passage.span);
    let speech = transcript.document(passage.speech);
    let named = (heading().filter(|_| alone))
        .or_else(|| pair.subject.and_then(|it| topic::named(transcript.document(it.speech), it.span)))
        .or_else(|| topic::marked(speech, asking))
        .or_else(heading);
    named.map(|topic| (topic, true)).unwrap_or_else(|| {
        let answer = pair.answers.first().map_or("", |answer| answer.passage.text(transcript.meeting()));
        (topic::keyword(speech, asking, passage.span, answer).unwrap_or_default(), false)
    })
}

/// Carries the round and subject of a member's `last` exchange over to those of the next turn.
fn follow_up(meeting: &Meeting, last: &Exchange, exchanges: &mut [(Exchange, bool)]) {
    let is_single = exchanges.len() == 1;
    if asks_again(&meeting.speeches[exchanges[0].0.question.speech].text) {
        exchanges.iter_mut().for_each(|(exchange, _)| exchange.round = last.round + 1);
        return;
    }
    if exchanges.len() > MOST_FOLLOW_UPS {
        return;
    }
    for (exchange, is_founded) in exchanges {
        let is_new = !exchange.heading.is_empty() && exchange.heading != last.heading;
        let is_brief = is_single && fits(exchange.question.text(meeting), BRIEF) && !*is_founded;
        let [same_topic, same_heading] =
            [&last.topic, &last.heading].map(|subject| !is_new && recurs(subject, meeting, exchange.passages()));
        if is_new || !(same_topic || same_heading || is_brief) {
            continue;
        }
        exchange.round = last.round + 1;
        if same_heading || is_single {
            exchange.heading.clone_from(&last.heading);
        }
        let length = exchange.topic.chars().count();
        if !*is_founded && last.topic.chars().count() >= length && (same_topic || length < SHORTEST_KEYWORD) {
            exchange.topic.clone_from(&last.topic);
        }
    }
}
