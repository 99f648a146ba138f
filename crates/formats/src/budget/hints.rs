//! What the user says of a budget.

use shingi_core::{BudgetSide, FiscalYear, Government, Stage};

use super::TableUnit;

/// What the user knows of a budget. What a file states comes first: there, a hint only selects.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The unit of figures that have none.
    pub unit: Option<TableUnit>,
    /// The amount column, by its header, a part of that, or its letter.
    pub column: Option<String>,
    /// The one sheet of a workbook to read, by name, or the one table of a page, by number.
    pub sheet: Option<String>,
    /// The fiscal year.
    pub year: Option<FiscalYear>,
    /// Whose budget it is.
    pub government: Option<Government>,
    /// Revenue or expenditure.
    pub side: Option<BudgetSide>,
    /// Initial, supplementary or settled.
    pub stage: Option<Stage>,
}
