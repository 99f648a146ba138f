//! Turns a page so that its text runs from left to right, even if it is set vertically or printed sideways.

use itertools::Itertools;

use super::{Area, Glyph, Orientation, Page};

/// For each number of quarter turns, how many characters would then stand to the right of the one before.
pub(super) fn votes<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> [usize; 4] {
    let mut steps = [0; 4];
    for (from, to) in glyphs.into_iter().map(|glyph| glyph.area).tuple_windows() {
        let (across, down) = (to.centre() - from.centre(), to.middle() - from.middle());
        let size = from.width().max(from.height());
        for (turns, (along, aside)) in
            [(across, down), (down, across), (-across, down), (-down, across)].iter().enumerate()
        {
            steps[turns] += usize::from((0.3..1.4).contains(&(along / size)) && aside.abs() < 0.2 * size);
        }
    }
    steps
}

/// The fewest turns among those with the most votes.
pub(super) fn winner(votes: [usize; 4]) -> usize {
    (0..4).rev().max_by_key(|&turns| votes[turns]).unwrap_or(0)
}

/// Turns `page` anticlockwise by so many quarters.
pub(super) fn turn(page: &mut Page, quarters: usize) {
    for _ in 0..quarters {
        let width = page.width;
        for area in page.glyphs.iter_mut().map(|glyph| &mut glyph.area).chain(&mut page.rules) {
            *area = Area { left: area.top, right: area.bottom, top: width - area.right, bottom: width - area.left };
        }
        for glyph in &mut page.glyphs {
            glyph.orientation = match glyph.orientation {
                Orientation::Along => Orientation::Across,
                Orientation::Across => Orientation::Along,
                Orientation::Slanted => Orientation::Slanted,
            };
        }
        (page.width, page.height, page.is_turned) = (page.height, width, true);
    }
}
