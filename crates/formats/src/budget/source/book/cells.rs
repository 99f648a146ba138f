//! From the characters in a table's frame to its header and rows.
//!
//! A book's columns do not share rows: a name wraps, and the 節 and the 説明 of a 目 run down at
//! their own pace. So each run of name and figure columns is made into rows by itself.

use itertools::Itertools;

use super::frame::Frame;
use crate::budget::Unit;
use crate::budget::figure::Figure;
use crate::budget::name::{self, split_figure, split_number, tidy};
use crate::budget::table::{ColumnKind, column_kind};
use crate::pdf::{Area, Glyph, Line};

/// A table, with its text sorted into columns.
pub(super) struct Grid {
    frame: Frame,
    /// The x of the left edge of each column but the first.
    edges: Vec<f32>,
    /// The header of each column.
    pub header: Vec<String>,
    /// The lines of each column under the header, from the top.
    columns: Vec<Vec<Vec<Glyph>>>,
    /// Lines across the body that open another 款 or 項.
    headings: Vec<Line>,
}

/// The text of one cell.
struct Cell {
    column: usize,
    text: String,
    /// Where its first line stands.
    area: Area,
    /// The y from which figures beside it are its own.
    from: f32,
}

impl Grid {
    pub fn new(frame: Frame, rows: Vec<Vec<Glyph>>) -> Self {
        let edges = frame.uprights.iter().map(|rule| rule.at).dedup().collect_vec();
        let count = edges.len() + 1;
        let mut grid =
            Self { frame, edges, header: vec![String::new(); count], columns: Vec::new(), headings: Vec::new() };
        let header_bottom =
            grid.header_bottom(rows.iter().flatten().map(|glyph| glyph.area).reduce(Area::cover).unwrap_or_default());
        let mut body: Vec<Vec<Glyph>> = vec![Vec::new(); count];
        let mut in_header = true;
        for row in rows {
            let cells = grid.split(&row);
            let is_heading = |line: &Line| {
                !name::headings(&line.text).is_empty() && !grid.header.iter().any(|label| label.contains(['款', '項']))
            };
            if let Some(heading) = Line::of(cells[0].1).filter(is_heading) {
                grid.headings.push(heading);
                continue;
            }
            let texts = cells
                .iter()
                .map(|(_, glyphs)| Line::of(glyphs).map(|line| tidy(&line.text)).unwrap_or_default())
                .collect_vec();
            let is_units = texts.iter().all(|text| {
                !text.starts_with(char::is_numeric) && text.trim_matches(['(', ')', '（', '）']).parse::<Unit>().is_ok()
            });
            in_header &= !(is_units && texts.len() > 2)
                && row[0].area.middle() < header_bottom
                && !texts.iter().any(|text| Figure::parse(text).is_some());
            for ((columns, glyphs), text) in cells.into_iter().zip(texts) {
                if is_units {
                    grid.header[*columns.start()].push_str(&format!("（{text}）"));
                } else if in_header {
                    grid.header[columns].iter_mut().for_each(|label| label.push_str(&text));
                } else {
                    // Text in a cell that spans columns goes to the first, and a figure to the last.
                    body[if Figure::parse(&text).is_some() && grid.is_figures(*columns.end()) {
                        *columns.end()
                    } else {
                        *columns.start()
                    }]
                    .extend(glyphs);
                }
            }
        }
        // Columns under one merged header, such as a number and its name, are one.
        for column in (1..count).rev() {
            let (left, right) = (&grid.header[column - 1], &grid.header[column]);
            let is_same = !left.is_empty()
                && right.strip_prefix(left).is_some_and(|rest| rest.is_empty() || rest.starts_with('（'));
            let is_explanation = [left, right].iter().all(|label| column_kind(label) == ColumnKind::Explanation);
            if is_same || is_explanation {
                let glyphs = std::mem::take(&mut body[column]);
                body[column - 1].extend(glyphs);
                let label = std::mem::take(&mut grid.header[column]);
                grid.header[column - 1] = if is_explanation { "説明".to_owned() } else { label };
            }
        }
        grid.columns = body.into_iter().map(|glyphs| crate::pdf::rows(glyphs.into_iter())).collect();
        grid
    }

