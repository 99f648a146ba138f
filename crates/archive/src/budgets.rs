//! Budgets and their rows.

use std::collections::HashMap;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::{Budget, BudgetItem, FiscalYear, Government, Meeting, Side, Stage};
use xxhash_rust::xxh3::xxh3_64;

use crate::Archive;
use crate::database::{execute, file_key, json, select};
use crate::error::{ArchiveError, Result};

/// A budget file's number in its archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct BudgetId(pub i64);

/// A budget may be spoken of in meetings this many years before or after its own.
const NEAR_YEARS: u16 = 2;

/// What a budget file covers. It is stored as JSON, in this shape.
type Scope = Vec<(Government, Option<FiscalYear>, Side, Stage)>;

/// One budget file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BudgetEntry {
    /// Its number.
    pub id: BudgetId,
    /// Where it was read from.
    pub file: String,
    /// The governments it covers.
    pub governments: Vec<String>,
    /// The years it covers.
    pub years: Vec<FiscalYear>,
    /// How many rows it has.
    pub rows: u32,
}

/// Every row of every budget in an archive.
#[derive(Clone, Debug)]
pub struct StoredBudget {
    /// The rows.
    pub budget: Budget,
    pub(crate) numbers: Vec<i64>,
    pub(crate) version: String,
}

/// The rows that some meetings link to, gathered as they are met.
#[derive(Default)]
pub(crate) struct RowSet {
    pub budget: Budget,
    pub numbers: Vec<i64>,
    positions: HashMap<i64, usize>,
}

impl RowSet {
    /// Where row `number` is in the set; `None` if its budget has been removed.
    pub fn position(&mut self, db: &Connection, number: i64) -> Result<Option<usize>> {
        if !self.positions.contains_key(&number) {
            for item in select(db, "SELECT json FROM budget_rows WHERE number = ?", [number], |row| json(row, 0))? {
                self.positions.insert(number, self.numbers.len());
                self.numbers.push(number);
                self.budget.items.push(item);
            }
        }
        Ok(self.positions.get(&number).copied())
    }
}

/// Changes whenever a budget is added or removed.
pub(crate) fn version(db: &Connection) -> Result<String> {
    Ok(db.query_row("SELECT coalesce(group_concat(id), '') FROM budgets", [], |row| row.get(0))?)
}

impl Archive {
    /// Every stored row.
    pub fn budget(&self) -> Result<StoredBudget> {
        self.read(|db| {
            let rows = select(db, "SELECT number, json FROM budget_rows WHERE linkable ORDER BY number", [], |row| {
                Ok((row.get::<_, i64>(0)?, json::<BudgetItem>(row, 1)?))
            })?;
            let (numbers, items) = rows.into_iter().unzip();
            Ok(StoredBudget { budget: Budget { items }, numbers, version: version(db)? })
        })
    }

    /// Stores each file of `budget`, and says how many were new or changed. A changed file replaces
    /// its earlier version for the same government and year. The meetings concerned are linked
    /// again by the next [`Self::refresh`].
    pub fn add_budget(&mut self, budget: &Budget) -> Result<usize> {
        let files = budget.items.chunk_by(|a, b| a.source.file == b.source.file);
        self.write(|db| files.map(|items| store(db, items).map(usize::from)).sum())
    }

    /// Removes a budget file. The meetings concerned are linked again as for [`Self::add_budget`].
    pub fn remove_budget(&mut self, id: BudgetId) -> Result<()> {
        self.write(|db| {
            let scope =
                select(db, "DELETE FROM budgets WHERE id = ? RETURNING scope", [id.0], |row| json(row, 0))?.pop();
            outdate(db, &scope.ok_or_else(|| ArchiveError::NotFound(format!("budget b{}", id.0)))?)
        })
    }

    /// The budget files, in the order added.
    pub fn budgets(&self) -> Result<Vec<BudgetEntry>> {
        let sql = "SELECT id, file, scope, (SELECT count(*) FROM budget_rows WHERE budget = budgets.id) FROM budgets ORDER BY id";
        self.read(|db| {
            select(db, sql, [], |row| {
                let scope: Scope = json(row, 2)?;
                let governments = scope
                    .iter()
                    .filter_map(|(government, ..)| government_name(government))
                    .unique()
                    .map(str::to_owned)
                    .collect();
                let years = scope.iter().filter_map(|(_, year, ..)| *year).sorted().dedup().collect();
                Ok(BudgetEntry { id: BudgetId(row.get(0)?), file: row.get(1)?, governments, years, rows: row.get(3)? })
            })
        })
    }
}

