//! Why a task cannot be run, trained or scored.

use std::fmt::Display;
use std::path::Path;

/// Why a task cannot be run, trained or scored.
#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    /// A file cannot be read.
    #[error(transparent)]
    Read(#[from] shingi_formats::ReadError),
    /// A model cannot be read or written.
    #[error(transparent)]
    Model(#[from] shingi_learn::model_file::ModelError),
    /// A file is not what the task takes.
    #[error("{file}: {cause}")]
    File {
        /// The file.
        file: String,
        /// The place and the cause.
        cause: String,
    },
    /// The flags or settings do not fit the task or method.
    #[error("{0}")]
    Usage(String),
    /// The method has no model to train.
    #[error("this method learns nothing")]
    LearnsNothing,
    /// The method failed.
    #[error(transparent)]
    Method(Box<dyn std::error::Error + Send + Sync>),
}

impl TaskError {
    /// A fault in the file at `path`.
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { file: path.display().to_string(), cause: cause.to_string() }
    }

    /// Minutes in which no item can lie, so that a run would find nothing. `date` is an item's.
    pub(crate) fn other_days(date: impl Display) -> Self {
        Self::Usage(format!("--minutes hold no meeting on any of the items' dates, such as {date}"))
    }

    /// A fault in one item of a file. `index` counts from 0.
    pub(crate) fn item(path: &Path, index: usize, cause: impl Display) -> Self {
        Self::file(path, format!("item {}: {cause}", index + 1))
    }
}
