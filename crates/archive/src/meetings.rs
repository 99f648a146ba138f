//! Meetings and their findings, in and out of the database.

use itertools::Itertools;
use rusqlite::{Connection, Row, params};
use serde::Serialize;
use shingi_core::{Budget, Meeting, SpeakerRole, Speech};
use shingi_findings::{Findings, Record};

use crate::budgets::RowSet;
use crate::database::{execute, json, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, derived, edits};

/// A meeting's number in its archive. It stays the same when the meeting is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct MeetingId(pub i64);

/// Meetings from the archive, with the user's edits made.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The meetings, in the order asked for.
    pub records: Vec<Record>,
    /// The budget rows that they link to.
    pub budget: Budget,
}

const ROLES: [(SpeakerRole, &str); 4] = [
    (SpeakerRole::Chair, "chair"),
    (SpeakerRole::Member, "member"),
    (SpeakerRole::Official, "official"),
    (SpeakerRole::Unknown, "unknown"),
];

pub(crate) fn role_name(role: SpeakerRole) -> &'static str {
    ROLES.iter().find(|(known, _)| *known == role).map_or("unknown", |(_, name)| name)
}

pub(crate) fn role_named(name: &str) -> Option<SpeakerRole> {
    ROLES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(role, _)| *role)
}

/// The columns that [`speech`] reads, from `speeches JOIN texts`.
pub(crate) const SPEECH_COLUMNS: &str = "speeches.id, speaker, title, party, role, text";

pub(crate) fn speech(row: &Row) -> rusqlite::Result<Speech> {
    let role = role_named(row.get_ref(4)?.as_str()?).unwrap_or_default();
    Ok(Speech {
        id: row.get(0)?,
        speaker: row.get(1)?,
        title: row.get(2)?,
        party: row.get(3)?,
        role,
        text: row.get(5)?,
    })
}

impl Archive {
    /// The meetings `ids` with their findings.
    pub fn load(&self, ids: &[MeetingId]) -> Result<Loaded> {
        self.read(|db| {
            let mut rows = RowSet::default();
            let records = ids.iter().map(|&id| record(db, id, &mut rows)).try_collect()?;
            Ok(Loaded { records, budget: rows.budget })
        })
    }

    /// The words of the meeting `id`, without findings.
    pub fn meeting(&self, id: MeetingId) -> Result<Meeting> {
        self.read(|db| meeting(db, id))
    }

    /// The meeting that holds the speech with this id.
    pub fn meeting_of(&self, speech: &str) -> Result<MeetingId> {
        self.read(|db| holders(db, speech)?.pop().ok_or_else(|| ArchiveError::NotFound(format!("speech {speech}"))))
    }

    /// Removes all of `ids`, or none if one is not there. Edits are kept, and apply again if the
    /// meeting comes back.
    pub fn remove(&mut self, ids: &[MeetingId]) -> Result<()> {
        self.write(|db| {
            ids.iter().unique().try_for_each(|&id| match execute(db, "DELETE FROM meetings WHERE id = ?", [id.0])? {
                0 => Err(not_found(id)),
                _ => Ok(()),
            })
        })
    }
}

fn not_found(id: MeetingId) -> ArchiveError {
    ArchiveError::NotFound(format!("meeting {}", id.0))
}

/// The meetings that have the speech with this id.
pub(crate) fn holders(db: &Connection, speech: &str) -> Result<Vec<MeetingId>> {
    select(db, "SELECT DISTINCT meeting FROM speeches WHERE id = ?", [speech], |row| row.get(0).map(MeetingId))
}

pub(crate) fn meeting(db: &Connection, id: MeetingId) -> Result<Meeting> {
    let head: Meeting = select(db, "SELECT head FROM meetings WHERE id = ?", [id.0], |row| json(row, 0))?
        .pop()
        .ok_or_else(|| not_found(id))?;
    let sql =
        format!("SELECT {SPEECH_COLUMNS} FROM speeches JOIN texts USING (number) WHERE meeting = ? ORDER BY number");
    Ok(Meeting { speeches: select(db, &sql, [id.0], speech)?, ..head })
}

/// The meeting with its edits made, and its links pointing into `rows`.
pub(crate) fn record(db: &Connection, id: MeetingId, rows: &mut RowSet) -> Result<Record> {
    let meeting = meeting(db, id)?;
    let mut findings: Findings = select(db, "SELECT json FROM findings WHERE meeting = ?", [id.0], |row| json(row, 0))?
        .pop()
        .ok_or_else(|| not_found(id))?;
    for mention in &mut findings.mentions {
        if let Some(link) = mention.link {
            mention.link = rows.position(db, link.item as i64)?.map(|item| shingi_money::Link { item, ..link });
        }
    }
    let mut record = Record { meeting, findings };
    edits::apply(db, id, &mut record, rows)?;
    Ok(record)
}

/// Stores `meeting`, under `replaced` if that is given, and returns its id.
pub(crate) fn store(
    db: &Connection,
    meeting: &mut Meeting,
    file: &str,
    hash: i64,
    replaced: Option<MeetingId>,
) -> Result<MeetingId> {
    execute(db, "DELETE FROM meetings WHERE id = ?", [replaced.map(|id| id.0)])?;
    let speeches = std::mem::take(&mut meeting.speeches);
    let head = serde_json::to_string(meeting)?;
    meeting.speeches = speeches;
    let first: i64 =
        db.query_row("SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'speeches'), 0) + 1", [], |row| {
            row.get(0)
        })?;
    execute(
        db,
        "INSERT INTO meetings (id, file, hash, assembly, name, date, head, first_speech, speeches) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            replaced.map(|id| id.0),
            file,
            hash,
            meeting.assembly,
            meeting.name,
            meeting.date.map(|date| date.to_string()),
            head,
            first,
            meeting.speeches.len() as i64
        ],
    )?;
    let id = db.last_insert_rowid();
    let mut add_speech = db.prepare_cached("INSERT INTO speeches VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    let mut add_text = db.prepare_cached("INSERT INTO texts VALUES (?, ?)")?;
    for (number, speech) in (first..).zip(&meeting.speeches) {
        add_speech.execute(params![
            number,
            id,
            speech.id,
            speech.speaker,
            speech.title,
            speech.party,
            role_name(speech.role)
        ])?;
        add_text.execute(params![number, speech.text])?;
    }
    let names = meeting.speeches.iter().flat_map(|speech| [("speaker", &speech.speaker), ("party", &speech.party)]);
    for (kind, name) in names.filter(|(_, name)| name.is_some()).unique() {
        execute(db, "INSERT OR IGNORE INTO names VALUES (?, ?)", params![kind, name])?;
    }
    Ok(MeetingId(id))
}

/// Stores the machine's findings, whose links hold row numbers.
pub(crate) fn store_findings(db: &Connection, id: MeetingId, record: &Record, stale: bool) -> Result<()> {
    execute(
        db,
        "INSERT OR REPLACE INTO findings VALUES (?, ?)",
        params![id.0, serde_json::to_string(&record.findings)?],
    )?;
    execute(db, "UPDATE meetings SET stale = ? WHERE id = ?", params![stale, id.0])?;
    if edits::of_meeting(db, id)?.is_empty() {
        derived::tabulate(db, id, record, |item| item as i64)
    } else {
        derived::retabulate(db, id)
    }
}
