//! Tables without upright rules: each runs from a header of known words to its last figure, and its
//! columns are parted where no text stands.

use std::ops::Range;

use itertools::Itertools;

use super::frame::{Frame, Rule};
use crate::budget::figure::Figure;
use crate::budget::heading::headings;
use crate::budget::name::{self, Reach, tidy};
use crate::budget::table::label::{ColumnKind, column_kind, is_plain_level};
use crate::pdf::{Area, Glyph, Line};

/// No header has more lines above or below the one that names its rows.
const MOST_TIERS: usize = 3;
/// Columns stand at least this many points apart.
const NARROWEST_GAP: f32 = 1.0;

/// A line of type.
struct Row<'a> {
    glyphs: &'a [Glyph],
    /// The stretches that stand apart.
    words: Vec<Line>,
    whole: Line,
}

/// The tables of a page. `open` is the header of a table that may run on from the page before, and
/// becomes that of one that may run on to the next.
pub(super) fn frames(rows: &[Vec<Glyph>], crossbars: &[Rule], open: &mut Vec<Line>) -> Vec<Frame> {
    let rows = rows.iter().filter_map(|glyphs| Row::new(glyphs)).collect_vec();
    let mut headers: Vec<(Range<usize>, Vec<Line>)> = Vec::new();
    for at in 0..rows.len() {
        let free_from = headers.last().map_or(0, |(tiers, _)| tiers.end);
        headers.extend((at >= free_from).then(|| header_at(&rows, at, free_from)).flatten());
    }
    let first = headers.first().map_or(rows.len(), |(tiers, _)| tiers.start);
    let inherited = std::mem::take(open);
    if let Some(start) = continuation(&rows[..first], &inherited) {
        headers.insert(0, (start..start, inherited));
    }
    let ends = headers.iter().skip(1).map(|(tiers, _)| tiers.start).chain([rows.len()]).collect_vec();
    let frame = |((tiers, labels), end): ((Range<usize>, Vec<Line>), usize)| {
        let (body, after) = rows[tiers.end..end].split_at(body_length(&rows[tiers.end..end], &labels));
        let is_closed = body.last().is_some_and(|row| name::total(&row.words[0].text, |_| false) == Some(Reach::All));
        // A page number and a running foot may stand under a table that runs on.
        *open = if is_closed || after.len() > 2 { Vec::new() } else { labels.clone() };
        let (top, bottom) = (rows.get(tiers.start)?.whole.area.top, body.last()?.whole.area.bottom);
        let body_top = body[0].whole.area.top;
        let under_header = Rule { at: body_top, from: f32::MIN, to: f32::MAX };
        Some(Frame {
            top,
            bottom,
            uprights: edges(&labels, body)
                .into_iter()
                .flat_map(|at| around_totals(Rule { at, from: top, to: bottom }, body))
                .collect(),
            crossbars: [under_header]
                .into_iter()
                .chain(crossbars.iter().copied().filter(|rule| rule.at > body_top))
                .collect(),
            header: Some((labels.iter().map(|label| tidy(&label.text)).collect(), body_top)),
        })
    };
    headers.into_iter().zip(ends).filter_map(frame).collect()
}

impl<'a> Row<'a> {
    fn new(glyphs: &'a [Glyph]) -> Option<Self> {
        let words = glyphs.chunk_by(|a, b| b.area.left - a.area.right < 0.7 * b.area.height()).filter_map(Line::of);
        Some(Self { glyphs, words: words.collect(), whole: Line::of(glyphs)? })
    }

    /// Whether it is a heading, a note or a sentence, which runs across the columns.
    fn is_prose(&self) -> bool {
        let text = self.whole.text.trim_start_matches(['(', '（']);
        text.starts_with(['※', '＊'])
            || self.words.len() == 1 && text.contains('。')
            || !headings(&self.whole.text).is_empty()
    }

    fn has_figure(&self) -> bool {
        self.words.iter().any(|word| Figure::parse(&word.text).is_some())
    }

    /// Whether it has digits under one of the `labels` of figures.
    fn has_amount(&self, labels: &[Line]) -> bool {
        let is_under = |glyph: &Glyph| {
            let column = labels.partition_point(|label| label.area.left - label.area.height() <= glyph.area.centre());
            column.checked_sub(1).is_some_and(|column| column_kind(&labels[column].text) == ColumnKind::Figures)
        };
        !self.is_prose()
            && (self.words.len() > 1 || self.has_figure())
            && self.glyphs.iter().any(|glyph| is_digit(glyph) && is_under(glyph))
    }

    /// Where its name stands, if it is a total's. That may run across the columns of names.
    fn total_name(&self) -> Option<Area> {
        let is_in_name = |glyph: &&Glyph| glyph.character.is_alphabetic();
        let name = Line::of(&self.glyphs[..self.glyphs.iter().take_while(is_in_name).count()])?;
        let is_one_name = self.words.iter().filter(|word| overlap(word.area, name.area)).count() == 1;
        (is_one_name && name::is_total(&name.text)).then_some(name.area)
    }

