//! Budgets and their rows.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{FiscalYear, Government, Yen};

/// The rows of one or more budget files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// Every row that is a leaf, is linkable, or both, in file order.
    pub items: Vec<BudgetItem>,
}

impl Budget {
    /// The rows that count each yen once.
    pub fn leaves(&self) -> impl Iterator<Item = &BudgetItem> {
        self.items.iter().filter(|item| item.leaf)
    }
}

/// One row of a budget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BudgetItem {
    /// The file's own id, or one made from the row's year and path.
    pub id: String,
    /// `保育所整備事業`.
    pub name: String,
    /// The levels above the row, outermost first.
    pub path: Vec<String>,
    /// The figure; `None` where the file gives none.
    pub yen: Option<Yen>,
    /// The figure of the year before.
    pub last_year: Option<Yen>,
    /// The change, where the file states it.
    pub change: Option<Yen>,
    /// The fiscal year, where the file states it.
    pub year: Option<FiscalYear>,
    /// Whose budget it is.
    pub government: Government,
    /// Revenue or expenditure.
    pub side: BudgetSide,
    /// Initial, supplementary or settled.
    pub stage: Stage,
    /// The department in charge.
    pub department: Option<String>,
    /// What the money is for.
    pub description: Option<String>,
    /// Where the row stands.
    pub source: RowSource,
    /// Nothing lies under it, so it counts towards totals.
    pub leaf: bool,
    /// It is at the level that people speak of (a project or 目), so amounts link to it.
    pub linkable: bool,
}

/// The side of the accounts that a row is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BudgetSide {
    /// 歳出.
    #[default]
    Expenditure,
    /// 歳入.
    Revenue,
}

impl BudgetSide {
    /// Its name in a budget.
    pub fn japanese(self) -> &'static str {
        match self {
            Self::Expenditure => "歳出",
            Self::Revenue => "歳入",
        }
    }
}

/// Which version of a year's figures a row belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// 当初予算.
    #[default]
    Initial,
    /// 補正予算.
    Supplementary,
    /// 決算.
    Settled,
}

impl Stage {
    /// Its name in a budget.
    pub fn japanese(self) -> &'static str {
        match self {
            Self::Initial => "当初予算",
            Self::Supplementary => "補正予算",
            Self::Settled => "決算",
        }
    }
}

/// The place of a row in its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowSource {
    /// The file.
    pub file: String,
    /// `page 12`, `row 40`, `歳出!F7`.
    pub place: String,
}

impl RowSource {
    /// A [`place`](Self::place) in Japanese: `2番目の表の40行目`.
    pub fn japanese_place(place: &str) -> String {
        let part = |part: &str| match part.split_once(' ') {
            Some(("row", number)) => format!("{number}行目"),
            Some(("table", number)) => format!("{number}番目の表"),
            Some(("page" | "pages", numbers)) => format!("{numbers}ページ"),
            _ => part.to_owned(),
        };
        if place.contains('!') { place.to_owned() } else { place.split(", ").map(part).collect::<Vec<_>>().join("の") }
    }
}

impl fmt::Display for RowSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, {}", self.file, self.place)
    }
}
