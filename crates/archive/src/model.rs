//! The user's own models, which the archive keeps a copy of.

use rusqlite::{Connection, params};
use shingi_findings::{ModelFiles, Models};
use xxhash_rust::xxh3::xxh3_64;

use crate::database::{execute, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, dictionary};

impl Archive {
    /// From now on, analyses with `files`, or with the built-in models alone. [`Self::refresh`] then does so.
    pub fn set_model(&self, files: Option<&ModelFiles>) -> Result<()> {
        files.map(Models::decode).transpose().map_err(ArchiveError::Model)?;
        self.write(|db| {
            execute(db, "DELETE FROM models WHERE kind != ?", [dictionary::KIND])?;
            if let Some(ModelFiles { folder, files }) = files {
                for (kind, content) in files {
                    let fields = params![kind, folder, xxh3_64(content) as i64, content];
                    execute(db, "INSERT INTO models VALUES (?, ?, ?, ?)", fields)?;
                }
            }
            Ok(())
        })
    }

    /// The folder that its models were copied from, if they are not the built-in ones.
    pub fn model(&self) -> Result<Option<String>> {
        let sql = "SELECT folder FROM models WHERE kind != ?";
        self.read(|db| Ok(select(db, sql, [dictionary::KIND], |row| row.get(0))?.pop()))
    }
}

/// The models to analyse with.
pub(crate) fn load(db: &Connection) -> Result<Models> {
    Ok(own(db)?.unwrap_or_else(Models::builtin))
}

/// The user's own, if there are any.
pub(crate) fn own(db: &Connection) -> Result<Option<Models>> {
    let mut all = ModelFiles::default();
    let read = |row: &rusqlite::Row| <(String, String, Vec<u8>)>::try_from(row);
    let sql = "SELECT kind, folder, content FROM models WHERE kind != ?";
    for (kind, folder, content) in select(db, sql, [dictionary::KIND], read)? {
        all.folder = folder;
        all.files.insert(kind, content);
    }
    (!all.files.is_empty()).then(|| Models::decode(&all).map_err(ArchiveError::Model)).transpose()
}

/// Changes when the models or the dictionary do.
pub(crate) fn stamp(db: &Connection) -> Result<String> {
    Ok(select(db, "SELECT CAST(hash AS TEXT) FROM models ORDER BY kind", [], |row| row.get::<_, String>(0))?.join(" "))
}
