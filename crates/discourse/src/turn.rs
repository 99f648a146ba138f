//! Groups a member's speech with the replies that follow it.

use shingi_core::text::{head, tail};
use shingi_core::{Meeting, SpeakerRole, Speech};

use crate::lists::kinds::{CALLING_ON, MOVERS};
use crate::person::speaker_key;
use crate::role::{changes_business, is_interjection, says_it_answers};

/// A member names who is to answer within this many characters of the end.
const ENDING: usize = 60;

/// What one member said, and what officials said before any member spoke again.
#[derive(Debug, Default)]
pub struct MemberTurn {
    /// The member's speeches, by position: several when the chair interrupted.
    pub asking: Vec<usize>,
    /// The replies. There may be none.
    pub replying: Vec<usize>,
}

/// The turns of `meeting`, whose speeches have `roles`.
pub fn turns(meeting: &Meeting, roles: &[SpeakerRole]) -> Vec<MemberTurn> {
    let speeches = &meeting.speeches;
    let mut found: Vec<MemberTurn> = Vec::new();
    let (mut is_open, mut moved_on) = (false, false);
    for (index, speech) in speeches.iter().enumerate() {
        let current = found.last_mut().filter(|_| is_open);
        match (roles[index], current) {
            (SpeakerRole::Chair, _) => moved_on |= changes_business(&speech.text),
            (SpeakerRole::Member, Some(turn)) if turn.replying.is_empty() && !moved_on => {
                if speaker_key(&speeches[turn.asking[0]]) == speaker_key(speech) {
                    turn.asking.push(index);
                } else if is_called_on(speech, &speeches[turn.asking[turn.asking.len() - 1]]) {
                    turn.replying.push(index);
                } else if !is_interjection(&speech.text) || is_interjection(&speeches[turn.asking[0]].text) {
                    found.push(MemberTurn { asking: vec![index], replying: Vec::new() });
                }
            }
            (SpeakerRole::Member, _) => {
                found.push(MemberTurn { asking: vec![index], replying: Vec::new() });
                (is_open, moved_on) = (true, false);
            }
            (SpeakerRole::Official, Some(turn)) if !moved_on || says_it_answers(&speech.text) => {
                turn.replying.push(index);
                moved_on = false;
            }
            (SpeakerRole::Official, _) => is_open = false,
            (SpeakerRole::Unknown, _) => {}
        }
    }
    found
}

/// Whether `question` ends by putting itself to the member who makes `speech`.
fn is_called_on(speech: &Speech, question: &Speech) -> bool {
    let surname = head(speech.speaker.as_deref().unwrap_or_default(), 2);
    let end = tail(&question.text, ENDING);
    (!surname.is_empty() && end.contains(surname) || MOVERS.is_in(end)) && CALLING_ON.is_in(end)
}
