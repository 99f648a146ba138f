//! Why the archive cannot do what was asked.

use shingi_core::Date;

use crate::database::FORMAT_VERSION;
use crate::search::MAX_QUERY_CHARS;

/// Why the archive cannot do what was asked. Callers name the folder.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    /// The folder has no archive.
    #[error("there is no archive here; `shingi archive add` makes one")]
    Missing,
    /// A later release wrote it.
    #[error(
        "the archive has format version {0}, and this release reads up to version {FORMAT_VERSION}; upgrade shingi"
    )]
    Newer(u32),
    /// The database belongs to another program.
    #[error("its database is not a shingi archive")]
    Foreign,
    /// What was named is not in it.
    #[error("the archive has no {0}")]
    NotFound(String),
    /// The query is too long.
    #[error("a query may have at most {MAX_QUERY_CHARS} characters")]
    LongQuery,
    /// A filter's first day is after its last.
    #[error("the first day, {0}, is after the last, {1}")]
    BackwardPeriod(Date, Date),
    /// Stored data does not parse.
    #[error("the archive is damaged: {0}")]
    Damaged(String),
    /// The database refused, as when the disk is full. It is not a source, whose words would be told twice.
    #[error("{0}")]
    Database(rusqlite::Error),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<rusqlite::Error> for ArchiveError {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl From<serde_json::Error> for ArchiveError {
    fn from(cause: serde_json::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<postcard::Error> for ArchiveError {
    fn from(cause: postcard::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, ArchiveError>;
