//! How far figures that were rounded one by one may be from their total.

use shingi_core::Yen;

use super::TableUnit;

/// What a file shows of how its figures were rounded.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounding {
    /// The yen that the last digit of the most exact figure counts.
    step: Option<i64>,
    /// A note says that fractions were dropped, so the errors do not cancel.
    pub truncates: bool,
}

impl Rounding {
    /// Takes in an amount that is written in `unit`.
    pub fn note(&mut self, yen: Yen, unit: TableUnit) {
        if yen.0 == 0 {
            return;
        }
        let steps = std::iter::successors(Some(unit.yen()), |step| Some(step / 10));
        let step = steps.take_while(|&step| step > 1).find(|step| yen.0 % step == 0).unwrap_or(1);
        self.step = Some(self.step.map_or(step, |finest| finest.min(step)));
    }

    /// For the budget as enacted, which is drawn up in whole 千円. A larger unit is that of a summary.
    pub fn when_enacted(self) -> Self {
        Self { step: self.step.filter(|&step| step > TableUnit::Thousand.yen()), ..self }
    }

    /// Whether `stated` may be the total of `rows` figures that add up to `found`.
    pub fn explains(self, stated: i128, found: i128, rows: usize) -> bool {
        let Some(step) = self.step.filter(|&step| step > 1).map(i128::from) else { return stated == found };
        // Errors mostly cancel, and the worst case of a long table would hide whole rows.
        let halves = (rows + 1).min(4 * rows.isqrt() + 2);
        let halves = if self.truncates && stated > found { 2 * rows } else { halves };
        stated == found || (stated - found).abs() * 2 < step * halves as i128
    }
}
