//! Sorts the characters in a table's frame into its header and its columns.

use itertools::Itertools;

use super::frame::Frame;
use crate::budget::TableUnit;
use crate::budget::figure::Figure;
use crate::budget::heading::headings;
use crate::budget::name::tidy;
use crate::budget::table::label::{ColumnKind, column_kind, is_plain_level};
use crate::pdf::{self, Area, Glyph, Line};

/// A table, with its text sorted into columns.
#[derive(Clone)]
pub(super) struct Grid {
    pub frame: Frame,
    /// The x of the left edge of each column but the first.
    pub edges: Vec<f32>,
    /// The header of each column.
    pub header: Vec<String>,
    /// The lines of each column under the header, from the top.
    pub columns: Vec<Vec<Vec<Glyph>>>,
    /// Lines across the body that open another 款 or 項.
    pub headings: Vec<Line>,
    /// All its lines of type.
    pub lines: Vec<Vec<Glyph>>,
}

/// The part of a line of type that lies between two rules.
struct Piece<'a> {
    /// The first column that it spans.
    first: usize,
    /// The last.
    last: usize,
    glyphs: &'a [Glyph],
    text: String,
}

impl Grid {
    pub fn new(frame: Frame, lines: Vec<Vec<Glyph>>) -> Self {
        let edges = frame.uprights.iter().map(|rule| rule.at).dedup().collect_vec();
        let mut header = frame.header.as_ref().map(|(labels, _)| labels.clone()).unwrap_or_default();
        header.resize(edges.len() + 1, String::new());
        let mut grid = Self { frame, edges, header, columns: Vec::new(), headings: Vec::new(), lines: Vec::new() };
        let mut body = grid.sort(&lines);
        grid.part_nested_levels();
        grid.merge_columns(&mut body);
        grid.columns = body.into_iter().map(|glyphs| pdf::rows(glyphs.into_iter())).collect();
        Self { lines, ..grid }
    }

    /// The same table under the header of `earlier`, if it runs on from that without repeating it.
    pub fn continuing(&self, earlier: &Self) -> Option<Self> {
        let is_alike = self.frame.header.is_none()
            && self.edges.len() == earlier.edges.len()
            && (self.header.iter().all(String::is_empty)
                || self.edges.iter().zip(&earlier.edges).all(|(own, other)| (own - other).abs() < 3.0));
        // The first lines of names that wrap stand above the first figure, where a header would.
        let is_headed =
            self.header.iter().any(|label| is_plain_level(label) || column_kind(label) == ColumnKind::Explanation)
                || self.header.iter().filter(|label| !label.is_empty()).count() * 2 > earlier.header.len();
        let frame = || Frame { header: Some((earlier.header.clone(), f32::MIN)), ..self.frame.clone() };
        (is_alike && !is_headed).then(|| Self::new(frame(), self.lines.clone()))
    }

