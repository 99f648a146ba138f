//! Corrections that follow their words into a changed meeting.

use itertools::Itertools;
use rusqlite::Connection;
use shingi_core::{Meeting, Span};
use shingi_dialogue::Passage;

use super::{Place, forget, of_meeting, store};
use crate::MeetingId;
use crate::error::Result;

/// A passage is known again by this many characters at each of its ends.
const END_CHARS: usize = 12;
/// How many characters around an end must match too: the most that single out one place.
const REACHES: [usize; 4] = [200, 40, 10, 0];

/// Moves the edits of `old` to where their words stand in `new`. One whose words are gone stays
/// stored, and applies to nothing.
pub(crate) fn carry_over(db: &Connection, id: MeetingId, old: &Meeting, new: &Meeting) -> Result<()> {
    let follow = |place: &Place| {
        place.passage(new).or_else(|| relocate(place.passage(old)?, old, new)).map(|passage| Place::of(new, passage))
    };
    for edit in of_meeting(db, id)? {
        if let Some(moved) = edit.rename(follow, |row| Some(row.clone())).filter(|moved| *moved != edit) {
            forget(db, &edit.at, edit.change.name())?;
            store(db, &moved)?;
        }
    }
    Ok(())
}

/// Finds `passage` by the words at its two ends, with as much of their surroundings as still matches.
fn relocate(passage: Passage, old: &Meeting, new: &Meeting) -> Option<Passage> {
    let was = &old.speeches[passage.speech];
    let words = passage.text(old);
    let find = |part: Span| {
        REACHES.into_iter().find_map(|reach| {
            let context = part.widened(&was.text, reach, Span::new(0, was.text.len()));
            let found = new
                .speeches
                .iter()
                .enumerate()
                .filter(|(_, speech)| reach > 0 || speech.speaker == was.speaker)
                .flat_map(|(index, speech)| {
                    speech
                        .text
                        .match_indices(context.slice(&was.text))
                        .map(move |(at, _)| (index, at + part.start - context.start))
                });
            found.exactly_one().ok()
        })
    };
    let (head, tail) =
        (shingi_core::text::head(words, END_CHARS).len(), shingi_core::text::tail(words, END_CHARS).len());
    let (speech, start) = find(Span::new(passage.span.start, passage.span.start + head))?;
    let (last_speech, last) = find(Span::new(passage.span.end - tail, passage.span.end))?;
    (speech == last_speech && start <= last).then_some(Passage { speech, span: Span::new(start, last + tail) })
}
