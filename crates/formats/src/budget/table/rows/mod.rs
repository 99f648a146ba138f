//! Files each row of a table in the tree.

mod figures;
mod levels;
mod projects;
mod section;
mod state;
mod totals;

use itertools::Itertools;

use super::label::Role;
use super::outline;
use crate::budget::figure::Figure;
use crate::budget::heading::headings;
use crate::budget::name::{compact, is_blank};
use crate::budget::source::{Origin, Row};
use crate::budget::table::reader::Reader;
use crate::budget::tree::{Entry, Rank};
use crate::budget::{BudgetProblem, TableUnit, caption};
pub(super) use state::Table;
use state::{RowReader, Running};

pub(super) fn read(reader: &mut Reader, table: Table<'_>) -> Result<(), BudgetProblem> {
    let units = figures::units(reader, table);
    reader.tree.units.extend(units[table.amounts.main].or(table.hints.unit));
    let indented = || {
        let names = table.layout.levels.last().filter(|level| level.rank < Rank::Setsu)?.column;
        outline::indents_add_up(table.body, names, table.amounts.main).then_some(names)
    };
    let nested = table.layout.column(Role::Level(Rank::Outline)).or_else(indented);
    let has_accounting_minus = totals::shows_accounting_minus(table);
    let mut row_reader = RowReader {
        reader,
        table,
        units,
        section_cells: [""; 6],
        prefecture_cell: "",
        root: None,
        running: Running::default(),
        nested,
        has_accounting_minus,
        counts_uchi: totals::counts_uchi(table),
        has_yen_signs: figures::have_yen_signs(table),
    };
    let depths =
        nested.map(|column| outline::depths(table.body, &table.layout.labels[column].stem, column, table.amounts.main));
    // Lone lines after the last full row are the next table's title.
    let may_be_title = |row: &&Row| {
        !matches!(table.origin, Origin::Page { .. })
            && row.filled().nth(1).is_none()
            && table.layout.projects.is_none_or(|column| is_blank(row.cell(column)))
            && row.filled().all(|cell| Figure::parse(cell).is_none())
    };
    let (rows, titles) =
        table.body.split_at(table.body.len() - table.body.iter().rev().take_while(may_be_title).count());
    for (index, row) in rows.iter().enumerate() {
        row_reader.file(row, depths.as_ref().map_or(0, |depths| depths[index]))?;
    }
    titles.iter().for_each(|row| reader.follow_row(row));
    Ok(())
}

impl<'a> RowReader<'a, '_> {
    fn file(&mut self, row: &'a Row, outline_depth: usize) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, .. } = self.table;
        if row.filled().next().is_none() {
            return Ok(());
        }
        if self.is_caption(row) {
            let unit = self.reader.caption.unit;
            self.reader.follow_row(row);
            if self.reader.caption.unit != unit && TableUnit::stated_in(&layout.labels[amounts.main].text).is_none() {
                self.units.fill(self.reader.caption.unit);
            }
            self.root = None;
            return Ok(());
        }
        self.reader.tree.refuse_past_limit()?;
        self.refuse_split_figure(row)?;
        self.follow_section(row);
        let headings = self.reader.position.enter_headings();
        let named =
            layout.levels.iter().enumerate().filter(|(_, level)| !is_blank(row.cell(level.column))).collect_vec();
        let total = self.total_reach(row);
        let parents = named.iter().take_while(|(_, level)| total.is_none_or(|(column, _)| level.column < column));
        let entered =
            parents.map(|&(index, level)| (index, self.enter(row, index, level, outline_depth))).collect_vec();
        if let Some(&(_, deepest)) = entered.last().filter(|_| total.is_none()) {
            self.reader.position.steps.truncate(deepest + 1);
        }
        self.follow_side();
        if let Some((column, reach)) = total {
            return self.file_total(row, column, reach);
        }
        let path = self.path();
        for (at, figure) in headings {
            let entry =
                Entry { yen: Some(self.yen(figure, row, amounts.main)?), ..self.blank_entry(row, amounts.main) };
            path.get(at + 1).into_iter().for_each(|&node| self.add(node, entry.clone(), true));
        }
        for column in &amounts.columns {
            let owner = entered.iter().rfind(|(index, _)| column.levels.contains(index)).map(|&(_, at)| at + 1);
            self.file_amount(row, column, &path, owner.filter(|&at| at < path.len()))?;
        }
        layout.projects.map_or(Ok(()), |column| self.file_project(row, column, &path))
    }

    /// Whether the row is a title, a heading or a note rather than a row of the table.
    fn is_caption(&self, row: &Row) -> bool {
        let Table { layout, amounts, origin, .. } = self.table;
        let has_figure = amounts
            .columns
            .iter()
            .any(|column| matches!(Figure::parse(row.cell(column.amount)), Some(Figure::Bare(_))));
        let is_explanation = layout.projects.is_some_and(|column| !is_blank(row.cell(column)));
        if has_figure || is_explanation || row.filled().nth(4).is_some() {
            return false;
        }
        let line = row.filled().join("　");
        let folded = compact(&line);
        let states_unit = |text: &str| text.contains("単位") && TableUnit::stated_in(text).is_some();
        let is_alone =
            row.filled().filter(|cell| !states_unit(cell)).nth(1).is_none() && !matches!(origin, Origin::Page { .. });
        let has_kan_column = layout.has(Rank::Kan) || layout.has(Rank::Outline);
        let is_title = caption::year(&line).is_some() && folded.contains("予算")
            || states_unit(&folded)
            || folded.ends_with("会計");
        let is_short_title = folded.chars().count() <= 8
            && (caption::side(&folded).is_some()
                || caption::stage(&folded).is_some() && !folded.ends_with(['費', '業']));
        (!has_kan_column && !headings(&line).is_empty())
            || is_alone
                && (is_title
                    || is_short_title
                    || folded.starts_with(['※', '注', '*', '#'])
                    || folded.starts_with("(注")
                    || caption::Caption::read(&line).is_schedule)
    }
}
