//! From the characters of a page to its lines, in reading order.

use itertools::Itertools;

use super::{Area, Glyph, Page, margins};

/// A column of prose is at least this many characters wide.
const NARROWEST_COLUMN: f32 = 12.0;
/// A page with fewer full lines on either side of a gap is not taken to be in columns.
const FEWEST_COLUMN_LINES: usize = 5;

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its characters, with a space wherever they stand apart, and none at either end.
    pub text: String,
    /// Where it stands, so that an indent or a short last line can be seen.
    pub area: Area,
}

impl Line {
    /// Joins glyphs that are in order on one line; `None` if there are none.
    pub(crate) fn of(glyphs: &[Glyph]) -> Option<Self> {
        let mut line = Self { text: glyphs.first()?.character.into(), area: glyphs[0].area };
        for (before, glyph) in glyphs.iter().tuple_windows() {
            let gap = (glyph.area.left - before.area.right) / glyph.area.height();
            match gap {
                0.8.. => line.text.push('　'),
                0.48.. => line.text.push(' '),
                0.1.. if glyph.follows_space => line.text.push(' '),
                _ => {}
            }
            line.text.push(glyph.character);
            line.area = line.area.cover(glyph.area);
        }
        Some(line)
    }
}

impl Page {
    /// The lines in reading order: from the top down, and column by column if the page has columns.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut across = rows(margins::without_crosswise_heads(self));
        across.iter_mut().for_each(|row| self.part_cells(row));
        read_columns(across, &mut lines);
        lines
    }

    /// Puts a space between the cells of a table, however close their text stands.
    fn part_cells(&self, row: &mut [Glyph]) {
        let y = row[0].area.middle();
        for rule in self.rules.iter().filter(|rule| rule.height() > rule.width() && rule.top < y && y < rule.bottom) {
            let next = row.partition_point(|glyph| glyph.area.centre() < rule.centre());
            row.get_mut(next).into_iter().for_each(|glyph| glyph.follows_space = true);
        }
    }

    /// The glyphs, grouped by the line they stand on across the whole page, each line from the left.
    pub fn rows(&self) -> Vec<Vec<Glyph>> {
        rows(self.glyphs.iter().copied())
    }
}

/// Groups glyphs by the line they stand on, from the top, each line from the left.
pub(crate) fn rows(glyphs: impl Iterator<Item = Glyph>) -> Vec<Vec<Glyph>> {
    let mut rows: Vec<Vec<Glyph>> = Vec::new();
    for glyph in glyphs.sorted_by(|a, b| a.area.middle().total_cmp(&b.area.middle())) {
        let is_level =
            |first: Area| glyph.area.middle() - first.middle() < 0.45 * first.height().max(glyph.area.height());
        match rows.last_mut() {
            Some(row) if is_level(row[0].area) => row.push(glyph),
            _ => rows.push(vec![glyph]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.area.left.total_cmp(&b.area.left));
        // Bold type is often the same glyph drawn again, slightly aside.
        row.dedup_by(|next, kept| {
            next.character == kept.character && next.area.left - kept.area.left < 0.3 * kept.area.width()
        });
    }
    rows
}

fn read_columns(across: Vec<Vec<Glyph>>, lines: &mut Vec<Line>) {
    let Some(gutter) = gutter(&across) else {
        return lines.extend(across.iter().filter_map(|row| Line::of(row)));
    };
    for (is_heading, band) in &across.into_iter().chunk_by(|row| crosses(row, gutter)) {
        if is_heading {
            lines.extend(band.filter_map(|row| Line::of(&row)));
            continue;
        }
        let (left, right): (Vec<_>, Vec<_>) = band.flatten().partition(|glyph| glyph.area.left < gutter);
        read_columns(rows(left.into_iter()), lines);
        read_columns(rows(right.into_iter()), lines);
    }
}

/// Whether text stands on `x`, or closer to it than the letters of a word are.
fn crosses(row: &[Glyph], x: f32) -> bool {
    let next = row.partition_point(|glyph| glyph.area.left < x);
    let (before, after) = (row[..next].last(), row.get(next));
    before.is_some_and(|before| {
        before.area.right > x
            || after.is_some_and(|after| after.area.left - before.area.right < 0.9 * after.area.height())
    })
}

/// The x of a gap that few lines cross, with full lines of prose ending and starting at it.
fn gutter(rows: &[Vec<Glyph>]) -> Option<f32> {
    let runs = rows.iter().flat_map(|row| row.chunk_by(|a, b| b.area.left - a.area.right < 0.9 * b.area.height()));
    let prose: Vec<Area> = runs
        .map(|run| run[0].area.cover(run[run.len() - 1].area))
        .filter(|run| run.width() >= NARROWEST_COLUMN * run.height())
        .collect();
    let edges = prose.iter().map(|run| run.right.ceil() + 1.0).sorted_by(f32::total_cmp).dedup();
    let candidates = edges.filter(|&x| {
        let ending = prose.iter().filter(|run| run.right <= x && x - run.right < 2.0 * run.height()).count();
        ending >= FEWEST_COLUMN_LINES && prose.iter().filter(|run| run.left >= x).count() >= FEWEST_COLUMN_LINES
    });
    let crossings = candidates.map(|x| (rows.iter().filter(|row| crosses(row, x)).count(), x));
    crossings.min_by_key(|&(count, _)| count).filter(|&(count, _)| count * 4 < rows.len()).map(|(_, x)| x)
}
