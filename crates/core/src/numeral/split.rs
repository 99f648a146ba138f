//! Decides where one number ends and the next begins in a run such as `30万、1億 2,000万`.

use super::symbol::Symbol;
use super::value::{self, Figure, Join};
use super::{Number, Value};
use crate::Span;
use crate::lists::number::WORD_ENDINGS;

/// What stands between two figures.
#[derive(Clone, Copy, Default)]
struct Gap {
    mark: Option<Symbol>,
    marks: usize,
    space: bool,
    line_break: bool,
}

pub(super) fn into_numbers(text: &str, run: Span, found: &mut Vec<Number>) {
    let figures = figures(text, run);
    let mut start = 0;
    while start < figures.len() {
        if !opens_number(text, &figures[start..]) {
            start += 1;
            continue;
        }
        let rest = &figures[start..];
        let reach = 1 + rest[1..].iter().take_while(|figure| figure.join != Join::Apart).count();
        // The longest reading that makes sense wins; failing that, the shortest is malformed.
        let mut reading = (reach, Value::Malformed);
        for end in (1..=reach).rev().filter(|&end| end == reach || rest[end].join.is_optional()) {
            reading = (end, value::of(&rest[..end]));
            if reading.1 != Value::Malformed {
                break;
            }
        }
        let (end, value) = reading;
        found.push(Number { span: rest[0].span.cover(rest[end - 1].span), value });
        start += end;
    }
}

fn opens_number(text: &str, figures: &[Figure]) -> bool {
    let next = figures.get(1).filter(|next| next.join != Join::Apart);
    let ends_word = || WORD_ENDINGS.ends(&text[..figures[0].span.end]);
    match figures[0].symbol {
        Symbol::Circle => next.is_some_and(|next| next.join == Join::Point),
        Symbol::Some => next.is_some_and(|next| next.symbol.unit().is_some()) && !ends_word(),
        Symbol::Arabic(_) => true,
        // Outside the formal 参千 and 参万, 参 nearly always starts a word.
        Symbol::Kanji(3) if figures[0].span.slice(text) != "三" => {
            next.is_some_and(|next| next.symbol.unit().is_some()) && !ends_word()
        }
        symbol => symbol.can_open() && !ends_word(),
    }
}

fn figures(text: &str, run: Span) -> Vec<Figure> {
    let (mut figures, mut gaps) = (Vec::with_capacity(run.len()), Vec::with_capacity(run.len()));
    let mut gap = Gap::default();
    for (at, c) in run.slice(text).char_indices() {
        match Symbol::of(c) {
            Some(Symbol::Space) => gap.space = true,
            Some(Symbol::LineBreak) => gap.line_break = true,
            Some(symbol) if symbol.is_separator() => (gap.mark, gap.marks) = (Some(symbol), gap.marks + 1),
            Some(symbol) => {
                let span = Span::new(at, at + c.len_utf8()).shifted(run.start);
                figures.push(Figure { symbol, span, join: Join::Apart });
                gaps.push(std::mem::take(&mut gap));
            }
            None => {}
        }
    }
    for index in 1..figures.len() {
        figures[index].join = join(&figures, &gaps, index);
    }
    if figures.iter().any(|figure| figure.join == Join::Point) {
        join_groups_after_points(text, &mut figures);
    }
    figures
}

/// A number has one decimal point at most, so those of `1.234.567` part thousands.
fn join_groups_after_points(text: &str, figures: &mut [Figure]) {
    let are_joined = |a: &Figure, b: &Figure| {
        a.symbol.is_arabic() && b.symbol.is_arabic() && matches!(b.join, Join::Tight | Join::Point)
    };
    for digits in figures.chunk_by_mut(are_joined) {
        let written = digits[0].span.cover(digits[digits.len() - 1].span).slice(text);
        let lengths: Vec<usize> = written.split(['.', '．']).map(|group| group.chars().count()).collect();
        if lengths.len() > 2 && lengths[0] <= 3 && lengths[1..].iter().all(|&length| length == 3) {
            digits[1..].iter_mut().for_each(|digit| digit.join = Join::Tight);
        }
    }
}

