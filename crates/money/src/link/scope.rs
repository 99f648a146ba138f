//! Which rows of a budget a meeting may be linked to.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{Budget, FiscalYear, Government, Meeting, Message, Notice, Stage};

use super::book::Book;
use super::wording::Commonness;

/// The linkable rows of one file that share a government, a year and a stage.
struct Volume<'a> {
    file: &'a str,
    government: &'a Government,
    year: Option<FiscalYear>,
    stage: Stage,
    items: Vec<usize>,
    used: AtomicBool,
}

/// Shared, so that a book is built outside the lock and only once.
type Slot<'a> = Arc<OnceLock<Arc<Book<'a>>>>;

/// A budget, indexed part by part as meetings call for it.
pub(crate) struct Shelf<'a> {
    budget: &'a Budget,
    commonness: &'a Commonness,
    volumes: Vec<Volume<'a>>,
    /// By the volumes that each is made of.
    books: Mutex<FxHashMap<Vec<usize>, Slot<'a>>>,
}

impl<'a> Shelf<'a> {
    pub fn new(budget: &'a Budget, commonness: &'a Commonness) -> Self {
        let mut parts: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, item) in budget.items.iter().enumerate().filter(|(_, item)| item.linkable) {
            parts.entry((item.source.file.as_str(), &item.government, item.year, item.stage)).or_default().push(index);
        }
        let volumes = parts.into_iter().sorted_by_key(|(_, items)| items[0]).map(|(key, items)| {
            let (file, government, year, stage) = key;
            Volume { file, government, year, stage, items, used: AtomicBool::new(false) }
        });
        Self { budget, commonness, volumes: volumes.collect(), books: Mutex::default() }
    }

    /// The rows that `meeting` debates, if there are any.
    pub fn book(&self, meeting: &Meeting) -> Option<Arc<Book<'a>>> {
        let chosen = self.choose(meeting);
        chosen.first()?;
        chosen.iter().for_each(|&volume| self.volumes[volume].used.store(true, Ordering::Relaxed));
        let slot =
            Arc::clone(self.books.lock().unwrap_or_else(PoisonError::into_inner).entry(chosen.clone()).or_default());
        let items = chosen.iter().flat_map(|&volume| self.volumes[volume].items.iter().copied());
        Some(Arc::clone(slot.get_or_init(|| Arc::new(Book::new(self.budget, items.collect(), self.commonness)))))
    }

    /// Minutes that do not give their government or date take the only one on offer, and never a guess.
    fn choose(&self, meeting: &Meeting) -> Vec<usize> {
        let mut named =
            self.volumes.iter().map(|volume| volume.government).filter(|government| !government.is_unknown());
        let is_only_government = named.all_equal();
        let is_ours = |volume: &Volume| {
            volume
                .government
                .same_as(&meeting.government)
                .unwrap_or(volume.government.is_unknown() || is_only_government)
        };
        let ours = self.volumes.iter().enumerate().filter(|(_, volume)| is_ours(volume)).collect_vec();
        let is_only_year = ours.iter().filter_map(|(_, volume)| volume.year).all_equal();
        let is_debated = |volume: &Volume| match (volume.year, meeting.budget_year(), meeting.fiscal_year()) {
            (None, ..) => true,
            (Some(year), Some(coming), Some(current)) => match volume.stage {
                Stage::Initial => year == coming,
                Stage::Supplementary => year == coming || year == current,
                Stage::Settled => year.0 == current.0 - 1,
            },
            _ => is_only_year,
        };
        ours.into_iter().filter(|(_, volume)| is_debated(volume)).map(|(index, _)| index).collect()
    }

    /// A warning for each file of which no row applied to any meeting so far.
    pub fn unused(&self) -> Vec<Notice> {
        let warn = |file: &str| {
            let volumes = self.volumes.iter().filter(|volume| volume.file == file).collect_vec();
            let describe = |volume: &&Volume| {
                let government = volume.government.name.clone().or_else(|| volume.government.code.clone());
                government.into_iter().chain(volume.year.map(|year| year.to_string())).join(" ")
            };
            let covers = volumes.iter().map(describe).unique().join(", ");
            let is_unused = volumes.iter().all(|volume| !volume.used.load(Ordering::Relaxed));
            is_unused.then(|| Notice::about(file, UnusedBudget { covers }))
        };
        self.volumes.iter().map(|volume| volume.file).unique().filter_map(warn).collect()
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
