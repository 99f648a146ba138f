//! Opening the database, and the transactions that all work runs in.

use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::types::Type;
use rusqlite::{Connection, Params, Row, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::error::{ArchiveError, Result};

/// The format that this release writes.
pub(crate) const FORMAT_VERSION: u32 = 1;
/// The part to want of a list that is wanted whole.
pub const EVERY: Range<usize> = 0..isize::MAX as usize;

const DATABASE: &str = "archive.sqlite";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"SNGI");
/// How long a writer waits for another.
const PATIENCE: Duration = Duration::from_secs(600);

/// One connection to an archive. Any number, in any processes, may be open at once.
pub struct Archive {
    connection: Connection,
    has_written: bool,
}

impl Archive {
    /// Opens the archive in `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        if !folder.join(DATABASE).is_file() {
            return Err(ArchiveError::Missing);
        }
        let archive = Self::connect(folder)?;
        if archive.is_blank()? { Err(ArchiveError::Missing) } else { Ok(archive) }
    }

    /// Opens the archive in `folder`, making it if there is none.
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        // SQLite does not wait for a rival that is switching the journal mode.
        let turn = File::create(folder.join("create.lock"))?;
        turn.lock()?;
        let mut archive = Self::connect(folder)?;
        if archive.is_blank()? {
            archive.connection.execute_batch("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")?;
            archive.write(|db| {
                db.execute_batch(include_str!("schema.sql"))?;
                db.pragma_update(None, "application_id", APPLICATION_ID)?;
                Ok(db.pragma_update(None, "user_version", FORMAT_VERSION)?)
            })?;
        }
        Ok(archive)
    }

    fn connect(folder: &Path) -> Result<Self> {
        let connection = Connection::open(folder.join(DATABASE))?;
        connection.busy_timeout(PATIENCE)?;
        // Keeps the journal's files, which a reader could not make again on a full disk.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY")?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self { connection, has_written: false })
    }

    /// Whether the database is yet to be set up; an error if it is not one we can read.
    fn is_blank(&self) -> Result<bool> {
        let sql = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        match self.connection.query_row(sql, [], |row| <(u32, u32, u32)>::try_from(row))? {
            (0, 0, 0) => Ok(true),
            (APPLICATION_ID, FORMAT_VERSION, _) => Ok(false),
            (APPLICATION_ID, version, _) => Err(ArchiveError::Newer(version)),
            _ => Err(ArchiveError::Foreign),
        }
    }

    /// Runs `work` on one unchanging state of the archive.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        work(&*self.connection.unchecked_transaction()?)
    }

    /// Runs `work` wholly or not at all.
    pub(crate) fn write<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.has_written = true;
        let transaction = Transaction::new(&mut self.connection, TransactionBehavior::Immediate)?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }
}

impl Drop for Archive {
    /// Empties the journal into the database. If others are using it, that is left to a later writer.
    fn drop(&mut self) {
        if self.has_written {
            let _ = self.connection.execute_batch("PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }
}

/// Every row of a query.
pub(crate) fn select<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
}

/// Runs a statement, and says how many rows it changed.
pub(crate) fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

/// A column that holds JSON.
pub(crate) fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}

/// Stands before the name of a file that did not come from this machine's disk.
pub const UPLOADED: &str = "upload://";

/// The name under which a file is known again, from whichever folder it is given.
pub fn file_key(source: &str) -> String {
    if source.starts_with(UPLOADED) {
        return source.to_owned();
    }
    fs::canonicalize(source).map_or_else(|_| source.to_owned(), |path| path.display().to_string())
}
