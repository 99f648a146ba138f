//! Finds the quantities of a sentence, each with its value, unit and bound.

use std::cmp::Reverse;
use std::sync::LazyLock;

use shingi_core::amount::{self, Affixes, Kind, Qualifier};
use shingi_core::numeral::{self, Number, Value};
use shingi_core::text::{Normalized, Pos, Script, fold, head};
use shingi_core::{Date, Span, date};

use super::value::{Quantity, Unit};
use crate::lists::quantity::{ABOUT, AT_LEAST, AT_MOST, IDIOMS, JUST_UNDER, ROUGHLY};
use crate::token::Token;
use crate::words;

/// No unit or idiom has more characters.
const LONGEST_WORD: usize = 8;

/// Each spelling of a unit with what it multiplies by, longest first.
static UNITS: LazyLock<Vec<(&str, Unit, f64)>> = LazyLock::new(|| {
    let mut units = Vec::new();
    for [name, scale, spellings] in words::rows(include_str!("../../words/units.txt")) {
        let unit = match name[0] {
            "yen" => Unit::Yen,
            "percent" => Unit::Percent,
            "year" => Unit::Year,
            "month" => Unit::Month,
            "day" => Unit::Day,
            "label" => Unit::Label,
            "things" => Unit::Things,
            usual => Unit::Measure(usual),
        };
        units.extend(spellings.into_iter().map(|it| (it, unit, scale[0].parse().expect("a scale"))));
    }
    units.sort_by_key(|(spelling, ..)| Reverse(spelling.len()));
    units
});

/// The quantities of the `sentence` of the document's `text`, in order and without overlap.
pub(crate) fn find(text: &str, sentence: Span, tokens: &[Token]) -> Vec<Quantity> {
    let reader = Reader { text: sentence.slice(text), offset: sentence.start, tokens };
    let mut found: Vec<_> = reader.yen().chain(reader.years()).collect();
    found.sort_by_key(|quantity| quantity.span);
    let known = found.len();
    for number in numeral::numbers(reader.text) {
        let next = found[..known].partition_point(|it| it.span.end <= number.span.start);
        let is_read = |quantity: &Quantity| quantity.span.overlaps(number.span);
        if !found[..known].get(next).is_some_and(is_read) && !found.last().is_some_and(is_read) {
            found.extend(reader.with_unit(number));
        }
    }
    found.sort_by_key(|quantity| quantity.span);
    found.dedup_by(|next, last| next.span.overlaps(last.span));
    for quantity in &mut found {
        quantity.bound = quantity.bound.or_else(|| reader.bound_in_words(quantity));
        (quantity.span, quantity.number) =
            (quantity.span.shifted(reader.offset), quantity.number.shifted(reader.offset));
    }
    found
}

/// One sentence. Spans count from its start, but those of `tokens` from `offset` bytes before.
struct Reader<'a> {
    text: &'a str,
    offset: usize,
    tokens: &'a [Token],
}

