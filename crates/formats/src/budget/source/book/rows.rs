//! From the columns of a table in a PDF to its rows.
//!
//! A book's columns do not share rows: a name wraps, and the 節 and the 説明 of a 目 run down at
//! their own pace. So each run of name and figure columns is made into rows by itself.

use itertools::Itertools;

use super::grid::Grid;
use crate::budget::figure::Figure;
use crate::budget::name::{DEEPEST_INDENT, split_figure, split_number};
use crate::budget::table::label::{ColumnKind, column_kind};
use crate::pdf::{Area, Line};

/// The text of one cell.
pub(super) struct Cell {
    pub column: usize,
    pub text: String,
    /// Where its first line stands.
    pub area: Area,
    /// The y from which figures beside it are its own.
    pub from: f32,
    /// The y of the figures of a name.
    pub level: Option<f32>,
}

/// The text of a row in each column.
#[derive(Clone)]
pub(super) struct PrintedRow {
    pub cells: Vec<String>,
    /// Where its first figure stands, or else its name.
    pub area: Area,
}

pub(super) fn holds_names(kind: ColumnKind) -> bool {
    matches!(kind, ColumnKind::Statutory | ColumnKind::Names)
}

impl Cell {
    pub fn new(column: usize, Line { text, area }: Line) -> Self {
        Self { column, text, area, from: area.top, level: None }
    }

    /// Whether it stands in the row that `first` opens.
    fn is_level_with(&self, first: &Self) -> bool {
        let (y, height) = (first.area.middle(), self.area.height());
        // A name that is merged over several ruled rows stands level with one of them, and belongs to the first.
        let is_lower_row = first.area.top - first.from > 1.2 * height && self.area.top - self.from > 0.11 * height;
        self.level.is_some() && self.level == first.level
            || self.from - first.from < 0.6 * height
            || self.area.top < y && y < self.area.bottom && !is_lower_row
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
    pub fn rows(&self) -> Vec<PrintedRow> {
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

    fn row(&self, cells: Vec<Cell>) -> PrintedRow {
        let area = cells.iter().find(|cell| self.is_figures(cell.column)).unwrap_or(&cells[0]).area;
        let mut row = vec![String::new(); self.header.len()];
        cells.into_iter().for_each(|cell| row[cell.column] = cell.text);
        PrintedRow { cells: row, area }
    }

    pub(super) fn lines(&self, column: usize) -> impl Iterator<Item = Line> {
        self.columns[column].iter().filter_map(|glyphs| Line::of(glyphs))
    }

    /// `text` after a space for each half character by which its glyph at `start` is indented.
    pub(super) fn indented(&self, column: usize, start: Area, text: &str) -> String {
        let left = column.checked_sub(1).map_or(0.0, |edge| self.edges[edge]);
        " ".repeat((((start.left - left) / start.height() * 2.0 + 0.25) as usize).min(DEEPEST_INDENT)) + text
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
                    // Numbers are set to the right, so it is the name that shows the indent.
                    let length = split_number(&text, false).1.chars().filter(|c| !c.is_whitespace()).count();
                    let start = glyphs[glyphs.len().saturating_sub(length.max(1))].area;
                    cells.push(Cell::new(column, Line { text: self.indented(column, start, &text), area }));
                }
            }
            awaits_figure = number.is_some() && !has_figure;
        }
        cells
    }
}
