//! For and against each bill, from the debate speeches of a meeting.

mod agenda;
mod inference;
mod speech;
mod stage;

use shingi_core::text::fold;
use shingi_discourse::{Parties, Transcript};
use shingi_japanese::Document;

use crate::masked::WordingModel;
use crate::position::Position;
use crate::statement::Firmness;
use agenda::Agenda;
use inference::LIKELY;
use speech::{BillSide, Tie};
use stage::Stage;

/// Every side taken on a bill in `meeting`, in order of speech and then of bill.
pub fn bills<'a>(meeting: impl Into<Transcript<'a>>) -> Vec<Position> {
    bills_with(meeting, None)
}

/// As [`bills`], with unstated sides inferred by `model` in place of the built-in one.
pub fn bills_with<'a>(meeting: impl Into<Transcript<'a>>, model: Option<&WordingModel>) -> Vec<Position> {
    let transcript = meeting.into();
    let (meeting, stages) = (transcript.meeting(), stage::stages(&transcript));
    let Some(last) = stages.iter().rposition(|&stage| stage != Stage::Other) else { return Vec::new() };
    let (mut agenda, mut parties) = (Agenda::default(), Parties::new(meeting));
    let mut positions = Vec::new();
    for (index, (speech, &stage)) in meeting.speeches[..=last].iter().zip(&stages).enumerate() {
        if stage == Stage::Other {
            agenda.follow(speech, transcript.document(index));
            continue;
        }
        agenda.note_titles(&fold(&speech.text));
        let found = sides(transcript.document(index), stage, &agenda, model);
        agenda.adopt(found.iter().map(|finding| &finding.bill));
        let said = |it| Position { speech: index, speaker: speech.speaker.clone(), party: parties.of(speech), ..it };
        positions.extend(found.into_iter().map(said));
    }
    for position in &mut positions {
        position.bill.title = agenda.title(&position.bill).map(str::to_owned);
    }
    positions.sort_by(|a, b| (a.speech, &a.bill).cmp(&(b.speech, &b.bill)));
    positions
}

fn sides(document: &Document, stage: Stage, agenda: &Agenda, model: Option<&WordingModel>) -> Vec<Position> {
    let mut said = speech::read(document, agenda);
    let mut inferred = inference::from_objection(document.text(), agenda);
    match stage {
        Stage::Debate(called) if inferred.is_empty() => {
            inferred.extend(inference::from_argument(document, &said, agenda, called, model))
        }
        Stage::Debate(_) => {}
        _ => said
            .sides
            .retain(|it| it.tie == Tie::Cited && it.bill.number.is_some() && it.firmness > Firmness::Judgement),
    }
    inferred.retain(|finding| said.sides.iter().all(|it| it.bill.label != finding.bill.label));
    let position =
        |it: BillSide| Position::new(it.bill, it.side, (it.tie == Tie::Nearby).then_some(LIKELY), it.sentence);
    said.sides.into_iter().map(position).chain(inferred).collect()
}
