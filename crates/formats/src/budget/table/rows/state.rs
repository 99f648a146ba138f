//! What is known of a table while its rows are read.

use shingi_core::Yen;

use crate::budget::name::is_blank;
use crate::budget::source::{Origin, Row};
use crate::budget::table::amounts::Amounts;
use crate::budget::table::layout::Layout;
use crate::budget::table::reader::Reader;
use crate::budget::tree::NodeId;
use crate::budget::{Hints, TableUnit};

/// A table whose columns are understood.
#[derive(Clone, Copy)]
pub(in crate::budget::table) struct Table<'a> {
    pub layout: &'a Layout,
    pub amounts: &'a Amounts,
    pub body: &'a [Row],
    pub origin: &'a Origin,
    pub hints: &'a Hints,
}

impl Table<'_> {
    /// The cell of the deepest level that `row` names.
    pub fn name<'r>(&self, row: &'r Row) -> &'r str {
        self.layout.levels.iter().map(|level| row.cell(level.column)).rfind(|cell| !is_blank(cell)).unwrap_or_default()
    }
}

pub(super) struct RowReader<'a, 'r> {
    pub reader: &'r mut Reader,
    pub table: Table<'a>,
    /// The unit that the table states for each column.
    pub units: Vec<Option<TableUnit>>,
    /// The last cell of each column that says which section a row is in.
    pub section_cells: [&'a str; 6],
    /// The last prefecture or code that stood before the name of a government.
    pub prefecture_cell: &'a str,
    /// The root of the rows being read, until something that decides it changes.
    pub root: Option<NodeId>,
    pub running: Running,
    /// The column of names that holds several levels.
    pub nested: Option<usize>,
    /// The table's total holds only if `(1,200)` and `1,200-` are negative.
    pub has_accounting_minus: bool,
    /// Whether the table's total takes in the rows whose うち is unclear, if it tells.
    pub counts_uchi: Option<bool>,
    /// Every amount has a yen sign, which is then only a style.
    pub has_yen_signs: bool,
}

/// The sums of the rows read so far, by which a total is known even without a name.
#[derive(Default)]
pub(super) struct Running {
    /// With the number of rows.
    pub since_total: (i128, usize),
    pub since_header: (i128, usize),
}

impl Running {
    pub fn add(&mut self, yen: Yen) {
        for (sum, rows) in [&mut self.since_total, &mut self.since_header] {
            *sum += i128::from(yen.0);
            *rows += 1;
        }
    }

    pub fn comes_to(&self, yen: Yen) -> bool {
        [self.since_total.0, self.since_header.0].contains(&yen.0.into())
    }
}
