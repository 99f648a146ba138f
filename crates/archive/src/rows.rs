//! Finding a budget row, and following it over the years.

use std::ops::Range;

use itertools::Itertools;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use shingi_core::{BudgetItem, FiscalYear, Meeting};
use shingi_money::Role;

use crate::budgets::government_name;
use crate::catalogue::ENTRY_COLUMNS;
use crate::database::{json, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, BudgetId, MeetingEntry};

/// A budget row as an address names it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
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
}

/// Which rows to look among.
#[derive(Clone, Copy, Debug)]
pub enum RowScope<'a> {
    /// Those of every budget.
    All,
    /// Those of one.
    Budget(BudgetId),
    /// Those of this meeting's government, the nearest year first.
    Meeting(&'a Meeting),
}

/// One row that amounts can link to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowEntry {
    /// Its number in the archive, until its budget changes.
    pub number: i64,
    /// The row.
    pub item: BudgetItem,
    /// How many amounts link to it.
    pub mentions: u32,
}

/// One line of a government's budget in every stored year.
#[derive(Clone, Debug, PartialEq)]
pub struct RowHistory {
    /// Its row in each budget, oldest first; at least one.
    pub items: Vec<BudgetItem>,
    /// The meetings that spoke of it, newest first, each with the roles of those amounts.
    pub meetings: Vec<(MeetingEntry, Vec<Role>)>,
}

impl Archive {
    /// The `wanted` part of the rows whose name holds `words` or whose id is `words`, the most discussed first.
    pub fn rows(&self, words: &str, scope: RowScope, wanted: Range<usize>) -> Result<Vec<RowEntry>> {
        let sql = "SELECT found, (SELECT json FROM budget_rows WHERE number = found), mentions FROM (
                     SELECT number AS found, coalesce(mentions, 0) AS mentions FROM budget_rows
                     LEFT JOIN (SELECT budget_row, count(*) AS mentions FROM amounts WHERE budget_row IS NOT NULL GROUP BY 1) ON budget_row = number
                     WHERE linkable AND (instr(name, ?1) OR id = ?1) AND coalesce(government IN (?2, ?3), 1) AND coalesce(budget = ?7, 1)
                     ORDER BY abs(year - ?4), 2 DESC, 1 LIMIT ?5 OFFSET ?6)";
        let (meeting, budget) = match scope {
            RowScope::All => (None, None),
            RowScope::Budget(id) => (None, Some(id.0)),
            RowScope::Meeting(meeting) => (Some(meeting), None),
        };
        let name = meeting.and_then(|meeting| government_name(&meeting.government));
        let code = meeting.and_then(|meeting| meeting.government.code.as_deref()).or(name);
        let year = meeting.and_then(Meeting::budget_year).map(|year| year.0);
        let fields = params![words, name, code, year, wanted.len() as i64, wanted.start as i64, budget];
        let entry = |row: &Row| Ok(RowEntry { number: row.get(0)?, item: json(row, 1)?, mentions: row.get(2)? });
        self.read(|db| select(db, sql, fields, entry))
    }

    /// The row with this [number](RowEntry::number), if there is one.
    pub fn row(&self, number: i64) -> Result<Option<BudgetItem>> {
        self.read(|db| {
            Ok(select(db, "SELECT json FROM budget_rows WHERE number = ?", [number], |row| json(row, 0))?.pop())
        })
    }

    /// The history of the row with the name of `row`. The other fields choose among namesakes.
    pub fn row_history(&self, row: &RowName) -> Result<RowHistory> {
        let sql =
            "SELECT number, json FROM budget_rows WHERE name = ?1 AND linkable AND (?2 IS NULL OR government = ?2)
                   ORDER BY government IS ?2 DESC, year IS ?3 DESC, id = ?4 DESC, year DESC, number";
        let fields = params![row.name, row.government, row.year.map(|year| year.0), row.id];
        self.read(|db| {
            let namesakes = select(db, sql, fields, |row| Ok((row.get::<_, i64>(0)?, json::<BudgetItem>(row, 1)?)))?;
            let (numbers, items): (Vec<i64>, Vec<BudgetItem>) = lineage(namesakes).into_iter().unzip();
            if items.is_empty() {
                return Err(ArchiveError::NotFound(format!("budget row {}", row.name)));
            }
            let sql = format!(
                "SELECT roles, {ENTRY_COLUMNS} FROM (
                   SELECT meeting, group_concat(role) AS roles FROM amounts
                   WHERE budget_row IS NOT NULL AND budget_row IN (SELECT value FROM json_each(?)) GROUP BY meeting
                 ) JOIN meetings ON meetings.id = meeting ORDER BY date DESC, meeting DESC"
            );
            let read = |row: &Row| {
                Ok((
                    MeetingEntry::read(row, 1)?,
                    row.get_ref(0)?.as_str()?.split(',').filter_map(Role::parse).collect(),
                ))
            };
            Ok(RowHistory { items, meetings: select(db, &sql, [serde_json::to_string(&numbers)?], read)? })
        })
    }
}

/// Those of `namesakes` that are the same line as the first. A line may move to another heading over
/// the years, so its path counts only if some budget uses the name more than once.
fn lineage(mut namesakes: Vec<(i64, BudgetItem)>) -> Vec<(i64, BudgetItem)> {
    let Some((_, first)) = namesakes.first().cloned() else { return namesakes };
    namesakes.retain(|(_, item)| {
        item.side == first.side && government_name(&item.government) == government_name(&first.government)
    });
    if !namesakes.iter().map(|(_, item)| (&item.source.file, item.year, item.stage)).all_unique() {
        namesakes.retain(|(_, item)| (&item.path, &item.department) == (&first.path, &first.department));
    }
    namesakes.sort_by_key(|(number, item)| (item.year, item.stage, *number));
    namesakes
}
