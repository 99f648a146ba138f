//! What a scorer reports.

use std::fmt;

use serde::Serialize;
use shingi_learn::metrics::{Confusion, bootstrap, mean};
use unicode_width::UnicodeWidthStr;

/// The result of scoring one run.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Score {
    /// The metrics, the official one first.
    pub figures: Vec<Figure>,
    /// Breakdowns.
    pub tables: Vec<Table>,
    /// What a reader must know before comparing the figures.
    pub notes: Vec<String>,
}

/// One metric.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// What is measured.
    pub name: String,
    /// The result.
    pub value: f64,
    /// How many items it is over.
    pub count: usize,
    /// Its 95% bootstrap interval.
    pub interval: (f64, f64),
}

impl Figure {
    /// The `statistic` of `items`.
    pub(crate) fn of<T: Copy>(name: impl Into<String>, items: &[T], statistic: impl Fn(&[T]) -> f64) -> Self {
        Self { name: name.into(), value: statistic(items), count: items.len(), interval: bootstrap(items, statistic) }
    }

    /// The mean of per-item values; of booleans, that is accuracy.
    pub(crate) fn mean(name: impl Into<String>, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        Self::of(name, &values.into_iter().map(Into::into).collect::<Vec<f64>>(), mean)
    }
}

/// A breakdown.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The header, then the rows.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(title: impl Into<String>, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(ToString::to_string).collect();
        Self { title: title.into(), rows: [header].into_iter().chain(rows).collect() }
    }

    /// A row of `name`, then `cells`.
    pub(crate) fn row(name: &str, cells: impl IntoIterator<Item = String>) -> Vec<String> {
        [name.to_owned()].into_iter().chain(cells).collect()
    }

    /// A confusion matrix with its class names.
    pub(crate) fn confusion(title: &str, classes: &[&str], confusion: &Confusion) -> Self {
        let counts = classes.iter().zip(&confusion.0);
        let rows = counts.map(|(class, counts)| Self::row(class, counts.iter().map(usize::to_string)));
        Self::new(title, &[&["gold \\ predicted"], classes].concat(), rows)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.title)?;
        let width = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
        };
        for row in &self.rows {
            for (column, cell) in row.iter().enumerate() {
                let padding = " ".repeat(width(column) - cell.width());
                if column == 0 { write!(out, "  {cell}{padding}")? } else { write!(out, "  {padding}{cell}")? }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |Figure { name, value, count, interval: (low, high) }: &Figure| {
            vec![name.clone(), format!("{value:.4}"), count.to_string(), format!("{low:.3}-{high:.3}")]
        };
        Table::new("Scores", &["metric", "value", "items", "95% interval"], self.figures.iter().map(row)).fmt(out)?;
        self.tables.iter().try_for_each(|table| write!(out, "\n{table}"))?;
        self.notes.iter().try_for_each(|note| write!(out, "\nNote: {note}\n"))
    }
}
