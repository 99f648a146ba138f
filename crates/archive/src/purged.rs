//! Knowing a version again after it was deleted for good, so that an old file does not undo a redaction.

use itertools::Itertools;
use rusqlite::{Connection, params};

use crate::compare::{self, Fingerprint, Relation};
use crate::content::Content;
use crate::database::{execute, select};
use crate::error::Result;
use crate::versions::{self, Draft, File, Version};
use crate::{BinReason, ItemId};

/// Keeps the hashes of `version`, which is about to be deleted.
pub(crate) fn remember(db: &Connection, version: &Version) -> Result<()> {
    let sql = "INSERT INTO purged SELECT id, item, date, (SELECT hash FROM sources WHERE id = ?), words, sketch
               FROM versions WHERE id = ?";
    execute(db, sql, params![version.file.source, version.id.0]).map(drop)
}

/// A row of the table `purged`.
struct Purged {
    version: i64,
    item: ItemId,
    /// Whether it came from the bytes that are being added.
    is_same_source: bool,
    fingerprint: Fingerprint,
}

impl Purged {
    /// Whether `draft` has a sentence that this had and `later` has not.
    fn returns_in(&self, draft: &Draft, later: &Version) -> bool {
        matches!(draft.content, Content::Meeting(_)) && draft.fingerprint.regains(&self.fingerprint, &later.fingerprint)
    }

    /// Whether `draft` is this, or an excerpt of it with what `later` has lost.
    fn holds(&self, db: &Connection, draft: &Draft, later: &Version) -> Result<bool> {
        let is_in_it = self.fingerprint.words == draft.fingerprint.words
            || (self.fingerprint.has_all_of(&draft.fingerprint) && self.returns_in(draft, later));
        Ok(is_in_it
            && (self.is_same_source || draft.conflict_with(later).is_empty())
            && !compare::are_twins(&later.content(db)?, &draft.content, false))
    }
}

/// The stored version that stands in place of `draft`, if that was deleted for good or would bring back words that were.
pub(crate) fn successor(
    db: &Connection,
    draft: &Draft,
    file: &File,
    related: &[(Version, Option<Relation>)],
) -> Result<Option<Version>> {
    let outdone = related.iter().filter(|(_, it)| matches!(it, Some(Relation::Revision | Relation::Whole)));
    let outdone = outdone.map(|(version, _)| version).collect_vec();
    let all = candidates(db, draft, file, &outdone)?;
    for purged in &all {
        if let Some(later) = versions::current(db, purged.item)?
            && purged.holds(db, draft, &later)?
        {
            return Ok(Some(later));
        }
        for &later in &outdone {
            let is_latest = match later.binned {
                None => true,
                Some(reason) => reason == BinReason::Removed && versions::current(db, later.item)?.is_none(),
            };
            let is_it = purged.fingerprint.words == draft.fingerprint.words
                || (purged.is_same_source && later.file.source != file.source);
            let is_earlier = if purged.item == later.item {
                is_it || purged.returns_in(draft, later)
            } else {
                // Where both were deleted and are added again, the later one is still the later.
                let is_before =
                    |it: &Purged| it.fingerprint.words == later.fingerprint.words && it.version < purged.version;
                is_it && !all.iter().any(is_before)
            };
            if is_latest && is_earlier {
                return Ok(Some(later.clone()));
            }
        }
    }
    Ok(None)
}

fn candidates(db: &Connection, draft: &Draft, file: &File, outdone: &[&Version]) -> Result<Vec<Purged>> {
    let sql = "WITH ours AS (SELECT hash FROM sources WHERE id = ?1)
               SELECT version, item, coalesce(source IN ours, 0), words, sketch FROM purged
               WHERE source IN ours OR date = ?2 OR words IN (SELECT value FROM json_each(?3))
                  OR item IN (SELECT value FROM json_each(?4))";
    let words = outdone.iter().map(|it| it.fingerprint.words).chain([draft.fingerprint.words]).collect_vec();
    let items = outdone.iter().map(|it| it.item.to_string()).collect_vec();
    let date = draft.found.date.map(|date| date.to_string());
    let fields = params![file.source, date, serde_json::to_string(&words)?, serde_json::to_string(&items)?];
    select(db, sql, fields, |row| {
        let fingerprint = Fingerprint::stored(row.get(3)?, row.get_ref(4)?.as_blob()?);
        Ok(Purged { version: row.get(0)?, item: row.get(1)?, is_same_source: row.get(2)?, fingerprint })
    })
}
