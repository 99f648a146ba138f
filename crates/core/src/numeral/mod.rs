//! Numbers as Japanese writes them: `1,342億`, `二百五三万`, `二・五`, `数十万`.

mod split;
mod symbol;
mod value;

pub use value::Decimal;

use crate::Span;
use symbol::Symbol;

/// No number is longer, so a longer run of numeral characters is read in parts.
const LONGEST_RUN: usize = 160;

/// A number in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// Where it stands, without any counter or unit after it.
    pub span: Span,
    /// What it comes to.
    pub value: Value,
}

/// What a written number comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// One value.
    Exact(Decimal),
    /// Not one value: `二、三万`, `数十万`.
    Vague,
    /// Not a possible number: `3千4500`.
    Malformed,
}

impl Value {
    /// The value, if it is one whole number.
    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Exact(value) => value.integer(),
            Self::Vague | Self::Malformed => None,
        }
    }
}

/// Every number in `text`. This goes by characters alone, so the 一 of 一般 and the 千 of 千葉 are
/// among them: callers look at what follows.
pub fn numbers(text: &str) -> Vec<Number> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(skipped) = text[from..].find(|c| Symbol::of(c).is_some_and(Symbol::can_open)) {
        let start = from + skipped;
        let run: usize =
            text[start..].chars().take(LONGEST_RUN).take_while(|&c| Symbol::of(c).is_some()).map(char::len_utf8).sum();
        from = start + run;
        split::into_numbers(text, Span::new(start, from), &mut found);
    }
    found
}

/// The numbers in the run of numeral characters, separators and spaces that ends `text`.
pub fn trailing_numbers(text: &str) -> Vec<Number> {
    let run = text.char_indices().rev().take(LONGEST_RUN).take_while(|&(_, c)| Symbol::of(c).is_some()).last();
    let mut found = Vec::new();
    if let Some((start, _)) = run {
        split::into_numbers(text, Span::new(start, text.len()), &mut found);
    }
    found
}

/// The number that ends `text`, white space aside.
pub fn number_before(text: &str) -> Option<Number> {
    let text = text.trim_end();
    trailing_numbers(text).pop().filter(|number| number.span.end == text.len())
}

/// The number that starts `text`, white space aside.
pub fn number_after(text: &str) -> Option<Number> {
    let window = crate::text::head(text, 40);
    let start = window.len() - window.trim_start().len();
    window[start..].chars().next().and_then(Symbol::of)?;
    numbers(window).into_iter().next().filter(|number| number.span.start == start)
}

/// The value of `text`, if all of it is one whole number.
pub fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim();
    number_before(text).filter(|number| number.span.start == 0)?.value.integer()
}
