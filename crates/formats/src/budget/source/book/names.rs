//! The names in one column of a table in a PDF, with their wrapped lines joined.

use itertools::Itertools;

use super::grid::Grid;
use super::rows::Cell;
use crate::budget::name::{self, split_number};
use crate::pdf::{Area, Glyph, Line};

/// A line of a name.
struct NameLine {
    line: Line,
    indented: String,
    /// The columns that have a figure beside it.
    priced: Vec<usize>,
    /// Where the first of those figures stands.
    figure: Option<Area>,
}

impl Grid {
    /// The names in a column, given the `figures` of their rows with the column of each.
    pub(super) fn names(&self, column: usize, figures: &[(usize, Line)]) -> Vec<Cell> {
        let lines = self.name_lines(column, figures);
        let cells = lines.chunk_by(|a, b| self.ruled_cell(a.line.area) == self.ruled_cell(b.line.area));
        cells.flat_map(|lines| self.names_between_rules(column, lines)).collect()
    }

    fn name_lines(&self, column: usize, figures: &[(usize, Line)]) -> Vec<NameLine> {
        let line = |glyphs: &Vec<Glyph>| {
            let line = Line::of(glyphs)?;
            // Numbers are set to the right, so it is the last digit that shows the indent.
            let digits = split_number(&line.text, false)
                .0
                .filter(|&number| line.text.starts_with(number))
                .map_or(0, |number| number.chars().count());
            let start = glyphs.get(digits.saturating_sub(1))?.area;
            Some(NameLine {
                indented: self.indented(column, start, &line.text),
                line,
                priced: Vec::new(),
                figure: None,
            })
        };
        let mut lines = self.columns[column].iter().filter_map(line).collect_vec();
        let is_share = |figure: &Line| figure.text.starts_with(['(', '（']) && figure.text.contains(['%', '％']);
        for (column, figure) in figures.iter().filter(|(_, figure)| !is_share(figure)) {
            let y = figure.area.middle();
            let distance = |line: &NameLine| (y - line.line.area.middle()).abs() / line.line.area.height();
            let next = lines.partition_point(|line| line.line.area.middle() < y);
            let near = next.saturating_sub(1)..lines.len().min(next + 1);
            // A figure in the middle of its row stands between the two lines of a name.
            let is_between = near.len() == 2 && lines[near.clone()].iter().all(|line| distance(line) < 0.95);
            let level = near.clone().find(|&at| distance(&lines[at]) < 0.45);
            if let Some(at) = level.or(is_between.then_some(near.start)) {
                lines[at].priced.push(*column);
                lines[at].figure.get_or_insert(figure.area);
            }
        }
        lines
    }

    /// The y of the rules above and below `area`.
    fn ruled_cell(&self, area: Area) -> (f32, f32) {
        let crossing = || self.frame.crossbars.iter().filter(|rule| rule.passes(area.centre())).map(|rule| rule.at);
        let top = crossing().rfind(|&y| y < area.middle()).unwrap_or(self.frame.top);
        (top, crossing().find(|&y| y >= area.middle()).unwrap_or(self.frame.bottom))
    }

    /// Whether the last of `lines` stands close under the one before, with a rule between their figures but not them.
    fn wraps_in_merged_cell(&self, lines: &[NameLine]) -> bool {
        let [earlier @ .., last] = lines else { return false };
        let figures = earlier.iter().rev().find_map(|line| line.figure).zip(last.figure);
        let is_ruled = |(upper, lower): (Area, Area)| {
            self.frame
                .crossbars
                .iter()
                .any(|rule| (upper.middle()..lower.middle()).contains(&rule.at) && rule.passes(lower.centre()))
        };
        let area = last.line.area;
        figures.is_some_and(is_ruled)
            && earlier.last().is_some_and(|above| area.top - above.line.area.bottom < 0.6 * area.height())
    }

    /// A name ends at the next number, where a second line has a figure in the same column, or where the next starts.
    fn names_between_rules(&self, column: usize, lines: &[NameLine]) -> Vec<Cell> {
        let (top, bottom) = self.ruled_cell(lines[0].line.area);
        let mut names: Vec<Cell> = Vec::new();
        // The columns in which the name at hand has a figure.
        let mut priced: Vec<usize> = Vec::new();
        for (at, own) in lines.iter().enumerate() {
            let (Line { text, area }, is_priced) = (&own.line, !own.priced.is_empty());
            let is_numbered = split_number(text, is_priced).0.is_some() || text.chars().all(char::is_numeric);
            let is_mid_cell = (area.middle() - top.midpoint(bottom)).abs() < 0.3 * area.height();
            let has_number = names.last().is_some_and(|name| split_number(&name.text, true).0.is_some());
            let opens_name = is_numbered
                || is_priced && name::is_total(text)
                || own.priced.iter().any(|column| priced.contains(column)) && !self.wraps_in_merged_cell(&lines[..=at])
                || !has_number && !priced.is_empty() && starts_next_name(lines, at);
            match names.last_mut() {
                // A number set in the middle of its cell stands below the start of a wrapped name.
                Some(name) if is_numbered && is_mid_cell && priced.is_empty() && !has_number => {
                    let rest = text.trim_start_matches(char::is_numeric);
                    name.text = format!("{} {} {rest}", &text[..text.len() - rest.len()], name.text);
                }
                Some(name) if !opens_name => name.text.extend([" ", text]),
                _ => {
                    names.push(Cell {
                        text: own.indented.clone(),
                        from: area.top - 0.1 * area.height(),
                        ..Cell::new(column, own.line.clone())
                    });
                    priced.clear();
                }
            }
            priced.extend(&own.priced);
            names.last_mut().into_iter().for_each(|name| name.level = name.level.or(own.figure.map(Area::middle)));
        }
        // A name at the top of its ruled cell owns all of it, and so does a lone one in the middle or at the foot.
        let (is_alone, name) = (names.len() == 1, &mut names[0]);
        let (above, below, height) =
            (name.area.top - top, bottom - lines[lines.len() - 1].line.area.bottom, name.area.height());
        let is_boxed = self.frame.crossbars.iter().any(|rule| top + height < rule.at && rule.at < name.area.top);
        if above < 1.2 * height {
            name.from = top;
        } else if is_alone && ((above - below).abs() < height || is_boxed && below < 1.2 * height) {
            (name.from, name.level) = (top, None);
        }
        names
    }
}

/// Whether a line with no figure opens a name whose figure is lower, rather than ends the name above.
/// The end of a name is no longer than the line before it, and stands no nearer to the next.
fn starts_next_name(lines: &[NameLine], at: usize) -> bool {
    let (Some(before), Some(after)) = (at.checked_sub(1).map(|at| &lines[at]), lines.get(at + 1)) else { return false };
    let [before, own, after] = [before, &lines[at], after].map(|line| line.line.area);
    own.right > before.right + 1.5 * own.height()
        || own.top - before.bottom > after.top - own.bottom + 0.15 * own.height()
}
