//! Which year, side, stage and account a row belongs to.

use itertools::Itertools;
use shingi_core::{BudgetSide, FiscalYear, Government, Stage};

use super::state::{RowReader, Table};
use crate::budget::caption;
use crate::budget::name::{self, compact, is_blank};
use crate::budget::source::Row;
use crate::budget::table::label::Role;
use crate::budget::tree::{NodeId, Rank, Section};

/// The columns that say which section a row is in. A blank cell means "as above".
const SECTION_ROLES: [Role; 6] = [Role::Government, Role::Year, Role::Side, Role::Stage, Role::Account, Role::Measure];

impl<'a> RowReader<'a, '_> {
    pub(super) fn follow_section(&mut self, row: &'a Row) {
        let outer = self.table.layout.columns(Role::Government).rev().nth(1).map(|column| row.cell(column).trim());
        if let Some(cell) = outer.filter(|cell| !is_blank(cell) && *cell != self.prefecture_cell) {
            (self.prefecture_cell, self.root) = (cell, None);
        }
        for (role, last) in SECTION_ROLES.into_iter().zip(&mut self.section_cells) {
            // Of 都道府県名 and 市区町村名, the later is the government.
            let mut cells =
                self.table.layout.columns(role).map(|column| row.cell(column).trim()).filter(|cell| !is_blank(cell));
            let cell = if role == Role::Government { cells.next_back() } else { cells.next() };
            if let Some(cell) = cell.filter(|cell| cell != last && !name::is_total(cell)) {
                (*last, self.root) = (cell, None);
            }
        }
    }

    /// A table may hold 歳入 and then 歳出 with no word of either, but the names of the 款 tell.
    pub(super) fn follow_side(&mut self) {
        let Some(top) = self.reader.position.steps.first() else { return };
        // Amid a mere list of expenditure, ふるさと納税 does not open the revenue.
        let may_open = |&side: &BudgetSide| {
            top.rank == Rank::Kan
                || top.rank == Rank::Outline && (side == BudgetSide::Expenditure || self.running.since_total.0 == 0)
        };
        if let Some(side) =
            name::side_of(&top.name).filter(may_open).filter(|&side| Some(side) != self.reader.side_by_names)
        {
            (self.reader.side_by_names, self.root) = (Some(side), None);
        }
    }

    /// The root for the row at hand: its own cells decide, then the header, the captions and the hints.
    pub(super) fn root(&mut self) -> NodeId {
        if let Some(root) = self.root {
            return root;
        }
        let Table { layout, amounts, hints, .. } = self.table;
        let (stated, caption) = (&amounts.stated, &self.reader.caption);
        let [government, year, side, stage, account, measure] = self.section_cells;
        let by_era = || {
            let (count, known) = (year.parse::<u8>().ok()?, caption.year.or(hints.year)?);
            let in_each_era = ['R', 'H'].into_iter().filter_map(|era| FiscalYear::parse(&format!("{era}{count}")));
            in_each_era.min_by_key(|year| year.0.abs_diff(known.0))
        };
        let known_year = FiscalYear::parse(year).or_else(|| caption::year(year)).or_else(by_era);
        let known_stage = caption::stage(&compact(stage));
        let account = [Some(account), stated.account.as_deref(), caption.account.as_deref()]
            .into_iter()
            .flatten()
            .find(|account| !account.is_empty());
        let numbered_supplement =
            Some(stage).filter(|_| known_stage == Some(Stage::Supplementary) && stage.contains(char::is_numeric));
        let parts = [
            account.filter(|&account| account != "一般会計"),
            numbered_supplement,
            Some(measure),
            Some(year).filter(|_| known_year.is_none()),
        ];
        let section = Section {
            government: Some(caption::placed(Government::named(government), &Government::named(self.prefecture_cell)))
                .filter(|named| !named.is_unknown())
                .or_else(|| caption.government.clone())
                .unwrap_or_default()
                .completed_by(hints.government.as_ref().unwrap_or(&Government::default())),
            year: known_year.or(stated.year).or(caption.year).or(hints.year),
            side: caption::side(&compact(side))
                .or(stated.side)
                .or(caption.side)
                .or(self.reader.side_by_names)
                .or(hints.side)
                .unwrap_or_default(),
            stage: known_stage
                .or(caption::stage(measure))
                .or(stated.stage)
                .or(caption.stage)
                .or(hints.stage)
                .unwrap_or_default(),
            part: Some(parts.into_iter().flatten().filter(|part| !part.is_empty()).join(" "))
                .filter(|part| !part.is_empty()),
        };
        let names = layout.levels.iter().map(|level| &*layout.labels[level.column].text);
        let division =
            names.filter(|_| !layout.is_statutory()).chain(caption.is_by_nature.then_some("性質別")).join("・");
        *self.root.insert(self.reader.tree.root(&section, &division))
    }
}
