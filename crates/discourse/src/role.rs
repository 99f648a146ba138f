//! Who presides, who asks and who answers.

use rustc_hash::FxHashMap;
use shingi_core::text::{STOP, fits, head, tail};
use shingi_core::{SpeakerRole, Speech, phrases};

use crate::act::acts;
use crate::asking::Force;
use crate::lists::chamber::{BUSINESS, CALLS, CLOSING, PAUSING, PRESIDING, REPLYING, WILL_ANSWER};
use crate::person::speaker_key;
use crate::transcript::Transcript;

/// In characters, as all lengths here.
const LONGEST_INTERJECTION: usize = 30;
const LONGEST_RULING: usize = 200;
/// The chair only calls on someone in this many.
const LONGEST_CALL: usize = 10;
/// A reply shows that it is one within this many.
const OPENING: usize = 100;
const ENDING: usize = 40;

/// Each speech's role. Where the minutes do not say, the speaker's words over the meeting decide.
pub fn roles(transcript: &Transcript) -> Vec<SpeakerRole> {
    const ROLES: [SpeakerRole; 3] = [SpeakerRole::Chair, SpeakerRole::Member, SpeakerRole::Official];
    let speeches = &transcript.meeting().speeches;
    let mut votes: FxHashMap<_, [usize; 3]> = FxHashMap::default();
    for (index, speech) in speeches.iter().enumerate() {
        if speech.role == SpeakerRole::Unknown && speaker_key(speech).is_some() {
            let mut acts = transcript.document(index).sentences().flat_map(acts);
            let [chair, member, official] = votes.entry(speaker_key(speech)).or_default();
            if presides(&speech.text) {
                *chair += 2;
            } else if !says_it_answers(&speech.text) && acts.any(|(_, act)| act.force() >= Some(Force::Direct)) {
                // Members also close their turns without asking.
                *member += 3;
            } else {
                *official += 2;
            }
        }
    }
    let role = |speech: &Speech| match (speech.role, votes.get(&speaker_key(speech))) {
        (SpeakerRole::Unknown, Some(votes)) => {
            (0..ROLES.len()).max_by_key(|&role| votes[role]).map_or(speech.role, |role| ROLES[role])
        }
        (SpeakerRole::Official, _) if presides(&speech.text) => SpeakerRole::Chair,
        // A member who moves a bill answers for it.
        (SpeakerRole::Member, _)
            if head(&speech.text, OPENING / 2).split(STOP).take(2).any(|it| WILL_ANSWER.ends(it)) =>
        {
            SpeakerRole::Official
        }
        (role, _) => role,
    };
    speeches.iter().map(role).collect()
}

/// Whether `text` is short enough to be a mere call or interjection.
pub fn is_interjection(text: &str) -> bool {
    fits(text, LONGEST_INTERJECTION)
}

fn presides(text: &str) -> bool {
    let text = text.trim().trim_end_matches('。');
    CALLS.ends(text) && (is_interjection(text) || text.ends_with("議員"))
        || fits(text, LONGEST_RULING) && PRESIDING.is_in(text)
}

/// Whether a speech opens as replies do.
pub fn says_it_answers(text: &str) -> bool {
    REPLYING.is_in(head(text, OPENING))
}

/// Whether the chair, in `text`, leaves the questions for other business.
pub fn changes_business(text: &str) -> bool {
    let goes_on = PAUSING.is_in(text) || phrases!("答弁 お答え").is_in(tail(text, ENDING));
    !fits(text, LONGEST_CALL) && (CLOSING.is_in(text) || BUSINESS.is_in(text) && !goes_on)
}

/// Whether the chair's first words, in `text`, declare the questioning over.
pub fn closes_questions(text: &str) -> bool {
    text.split(STOP).next().is_some_and(|first| CLOSING.is_in(first))
}
