//! Budgets and their rows, and the meetings that they apply to.

use std::collections::HashMap;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use shingi_core::{Budget, BudgetItem, BudgetSide, FiscalYear, Government, Meeting, Stage, Yen};

use crate::database::{execute, json, next_number, select};
use crate::error::Result;
use crate::{Archive, BudgetId, Facts, ItemId, MeetingId};

/// A budget may be spoken of in meetings this many years before or after its own.
const NEAR_YEARS: u16 = 2;

/// The account of a budget that names no other.
pub(crate) const GENERAL_ACCOUNT: &str = "一般会計";

/// What a budget covers. It is stored as JSON, in this shape.
type Scope = Vec<(Government, Option<FiscalYear>)>;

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
    /// How many of its rows amounts can link to.
    pub rows: u32,
    /// Its one total of expenditure, or its only total; `None` if it has several, or the total is in doubt.
    pub yen: Option<Yen>,
    /// The units that its figures were read in.
    pub units: Vec<String>,
    /// All its totals.
    #[serde(skip)]
    pub totals: Vec<BudgetTotal>,
}

/// The sum of a budget's leaves for one government, year, side, stage and account.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BudgetTotal {
    /// Whose budget it is.
    pub government: Government,
    /// The fiscal year.
    pub year: Option<FiscalYear>,
    /// Revenue or expenditure.
    pub side: BudgetSide,
    /// Initial, supplementary or settled.
    pub stage: Stage,
    /// `一般会計`; `None` where format 1 did not keep it.
    pub account: Option<String>,
    /// The title of the file.
    pub title: Option<String>,
    /// The sum.
    pub yen: Yen,
    /// The units of its figures; none for a budget that format 1 stored.
    pub units: Vec<String>,
    /// Whether the file itself states another total.
    pub is_doubtful: bool,
}

impl BudgetTotal {
    /// Its account, unless that is the general one, for which a file that names none is taken too.
    pub fn special_account(&self) -> Option<&str> {
        self.account.as_deref().filter(|&account| account != GENERAL_ACCOUNT)
    }
}

/// All that is kept of a budget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BudgetContent {
    pub items: Vec<BudgetItem>,
    pub totals: Vec<BudgetTotal>,
}

impl BudgetContent {
    pub fn lacks_government(&self) -> bool {
        self.items.iter().any(|item| item.government.is_unknown())
    }

    pub fn lacks_year(&self) -> bool {
        self.items.iter().any(|item| item.year.is_none())
    }

    /// Whether all its rows can be given the government and year in `facts` without losing what sets them apart.
    pub fn can_take(&self, facts: &Facts) -> bool {
        let scope = self.scope();
        let mut governments = scope.iter().map(|(government, _)| government).filter(|it| !it.is_unknown());
        (facts.government.is_none() || governments.all_equal())
            && (facts.year.is_none() || scope.iter().filter_map(|(_, year)| *year).all_equal())
    }

    fn scope(&self) -> Scope {
        let scope = self.items.iter().map(|item| (&item.government, item.year)).unique();
        scope.map(|(government, year)| (government.clone(), year)).collect()
    }
}

/// The accounts that a budget names.
pub(crate) fn accounts(totals: &[BudgetTotal]) -> Vec<&str> {
    totals.iter().filter_map(|total| total.account.as_deref()).sorted().dedup().collect()
}

/// Budget rows with their numbers in the archive.
#[derive(Default)]
pub(crate) struct RowSet {
    pub budget: Budget,
    pub numbers: Vec<i64>,
    positions: HashMap<i64, usize>,
}

impl RowSet {
    /// The rows to link to in the budgets that a meeting's column `budgets` names.
    pub fn of_budgets(db: &Connection, budgets: &str) -> Result<Self> {
        let sql = "SELECT number, json FROM budgets JOIN budget_rows ON budget = budgets.id
                   WHERE first_row IN (SELECT value FROM json_each(?)) AND linkable AND government NOTNULL AND year NOTNULL
                   ORDER BY budget, number";
        let mut rows = Self::default();
        for (number, item) in select(db, sql, [budgets], |row| Ok((row.get(0)?, json(row, 1)?)))? {
            rows.push(number, item);
        }
        Ok(rows)
    }

    fn push(&mut self, number: i64, item: BudgetItem) {
        self.positions.insert(number, self.numbers.len());
        self.numbers.push(number);
        self.budget.items.push(item);
    }

    /// Where row `number` is in the set, which it joins if need be; `None` if there is no such row.
    pub fn position(&mut self, db: &Connection, number: i64) -> Result<Option<usize>> {
        if !self.positions.contains_key(&number) {
            for item in select(db, "SELECT json FROM budget_rows WHERE number = ?", [number], |row| json(row, 0))? {
                self.push(number, item);
            }
        }
        Ok(self.positions.get(&number).copied())
    }
}

/// What each budget covers, by its `first_row`.
pub(crate) struct Scopes(Vec<(i64, Scope)>);

impl Scopes {
    pub fn read(db: &Connection) -> Result<Self> {
        select(db, "SELECT first_row, scope FROM budgets ORDER BY id", [], |row| Ok((row.get(0)?, json(row, 1)?)))
            .map(Self)
    }