    /// Takes the header and the headings from `rows`, and returns the other glyphs of each column.
    fn sort(&mut self, rows: &[Vec<Glyph>]) -> Vec<Vec<Glyph>> {
        let header_bottom = self.header_bottom(Area::around(rows.iter().flatten()));
        let mut body: Vec<Vec<Glyph>> = vec![Vec::new(); self.header.len()];
        let body_top = self.frame.header.as_ref().map(|&(_, body_top)| body_top);
        let mut in_header = body_top.is_none();
        for row in rows.iter().filter(|row| body_top.is_none_or(|top| row[0].area.middle() > top)) {
            let pieces = self.split(row);
            if let Some(heading) =
                Line::of(if body_top.is_some() { row } else { pieces[0].glyphs }).filter(|line| self.is_heading(line))
            {
                self.headings.push(heading);
                continue;
            }
            // The 円） of a header that wraps in （千円） is no unit.
            let ends_label =
                |piece: &Piece<'_>| self.header[piece.first].ends_with(['(', '（', '千', '百', '万', '億', '：']);
            let is_units = pieces.iter().all(|piece| TableUnit::fills(&piece.text) && !ends_label(piece));
            in_header &= !(is_units && pieces.len() > 2)
                && row[0].area.middle() < header_bottom
                && pieces.iter().all(|piece| Figure::parse(&piece.text).is_none());
            for Piece { first, last, glyphs, text } in pieces {
                if is_units {
                    self.header[first].push_str(&format!("（{text}）"));
                } else if in_header {
                    self.header[first..=last].iter_mut().for_each(|label| label.push_str(&text));
                } else {
                    // Text in a cell that spans columns goes to the first, and a figure to the last.
                    let is_figure = Figure::parse(&text).is_some() && self.is_figures(last);
                    body[if is_figure { last } else { first }].extend(glyphs);
                }
            }
        }
        body
    }

    fn is_heading(&self, line: &Line) -> bool {
        !headings(&line.text).is_empty() && !self.header.iter().any(|label| label.contains(['款', '項']))
    }

    /// Where the box of 款 reaches over 項 and that of 項 over 目, each column is its lowest label.
    fn part_nested_levels(&mut self) {
        for column in (1..self.header.len()).rev() {
            let outer = &self.header[column - 1];
            let own = self.header[column].strip_prefix(outer).filter(|own| matches!(*own, "項" | "目"));
            if let Some(own) = own.filter(|_| outer.ends_with(['款', '項'])) {
                self.header[column] = own.to_owned();
            }
        }
    }

    /// Columns under one merged header, such as a number and its name, are one.
    fn merge_columns(&mut self, body: &mut [Vec<Glyph>]) {
        for column in (1..body.len()).rev() {
            let (left, right) = (&self.header[column - 1], &self.header[column]);
            let is_same = !left.is_empty()
                && right.strip_prefix(left).is_some_and(|rest| rest.is_empty() || rest.starts_with('（'));
            let is_explanation = [left, right].iter().all(|label| column_kind(label) == ColumnKind::Explanation);
            if is_same || is_explanation {
                let glyphs = std::mem::take(&mut body[column]);
                body[column - 1].extend(glyphs);
                let label = std::mem::take(&mut self.header[column]);
                self.header[column - 1] = if is_explanation { "説明".to_owned() } else { label };
            }
        }
    }

    /// Whether it is only one line in a box, such as the title on a divider's tab.
    pub fn is_title(&self) -> bool {
        let labels = self.header.iter().filter(|label| !label.is_empty()).dedup();
        self.columns.iter().all(Vec::is_empty)
            && labels.exactly_one().is_ok_and(|label| column_kind(label) != ColumnKind::Explanation)
    }

    pub fn top(&self) -> f32 {
        self.frame.top
    }

    pub fn is_figures(&self, column: usize) -> bool {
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
    fn split<'a>(&self, row: &'a [Glyph]) -> Vec<Piece<'a>> {
        let y = row[0].area.middle();
        let walls = self.frame.uprights.iter().filter(|rule| rule.passes(y)).map(|rule| rule.at).collect_vec();
        let room = |glyph: &Glyph| walls.partition_point(|&wall| wall < glyph.area.centre());
        let column_after = |wall: f32| self.edges.partition_point(|&edge| edge <= wall);
        let span = |glyphs: &'a [Glyph]| {
            let room = room(&glyphs[0]);
            let first = room.checked_sub(1).map_or(0, |left| column_after(walls[left]));
            let last = walls.get(room).map_or(self.edges.len(), |&right| column_after(right) - 1);
            Piece { first, last, glyphs, text: Line::of(glyphs).map(|line| tidy(&line.text)).unwrap_or_default() }
        };
        row.chunk_by(|a, b| room(a) == room(b)).map(span).collect()
    }
}

/// What stands on a page, from the top down.
pub(super) enum Part {
    Caption(Line),
    Table(Box<Grid>),
}
