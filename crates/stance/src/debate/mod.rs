//! For and against each bill, from the debate speeches of a meeting.

mod floor;
mod inference;
mod speech;
mod stage;

use shingi_core::Meeting;
use shingi_core::text::Normalized;

use crate::masked::WordingModel;
use crate::party::Parties;
use crate::{Basis, Position};
use floor::Floor;
use inference::Finding;
use speech::Link;
use stage::Turn;

/// Every side taken on a bill in `meeting`, in order of speech and then of bill.
pub fn bills(meeting: &Meeting) -> Vec<Position> {
    bills_with(meeting, None)
}

/// As [`bills`], with unstated sides inferred by `model` in place of the built-in one.
pub fn bills_with(meeting: &Meeting, model: Option<&WordingModel>) -> Vec<Position> {
    let turns = stage::turns(&meeting.speeches);
    let Some(last) = turns.iter().rposition(|turn| matches!(turn, Turn::Debate(_) | Turn::Remark)) else {
        return Vec::new();
    };
    let (mut floor, mut parties) = (Floor::default(), Parties::new(meeting));
    let mut positions = Vec::new();
    for (index, (speech, &turn)) in meeting.speeches[..=last].iter().zip(&turns).enumerate() {
        if matches!(turn, Turn::Chair | Turn::Other) {
            floor.follow(speech, turn == Turn::Chair);
            continue;
        }
        let text = Normalized::new(&speech.text);
        floor.note_titles(text.text());
        let found = sides(text.text(), turn, &floor, model);
        floor.adopt(found.iter().map(|(_, finding)| &finding.bill));
        let party = if found.is_empty() { None } else { parties.of(speech) };
        positions.extend(found.into_iter().map(|(basis, Finding { bill, side, confidence, sentence })| Position {
            bill,
            speech: index,
            speaker: speech.speaker.clone(),
            party: party.clone(),
            side,
            basis,
            confidence,
            evidence: text.source_span(sentence),
        }));
    }
    for position in &mut positions {
        position.bill.title = floor.title(&position.bill).map(str::to_owned);
    }
    positions.sort_by(|a, b| (a.speech, &a.bill).cmp(&(b.speech, &b.bill)));
    positions
}

fn sides(text: &str, turn: Turn, floor: &Floor, model: Option<&WordingModel>) -> Vec<(Basis, Finding)> {
    let mut reading = speech::read(text, floor);
    let mut inferred = inference::from_objection(text, floor);
    match turn {
        Turn::Debate(called) if inferred.is_empty() => {
            inferred.extend(inference::from_argument(text, &reading, floor, called, model))
        }
        Turn::Debate(_) => {}
        _ => reading.claims.retain(|claim| claim.link == Link::Cited && claim.bill.number.is_some()),
    }
    inferred.retain(|finding| reading.claims.iter().all(|claim| claim.bill.label != finding.bill.label));
    let claims = reading.claims.into_iter().map(|claim| {
        let (basis, confidence) =
            if claim.is_explicit() { (Basis::Stated, 1.0) } else { (Basis::Inferred, inference::LIKELY) };
        (basis, Finding { bill: claim.bill, side: claim.side, confidence, sentence: claim.sentence })
    });
    claims.chain(inferred.into_iter().map(|finding| (Basis::Inferred, finding))).collect()
}
