//! Minutes, in any supported format.

use std::path::PathBuf;

use shingi_core::{Date, Meeting};

use crate::{ReadError, files};

/// What the user knows of a meeting, for files that do not say.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The assembly.
    pub assembly: Option<String>,
    /// The meeting's name.
    pub name: Option<String>,
    /// The day it sat.
    pub date: Option<Date>,
}

/// The meetings of one file.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The meetings, with speech ids assigned.
    pub meetings: Vec<Meeting>,
    /// What the user should know about how the file was read.
    pub notices: Vec<String>,
}

/// Why a file cannot be read as minutes.
#[derive(Debug, thiserror::Error)]
pub enum MinutesProblem {
    /// It is in no known format.
    #[error("not minutes in any known format")]
    Unrecognised,
}

/// Reads the bytes of the file called `file`.
pub fn read(file: &str, _bytes: &[u8], _hints: &Hints) -> Result<Reading, ReadError> {
    Err(ReadError::new(file, MinutesProblem::Unrecognised))
}

/// Reads files and folders, stopping at the first that cannot be read.
pub fn read_paths(paths: &[PathBuf], hints: &Hints) -> Result<Reading, ReadError> {
    let mut all = Reading::default();
    for path in files::expand(paths)? {
        let reading = read(&path.display().to_string(), &files::load(&path)?, hints)?;
        all.meetings.extend(reading.meetings);
        all.notices.extend(reading.notices);
    }
    Ok(all)
}
