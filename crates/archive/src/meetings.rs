//! Meetings, in and out of the database.

use itertools::Itertools;
use rusqlite::{Connection, Row, params};
use shingi_core::{Meeting, SpeakerRole, Speech};

use crate::database::{execute, json, next_number, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, ItemId, MeetingId, budgets};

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
    /// The words of the meeting `id`, without findings.
    pub fn meeting(&self, id: MeetingId) -> Result<Meeting> {
        self.read(|db| meeting(db, id))
    }

    /// The meeting that holds the speech with this id. Of several, `likely` if it is one.
    pub fn meeting_of(&self, speech: &str, likely: Option<MeetingId>) -> Result<MeetingId> {
        let holders = self.read(|db| holders(db, speech))?;
        let found = likely.filter(|id| holders.contains(id)).or(holders.first().copied());
        found.ok_or_else(|| ArchiveError::NotFound(format!("speech {speech}")))
    }
}

/// The meetings that have the speech with this id.
pub(crate) fn holders(db: &Connection, speech: &str) -> Result<Vec<MeetingId>> {
    select(db, "SELECT DISTINCT meeting FROM speeches WHERE id = ?", [speech], |row| row.get(0).map(MeetingId))
}

pub(crate) fn meeting(db: &Connection, id: MeetingId) -> Result<Meeting> {
    let head: Meeting = select(db, "SELECT head FROM meetings WHERE id = ?", [id.0], |row| json(row, 0))?
        .pop()
        .ok_or_else(|| ItemId::Meeting(id).not_found())?;
    let sql =
        format!("SELECT {SPEECH_COLUMNS} FROM speeches JOIN texts USING (number) WHERE meeting = ? ORDER BY number");
    Ok(Meeting { speeches: select(db, &sql, [id.0], speech)?, number: Some(id.0), ..head })
}

/// Takes the meeting out of use, with all that was computed from it.
pub(crate) fn delete(db: &Connection, id: MeetingId) -> Result<()> {
    execute(db, "DELETE FROM meetings WHERE id = ?", [id.0]).map(drop)
}

/// Makes `meeting` the one with this `id`.
pub(crate) fn store(db: &Connection, id: MeetingId, meeting: &mut Meeting, path: &str) -> Result<()> {
    delete(db, id)?;
    let speeches = std::mem::take(&mut meeting.speeches);
    let head = serde_json::to_string(meeting)?;
    meeting.speeches = speeches;
    let first = next_number(db, "speeches")?;
    execute(
        db,
        "INSERT INTO meetings (id, file, assembly, name, date, head, first_speech, speeches, budgets) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id.0,
            path,
            meeting.assembly,
            meeting.name,
            meeting.date.map(|date| date.to_string()),
            head,
            first,
            meeting.speeches.len() as i64,
            budgets::Scopes::read(db)?.applying_to(meeting)?
        ],
    )?;
    let mut add_speech = db.prepare_cached("INSERT INTO speeches VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    let mut add_text = db.prepare_cached("INSERT INTO texts VALUES (?, ?)")?;
    for (number, speech) in (first..).zip(&meeting.speeches) {
        let Speech { speaker, title, party, role, text, .. } = speech;
        add_speech.execute(params![number, id.0, speech.id, speaker, title, party, role_name(*role)])?;
        add_text.execute(params![number, text])?;
    }
    let names = meeting.speeches.iter().flat_map(|speech| [("speaker", &speech.speaker), ("party", &speech.party)]);
    for (kind, name) in names.filter(|(_, name)| name.is_some()).unique() {
        execute(db, "INSERT OR IGNORE INTO names VALUES (?, ?)", params![kind, name])?;
    }
    Ok(())
}
