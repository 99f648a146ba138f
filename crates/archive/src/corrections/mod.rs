//! The user's corrections, stored so that they outlast the findings, the text and the budget that they correct.

mod anchor;
pub(crate) mod listing;
mod row_key;
pub(crate) mod saving;

pub use anchor::Place;
pub(crate) use anchor::{Anchor, Text};
pub(crate) use row_key::{RowKey, named as row_named};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, params};
use shingi_core::Meeting;
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit, Record};
use shingi_japanese::UserDictionary;
use shingi_summary::Summarizer;

use crate::budgets::RowSet;
use crate::content::Content;
use crate::database::{execute, json, select};
use crate::error::Result;
use crate::{CorrectionId, ItemId, MeetingId, compare, dictionary, meetings, model};

/// A correction as it is stored, in JSON.
pub(crate) type StoredEdit = Edit<Anchor, RowKey>;

/// Why a correction is not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Its meeting is in the bin, or not in the archive.
    NoMeeting,
    /// Its words, or those around them, have changed.
    WordsChanged,
    /// Its budget row is gone, or can no longer be told from another.
    NoRow,
    /// Its words are there, but the analysis no longer finds that amount, or that answer to that question.
    NoFinding,
}

impl Misfit {
    /// Its name in the field `status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMeeting => "no_meeting",
            Self::WordsChanged => "words_changed",
            Self::NoRow => "no_row",
            Self::NoFinding => "no_finding",
        }
    }
}

impl FromSql for Misfit {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let (name, all) = (value.as_str()?, [Self::NoMeeting, Self::WordsChanged, Self::NoRow, Self::NoFinding]);
        all.into_iter().find(|misfit| misfit.name() == name).ok_or(FromSqlError::InvalidType)
    }
}

/// A row of the table `corrections`.
struct Stored {
    id: CorrectionId,
    meeting: Option<MeetingId>,
    edit: StoredEdit,
    is_undone: bool,
    misfit: Option<Misfit>,
}

impl Stored {
    /// `rest` is what follows WHERE.
    fn matching(db: &Connection, rest: &str, fields: impl Params) -> Result<Vec<Self>> {
        select(
            db,
            &format!("SELECT id, meeting, json, is_undone, misfit FROM corrections WHERE {rest}"),
            fields,
            |row| {
                let (id, meeting) = (CorrectionId(row.get(0)?), row.get::<_, Option<i64>>(1)?.map(MeetingId));
                Ok(Self { id, meeting, edit: json(row, 2)?, is_undone: row.get(3)?, misfit: row.get(4)? })
            },
        )
    }

    /// Those of a meeting that are not undone, in the order to make them.
    fn in_force(db: &Connection, meeting: MeetingId) -> Result<Vec<Self>> {
        Self::matching(db, "meeting = ? AND NOT is_undone ORDER BY kind != 'pairing', id", [meeting.0])
    }

    fn update(&self, db: &Connection) -> Result<()> {
        let fields = params![self.meeting.map(|id| id.0), serde_json::to_string(&self.edit)?, self.id.0];
        execute(db, "UPDATE corrections SET meeting = ?, json = ? WHERE id = ?", fields).map(drop)
    }

    /// Has its anchors look for their words in `text`, and says whether all were found.
    fn follow(&mut self, text: &Text) -> bool {
        // A pairing or a title holds when its passages are reworded. A summary of them, or an amount's role, may not.
        let is_lasting = !matches!(self.edit.change, Change::Role(_) | Change::Link(_) | Change::Summary { .. });
        let mut is_whole = true;
        for (index, anchor) in self.edit.places_mut().enumerate() {
            anchor.follow(text, is_lasting || index > 0);
            is_whole &= anchor.passage(text).is_some();
        }
        is_whole
    }
}

pub(crate) fn insert(db: &Connection, meeting: Option<MeetingId>, edit: &StoredEdit) -> Result<CorrectionId> {
    let fields = params![meeting.map(|id| id.0), edit.change.name(), serde_json::to_string(edit)?];
    execute(db, "INSERT INTO corrections (meeting, kind, json) VALUES (?, ?, ?)", fields)?;
    Ok(CorrectionId(db.last_insert_rowid()))
}

pub(crate) fn exist(db: &Connection, meeting: MeetingId) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM corrections WHERE meeting = ?")?.exists([meeting.0])?)
}

/// Has the corrections of meeting `id` find their words in its new text. Those without a meeting join it if they do.
pub(crate) fn follow(db: &Connection, id: MeetingId, meeting: &Meeting) -> Result<()> {
    let all = Stored::matching(db, "meeting = ? OR meeting ISNULL", [id.0])?;
    if !all.is_empty() {
        let text = Text::new(meeting);
        for mut stored in all {
            if stored.follow(&text) || stored.meeting.is_some() {
                Stored { meeting: Some(id), ..stored }.update(db)?;
            }
        }
    }
    Ok(())
}

/// Places the corrections of meeting `id` in `whole`, if that has all its speeches. Their words may recur in the rest.
pub(crate) fn carry_into(db: &Connection, id: MeetingId, whole: &Meeting) -> Result<()> {
    let all = Stored::matching(db, "meeting = ?", [id.0])?;
    if all.is_empty() {
        return Ok(());
    }
    let part = meetings::meeting(db, id)?;
    let Some(start) = compare::position_in(&part, whole) else { return Ok(()) };
    let (part, whole) = (Text::new(&part), Text::new(whole));
    for mut stored in all {
        for anchor in stored.edit.places_mut() {
            if let Some(passage) = anchor.passage(&part) {
                anchor.move_to(&whole, Passage { speech: start + passage.speech, ..passage });
            }
        }
        stored.update(db)?;
    }
    Ok(())
}

