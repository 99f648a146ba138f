//! The figures of a row, in yen, and what is doubtful about them.

use itertools::Itertools;
use shingi_core::{Stage, Yen};

use super::state::{RowReader, Table};
use crate::budget::figure::Figure;
use crate::budget::name::{self, is_blank, tidy};
use crate::budget::source::{Origin, Row, Scale};
use crate::budget::table::amounts::AmountColumn;
use crate::budget::table::label::Role;
use crate::budget::table::reader::Reader;
use crate::budget::tree::{Entry, NodeId, Rank};
use crate::budget::{BudgetNotice, BudgetProblem, RowFault, TableUnit, Treatment};

/// A note that gives the unit stands within this many rows of a table's end.
const FOOTNOTE_ROWS: usize = 10;

/// The unit that the table states for each column.
pub(super) fn units(reader: &mut Reader, table: Table<'_>) -> Vec<Option<TableUnit>> {
    let own = table.layout.labels.iter().map(|label| TableUnit::stated_in(&label.text)).collect_vec();
    let in_footnote = || {
        table
            .body
            .iter()
            .rev()
            .take(FOOTNOTE_ROWS)
            .flat_map(Row::filled)
            .filter(|cell| cell.contains("単位"))
            .find_map(TableUnit::stated_in)
    };
    let beside = || own.iter().flatten().copied().all_equal_value().ok();
    let shared =
        own[table.amounts.main].or(reader.caption.unit).or_else(beside).or_else(in_footnote).or(reader.noted_unit);
    if let Some((stated, given)) = shared.zip(table.hints.unit).filter(|(stated, given)| stated != given) {
        reader.notices.push(BudgetNotice::UnitUnused { stated, given });
    }
    let larger = shared.or(table.hints.unit).filter(|&unit| unit != TableUnit::Yen && have_yen_signs(table));
    reader.notices.extend(larger.map(BudgetNotice::YenSignUnused));
    own.iter().map(|unit| unit.or(shared)).collect()
}

/// Whether every amount is written as a spreadsheet's currency format writes it: `¥1,200`.
pub(super) fn have_yen_signs(table: Table<'_>) -> bool {
    let cells = table.body.iter().map(|row| row.cell(table.amounts.main)).filter(|cell| Figure::parse(cell).is_some());
    cells.map(Figure::has_yen_sign).all_equal_value() == Ok(true)
}

impl RowReader<'_, '_> {
    /// Gives the figures in `column` to the node at `owner` in `path`, if the row names one.
    pub(super) fn file_amount(
        &mut self,
        row: &Row,
        column: &AmountColumn,
        path: &[NodeId],
        owner: Option<usize>,
    ) -> Result<(), BudgetProblem> {
        let mut entry = self.entry(row, column)?;
        if owner.is_some() && entry.yen.is_none() && self.may_be_minus() {
            entry.yen = self.accounting_minus(row, Some(column.amount))?;
            if entry.yen.is_some() {
                self.reader.tell(Treatment::Negated, &entry.place, row.cell(column.amount).trim().to_owned());
            }
        }
        if let Some(yen) = entry.yen {
            let unit = TableUnit::ending(row.cell(column.amount)).or_else(|| self.unit(row, column.amount));
            self.reader.tree.rounding.note(yen, unit.unwrap_or(TableUnit::Yen));
        }
        self.note_doubts(row, column, &entry, owner.is_some());
        let is_main = column.amount == self.table.amounts.main;
        let is_restated = owner.is_some() && self.is_restated(row, column, &entry);
        let is_listed = is_main && self.is_plain_list();
        let tree = &mut self.reader.tree;
        let Some(owner) = owner else {
            tree.nodes[path[path.len() - 1]].notes.extend(entry.description.filter(|_| is_main));
            return Ok(());
        };
        let (parent, node) = (path[owner - 1], path[owner]);
        let says_something = !is_blank(row.cell(column.amount))
            || entry.last_year.is_some()
            || entry.description.is_some()
            || entry.department.is_some();
        if is_restated {
            tree.aside(parent, tree.nodes[node].name.clone(), entry);
        } else if says_something {
            if is_main {
                self.running.add(entry.yen.unwrap_or_default());
            }
            self.add(node, entry, column.repeats);
        } else if tree.nodes[node].rank == Rank::Project && is_listed {
            let name = tree.nodes[node].name.clone();
            self.reader.tell(Treatment::Blank, &entry.place, name);
        }
        Ok(())
    }

