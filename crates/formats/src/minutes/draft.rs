//! A meeting as a reader finds it, and the steps that finish it whatever its format.

use shingi_core::Meeting;

use super::cast::{self, Turn};
use super::{Hints, header};

/// What a reader found of one meeting.
#[derive(Debug, Default)]
pub(super) struct Draft {
    /// What the file says of the meeting. It has no speeches yet.
    pub meeting: Meeting,
    pub turns: Vec<Turn>,
}

impl Draft {
    /// The meeting, with one speech for each turn.
    pub(super) fn finish(self, file: &str, hints: &Hints) -> Meeting {
        let Self { mut meeting, turns } = self;
        meeting.source = file.to_owned();
        meeting.assembly = meeting.assembly.or_else(|| hints.assembly.clone());
        meeting.name = meeting.name.or_else(|| hints.name.clone());
        meeting.date = meeting.date.or(hints.date);
        if meeting.government.is_unknown() {
            meeting.government = meeting.assembly.as_deref().map(header::government_of).unwrap_or_default();
        }
        meeting.speeches = cast::speeches(turns, meeting.government.is_national());
        meeting.assign_ids();
        meeting
    }
}
