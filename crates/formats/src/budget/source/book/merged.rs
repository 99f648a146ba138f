//! Names in cells that are merged over several rows, where no rule shows how far a cell reaches: in a table without
//! rules, or at the end of a page. Such a name stands at the top, in the middle or at the foot of its rows.

use std::ops::Range;

use itertools::Itertools;

use super::grid::Grid;
use super::rows::{PrintedRow, holds_names};
use crate::budget::name::{self, Reach, split_number, tidy};
use crate::budget::table::label::{ColumnKind, column_kind};
use crate::pdf::{Area, Line};

/// A name stands within this share of its type's height from where its alignment puts it.
const TOLERANCE: f32 = 0.6;
/// The pitch of lines varies by no more points, as programs round it.
const PITCH_JITTER: f32 = 0.8;
/// No more rows stand between two names.
const MOST_ROWS: usize = 500;

/// The rows of a table, with each merged name in the first row that it spans.
#[derive(Default)]
pub(super) struct Placed {
    /// The rows of each page. There are none if the table has no such cells, or no alignment fits.
    pub pages: Vec<Vec<PrintedRow>>,
    /// Whether the names may belong to other rows.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Alignment {
    Top,
    Middle,
    Bottom,
}

/// A name in a column that may be merged, with its wrapped lines joined.
struct Name {
    text: String,
    area: Area,
    /// The height of its type.
    size: f32,
    /// The row that it stands nearest to.
    row: usize,
}

/// A table over all its pages, without the names that may be merged.
struct Table<'a> {
    grids: &'a [&'a Grid],
    columns: Vec<usize>,
    /// Each with the index of its page.
    rows: Vec<(usize, PrintedRow)>,
    /// The names of each of `columns` but the last.
    names: Vec<Vec<Name>>,
    /// The least distance between two rows.
    pitch: f32,
}

/// The columns of names, if they all stand before the figures.
pub(super) fn name_columns(grid: &Grid) -> Vec<usize> {
    let kinds = grid.header.iter().map(|label| column_kind(label)).collect_vec();
    let columns = kinds.iter().positions(|&kind| holds_names(kind)).collect_vec();
    let figures = kinds.iter().position(|&kind| kind == ColumnKind::Figures);
    let is_plain = columns.last() < figures.as_ref() && !kinds.contains(&ColumnKind::Explanation);
    if is_plain && grid.headings.is_empty() { columns } else { Vec::new() }
}

/// Places the names of the table that runs over `grids`.
pub(super) fn place(grids: &[&Grid]) -> Placed {
    let Some(table) = Table::new(grids) else { return Placed::default() };
    let last = table.columns[table.columns.len() - 1];
    let is_ruled = (1..table.rows.len()).all(|row| table.opens_page(row) || table.has_rule_above(row, last));
    if is_ruled && grids.len() == 1 {
        return Placed::default();
    }
    let fits = [Alignment::Top, Alignment::Middle, Alignment::Bottom].into_iter().filter_map(|it| table.first_rows(it));
    let likeliest = fits.unique().max_set_by_key(|first_rows| table.plausibility(first_rows));
    let Some(first_rows) = likeliest.first() else {
        return Placed { pages: Vec::new(), is_doubtful: !is_ruled && !table.is_staircase() };
    };
    let mut rows = table.rows.clone();
    for ((names, first_rows), &column) in table.names.iter().zip(first_rows).zip(&table.columns) {
        names.iter().zip(first_rows).for_each(|(name, &row)| rows[row].1.cells[column].clone_from(&name.text));
    }
    let mut pages = vec![Vec::new(); grids.len()];
    rows.into_iter().for_each(|(page, row)| pages[page].push(row));
    Placed { pages, is_doubtful: likeliest.len() > 1 }
}

