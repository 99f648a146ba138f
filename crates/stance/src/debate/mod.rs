//! For and against each bill, from the debate speeches of a meeting.

mod floor;
mod party;
mod speech;
mod stage;
mod statement;

use shingi_core::Meeting;
use shingi_core::text::Normalized;

use crate::{Basis, Position};
use floor::Floor;
use speech::Link;
use stage::Turn;

/// Every side taken on a bill in `meeting`, in order of speech and then of bill.
pub fn bills(meeting: &Meeting) -> Vec<Position> {
    let turns = stage::turns(&meeting.speeches);
    let Some(last) = turns.iter().rposition(|turn| matches!(turn, Turn::Debate(_) | Turn::Remark)) else {
        return Vec::new();
    };
    let mut floor = Floor::default();
    let mut positions = Vec::new();
    for (index, (speech, &turn)) in meeting.speeches[..=last].iter().zip(&turns).enumerate() {
        if matches!(turn, Turn::Chair | Turn::Other) {
            floor.follow(speech, turn == Turn::Chair);
            continue;
        }
        let text = Normalized::new(&speech.text);
        floor.note_titles(text.text(), false);
        let mut claims = speech::read(text.text(), &floor).claims;
        claims.retain(|claim| turn != Turn::Remark || claim.link == Link::Cited && claim.bill.number.is_some());
        let party = if claims.is_empty() { None } else { party::party(meeting, index) };
        positions.extend(claims.into_iter().map(|claim| Position {
            bill: claim.bill,
            speech: index,
            speaker: speech.speaker.clone(),
            party: party.clone(),
            side: claim.side,
            basis: if claim.link == Link::Nearby { Basis::Inferred } else { Basis::Stated },
            confidence: if claim.link == Link::Nearby { 0.8 } else { 1.0 },
            evidence: text.source_span(claim.sentence),
        }));
    }
    for position in &mut positions {
        position.bill.title = floor.title(&position.bill).map(str::to_owned);
    }
    positions.sort_by(|a, b| (a.speech, &a.bill).cmp(&(b.speech, &b.bill)));
    positions
}
