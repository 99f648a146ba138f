//! Finds the tables in a sheet: each header, under any titles and over any number of rows.

use std::ops::Range;

use itertools::Itertools;
use shingi_core::{FiscalYear, phrases};

use super::label::{Money, Role, SpeakerLabel};
use crate::budget::figure::Figure;
use crate::budget::limits::WIDEST_TABLE;
use crate::budget::name::{compact, is_blank, split_figure, tidy};
use crate::budget::source::{Row, Sheet, column_letter};
use crate::budget::tree::Rank;
use crate::budget::{BudgetProblem, Hints, TableUnit, caption};

/// No header has more rows.
const MOST_TIERS: usize = 5;
/// No header cell has more characters.
const LONGEST_LABEL: usize = 60;

/// A header and the rows under it.
pub(super) struct Block<'a> {
    /// The rows above the header, in a sheet's first block. Later titles end the body before.
    pub titles: &'a [Row],
    /// A label for every column; those of a table that stands beside this one are unknown.
    pub labels: Vec<SpeakerLabel>,
    pub body: &'a [Row],
}

/// How much a row must show to be taken for a header.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// It is the first row, as a PDF's frame has shown, with known words for a name and an amount.
    Framed,
    /// Known words for a name and for an amount.
    NameAndAmount,
    /// A known word for an amount, with text to its left in the next row.
    Amount,
}

/// The tables of a sheet.
pub(super) fn blocks<'a>(sheet: &'a Sheet, evidence: Evidence, hints: &Hints) -> Result<Vec<Block<'a>>, BudgetProblem> {
    let rows = &sheet.rows[..];
    let searched = if evidence == Evidence::Framed { rows.len().min(1) } else { rows.len() };
    let mut headers: Vec<(Range<usize>, Vec<SpeakerLabel>)> = Vec::new();
    let mut at = 0;
    while at < searched {
        let free_from = headers.last().map_or(0, |(tiers, _)| tiers.end);
        let Some((tiers, mut labels)) = header_at(rows, at, free_from, evidence, hints) else {
            at += 1;
            continue;
        };
        if let Some(column) = (WIDEST_TABLE..labels.len()).find(|&column| !labels[column].text.is_empty()) {
            return Err(BudgetProblem::TooWide { place: sheet.origin.place(&rows[at], column) });
        }
        labels.truncate(WIDEST_TABLE);
        at = tiers.end;
        headers.push((tiers, labels));
    }
    let ends = headers.iter().skip(1).map(|(tiers, _)| tiers.start).chain([rows.len()]).collect_vec();
    let blocks = headers.into_iter().zip(ends).enumerate().flat_map(|(index, ((tiers, labels), end))| {
        let (titles, body) = (&rows[..if index == 0 { tiers.start } else { 0 }], &rows[tiers.end..end]);
        side_by_side(labels).into_iter().map(move |labels| Block { titles, labels, body })
    });
    Ok(blocks.collect())
}

/// Whether `--column asked` names this column exactly, by header or letter.
pub(super) fn is_named(label: &SpeakerLabel, column: usize, asked: &str) -> bool {
    let asked = compact(asked);
    asked == compact(&label.text) || asked == label.stem || asked == column_letter(column).to_lowercase()
}

/// Whether `row` holds no amount. A bare 2000 is a year only beside a word that heads a level, or other years.
fn could_be_header(row: &Row) -> bool {
    let heads_years = |cell: &str| {
        let label = SpeakerLabel::new(cell.to_owned());
        label.is_plain_level() || label.role == Role::Year
    };
    let words = || row.filled().filter(|cell| Figure::parse(cell).is_none());
    has_only_labels(row) && (bare_years(row).next().is_none() || words().next().is_none() || words().any(heads_years))
}

fn has_only_labels(row: &Row) -> bool {
    row.filled()
        .all(|cell| cell.len() <= LONGEST_LABEL * 3 && (Figure::parse(cell).is_none() || bare_year(cell).is_some()))
}

