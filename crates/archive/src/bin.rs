//! The bin, which keeps what was removed or replaced until it is emptied.

use std::ops::Range;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::SpeakerRole;
use shingi_core::text::head;

use crate::content::Content;
use crate::database::{execute, select};
use crate::error::{ArchiveError, Result};
use crate::versions::{self, Version};
use crate::{Archive, BinReason, Item, ItemId, VersionId, compare, corrections, files, purged, search, source};

/// How many characters tell two versions of one name apart.
const OPENING_CHARS: usize = 40;

/// One version in the bin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BinEntry {
    /// What restores it.
    pub id: VersionId,
    /// `meeting` or `budget`.
    pub kind: &'static str,
    /// The number that it had.
    pub was: ItemId,
    /// Its facts and file.
    pub title: String,
    /// Its first words of debate, or its first rows.
    pub opening: String,
    /// How many speeches or rows it has.
    pub size: usize,
    /// Why it is here.
    pub reason: BinReason,
    /// When it came, in UTC.
    pub since: String,
    /// Whether another version is in use under its number.
    pub has_successor: bool,
}

impl BinEntry {
    fn new(db: &Connection, version: &Version, content: &Content) -> Result<Self> {
        let (opening, size) = match content {
            Content::Meeting(meeting) => {
                let first = meeting.speeches.iter().min_by_key(|speech| speech.role == SpeakerRole::Chair);
                (first.map(|speech| speech.text.replace('\n', "")).unwrap_or_default(), meeting.speeches.len())
            }
            Content::Budget(budget) => {
                let rows = budget.items.iter().filter(|item| item.linkable);
                (rows.clone().take(OPENING_CHARS).map(|item| &item.name).join("、"), rows.count())
            }
        };
        let sql = "SELECT binned, binned_at FROM versions WHERE id = ?";
        let (reason, since) = db.query_row(sql, [version.id.0], |row| row.try_into())?;
        Ok(Self {
            id: version.id,
            kind: version.item.kind(),
            was: version.item,
            title: version.item().title(),
            opening: head(opening.trim(), OPENING_CHARS).to_owned(),
            size,
            reason,
            since,
            has_successor: versions::current(db, version.item)?.is_some(),
        })
    }
}

/// What restoring did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored {
    /// What is in use again.
    pub item: Item,
    /// The version that made way for it.
    pub replaced: Option<BinEntry>,
}

/// What emptying the bin did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emptied {
    /// How many versions went.
    pub versions: usize,
    /// How many corrections went: those of removed meetings, and those that were undone.
    pub corrections: usize,
    /// How many meetings or budgets still in use lost their source file, since it held the words of what went.
    pub sources_lost: usize,
    /// How many corrections that no longer apply are kept, each with the words that it quotes.
    pub quoting: usize,
}

/// Moves `version`, which is in use, to the bin.
pub(crate) fn put(db: &Connection, version: &Version, reason: BinReason) -> Result<BinEntry> {
    let content = version.content(db)?;
    pack(db, version.id, &content, reason)?;
    Content::delete(db, version.item)?;
    BinEntry::new(db, version, &content)
}

/// Marks version `id` as in the bin, with `content`.
pub(crate) fn pack(db: &Connection, id: VersionId, content: &Content, reason: BinReason) -> Result<()> {
    let sql = "UPDATE versions SET binned = ?, binned_at = strftime('%Y-%m-%dT%H:%M:%SZ'), content = ? WHERE id = ?";
    execute(db, sql, params![reason.name(), source::compress(&serde_json::to_vec(content)?)?, id.0]).map(drop)
}

fn binned(db: &Connection, id: VersionId) -> Result<Version> {
    let found = versions::matching(db, "versions.id = ? AND binned NOTNULL", [id.0])?.pop();
    found.ok_or_else(|| ArchiveError::NotFound(format!("{id} in its bin")))
}

