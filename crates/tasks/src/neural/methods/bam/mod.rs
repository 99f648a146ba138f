//! The two published systems for budget arguments.

mod ibrk;
mod ibrk_data;
mod jrird;

use std::sync::Arc;

use shingi_core::text::sentences;
use shingi_core::{Budget, BudgetItem, Span};

pub(super) use ibrk::Ibrk;
pub(super) use jrird::Jrird;

use crate::bam::Input;

/// The text that an amount stands in, and its place there. One that its speech does not hold stands alone.
fn located(input: &Input) -> (&str, Span) {
    if input.span.is_empty() {
        (&input.expression, Span::new(0, input.expression.len()))
    } else {
        (&input.meeting.speeches[input.speech].text, input.span)
    }
}

fn share_a_text(a: &Input, b: &Input) -> bool {
    Arc::ptr_eq(&a.meeting, &b.meeting) && a.speech == b.speech && !a.span.is_empty() && !b.span.is_empty()
}

/// Every place where the speech has this amount's string, other than as the end of a longer number.
fn occurrences(input: &Input) -> Vec<Span> {
    let (text, own) = located(input);
    let in_number = |c: char| c.is_numeric() || "〇一二三四五六七八九十百千万億兆,，.．".contains(c);
    let found = text.match_indices(own.slice(text)).map(|(at, found)| Span::new(at, at + found.len()));
    let others = found.filter(|span| *span != own && !text[..span.start].ends_with(in_number));
    std::iter::once(own).chain(others).collect()
}

/// The sentence of `text` that holds `span`, with `around` more on either side.
fn surroundings(text: &str, span: Span, around: usize) -> Span {
    let all = sentences(text);
    let own = all.partition_point(|sentence| sentence.end <= span.start);
    all.iter()
        .take(own + around + 1)
        .skip(own.saturating_sub(around))
        .fold(span, |whole, &sentence| whole.cover(sentence))
}

/// The rows of the government and the fiscal year that an amount's meeting debates.
fn rows_for<'a>(input: &Input, budget: &'a Budget) -> Vec<&'a BudgetItem> {
    let (government, year) = (&input.meeting.government, input.meeting.budget_year());
    let same_year = |row: &BudgetItem| row.year.zip(year).is_none_or(|(ours, theirs)| ours == theirs);
    let fits = |row: &&BudgetItem| row.linkable && row.government.same_as(government) != Some(false) && same_year(row);
    budget.items.iter().filter(fits).collect()
}
