//! Files each row of a table in the tree.

mod projects;
mod section;
mod totals;

use itertools::Itertools;
use shingi_core::{Stage, Yen, numeral};

use super::Reader;
use super::amounts::{AmountColumn, Amounts};
use super::label::Role;
use super::layout::{Layout, Level};
use super::outline;
use super::trail::Step;
use crate::budget::figure::Figure;
use crate::budget::name::{self, compact, is_blank, tidy};
use crate::budget::source::{Origin, Row};
use crate::budget::tree::{Entry, NodeId, Rank};
use crate::budget::{BudgetProblem, Hints, Unit, caption};

/// A table whose columns are understood.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub layout: &'a Layout,
    pub amounts: &'a Amounts,
    pub body: &'a [Row],
    pub origin: &'a Origin,
    pub hints: &'a Hints,
}

struct Filer<'a, 'r> {
    reader: &'r mut Reader,
    table: Table<'a>,
    /// The unit that the table states for each column.
    units: Vec<Option<Unit>>,
    /// The last cell of each column that says which section a row is in.
    section_cells: [&'a str; 6],
    /// The root of the rows being read, until something that decides it changes.
    root: Option<NodeId>,
    /// The sum of the rows since the last total, and since the table began.
    running: [i128; 2],
    /// The column of names that holds several levels.
    nested: Option<usize>,
    /// The table's total holds only if `(1,200)` and `1,200-` are negative.
    has_accounting_minus: bool,
}

pub(super) fn read(reader: &mut Reader, table: Table<'_>) -> Result<(), BudgetProblem> {
    let own = table.layout.labels.iter().map(|label| Unit::stated_in(&label.text)).collect_vec();
    let in_footnote = || {
        table
            .body
            .iter()
            .rev()
            .take(10)
            .flat_map(Row::filled)
            .filter(|cell| cell.contains("単位"))
            .find_map(Unit::stated_in)
    };
    let beside = || own.iter().flatten().copied().all_equal_value().ok();
    let shared = own[table.amounts.main].or(reader.caption.unit).or_else(beside).or_else(in_footnote);
    if let Some((stated, given)) = shared.zip(table.hints.unit).filter(|(stated, given)| stated != given) {
        reader.notices.push(format!("the file states its unit as {stated}, so --unit {given} is not used"));
    }
    let units = own.iter().map(|unit| unit.or(shared)).collect();
    let indented = || {
        let names = table.layout.levels.last().filter(|level| level.rank < Rank::Setsu)?.column;
        outline::indents_add_up(table.body, names, table.amounts.main).then_some(names)
    };
    let nested = table.layout.column(Role::Level(Rank::Outline)).or_else(indented);
    let has_accounting_minus = totals::shows_accounting_minus(table);
    let mut filer = Filer {
        reader,
        table,
        units,
        section_cells: [""; 6],
        root: None,
        running: [0; 2],
        nested,
        has_accounting_minus,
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
        filer.file(row, depths.as_ref().map_or(0, |depths| depths[index]))?;
    }
    titles.iter().for_each(|row| reader.follow_row(row));
    Ok(())
}

impl<'a> Filer<'a, '_> {
    fn file(&mut self, row: &'a Row, outline_depth: usize) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, .. } = self.table;
        if row.filled().next().is_none() {
            return Ok(());
        }
        if self.is_caption(row) {
            let unit = self.reader.caption.unit;
            self.reader.follow_row(row);
            if self.reader.caption.unit != unit && Unit::stated_in(&layout.labels[amounts.main].text).is_none() {
                self.units.fill(self.reader.caption.unit);
            }
            self.root = None;
            return Ok(());
        }
        self.refuse_split_figure(row)?;
        self.follow_section(row);
        let headings = self.reader.trail.enter_headings();
        let named =
            layout.levels.iter().enumerate().filter(|(_, level)| !is_blank(row.cell(level.column))).collect_vec();
        let total = self.total_reach(row);
        let parents = named.iter().take_while(|(_, level)| total.is_none_or(|(column, _)| level.column < column));
        let entered =
            parents.map(|&(index, level)| (index, self.enter(row, index, level, outline_depth))).collect_vec();
        if let Some(&(_, deepest)) = entered.last().filter(|_| total.is_none()) {
            self.reader.trail.steps.truncate(deepest + 1);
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
            self.file_amount(
                row,
                column,
                owner.filter(|&at| at < path.len()).map(|at| (path[at - 1], path[at])),
                path[path.len() - 1],
            )?;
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
        let is_alone = row.filled().filter(|cell| !cell.contains("単位")).nth(1).is_none()
            && !matches!(origin, Origin::Page { .. });
        let has_kan_column = layout.has(Rank::Kan) || layout.has(Rank::Outline);
        let is_title = caption::year(&line).is_some() && folded.contains("予算")
            || folded.contains("単位")
            || folded.ends_with("会計");
        let is_short_title = folded.chars().count() <= 8
            && (caption::side(&folded).is_some()
                || caption::stage(&folded).is_some() && !folded.ends_with(['費', '業']));
        (!has_kan_column && !name::headings(&line).is_empty())
            || is_alone
                && (is_title
                    || is_short_title
                    || folded.starts_with(['※', '注', '*', '#'])
                    || folded.starts_with("(注")
                    || caption::Caption::read(&line).is_schedule)
    }

    /// In `道路,24,600` the comma of the figure was taken for a delimiter.
    fn refuse_split_figure(&self, row: &Row) -> Result<(), BudgetProblem> {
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
            let cause = format!(
                "it has more cells than the header; if {first},{second} is one figure, put it in quotation marks"
            );
            return Err(BudgetProblem::BrokenRow { place: origin.place(row, amounts.main), cause });
        }
        Ok(())
    }

