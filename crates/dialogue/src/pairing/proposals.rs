//! The questions that a turn may hold, with its replies.

use shingi_core::{Meeting, SpeakerRole, phrases};
use shingi_discourse::{
    Force, MemberTurn, Transcript, asks_for_papers, is_address, is_interjection, says_it_answers, speaker_key,
};

use super::grouping::{Alignment, Question, alignments};
use crate::question::{Point, as_one, implied, points};
use crate::reply::{Break, Piece, pieces};
use crate::utterance::utterances;

/// A reply that changes its subject in passing this often is divided.
const MOST_SUBJECTS_IN_PASSING: usize = 3;

pub(crate) fn proposals(transcript: &Transcript, turn: &MemberTurn) -> Vec<Alignment> {
    let meeting = transcript.meeting();
    let read = |speech: usize, role| utterances(transcript.document(speech), role);
    let text = |speech: usize| meeting.speeches[speech].text.as_str();
    let pieces: Vec<Piece> =
        turn.replying.iter().flat_map(|&speech| pieces(speech, &read(speech, SpeakerRole::Official))).collect();
    if is_address(text(turn.asking[0])) && !turn.replying.iter().any(|&speech| says_it_answers(text(speech)))
        || pieces.is_empty() && asks_for_papers(text(turn.asking[0]))
    {
        return Vec::new();
    }
    let asking: Vec<_> = turn.asking.iter().map(|&speech| (speech, read(speech, SpeakerRole::Member))).collect();
    let mut points: Vec<Point> = asking.iter().flat_map(|(speech, sentences)| points(*speech, sentences)).collect();
    if pieces.is_empty() {
        // With no reply to tell, a plain question counts only as the speaker's last word.
        let is_last = |point: &Point| is_interjection(&text(point.passage.speech)[point.passage.span.end..]);
        points.retain(|point| point.force == Force::Formal || point.force == Force::Direct && is_last(point));
    } else if points.iter().all(|point| point.force < Force::Direct)
        && let Some(whole) = asking.iter().rev().find_map(|(speech, sentences)| implied(*speech, sentences))
        && (points.len() < 2)
    {
        points = vec![whole];
    } else if is_one_reply(meeting, &pieces)
        && let Some(whole) = as_one(&points)
    {
        points = vec![whole];
    }
    let mut found = alignments(meeting, &points, &pieces);
    // `まず伺います` that nobody answered only led in to something else.
    for Alignment { questions, replies } in &mut found {
        questions.retain(|Question { point, points }| {
            let mut asks = point.asks.iter().map(|ask| ask.slice(text(point.passage.speech)));
            replies.iter().any(|reply| points.contains(&reply.point))
                || !point.is_vague
                || asks.any(|ask| !is_interjection(ask) || phrases!("について を").is_in(ask))
        });
    }
    found
}

/// Whether one person replied, without dividing the reply.
fn is_one_reply(meeting: &Meeting, pieces: &[Piece]) -> bool {
    let speaker = |piece: &Piece| speaker_key(&meeting.speeches[piece.passage.speech]);
    pieces.windows(2).all(|pair| {
        speaker(&pair[0]) == speaker(&pair[1])
            && (pair[1].start != Break::Plain || pair[0].passage.speech != pair[1].passage.speech)
    }) && pieces.iter().skip(1).filter(|piece| piece.start == Break::Likely).count() < MOST_SUBJECTS_IN_PASSING
}