impl<'a> Table<'a> {
    /// `None` unless each row is a total or has a name in the last column, so that no parent has a row to itself.
    fn new(grids: &'a [&'a Grid]) -> Option<Self> {
        let columns = name_columns(grids[0]);
        let (_, outer) = columns.split_last()?;
        let figures = (0..grids[0].header.len()).find(|&column| grids[0].is_figures(column))?;
        let pitch = least_pitch(grids, &[figures]);
        // Lines as far apart as rows are not those of one name.
        let leading = (least_pitch(grids, &columns) + PITCH_JITTER).min(pitch - PITCH_JITTER);
        let (mut rows, mut names) = (Vec::new(), outer.iter().map(|_| Vec::new()).collect_vec());
        for (page, &grid) in grids.iter().enumerate() {
            let mut bare = grid.clone();
            let merged = outer.iter().map(|&column| take_names(&mut bare, column, leading)).collect_vec();
            let own = bare.rows();
            for (lines, names) in merged.into_iter().zip(&mut names) {
                for (Line { text, area }, size) in lines {
                    let row = own
                        .iter()
                        .map(|row| (row.area.middle() - area.middle()).abs())
                        .position_min_by(f32::total_cmp)?;
                    names.push(Name { text, area, size, row: rows.len() + row });
                }
            }
            rows.extend(own.into_iter().map(|row| (page, row)));
        }
        let is_named = |(_, row): &(usize, PrintedRow)| columns.iter().any(|&column| !row.cells[column].is_empty());
        let has_merged_names = names.iter().any(|names| names.len() < rows.len());
        (rows.iter().all(is_named) && has_merged_names).then_some(Self { grids, columns, rows, names, pitch })
    }

    fn opens_page(&self, row: usize) -> bool {
        row == 0 || self.rows.get(row).is_none_or(|(page, _)| *page != self.rows[row - 1].0)
    }

    fn middle(&self, row: usize) -> f32 {
        self.rows[row].1.area.middle()
    }

    fn has_rule_above(&self, row: usize, column: usize) -> bool {
        let grid = self.grids[self.rows[row].0];
        let x = grid.edges[column] - self.rows[row].1.area.height();
        let is_between = |y: f32| (self.middle(row - 1)..self.middle(row)).contains(&y);
        !self.opens_page(row) && grid.frame.crossbars.iter().any(|rule| is_between(rule.at) && rule.passes(x))
    }

    /// Whether `row` is a total that no cell of the column at `level` spans.
    fn is_total(&self, row: usize, level: usize) -> bool {
        let reach = |&column: &usize| name::total(&self.rows[row].1.cells[column], |_| false);
        self.columns
            .iter()
            .map(reach)
            .enumerate()
            .any(|(own, reach)| reach == Some(Reach::All) || reach.is_some() && own <= level)
    }

    /// Whether the names open the table and each stands in a row, as when parents are simply not repeated.
    fn is_staircase(&self) -> bool {
        let first = (0..self.rows.len()).find(|&row| !self.is_total(row, 0));
        self.names[0].first().is_none_or(|name| Some(name.row) <= first.map(|first| first + 1))
            && self.names.iter().flatten().all(|name| {
                let rows = name.row.saturating_sub(1)..=name.row;
                rows.into_iter().any(|row| self.offset(name, row..row + 1, Alignment::Top) < TOLERANCE)
            })
    }

    /// The first row of each name of each column, if they fit `alignment`.
    fn first_rows(&self, alignment: Alignment) -> Option<Vec<Vec<usize>>> {
        let mut all: Vec<Vec<usize>> = Vec::new();
        for (level, names) in self.names.iter().enumerate() {
            let is_parted = |row: usize| {
                self.is_total(row, level)
                    || self.is_total(row - 1, level)
                    || self.has_rule_above(row, self.columns[level])
                    || all.last().is_some_and(|outer| outer.binary_search(&row).is_ok())
            };
            let bounds = (0..=self.rows.len()).filter(|&row| row == 0 || row == self.rows.len() || is_parted(row));
            let mut first_rows = Vec::new();
            for (start, end) in bounds.tuple_windows().filter(|&(start, _)| !self.is_total(start, level)) {
                let [from, to] = [start, end].map(|row| names.partition_point(|name| name.row < row));
                first_rows.extend(self.divide(start..end, &names[from..to], alignment)?);
            }
            all.push(Some(first_rows).filter(|first_rows| first_rows.len() == names.len())?);
        }
        Some(all)
    }

    /// Divides `rows` among `names` so that these stand nearest to their places, and gives the first row of each.
    fn divide(&self, rows: Range<usize>, names: &[Name], alignment: Alignment) -> Option<Vec<usize>> {
        /// One way for a name's rows to end: where, the squared offsets so far, and the way before it.
        struct Ending {
            row: usize,
            cost: f32,
            earlier: usize,
        }
        let mut steps = vec![vec![Ending { row: rows.start, cost: 0.0, earlier: 0 }]];
        for (at, name) in names.iter().enumerate() {
            let ends = names.get(at + 1).map_or(rows.end..=rows.end, |next| name.row + 1..=next.row);
            let endings = ends.take(MOST_ROWS).filter_map(|row| {
                let ways = steps[at].iter().enumerate().filter_map(|(earlier, start)| {
                    let offset = self.offset(name, start.row..row, alignment);
                    (offset < TOLERANCE).then_some(Ending { row, cost: start.cost + offset * offset, earlier })
                });
                ways.min_by(|a, b| a.cost.total_cmp(&b.cost))
            });
            steps.push(endings.collect());
        }
        let mut ending = steps[names.len()].first().filter(|ending| ending.row == rows.end)?;
        let mut first_rows = Vec::new();
        for earlier in steps[..names.len()].iter().rev() {
            ending = &earlier[ending.earlier];
            first_rows.insert(0, ending.row);
        }
        Some(first_rows)
    }

    /// How far `name` is from where `alignment` puts it in a cell over `rows`, in heights of its type.
    fn offset(&self, name: &Name, rows: Range<usize>, alignment: Alignment) -> f32 {
        let [(first_page, first), (last_page, last)] = [&self.rows[rows.start], &self.rows[rows.end - 1]];
        let (page, area) = (self.rows[name.row].0, name.area);
        let edge = |row: usize, inner: usize, side: f32| match self.opens_page(row) {
            true => self.middle(inner) + side * self.pitch / 2.0,
            false => self.middle(row - 1).midpoint(self.middle(row)),
        };
        let points = match alignment {
            // A parent that is not repeated is aligned within its own row.
            Alignment::Top if page == *first_page => {
                let offsets =
                    [area.top - first.area.top, area.middle() - first.area.middle(), area.bottom - first.area.bottom];
                offsets.into_iter().map(f32::abs).fold(f32::MAX, f32::min)
            }
            // Programs differ in where they put the middle of a cell that a page cuts.
            Alignment::Middle if first_page != last_page => return TOLERANCE / 2.0,
            Alignment::Middle => {
                area.middle() - edge(rows.start, rows.start, -1.0).midpoint(edge(rows.end, rows.end - 1, 1.0))
            }
            Alignment::Bottom if page == *last_page => area.bottom - last.area.bottom,
            _ => return f32::MAX,
        };
        points.abs() / name.size
    }

    /// How well the names suit their parents: 総務管理費 takes after 総務費, and numbers rise under one parent.
    fn plausibility(&self, first_rows: &[Vec<usize>]) -> isize {
        let last = self.columns[self.columns.len() - 1];
        let leaves = self.rows.iter().map(|(_, row)| &*row.cells[last]).zip(0..).collect_vec();
        let merged = self.names.iter().zip(first_rows);
        let levels =
            merged.map(|(names, rows)| names.iter().map(|name| &*name.text).zip(rows.iter().copied()).collect_vec());
        let number = |name: &str| shingi_core::numeral::parse_integer(split_number(name, false).0?);
        let mut score = 0;
        for (parents, children) in levels.chain([leaves]).collect_vec().iter().tuple_windows() {
            let parent_of = |row: usize| parents.partition_point(|&(_, first)| first <= row).checked_sub(1);
            for &(child, row) in children {
                let stem = parent_of(row).map(|at| tidy(split_number(parents[at].0, false).1).replace('費', ""));
                score += isize::from(stem.is_some_and(|stem| tidy(child).contains(&stem)));
            }
            for (&(upper, a), &(lower, b)) in children.iter().tuple_windows() {
                let falls = number(upper).zip(number(lower)).is_some_and(|(upper, lower)| lower <= upper);
                score -= isize::from(falls && parent_of(a) == parent_of(b));
            }
        }
        score
    }
}