    /// Opens the level that `row` names, and returns its position in the trail.
    fn enter(&mut self, row: &Row, index: usize, level: &Level, outline_depth: usize) -> usize {
        let (layout, cell) = (self.table.layout, row.cell(level.column));
        let (number, name) = name::split_number(cell, level.rank.is_statutory() || level.rank == Rank::Setsu);
        let steps = &mut self.reader.trail.steps;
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
        self.reader.trail.enter(Step { rank, depth, name, number: number.and_then(numeral::parse_integer), is_unnamed })
    }

    /// The root, and the node of each open level.
    fn path(&mut self) -> Vec<NodeId> {
        let mut path = vec![self.root()];
        let Reader { tree, trail, table: (_, table), .. } = &mut *self.reader;
        for step in &trail.steps {
            let number = step.number.filter(|_| step.rank.is_statutory()).map(|number| (number, *table));
            let node = tree.child(path[path.len() - 1], &step.name, step.rank, number);
            tree.nodes[node].is_unnamed = step.is_unnamed;
            path.push(node);
        }
        path
    }

    /// Gives the figures in `column` to `owner`, a node after its parent, if the row names one.
    fn file_amount(
        &mut self,
        row: &Row,
        column: &AmountColumn,
        owner: Option<(NodeId, NodeId)>,
        last: NodeId,
    ) -> Result<(), BudgetProblem> {
        let layout = self.table.layout;
        let text =
            |role: Role| layout.columns(role).map(|column| row.cell(column)).filter(|cell| !is_blank(cell)).map(tidy);
        let description = Some(text(Role::Description).join(" ")).filter(|text| !text.is_empty());
        let minus = |at: usize| Some(self.yen(Figure::parse_accounting_minus(row.cell(at))?, row, at));
        // A supplement and a change go either way; elsewhere only the total can tell.
        let stage = self.table.amounts.stated.stage.or(self.reader.caption.stage).or(self.table.hints.stage);
        let may_be_minus = owner.is_some() && (self.has_accounting_minus || stage == Some(Stage::Supplementary));
        let negative = may_be_minus.then(|| minus(column.amount)).flatten().transpose()?;
        let entry = Entry {
            yen: self.figure(row, Some(column.amount))?.or(negative),
            last_year: self.figure(row, column.last_year)?,
            change: self.figure(row, column.change)?.or(column.change.and_then(minus).transpose()?),
            id: text(Role::Id).next(),
            department: text(Role::Department).next_back(),
            description,
            ..self.blank_entry(row, column.amount)
        };
        let written = row.cell(column.amount).trim();
        self.reader.negated.extend(negative.map(|_| format!("{}: {written}", entry.place)));
        let may_be_grouped = written.split_once('.').is_some_and(|(whole, rest)| whole.len() <= 3 && rest.len() == 3);
        if may_be_grouped
            && entry.yen.is_some()
            && matches!(self.units[column.amount].or(self.table.hints.unit), Some(Unit::Yen | Unit::Thousand))
        {
            self.reader.pointed.push(format!("{}: {written}", entry.place));
        }
        let is_unnamed_total = || entry.yen.is_some_and(|yen| self.running.contains(&yen.0.into()));
        let is_unread = if owner.is_some() { entry.yen.is_none() } else { !column.repeats && !is_unnamed_total() };
        if is_unread && !is_blank(written) && written.trim_matches(['(', ')', '（', '）']).parse::<Unit>().is_err() {
            let advice = Figure::parse_accounting_minus(written).map_or("", |_| " (if it is a minus, write it with △)");
            self.reader.unread.push(format!("{}: {}{advice}", entry.place, tidy(written)));
        }
        let tree = &mut self.reader.tree;
        match owner {
            None => {
                tree.nodes[last].notes.extend(entry.description.filter(|_| column.amount == self.table.amounts.main))
            }
            Some((parent, node)) if name::is_restatement(&tree.nodes[node].name) => {
                tree.aside(parent, tree.nodes[node].name.clone(), entry);
            }
            Some((_, node))
                if !is_blank(written)
                    || entry.last_year.is_some()
                    || entry.description.is_some()
                    || entry.department.is_some() =>
            {
                if column.amount == self.table.amounts.main {
                    self.running.iter_mut().for_each(|sum| *sum += i128::from(entry.yen.unwrap_or_default().0));
                }
                self.add(node, entry, column.repeats);
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn add(&mut self, node: NodeId, entry: Entry, may_repeat: bool) {
        let entries = &mut self.reader.tree.nodes[node].entries;
        if !(may_repeat && entries.last().is_some_and(|last| last.yen == entry.yen || entry.yen.is_none())) {
            entries.push(entry);
        }
    }

    fn blank_entry(&self, row: &Row, column: usize) -> Entry {
        Entry { place: self.table.origin.place(row, column), table: self.reader.table.1, ..Entry::default() }
    }

    fn figure(&self, row: &Row, column: Option<usize>) -> Result<Option<Yen>, BudgetProblem> {
        column.and_then(|column| Some(self.yen(Figure::parse(row.cell(column))?, row, column))).transpose()
    }

    fn yen(&self, figure: Figure, row: &Row, column: usize) -> Result<Yen, BudgetProblem> {
        let Table { layout, body, origin, hints, .. } = self.table;
        let in_row = layout.column(Role::Unit).and_then(|unit| row.cell(unit).parse().ok());
        let needs_none = (matches!(figure, Figure::InYen(_) | Figure::Bare(0))).then_some(Unit::Yen);
        let unit = in_row.or(self.units[column]).or(hints.unit).or(needs_none).ok_or_else(|| {
            let cells = body.iter().map(|row| row.cell(column).trim()).filter(|cell| Figure::parse(cell).is_some());
            BudgetProblem::UnitUnstated {
                column: layout.labels[column].text.clone(),
                examples: cells.dedup().take(3).map(str::to_owned).collect(),
            }
        })?;
        figure.yen(unit).ok_or_else(|| BudgetProblem::TooLarge { place: origin.place(row, column) })
    }
}
