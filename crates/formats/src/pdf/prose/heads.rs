//! Running heads, footers and page numbers that run the same way as the text.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::Script;

use super::glyphs::median;
use super::margins::{MARGIN, REACH};
use super::page_text::{IsLabel, PageText};
use super::pieces::{self, Piece};
use crate::pdf::{Area, Line};

/// They take no more lines at either edge.
const MOST_LINES: usize = 3;
/// A running head keeps its distance from the edge to within this many points.
const DRIFT: f32 = 4.0;
/// A line recurs if it stands on this many pages, or on both of two.
const FEWEST_REPEATS: usize = 3;
/// What a page that is set vertically is numbered with.
const KANJI_DIGITS: &str = "〇一二三四五六七八九十百";

/// A line at the top or the bottom of a page.
struct Outer {
    text: String,
    /// Its text without digits, as it would recur on other pages.
    pattern: String,
    area: Area,
    /// How far it is from the nearer edge, since facing pages that are set vertically mirror each other.
    inset: f32,
    /// Whether it is further from the next line, or smaller, than a line of the text would be.
    is_set_apart: bool,
}

/// Moves them from the pieces of each sheet to its heads.
pub(super) fn remove(sheets: &mut [PageText], is_label: IsLabel) {
    let size = median(sheets.iter().flat_map(|sheet| &sheet.pieces).map(|piece| piece.area.height())).unwrap_or(0.0);
    let pairs = sheets.iter().flat_map(|sheet| sheet.pieces.iter().tuple_windows());
    let steps = pairs.map(|(a, b)| (b.area.top - a.area.top).abs()).filter(|step| (size..3.5 * size).contains(step));
    let pitch = median(steps).unwrap_or(2.0 * size);
    let edges = sheets.iter().map(|sheet| [true, false].map(|top| outer_lines(sheet, top, pitch, size))).collect_vec();
    let mut insets: FxHashMap<&str, Vec<f32>> = FxHashMap::default();
    for line in edges.iter().flatten().flatten() {
        insets.entry(&line.pattern).or_default().push(line.inset);
    }
    let repeats = sheets.len().clamp(2, FEWEST_REPEATS);
    let recurs = |line: &Outer| {
        insets[&*line.pattern].iter().filter(|&inset| (inset - line.inset).abs() < DRIFT).nth(repeats - 1).is_some()
    };
    let may_be_head = |line: &Outer| !is_label(&line.text) && !line.text.contains('円');
    let is_sure = |line: &Outer| line.is_page_number() || may_be_head(line) && line.is_set_apart && recurs(line);
    take(sheets, &edges, |_, line| is_sure(line));
    // The rest cannot be told from the text by itself, but stands where no page has any.
    let type_areas = sheets.iter().flat_map(|sheet| {
        sheet.pieces.iter().filter(|piece| piece.is_punctuated()).map(|piece| (paper(sheet), piece.area))
    });
    let type_areas = type_areas.into_grouping_map().reduce(|all, _, area| all.cover(area));
    take(sheets, &edges, |sheet, line| {
        let is_outside = |text: &Area| line.area.bottom < text.top || line.area.top > text.bottom;
        let is_lone = line.is_set_apart && line.inset < MARGIN * sheet.page.height && !is_wordy(&line.text);
        is_sure(line)
            || may_be_head(line) && type_areas.get(&paper(sheet)).is_some_and(is_outside) && (recurs(line) || is_lone)
    });
}

/// What pages with the same type area have in common.
fn paper(sheet: &PageText) -> (u32, bool) {
    (sheet.page.height as u32, sheet.page.is_turned)
}

/// Takes the lines at each edge, from the outside in, for as long as they are heads.
fn take(sheets: &mut [PageText], edges: &[[Vec<Outer>; 2]], is_head: impl Fn(&PageText, &Outer) -> bool) {
    for (sheet, edges) in sheets.iter_mut().zip(edges) {
        let heads = edges.iter().flat_map(|lines| lines.iter().take_while(|line| is_head(sheet, line))).collect_vec();
        let is_in = |piece: &Piece, line: &Outer| (line.area.top..line.area.bottom).contains(&piece.area.middle());
        sheet.pieces.retain(|piece| !heads.iter().any(|line| is_in(piece, line)));
        sheet.heads.extend(heads.into_iter().filter(|line| !line.is_page_number()).map(|line| line.text.clone()));
    }
}

/// The lines nearest the top or the bottom, from the outside in. The text has that line `pitch` and font `size`.
fn outer_lines(sheet: &PageText, at_top: bool, pitch: f32, size: f32) -> Vec<Outer> {
    let inset = |area: Area| if at_top { area.top } else { sheet.page.height - area.bottom };
    let pieces = sheet.pieces.iter().sorted_by(|a, b| inset(a.area).total_cmp(&inset(b.area))).collect_vec();
    let levels = pieces.chunk_by(|a, b| inset(b.area) - inset(a.area) < 0.3 * a.area.height());
    let lines = levels.take(MOST_LINES + 1).filter_map(|level| Line::of(&pieces::rows(level.iter().copied()).concat()));
    let mut lines = lines.collect_vec();
    let mut is_set_apart = lines.len() <= MOST_LINES;
    let mut inner = if is_set_apart { f32::MAX } else { lines.pop().map_or(0.0, |line| inset(line.area)) };
    let outer = |Line { text, area, .. }| {
        // The lines of a head may stand close to each other.
        is_set_apart = inner - inset(area) > 1.4 * pitch || is_set_apart && inner < MARGIN * sheet.page.height;
        inner = inset(area);
        let pattern = pattern(&text);
        Outer { pattern, text, area, inset: inner, is_set_apart: is_set_apart || area.height() < 0.92 * size }
    };
    let mut lines =
        lines.into_iter().rev().map(outer).filter(|line| line.inset < REACH * sheet.page.height).collect_vec();
    lines.reverse();
    lines
}

/// What is left of a head without the numbers that change from page to page.
pub(super) fn pattern(text: &str) -> String {
    text.chars().filter(|&c| !c.is_numeric() && !c.is_whitespace() && !KANJI_DIGITS.contains(c)).collect()
}

impl Outer {
    fn is_page_number(&self) -> bool {
        self.pattern.chars().all(|c| "-－―—–‐−/／()（）頁ページPp.".contains(c))
    }
}

/// Whether a text has the kana of a sentence, which a title lacks.
fn is_wordy(text: &str) -> bool {
    text.contains('。')
        || text.chars().filter(|&c| Script::of(c) == Script::Hiragana).count() * 4 > text.chars().count()
}