fn bare_year(cell: &str) -> Option<FiscalYear> {
    Figure::parse(cell).filter(|_| !cell.contains([',', '，']))?;
    FiscalYear::parse(cell).filter(|&year| year >= caption::EARLIEST_BARE_YEAR)
}

fn bare_years(row: &Row) -> impl Iterator<Item = FiscalYear> {
    row.filled().filter_map(bare_year)
}

/// Whether `row` is an unknown word and then years that follow one another.
fn is_run_of_years(row: &Row) -> bool {
    let steps = bare_years(row).tuple_windows().map(|(left, right)| left.0.abs_diff(right.0));
    has_only_labels(row) && steps.dedup().eq([1])
}

fn role(cell: &str) -> Role {
    SpeakerLabel::new(cell.to_owned()).role
}

fn header_at(
    rows: &[Row],
    at: usize,
    free_from: usize,
    evidence: Evidence,
    hints: &Hints,
) -> Option<(Range<usize>, Vec<SpeakerLabel>)> {
    let first = &rows[at];
    let is_first_of_years = evidence == Evidence::Amount && free_from == 0 && is_run_of_years(first);
    if !(is_first_of_years || could_be_header(first)) || first.filled().next().is_none() {
        return None;
    }
    let name_column = first.cells.iter().position(|cell| matches!(role(cell), Role::Level(_)));
    if name_column.is_none() && evidence != Evidence::Amount || first.filled().count() < 2 && name_column.is_some() {
        return None;
    }
    // Under a header, 重点事業,2000 is a row, unless that header called its names so too.
    let earlier = &rows[free_from.saturating_sub(MOST_TIERS)..free_from];
    let is_repeated =
        name_column.is_some_and(|column| earlier.iter().any(|row| row.cell(column) == first.cell(column)));
    if free_from > 0 && bare_years(first).next().is_some() && !is_run_of_years(first) && !is_repeated {
        return None;
    }
    let is_lower_tier = |row: &&Row| {
        let under_name = row.cell(name_column.unwrap_or(0));
        let known = row.filled().filter(|cell| role(cell) != Role::Unknown).count();
        let continues_name = || {
            let label = SpeakerLabel::new(under_name.to_owned());
            label.is_plain_level() && bare_years(row).next().is_none()
                || under_name == first.cell(name_column.unwrap_or(0))
                || label.role == Role::Unused && known == row.filled().count()
        };
        evidence != Evidence::Framed
            && could_be_header(row)
            && row.filled().all(|cell| split_figure(cell).1.is_none())
            && known * 2 >= row.filled().count().max(1)
            && (is_blank(under_name) || continues_name())
    };
    let end = at + 1 + rows[at + 1..].iter().take(MOST_TIERS - 1).take_while(is_lower_tier).count();
    let start = at - usize::from(at > free_from && is_upper_tier(&rows[at - 1], first));
    let mut labels = labels(&rows[start..end]);
    for (column, label) in labels.iter_mut().enumerate() {
        let is_asked = hints.column.as_ref().is_some_and(|asked| is_named(label, column, asked));
        if is_asked && matches!(label.role, Role::Unknown | Role::Unused) && !label.text.is_empty() {
            label.role = Role::Money(Money::Amount);
        }
    }
    let amount = labels.iter().position(SpeakerLabel::is_money)?;
    if !labels.iter().any(|label| label.rank().is_some()) {
        let next = rows[end..].iter().find(|row| row.filled().next().is_some())?;
        let is_text = |&column: &usize| !is_blank(next.cell(column)) && Figure::parse(next.cell(column)).is_none();
        let preference = |&column: &usize| {
            [Role::Unknown, Role::Description, Role::Explanation, Role::Department, Role::Account]
                .iter()
                .position(|&role| role == labels[column].role)
        };
        let name = (0..amount).filter(is_text).filter(|column| preference(column).is_some()).min_by_key(preference);
        Figure::parse(next.cell(amount)).filter(|_| evidence == Evidence::Amount)?;
        labels[name?].role = Role::Level(Rank::Project);
    }
    // Rows of a body may hold the words too: 一般事業 with the note 予算の範囲内.
    let known = labels.iter().filter(|label| label.role != Role::Unknown).count();
    let is_plain_amount =
        |label: &SpeakerLabel| label.is_money() && phrases!("予算額 金額 事業費 年度 決算額 補正額").ends(&label.stem);
    let is_plain = free_from == 0
        || known * 3 >= labels.iter().filter(|label| !label.text.is_empty()).count() * 2
            && labels.iter().any(|label| label.is_plain_level() || is_plain_amount(label));
    is_plain.then_some((start..end, labels))
}

