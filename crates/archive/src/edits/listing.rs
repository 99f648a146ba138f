//! The user's corrections as flat records.

use std::ops::Range;

use itertools::Itertools;
use rusqlite::Connection;
use serde::Serialize;
use shingi_core::Date;
use shingi_findings::{Change, Edit};

use super::StoredEdit;
use crate::database::{json, select};
use crate::error::Result;
use crate::{Archive, MeetingId};

/// An edit as a flat record. What tells its place is null where its words are no longer stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EditRow {
    /// Names the edit; see [`Place::key`](crate::Place::key).
    pub id: String,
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
}

impl EditRow {
    fn new(db: &Connection, Edit { at, change }: StoredEdit) -> Result<Self> {
        let sql = "SELECT meeting, date, speaker, text FROM speeches JOIN texts USING (number)
                   JOIN meetings ON meetings.id = meeting WHERE speeches.id = ?";
        let found =
            select(db, sql, [&at.speech], |row| <(i64, Option<String>, Option<String>, String)>::try_from(row))?;
        let (meeting, date, speaker, text) = found
            .into_iter()
            .next_back()
            .map_or_else(Default::default, |(id, date, speaker, text)| (Some(MeetingId(id)), date, speaker, text));
        let words = text.get(at.span.start..at.span.end);
        let chars = words.map(|_| at.span.chars(&text));
        Ok(Self {
            id: at.key(change.name()),
            kind: change.name(),
            value: match change {
                Change::Role(role) => role.name().to_owned(),
                Change::Link(row) => row.map(|row| row.name).unwrap_or_default(),
                Change::Pairing(answers) => answers.iter().map(|answer| &answer.speech).join(" "),
                Change::Summary(summary) => summary,
            },
            meeting_id: meeting,
            date: date.and_then(|date| date.parse().ok()),
            speaker,
            speech: at.speech,
            start: chars.map(|chars| chars.start),
            end: chars.map(|chars| chars.end),
            text: words.map(str::to_owned),
        })
    }
}

impl Archive {
    /// The `wanted` part of the edits, latest first.
    pub fn edit_rows(&self, wanted: Range<usize>) -> Result<Vec<EditRow>> {
        let (sql, window) =
            ("SELECT json FROM edits ORDER BY rowid DESC LIMIT ? OFFSET ?", [wanted.len() as i64, wanted.start as i64]);
        self.read(|db| {
            select(db, sql, window, |row| json(row, 0))?.into_iter().map(|edit| EditRow::new(db, edit)).collect()
        })
    }
}
