//! The connection to the database, and the transactions that all work runs in.
//!
//! The journal is SQLite's rollback journal, which needs only file locks. A write-ahead log needs memory that
//! all users share, and is corrupted on a network folder.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::types::Type;
use rusqlite::{Connection, ErrorCode, Params, Row, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::error::{ArchiveError, Result};

/// The part to want of a list that is wanted whole.
pub const EVERY: Range<usize> = 0..isize::MAX as usize;

/// A wait for another program is told after this long, and given up after `PATIENCE`.
const SILENT_WAIT: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(600);

/// What an archive is doing that a user may want to know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It waits for another program that is using it.
    Waiting,
    /// That wait is over.
    Resumed,
    /// It is being converted from an older format.
    Upgrading,
    /// So many files, of so many, have been read again by newer readers.
    Reread(usize, usize),
    /// So many meetings, of so many, have been analysed.
    Analysed(usize, usize),
}

/// One connection to an archive. Any number, in any processes, may be open at once.
pub struct Archive {
    connection: Connection,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Archive {
    /// Connects to the database `file`, whatever it holds.
    pub(crate) fn new(file: &Path, listener: Arc<dyn Fn(Event) + Send + Sync>) -> Result<Self> {
        let archive = Self { connection: Connection::open(file)?, listener };
        archive.connection.busy_timeout(SILENT_WAIT)?;
        archive.connection.set_prepared_statement_cache_capacity(64);
        archive.run("PRAGMA page_size = 8192; PRAGMA cache_size = -32768").map(|()| archive)
    }

    pub(crate) fn is_read_only(&self) -> Result<bool> {
        Ok(self.connection.is_readonly(rusqlite::MAIN_DB)?)
    }

    /// Comes before any step towards a change, since a read-only archive may still be of format 2.
    pub(crate) fn check_writable(&self) -> Result<()> {
        if self.is_read_only()? { Err(ArchiveError::ReadOnly) } else { Ok(()) }
    }

    pub(crate) fn tell(&self, event: Event) {
        (self.listener)(event);
    }

    /// Tries `step` until no other program is in its way.
    fn patiently<T>(&self, step: impl Fn() -> rusqlite::Result<T>) -> Result<T> {
        let is_busy = |outcome: &rusqlite::Result<T>| {
            outcome.as_ref().is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
        };
        let (start, mut outcome) = (Instant::now(), step());
        if is_busy(&outcome) {
            self.tell(Event::Waiting);
            while is_busy(&outcome) && start.elapsed() < PATIENCE {
                // SQLite does not wait where a change of journal is in the way.
                std::thread::sleep(SILENT_WAIT / 20);
                outcome = step();
            }
            self.tell(Event::Resumed);
        }
        Ok(outcome?)
    }

    /// Runs statements that no transaction may surround.
    pub(crate) fn run(&self, sql: &str) -> Result<()> {
        self.patiently(|| self.connection.execute_batch(sql))
    }

    /// Runs `work` on one unchanging state of the archive. Writers wait meanwhile.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let transaction = self.connection.unchecked_transaction()?;
        self.patiently(|| transaction.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(())))?;
        work(&transaction)
    }

    /// Runs `work` wholly or not at all. Everyone else waits meanwhile, so it must not analyse much.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.check_writable()?;
        let transaction =
            self.patiently(|| Transaction::new_unchecked(&self.connection, TransactionBehavior::Exclusive))?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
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

/// The first number that no row of `table` has ever had.
pub(crate) fn next_number(db: &Connection, table: &str) -> Result<i64> {
    let last = select(db, "SELECT seq FROM sqlite_sequence WHERE name = ?", [table], |row| row.get::<_, i64>(0))?;
    Ok(last.first().map_or(1, |last| last + 1))
}