    /// The column `budgets` of `meeting`. Both sides must say whose they are and of when: nothing is guessed.
    pub fn applying_to(&self, meeting: &Meeting) -> Result<String> {
        let applies = |(government, year): &(Government, Option<FiscalYear>)| {
            year.zip(meeting.budget_year()).is_some_and(|(ours, theirs)| ours.0.abs_diff(theirs.0) <= NEAR_YEARS)
                && government.same_as(&meeting.government) == Some(true)
        };
        let applying = self.0.iter().filter(|(_, scope)| scope.iter().any(applies));
        Ok(serde_json::to_string(&applying.map(|(first_row, _)| first_row).collect_vec())?)
    }
}

/// The budgets that apply to any of `meetings`.
pub(crate) fn applying_to(db: &Connection, meetings: &[MeetingId]) -> Result<Vec<BudgetId>> {
    let sql = "SELECT id FROM budgets WHERE first_row IN (
                 SELECT value FROM meetings, json_each(meetings.budgets) WHERE meetings.id IN (SELECT value FROM json_each(?)))";
    select(db, sql, [serde_json::to_string(meetings)?], |row| row.get(0).map(BudgetId))
}

impl Archive {
    /// The budget files, in the order added.
    pub fn budgets(&self) -> Result<Vec<BudgetEntry>> {
        let sql =
            "SELECT id, file, scope, totals, (SELECT count(*) FROM budget_rows WHERE budget = budgets.id AND linkable)
                   FROM budgets ORDER BY id";
        self.read(|db| {
            select(db, sql, [], |row| {
                let (scope, totals): (Scope, Vec<BudgetTotal>) = (json(row, 2)?, json(row, 3)?);
                let governments = scope.iter().map(|(government, _)| government).filter(|it| !it.is_unknown());
                let main = totals.iter().filter(|total| total.side == BudgetSide::Expenditure || totals.len() == 1);
                Ok(BudgetEntry {
                    id: BudgetId(row.get(0)?),
                    file: row.get(1)?,
                    governments: governments.map(Government::to_string).unique().collect(),
                    years: scope.iter().filter_map(|(_, year)| *year).sorted().dedup().collect(),
                    rows: row.get(4)?,
                    yen: main.exactly_one().ok().filter(|total| !total.is_doubtful).map(|total| total.yen),
                    units: totals.iter().flat_map(|total| &total.units).unique().cloned().collect(),
                    totals,
                })
            })
        })
    }
}

pub(crate) fn government_name(government: &Government) -> Option<&str> {
    government.name.as_deref().or(government.code.as_deref())
}

pub(crate) fn totals(db: &Connection, id: BudgetId) -> Result<Option<Vec<BudgetTotal>>> {
    Ok(select(db, "SELECT totals FROM budgets WHERE id = ?", [id.0], |row| json(row, 0))?.pop())
}

pub(crate) fn items(db: &Connection, id: BudgetId) -> Result<Vec<BudgetItem>> {
    select(db, "SELECT json FROM budget_rows WHERE budget = ? ORDER BY number", [id.0], |row| json(row, 0))
}

pub(crate) fn content(db: &Connection, id: BudgetId) -> Result<BudgetContent> {
    Ok(BudgetContent { totals: totals(db, id)?.ok_or_else(|| ItemId::Budget(id).not_found())?, items: items(db, id)? })
}

/// Takes the budget out of use.
pub(crate) fn delete(db: &Connection, id: BudgetId) -> Result<()> {
    execute(db, "DELETE FROM budgets WHERE id = ?", [id.0])?;
    reassign(db)
}

/// Makes `budget` the one with this `id`.
pub(crate) fn store(db: &Connection, id: BudgetId, budget: &BudgetContent, path: &str) -> Result<()> {
    execute(db, "DELETE FROM budgets WHERE id = ?", [id.0])?;
    store_head(db, id, budget, path, next_number(db, "budget_rows")?)?;
    for item in &budget.items {
        let (government, year) = (government_name(&item.government), item.year.map(|year| year.0));
        let fields = params![id.0, item.id, item.name, government, year, item.linkable, serde_json::to_string(item)?];
        execute(db, "INSERT INTO budget_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", fields)?;
    }
    reassign(db)
}

/// Stores all of `budget` but its rows.
pub(crate) fn store_head(
    db: &Connection,
    id: BudgetId,
    budget: &BudgetContent,
    path: &str,
    first_row: i64,
) -> Result<()> {
    let (scope, totals) = (serde_json::to_string(&budget.scope())?, serde_json::to_string(&budget.totals)?);
    execute(db, "INSERT INTO budgets VALUES (?, ?, ?, ?, ?)", params![id.0, path, first_row, scope, totals]).map(drop)
}

/// Gives each meeting its budgets, and marks as stale those whose links could change.
pub(crate) fn reassign(db: &Connection) -> Result<()> {
    let scopes = Scopes::read(db)?;
    for (id, head) in select(db, "SELECT id, head FROM meetings", [], |row| Ok((row.get::<_, i64>(0)?, json(row, 1)?)))?
    {
        let sql = "UPDATE meetings SET budgets = ?2, analysis = iif(amounts > 0, '', analysis) WHERE id = ?1 AND budgets != ?2";
        execute(db, sql, params![id, scopes.applying_to(&head)?])?;
    }
    // A user may have chosen a row of any budget.
    let sql = "UPDATE meetings SET analysis = '' WHERE id IN (SELECT meeting FROM corrections WHERE kind = 'link')";
    execute(db, sql, []).map(drop)
}