    /// The space between it and the `upper` line, in characters.
    fn gap_below(&self, upper: &Self) -> f32 {
        (self.whole.area.top - upper.whole.area.bottom) / self.whole.area.height()
    }
}

fn is_digit(glyph: &Glyph) -> bool {
    matches!(glyph.character, '0'..='9' | '０'..='９')
}

fn is_name(label: &Line) -> bool {
    matches!(column_kind(&label.text), ColumnKind::Statutory | ColumnKind::Names)
}

fn overlap(a: Area, b: Area) -> bool {
    a.left < b.right && b.left < a.right
}

/// The lines and labels of the header whose label of the names is on line `at`.
fn header_at(rows: &[Row<'_>], at: usize, free_from: usize) -> Option<(Range<usize>, Vec<Line>)> {
    let own = words_of_header(&rows[at]);
    let names = own.iter().filter(|word| is_name(word)).map(|word| word.area).reduce(Area::cover)?;
    let is_tier = |row: &Row<'_>| !row.is_prose() && !row.has_figure() && !row.whole.text.contains("単位");
    // A title stands over the names or alone, and so does the start of a first name that wraps.
    let is_beside_names = |row: &Row<'_>| {
        let (over_names, beside): (Vec<_>, Vec<_>) = row.words.iter().partition(|word| word.area.left < names.right);
        over_names.iter().all(|word| word.text.chars().count() <= 3) && !beside.is_empty()
    };
    let joins = |pair: &[Row<'_>], tier: usize| {
        pair[1].gap_below(&pair[0]) < 1.3 && is_tier(&pair[tier]) && is_beside_names(&pair[tier])
    };
    let above = rows[free_from..=at].windows(2).rev().take(MOST_TIERS).take_while(|pair| joins(pair, 0)).count();
    let below = rows[at..].windows(2).take(MOST_TIERS).take_while(|pair| joins(pair, 1)).count();
    // The first lines of cells that wrap reach into the line of their row's figure, as no header does.
    let opens_row =
        rows.get(at + below + 1).is_some_and(|next| next.has_figure() && next.gap_below(&rows[at + below]) < 0.0);
    let below = below.saturating_sub(usize::from(opens_row));
    let tiers = at - above..at + below + 1;
    let labels = labels(&rows[tiers.clone()]);
    let has_figures = labels.iter().any(|label| column_kind(&label.text) == ColumnKind::Figures);
    let is_plain = labels.iter().any(|label| is_plain_level(&label.text));
    (is_tier(&rows[at]) && has_figures && is_plain).then_some((tiers, labels))
}

/// The words of a line of a header, with those that are spread letter by letter made whole: 事　業　名.
fn words_of_header(row: &Row<'_>) -> Vec<Line> {
    let is_letter = |word: &Line| word.text.chars().count() == 1 && !word.text.contains(['款', '項', '目', '節', '計']);
    let is_spread =
        |a: &Line, b: &Line| is_letter(a) && is_letter(b) && b.area.left - a.area.right < 2.2 * b.area.height();
    let join = |letters: &[Line]| Line {
        text: letters.iter().map(|letter| &*letter.text).collect(),
        area: letters[0].area.cover(letters[letters.len() - 1].area),
    };
    row.words.chunk_by(is_spread).map(join).collect()
}

