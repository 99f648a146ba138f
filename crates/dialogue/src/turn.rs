//! Groups a member's speech with the replies that follow it.

use shingi_core::{Meeting, SpeakerRole};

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
