//! Which columns hold the amounts, and of which level. Nothing here is guessed.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{FiscalYear, Stage};

use super::header::is_named;
use super::label::{Money, Role, SpeakerLabel};
use super::layout::Layout;
use crate::budget::caption::{self, Caption};
use crate::budget::figure::Figure;
use crate::budget::name::{compact, is_blank};
use crate::budget::source::{Row, column_letter};
use crate::budget::{BudgetNotice, BudgetProblem, Hints, TableUnit};

/// The figures of one table.
pub(super) struct Amounts {
    /// The amount columns, of the outermost level first.
    pub columns: Vec<AmountColumn>,
    /// The column of the figures of [`Layout::projects`], if they have one.
    pub of_projects: Option<usize>,
    /// What the header of the main amount column says.
    pub stated: Caption,
    /// The main amount column.
    pub main: usize,
    /// `--column` named one of the columns.
    pub is_asked: bool,
}

/// An amount column, with the columns that compare it to the year before.
#[derive(Clone)]
pub(super) struct AmountColumn {
    pub amount: usize,
    pub last_year: Option<usize>,
    pub change: Option<usize>,
    /// The levels, as indexes of [`Layout::levels`], whose figures it holds.
    pub levels: std::ops::Range<usize>,
    /// It holds a parent's figure, which may stand again on each row of its children.
    pub repeats: bool,
}

/// What is known when choosing.
pub(super) struct Chooser<'a> {
    pub layout: &'a Layout,
    pub body: &'a [Row],
    pub caption: &'a Caption,
    pub hints: &'a Hints,
}

