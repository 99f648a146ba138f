//! Groups the characters of a page into lines.

use itertools::Itertools;

use super::{Area, Glyph, Page};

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
