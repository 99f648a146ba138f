//! Why a file cannot be read as a budget.

use super::source::WIDEST_TABLE;

/// Why a file cannot be read as a budget.
#[derive(Debug, thiserror::Error)]
pub enum BudgetProblem {
    /// No unit is stated. [`Hints::unit`](super::Hints::unit) answers it.
    #[error(
        "no unit is stated for the column {column}, whose figures start {}; give it with --unit (円, 千円, 万円, 百万円 or 億円)",
        examples.join(" / ")
    )]
    UnitUnstated {
        /// The amount column's header.
        column: String,
        /// Its first figures, as written.
        examples: Vec<String>,
    },
    /// Several columns could be the amount. [`Hints::column`](super::Hints::column) answers it.
    #[error("several columns hold amounts: {}; choose one with --column{}", columns.join(", "), if *unit_unstated { ", and give its unit with --unit" } else { "" })]
    AmountColumnUnclear {
        /// Their headers; each is an answer.
        columns: Vec<String>,
        /// Whether the unit will be asked for next.
        unit_unstated: bool,
    },
    /// The sheet asked for is not there.
    #[error("--sheet {asked} names no sheet; the file has {}", sheets.join(", "))]
    NoSuchSheet {
        /// What was asked for.
        asked: String,
        /// The sheets there are.
        sheets: Vec<String>,
    },
    /// Every row is of another year, government, side or stage than was asked for.
    #[error("no row is of the --year, --government, --side or --stage asked for; the file has {}", found.join("; "))]
    NothingSelected {
        /// What the file has.
        found: Vec<String>,
    },
    /// It has no header that a budget would have.
    #[error(
        "no budget table was found: it needs a header row with a name column (事業名, 款・項・目, 区分, name…) and an \
         amount column (予算額, 金額, amount…, or the one named with --column)"
    )]
    Unrecognised,
    /// It is binary data.
    #[error("it is binary data, not text in UTF-8, Shift_JIS, or UTF-16 with a byte-order mark")]
    NotText,
    /// It is a PDF without a budget's tables.
    #[error("the PDF has no 歳出 table (款・項・目 or 事業名 with an amount), so it is not a budget book")]
    NoExpenditureTable,
    /// It has a header and no figures.
    #[error("the table has a header but no row with a name and a figure")]
    NoRows,
    /// It is a 決算カード.
    #[error("this is a settlement card (決算カード), a form of statistics on a past year, not a budget")]
    SettlementCard,
    /// A row of a text table does not split into the header's columns.
    #[error("{place}: {cause}")]
    BrokenRow {
        /// The row.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A header has more columns than any budget needs.
    #[error(
        "{place}: the header reaches past the limit of {WIDEST_TABLE} columns; delete the columns that are not needed"
    )]
    TooWide {
        /// The header.
        place: String,
    },
    /// A figure or a sum is past what 64 bits hold.
    #[error("{place}: the figure is too large; is the unit right?")]
    TooLarge {
        /// The row.
        place: String,
    },
    /// It is JSON, but not the organisers' budget format.
    #[error("not a budget in the PoliInfo JSON format: {0}")]
    Json(serde_json::Error),
    /// It is a ZIP or Office file that cannot be opened as a workbook.
    #[error(
        "not a workbook that can be opened (cut short, damaged, locked with a password, or another kind of document): {0}"
    )]
    Workbook(String),
}
