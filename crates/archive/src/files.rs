//! The files that were added, kept so that a better reader can read them again.

use itertools::Itertools;
use rusqlite::{Connection, params};

use crate::database::{execute, json, select};
use crate::error::{ArchiveError, Result};
use crate::incoming::{Hints, Reading};
use crate::notice::StoredWarning;
use crate::source::{Source, UPLOADED};
use crate::versions::{self, File};
use crate::{Archive, Incoming, ItemId};

/// The name under which a file is known from whichever folder it is given.
pub(crate) fn full_path(name: &str) -> String {
    if name == "-" || name.starts_with(UPLOADED) {
        return name.to_owned();
    }
    // The file may have been deleted since it was added.
    let absolute = |_| std::path::absolute(name).map(|path| path.display().to_string());
    shingi_core::disk::full_name(name.as_ref()).or_else(absolute).unwrap_or_else(|_| name.to_owned())
}

/// Changes with the code that reads files and compares them.
pub(crate) fn stamp() -> String {
    [shingi_formats::STAMP, shingi_core::STAMP, env!("SHINGI_STAMP")].concat()
}

/// Stores all but the bytes, which wait for [`keep_bytes`].
pub(crate) fn store(db: &Connection, incoming: &Incoming) -> Result<File> {
    let Incoming { name, source, hints, reading, .. } = incoming;
    let source = match source.find(db)? {
        Some(id) => id,
        None => {
            execute(db, "INSERT INTO sources VALUES (NULL, ?, x'')", [source.hash])?;
            db.last_insert_rowid()
        }
    };
    let file = insert(db, name, full_path(name), Some(source), hints)?;
    mark_read(db, file.id, Some(reading)).map(|()| file)
}

/// Stores the bytes of `file`, if they are new and anything came of them.
pub(crate) fn keep_bytes(db: &Connection, file: &File, source: &Source) -> Result<()> {
    let sql = "UPDATE sources SET content = ? WHERE id = ? AND length(content) = 0
               AND EXISTS (SELECT 1 FROM versions WHERE file = ?)";
    execute(db, sql, params![source.compressed, file.source, file.id]).map(drop)
}

/// Has `file` do without its bytes.
pub(crate) fn drop_bytes(db: &Connection, file: &File) -> Result<()> {
    execute(db, "UPDATE files SET source = NULL WHERE id = ?", [file.id]).map(drop)
}

/// Stores a file as one that has yet to be read.
pub(crate) fn insert(db: &Connection, name: &str, path: String, source: Option<i64>, hints: &Hints) -> Result<File> {
    let fields = params![name, path, source, serde_json::to_string(hints)?];
    execute(db, "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, 1, '', '[]')", fields)?;
    Ok(File { id: db.last_insert_rowid(), name: name.to_owned(), path, source, sheet: hints.sheet() })
}

/// Notes that today's readers have seen the file, and what they made of it.
pub(crate) fn mark_read(db: &Connection, id: i64, reading: Option<&Reading>) -> Result<()> {
    execute(db, "UPDATE files SET reader = ? WHERE id = ?", params![stamp(), id])?;
    if let Some(Reading { drafts, notices }) = reading {
        let warnings = serde_json::to_string(&notices.iter().filter_map(StoredWarning::of).collect_vec())?;
        execute(
            db,
            "UPDATE files SET parts = ?, warnings = ? WHERE id = ?",
            params![drafts.len() as i64, warnings, id],
        )?;
    }
    Ok(())
}

/// The files that today's readers have not read.
pub(crate) fn stale(db: &Connection) -> Result<Vec<i64>> {
    select(db, "SELECT id FROM files WHERE reader < ?1 OR reader > ?1", [stamp()], |row| row.get(0))
}

/// A file with all that is needed to read it again.
pub(crate) struct Kept {
    pub file: File,
    pub hints: Hints,
    pub parts: usize,
    pub compressed: Option<Vec<u8>>,
}

pub(crate) fn kept(db: &Connection, id: i64) -> Result<Option<Kept>> {
    let sql = "SELECT name, path, source, hints, parts, content FROM files LEFT JOIN sources ON sources.id = source WHERE files.id = ?";
    let kept = |row: &rusqlite::Row| {
        let hints: Hints = json(row, 3)?;
        let file = File { id, name: row.get(0)?, path: row.get(1)?, source: row.get(2)?, sheet: hints.sheet() };
        Ok(Kept { file, hints, parts: row.get::<_, u32>(4)? as usize, compressed: row.get(5)? })
    };
    Ok(select(db, sql, [id], kept)?.pop())
}

/// Deletes the files that nothing stored came from.
pub(crate) fn prune(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(
        "DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM versions WHERE file = files.id)
           AND NOT EXISTS (SELECT 1 FROM runs WHERE file = files.id);
         DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM files WHERE source = sources.id)",
    )?)
}

impl Archive {
    /// The file that `id` was read from, byte for byte, with its name.
    pub fn source(&self, id: ItemId) -> Result<(String, Vec<u8>)> {
        let kept = self.read(|db| kept(db, versions::in_use(db, id)?.file.id))?;
        let lacking =
            || ArchiveError::NotFound(format!("source file of {} {id}; adding the file again stores it", id.kind()));
        let (name, compressed) = kept.and_then(|kept| Some((kept.file.name, kept.compressed?))).ok_or_else(lacking)?;
        Ok((name, zstd::decode_all(&compressed[..])?))
    }

    /// Whether [`Self::source`] has a file to give.
    pub fn has_source(&self, id: ItemId) -> Result<bool> {
        self.read(|db| Ok(versions::in_use(db, id)?.file.source.is_some()))
    }
}