/// The least distance between two lines in one of `columns`.
fn least_pitch(grids: &[&Grid], columns: &[usize]) -> f32 {
    let pitches = grids.iter().cartesian_product(columns).flat_map(|(grid, &column)| {
        grid.lines(column).map(|line| line.area.middle()).tuple_windows().map(|(upper, lower)| lower - upper)
    });
    pitches.fold(f32::MAX, f32::min)
}

/// Takes the names other than totals out of `column`, each with the height of its type.
fn take_names(grid: &mut Grid, column: usize, leading: f32) -> Vec<(Line, f32)> {
    let lines = std::mem::take(&mut grid.columns[column]);
    let lines = lines.into_iter().filter_map(|glyphs| Some((Line::of(&glyphs)?, glyphs))).collect_vec();
    let wraps = |upper: &Line, lower: &Line| {
        lower.area.middle() - upper.area.middle() < leading.min(2.0 * lower.area.height())
            && split_number(&lower.text, false).0.is_none()
    };
    let mut names = Vec::new();
    for wrapped in lines.chunk_by(|(upper, _), (lower, _)| wraps(upper, lower)) {
        let text = wrapped.iter().map(|(line, _)| &line.text).join(" ");
        if name::is_total(&text) {
            grid.columns[column].extend(wrapped.iter().map(|(_, glyphs)| glyphs.clone()));
        } else {
            let area = Area::around(wrapped.iter().flat_map(|(_, glyphs)| glyphs));
            names.push((Line { text, area }, wrapped[0].0.area.height()));
        }
    }
    names
}
