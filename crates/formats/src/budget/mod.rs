//! Budgets, in any supported format.

mod caption;
mod figure;
mod organisers;
mod table;

use std::path::PathBuf;

use shingi_core::Budget;

use crate::{ReadError, files};
pub use figure::{Unit, UnknownUnit};

/// What the user knows of a budget, for files that do not say.
#[derive(Clone, Debug, Default)]
pub struct Hints {}

/// The rows of one or more files.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The rows.
    pub budget: Budget,
    /// What the user should know about how the file was read.
    pub notices: Vec<String>,
}

/// Why a file cannot be read as a budget.
#[derive(Debug, thiserror::Error)]
pub enum BudgetProblem {
    /// It is in no known format.
    #[error("not a budget in any known format")]
    Unrecognised,
    /// It is JSON, but not the organisers' budget format.
    #[error("not a budget in the PoliInfo JSON format: {0}")]
    Json(serde_json::Error),
}

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, bytes: &[u8], _hints: &Hints) -> Result<Reading, ReadError> {
    let text = files::decode(bytes);
    let items =
        if text.trim_start().starts_with('{') { organisers::read(file, &text) } else { table::read(file, &text) };
    Ok(Reading {
        budget: Budget { items: items.map_err(|problem| ReadError::new(file, problem))? },
        notices: Vec::new(),
    })
}

/// Reads files and folders into one budget, stopping at the first that cannot be read.
pub fn read_paths(paths: &[PathBuf], hints: &Hints) -> Result<Reading, ReadError> {
    let mut all = Reading::default();
    for path in files::expand(paths)? {
        let reading = read(&path.display().to_string(), &files::load(&path)?, hints)?;
        all.budget.items.extend(reading.budget.items);
        all.notices.extend(reading.notices);
    }
    Ok(all)
}
