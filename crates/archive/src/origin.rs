//! Which stored meetings and budgets a file holds, judged by its content.

use std::collections::HashMap;

use itertools::Itertools;
use rusqlite::{Connection, params};
use shingi_core::Notice;
use shingi_formats::minutes;

use crate::adding::{FileOutcome, ItemOutcome, State};
use crate::compare;
use crate::database::{Archive, json, select};
use crate::error::Result;
use crate::files;
use crate::incoming::{Hints, Incoming};
use crate::notice::StoredWarning;
use crate::source::{self, Hash};
use crate::versions::{self, Item, Version};

/// The files of minutes that adding would change nothing of, and that therefore need not be read.
#[derive(Default)]
pub struct StoredFiles(HashMap<Hash, (Vec<Item>, Vec<StoredWarning>)>);

impl StoredFiles {
    /// What adding the file `name` would come to, if it is one of these.
    pub fn outcome(&self, name: &str, bytes: &[u8]) -> Option<FileOutcome> {
        let (items, warnings) = self.0.get(&source::hash(bytes))?;
        Some(FileOutcome {
            file: name.to_owned(),
            items: Ok(items.iter().map(|item| ItemOutcome::of(State::Duplicate, item.clone())).collect()),
            notices: warnings.iter().map(|warning| Notice::about(name, warning.clone())).collect(),
        })
    }
}

impl Archive {
    /// The files that today's readers have read with `hints`, and of which every meeting is in use as it was read.
    pub fn stored_files(&self, hints: &minutes::Hints) -> Result<StoredFiles> {
        self.check_writable()?;
        let sql = "SELECT hash, warnings, parts, name, item, facts
                   FROM versions JOIN files ON files.id = file JOIN sources ON sources.id = source
                   WHERE binned ISNULL AND facts = found AND reader = ? AND hints = ?
                     AND versions.id NOT IN (SELECT version FROM runs) ORDER BY files.id, versions.id";
        let part = |row: &rusqlite::Row| {
            let item = Item::new(row.get(4)?, json(row, 5)?, row.get_ref(3)?.as_str()?);
            Ok((row.get::<_, Hash>(0)?, (json(row, 1)?, row.get::<_, u32>(2)? as usize, item)))
        };
        let fields = params![files::stamp(), serde_json::to_string(&Hints::of_minutes(hints))?];
        let by_file = self.read(|db| select(db, sql, fields, part))?.into_iter().into_group_map();
        let whole = by_file.into_iter().filter(|(_, parts)| parts[0].1 == parts.len()).map(|(hash, mut parts)| {
            let warnings = std::mem::take(&mut parts[0].0);
            (hash, (parts.into_iter().map(|(.., item)| item).collect(), warnings))
        });
        Ok(StoredFiles(whole.collect()))
    }

    /// What to remove for a file with these `bytes`: what they added or, failing that, what has the words of all its parts.
    pub fn held_in(&self, bytes: &[u8]) -> Result<Vec<Item>> {
        self.check_writable()?;
        let condition = "binned ISNULL AND (source = ?1 OR versions.id IN (
                           SELECT version FROM runs JOIN files ON files.id = runs.file WHERE source = ?1))";
        let mut found = self.read(|db| versions::matching(db, condition, [source::find(db, source::hash(bytes))?]))?;
        // A file that cannot be read has the words of nothing.
        if found.is_empty()
            && let Ok(incoming) = Incoming::any("", bytes, &Default::default(), &Default::default())
        {
            found = self.read(|db| with_same_words(db, &incoming))?;
        }
        Ok(found.iter().map(Version::item).collect())
    }

    /// What is in use and was added from the path `name`, whatever is there now.
    pub fn added_from(&self, name: &str) -> Result<Vec<Item>> {
        let found = self.read(|db| versions::matching(db, "binned ISNULL AND path = ?", [files::full_path(name)]))?;
        Ok(found.iter().map(Version::item).collect())
    }
}

/// The one version with the words of each part of `incoming`; none if any part has none, or several.
fn with_same_words(db: &Connection, incoming: &Incoming) -> Result<Vec<Version>> {
    let mut all = Vec::new();
    for draft in &incoming.reading.drafts {
        let mut same = Vec::new();
        for version in versions::matching(db, "words = ? AND +binned ISNULL", [draft.fingerprint.words])? {
            if draft.conflict_with(&version).is_empty()
                && !compare::are_twins(&version.content(db)?, &draft.content, false)
            {
                same.push(version);
            }
        }
        let Ok(version) = same.into_iter().exactly_one() else { return Ok(Vec::new()) };
        all.push(version);
    }
    Ok(all)
}
