//! From the columns of a table in a PDF to its rows.
//!
//! A book's columns do not share rows: a name wraps, and the 節 and the 説明 of a 目 run down at
//! their own pace. So each run of name and figure columns is made into rows by itself.

use itertools::Itertools;

use super::grid::Grid;
use crate::budget::figure::Figure;
use crate::budget::name::{self, DEEPEST_INDENT, split_figure, split_number};
use crate::budget::table::{ColumnKind, column_kind};
use crate::pdf::{Area, Glyph, Line};

/// The text of one cell.
struct Cell {
    column: usize,
    text: String,
    /// Where its first line stands.
    area: Area,
    /// The y from which figures beside it are its own.
    from: f32,
}

fn holds_names(kind: ColumnKind) -> bool {
    matches!(kind, ColumnKind::Statutory | ColumnKind::Names)
}

impl Cell {
    fn new(column: usize, Line { text, area }: Line) -> Self {
        Self { column, text, area, from: area.top }
    }

    /// Whether it stands in the row that `first` opens.
    fn is_level_with(&self, first: &Self) -> bool {
        let y = first.area.middle();
        self.from - first.from < 0.6 * self.area.height() || (self.area.top < y && y < self.area.bottom)
    }

    /// Takes in a lower line of the same cell.
    fn continue_with(&mut self, text: String, kind: ColumnKind) {
        if kind == ColumnKind::Figures && self.text.starts_with(['(', '（']) {
            // A figure in brackets above the true one is for comparison.
            self.text = text;
        } else if kind != ColumnKind::Figures || Figure::parse(&self.text).is_none() {
            self.text.push_str(&text);
        }
    }
}

