//! Finding a chosen budget row again in a changed budget: by its name and path, never by its id alone.

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use shingi_core::BudgetItem;

use crate::budgets::{self, government_name};
use crate::database::{json, select};
use crate::error::Result;
use crate::fold::compact;
use crate::{BudgetId, RowName};

/// What may tell apart rows of one name and path, in the order tried.
const TRAITS: [fn(&BudgetItem, &BudgetItem) -> bool; 4] = [
    |a, b| (&a.government, a.year, a.side, a.stage) == (&b.government, b.year, b.side, b.stage),
    |a, b| a.department == b.department,
    |a, b| a.yen == b.yen,
    |a, b| a.id == b.id,
];

/// A budget row. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RowKey {
    /// The number of its budget. `None` where format 1 kept only the name, government and year of a row that had gone.
    pub budget: Option<i64>,
    /// The row as it was.
    pub row: BudgetItem,
    /// How many of [`TRAITS`] set it apart in its budget.
    traits: usize,
    /// The accounts of its budget, if no other budget had such a row. It may then be found in a later one.
    accounts: Option<Vec<String>>,
}

struct Namesake {
    number: i64,
    budget: i64,
    item: BudgetItem,
}

fn namesakes(db: &Connection, name: &str) -> Result<Vec<Namesake>> {
    let sql = "SELECT number, budget, json FROM budget_rows WHERE name = ? AND linkable ORDER BY number";
    select(db, sql, [name], |row| Ok(Namesake { number: row.get(0)?, budget: row.get(1)?, item: json(row, 2)? }))
}

fn is_alike(a: &BudgetItem, b: &BudgetItem, traits: usize) -> bool {
    let path = |item: &BudgetItem| compact(&item.path.join("|"));
    path(a) == path(b) && TRAITS.iter().take(traits).all(|is_same| is_same(a, b))
}

fn accounts(db: &Connection, budget: i64) -> Result<Option<Vec<String>>> {
    let totals = budgets::totals(db, BudgetId(budget))?;
    Ok(totals.map(|totals| budgets::accounts(&totals).into_iter().map(str::to_owned).collect()))
}

/// The number of the one row with this name, government and year; of several, the one with this id.
pub(crate) fn named(db: &Connection, name: &RowName) -> Result<Option<i64>> {
    let mut found = namesakes(db, &name.name)?;
    found.retain(|it| (government_name(&it.item.government), it.item.year) == (name.government.as_deref(), name.year));
    if found.len() > 1 {
        found.retain(|it| it.item.id == name.id);
    }
    Ok(found.iter().exactly_one().ok().map(|it| it.number))
}

impl RowKey {
    /// The key of row `number`, if there is one.
    pub fn of(db: &Connection, number: i64) -> Result<Option<Self>> {
        let sql = "SELECT budget, json FROM budget_rows WHERE number = ? AND linkable";
        let stored = select(db, sql, params![number], |row| Ok((row.get(0)?, json::<BudgetItem>(row, 1)?)))?;
        let Some((budget, row)) = stored.into_iter().next() else { return Ok(None) };
        let others = namesakes(db, &row.name)?.into_iter().filter(|other| other.number != number);
        let (own, foreign): (Vec<_>, Vec<_>) = others.partition(|other| other.budget == budget);
        let is_alone = |others: &[Namesake], traits| !others.iter().any(|other| is_alike(&row, &other.item, traits));
        let traits = (0..TRAITS.len()).find(|&traits| is_alone(&own, traits)).unwrap_or(TRAITS.len());
        let accounts = accounts(db, budget)?.filter(|_| is_alone(&foreign, 1));
        Ok(Some(Self { budget: Some(budget), row, traits, accounts }))
    }

    /// A row of which only the name is known.
    pub fn unplaced(RowName { id, name, government, year }: RowName) -> Self {
        let government = shingi_core::Government { code: None, name: government };
        Self {
            budget: None,
            row: BudgetItem { id, name, government, year, ..BudgetItem::default() },
            traits: 0,
            accounts: None,
        }
    }

    /// The number of the row, if just one fits.
    pub fn find(&self, db: &Connection) -> Result<Option<i64>> {
        let Some(budget) = self.budget else { return named(db, &RowName::of(&self.row)) };
        let is_in_use = accounts(db, budget)?.is_some();
        let mut fitting = Vec::new();
        for Namesake { number, budget: theirs, item } in namesakes(db, &self.row.name)? {
            let fits = if is_in_use {
                theirs == budget && is_alike(&self.row, &item, self.traits)
            } else {
                is_alike(&self.row, &item, self.traits.max(1)) && accounts(db, theirs)? == self.accounts
            };
            fitting.extend(fits.then_some(number));
        }
        Ok(fitting.into_iter().exactly_one().ok())
    }
}