    pub fn top(&self) -> f32 {
        self.frame.top
    }

    fn is_figures(&self, column: usize) -> bool {
        column_kind(&self.header[column]) == ColumnKind::Figures
    }

    /// The y of the first rule under the top that crosses all the text, from `left` to `right`.
    fn header_bottom(&self, Area { left, top, right, .. }: Area) -> f32 {
        let crossbars = &self.frame.crossbars;
        let crosses = |y: f32, x: f32| crossbars.iter().any(|rule| (rule.at - y).abs() < 3.0 && rule.passes(x));
        let mut levels = crossbars.iter().map(|rule| rule.at).filter(|&y| y > top + 5.0);
        levels.find(|&y| crosses(y, left + 8.0) && crosses(y, right - 8.0)).unwrap_or(f32::MAX)
    }

    /// Cuts a row at the rules that pass it, giving each piece the columns that it spans.
    fn split<'a>(&self, row: &'a [Glyph]) -> Vec<(std::ops::RangeInclusive<usize>, &'a [Glyph])> {
        let y = row[0].area.middle();
        let walls = self.frame.uprights.iter().filter(|rule| rule.passes(y)).map(|rule| rule.at).collect_vec();
        let room = |glyph: &Glyph| walls.partition_point(|&wall| wall < glyph.area.centre());
        let column_after = |wall: f32| self.edges.partition_point(|&edge| edge <= wall);
        let span = |glyphs: &'a [Glyph]| {
            let room = room(&glyphs[0]);
            let first = room.checked_sub(1).map_or(0, |left| column_after(walls[left]));
            (first..=walls.get(room).map_or(self.edges.len(), |&right| column_after(right) - 1), glyphs)
        };
        row.chunk_by(|a, b| room(a) == room(b)).map(span).collect()
    }

    /// The rows of the body, in reading order.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let used = (0..self.header.len())
            .filter(|&column| !self.header[column].is_empty())
            .map(|column| (column, column_kind(&self.header[column])))
            .collect_vec();
        let is_name = |kind: ColumnKind| matches!(kind, ColumnKind::Statutory | ColumnKind::Names);
        let is_book = used.iter().any(|&(_, kind)| kind == ColumnKind::Statutory);
        let mut seen_figures = false;
        let runs = used.chunk_by(|&(_, before), &(_, kind)| {
            seen_figures |= before == ColumnKind::Figures;
            let starts_run = is_book && (kind == ColumnKind::Explanation || is_name(kind) && seen_figures);
            seen_figures &= !starts_run;
            !starts_run
        });
        let heading =
            |Line { text, area }: Line| (area.top, self.row([Cell { column: 0, text, area, from: area.top }]));
        let mut rows = self.headings.iter().cloned().map(heading).collect_vec();
        for (index, run) in runs.enumerate() {
            if let (true, &[(column, ColumnKind::Explanation), ..]) = (is_book, run) {
                rows.extend(self.explanation(column).into_iter().map(|cell| (cell.area.middle(), self.row([cell]))));
                continue;
            }
            let (names, others): (Vec<_>, Vec<_>) = run.iter().partition(|&&(_, kind)| is_name(kind));
            let amounts = others
                .iter()
                .filter(|&&(_, kind)| kind == ColumnKind::Figures)
                .flat_map(|&(column, _)| self.lines(column));
            let figures = amounts.map(|line| line.area.middle()).sorted_by(f32::total_cmp).collect_vec();
            let names = names.iter().flat_map(|&(column, _)| self.names(column, &figures));
            let mut starts: Vec<Vec<Cell>> = Vec::new();
            for cell in names.sorted_by(|a, b| a.from.total_cmp(&b.from)) {
                match starts.last_mut() {
                    Some(row)
                        if cell.from - row[0].from < 0.6 * cell.area.height()
                            || row[0].area.middle() > cell.area.top && row[0].area.middle() < cell.area.bottom =>
                    {
                        row.push(cell)
                    }
                    _ => starts.push(vec![cell]),
                }
            }
            for &(column, kind) in &others {
                for Line { text, area } in self.lines(column) {
                    let Some(at) = starts.partition_point(|row| row[0].from <= area.middle()).checked_sub(1) else {
                        continue;
                    };
                    match starts[at].iter_mut().find(|cell| cell.column == column) {
                        Some(cell)
                            if kind != ColumnKind::Figures
                                || Figure::parse(&cell.text).is_none() && !cell.text.starts_with(['(', '（']) =>
                        {
                            cell.text.push_str(&text)
                        }
                        // A figure in brackets above the true one is for comparison.
                        Some(cell) if cell.text.starts_with(['(', '（']) => cell.text = text,
                        Some(_) => {}
                        None => starts[at].push(Cell { column, text, area, from: area.top }),
                    }
                }
            }
            // A 目 comes before the 節 and the 説明 that stand level with it.
            rows.extend(
                starts
                    .into_iter()
                    .map(|cells| (if index == 0 { cells[0].from } else { cells[0].area.middle() }, self.row(cells))),
            );
        }
        rows.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cells)| cells).collect()
    }

    fn row(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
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
        " ".repeat((((start.left - left) / start.height() * 2.0 + 0.25) as usize).min(80)) + text
    }

    /// The y of the rules above and below `area`.
    fn ruled_cell(&self, area: Area) -> (f32, f32) {
        let crossing = || self.frame.crossbars.iter().filter(|rule| rule.passes(area.centre())).map(|rule| rule.at);
        let top = crossing().rfind(|&y| y < area.middle()).unwrap_or(self.frame.top);
        (top, crossing().find(|&y| y >= area.middle()).unwrap_or(self.frame.bottom))
    }

    /// The names in a column, with wrapped lines joined. A name ends at a rule, at the next number,
    /// or where a second line has `figures` beside it.
    fn names(&self, column: usize, figures: &[f32]) -> Vec<Cell> {
        let mut names: Vec<Cell> = Vec::new();
        let lines = self.columns[column].iter().filter_map(|glyphs| Some((Line::of(glyphs)?, glyphs)));
        for ((top, bottom), lines) in &lines.chunk_by(|(line, _)| self.ruled_cell(line.area)) {
            let first = names.len();
            let mut has_figure = false;
            let mut last_bottom = top;
            for (Line { text, area }, glyphs) in lines {
                let is_beside_figure = figures.iter().any(|&y| (y - area.middle()).abs() < 0.45 * area.height());
                let is_numbered = split_number(&text, false).0.is_some()
                    || text.chars().all(char::is_numeric)
                    || is_beside_figure && text.starts_with(char::is_numeric);
                let is_total = is_beside_figure && name::total(&text, |_| false).is_some();
                let is_mid_cell = (area.middle() - top.midpoint(bottom)).abs() < 0.3 * area.height();
                match names[first..].last_mut() {
                    // A number set in the middle of its cell stands below the start of a wrapped name.
                    Some(name)
                        if is_numbered && is_mid_cell && !has_figure && split_number(&name.text, true).0.is_none() =>
                    {
                        let rest = text.trim_start_matches(char::is_numeric);
                        name.text = format!("{} {} {rest}", &text[..text.len() - rest.len()], name.text);
                        has_figure = is_beside_figure;
                    }
                    Some(name) if !(is_numbered || is_total || has_figure && is_beside_figure) => {
                        name.text.extend([" ", &text]);
                        has_figure |= is_beside_figure;
                    }
                    _ => {
                        names.push(Cell {
                            column,
                            text: self.indented(column, glyphs, &text),
                            area,
                            from: area.top - 0.1 * area.height(),
                        });
                        has_figure = is_beside_figure;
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