/// The label of each column, from the left. A word goes before the label under it, or before the two that it groups.
fn labels(tiers: &[Row<'_>]) -> Vec<Line> {
    let mut labels: Vec<Line> = Vec::new();
    for (tier, word) in tiers
        .iter()
        .rev()
        .enumerate()
        .flat_map(|(tier, row)| words_of_header(row).into_iter().map(move |word| (tier, word)))
    {
        let next = labels.partition_point(|label| label.area.right <= word.area.left);
        let under = labels[next..].iter().take_while(|label| overlap(label.area, word.area)).count();
        let is_figures =
            |label: &Line| column_kind(&label.text) == ColumnKind::Figures && label.area.top > word.area.middle();
        let pair =
            next.checked_sub(1).and_then(|left| labels.get(left..=next)).filter(|pair| pair.iter().all(is_figures));
        let is_group = tier > 0 && under == 0 && pair.is_some() && column_kind(&word.text) == ColumnKind::Figures;
        match &mut labels[if is_group { next - 1..next + 1 } else { next..next + under }] {
            [] => labels.insert(next, word),
            [label] => {
                *label = Line {
                    text: word.text + &label.text,
                    area: Area { top: label.area.top, ..label.area.cover(word.area) },
                }
            }
            grouped => grouped.iter_mut().for_each(|label| label.text.insert_str(0, &word.text)),
        }
    }
    labels.iter_mut().for_each(|label| label.area.bottom = label.area.top + tiers[0].whole.area.height());
    labels
}

/// The line at which a table with these `labels` runs on: it opens the page, under at most a running head.
fn continuation(rows: &[Row<'_>], labels: &[Line]) -> Option<usize> {
    let opens_figure = |word: &Line| word.text.starts_with(|c: char| c.is_numeric() || "¥￥△▲-".contains(c));
    let first =
        rows.iter().take(MOST_TIERS).position(|row| row.has_amount(labels) && row.words.iter().any(opens_figure))?;
    let wrapped = rows[..=first]
        .windows(2)
        .rev()
        .take_while(|pair| pair[1].gap_below(&pair[0]) < 0.6 && !pair[0].is_prose())
        .count();
    // Several words above it are another table's header.
    rows[..first - wrapped].iter().all(|row| row.words.len() <= 2).then_some(first - wrapped)
}

/// The lines down to the last amount and the end of its name.
fn body_length(rows: &[Row<'_>], labels: &[Line]) -> usize {
    let is_page_number = |at: usize| {
        let text = &rows[at].whole.text;
        let is_apart = at.checked_sub(1).is_none_or(|upper| rows[at].gap_below(&rows[upper]) > 1.5);
        at + 1 == rows.len()
            && (is_apart || text.ends_with(['-', '－']))
            && !text.replace("ページ", "").contains(char::is_alphabetic)
    };
    let Some(last) = (0..rows.len()).rfind(|&at| rows[at].has_amount(labels) && !is_page_number(at)) else { return 0 };
    let is_rest = |pair: &&[Row<'_>]| {
        pair[1].gap_below(&pair[0]) < 0.6
            && !pair[1].is_prose()
            && !pair[1].whole.text.contains("単位")
            && !pair[1].has_figure()
    };
    last + 1 + rows[last..].windows(2).take(MOST_TIERS).take_while(is_rest).count()
}

/// The pieces of `edge` between the totals whose names cross it.
fn around_totals(edge: Rule, body: &[Row<'_>]) -> Vec<Rule> {
    let names = body.iter().filter_map(Row::total_name).filter(|name| (name.left..name.right).contains(&edge.at));
    let ends = [edge.from].into_iter().chain(names.flat_map(|name| [name.top, name.bottom])).chain([edge.to]);
    ends.tuples().map(|(from, to)| Rule { from, to, ..edge }).collect()
}

/// The x between each two columns.
fn edges(labels: &[Line], body: &[Row<'_>]) -> Vec<f32> {
    let rows = body.iter().filter(|row| !row.is_prose()).map(|row| (row.glyphs, row.total_name()));
    let glyphs = rows
        .flat_map(|(glyphs, total)| {
            glyphs.iter().filter(move |glyph| total.is_none_or(|name| !overlap(name, glyph.area)))
        })
        .collect_vec();
    let inked = glyphs.iter().map(|glyph| glyph.area).chain(labels.iter().map(|label| label.area));
    let stretches = inked
        .sorted_by(|a, b| a.left.total_cmp(&b.left))
        .coalesce(|a, b| if b.left - a.right < NARROWEST_GAP { Ok(a.cover(b)) } else { Err((a, b)) });
    let gaps = stretches.tuple_windows().map(|(left, right)| left.right..right.left).collect_vec();
    let mut edges: Vec<f32> = Vec::new();
    for (left, right) in labels.iter().tuple_windows() {
        let from = edges.last().copied().unwrap_or(f32::MIN);
        let mut between = gaps.iter().filter(|gap| gap.start >= left.area.right && gap.end <= right.area.left);
        let is_figures = |label: &Line| column_kind(&label.text) == ColumnKind::Figures;
        // A column does not end after the △ of a figure, or after the number of a name.
        let has_names = is_name(left) && !left.text.ends_with("コード");
        let is_content = |glyph: &Glyph| {
            if is_figures(left) { is_digit(glyph) } else { !has_names || glyph.character.is_alphabetic() }
        };
        let ends_content = |gap: &&Range<f32>| {
            glyphs.iter().any(|glyph| is_content(glyph) && (from..gap.start).contains(&glyph.area.centre()))
        };
        let is_before_unit = |gap: &&Range<f32>| {
            let mut next =
                glyphs.iter().filter(|glyph| (gap.end..gap.end + NARROWEST_GAP).contains(&glyph.area.left)).peekable();
            next.peek().is_some()
                && next.all(|glyph| "円千万百億".contains(glyph.character) && gap.end - gap.start < glyph.area.height())
        };
        let gap = if is_figures(right) && !is_figures(left) {
            between.max_by(|a, b| (a.end - a.start).total_cmp(&(b.end - b.start)))
        } else {
            between.clone().find(|gap| ends_content(gap) && !is_before_unit(gap)).or_else(|| between.next())
        };
        edges.push(gap.map_or(right.area.left - NARROWEST_GAP, |gap| gap.start.midpoint(gap.end)));
    }
    edges
}