    /// Whether nothing can stand under a project, so that one with no amount is no heading.
    fn is_plain_list(&self) -> bool {
        let Table { layout, origin, .. } = self.table;
        let projects = layout.levels.iter().filter(|level| level.rank >= Rank::Project).count();
        projects == 1 && self.nested.is_none() && !matches!(origin, Origin::Page { .. })
    }

    /// Whether the figure repeats the money of another row. The user is told, unless the total bears it out.
    fn is_restated(&mut self, row: &Row, column: &AmountColumn, entry: &Entry) -> bool {
        let mut names = self.table.layout.levels[column.levels.clone()].iter().map(|level| row.cell(level.column));
        let cell = names.rfind(|cell| !is_blank(cell)).unwrap_or_default();
        let is_unclear = name::has_unclear_uchi(cell);
        let is_restated =
            self.counts_uchi.filter(|_| is_unclear).map_or_else(|| name::is_restatement(cell), |counts| !counts);
        if entry.yen.is_some() && (is_restated || is_unclear) && self.counts_uchi.is_none() {
            let treatment = if is_restated { Treatment::Restated } else { Treatment::NotRestated };
            self.reader.tell(treatment, &entry.place, tidy(cell));
        }
        is_restated
    }

    fn entry(&self, row: &Row, column: &AmountColumn) -> Result<Entry, BudgetProblem> {
        let texts = |role: Role| {
            let cells = self.table.layout.columns(role).map(|column| row.cell(column));
            cells.filter(|cell| !is_blank(cell)).map(tidy).filter(|text| !text.is_empty())
        };
        Ok(Entry {
            yen: self.figure(row, Some(column.amount))?,
            last_year: self.figure(row, column.last_year)?,
            change: self.figure(row, column.change)?.or(self.accounting_minus(row, column.change)?),
            id: texts(Role::Id).next(),
            department: texts(Role::Department).next_back(),
            description: texts(Role::Description).reduce(|all, next| all + " " + &next),
            ..self.blank_entry(row, column.amount)
        })
    }

    /// A supplement goes either way; elsewhere only the total can tell.
    fn may_be_minus(&self) -> bool {
        let stage = self.table.amounts.stated.stage.or(self.reader.caption.stage).or(self.table.hints.stage);
        self.has_accounting_minus || stage == Some(Stage::Supplementary)
    }

    /// Notes an amount that is not counted, or whose point may be a thousands separator.
    fn note_doubts(&mut self, row: &Row, column: &AmountColumn, entry: &Entry, is_named: bool) {
        let written = row.cell(column.amount).trim();
        let may_be_grouped = written.split_once('.').is_some_and(|(whole, rest)| whole.len() <= 3 && rest.len() == 3);
        let unit = self.units[column.amount].or(self.table.hints.unit);
        if may_be_grouped
            && row.scale(column.amount).is_none()
            && entry.yen.is_some()
            && matches!(unit, Some(TableUnit::Yen | TableUnit::Thousand))
        {
            self.reader.tell(Treatment::Pointed, &entry.place, written.to_owned());
        }
        // A stray delimiter, or a cell that was inserted, pushes a figure out of its column.
        let is_unheaded =
            |beside: &usize| self.table.layout.labels.get(*beside).is_none_or(|label| label.text.is_empty());
        let pushed = Some(column.amount + 1).filter(is_unheaded).map(|beside| row.cell(beside).trim());
        if let Some(pushed) = pushed.filter(|cell| is_named && written.is_empty() && Figure::parse(cell).is_some()) {
            self.reader.tell(Treatment::Unread, &entry.place, pushed.to_owned());
        }
        let is_unnamed_total = || entry.yen.is_some_and(|yen| self.running.comes_to(yen));
        let is_unread = if is_named { entry.yen.is_none() } else { !column.repeats && !is_unnamed_total() };
        if is_unread && !is_blank(written) && !TableUnit::fills(written) {
            let treatment = Figure::parse_accounting_minus(written).map_or(Treatment::Unread, |_| Treatment::Bracketed);
            self.reader.tell(treatment, &entry.place, tidy(written));
        }
    }

