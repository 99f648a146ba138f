//! The user's corrections, as lists and forms show them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit};

use super::{Misfit, Stored, Text};
use crate::error::{ArchiveError, Result};
use crate::{Archive, CorrectionId, MeetingId, meetings};

/// A correction as a flat record. What tells its place is null where its words are no longer stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CorrectionRow {
    /// Its number.
    pub id: CorrectionId,
    /// `role`, `link`, `pairing` or `summary`.
    pub kind: &'static str,
    /// The role, the row's name, the answers' speech ids, or the summary. Empty for no row or no answer.
    pub value: String,
    /// The number of its meeting.
    pub meeting_id: Option<MeetingId>,
    /// The day of that meeting.
    pub date: Option<Date>,
    /// Who spoke.
    pub speaker: Option<String>,
    /// The id of the speech.
    pub speech: String,
    /// The first character of the amount, question or answer.
    pub start: Option<usize>,
    /// One past its last.
    pub end: Option<usize>,
    /// Its words.
    pub text: Option<String>,
    /// `applied`, `undone`, or the [name](Misfit::name) of why it does not fit.
    pub status: &'static str,
    /// Its words as they last stood, with the rest of their sentence.
    pub quotation: String,
}

/// A correction, with what can still be found of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    /// Its flat form.
    pub row: CorrectionRow,
    /// Whether the user has taken it back.
    pub is_undone: bool,
    /// Why it does not fit.
    pub misfit: Option<Misfit>,
    /// Its passages where they are found, and the [number](crate::RowEntry::number) of its row if that is.
    pub edit: Edit<Option<Passage>, Option<i64>>,
}

impl Correction {
    fn new(db: &Connection, stored: Stored, meeting: Option<&Meeting>) -> Result<Self> {
        let Stored { id, edit, is_undone, misfit, .. } = stored;
        let text = meeting.map(Text::new);
        let number = match &edit.change {
            Change::Link(Some(row)) => row.find(db)?,
            _ => None,
        };
        let found = edit.rename(|at| Some(text.as_ref().and_then(|text| at.passage(text))), |_| Some(number));
        let found = found.ok_or_else(|| ArchiveError::Damaged(format!("correction {id}")))?;
        let place = meeting.zip(found.at).map(|(meeting, at)| (&meeting.speeches[at.speech].text, at.span));
        let chars = place.map(|(text, span)| span.chars(text));
        let misfit = if meeting.is_some() { misfit } else { Some(Misfit::NoMeeting) };
        let row = CorrectionRow {
            id,
            kind: edit.change.name(),
            value: match edit.change {
                Change::Role(role) => role.name().to_owned(),
                Change::Link(key) => key.map(|key| key.row.name).unwrap_or_default(),
                Change::Pairing(answers) => answers.iter().map(|answer| &answer.speech).join(" "),
                Change::Summary { text, .. } | Change::Topic(text) | Change::Headline(text) => text,
                Change::Placement(placement) => placement.name().to_owned(),
            },
            meeting_id: stored.meeting.filter(|_| meeting.is_some()),
            date: meeting.and_then(|meeting| meeting.date),
            speaker: edit.at.speaker,
            speech: edit.at.speech,
            start: chars.map(|chars| chars.start),
            end: chars.map(|chars| chars.end),
            text: place.map(|(text, span)| span.slice(text).to_owned()),
            status: if is_undone { "undone" } else { misfit.map_or("applied", Misfit::name) },
            quotation: edit.at.surroundings,
        };
        Ok(Self { row, is_undone, misfit, edit: found })
    }
}

fn described(db: &Connection, all: Vec<Stored>) -> Result<Vec<Correction>> {
    let mut loaded: HashMap<Option<MeetingId>, Option<Meeting>> = HashMap::new();
    let describe = |stored: Stored| {
        let meeting = match loaded.entry(stored.meeting) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(match stored.meeting.map(|id| meetings::meeting(db, id)) {
                Some(Err(ArchiveError::NotFound(_))) => None,
                meeting => meeting.transpose()?,
            }),
        };
        Correction::new(db, stored, meeting.as_ref())
    };
    all.into_iter().map(describe).collect()
}

impl Archive {
    /// The `wanted` part of the corrections, latest first, with or without those that were undone.
    pub fn corrections(&self, with_undone: bool, wanted: Range<usize>) -> Result<Vec<Correction>> {
        let fields = params![with_undone, wanted.len() as i64, wanted.start as i64];
        self.read(|db| described(db, Stored::matching(db, "is_undone <= ? ORDER BY id DESC LIMIT ? OFFSET ?", fields)?))
    }

    /// All the corrections of one meeting, latest first.
    pub fn corrections_of(&self, meeting: MeetingId) -> Result<Vec<Correction>> {
        self.read(|db| described(db, Stored::matching(db, "meeting = ? ORDER BY id DESC", [meeting.0])?))
    }

    /// One correction.
    pub fn correction(&self, id: CorrectionId) -> Result<Correction> {
        self.read(|db| Ok(described(db, vec![Stored::get(db, id)?])?.remove(0)))
    }
}
