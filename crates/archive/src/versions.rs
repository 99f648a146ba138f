//! The versions of each meeting and budget. One is in use, and the others are in the bin.

use std::fmt;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Row, params};
use serde::Serialize;

use crate::compare::Fingerprint;
use crate::content::Content;
use crate::database::{execute, json, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, Facts, ItemId, VersionId, corrections};

/// A meeting or budget, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Item {
    /// Its number.
    pub id: ItemId,
    /// Whose it is, and of when.
    #[serde(skip)]
    pub facts: Facts,
    /// The file that it came from, without the folders.
    pub file: String,
}

impl Item {
    pub(crate) fn new(id: ItemId, facts: Facts, path: &str) -> Self {
        Self { id, facts, file: path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned() }
    }

    /// Its facts and file: `2025-03-04 みどり野町議会 (minutes.txt)`.
    pub fn title(&self) -> String {
        if self.facts.is_empty() { self.file.clone() } else { format!("{} ({})", self.facts.words(), self.file) }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}, {}", self.id.kind(), self.id, self.title())
    }
}

/// A meeting or budget on its way into the archive.
pub(crate) struct Draft {
    pub content: Content,
    /// The facts as they were read.
    pub found: Facts,
    /// Those that the user gave. They overrule the file, in later readings too.
    pub given: Facts,
    pub fingerprint: Fingerprint,
}

impl Draft {
    /// `told` is what the reader was told, of which it may have used some.
    pub fn new(content: Content, told: &Facts) -> Self {
        let found = content.facts();
        Self { given: told.shared_with(&found), found, fingerprint: Fingerprint::of(&content), content }
    }

    /// The facts that it keeps as a later version of `earlier`: a blank never erases.
    pub fn given_after(&self, earlier: &Version) -> Facts {
        // Another spelling of the assembly or government is no news.
        let respelt = earlier.facts.differing_from(&self.found).lacking_in(&earlier.facts.contradicted_by(&self.found));
        self.given.clone().or(&earlier.given).or(&respelt)
    }

    /// Those of its facts that `stored` contradicts. A file may still have a date that the user has put right.
    pub fn conflict_with(&self, stored: &Version) -> Facts {
        self.found.contradicted_by(&stored.facts).differing_from(&stored.found)
    }

    /// Takes on facts from the user.
    pub fn overrule(&mut self, given: Facts) {
        self.content.overrule(&given);
        self.given = given;
    }
}

/// The row of a file in the table `files`.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub id: i64,
    pub name: String,
    pub path: String,
    pub source: Option<i64>,
    /// The one sheet or table of it that was read.
    pub sheet: Option<String>,
}

/// Why something is in the bin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BinReason {
    /// A user removed it.
    Removed,
    /// Another version took its place.
    Replaced,
    /// It was added when more of it was stored already, and might be meant as a revision.
    Excerpt,
}

impl BinReason {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Removed => "removed",
            Self::Replaced => "replaced",
            Self::Excerpt => "excerpt",
        }
    }
}

impl FromSql for BinReason {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        [Self::Removed, Self::Replaced, Self::Excerpt]
            .into_iter()
            .find(|reason| reason.name() == name)
            .ok_or(FromSqlError::InvalidType)
    }
}

/// A row of the table `versions`.
#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub id: VersionId,
    pub item: ItemId,
    pub file: File,
    pub found: Facts,
    pub given: Facts,
    pub facts: Facts,
    pub binned: Option<BinReason>,
    pub fingerprint: Fingerprint,
}

impl Version {
    pub fn item(&self) -> Item {
        Item::new(self.item, self.facts.clone(), &self.file.name)
    }

    pub fn content(&self, db: &Connection) -> Result<Content> {
        if self.binned.is_none() {
            return Content::load(db, self.item);
        }
        let packed: Vec<u8> =
            db.query_row("SELECT content FROM versions WHERE id = ?", [self.id.0], |row| row.get(0))?;
        Ok(serde_json::from_slice(&zstd::decode_all(&packed[..])?)?)
    }

    /// This version as a draft, to be stored again.
    pub fn draft(&self, db: &Connection) -> Result<Draft> {
        let content = self.content(db)?;
        Ok(Draft {
            fingerprint: Fingerprint::of(&content),
            content,
            found: self.found.clone(),
            given: self.given.clone(),
        })
    }
}

/// The versions for which `condition` holds, oldest first. It may name the columns of `files` too.
pub(crate) fn matching(db: &Connection, condition: &str, fields: impl Params) -> Result<Vec<Version>> {
    let sql = format!(
        "SELECT versions.id, item, file, name, path, source, found, given, facts, binned, words, sketch, hints ->> '$.budget.sheet'
         FROM versions JOIN files ON files.id = file WHERE {condition}"
    );
    let version = |row: &Row| {
        Ok(Version {
            id: VersionId(row.get(0)?),
            item: row.get(1)?,
            file: File {
                id: row.get(2)?,
                name: row.get(3)?,
                path: row.get(4)?,
                source: row.get(5)?,
                sheet: row.get(12)?,
            },
            found: json(row, 6)?,
            given: json(row, 7)?,
            facts: json(row, 8)?,
            binned: row.get(9)?,
            fingerprint: Fingerprint::stored(row.get(10)?, row.get_ref(11)?.as_blob()?),
        })
    };
    let mut found = select(db, &sql, fields, version)?;
    found.sort_by_key(|version| version.id);
    Ok(found)
}

/// The version of `item` that is in use, unless it has been removed.
pub(crate) fn current(db: &Connection, item: ItemId) -> Result<Option<Version>> {
    Ok(matching(db, "item = ? AND binned IS NULL", [item])?.pop())
}

