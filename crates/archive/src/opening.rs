//! Opening an archive, and making or converting its tables.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;

use crate::error::{ArchiveError, Result};
use crate::limits::FORMAT_VERSION;
use crate::{Archive, Event, format_1};

const DATABASE: &str = "archive.sqlite";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"SNGI");
/// The formats that only added tables to the one before.
const ADDED_TABLES: [(u32, &str); 2] = [(3, include_str!("schema_3.sql")), (4, include_str!("schema_4.sql"))];

/// How to open an archive.
#[derive(Clone)]
pub struct OpenOptions {
    /// Whether to make it if there is none.
    pub create: bool,
    /// Told of each [`Event`].
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self { create: false, listener: Arc::new(drop) }
    }
}

impl Archive {
    /// Opens the archive in `folder`, and brings what is stale up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::connect(folder, OpenOptions::default())?.refreshed()
    }

    /// As [`Self::open`], making the archive if there is none.
    pub fn create(folder: &Path) -> Result<Self> {
        Self::connect(folder, OpenOptions { create: true, ..OpenOptions::default() })?.refreshed()
    }

    fn refreshed(self) -> Result<Self> {
        self.refresh().map(|_| self)
    }

    /// Opens the archive in `folder`, in the current format. Until [`Self::refresh`], lists that span meetings may be stale.
    pub fn connect(folder: &Path, OpenOptions { create, listener }: OpenOptions) -> Result<Self> {
        if create {
            fs::create_dir_all(folder)?;
        } else if !folder.join(DATABASE).is_file() {
            return Err(ArchiveError::Missing);
        }
        let archive = Self::new(&folder.join(DATABASE), listener)?;
        let is_read_only = archive.is_read_only()?;
        match archive.read(format)? {
            Some(FORMAT_VERSION) => {}
            None if !create => return Err(ArchiveError::Missing),
            None => archive.set_up()?,
            // Of the tables that these lack, reading needs only one, which repeats findings that are stale anyway.
            Some(2 | 3) if is_read_only => archive.run("CREATE TEMP TABLE promises (meeting, due_date, json)")?,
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
            let version = format(db)?;
            match version {
                Some(FORMAT_VERSION) => return Ok(()),
                Some(1) => format_1::upgrade(db, make_tables)?,
                Some(_) => {}
                None => make_tables(db)?,
            }
            for (_, tables) in ADDED_TABLES.iter().filter(|(since, _)| version < Some(*since)) {
                db.execute_batch(tables)?;
            }
            db.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(db.pragma_update(None, "user_version", FORMAT_VERSION)?)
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