impl Grid {
    /// The rows of the body, in reading order.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let labelled = self.header.iter().enumerate().filter(|(_, label)| !label.is_empty());
        let used = labelled.map(|(column, label)| (column, column_kind(label))).collect_vec();
        let is_book = used.iter().any(|&(_, kind)| kind == ColumnKind::Statutory);
        let mut seen_figures = false;
        let runs = used.chunk_by(|&(_, before), &(_, kind)| {
            seen_figures |= before == ColumnKind::Figures;
            let starts_run = is_book && (kind == ColumnKind::Explanation || holds_names(kind) && seen_figures);
            seen_figures &= !starts_run;
            !starts_run
        });
        // Each row, with the y by which it is put in order.
        let mut rows = self.headings.iter().map(|line| (line.area.top, vec![Cell::new(0, line.clone())])).collect_vec();
        for (index, run) in runs.enumerate() {
            if let (true, &[(column, ColumnKind::Explanation), ..]) = (is_book, run) {
                rows.extend(self.explanation(column).into_iter().map(|cell| (cell.area.middle(), vec![cell])));
            } else {
                // A 目 comes before the 節 and the 説明 that stand level with it.
                let y = |first: &Cell| if index == 0 { first.from } else { first.area.middle() };
                rows.extend(self.rows_of_run(run).into_iter().map(|cells| (y(&cells[0]), cells)));
            }
        }
        rows.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cells)| self.row(cells)).collect()
    }

    /// Each name in `run` opens a row, which takes the lines of the other columns down to the next.
    fn rows_of_run(&self, run: &[(usize, ColumnKind)]) -> Vec<Vec<Cell>> {
        let (names, others): (Vec<_>, Vec<_>) = run.iter().partition(|&&(_, kind)| holds_names(kind));
        let amounts = others.iter().filter(|&&(_, kind)| kind == ColumnKind::Figures);
        let figures = amounts.flat_map(|&(column, _)| self.lines(column).map(move |line| (column, line))).collect_vec();
        let names = names.iter().flat_map(|&(column, _)| self.names(column, &figures));
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for cell in names.sorted_by(|a, b| a.from.total_cmp(&b.from)) {
            match rows.last_mut() {
                Some(row) if cell.is_level_with(&row[0]) => row.push(cell),
                _ => rows.push(vec![cell]),
            }
        }
        // A figure that no name claims is a row of its own, so that it is accounted for.
        let mut unnamed = Vec::new();
        for (column, kind) in others {
            for line in self.lines(column) {
                let begun = rows.partition_point(|row| row[0].from <= line.area.middle());
                let is_figure = kind == ColumnKind::Figures && Figure::parse(&line.text).is_some();
                let Some(row) = rows[..begun].last_mut() else {
                    unnamed.extend(is_figure.then(|| vec![Cell::new(column, line)]));
                    continue;
                };
                match row.iter_mut().find(|cell| cell.column == column) {
                    Some(cell) if is_figure && Figure::parse(&cell.text).is_some() => {
                        unnamed.push(vec![Cell::new(column, line)])
                    }
                    Some(cell) => cell.continue_with(line.text, kind),
                    None => row.push(Cell::new(column, line)),
                }
            }
        }
        rows.extend(unnamed);
        rows
    }

    fn row(&self, cells: Vec<Cell>) -> Vec<String> {
        let mut row = vec![String::new(); self.header.len()];
        cells.into_iter().for_each(|cell| row[cell.column] = cell.text);
        row
    }

    fn lines(&self, column: usize) -> impl Iterator<Item = Line> {
        self.columns[column].iter().filter_map(|glyphs| Line::of(glyphs))
    }

    /// The `text` of `glyphs`, after a space for each half character that it is indented by.
    fn indented(&self, column: usize, glyphs: &[Glyph], text: &str) -> String {
        let left = column.checked_sub(1).map_or(0.0, |edge| self.edges[edge]);
        // Numbers are set to the right, so it is the name that shows the indent.
        let name_length = split_number(text, false).1.chars().filter(|c| !c.is_whitespace()).count();
        let start = glyphs[glyphs.len().saturating_sub(name_length.max(1))].area;
        " ".repeat((((start.left - left) / start.height() * 2.0 + 0.25) as usize).min(DEEPEST_INDENT)) + text
    }

    /// The y of the rules above and below `area`.
    fn ruled_cell(&self, area: Area) -> (f32, f32) {
        let crossing = || self.frame.crossbars.iter().filter(|rule| rule.passes(area.centre())).map(|rule| rule.at);
        let top = crossing().rfind(|&y| y < area.middle()).unwrap_or(self.frame.top);
        (top, crossing().find(|&y| y >= area.middle()).unwrap_or(self.frame.bottom))
    }

    /// The names in a column, with wrapped lines joined. A name ends at a rule, at the next number,
    /// or where a second line has beside it one of `figures` in a column that has one already.
    fn names(&self, column: usize, figures: &[(usize, Line)]) -> Vec<Cell> {
        let mut names: Vec<Cell> = Vec::new();
        let lines = self.columns[column].iter().filter_map(|glyphs| Some((Line::of(glyphs)?, glyphs)));
        for ((top, bottom), lines) in &lines.chunk_by(|(line, _)| self.ruled_cell(line.area)) {
            let first = names.len();
            // The columns in which the name at hand has a figure.
            let mut priced: Vec<usize> = Vec::new();
            let mut last_bottom = top;
            for (Line { text, area }, glyphs) in lines {
                let is_level = |figure: &Line| (figure.area.middle() - area.middle()).abs() < 0.45 * area.height();
                let is_own =
                    |figure: &Line| !figure.text.starts_with(['(', '（']) || !figure.text.contains(['%', '％']);
                let beside = figures
                    .iter()
                    .filter(|(_, figure)| is_level(figure) && is_own(figure))
                    .map(|&(column, _)| column)
                    .collect_vec();
                let is_beside_figure = !beside.is_empty();
                let is_numbered = split_number(&text, false).0.is_some()
                    || text.chars().all(char::is_numeric)
                    || is_beside_figure && text.starts_with(char::is_numeric);
                let is_total = is_beside_figure && name::is_total(&text);
                let is_mid_cell = (area.middle() - top.midpoint(bottom)).abs() < 0.3 * area.height();
                match names[first..].last_mut() {
                    // A number set in the middle of its cell stands below the start of a wrapped name.
                    Some(name)
                        if is_numbered
                            && is_mid_cell
                            && priced.is_empty()
                            && split_number(&name.text, true).0.is_none() =>
                    {
                        let rest = text.trim_start_matches(char::is_numeric);
                        name.text = format!("{} {} {rest}", &text[..text.len() - rest.len()], name.text);
                        priced = beside;
                    }
                    Some(name) if !(is_numbered || is_total || beside.iter().any(|column| priced.contains(column))) => {
                        name.text.extend([" ", &text]);
                        priced.extend(beside);
                    }
                    _ => {
                        names.push(Cell {
                            column,
                            text: self.indented(column, glyphs, &text),
                            area,
                            from: area.top - 0.1 * area.height(),
                        });
                        priced = beside;
                    }
                }
                last_bottom = area.bottom;
            }
            // A name at the top or in the middle of its ruled cell owns all of it.
            let is_alone = names.len() == first + 1;
            let name = &mut names[first];
            let is_centred = is_alone && ((name.area.top - top) - (bottom - last_bottom)).abs() < name.area.height();
            if is_centred || name.area.top - top < 1.2 * name.area.height() {
                name.from = top;
            }
        }
        names
    }

    /// The lines of 説明, each indented as on the page and followed by its figure.
    fn explanation(&self, column: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::new();
        let mut awaits_figure = false;
        for glyphs in &self.columns[column] {
            let Some(Line { text, area }) = Line::of(glyphs) else { continue };
            let number = split_number(&text, false).0;
            let has_figure = split_figure(&text).1.is_some();
            let is_figure = Figure::parse(&text).is_some();
            match cells.last_mut() {
                // A long name pushes its end, or its figure alone, to the next line.
                Some(cell)
                    if is_figure && split_figure(&cell.text).1.is_none()
                        || awaits_figure && has_figure && number.is_none() =>
                {
                    cell.text.extend([if is_figure { "　" } else { "" }, &text]);
                }
                _ => {
                    cells.push(Cell { column, text: self.indented(column, glyphs, &text), area, from: area.top });
                }
            }
            awaits_figure = number.is_some() && !has_figure;
        }
        cells
    }
}
