//! Groups a member's speech with the replies that follow it.

use shingi_core::text::{head, tail};
use shingi_core::{Meeting, SpeakerRole, Speech, phrases};

use crate::kind::{INTERJECTION, changes_business, person, says_it_answers};

/// What one member said, and what officials said before any member spoke again.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    /// Several speeches when the chair interrupted.
    pub asking: Vec<usize>,
    pub replying: Vec<usize>,
}

/// The turns of `meeting`, whose speeches have `roles`.
pub(crate) fn turns(meeting: &Meeting, roles: &[SpeakerRole]) -> Vec<Turn> {
    let speeches = &meeting.speeches;
    let mut found: Vec<Turn> = Vec::new();
    let (mut is_open, mut moved_on) = (false, false);
    for (index, speech) in speeches.iter().enumerate() {
        let current = found.last_mut().filter(|_| is_open);
        match (roles[index], current) {
            (SpeakerRole::Chair, _) => moved_on |= changes_business(&speech.text),
            (SpeakerRole::Member, Some(turn)) if turn.replying.is_empty() && !moved_on => {
                if person(&speeches[turn.asking[0]]) == person(speech) {
                    turn.asking.push(index);
                } else if is_called_on(speech, &speeches[turn.asking[turn.asking.len() - 1]]) {
                    turn.replying.push(index);
                } else if speech.text.len() > INTERJECTION || speeches[turn.asking[0]].text.len() <= INTERJECTION {
                    found.push(Turn { asking: vec![index], replying: Vec::new() });
                }
            }
            (SpeakerRole::Member, _) => {
                found.push(Turn { asking: vec![index], replying: Vec::new() });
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
    let end = tail(&question.text, 60);
    let names = !surname.is_empty() && end.contains(surname) || phrases!("提出者 提案者 発議者").is_in(end);
    names && phrases!("伺 尋ね お聞 いかが お答え").is_in(end)
}
