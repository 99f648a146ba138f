//! The user's dictionary. It is a row of the `models` table, so that findings are stamped with it too.

use rusqlite::{Connection, params};
use shingi_japanese::UserDictionary;
use xxhash_rust::xxh3::xxh3_64;

use crate::Archive;
use crate::database::{execute, select};
use crate::error::{ArchiveError, Result};

/// The `kind` of its row.
pub(crate) const KIND: &str = "dictionary";

impl Archive {
    /// From now on, analyses with the [`UserDictionary`] in `text`, which may be empty. [`Self::refresh`] then does so.
    pub fn set_dictionary(&self, text: &str) -> Result<()> {
        let dictionary = UserDictionary::parse(text).map_err(ArchiveError::Dictionary)?;
        self.write(|db| {
            execute(db, "DELETE FROM models WHERE kind = ?", [KIND])?;
            if !dictionary.is_empty() {
                let fields = params![KIND, xxh3_64(text.as_bytes()) as i64, text];
                execute(db, "INSERT INTO models VALUES (?, '', ?, ?)", fields)?;
            }
            Ok(())
        })
    }

    /// The user's words, if any were given.
    pub fn dictionary(&self) -> Result<UserDictionary> {
        self.read(load)
    }
}

pub(crate) fn load(db: &Connection) -> Result<UserDictionary> {
    let text = select(db, "SELECT content FROM models WHERE kind = ?", [KIND], |row| row.get::<_, String>(0))?.pop();
    UserDictionary::parse(&text.unwrap_or_default()).map_err(ArchiveError::Dictionary)
}