/// Has each anchor whose words are gone forget their neighbours, which may be gone too. Says how many corrections have one.
pub(crate) fn forget_lost_context(db: &Connection) -> Result<usize> {
    let mut count = 0;
    for mut stored in Stored::matching(db, "meeting IN (SELECT id FROM meetings)", [])? {
        let Some(id) = stored.meeting else { continue };
        let meeting = meetings::meeting(db, id)?;
        let text = Text::new(&meeting);
        if stored.edit.places_mut().filter(|anchor| anchor.passage(&text).is_none()).map(Anchor::forget_context).count()
            > 0
        {
            stored.update(db)?;
            count += 1;
        }
    }
    Ok(count)
}

/// Gives the corrections of one meeting to another, or points those at one budget to another.
pub(crate) fn hand_over(db: &Connection, from: ItemId, to: ItemId) -> Result<()> {
    match (from, to) {
        (ItemId::Meeting(from), ItemId::Meeting(to)) => {
            execute(db, "UPDATE corrections SET meeting = ? WHERE meeting = ?", [to.0, from.0])?;
        }
        (ItemId::Budget(from), ItemId::Budget(to)) => {
            for mut stored in Stored::matching(db, "kind = 'link'", [])? {
                if let Change::Link(Some(RowKey { budget: Some(budget), .. })) = &mut stored.edit.change
                    && *budget == from.0
                {
                    *budget = to.0;
                    stored.update(db)?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Gives to the new item `to`, which has `content`, those corrections of `from` that fit it and no longer fit `from`.
pub(crate) fn part(db: &Connection, from: ItemId, to: ItemId, content: &Content) -> Result<()> {
    match (from, to, content) {
        (ItemId::Meeting(from), ItemId::Meeting(to), Content::Meeting(restored)) => {
            let staying = meetings::meeting(db, from)?;
            let (staying, restored) = (Text::new(&staying), Text::new(restored));
            for mut stored in Stored::matching(db, "meeting = ?", [from.0])? {
                let mut fits = |text: &Text| stored.edit.places_mut().all(|anchor| anchor.passage(text).is_some());
                if !fits(&staying) && fits(&restored) {
                    Stored { meeting: Some(to), ..stored }.update(db)?;
                }
            }
        }
        (ItemId::Budget(from), ItemId::Budget(to), Content::Budget(restored)) => {
            for mut stored in Stored::matching(db, "kind = 'link'", [])? {
                if let Change::Link(Some(key)) = &mut stored.edit.change
                    && key.budget == Some(from.0)
                    && key.find(db)?.is_none()
                    && restored.items.iter().any(|item| (&item.name, &item.path) == (&key.row.name, &key.row.path))
                {
                    key.budget = Some(to.0);
                    stored.update(db)?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Makes the meeting's corrections in `record`, and says of each why it does not fit, if it does not.
pub(crate) fn apply(
    db: &Connection,
    id: MeetingId,
    record: &mut Record,
    rows: &mut RowSet,
) -> Result<Vec<(CorrectionId, Option<Misfit>)>> {
    let all = Stored::in_force(db, id)?;
    if all.is_empty() {
        return Ok(Vec::new());
    }
    let text = Text::new(&record.meeting);
    let placed: Vec<_> = all.iter().map(|it| it.edit.rename(|at| at.passage(&text), |row| Some(row.clone()))).collect();
    let (dictionary, mut misfits) = (dictionary::load(db)?, Vec::new());
    for (stored, edit) in all.iter().zip(placed) {
        let made = edit.map(|edit| make(db, &edit, record, rows, &dictionary)).transpose()?;
        misfits.push((stored.id, made.map_or(Some(Misfit::WordsChanged), |made| made.err())));
    }
    Ok(misfits)
}

/// As [`apply`], and stores which do not fit.
pub(crate) fn apply_and_note(db: &Connection, id: MeetingId, record: &mut Record, rows: &mut RowSet) -> Result<()> {
    for (id, misfit) in apply(db, id, record, rows)? {
        execute(db, "UPDATE corrections SET misfit = ? WHERE id = ?", params![misfit.map(Misfit::name), id.0])?;
    }
    Ok(())
}

/// Makes `edit` in `record`, and gives the place of the finding that it changed.
fn make(
    db: &Connection,
    edit: &Edit<Passage, RowKey>,
    record: &mut Record,
    rows: &mut RowSet,
    dictionary: &UserDictionary,
) -> Result<std::result::Result<Passage, Misfit>> {
    let number = match &edit.change {
        Change::Link(Some(row)) => row.find(db)?,
        _ => None,
    };
    let item = number.map(|number| rows.position(db, number)).transpose()?.flatten();
    let Some(edit) = edit.rename(|&place| Some(place), |_| item) else { return Ok(Err(Misfit::NoRow)) };
    // Only a new pairing is summarised, and loading a model takes a while.
    let models = matches!(edit.change, Change::Pairing(_)).then(|| model::own(db)).transpose()?.flatten();
    let summarizer = || models.as_ref().map_or_else(|| Summarizer::builtin(), |models| models.summarizer());
    Ok(record.edit(edit, &rows.budget, dictionary, summarizer).ok_or(Misfit::NoFinding))
}
