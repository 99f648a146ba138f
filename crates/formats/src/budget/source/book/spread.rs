//! Facing pages: parting two that are printed on one sheet, and joining the halves of a table.

use itertools::Itertools;

use super::grid::{Grid, Part};
use crate::budget::table::label::{ColumnKind, column_kind};
use crate::pdf::{Area, Glyph, Page};

/// The tables of facing pages start within this many points of each other.
const FACING_OFFSET: f32 = 12.0;
/// Nothing is printed within this share of a sheet's width from the fold between its two pages.
const FOLD_MARGIN: f32 = 0.01;

/// The two pages on `sheet`, if it is wide and nothing crosses its middle. The gap between two columns of a
/// table without rules is no fold, so it must have a ruled table, a bill, or sentences on both sides.
pub(super) fn halves(sheet: &Page) -> Option<[Page; 2]> {
    let fold = sheet.width / 2.0;
    let crosses =
        |area: Area| area.left < fold * (1.0 + 2.0 * FOLD_MARGIN) && area.right > fold * (1.0 - 2.0 * FOLD_MARGIN);
    let is_upright = |rule: &Area| rule.height() > rule.width();
    let is_ruled = sheet.rules.iter().any(is_upright) && !sheet.rules.iter().all(is_upright);
    let stops = sheet.glyphs.iter().filter(|glyph| glyph.character == '。');
    let is_bill =
        || sheet.glyphs.iter().map(|glyph| glyph.character).collect::<String>().contains("歳入歳出予算の総額");
    let is_prose = !stops.map(|stop| stop.area.left < fold).all_equal() || is_bill();
    let mut printed = sheet.rules.iter().copied().chain(sheet.glyphs.iter().map(|glyph| glyph.area));
    let half = |left: f32| {
        let is_inside = |area: &Area| (area.left < fold) == (left < fold);
        let moved = |area: Area| shifted(area, -left, 0.0);
        let glyphs = sheet.glyphs.iter().filter(|glyph| is_inside(&glyph.area));
        Page {
            width: fold,
            glyphs: glyphs.map(|&glyph| Glyph { area: moved(glyph.area), ..glyph }).collect(),
            rules: sheet.rules.iter().copied().filter(is_inside).map(moved).collect(),
            ..*sheet
        }
    };
    (sheet.width > sheet.height && (is_ruled || is_prose) && !printed.any(crosses)).then(|| [half(0.0), half(fold)])
}

/// How much lower the `right` page's table starts, if it is the other half of the `left` page's:
/// one names the rows, and the other, level with it, has only figures, 節 or 説明.
pub(super) fn facing_offset(left: &[Part], right: &[Part]) -> Option<f32> {
    use ColumnKind::{Explanation, Figures, Names, Statutory};
    let [left, right] = [left, right]
        .map(|parts| parts.iter().find_map(|part| if let Part::Table(grid) = part { Some(grid) } else { None }));
    let (left, right) = (left?, right?);
    let has = |grid: &Grid, kind: ColumnKind| grid.header.iter().any(|label| column_kind(label) == kind);
    let has_setsu = right.header.iter().any(|label| label.contains('節'));
    let has_the_figures = has(right, Figures) && !has(left, Figures);
    let is_pair = if has(left, Statutory) {
        !has(left, Explanation)
            && !has(right, Statutory)
            && (has(right, Explanation) || has_the_figures || has(right, Figures) && has_setsu)
    } else {
        has(left, Names) && has_the_figures && !has(right, Names) && !has(right, Statutory)
    };
    Some(right.top() - left.top()).filter(|offset| is_pair && offset.abs() <= FACING_OFFSET)
}

/// One page of the two, with the `right` one raised by `offset`.
pub(super) fn joined(left: &Page, right: &Page, offset: f32) -> Page {
    let moved = |area: Area| shifted(area, left.width, -offset);
    let mut spread = left.clone();
    spread.glyphs.extend(right.glyphs.iter().map(|&glyph| Glyph { area: moved(glyph.area), ..glyph }));
    spread.rules.extend(right.rules.iter().copied().map(moved));
    spread.width += right.width;
    spread
}

fn shifted(area: Area, x: f32, y: f32) -> Area {
    Area { left: area.left + x, right: area.right + x, top: area.top + y, bottom: area.bottom + y }
}