pub(crate) fn in_use(db: &Connection, item: ItemId) -> Result<Version> {
    current(db, item)?.ok_or_else(|| item.not_found())
}

/// The versions that `draft` could be another version or a part of. `source` is the number of its file's bytes.
pub(crate) fn candidates(db: &Connection, draft: &Draft, source: Option<i64>) -> Result<Vec<Version>> {
    if matches!(draft.content, Content::Budget(_)) {
        return matching(db, "item >= 'b'", []);
    }
    let condition = "item < 'b' AND versions.id IN (
        SELECT id FROM versions WHERE date = ?1 UNION SELECT id FROM versions WHERE found_date = ?1
        UNION SELECT versions.id FROM files CROSS JOIN versions ON file = files.id WHERE source = ?2 AND +words = ?3
        UNION SELECT versions.id FROM versions CROSS JOIN files ON file = files.id WHERE words = ?3 AND source ISNULL
        UNION SELECT version FROM samples WHERE hash IN (SELECT value FROM json_each(?4)) AND is_dated <= (?1 IS NULL))";
    let (date, Fingerprint { words, .. }) = (draft.found.date.map(|date| date.to_string()), &draft.fingerprint);
    matching(db, condition, params![date, source, words, serde_json::to_string(draft.fingerprint.samples())?])
}

/// Stores `draft` as the version of `item` that is in use. No other may be.
pub(crate) fn insert(db: &Connection, item: ItemId, file: &File, draft: &mut Draft) -> Result<Version> {
    describe_new(db, item, file, draft)?;
    put_in_use(db, item, file, &mut draft.content)
}

/// As [`insert`], for content that is in its tables already.
pub(crate) fn describe_new(db: &Connection, item: ItemId, file: &File, draft: &Draft) -> Result<()> {
    let id = describe_aside(db, item, file, draft)?;
    execute(db, "UPDATE versions SET binned = NULL WHERE id = ?", [id.0]).map(drop)
}

/// Makes a version of `item` that is not in use, and has no content yet.
pub(crate) fn describe_aside(db: &Connection, item: ItemId, file: &File, draft: &Draft) -> Result<VersionId> {
    let sql = "INSERT INTO versions (item, file, found, given, facts, binned, words, sketch) VALUES (?, ?, '', '', '', '', 0, x'')";
    execute(db, sql, params![item, file.id])?;
    let id = VersionId(db.last_insert_rowid());
    describe(db, id, file, draft).map(|()| id)
}

/// Makes `draft` the content of version `id`, and that the version of `item` in use. No other may be.
pub(crate) fn rewrite(db: &Connection, id: VersionId, item: ItemId, file: &File, draft: &mut Draft) -> Result<Version> {
    let sql = "UPDATE versions SET item = ?, binned = NULL, binned_at = NULL, content = NULL WHERE id = ?";
    execute(db, sql, params![item, id.0])?;
    describe(db, id, file, draft)?;
    put_in_use(db, item, file, &mut draft.content)
}

/// Stores the content of `item`, and has its corrections find their words in it.
fn put_in_use(db: &Connection, item: ItemId, file: &File, content: &mut Content) -> Result<Version> {
    content.store(db, item, &file.path)?;
    if let (ItemId::Meeting(id), Content::Meeting(meeting)) = (item, content) {
        corrections::follow(db, id, meeting)?;
    }
    in_use(db, item)
}

/// Stores all that is said of version `id`, but not its content.
pub(crate) fn describe(db: &Connection, id: VersionId, file: &File, draft: &Draft) -> Result<()> {
    let (facts, fingerprint) = (draft.content.facts(), &draft.fingerprint);
    let [found_date, date] = [&draft.found, &facts].map(|facts| facts.date.map(|date| date.to_string()));
    let [found, given, facts] = [&draft.found, &draft.given, &facts].map(serde_json::to_string);
    execute(
        db,
        "UPDATE versions SET (file, found, given, facts, found_date, date, words, sketch) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        params![file.id, found?, given?, facts?, found_date, date, fingerprint.words, fingerprint.sketch_bytes(), id.0],
    )?;
    execute(db, "DELETE FROM samples WHERE version = ?", [id.0])?;
    for hash in fingerprint.samples() {
        execute(db, "INSERT INTO samples VALUES (?, ?, ?)", params![hash, date.is_some(), id.0])?;
    }
    Ok(())
}

impl Archive {
    /// The meeting or budget `id`.
    pub fn item(&self, id: ItemId) -> Result<Item> {
        self.read(|db| Ok(in_use(db, id)?.item()))
    }

    /// Gives `id` those of `facts` that are known, whatever its file says, and gives it as it was and as it is.
    pub fn set_facts(&self, id: ItemId, facts: &Facts) -> Result<[Item; 2]> {
        self.write_and_index(|db| {
            let version = in_use(db, id)?;
            let mut draft = version.draft(db)?;
            let Facts { date, assembly, name, government, year } = facts;
            match &draft.content {
                Content::Meeting(_) if government.is_some() || year.is_some() => return Err(ArchiveError::WrongFacts),
                Content::Budget(_) if date.is_some() || assembly.is_some() || name.is_some() => {
                    return Err(ArchiveError::WrongFacts);
                }
                Content::Budget(budget) if !budget.can_take(facts) => return Err(ArchiveError::SeveralScopes),
                _ => {}
            }
            draft.overrule(facts.clone().or(&version.given));
            let changed = rewrite(db, version.id, id, &version.file, &mut draft)?;
            Ok([version.item(), changed.item()])
        })
    }
}
