//! Lists of what the archive holds.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use rusqlite::{Row, params};
use serde::Serialize;
use shingi_core::Date;
use shingi_core::text::fold;

use crate::database::select;
use crate::error::Result;
use crate::limits::LIKELY_MEETINGS;
use crate::{Archive, Filter, MeetingId};

/// One meeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MeetingEntry {
    /// Its number.
    pub id: MeetingId,
    /// The day it sat.
    pub date: Option<Date>,
    /// The assembly.
    pub assembly: Option<String>,
    /// Its name.
    pub name: Option<String>,
    /// `2/6` where [`Archive::meetings`] finds a sitting stored in parts, as the hits of a search are.
    pub part: Option<String>,
    /// How many speeches it has.
    pub speeches: u32,
    /// How many amounts were spoken.
    pub amounts: u32,
    /// How many questions were asked.
    pub questions: u32,
    /// Where it was read from.
    pub file: String,
}

/// The columns that [`MeetingEntry::read`] reads.
pub(crate) const ENTRY_COLUMNS: &str = "meetings.id, date, assembly, name, speeches, amounts, questions, file";

impl MeetingEntry {
    /// Reads [`ENTRY_COLUMNS`], starting at column `first`.
    pub(crate) fn read(row: &Row, first: usize) -> rusqlite::Result<Self> {
        Ok(Self {
            id: MeetingId(row.get(first)?),
            date: row.get::<_, Option<String>>(first + 1)?.and_then(|date| date.parse().ok()),
            assembly: row.get(first + 2)?,
            name: row.get(first + 3)?,
            part: None,
            speeches: row.get(first + 4)?,
            amounts: row.get(first + 5)?,
            questions: row.get(first + 6)?,
            file: row.get(first + 7)?,
        })
    }

    /// Its name, with the part that tells it from others of that name.
    pub fn title(&self) -> Option<String> {
        let part = self.part.as_ref().map(|part| format!(" ({part})")).unwrap_or_default();
        self.name.as_ref().map(|name| format!("{name}{part}"))
    }
}

/// Numbers, in their order, the entries that share a day, an assembly and a name.
fn number_parts(entries: &mut [MeetingEntry]) {
    let named = entries.iter_mut().filter(|entry| entry.date.is_some() && entry.name.is_some());
    let sittings = named.into_group_map_by(|entry| (entry.date, entry.assembly.clone(), entry.name.clone()));
    for parts in sittings.into_values().filter(|parts| parts.len() > 1) {
        let count = parts.len();
        (1..).zip(parts).for_each(|(number, entry)| entry.part = Some(format!("{number}/{count}")));
    }
}

/// One bill in one meeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BillEntry {
    /// The meeting that debated it.
    pub meeting: MeetingEntry,
    /// `議案第3号`.
    pub label: String,
    /// Its title.
    pub title: Option<String>,
    /// How many spoke for it.
    pub supporters: u32,
    /// How many spoke against it.
    pub opponents: u32,
}

impl Archive {
    /// The meetings with a speech that passes `filter`, oldest first.
    pub fn meetings(&self, filter: &Filter) -> Result<Vec<MeetingEntry>> {
        self.read(|db| {
            let passing: HashSet<MeetingId> = filter.select(db)?.meetings.into_iter().map(|(id, _)| id).collect();
            let mut entries =
                select(db, &format!("SELECT {ENTRY_COLUMNS} FROM meetings ORDER BY date, id"), [], |row| {
                    MeetingEntry::read(row, 0)
                })?;
            number_parts(&mut entries);
            entries.retain(|entry| passing.contains(&entry.id));
            Ok(entries)
        })
    }

    /// Where to look for the answer to a question or the source of a claim: every meeting that
    /// passes `filter` if those are few, and else [`Self::meetings_about`] `text`.
    pub fn meetings_to_read(&self, text: &str, filter: &Filter) -> Result<Vec<MeetingId>> {
        let passing = self.read(|db| filter.select(db))?.meetings;
        if passing.len() > LIKELY_MEETINGS {
            return self.meetings_about(text, filter);
        }
        Ok(passing.into_iter().map(|(id, _)| id).collect())
    }

    /// The `wanted` part of the debated bills whose label or title holds `words`, as given or folded, newest first.
    pub fn bills(&self, words: &str, wanted: Range<usize>) -> Result<Vec<BillEntry>> {
        let sql = format!(
            "SELECT label, title, supporters, opponents, {ENTRY_COLUMNS} FROM meetings CROSS JOIN bills ON meetings.id = meeting
             WHERE instr(label, ?1) OR instr(title, ?1) OR instr(label, ?4) OR instr(title, ?4)
             ORDER BY date DESC, meetings.id, length(label), label LIMIT ?2 OFFSET ?3"
        );
        let entry = |row: &Row| {
            Ok(BillEntry {
                label: row.get(0)?,
                title: row.get(1)?,
                supporters: row.get(2)?,
                opponents: row.get(3)?,
                meeting: MeetingEntry::read(row, 4)?,
            })
        };
        self.read(|db| select(db, &sql, params![words, wanted.len() as i64, wanted.start as i64, fold(words)], entry))
    }
}
