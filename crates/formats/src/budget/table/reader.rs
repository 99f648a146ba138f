//! What is known of a file while its tables are read.

use itertools::Itertools;
use shingi_core::BudgetSide;

use super::position::Position;
use crate::budget::bill::Bill;
use crate::budget::caption::Caption;
use crate::budget::heading::headings;
use crate::budget::name::tidy;
use crate::budget::named_figure::is_named_figure;
use crate::budget::source::{Origin, Row};
use crate::budget::tree::{Section, Tree};
use crate::budget::{BudgetNotice, Cited, Stated, TableUnit, Treatment};

/// What carries over from one row, table and page to the next.
#[derive(Default)]
pub(super) struct Reader {
    pub tree: Tree,
    pub caption: Caption,
    pub position: Position,
    pub bill: Bill,
    /// The one unit that the notes of the file give, for tables that state none.
    pub noted_unit: Option<TableUnit>,
    /// The header of the table being read, by which it is known again on the next page.
    pub header: String,
    /// The number of tables so far.
    pub table: usize,
    /// The side that the names of the 款 last showed.
    pub side_by_names: Option<BudgetSide>,
    /// The rows and cells that the user is told about.
    pub treated: Vec<(Treatment, Cited)>,
    /// Some table had the column that `--column` names.
    pub found_column: bool,
    pub notices: Vec<BudgetNotice>,
}

impl Reader {
    pub fn tell(&mut self, treatment: Treatment, place: &str, text: String) {
        self.treated.push((treatment, Cited { place: place.to_owned(), text }));
    }

    /// Accounts for those of `rows` that hold a name and a figure, though they are not read.
    pub fn pass_over(&mut self, rows: &[Row], origin: &Origin) {
        let is_book = matches!(origin, Origin::Page { .. });
        if is_book && (self.caption.is_schedule || self.caption.side == Some(BudgetSide::Revenue)) {
            return;
        }
        let treatment = if self.caption.is_schedule { Treatment::InSchedule } else { Treatment::OutsideTables };
        for row in rows.iter().filter(|row| is_named_figure(row)) {
            let first = row.cells.iter().position(|cell| !cell.trim().is_empty()).unwrap_or(0);
            let cited = Cited { place: origin.place(row, first), text: row.filled().take(4).map(tidy).join(" ") };
            if is_book { self.tree.passed_over.push(cited) } else { self.treated.push((treatment, cited)) }
        }
    }

    /// Takes in a line that is not a row of a table.
    pub fn follow(&mut self, line: &str) {
        if self.tree.title.is_none() && ["予算", "会計", "決算", "補正", "事業"].iter().any(|word| line.contains(word))
        {
            self.tree.title = Some(line.trim().to_owned());
        }
        self.tree.rounding.truncates |= line.contains("切り捨") || line.contains("切捨");
        if let Some((stage, yen)) = self.bill.follow(line) {
            let Caption { government, year, account, .. } = self.caption.clone();
            let part = account.filter(|account| account != "一般会計");
            let section =
                Section { government: government.unwrap_or_default(), year, stage, part, side: BudgetSide::default() };
            self.tree.enacted.push((section, Stated { yen, place: "第1条".to_owned() }));
        }
        let headings = headings(line);
        if headings.is_empty() {
            self.caption.follow(line);
        } else {
            self.caption.unit = TableUnit::stated_in(line).or(self.caption.unit);
            self.caption.is_schedule = false;
            self.position.expect(headings);
        }
    }

    pub fn follow_row(&mut self, row: &Row) {
        self.follow(&row.filled().join("　"));
    }
}
