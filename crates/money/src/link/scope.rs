//! Which rows of a budget a meeting may be linked to.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{Budget, FiscalYear, Government, Meeting, Message, Notice, Stage};

use super::index::RowIndex;
use super::wording::{Commonness, Respeller};

/// The linkable rows of one file that share a government, a year and a stage.
struct Part<'a> {
    file: &'a str,
    government: &'a Government,
    year: Option<FiscalYear>,
    stage: Stage,
    items: Vec<usize>,
    used: AtomicBool,
}

/// Shared, so that an index is built outside the lock and only once.
type Slot<'a> = Arc<OnceLock<Arc<RowIndex<'a>>>>;

/// A budget, indexed part by part as meetings call for it.
pub(crate) struct BudgetIndex<'a> {
    budget: &'a Budget,
    commonness: &'a Commonness,
    words: Respeller<'a>,
    parts: Vec<Part<'a>>,
    /// By the parts that each is made of.
    indexes: Mutex<FxHashMap<Vec<usize>, Slot<'a>>>,
}

impl<'a> BudgetIndex<'a> {
    pub fn new(budget: &'a Budget, commonness: &'a Commonness) -> Self {
        let mut groups: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, item) in budget.items.iter().enumerate().filter(|(_, item)| item.linkable) {
            groups.entry((item.source.file.as_str(), &item.government, item.year, item.stage)).or_default().push(index);
        }
        let parts = groups.into_iter().sorted_by_key(|(_, items)| items[0]).map(|(key, items)| {
            let (file, government, year, stage) = key;
            Part { file, government, year, stage, items, used: AtomicBool::new(false) }
        });
        Self { budget, commonness, words: Respeller::default(), parts: parts.collect(), indexes: Mutex::default() }
    }

    pub fn with_words(self, words: Respeller<'a>) -> Self {
        Self { words, indexes: Mutex::default(), ..self }
    }

    /// The rows that `meeting` debates, if there are any.
    pub fn rows_for(&self, meeting: &Meeting) -> Option<Arc<RowIndex<'a>>> {
        let chosen = self.choose(meeting);
        chosen.first()?;
        chosen.iter().for_each(|&part| self.parts[part].used.store(true, Ordering::Relaxed));
        let slot =
            Arc::clone(self.indexes.lock().unwrap_or_else(PoisonError::into_inner).entry(chosen.clone()).or_default());
        let items = chosen.iter().flat_map(|&part| self.parts[part].items.iter().copied());
        let index = || Arc::new(RowIndex::new(self.budget, items.collect(), self.commonness, self.words));
        Some(Arc::clone(slot.get_or_init(index)))
    }

    /// Minutes that do not give their government or date take the only one on offer, and never a guess.
    fn choose(&self, meeting: &Meeting) -> Vec<usize> {
        let named = self.parts.iter().map(|part| part.government).filter(|government| !government.is_unknown());
        let is_only_government = Government::are_one(named);
        let is_ours = |part: &Part| {
            part.government.same_as(&meeting.government).unwrap_or(part.government.is_unknown() || is_only_government)
        };
        let mut ours = self.parts.iter().enumerate().filter(|(_, part)| is_ours(part)).collect_vec();
        // Minutes of 府中市 with no prefecture could be those of either city.
        if !Government::are_one(ours.iter().map(|(_, part)| part.government)) {
            ours.retain(|(_, part)| *part.government == meeting.government);
        }
        let is_only_year = ours.iter().filter_map(|(_, part)| part.year).all_equal();
        let is_debated = |part: &Part| match (part.year, meeting.budget_year(), meeting.fiscal_year()) {
            (None, ..) => true,
            (Some(year), Some(coming), Some(current)) => match part.stage {
                Stage::Initial => year == coming,
                Stage::Supplementary => year == coming || year == current,
                Stage::Settled => year.0 == current.0 - 1,
            },
            _ => is_only_year,
        };
        ours.into_iter().filter(|(_, part)| is_debated(part)).map(|(index, _)| index).collect()
    }

    /// A warning for each file of which no row applied to any meeting so far.
    pub fn unused(&self) -> Vec<Notice> {
        let warn = |file: &str| {
            let parts = self.parts.iter().filter(|part| part.file == file).collect_vec();
            let describe = |part: &&Part| {
                let government = (!part.government.is_unknown()).then(|| part.government.to_string());
                government.into_iter().chain(part.year.map(|year| year.to_string())).join(" ")
            };
            let covers = parts.iter().map(describe).unique().join(", ");
            let is_unused = parts.iter().all(|part| !part.used.load(Ordering::Relaxed));
            is_unused.then(|| Notice::about(file, UnusedBudget { covers }))
        };
        self.parts.iter().map(|part| part.file).unique().filter_map(warn).collect()
    }
}

/// No meeting is of a budget's government and fiscal year.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnusedBudget {
    /// The governments and years that it does cover.
    pub covers: String,
}

impl Message for UnusedBudget {
    fn japanese(&self) -> String {
        format!("自治体と年度（{}）の合う会議がないため、この予算書には何も対応づけていません。", self.covers)
    }

    fn english(&self) -> String {
        let covers = &self.covers;
        format!("nothing was linked to this budget, because no meeting is of its government and fiscal year ({covers})")
    }

    fn is_warning(&self) -> bool {
        true
    }
}

impl fmt::Display for UnusedBudget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; for minutes that do not give theirs, use --assembly and --date", self.english())
    }
}