/// A budget that names no government or year is for the minutes given with it, not for every town
/// and year in the archive. Fills those in where the minutes' governments and budget years agree,
/// and returns a notice if some row is still open to all.
pub fn fill_in_scope(
    budget: &mut Budget,
    debated: impl IntoIterator<Item = (Government, Option<FiscalYear>)>,
) -> Option<String> {
    let (governments, years): (Vec<_>, Vec<_>) = debated.into_iter().unzip();
    let government = governments.into_iter().all_equal_value().unwrap_or_default();
    let year = years.into_iter().all_equal_value().ok().flatten();
    for item in &mut budget.items {
        item.year = item.year.or(year);
        if item.government.is_unknown() {
            item.government = government.clone();
        }
    }
    let open = budget.items.iter().find(|item| item.year.is_none() || item.government.is_unknown())?;
    let lacking = if open.year.is_none() { "year" } else { "government" };
    Some(format!(
        "{}: the budget names no {lacking}, so it applies to the meetings of every {lacking} in the archive; add it again with --{lacking} to narrow it",
        open.source.file
    ))
}

pub(crate) fn government_name(government: &Government) -> Option<&str> {
    government.name.as_deref().or(government.code.as_deref())
}

fn store(db: &Connection, items: &[BudgetItem]) -> Result<bool> {
    let file = file_key(&items[0].source.file);
    let content = items.iter().map(|item| BudgetItem { source: Default::default(), ..item.clone() }).collect_vec();
    let hash = xxh3_64(&serde_json::to_vec(&content)?) as i64;
    if !select(db, "SELECT 1 FROM budgets WHERE hash = ?", [hash], |_| Ok(()))?.is_empty() {
        return Ok(false);
    }
    let scope: Scope = items
        .iter()
        .map(|item| (&item.government, item.year, item.side, item.stage))
        .unique()
        .map(|(government, year, side, stage)| (government.clone(), year, side, stage))
        .collect();
    for (id, old) in select(db, "SELECT id, scope FROM budgets WHERE file = ?", [&file], |row| {
        Ok((row.get::<_, i64>(0)?, json::<Scope>(row, 1)?))
    })? {
        let is_covered = |(government, year, side, stage): &(Government, Option<FiscalYear>, Side, Stage)| {
            scope.iter().any(|new| {
                (government.is_unknown() || *government == new.0)
                    && (year.is_none() || *year == new.1)
                    && (*side, *stage) == (new.2, new.3)
            })
        };
        if old.iter().any(is_covered) {
            execute(db, "DELETE FROM budgets WHERE id = ?", [id])?;
            outdate(db, &old)?;
        }
    }
    execute(
        db,
        "INSERT INTO budgets (file, hash, scope) VALUES (?, ?, ?)",
        params![file, hash, serde_json::to_string(&scope)?],
    )?;
    let id = db.last_insert_rowid();
    for item in items {
        let fields = params![
            id,
            item.id,
            item.name,
            government_name(&item.government),
            item.year.map(|year| year.0),
            item.linkable,
            serde_json::to_string(item)?
        ];
        execute(db, "INSERT INTO budget_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", fields)?;
    }
    outdate(db, &scope).map(|()| true)
}

/// Marks the meetings whose links a budget of this scope could change.
fn outdate(db: &Connection, scope: &Scope) -> Result<()> {
    for (id, meeting) in select(db, "SELECT id, head FROM meetings WHERE amounts > 0", [], |row| {
        Ok((row.get::<_, i64>(0)?, json::<Meeting>(row, 1)?))
    })? {
        let is_near = |year: Option<FiscalYear>| {
            year.zip(meeting.budget_year()).is_none_or(|(ours, theirs)| ours.0.abs_diff(theirs.0) <= NEAR_YEARS)
        };
        if scope
            .iter()
            .any(|(government, year, ..)| government.same_as(&meeting.government) != Some(false) && is_near(*year))
        {
            execute(db, "UPDATE meetings SET stale = 1 WHERE id = ?", [id])?;
        }
    }
    Ok(())
}