/// How figure `index` attaches to the one before.
fn join(figures: &[Figure], gaps: &[Gap], index: usize) -> Join {
    let (left, right, gap) = (figures[index - 1].symbol, figures[index].symbol, gaps[index]);
    let both_digits = left.digit().is_some() && right.digit().is_some();
    let digit_at_all = |symbol: Symbol| symbol.digit().is_some();
    if gap.marks > 1 || (both_digits && left.is_arabic() != right.is_arabic()) {
        return Join::Apart;
    }
    match gap.mark {
        None if right == Symbol::Circle && !digit_at_all(left) => Join::Apart,
        None if left == Symbol::Over && right.unit().is_none() => Join::Apart,
        None if right == Symbol::Some && (gap.space || digit_at_all(left)) => Join::Apart,
        None if both_digits && gap.space => Join::Apart,
        None if (gap.space || gap.line_break) && left.unit().is_some() && right.unit() <= left.unit() => Join::Gap,
        None => Join::Tight,
        Some(Symbol::Comma | Symbol::Pause) if both_digits => comma_between_digits(figures, gaps, index),
        Some(Symbol::Comma | Symbol::Pause) => {
            // 二十、三十万: the same small unit twice, one step apart.
            match (figures[..index].last_chunk(), figures[index..].first_chunk()) {
                (Some([low, unit]), Some([high, again]))
                    if matches!(unit.symbol, Symbol::Small(_))
                        && unit.symbol == again.symbol
                        && is_next_digit(low, high)
                        && low.join == Join::Apart =>
                {
                    Join::Or
                }
                _ => Join::Apart,
            }
        }
        Some(Symbol::SpokenPoint) if right.is_arabic() => Join::Apart,
        Some(_) if !gap.space && digit_at_all(right) && (digit_at_all(left) || matches!(left, Symbol::Small(_))) => {
            Join::Point
        }
        Some(_) => Join::Apart,
    }
}

fn is_next_digit(low: &Figure, high: &Figure) -> bool {
    low.symbol.digit().is_some_and(|low| Some(low + 1) == high.symbol.digit())
}

fn comma_between_digits(figures: &[Figure], gaps: &[Gap], index: usize) -> Join {
    let is_digit = |at: usize| figures[at].symbol.digit().is_some();
    let unbroken = |at: usize| gaps[at].mark.is_none() && !gaps[at].space;
    let after = 1 + (index + 1..figures.len()).take_while(|&at| is_digit(at) && unbroken(at)).count();
    let before = 1 + (1..index).rev().take_while(|&at| is_digit(at - 1) && unbroken(at)).count();
    let right = figures[index].symbol;
    let plain_comma = gaps[index].mark == Some(Symbol::Comma) && (!gaps[index].space || gaps[index].line_break);
    // 100、200円 lists two sums, while 1、200円 and 100、000円 are one.
    let cannot_be_list = before < 3 || right.digit() == Some(0) || !right.is_arabic();
    if after == 3 && (plain_comma || cannot_be_list) {
        Join::Tight
    } else if after == 1 && is_next_digit(&figures[index - 1], &figures[index]) {
        Join::Or
    } else if plain_comma && right.is_arabic() && !is_grouped_from(figures, gaps, index + after) {
        Join::Misplaced
    } else {
        Join::Apart
    }
}

/// Whether a grouping comma follows, as in `第2，3,000万円`, where the first comma is punctuation.
fn is_grouped_from(figures: &[Figure], gaps: &[Gap], index: usize) -> bool {
    figures.get(index).is_some_and(|figure| figure.symbol.is_arabic()) && gaps[index].mark == Some(Symbol::Comma)
}