/// Whether `row`, which names no level, groups the columns of the `header` under it.
fn is_upper_tier(row: &Row, header: &Row) -> bool {
    let is_unit = |cell: &str| cell.contains("単位") || TableUnit::fills(cell);
    let groups = row.cells.iter().positions(|cell| !is_blank(cell) && !is_unit(cell)).collect_vec();
    let is_group = |&column: &usize| {
        let cell = compact(row.cell(column));
        let is_over_names = matches!(role(header.cell(column)), Role::Level(_));
        cell.chars().count() <= 16
            && if is_over_names {
                groups.len() > 1 && caption::side(&cell).is_some()
            } else {
                Some(column) > header.cells.iter().position(|cell| !is_blank(cell)) && role(&cell) != Role::Unknown
            }
    };
    could_be_header(row) && !groups.is_empty() && groups.iter().all(is_group)
}

/// Joins the tiers of each column. A cell heads the blank ones to its right while they have labels under them.
fn labels(tiers: &[Row]) -> Vec<SpeakerLabel> {
    let width = tiers.iter().map(|tier| tier.cells.len()).max().unwrap_or(0);
    let own = |tier: usize, column: usize| {
        let cell = tiers[tier].cell(column).trim();
        Some(cell).filter(|cell| !cell.is_empty() && (tier == 0 || *cell != tiers[tier - 1].cell(column).trim()))
    };
    let is_unit = |cell: &str| {
        TableUnit::stated_in(cell).is_some()
            && (cell.contains("単位") || cell.chars().count() <= 5)
            && !cell.contains('額')
    };
    let mut parts: Vec<Vec<String>> = vec![Vec::new(); width];
    for tier in 0..tiers.len() {
        let mut group = None;
        for (column, parts) in parts.iter_mut().enumerate() {
            let has_lower = (tier + 1..tiers.len()).any(|lower| own(lower, column).is_some_and(|cell| !is_unit(cell)));
            let is_free = tiers[tier].cell(column).trim().is_empty() && has_lower;
            let cell = own(tier, column).or(group.filter(|_| is_free));
            group = cell.filter(|_| has_lower);
            parts.extend(cell.map(|cell| {
                if is_unit(cell) && !cell.contains(['(', '（']) { format!("（{}）", tidy(cell)) } else { tidy(cell) }
            }));
        }
    }
    parts.into_iter().map(|parts| SpeakerLabel::new(parts.join(" "))).collect()
}

/// Splits `款, 金額, 款, 金額` into a table for each half.
fn side_by_side(labels: Vec<SpeakerLabel>) -> Vec<Vec<SpeakerLabel>> {
    let second = labels.iter().find(|label| label.rank().is_some()).and_then(|first| {
        let amount = labels.iter().position(SpeakerLabel::is_money)?;
        let has_levels = labels.iter().any(|label| label.rank().is_some_and(|rank| rank != Rank::Outline));
        // After a 目, a second 区分 is that of the 節.
        (amount..labels.len()).find(|&column| {
            labels[column].role == first.role
                && labels[column].stem == first.stem
                && (first.rank() != Some(Rank::Outline) || !has_levels)
        })
    });
    let Some(second) = second.filter(|&second| labels[second..].iter().any(SpeakerLabel::is_money)) else {
        return vec![labels];
    };
    let hidden = std::iter::repeat_n(SpeakerLabel::new(String::new()), second);
    let mut tables = side_by_side(hidden.chain(labels[second..].iter().cloned()).collect());
    tables.insert(0, labels[..second].to_vec());
    tables
}
