//! Which speeches are debate. Every speech passes through here, so it only searches for a few words.

use shingi_core::text::{fold, head, tail};
use shingi_core::{SpeakerRole, Speech};
use shingi_discourse::Transcript;
use shingi_japanese::Document;

use crate::lists::debate::{OPENINGS, SIDES};
use crate::lists::procedure::{CALL, OWN_DEBATE, PROCEDURE, REPORT, SIDE_WORD};
use crate::position::Side;

/// Within this many first or last characters a speaker says that the speech is debate.
const OPENING: usize = 500;
const CLOSE: usize = 200;
/// The chair calls the next speaker in this many last characters.
const CALL_LENGTH: usize = 100;

/// What a speech is to the debate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// A debate speech, with the side that the chair called on.
    Debate(Option<Side>),
    /// A member's speech outside debate, which may still take a side on a bill by number.
    Remark,
    Other,
}

pub(super) fn stages(transcript: &Transcript) -> Vec<Stage> {
    let (mut is_open, mut called) = (false, None);
    let stage = |(index, speech): (usize, &Speech)| {
        if speech.role == SpeakerRole::Chair {
            called = None;
            if is_open || OPENINGS.is_in(&speech.text) {
                let text = fold(&speech.text);
                is_open = PROCEDURE.captures_iter(&text).last().map_or(is_open, |step| step.name("close").is_none());
                let call = CALL.captures_iter(tail(&text, CALL_LENGTH)).last();
                called = call.map(|call| if &call["side"] == "賛成" { Side::For } else { Side::Against });
            }
            return Stage::Other;
        }
        if speech.role == SpeakerRole::Official || !(is_open || SIDE_WORD.is_match(&speech.text)) {
            return Stage::Other;
        }
        let ends = fold(head(&speech.text, OPENING)) + "。" + &fold(tail(&speech.text, CLOSE));
        if OWN_DEBATE.is_match(&ends) && (is_open || speech.speaker.is_some() || !ends.contains("これより")) {
            Stage::Debate(called.filter(|_| is_open))
        } else if speech.speaker.is_none()
            || !is_open && !may_remark(transcript.document(index))
            || REPORT.is_match(&ends)
        {
            Stage::Other
        } else if is_open {
            Stage::Debate(called)
        } else {
            Stage::Remark
        }
    };
    transcript.meeting().speeches.iter().enumerate().map(stage).collect()
}

/// Whether one sentence has both a side and what may be a bill's number.
fn may_remark(speech: &Document) -> bool {
    speech.text().contains('号') && speech.sentences().any(|it| it.text().contains('号') && SIDES.is_in(it.text()))
}
