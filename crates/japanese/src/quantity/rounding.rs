//! Whether one quantity says what another does.

use shingi_core::amount::Qualifier::{About, AtLeast, AtMost, JustOver, JustUnder};

use super::value::{Quantity, Unit};

/// A rounded figure may be this far from the true one, as a share of it.
const WIDEST_ROUNDING: f64 = 0.1;
/// A figure that was already rounded may move only this much further.
const WIDEST_SECOND_ROUNDING: f64 = 0.02;
/// With 約, a figure may be cut instead of rounded if that moves it no further.
const WIDEST_CUT: f64 = 0.01;
/// The error of floating point, as a share.
const NOISE: f64 = 1e-14;
/// Without 約, a sum is commonly given in whole 億 from 100億 on, and in whole 万 from 1,000万 on.
const SILENT_ROUNDINGS: [(f64, f64); 2] = [(1e10, 1e8), (1e7, 1e4)];

impl Quantity {
    /// Whether it has the sign, unit and value of `original`, or an honest rounding of that, and keeps its 以上 or 以下.
    pub fn restates(&self, original: &Self) -> bool {
        let (Some(ours), Some(exact)) = (self.value, original.value) else {
            return self.value == original.value && self.unit == original.unit;
        };
        let keeps_bound = match (original.bound, self.bound) {
            (Some(AtLeast), bound) => matches!(bound, Some(AtLeast | JustOver)),
            (Some(AtMost), bound) => matches!(bound, Some(AtMost | JustUnder)),
            (Some(JustOver), Some(JustUnder | AtMost)) | (Some(JustUnder), Some(JustOver | AtLeast)) => false,
            _ => true,
        };
        // マイナス5% and 5%の減 are one fall.
        let falls_alike = self.change.is_some() && self.change == original.change;
        if !self.unit.fits(original.unit) || !keeps_bound || ours * exact < 0.0 && !falls_alike {
            return false;
        }
        let (ours, exact) = (ours.abs(), exact.abs());
        let (gap, step) = ((ours - exact).abs(), last_place(ours));
        if gap <= exact * NOISE {
            return true;
        }
        let widest = if original.bound == Some(About) { WIDEST_SECOND_ROUNDING } else { WIDEST_ROUNDING };
        let is_rounder = step > last_place(exact) && gap <= exact * widest;
        let is_silently_rounded = |&(least, place): &(f64, f64)| {
            let is_usual = ours >= least && ours % place == 0.0 && (self.unit == Unit::Yen || place > 1e4);
            is_usual && (gap < place / 2.0 || ours < exact && gap < place)
        };
        (self.unit == original.unit && !self.unit.is_name() && is_rounder)
            && match self.bound {
                None => SILENT_ROUNDINGS.iter().any(is_silently_rounded),
                Some(About) => gap <= step / 2.0 || ours < exact && gap < step && gap <= exact * WIDEST_CUT,
                Some(JustOver | AtLeast) => ours < exact && gap < step,
                Some(JustUnder | AtMost) => ours > exact && gap < step,
            }
    }
}

/// The place of the last digit that is not zero: 100 for 2,300.
fn last_place(value: f64) -> f64 {
    let divides = |place: &f64| value >= *place && ((value / place).round() * place - value).abs() <= value * NOISE;
    (-4..16).rev().map(|power| 10_f64.powi(power)).find(divides).unwrap_or(1e-5)
}
