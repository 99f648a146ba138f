//! Finds the tables of a page by their rules.

use itertools::Itertools;

use super::frame::{Frame, Rule};
use super::unruled;
use crate::pdf::{Area, Glyph, Line, Page};

/// Lines this close, in points, are one: a double rule, or the two edges of a thick one.
const SAME_LINE: f32 = 2.6;
/// A shorter stroke is part of a character or an ornament.
const SHORTEST_RULE: f32 = 7.0;
/// A heading across a table interrupts its inner rules for no longer than this.
const TALLEST_HEADING: f32 = 40.0;
/// The box-drawing characters that older systems rule their tables with.
const UPRIGHT_BOXES: &str = "│┃├┣┠┝┤┫┨┥┼╋╂┿";
const DOWNWARD_BOXES: &str = "┌┏┐┓┬┳┯┰";
const UPWARD_BOXES: &str = "└┗┘┛┴┻┷┸";

/// The tables of a page, from the top. Characters that only draw lines are taken out of `rows`.
/// For `open`, see [`unruled::frames`].
pub(super) fn frames(page: &Page, rows: &mut [Vec<Glyph>], open: &mut Vec<Line>) -> Vec<Frame> {
    let drawn = page.glyphs.iter().flat_map(|&glyph| box_strokes(glyph));
    rows.iter_mut().for_each(|row| row.retain(|glyph| !is_box(glyph.character)));
    let (upright, level): (Vec<Area>, Vec<Area>) =
        page.rules.iter().copied().chain(drawn).partition(|rule| rule.height() > rule.width());
    let uprights = joined(upright.iter().map(|rule| Rule { at: rule.centre(), from: rule.top, to: rule.bottom }));
    let crossbars = joined(level.iter().map(|rule| Rule { at: rule.middle(), from: rule.left, to: rule.right }));
    // The edges of a frame round the whole page would join every table and heading in it.
    let (first, last) = (uprights.first().map(|rule| rule.at), uprights.last().map(|rule| rule.at));
    let inner = uprights.iter().filter(|rule| uprights.len() <= 2 || ![first, last].contains(&Some(rule.at)));
    let is_one_table = |upper: &Rule, lower: &Rule| {
        lower.from - upper.to <= TALLEST_HEADING
            && uprights.iter().any(|side| side.passes(upper.to - SAME_LINE) && side.passes(lower.from + SAME_LINE))
    };
    let bands =
        overlaid(inner.copied().collect())
            .into_iter()
            .coalesce(|upper, lower| {
                if is_one_table(&upper, &lower) { Ok(Rule { to: lower.to, ..upper }) } else { Err((upper, lower)) }
            })
            .collect_vec();
    let frame = |band: Rule| {
        let is_inside = |y: f32| (band.from - SAME_LINE..=band.to + SAME_LINE).contains(&y);
        Frame {
            top: band.from,
            bottom: band.to,
            uprights: uprights.iter().copied().filter(|rule| rule.from < band.to && rule.to > band.from).collect(),
            crossbars: crossbars.iter().copied().filter(|rule| is_inside(rule.at)).collect(),
            header: None,
        }
    };
    if bands.is_empty() {
        return unruled::frames(rows, &crossbars, open);
    }
    open.clear();
    bands.into_iter().map(frame).collect()
}

fn is_box(character: char) -> bool {
    ('─'..='╋').contains(&character)
}

fn box_strokes(Glyph { character, area, .. }: Glyph) -> impl Iterator<Item = Area> {
    // Lines of type are set apart, so each stroke reaches out to meet the next.
    let (x, y, reach) = (area.centre(), area.middle(), area.height());
    let has = |boxes: &str| is_box(character) && boxes.contains(character);
    let (up, down) = (has(UPRIGHT_BOXES) || has(UPWARD_BOXES), has(UPRIGHT_BOXES) || has(DOWNWARD_BOXES));
    let upright =
        Area { left: x, right: x, top: if up { y - reach } else { y }, bottom: if down { y + reach } else { y } };
    let level = Area { top: y, bottom: y, ..area };
    [(up || down).then_some(upright), (is_box(character) && !has("│┃")).then_some(level)].into_iter().flatten()
}

/// Joins strokes that continue one another into rules, in order of where they lie.
fn joined(strokes: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let strokes = strokes.sorted_by(|a, b| a.at.total_cmp(&b.at)).collect_vec();
    let mut rules = Vec::new();
    let mut rest = &strokes[..];
    while let Some(&Rule { at, .. }) = rest.first() {
        let (line, later) = rest.split_at(rest.partition_point(|stroke| stroke.at - at <= SAME_LINE));
        rules.extend(
            overlaid(line.to_vec())
                .into_iter()
                .filter(|rule| rule.to - rule.from >= SHORTEST_RULE)
                .map(|rule| Rule { at, ..rule }),
        );
        rest = later;
    }
    rules
}

/// The stretches that `rules` cover when laid on one line.
fn overlaid(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.from.total_cmp(&b.from));
    let join =
        |a: Rule, b: Rule| if b.from <= a.to + SAME_LINE { Ok(Rule { to: a.to.max(b.to), ..a }) } else { Err((a, b)) };
    rules.into_iter().coalesce(join).collect()
}
