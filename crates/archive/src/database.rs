//! Opening the database, and the transactions that all work runs in.
//!
//! The journal is SQLite's rollback journal, which needs only file locks. A write-ahead log needs memory that
//! all users share, and is corrupted on a network folder.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::types::Type;
use rusqlite::{Connection, ErrorCode, Params, Row, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::error::{ArchiveError, Result};
use crate::{format_1, search};

/// The format that this release writes.
pub(crate) const FORMAT_VERSION: u32 = 3;
/// The part to want of a list that is wanted whole.
pub const EVERY: Range<usize> = 0..isize::MAX as usize;

const DATABASE: &str = "archive.sqlite";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"SNGI");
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

/// How to open an archive.
#[derive(Clone)]
pub struct Options {
    /// Whether to make it if there is none.
    pub create: bool,
    /// Told of each [`Event`].
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Default for Options {
    fn default() -> Self {
        Self { create: false, listener: Arc::new(drop) }
    }
}

/// One connection to an archive. Any number, in any processes, may be open at once.
pub struct Archive {
    connection: Connection,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Archive {
    /// Opens the archive in `folder`, and brings what is stale up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::connect(folder, Options::default())?.refreshed()
    }

    /// As [`Self::open`], making the archive if there is none.
    pub fn create(folder: &Path) -> Result<Self> {
        Self::connect(folder, Options { create: true, ..Options::default() })?.refreshed()
    }

    fn refreshed(self) -> Result<Self> {
        self.refresh().map(|_| self)
    }

    /// Opens the archive in `folder`, in the current format. Until [`Self::refresh`], lists that span meetings may be stale.
    pub fn connect(folder: &Path, Options { create, listener }: Options) -> Result<Self> {
        if create {
            fs::create_dir_all(folder)?;
        } else if !folder.join(DATABASE).is_file() {
            return Err(ArchiveError::Missing);
        }
        let archive = Self { connection: Connection::open(folder.join(DATABASE))?, listener };
        archive.connection.busy_timeout(SILENT_WAIT)?;
        archive.connection.set_prepared_statement_cache_capacity(64);
        archive.run("PRAGMA page_size = 8192; PRAGMA cache_size = -32768")?;
        let is_read_only = archive.connection.is_readonly(rusqlite::MAIN_DB)?;
        match archive.read(format)? {
            Some(FORMAT_VERSION) => {}
            None if !create => return Err(ArchiveError::Missing),
            None => archive.set_up()?,
            // Only changes need the tables that format 2 lacks.
            Some(2) if is_read_only => {}
            Some(_) if is_read_only => return Err(ArchiveError::ReadOnly),
            Some(_) => {
                archive.tell(Event::Upgrading);
                archive.run("PRAGMA journal_mode = DELETE")?;
                archive.set_up()?;
            }
        }
        archive.run("PRAGMA foreign_keys = ON")?;
        Ok(archive)
    }

    fn set_up(&self) -> Result<()> {
        // Tables are replaced while others refer to them.
        self.run("PRAGMA foreign_keys = OFF")?;
        self.write(|db| {
            // Another program may have been quicker.
            match format(db)? {
                Some(FORMAT_VERSION) => return Ok(()),
                Some(1) => format_1::upgrade(db, make_tables)?,
                Some(_) => {}
                None => make_tables(db)?,
            }
            db.execute_batch(include_str!("schema_3.sql"))?;
            db.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(db.pragma_update(None, "user_version", FORMAT_VERSION)?)
        })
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
        let transaction =
            self.patiently(|| Transaction::new_unchecked(&self.connection, TransactionBehavior::Exclusive))?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// As [`Self::write`], for work that may store speeches.
    pub(crate) fn write_and_index<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.write(|db| {
            let before = next_number(db, "speeches")?;
            let outcome = work(db)?;
            if next_number(db, "speeches")? > before {
                search::index_new_speeches(db)?;
            }
            Ok(outcome)
        })
    }
}

fn make_tables(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(include_str!("schema.sql"))?)
}

/// The version of the format; `None` if the database is yet to be set up, and an error if we cannot read it.
fn format(db: &Connection) -> Result<Option<u32>> {
    let sql = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    match db.query_row(sql, [], |row| <(u32, u32, u32)>::try_from(row))? {
        (0, 0, 0) => Ok(None),
        (APPLICATION_ID, version @ 1..=FORMAT_VERSION, _) => Ok(Some(version)),
        (APPLICATION_ID, version, _) => Err(ArchiveError::Newer(version)),
        _ => Err(ArchiveError::Foreign),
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
