//! Speakers, and what they did in each meeting.

use std::ops::Range;

use rusqlite::{Row, params};
use serde::Serialize;

use crate::catalogue::ENTRY_COLUMNS;
use crate::database::select;
use crate::error::Result;
use crate::{Archive, MeetingEntry};

/// How much one speaker said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Activity {
    /// Speeches made.
    pub speeches: u32,
    /// Questions asked or answered.
    pub exchanges: u32,
    /// Amounts spoken.
    pub amounts: u32,
    /// Sides taken on bills.
    pub stances: u32,
}

impl Activity {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { speeches: row.get(0)?, exchanges: row.get(1)?, amounts: row.get(2)?, stances: row.get(3)? })
    }
}

/// One speaker in one assembly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MemberEntry {
    /// The name.
    pub name: String,
    /// The assembly.
    pub assembly: Option<String>,
    /// In how many meetings they spoke.
    pub meetings: u32,
    /// How much they said in all.
    #[serde(flatten)]
    pub activity: Activity,
}

impl Archive {
    /// The `wanted` part of the speakers whose name or assembly holds `words`, in order of name.
    pub fn members(&self, words: &str, wanted: Range<usize>) -> Result<Vec<MemberEntry>> {
        let sql =
            "SELECT sum(speeches), sum(exchanges), sum(amounts), sum(stances), speaker, nullif(assembly, ''), count(*)
                   FROM activity WHERE instr(speaker, ?1) OR instr(assembly, ?1) GROUP BY speaker, assembly LIMIT ?2 OFFSET ?3";
        let entry = |row: &Row| {
            Ok(MemberEntry {
                activity: Activity::read(row)?,
                name: row.get(4)?,
                assembly: row.get(5)?,
                meetings: row.get(6)?,
            })
        };
        self.read(|db| select(db, sql, params![words, wanted.len() as i64, wanted.start as i64], entry))
    }

    /// The meetings in which `name` spoke, newest first: those of `assembly`, or else of any.
    pub fn activity(&self, name: &str, assembly: Option<&str>) -> Result<Vec<(MeetingEntry, Activity)>> {
        let sql = format!(
            "SELECT own.*, {ENTRY_COLUMNS} FROM (
               SELECT speeches AS a, exchanges AS b, amounts AS c, stances AS d, meeting FROM activity
               WHERE speaker = ?1 AND (?2 IS NULL OR assembly = ?2)
             ) AS own JOIN meetings ON meetings.id = meeting ORDER BY date DESC, meeting DESC"
        );
        self.read(|db| {
            select(db, &sql, params![name, assembly], |row| Ok((MeetingEntry::read(row, 5)?, Activity::read(row)?)))
        })
    }
}
