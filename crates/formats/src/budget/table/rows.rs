//! Files each row of a table in the tree.

use itertools::Itertools;
use shingi_core::{FiscalYear, Government, Stage, Yen};

use super::Reader;
use super::amounts::{AmountColumn, Amounts};
use super::label::Role;
use super::layout::{Layout, Level};
use super::outline::{self, indent};
use super::trail::Step;
use crate::budget::figure::Figure;
use crate::budget::name::{self, Reach, compact, is_blank, tidy};
use crate::budget::source::{Origin, Row};
use crate::budget::tree::{Entry, NodeId, Rank, Section, StatedTotal};
use crate::budget::{BudgetProblem, Hints, Unit, caption};

/// Projects are listed this many levels deep; what lies deeper describes them.
const PROJECT_LEVELS: usize = 2;

/// The columns that say which section a row is in. A blank cell means "as above".
const SECTION_ROLES: [Role; 6] = [Role::Government, Role::Year, Role::Side, Role::Stage, Role::Account, Role::Measure];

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
    /// The last cell of each of the [`SECTION_ROLES`].
    section_cells: [&'a str; 6],
    /// The root of the rows being read, until something that decides it changes.
    root: Option<NodeId>,
    /// The sum of the rows since the last total, and since the table began.
    running: [i128; 2],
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
    let mut filer = Filer { reader, table, units, section_cells: [""; 6], root: None, running: [0; 2] };
    let outline = table.layout.column(Role::Level(Rank::Outline));
    let depths = outline
        .map(|column| outline::depths(table.body, &table.layout.labels[column].stem, column, table.amounts.main));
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

    fn follow_section(&mut self, row: &'a Row) {
        for (role, last) in SECTION_ROLES.into_iter().zip(&mut self.section_cells) {
            // Of 都道府県名 and 市区町村名, the later is the government.
            let mut cells =
                self.table.layout.columns(role).map(|column| row.cell(column).trim()).filter(|cell| !is_blank(cell));
            let cell = if role == Role::Government { cells.next_back() } else { cells.next() };
            if let Some(cell) = cell.filter(|cell| cell != last && name::total(cell, |_| false).is_none()) {
                (*last, self.root) = (cell, None);
            }
        }
    }

    /// A table may hold 歳入 and then 歳出 with no word of either, but the names of the 款 tell.
    fn follow_side(&mut self) {
        let top = self.reader.trail.steps.first().filter(|step| matches!(step.rank, Rank::Kan | Rank::Outline));
        if let Some(side) =
            top.and_then(|step| name::side_of(&step.name)).filter(|&side| Some(side) != self.reader.side_by_names)
        {
            (self.reader.side_by_names, self.root) = (Some(side), None);
        }
    }

    fn root(&mut self) -> NodeId {
        if let Some(root) = self.root {
            return root;
        }
        let Table { layout, amounts, hints, .. } = self.table;
        let (stated, caption) = (&amounts.stated, &self.reader.caption);
        let [government, year, side, stage, account, measure] = self.section_cells;
        let by_era = || {
            let (count, known) = (year.parse::<i16>().ok()?, caption.year.or(hints.year)?);
            [2018, 1988]
                .into_iter()
                .map(|era| FiscalYear(count.saturating_add(era)))
                .min_by_key(|year| year.0.abs_diff(known.0))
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
            government: Some(Government::named(government))
                .filter(|named| !named.is_unknown())
                .or_else(|| caption.government.clone())
                .or_else(|| hints.government.clone())
                .unwrap_or_default(),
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

    /// Opens the level that `row` names, and returns its position in the trail.
    fn enter(&mut self, row: &Row, index: usize, level: &Level, outline_depth: usize) -> usize {
        let (layout, cell) = (self.table.layout, row.cell(level.column));
        let (number, name) = name::split_number(cell, level.rank.is_statutory() || level.rank == Rank::Setsu);
        let steps = &mut self.reader.trail.steps;
        let is_under_numbered =
            number.is_none() && steps.iter().any(|step| step.rank == Rank::Setsu && step.is_numbered);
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
        let depth = (nth, if rank == Rank::Outline { outline_depth } else { 0 });
        self.reader.trail.enter(Step { rank, depth, name, is_numbered: number.is_some(), is_unnamed })
    }

    /// The root, and the node of each open level.
    fn path(&mut self) -> Vec<NodeId> {
        let mut path = vec![self.root()];
        let Reader { tree, trail, .. } = &mut *self.reader;
        for step in &trail.steps {
            let node = tree.child(path[path.len() - 1], &step.name, step.rank);
            tree.nodes[node].is_unnamed = step.is_unnamed;
            path.push(node);
        }
        path
    }

    /// The column that calls the row a total, if any, and how far that reaches.
    fn total_reach(&self, row: &Row) -> Option<(usize, Reach)> {
        let Table { layout, amounts, .. } = self.table;
        let is_open = |name: &str| self.reader.trail.steps.iter().any(|step| compact(&step.name) == name);
        let has_name = layout.levels.iter().any(|level| !is_blank(row.cell(level.column)));
        let could_say =
            |&column: &usize| layout.labels[column].rank().is_some() || (!has_name && column < amounts.main);
        (0..layout.labels.len())
            .filter(could_say)
            .find_map(|column| Some((column, name::total(row.cell(column), is_open)?)))
    }

    fn file_total(&mut self, row: &Row, column: usize, reach: Reach) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, origin, .. } = self.table;
        let figures = std::iter::once(amounts.main).chain(amounts.columns.iter().map(|column| column.amount));
        let Some((figure, at)) = figures.into_iter().find_map(|at| Some((Figure::parse(row.cell(at))?, at))) else {
            return Ok(());
        };
        let yen = self.yen(figure, row, at)?;
        let mut scopes = self.path();
        let Reader { tree, trail, .. } = &mut *self.reader;
        // 計 in the column of 目 closes a 項.
        let rank = layout.labels[column].rank().unwrap_or_default();
        let parent =
            trail.steps.iter().take_while(|step| step.rank < rank).count().max(usize::from(trail.steps.len() > 1));
        let names_parent = layout.levels.iter().any(|level| level.column < column && !is_blank(row.cell(level.column)));
        let likeliest = if reach == Reach::All && !names_parent { 0 } else { parent.min(scopes.len() - 1) };
        scopes.swap(0, likeliest);
        let sums_rows_above = self.running.contains(&yen.0.into());
        tree.totals.push(StatedTotal { yen, place: origin.place(row, at), scopes, sums_rows_above });
        self.running[0] = 0;
        Ok(())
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
        let entry = Entry {
            yen: self.figure(row, Some(column.amount))?,
            last_year: self.figure(row, column.last_year)?,
            change: self.figure(row, column.change)?,
            id: text(Role::Id).next(),
            department: text(Role::Department).last(),
            description,
            ..self.blank_entry(row, column.amount)
        };
        let written = row.cell(column.amount).trim();
        let is_unnamed_total = || entry.yen.is_some_and(|yen| self.running.contains(&yen.0.into()));
        let is_unread = if owner.is_some() { entry.yen.is_none() } else { !column.repeats && !is_unnamed_total() };
        if is_unread && !is_blank(written) && written.trim_matches(['(', ')', '（', '）']).parse::<Unit>().is_err() {
            self.reader.unread.push(format!("{}: {}", entry.place, tidy(written)));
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

    /// Files a line of 説明: a project if it has a figure, and otherwise a note on the one above.
    fn file_project(&mut self, row: &Row, column: usize, path: &[NodeId]) -> Result<(), BudgetProblem> {
        let Table { layout, amounts, .. } = self.table;
        let owner = path[self.reader.trail.steps.iter().take_while(|step| step.rank <= Rank::Moku).count()];
        if self.reader.trail.projects.0 != owner {
            self.reader.trail.projects = (owner, Vec::new());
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
            let figure = figure.filter(|figure| {
                matches!(figure, Figure::Bare(_))
                    || self.reader.trail.projects.1.last().is_none_or(|open| open.0 >= depth)
            });
            let yen =
                figure.map(|figure| self.yen(figure, row, amounts.of_projects.unwrap_or(amounts.main))).transpose()?;
            let entry = Entry { yen, ..self.blank_entry(row, amounts.of_projects.unwrap_or(column)) };
            let Reader { tree, trail, .. } = &mut *self.reader;
            let open = &mut trail.projects.1;
            open.retain(|&(outer, _)| outer < depth || yen.is_none());
            let parent = open.last().map_or(owner, |&(_, node)| node);
            match yen {
                _ if name::is_object(&name) || name.is_empty() || name::total(&name, |_| false).is_some() => {}
                Some(_) if open.len() < PROJECT_LEVELS => open.push((depth, tree.aside(parent, name, entry))),
                _ => tree.nodes[parent].notes.push(tidy(line)),
            }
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
