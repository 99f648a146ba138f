//! The arithmetic of one number, in integers throughout.

use std::fmt;

use super::Value;
use super::symbol::Symbol;
use crate::Span;

const PLACES: u32 = 12;
const ONE: i128 = 10_i128.pow(PLACES);

/// An exact decimal of up to twelve places. Equal values compare equal however they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i128);

impl Decimal {
    /// The value, if it is whole and fits.
    pub fn integer(self) -> Option<i64> {
        (self.0 % ONE == 0).then(|| i64::try_from(self.0 / ONE).ok())?
    }

    /// The nearest floating-point value.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }
}

/// Plain Arabic digits: `2500`, `2.5`.
impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{}.{:012}", self.0 / ONE, self.0 % ONE);
        out.write_str(digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A digit, unit or stand-in for a digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub symbol: Symbol,
    pub span: Span,
    /// How it attaches to the figure before.
    pub join: Join,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Join {
    Tight,
    /// White space after a unit, as in `3億 5,280万`.
    Gap,
    Point,
    /// The comma of `二、三万`.
    Or,
    /// The comma of `1,23`.
    Misplaced,
    Apart,
}

impl Join {
    /// Whether a number may end here when reading on makes no sense.
    pub(super) fn is_optional(self) -> bool {
        matches!(self, Self::Gap | Self::Point)
    }
}

pub(super) fn of(figures: &[Figure]) -> Value {
    let joined = |join: Join| figures[1..].iter().any(|figure| figure.join == join);
    if joined(Join::Misplaced) {
        Value::Malformed
    } else if joined(Join::Or)
        || figures.iter().any(|figure| figure.symbol == Symbol::Some)
        || has_either_digit(figures)
    {
        Value::Vague
    } else {
        exact(figures).map_or(Value::Malformed, |value| Value::Exact(Decimal(value)))
    }
}

/// 二三百 is "two or three hundred".
fn has_either_digit(figures: &[Figure]) -> bool {
    matches!(figures, [low, high, unit, ..] if high.join != Join::Point && matches!(
        (low.symbol, high.symbol, unit.symbol),
        (Symbol::Kanji(low), Symbol::Kanji(high), Symbol::Small(_)) if high == low + 1
    ))
}

/// Terms that must each be smaller than the unit before.
#[derive(Default)]
struct Terms {
    sum: Option<i128>,
    last_power: Option<u32>,
}

impl Terms {
    fn add(&mut self, coefficient: i128, power: u32) -> Option<()> {
        let term = coefficient.checked_mul(10_i128.pow(power))?;
        if self.last_power.is_some_and(|last| power >= last || term >= ONE * 10_i128.pow(last)) {
            return None;
        }
        *self = Self { sum: Some(self.sum.unwrap_or(0).checked_add(term)?), last_power: Some(power) };
        Some(())
    }
}

fn exact(figures: &[Figure]) -> Option<i128> {
    let (mut whole, mut section) = (Terms::default(), Terms::default());
    let mut rest = figures;
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.iter().take_while(|figure| figure.symbol.digit().is_some()).count());
        let opens_number = rest.len() == figures.len();
        let coefficient = if digits.is_empty() { None } else { Some(positional(digits, opens_number)?) };
        let after = &after[after.iter().take_while(|figure| figure.symbol == Symbol::Over).count()..];
        let unit = after.first().map(|figure| figure.symbol);
        if let Some(Symbol::Small(power)) = unit {
            // 二十・三十 lists two numbers.
            if !opens_number && digits.first().is_some_and(|digit| digit.join == Join::Point) {
                return None;
            }
            section.add(coefficient.unwrap_or(ONE), power)?;
        } else if let Some(ones) = coefficient {
            section.add(ones, 0)?;
        }
        if let Some(Symbol::Big(power)) = unit {
            whole.add(std::mem::take(&mut section).sum?, power)?;
        }
        rest = after.get(1..).unwrap_or_default();
    }
    if let Some(ones) = section.sum {
        whole.add(ones, 0)?;
    }
    whole.sum
}

fn positional(digits: &[Figure], opens_number: bool) -> Option<i128> {
    let mut value: i128 = 0;
    let mut place: Option<i128> = None;
    for (index, figure) in digits.iter().enumerate() {
        if figure.join == Join::Point && (index > 0 || !opens_number) && place.replace(ONE).is_some() {
            return None;
        }
        let digit = i128::from(figure.symbol.digit()?);
        value = match &mut place {
            None => value.checked_mul(10)?.checked_add(digit * ONE)?,
            Some(1) => return None,
            Some(place) => {
                *place /= 10;
                value.checked_add(digit * *place)?
            }
        };
    }
    Some(value)
}
