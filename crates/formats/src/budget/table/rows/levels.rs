//! Where in the tree a row stands, going by the names in it.

use itertools::Itertools;
use shingi_core::numeral;

use super::state::RowReader;
use crate::budget::name::{self, is_blank, tidy};
use crate::budget::source::Row;
use crate::budget::table::layout::Level;
use crate::budget::table::position::Step;
use crate::budget::table::reader::Reader;
use crate::budget::tree::{NodeId, Rank};

impl RowReader<'_, '_> {
    /// Opens the level that `row` names, and returns its index among the open ones.
    pub(super) fn enter(&mut self, row: &Row, index: usize, level: &Level, outline_depth: usize) -> usize {
        let (layout, cell) = (self.table.layout, row.cell(level.column));
        let is_numbered = level.rank.is_statutory() && !level.is_unnumbered || level.rank == Rank::Setsu;
        let is_plain = level.rank == Rank::Project && level.is_unnumbered && self.nested.is_none();
        let opens_name = |number: &str| {
            cell.trim_start().strip_prefix(number).is_some_and(|rest| rest.starts_with(char::is_whitespace))
        };
        let (number, name) = match name::split_number(cell, is_numbered) {
            (Some(number), _) if is_plain && opens_name(number) => (None, cell.trim()),
            split => split,
        };
        let steps = &mut self.reader.position.steps;
        let is_under_numbered =
            number.is_none() && steps.iter().any(|step| step.rank == Rank::Setsu && step.number.is_some());
        let rank = if level.rank == Rank::Setsu && is_under_numbered { Rank::Detail } else { level.rank };
        let nth = layout.levels[..index].iter().filter(|outer| outer.rank == rank).count();
        let is_unnamed = level.is_numeric && name.starts_with(char::is_numeric);
        let name = match is_unnamed {
            true => name
                .split_whitespace()
                .dedup()
                .map(|number| format!("{number}{}", layout.labels[level.column].stem))
                .join("・"),
            false => tidy(name),
        };
        // A blank to the left is a parent left unsaid, but one between names is a level that the row lacks.
        let first = layout.levels.iter().map(|level| level.column).filter(|&column| !is_blank(row.cell(column))).min();
        for (outer, blank) in layout.levels[..index].iter().enumerate() {
            if Some(blank.column) > first
                && is_blank(row.cell(blank.column))
                && matches!(blank.rank, Rank::Group | Rank::Project)
            {
                let nth = layout.levels[..outer].iter().filter(|other| other.rank == blank.rank).count();
                steps.retain(|step| (step.rank, step.depth.0) != (blank.rank, nth));
            }
        }
        let depth = (nth, if self.nested == Some(level.column) { outline_depth } else { 0 });
        self.reader.position.enter(Step {
            rank,
            depth,
            name,
            number: number.and_then(numeral::parse_integer),
            is_unnamed,
        })
    }

    /// The root, and the node of each open level.
    pub(super) fn path(&mut self) -> Vec<NodeId> {
        let mut path = vec![self.root()];
        let Reader { tree, position, table, .. } = &mut *self.reader;
        for step in &position.steps {
            let number = step.number.filter(|_| step.rank.is_statutory()).map(|number| (number, *table));
            let node = tree.child(path[path.len() - 1], &step.name, step.rank, number);
            tree.nodes[node].is_unnamed = step.is_unnamed;
            path.push(node);
        }
        path
    }
}