/// Whether the file of `version`, which is in the bin, must go with it. One that was only read otherwise, or repeats
/// what is still in use, holds nothing that must.
fn has_words_to_delete(db: &Connection, version: &Version) -> Result<bool> {
    if version.binned == Some(BinReason::Removed) {
        return Ok(true);
    }
    let Content::Meeting(part) = version.content(db)? else { return Ok(false) };
    let fields = params![version.fingerprint.words, version.item, version.facts.date.map(|date| date.to_string())];
    for other in versions::matching(db, "+binned ISNULL AND (words = ? OR item = ? OR date = ?)", fields)? {
        if other.fingerprint.words == version.fingerprint.words {
            return Ok(false);
        }
        if other.fingerprint.has_all_of(&version.fingerprint)
            && let Content::Meeting(whole) = other.content(db)?
            && whole.speeches.len() > part.speeches.len()
            && compare::position_in(&part, &whole).is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Archive {
    /// Moves all of `ids` to the bin, or none if one is not there.
    pub fn remove(&self, ids: &[ItemId]) -> Result<Vec<BinEntry>> {
        self.write(|db| {
            ids.iter().unique().map(|&id| put(db, &versions::in_use(db, id)?, BinReason::Removed)).collect()
        })
    }

    /// Says that `new` is a later version of `old`. It takes over the number and the corrections.
    pub fn replace(&self, old: ItemId, new: ItemId) -> Result<Restored> {
        if old == new || old.kind() != new.kind() {
            return Err(ArchiveError::Irreplaceable);
        }
        self.write_and_index(|db| {
            let (earlier, later) = (versions::in_use(db, old)?, versions::in_use(db, new)?);
            let mut draft = later.draft(db)?;
            draft.overrule(later.given.clone().or(&earlier.facts.lacking_in(&later.facts)));
            let replaced = BinEntry { has_successor: true, ..put(db, &earlier, BinReason::Replaced)? };
            Content::delete(db, new)?;
            corrections::hand_over(db, new, old)?;
            let item = versions::rewrite(db, later.id, old, &later.file, &mut draft)?.item();
            Ok(Restored { item, replaced: Some(replaced) })
        })
    }

    /// The `wanted` part of the bin, the latest first.
    pub fn bin(&self, wanted: Range<usize>) -> Result<Vec<BinEntry>> {
        let sql = "SELECT id FROM versions WHERE binned NOTNULL ORDER BY binned_at DESC, id DESC LIMIT ? OFFSET ?";
        self.read(|db| {
            let ids = select(db, sql, [wanted.len() as i64, wanted.start as i64], |row| row.get(0).map(VersionId))?;
            let entry = |id| binned(db, id).and_then(|version| BinEntry::new(db, &version, &version.content(db)?));
            ids.into_iter().map(entry).collect()
        })
    }

    /// The version of `id` that went to the bin last.
    pub fn last_binned(&self, id: ItemId) -> Result<VersionId> {
        let sql = "SELECT id FROM versions WHERE item = ? AND binned NOTNULL ORDER BY binned != 'excerpt', binned_at, binned = 'removed', id";
        let found = self.read(|db| select(db, sql, [id], |row| row.get(0).map(VersionId)))?.pop();
        found.ok_or_else(|| ArchiveError::NotFound(format!("{} {id} in its bin", id.kind())))
    }

    /// Takes a version out of the bin. If another is in use under its number, that one goes to the bin; or, with
    /// `keep_both`, it stays, and this one gets a new number and the corrections that fit it alone.
    pub fn restore(&self, id: VersionId, keep_both: bool) -> Result<Restored> {
        self.write_and_index(|db| {
            let version = binned(db, id)?;
            let (mut draft, mut item, mut replaced) = (version.draft(db)?, version.item, None);
            match versions::current(db, item)? {
                Some(_) if keep_both => {
                    item = draft.content.new_id(db)?;
                    corrections::part(db, version.item, item, &draft.content)?;
                }
                Some(successor) => {
                    draft.overrule(successor.given.clone().or(&version.given));
                    replaced = Some(BinEntry { has_successor: true, ..put(db, &successor, BinReason::Replaced)? });
                }
                None => {}
            }
            // The readers may have changed while it lay there.
            let sql = "UPDATE files SET reader = '' WHERE id = ? OR id IN (SELECT file FROM runs WHERE version = ?)";
            execute(db, sql, [version.file.id, id.0])?;
            Ok(Restored { item: versions::rewrite(db, id, item, &version.file, &mut draft)?.item(), replaced })
        })
    }

    /// Deletes for good all that is in the bin, and rewrites the database so that none of its text stays in the file.
    pub fn empty_bin(&self) -> Result<Emptied> {
        let emptied = self.write(|db| {
            let sourceless = || {
                let sql = "SELECT count(*) FROM versions JOIN files ON files.id = file WHERE binned IS NULL AND source IS NULL";
                db.query_row(sql, [], |row| row.get::<_, u32>(0))
            };
            let before = sourceless()?;
            let mut losing = Vec::new();
            for version in versions::matching(db, "binned IN ('removed', 'replaced')", [])? {
                purged::remember(db, &version)?;
                losing.extend(has_words_to_delete(db, &version)?.then_some(version));
            }
            for version in losing {
                let sql = "UPDATE files SET source = NULL WHERE source IN (
                             SELECT source FROM files WHERE id = ?1 UNION
                             SELECT source FROM runs JOIN files ON files.id = file WHERE version = ?2)";
                execute(db, sql, [version.file.id, version.id.0])?;
            }
            let sources_lost = (sourceless()? - before) as usize;
            let versions = execute(db, "DELETE FROM versions WHERE binned NOTNULL", [])?;
            let sql = "DELETE FROM corrections WHERE is_undone OR (meeting NOTNULL AND meeting NOT IN (SELECT id FROM meetings))";
            let corrections = execute(db, sql, [])?;
            files::prune(db)?;
            db.execute_batch(
                "DELETE FROM names WHERE kind = 'speaker' AND NOT EXISTS (SELECT 1 FROM speeches WHERE speaker = name);
                 DELETE FROM names WHERE kind = 'party' AND NOT EXISTS (SELECT 1 FROM speeches WHERE party = name)",
            )?;
            search::reindex(db)?;
            let quoting = corrections::forget_lost_context(db)?;
            Ok(Emptied { versions, corrections, sources_lost, quoting })
        })?;
        self.run("VACUUM").map(|()| emptied)
    }
}
