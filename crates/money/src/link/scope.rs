//! Which rows of a budget a meeting may be linked to.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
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
        let named = self.volumes.iter().map(|volume| volume.government).filter(|government| !government.is_unknown());
        let is_only_government = are_one(named);
        let is_ours = |volume: &Volume| {
            volume
                .government
                .same_as(&meeting.government)
                .unwrap_or(volume.government.is_unknown() || is_only_government)
        };
        let mut ours = self.volumes.iter().enumerate().filter(|(_, volume)| is_ours(volume)).collect_vec();
        // Minutes of 府中市 with no prefecture could be those of either city.
        if !are_one(ours.iter().map(|(_, volume)| volume.government)) {
            ours.retain(|(_, volume)| *volume.government == meeting.government);
        }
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
                let government = (!volume.government.is_unknown()).then(|| volume.government.to_string());
                government.into_iter().chain(volume.year.map(|year| year.to_string())).join(" ")
            };
            let covers = volumes.iter().map(describe).unique().join(", ");
            let is_unused = volumes.iter().all(|volume| !volume.used.load(Ordering::Relaxed));
            is_unused.then(|| Notice::about(file, UnusedBudget { covers }))
        };
        self.volumes.iter().map(|volume| volume.file).unique().filter_map(warn).collect()
    }
}

/// Whether no two of `governments` are known to differ.
fn are_one<'a>(governments: impl Iterator<Item = &'a Government>) -> bool {
    governments.unique().collect_vec().iter().tuple_combinations().all(|(one, other)| one.same_as(other) != Some(false))
}

/// Holds a budget that names no government to minutes of one, as they are read.
pub struct ScopeCheck<'a> {
    /// The first file with such rows.
    file: Option<&'a str>,
    governments: Mutex<FxHashSet<Government>>,
}

impl<'a> ScopeCheck<'a> {
    /// The check for `budget`, before any minutes.
    pub fn new(budget: &'a Budget) -> Self {
        let unnamed = budget.items.iter().find(|item| item.government.is_unknown());
        Self { file: unnamed.map(|item| &*item.source.file), governments: Mutex::default() }
    }

    /// Takes note of whose `meeting` is.
    pub fn add(&self, meeting: &Meeting) {
        if self.file.is_some() && !meeting.government.is_unknown() {
            self.governments.lock().unwrap_or_else(PoisonError::into_inner).insert(meeting.government.clone());
        }
    }

    /// Fails once the minutes so far are of several governments.
    pub fn check(&self) -> Result<(), UntoldGovernment> {
        let governments = self.governments.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = self.file.filter(|_| !are_one(governments.iter())) else { return Ok(()) };
        let governments = governments.iter().map(Government::to_string).sorted().collect();
        Err(UntoldGovernment { file: file.to_owned(), governments })
    }
}

/// A budget names no government, and the minutes given with it are of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UntoldGovernment {
    /// The budget.
    pub file: String,
    /// Those of the minutes.
    pub governments: Vec<String>,
}

impl std::error::Error for UntoldGovernment {}

impl fmt::Display for UntoldGovernment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, governments) = (&self.file, self.governments.join(", "));
        write!(
            out,
            "{file}: the budget names no government, and the minutes are of several ({governments}); say whose it is \
             with --government, and give --year if it names none"
        )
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
