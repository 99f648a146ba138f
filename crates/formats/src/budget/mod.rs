//! Budgets, in any supported format.

use std::path::PathBuf;

use shingi_core::Budget;

use crate::{ReadError, files};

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
}

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, _bytes: &[u8], _hints: &Hints) -> Result<Reading, ReadError> {
    Err(ReadError::new(file, BudgetProblem::Unrecognised))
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
