//! Where a table is on its page, and the lines that divide it.

use crate::budget::table::label::{ColumnKind, column_kind};
use crate::pdf::{Area, Glyph, Line};

/// A ruled line: where it lies across, and from where to where it runs.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Rule {
    pub fn passes(self, point: f32) -> bool {
        (self.from..=self.to).contains(&point)
    }
}

/// The rules of one table, or of tables side by side.
#[derive(Clone)]
pub(super) struct Frame {
    pub top: f32,
    pub bottom: f32,
    /// From the left.
    pub uprights: Vec<Rule>,
    /// From the top.
    pub crossbars: Vec<Rule>,
    /// Where no rules part the header: the label of each column, and the y at which the body starts.
    pub header: Option<(Vec<String>, f32)>,
}

impl Frame {
    /// Whether `rows` are a table: a rule runs between their text, or they are a 説明 with a page to itself.
    pub fn divides(&self, rows: &[Vec<Glyph>]) -> bool {
        let text = Area::around(rows.iter().flatten());
        let is_explanation = || {
            rows.first()
                .and_then(|row| Line::of(row))
                .is_some_and(|top| column_kind(&top.text) == ColumnKind::Explanation)
        };
        self.uprights.iter().any(|rule| text.left < rule.at && rule.at < text.right) || is_explanation()
    }

    pub fn holds(&self, y: f32) -> bool {
        (self.top..=self.bottom).contains(&y)
    }
}
