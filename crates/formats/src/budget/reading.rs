//! The result of reading: rows with unique ids, and the totals that may be added up.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use shingi_core::{Budget, BudgetItem, BudgetSide, FiscalYear, Government, Notice, Stage, Yen};

use super::{BudgetNotice, BudgetProblem, Hints, Stated};

/// The rows of one or more files.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The rows.
    pub budget: Budget,
    /// The sum of each set of leaves that belong together. Two totals are not to be added.
    pub totals: Vec<Total>,
    /// What the user should know about how the file was read.
    pub notices: Vec<Notice>,
}

/// The sum of one file's leaves for one government, year, side, stage and account.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    /// Whose budget it is.
    pub government: Government,
    /// The fiscal year.
    pub year: Option<FiscalYear>,
    /// Revenue or expenditure.
    pub side: BudgetSide,
    /// Initial, supplementary or settled.
    pub stage: Stage,
    /// The account or measure, in a file that has several. It opens the path of these rows.
    pub part: Option<String>,
    /// As `part`, whether or not the file has others; `None` for the general account, and where none is named.
    pub account: Option<String>,
    /// The units of the file's tables.
    pub units: Vec<super::TableUnit>,
    /// The file's title.
    pub title: Option<String>,
    /// The number of leaves.
    pub rows: usize,
    /// Their sum. It is not the budget's total if `check` disagrees.
    pub yen: Yen,
    /// How the sum compares with what the file states.
    pub check: TotalCheck,
}

/// How the sum of the leaves compares with the total that the file states for all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum TotalCheck {
    /// The file states none.
    #[default]
    Unstated,
    /// It is the same.
    Agrees,
    /// The file states this, from which the sum differs by no more than the rounding of the rows explains.
    Rounded(Stated),
    /// The file states this, so rows are missing, misread or wrong in the file itself.
    Disagrees(Stated),
}

impl Total {
    pub(super) fn disagreement(&self) -> Option<BudgetNotice> {
        let TotalCheck::Disagrees(stated) = &self.check else { return None };
        Some(BudgetNotice::TotalDisagrees { of: self.to_string(), stated: stated.clone(), found: Some(self.yen) })
    }
}

/// What the total is of: `小樽市 令和6年度 当初予算 歳出`.
impl fmt::Display for Total {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let government = (!self.government.is_unknown()).then(|| self.government.to_string());
        let year = self.year.map(|year| year.to_string());
        let stage = (self.stage != Stage::Initial).then(|| self.stage.japanese());
        let words = [government.as_deref(), year.as_deref(), self.part.as_deref(), stage, Some(self.side.japanese())];
        write!(out, "{}", words.into_iter().flatten().format(" "))
    }
}

impl Reading {
    /// Adds the rows of another file. An id that is taken gets `-2`, `-3`… after it.
    pub fn append(&mut self, mut other: Self) {
        let earlier: FxHashSet<&str> = self.budget.items.iter().map(|item| &*item.id).collect();
        let repeated = other.budget.items.iter().filter(|item| earlier.contains(&*item.id)).collect_vec();
        if let Some(BudgetItem { source, name, .. }) = repeated.first() {
            let notice = BudgetNotice::AlsoInEarlierFile { count: repeated.len(), example: name.clone() };
            other.notices.push(Notice::about(&source.file, notice));
        }
        for (at, id) in new_ids(earlier, &other.budget.items) {
            other.budget.items[at].id = id;
        }
        if self.budget.items.is_empty() {
            self.budget = other.budget;
        } else {
            self.budget.items.append(&mut other.budget.items);
        }
        self.totals.append(&mut other.totals);
        self.notices.append(&mut other.notices);
    }

    /// Keeps the rows of the year, government, side and stage asked for.
    pub(super) fn select(mut self, hints: &Hints) -> Result<Self, BudgetProblem> {
        let is_asked = |government: &Government, year: Option<FiscalYear>, side: BudgetSide, stage: Stage| {
            hints.government.as_ref().is_none_or(|asked| asked.same_as(government) != Some(false))
                && hints.year.zip(year).is_none_or(|(asked, year)| asked == year)
                && hints.side.is_none_or(|asked| asked == side)
                && hints.stage.is_none_or(|asked| asked == stage)
        };
        self.budget.items.retain(|item| is_asked(&item.government, item.year, item.side, item.stage));
        if self.budget.items.is_empty() {
            return Err(BudgetProblem::NothingSelected { found: self.totals.iter().map(Total::to_string).collect() });
        }
        self.totals.retain(|total| is_asked(&total.government, total.year, total.side, total.stage));
        Ok(self)
    }
}

/// The index of each of `items` whose id is `taken` or an earlier item's, and a free id for it.
fn new_ids<'a>(taken: FxHashSet<&'a str>, items: &'a [BudgetItem]) -> Vec<(usize, String)> {
    let mut uses: FxHashMap<Cow<str>, usize> = taken.into_iter().map(|id| (id.into(), 1)).collect();
    uses.reserve(items.len());
    let mut new_ids = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let mut id = Cow::from(&item.id);
        while let Some(count) = uses.get_mut(&id) {
            *count += 1;
            id = format!("{id}-{count}").into();
        }
        if id != item.id {
            new_ids.push((at, id.to_string()));
        }
        uses.insert(id, 1);
    }
    new_ids
}
