//! How a spoken figure relates to a row's.

use shingi_core::amount::Qualifier;
use shingi_core::{Amount, Yen};

use crate::mention::Agreement;

/// The figures of one row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figures {
    pub yen: Option<Yen>,
    pub last_year: Option<Yen>,
    pub change: Option<Yen>,
}

impl Agreement {
    /// How `amount` relates to the figures that `row` itself states.
    pub fn of(amount: Amount, row: &shingi_core::BudgetItem) -> Self {
        Figures { yen: row.yen, last_year: row.last_year, change: row.change }.agreement(amount)
    }
}

impl Figures {
    /// An exact match with any figure comes before a rounded one.
    #[inline]
    pub fn agreement(self, amount: Amount) -> Agreement {
        let Some(Yen(spoken)) = amount.yen else { return Agreement::OtherFigure };
        let change = self.change.or_else(|| Some(Yen(self.yen?.0.checked_sub(self.last_year?.0)?)));
        // A fall is mostly spoken without its sign: 600万円の減.
        let change = change.filter(|change| change.0 != 0).map(|change| match spoken < 0 {
            true => change,
            false => Yen(change.0.saturating_abs()),
        });
        // Most rows are nowhere near, and this is asked of hundreds for each amount.
        let is_near = |figure: Option<Yen>| figure.is_some_and(|it| it.0.abs_diff(spoken) <= spoken.unsigned_abs() / 5);
        if !(is_near(self.yen) || is_near(self.last_year) || is_near(change)) {
            return Agreement::OtherFigure;
        }
        let exact = [(self.yen, Agreement::Equal), (self.last_year, Agreement::LastYear), (change, Agreement::Change)];
        let rounded = [(self.yen, Agreement::Rounded), exact[1], exact[2]];
        let rounds = |figure: Yen| rounds_to(figure.0, spoken, amount.qualifier);
        let found = exact.iter().find(|(figure, _)| *figure == amount.yen);
        let found = found.or_else(|| rounded.iter().find(|(figure, _)| figure.is_some_and(rounds)));
        found.map_or(Agreement::OtherFigure, |&(_, agreement)| agreement)
    }
}

/// How many digits of a sum are left without its closing zeros.
pub(crate) fn significant_digits(yen: Yen) -> u32 {
    let size = yen.0.unsigned_abs();
    (size / last_place(size)).checked_ilog10().map_or(0, |log| log + 1)
}

/// The place value of the last digit that is not zero.
fn last_place(size: u64) -> u64 {
    (0..19)
        .map(|power| 10_u64.pow(power))
        .take_while(|&place| size > 0 && size.is_multiple_of(place))
        .last()
        .unwrap_or(1)
}

/// Whether a speaker could get `spoken` by rounding or cutting `figure` at its last digit.
fn rounds_to(figure: i64, spoken: i64, qualifier: Option<Qualifier>) -> bool {
    if figure.signum() != spoken.signum() {
        return false;
    }
    let (figure, spoken) = (figure.unsigned_abs(), spoken.unsigned_abs());
    let (gap, is_above) = (figure.abs_diff(spoken), figure > spoken);
    // A bare 1億円 does not stand for 1億4,000万円, though the digits would allow it.
    if gap > spoken / if qualifier.is_some() { 5 } else { 20 } {
        return false;
    }
    let place = last_place(spoken);
    match qualifier {
        Some(Qualifier::JustOver | Qualifier::AtLeast) => is_above && gap < place,
        Some(Qualifier::JustUnder | Qualifier::AtMost) => !is_above && gap < place,
        Some(Qualifier::About) | None => gap <= place / 2 || (is_above && gap < place),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_zeros_are_not_significant() {
        assert_eq!([0, 7, 30_000, -1_050_000, i64::MIN].map(|yen| significant_digits(Yen(yen))), [0, 1, 1, 3, 19]);
    }
}