impl Chooser<'_> {
    /// `None` if the table has no amounts after all.
    pub fn amounts(&self, notices: &mut Vec<BudgetNotice>) -> Result<Option<Amounts>, BudgetProblem> {
        let Layout { labels, levels, projects } = self.layout;
        let (of_projects, money): (Vec<usize>, Vec<usize>) =
            labels.iter().positions(SpeakerLabel::is_money).partition(|&column| {
                projects.is_some_and(|projects| column == projects + 1 || labels[column].stem.starts_with("説明"))
            });
        let groups =
            money.into_iter().into_group_map_by(|&column| self.owner(column)).into_iter().sorted().collect_vec();
        let Some(widest) =
            groups.iter().rev().position_max_by_key(|(_, columns)| columns.len()).filter(|_| !levels.is_empty())
        else {
            return Ok(None);
        };
        let mut columns: Vec<AmountColumn> = Vec::new();
        for (index, (owner, candidates)) in groups.iter().enumerate() {
            let is_last = index + 1 == groups.len();
            let owner =
                if is_last && !self.repeats_over_children(*owner, candidates[0]) { levels.len() - 1 } else { *owner };
            let Some(amount) = self.choose(candidates, notices)? else { continue };
            let repeats = !is_last || owner + 1 < levels.len() || !of_projects.is_empty();
            let levels = columns.last().map_or(0, |outer| outer.levels.end)..owner + 1;
            let compares =
                self.kind(amount) == Money::Amount && caption::stage(&labels[amount].stem) != Some(Stage::Settled);
            let of_kind =
                |kind: Money| candidates.iter().copied().find(|&column| compares && self.kind(column) == kind);
            let last_year = self.year_before(amount, candidates).or(of_kind(Money::LastYear));
            let is_latest =
                candidates.iter().all(|&column| self.year(column) <= self.year(amount) || self.year(amount).is_none());
            columns.push(AmountColumn {
                amount,
                last_year,
                change: of_kind(Money::Change).filter(|_| is_latest),
                levels,
                repeats,
            });
        }
        let Some(last) = columns.len().checked_sub(1) else { return Ok(None) };
        let main = columns[(groups.len() - 1 - widest).min(last)].amount;
        // The 節 and projects divide this year's amount, not a figure beside it that the user chose.
        let is_divided = self.kind(main) == Money::Amount;
        columns.retain(|column| is_divided || column.amount == main);
        Ok(Some(Amounts {
            columns,
            of_projects: of_projects.first().copied().filter(|_| is_divided),
            stated: self.stated(main),
            main,
            is_asked: groups.iter().any(|(_, candidates)| self.asked(candidates).is_some()),
        }))
    }

    fn kind(&self, column: usize) -> Money {
        if let Role::Money(kind) = self.layout.labels[column].role { kind } else { Money::Amount }
    }

    fn year(&self, column: usize) -> Option<FiscalYear> {
        caption::year(&self.layout.labels[column].text)
    }

    fn stated(&self, column: usize) -> Caption {
        let label = &self.layout.labels[column];
        let mut stated = Caption { government: None, is_schedule: false, ..Caption::read(&label.text) };
        if self.kind(column) == Money::LastYear {
            stated.year = stated.year.or(self.caption.year.map(|year| FiscalYear(year.0 - 1)));
        }
        // The user who names both column and year knows better than a header left from last year.
        stated.year =
            self.hints.year.filter(|_| self.asked(&[column]).is_some() && stated.year.is_some()).or(stated.year);
        let first_name = self.layout.levels.first().map(|level| compact(&self.layout.labels[level.column].text));
        Caption { side: stated.side.or_else(|| caption::side(&first_name?)), ..stated }
    }

    /// The level whose figures `column` holds: the one it names (節金額), or the deepest to its left.
    fn owner(&self, column: usize) -> usize {
        let Layout { labels, levels, .. } = self.layout;
        let is_named = |stem: &str| {
            let rest = labels[column].stem.strip_prefix(stem).unwrap_or_default();
            !stem.is_empty() && ["金額", "予算額", "額", "計", "合計"].contains(&rest.trim_start_matches(['別', 'の']))
        };
        let named = levels.iter().position(|level| {
            is_named(labels[level.column].stem.trim_end_matches("区分")) || is_named(&labels[level.column].stem)
        });
        named
            .or_else(|| levels.iter().rposition(|level| level.column < column))
            .unwrap_or(levels.len().saturating_sub(1))
    }

    /// Whether `column` has one figure for all the rows that share the levels down to `owner`.
    fn repeats_over_children(&self, owner: usize, column: usize) -> bool {
        let levels = &self.layout.levels;
        if owner + 1 >= levels.len() {
            return false;
        }
        let mut figures: FxHashMap<Vec<&str>, &str> = FxHashMap::default();
        let mut has_children = false;
        for row in self.body.iter().filter(|row| !is_blank(row.cell(levels[owner + 1].column))) {
            let parent = levels[..=owner].iter().map(|level| row.cell(level.column)).collect_vec();
            match figures.insert(parent, row.cell(column)) {
                Some(earlier) if earlier != row.cell(column) && !is_blank(row.cell(column)) => return false,
                earlier => has_children |= earlier.is_some(),
            }
        }
        has_children
    }

    /// The column that `--column` names, exactly or by a part of its header that no other has.
    fn asked(&self, candidates: &[usize]) -> Option<usize> {
        let (asked, labels) = (self.hints.column.as_ref()?, &self.layout.labels);
        let exact =
            candidates.iter().copied().filter(|&column| is_named(&labels[column], column, asked)).exactly_one().ok();
        exact.or_else(|| {
            candidates
                .iter()
                .copied()
                .filter(|&column| compact(&labels[column].text).contains(&compact(asked)))
                .exactly_one()
                .ok()
        })
    }

    fn choose(&self, candidates: &[usize], notices: &mut Vec<BudgetNotice>) -> Result<Option<usize>, BudgetProblem> {
        let labels = &self.layout.labels;
        if let Some(asked) = self.asked(candidates) {
            return Ok(Some(asked));
        }
        let of_kind =
            |kind: Money| candidates.iter().copied().filter(|&column| self.kind(column) == kind).collect_vec();
        let stage = |column: usize| caption::stage(&compact(&labels[column].text));
        let mut amounts = of_kind(Money::Amount);
        let is_supplement = matches!(amounts[..], [only] if stage(only) == Some(Stage::Supplementary));
        if is_supplement && candidates.len() > 1 {
            notices.push(BudgetNotice::SupplementColumn(labels[amounts[0]].stem.clone()));
        } else {
            amounts.extend(of_kind(Money::Before).into_iter().chain(of_kind(Money::After)));
            amounts.sort_unstable();
        }
        let mut narrow = |keep: &dyn Fn(usize) -> bool| {
            if amounts.iter().any(|&column| keep(column)) {
                amounts.retain(|&column| keep(column));
            }
        };
        // The columns under 性質別内訳 divide the amount that stands beside them.
        narrow(&|column| !labels[column].text.contains("内訳"));
        let year = self.hints.year.or(self.caption.year);
        narrow(&|column| self.year(column).is_none_or(|own| Some(own) == year) || year.is_none());
        narrow(&|column| self.hints.stage.is_some_and(|asked| stage(column).unwrap_or_default() == asked));
        narrow(&|column| self.hints.side.is_some() && caption::side(&labels[column].stem) == self.hints.side);
        if amounts.len() <= 1 {
            return Ok(amounts.pop());
        }
        let name = |&column: &usize| {
            let is_unique = candidates.iter().filter(|&&other| labels[other].text == labels[column].text).count() == 1;
            if is_unique { labels[column].text.clone() } else { column_letter(column) }
        };
        let has_unit = |&column: &usize| {
            TableUnit::stated_in(&labels[column].text).is_some()
                || self.body.iter().any(|row| matches!(Figure::parse(row.cell(column)), Some(Figure::InYen(_))))
        };
        let unit_unstated = self.hints.unit.or(self.caption.unit).is_none() && !amounts.iter().any(has_unit);
        Err(BudgetProblem::AmountColumnUnclear { columns: amounts.iter().map(name).collect(), unit_unstated })
    }

    /// The one column headed with the year before that of `amount`, at the same stage.
    fn year_before(&self, amount: usize, candidates: &[usize]) -> Option<usize> {
        let before = FiscalYear(self.year(amount).or(self.caption.year)?.0 - 1);
        let stage = |column: usize| caption::stage(&self.layout.labels[column].stem).unwrap_or_default();
        let is_comparable = |&column: &usize| {
            column != amount
                && self.year(column) == Some(before)
                && stage(column) == stage(amount)
                && self.kind(column) != Money::Change
        };
        candidates.iter().copied().filter(is_comparable).exactly_one().ok()
    }
}