impl Reader<'_> {
    fn yen(&self) -> impl Iterator<Item = Quantity> {
        let sums = amount::amounts(self.text).into_iter();
        sums.filter(|it| matches!(it.kind, Kind::Yen | Kind::Vague | Kind::Malformed)).map(|amount| {
            let written = amount.span.slice(self.text);
            let numbers = numeral::numbers(written);
            let Some((first, last)) = numbers.first().zip(numbers.last()) else { return amount.into() };
            let end = written.rfind('円').map_or(last.span.end, |at| at + '円'.len_utf8());
            Quantity { number: Span::new(first.span.start.min(end), end).shifted(amount.span.start), ..amount.into() }
        })
    }

    fn years(&self) -> impl Iterator<Item = Quantity> {
        // Any day shows where 来年度 stands. 前年度 counts from the year under discussion, so no day dates it.
        let years = date::years(self.text, Some(Date::ZERO)).into_iter().map(|year| year.span);
        years
            .filter(|year| !year.slice(self.text).starts_with(['前', '翌']) && self.is_boundary(year.start))
            .map(|year| Quantity::new(year, None, Unit::Year).dated(self.text, None))
    }

    fn with_unit(&self, number: Number) -> Option<Quantity> {
        let (before, written) = (&self.text[..number.span.start], number.span.slice(self.text));
        let counter = self.counter(number.span.end);
        let mut end = counter.map_or(number.span.end, |(end, ..)| end);
        let counts_things = self.token_at(number.span.end).is_some_and(|next| {
            next.pos == Pos::Noun && next.is_content() && next.span.start == self.offset + number.span.end
        });
        let mut value = exact(number);
        let numerator = self.text[number.span.end..].strip_prefix("分の").and_then(numeral::number_after);
        let unit = if let Some(numerator) = numerator {
            end = number.span.end + "分の".len() + numerator.span.end;
            value = exact(numerator).zip(value.filter(|&it| it > 0.0)).map(|(part, whole)| 100.0 * part / whole);
            Unit::Percent
        } else if !self.is_number(number.span, end, counts_things) {
            return None;
        } else if before.ends_with('第') {
            Unit::Label
        } else if let Some((_, unit, scale)) = counter {
            // The era of 31年度 depends on when it was said.
            value = value.filter(|_| unit != Unit::Year).map(|value| value * scale);
            unit
        } else if written.ends_with(['億', '兆']) && !counts_things {
            Unit::Yen
        } else if counts_things || self.text[end..].starts_with('の') {
            Unit::Things
        } else {
            Unit::Bare
        };
        let quantity = Quantity::new(Span::new(number.span.start, end), value, unit);
        if unit.is_name() {
            return Some(quantity);
        }
        let Affixes { span, is_negative, qualifier } = Affixes::around(self.text, quantity.span);
        Some(Quantity { span, value: value.map(|it| if is_negative { -it } else { it }), bound: qualifier, ..quantity })
    }

    /// The end, unit and scale of the counter at `start`.
    fn counter(&self, start: usize) -> Option<(usize, Unit, f64)> {
        let after = Normalized::new(head(&self.text[start..], LONGEST_WORD));
        let &(spelling, unit, scale) = UNITS.iter().find(|(spelling, ..)| after.text().starts_with(spelling))?;
        let end = start + after.source_span(Span::new(0, spelling.len())).end;
        // The 本 of 3本部 is no unit.
        (unit != Unit::Things || self.is_boundary(end)).then_some((end, unit, scale))
    }

    /// Whether the numerals at `span`, whose counter runs to `end`, are a number and not part of a word.
    fn is_number(&self, span: Span, end: usize, counts_things: bool) -> bool {
        let (before, written) = (&self.text[..span.start], span.slice(self.text));
        let Some(token) = self.token_at(span.start) else { return false };
        let is_word_of_its_own = self.is_boundary(span.start)
            && token.detail != "固有名詞"
            && (end > span.end && self.is_boundary(end)
                || token.detail == "数" && (written != "一" || counts_things) && self.is_boundary(span.end));
        let is_plain = written.contains(|c| Script::of(c) == Script::Digit)
            || self.text[span.end..].starts_with(['%', '％'])
            || is_word_of_its_own;
        let is_idiom = IDIOMS.starts(&fold(head(&self.text[span.start..], LONGEST_WORD)))
            || written == "一" && IDIOMS.ends(&self.text[..end]);
        let is_minutes = written == "十" && before.ends_with(['約', '時']);
        is_plain && (!is_idiom || is_minutes || before.ends_with('第'))
    }

    fn bound_in_words(&self, quantity: &Quantity) -> Option<Qualifier> {
        let (before, after) = (&self.text[..quantity.span.start], &self.text[quantity.span.end..]);
        let lists = [
            (ABOUT, Qualifier::About),
            (JUST_UNDER, Qualifier::JustUnder),
            (AT_LEAST, Qualifier::AtLeast),
            (AT_MOST, Qualifier::AtMost),
        ];
        let bound = lists.iter().find(|(words, _)| words.starts(after)).map(|&(_, bound)| bound);
        bound.or(ROUGHLY.ends(before).then_some(Qualifier::About)).filter(|_| !quantity.unit.is_name())
    }

    /// The token that holds the byte `at`, or else the next.
    fn token_at(&self, at: usize) -> Option<&Token> {
        self.tokens.get(self.tokens.partition_point(|token| token.span.end <= self.offset + at))
    }

    fn is_boundary(&self, at: usize) -> bool {
        self.token_at(at).is_none_or(|token| token.span.start >= self.offset + at)
    }
}

fn exact(number: Number) -> Option<f64> {
    match number.value {
        Value::Exact(value) => Some(value.to_f64()),
        Value::Vague | Value::Malformed => None,
    }
}
