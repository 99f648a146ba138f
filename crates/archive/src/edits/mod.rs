//! The user's corrections, stored so that they outlast the findings they correct.

mod carrying;
mod listing;

pub(crate) use carrying::carry_over;
use itertools::Itertools;
pub use listing::EditRow;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use shingi_core::{BudgetItem, FiscalYear, Meeting, Span};
use shingi_dialogue::Passage;
use shingi_findings::{Change, Edit, Record};

use crate::budgets::{RowSet, government_name};
use crate::database::{execute, json, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, MeetingId, derived, meetings};

/// An edit that names speeches by id and budget rows by name.
pub type StoredEdit = Edit<Place, RowName>;

/// A stretch of a speech.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The id of the speech.
    pub speech: String,
    /// The bytes of that speech.
    pub span: Span,
}

impl Place {
    /// Where `passage` of `meeting` is.
    pub fn of(meeting: &Meeting, passage: Passage) -> Self {
        Self { speech: meeting.speeches[passage.speech].id.clone(), span: passage.span }
    }

    /// One word that names the edit of `kind` here.
    pub fn key(&self, kind: &str) -> String {
        format!("{}.{}.{}.{kind}", self.speech, self.span.start, self.span.end)
    }

    /// The place and kind that [`Self::key`] made `key` from.
    pub fn from_key(key: &str) -> Option<(Self, &str)> {
        let (speech, start, end, kind) = key.split('.').collect_tuple()?;
        Some((Self { speech: speech.to_owned(), span: Span::new(start.parse().ok()?, end.parse().ok()?) }, kind))
    }

    /// The passage of `meeting` that it names, if there is one.
    pub fn passage(&self, meeting: &Meeting) -> Option<Passage> {
        let speech = meeting.speeches.iter().position(|speech| speech.id == self.speech)?;
        meeting.speeches[speech].text.get(self.span.start..self.span.end).filter(|words| !words.is_empty())?;
        Some(Passage { speech, span: self.span })
    }
}

/// A budget row, named so that it is found again in a changed file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowName {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its government.
    pub government: Option<String>,
    /// Its year.
    pub year: Option<FiscalYear>,
}

impl RowName {
    /// The name of `item`.
    pub fn of(item: &BudgetItem) -> Self {
        Self {
            id: item.id.clone(),
            name: item.name.clone(),
            government: government_name(&item.government).map(str::to_owned),
            year: item.year,
        }
    }

    /// The row of that name, preferring the one that kept its id; else the renamed row with that id.
    fn find(&self, db: &Connection) -> Result<Option<i64>> {
        let sql = "SELECT number FROM budget_rows WHERE (id = ?1 OR name = ?2) AND linkable AND government IS ?3 AND year IS ?4
                   ORDER BY name = ?2 DESC, id = ?1 DESC, number LIMIT 1";
        Ok(select(db, sql, params![self.id, self.name, self.government, self.year.map(|year| year.0)], |row| {
            row.get(0)
        })?
        .pop())
    }
}

impl Archive {
    /// Stores `edit`, in place of any of its kind at that place. It must fit a finding.
    pub fn edit(&mut self, edit: &StoredEdit) -> Result<()> {
        self.write(|db| {
            let unfit = || {
                ArchiveError::NotFound(format!("such {} to correct in speech {}", edit.change.name(), edit.at.speech))
            };
            let holders = meetings::holders(db, &edit.at.speech)?;
            let mut rows = RowSet::default();
            let mut record = meetings::record(db, *holders.first().ok_or_else(unfit)?, &mut rows)?;
            if !make(db, edit, &mut record, &mut rows)? {
                return Err(unfit());
            }
            forget(db, &edit.at, edit.change.name())?;
            store(db, edit)?;
            holders.into_iter().try_for_each(|id| derived::retabulate(db, id))
        })
    }

    /// Takes back the edit of `kind` (see [`Change::name`]) at `place`.
    pub fn undo(&mut self, place: &Place, kind: &str) -> Result<()> {
        self.write(|db| {
            forget(db, place, kind)?;
            meetings::holders(db, &place.speech)?.into_iter().try_for_each(|id| derived::retabulate(db, id))
        })
    }
}

fn store(db: &Connection, edit: &StoredEdit) -> Result<()> {
    let fields = params![edit.at.speech, edit.at.span.start as i64, edit.change.name(), serde_json::to_string(edit)?];
    execute(db, "INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?)", fields).map(drop)
}

/// Deletes the edits of `kind` that lie mostly within `place`, or it within them.
fn forget(db: &Connection, place: &Place, kind: &str) -> Result<()> {
    let sql = "DELETE FROM edits WHERE speech = ?1 AND kind = ?2
               AND 2 * (min(json ->> '$.at.span.end', ?4) - max(start, ?3)) > min(json ->> '$.at.span.end' - start, ?4 - ?3)";
    execute(db, sql, params![place.speech, kind, place.span.start as i64, place.span.end as i64]).map(drop)
}

pub(crate) fn of_meeting(db: &Connection, id: MeetingId) -> Result<Vec<StoredEdit>> {
    let sql = "SELECT json FROM edits WHERE speech IN (SELECT id FROM speeches WHERE meeting = ?) ORDER BY kind = 'summary', rowid";
    select(db, sql, [id.0], |row| json(row, 0))
}

pub(crate) fn apply(db: &Connection, id: MeetingId, record: &mut Record, rows: &mut RowSet) -> Result<()> {
    of_meeting(db, id)?.iter().try_for_each(|edit| make(db, edit, record, rows).map(drop))
}

/// Makes `edit` in `record`, and says whether it fitted a finding.
fn make(db: &Connection, edit: &StoredEdit, record: &mut Record, rows: &mut RowSet) -> Result<bool> {
    let number = match &edit.change {
        Change::Link(Some(row)) => row.find(db)?,
        _ => None,
    };
    let item = number.map(|number| rows.position(db, number)).transpose()?.flatten();
    Ok(edit
        .rename(|place| place.passage(&record.meeting), |_| item)
        .is_some_and(|edit| record.edit(edit, &rows.budget)))
}
