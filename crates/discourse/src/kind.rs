//! What a whole speech does.

use serde::{Deserialize, Serialize};
use shingi_core::text::{fits, head, tail};
use shingi_core::{SpeakerRole, phrases};

use crate::lists::kinds::*;
use crate::role::is_interjection;

/// A speech shows its type within this many characters of its start, or half as many of its end.
const OPENING: usize = 200;
/// In characters. Only a eulogy is longer.
const LONGEST_GREETING: usize = 1500;

/// What a speech does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpeechKind {
    /// Asks the executive or a witness.
    Question,
    /// Replies to a question.
    Answer,
    /// Moves the proceedings along. Front matter is of this type too.
    Progress,
    /// Greets, thanks or mourns.
    Greeting,
    /// States a view and asks nothing.
    Opinion,
    /// Reports, or explains a bill or policy.
    Report,
    /// Makes a motion, or a request that awaits no reply.
    Request,
}

/// Whether a member's speech is a debate or a committee's report, whose questions await no answer.
pub fn is_address(text: &str) -> bool {
    let start = head(text, OPENING);
    tail(text, OPENING / 3).contains("討論") || ADDRESSING.is_in(start) && !ASKING.is_in(start)
}

/// Whether a member asks for papers to be handed in.
pub fn asks_for_papers(text: &str) -> bool {
    PAPERS.is_in(head(text, OPENING / 2))
}

/// Whether a member calls the speech a follow-up.
pub fn asks_again(text: &str) -> bool {
    ASKING_AGAIN.is_in(head(text, OPENING * 3 / 5))
}

/// The type of a speech that neither asks nor answers.
pub fn statement_kind(role: SpeakerRole, text: &str) -> SpeechKind {
    let (start, end) = (head(text, OPENING), tail(text, OPENING / 2));
    let (debates, reports) = (DEBATING.is_in(start) || end.contains("討論"), REPORTING.is_in(start));
    let greets =
        PERSONAL.is_in(start) && !debates && !reports && (fits(text, LONGEST_GREETING) || start.contains("追悼"));
    match role {
        SpeakerRole::Unknown => SpeechKind::Progress,
        _ if greets && (role != SpeakerRole::Chair || phrases!("お願い ありがとう").is_in(end)) => {
            SpeechKind::Greeting
        }
        SpeakerRole::Chair => SpeechKind::Progress,
        SpeakerRole::Official => SpeechKind::Report,
        _ if asks_for_papers(text) || MOTIONS.is_in(start) && !debates => SpeechKind::Request,
        _ if reports && !debates => SpeechKind::Report,
        _ if WISHING.is_in(end) && !debates => SpeechKind::Request,
        _ if is_interjection(text) && phrases!("ありがとう よろしく").is_in(text) => SpeechKind::Greeting,
        SpeakerRole::Member => SpeechKind::Opinion,
    }
}