    fn accounting_minus(&self, row: &Row, column: Option<usize>) -> Result<Option<Yen>, BudgetProblem> {
        column
            .and_then(|column| Some(self.yen(Figure::parse_accounting_minus(row.cell(column))?, row, column)))
            .transpose()
    }

    /// In `道路,24,600` the comma of the figure was taken for a delimiter.
    pub(super) fn refuse_split_figure(&self, row: &Row) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, origin, .. } = self.table;
        let (first, second) = (row.cell(amounts.main).trim(), row.cell(amounts.main + 1).trim_end());
        let is_group = second.len() == 3 && second.bytes().all(|byte| byte.is_ascii_digit());
        let is_longer =
            || row.cells.len() > layout.labels.len() && layout.labels.iter().all(|label| !label.text.is_empty());
        if *origin == Origin::Text
            && is_group
            && first.chars().count() <= 4
            && Figure::parse(first).is_some()
            && is_longer()
        {
            let cause = RowFault::SplitFigure(format!("{first},{second}"));
            return Err(BudgetProblem::BrokenRow { place: origin.place(row, amounts.main), cause });
        }
        Ok(())
    }

    pub(super) fn add(&mut self, node: NodeId, entry: Entry, may_repeat: bool) {
        let entries = &mut self.reader.tree.nodes[node].entries;
        if entries.is_empty() {
            // Most nodes have one row, and a push would make room for four.
            *entries = vec![entry];
        } else if !(may_repeat && entries.last().is_some_and(|last| last.yen == entry.yen || entry.yen.is_none())) {
            entries.push(entry);
        }
    }

    pub(super) fn blank_entry(&self, row: &Row, column: usize) -> Entry {
        Entry { place: self.table.origin.place(row, column), table: self.reader.table, ..Entry::default() }
    }

    fn figure(&self, row: &Row, column: Option<usize>) -> Result<Option<Yen>, BudgetProblem> {
        column.and_then(|column| Some(self.yen(Figure::parse(row.cell(column))?, row, column))).transpose()
    }

    /// The unit of a bare figure in `column`.
    fn unit(&self, row: &Row, column: usize) -> Option<TableUnit> {
        let in_row = self.table.layout.column(Role::Unit).and_then(|unit| row.cell(unit).parse().ok());
        in_row.or(self.units[column]).or(self.table.hints.unit)
    }

    pub(super) fn yen(&self, figure: Figure, row: &Row, column: usize) -> Result<Yen, BudgetProblem> {
        let Table { layout, body, origin, .. } = self.table;
        let needs_none = (matches!(figure, Figure::InYen(_) | Figure::Bare(0))).then_some(TableUnit::Yen);
        let unit = self.unit(row, column).or(needs_none).ok_or_else(|| {
            let cells = body.iter().map(|row| row.cell(column).trim()).filter(|cell| Figure::parse(cell).is_some());
            BudgetProblem::UnitUnstated {
                column: layout.labels[column].text.clone(),
                examples: cells.dedup().take(3).map(str::to_owned).collect(),
            }
        })?;
        let figure = match (figure, row.scale(column)) {
            (Figure::InYen(yen), _) if self.has_yen_signs && Figure::has_yen_sign(row.cell(column)) => {
                Figure::whole(yen.0)
            }
            // No value is kept in less than yen, so a header that says 円 is about the value and not how it is shown.
            (Figure::Bare(parts), Some(Scale::Applied(places))) if unit == TableUnit::Yen => {
                Figure::Bare(parts.saturating_mul(10_i128.pow(places.into())))
            }
            (Figure::Bare(parts), Some(Scale::Unapplied)) if parts != 0 && unit != TableUnit::Yen => {
                return Err(BudgetProblem::TextInScaledCell { place: origin.place(row, column) });
            }
            _ => figure,
        };
        figure.yen(unit).ok_or_else(|| BudgetProblem::TooLarge { place: origin.place(row, column) })
    }
}
