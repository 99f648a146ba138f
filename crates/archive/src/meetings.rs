//! Meetings and their findings, in and out of the database.

use itertools::Itertools;
use rusqlite::{Connection, Row, params};
use shingi_core::{Budget, Meeting, Notice, SpeakerRole, Speech};
use shingi_findings::Record;

use crate::budgets::RowSet;
use crate::database::{execute, json, next_number, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, ItemId, MeetingId, analysis, budgets, corrections, notice};

/// Meetings from the archive, with the user's corrections made.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The meetings, in the order asked for.
    pub records: Vec<Record>,
    /// The budget rows that they link to.
    pub budget: Budget,
    /// The [number](crate::RowEntry::number) of each of those rows.
    pub row_numbers: Vec<i64>,
    /// What a reader should know of those meetings and budgets.
    pub notices: Vec<Notice>,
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
    /// The meetings `ids` with their findings, which are never stale.
    pub fn load(&self, ids: &[MeetingId]) -> Result<Loaded> {
        self.read(|db| {
            let mut rows = RowSet::default();
            let records = ids.iter().map(|&id| record(db, id, &mut rows)).try_collect()?;
            let mut items = ids.iter().map(|&id| ItemId::Meeting(id)).collect_vec();
            items.extend(budgets::applying_to(db, ids)?.into_iter().map(ItemId::Budget));
            let notices = notice::standing(db, &items)?;
            Ok(Loaded { records, budget: rows.budget, row_numbers: rows.numbers, notices })
        })
    }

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

/// The meeting with its corrections made, and its links pointing into `rows`.
pub(crate) fn record(db: &Connection, id: MeetingId, rows: &mut RowSet) -> Result<Record> {
    let mut record = uncorrected(db, id, rows)?;
    corrections::apply(db, id, &mut record, rows)?;
    Ok(record)
}

/// The meeting with the machine's findings, and its links pointing into `rows`.
pub(crate) fn uncorrected(db: &Connection, id: MeetingId, rows: &mut RowSet) -> Result<Record> {
    let mut record = analysis::record(db, id)?;
    for mention in &mut record.findings.mentions {
        if let Some(link) = mention.link {
            mention.link = rows.position(db, link.item as i64)?.map(|item| shingi_money::Link { item, ..link });
        }
    }
    Ok(record)
}

/// Takes the meeting out of use, with all that was computed from it.
pub(crate) fn delete(db: &Connection, id: MeetingId) -> Result<()> {
    execute(db, "DELETE FROM meetings WHERE id = ?", [id.0]).map(drop)
}

/// Makes `meeting` the one with this `id`, and has its corrections find their words in it.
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
    corrections::follow(db, id, meeting)
}
