//! The 説明 column, which lists the projects of a 目.

use super::state::{RowReader, Table};
use crate::budget::BudgetProblem;
use crate::budget::figure::Figure;
use crate::budget::name::{self, is_blank, tidy};
use crate::budget::source::{Origin, Row};
use crate::budget::table::label::Role;
use crate::budget::table::outline::indent;
use crate::budget::table::reader::Reader;
use crate::budget::tree::{Entry, NodeId, Rank};

/// Projects are listed this many levels deep; what lies deeper describes them.
const PROJECT_LEVELS: usize = 2;

impl RowReader<'_, '_> {
    /// Files a line of 説明: a project if it has a figure, and otherwise a note on the one above.
    pub(super) fn file_project(&mut self, row: &Row, column: usize, path: &[NodeId]) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, origin, .. } = self.table;
        let owner = path[self.reader.position.steps.iter().take_while(|step| step.rank <= Rank::Moku).count()];
        if self.reader.position.explained != owner {
            self.reader.position.explained = owner;
            self.reader.position.projects.clear();
        }
        let lines =
            if amounts.of_projects.is_some() { vec![row.cell(column)] } else { row.cell(column).lines().collect() };
        for line in lines.into_iter().filter(|line| !is_blank(line)) {
            let (words, figure) = amounts
                .of_projects
                .map_or_else(|| name::split_figure(line), |own| (line, Figure::parse(row.cell(own))));
            let depth = layout
                .column(Role::Depth)
                .and_then(|depth| row.cell(depth).trim().parse().ok())
                .unwrap_or_else(|| indent(line));
            let name = tidy(name::split_number(words, false).1);
            // A sum with its own 円 in a line of prose is a rate or a limit.
            let is_funding = name.split_once(['：', ':']).is_some_and(|(label, _)| label.contains('財'));
            let figure = figure.filter(|_| !is_funding).filter(|figure| {
                matches!(figure, Figure::Bare(_))
                    || self.reader.position.projects.last().is_none_or(|&(outer, _)| outer >= depth)
            });
            let yen =
                figure.map(|figure| self.yen(figure, row, amounts.of_projects.unwrap_or(amounts.main))).transpose()?;
            let entry = Entry { yen, ..self.blank_entry(row, amounts.of_projects.unwrap_or(column)) };
            let Reader { tree, position, .. } = &mut *self.reader;
            tree.refuse_past_limit()?;
            let open = &mut position.projects;
            // A PDF's indents are measured, and so may be out by one.
            let slack = usize::from(matches!(origin, Origin::Page { .. }));
            open.retain(|&(outer, _)| outer + slack < depth || yen.is_none());
            let parent = open.last().map_or(owner, |&(_, node)| node);
            match yen {
                _ if name::is_object(&name) || name.is_empty() || name::is_total(&name) => {}
                Some(_) if open.len() < PROJECT_LEVELS => open.push((depth, tree.aside(parent, name, entry))),
                _ => tree.nodes[parent].notes.push(tidy(line)),
            }
        }
        Ok(())
    }
}
