//! What the formatting of a sheet adds to the values that calamine gives.

use calamine::Dimensions;
use rustc_hash::FxHashMap;

use super::number_format::NumberFormat;
use crate::Problem;
use crate::budget::BudgetProblem;

/// What a sheet's cells look like, beyond their values.
#[derive(Default)]
pub(super) struct Formatting {
    /// The format of each cell that it gives a unit or a scale, by row and column.
    pub formats: FxHashMap<(u32, u32), NumberFormat>,
    pub merged: Vec<Dimensions>,
}

/// The rows and columns of a sheet up to its last cell. For xls and ods, calamine fills in all of them.
#[derive(Default)]
pub(super) struct Extent(usize, usize);

impl Extent {
    pub fn cover(&mut self, (row, column): (u32, u32)) {
        *self = Self(self.0.max(row as usize + 1), self.1.max(column as usize + 1));
    }

    pub fn cells(&self) -> usize {
        self.0.saturating_mul(self.1)
    }
}

pub(super) fn unopened(cause: impl ToString) -> Problem {
    BudgetProblem::Workbook(cause.to_string()).into()
}
