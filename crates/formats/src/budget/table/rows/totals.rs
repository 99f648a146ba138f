//! The 計 and 合計 rows, which are checked and never counted.

use super::state::{RowReader, Table};
use crate::budget::figure::{Figure, TableUnit};
use crate::budget::name::{self, Reach, compact, is_blank};
use crate::budget::source::Row;
use crate::budget::table::reader::Reader;
use crate::budget::tree::StatedTotal;
use crate::budget::{BudgetProblem, Stated};

/// Whether the rows add up to the table's total once `(1,200)` and `1,200-` count as negative.
pub(super) fn shows_accounting_minus(table: Table<'_>) -> bool {
    table.body.iter().any(|row| Figure::parse_accounting_minus(row.cell(table.amounts.main)).is_some())
        && adds_up(table, |_| true, |cell| Figure::parse(cell).or_else(|| Figure::parse_accounting_minus(cell)))
}

/// Whether the table's total takes in the rows whose うち is unclear, if it holds one way or the other.
pub(super) fn counts_uchi(table: Table<'_>) -> Option<bool> {
    let is_unclear = |row: &Row| name::has_unclear_uchi(table.name(row));
    table.body.iter().find(|row| is_unclear(row))?;
    [true, false].into_iter().find(|&counts| {
        adds_up(
            table,
            |row| if is_unclear(row) { counts } else { !name::is_restatement(table.name(row)) },
            Figure::parse,
        )
    })
}

/// Whether the rows that `count` add up to the table's last total.
fn adds_up(table: Table<'_>, counts: impl Fn(&Row) -> bool, parse: impl Fn(&str) -> Option<Figure>) -> bool {
    let figure = |row: &Row| Some(i128::from(parse(row.cell(table.amounts.main))?.yen(TableUnit::Thousand)?.0));
    let (totals, rows): (Vec<&Row>, Vec<&Row>) = table.body.iter().partition(|row| row.filled().any(name::is_total));
    totals.last().and_then(|total| figure(total))
        == Some(rows.into_iter().filter(|row| counts(row)).filter_map(figure).sum())
}

impl RowReader<'_, '_> {
    /// The column that calls the row a total, if any, and how far that reaches.
    pub(super) fn total_reach(&self, row: &Row) -> Option<(usize, Reach)> {
        let Table { layout, amounts, .. } = self.table;
        let is_open = |name: &str| self.reader.position.steps.iter().any(|step| compact(&step.name) == name);
        let has_name = layout.levels.iter().any(|level| !is_blank(row.cell(level.column)));
        let could_say =
            |&column: &usize| layout.labels[column].rank().is_some() || (!has_name && column < amounts.main);
        (0..layout.labels.len())
            .filter(could_say)
            .find_map(|column| Some((column, name::total(row.cell(column), is_open)?)))
    }

    pub(super) fn file_total(&mut self, row: &Row, column: usize, reach: Reach) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, origin, .. } = self.table;
        let figures = std::iter::once(amounts.main).chain(amounts.columns.iter().map(|column| column.amount));
        let Some((figure, at)) = figures.into_iter().find_map(|at| Some((Figure::parse(row.cell(at))?, at))) else {
            return Ok(());
        };
        let yen = self.yen(figure, row, at)?;
        let mut scopes = self.path();
        let Reader { tree, position, .. } = &mut *self.reader;
        // 計 in the column of 目 closes a 項.
        let rank = layout.labels[column].rank().unwrap_or_default();
        let parent = position
            .steps
            .iter()
            .take_while(|step| step.rank < rank)
            .count()
            .max(usize::from(position.steps.len() > 1));
        let names_parent = layout.levels.iter().any(|level| level.column < column && !is_blank(row.cell(level.column)));
        let likeliest = if reach == Reach::All && !names_parent { 0 } else { parent.min(scopes.len() - 1) };
        let root = scopes[0];
        scopes.swap(0, likeliest);
        let above = [std::mem::take(&mut self.running.since_total), self.running.since_header];
        let names_side = reach == Reach::All && compact(row.cell(column)).contains('歳');
        let stated = Stated { yen, place: origin.place(row, at) };
        tree.totals.push(StatedTotal { stated, root, names_side, scopes, above });
        Ok(())
    }
}
