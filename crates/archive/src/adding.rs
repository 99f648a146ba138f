//! Adding files: what is new, what is there already, and what takes the place of what.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::Notice;

use crate::budgets::BudgetContent;
use crate::compare::{self, Circumstances, Relation};
use crate::content::Content;
use crate::database::execute;
use crate::error::Result;
use crate::versions::{self, Draft, File, Version};
use crate::{
    Archive, BinEntry, BinReason, Facts, Incoming, Item, ItemId, Refusal, VersionId, bin, corrections, files, purged,
    runs,
};

/// What became of one meeting or budget in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It was not there, or was in the bin.
    Added,
    /// It is a later version of a stored one, or the whole of stored excerpts, or has other facts.
    Revision,
    /// It is part of a stored one, and was not stored again.
    Excerpt,
    /// It was there already.
    Duplicate,
}

/// What became of one meeting or budget in a file, in full.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemOutcome {
    /// What became of it.
    pub state: State,
    /// The stored one that it is, or is part of.
    pub item: Item,
    /// What it took the place of.
    pub replaced: Vec<BinEntry>,
    /// Where it is in the bin, if it is an earlier version, or an excerpt that might be meant as a revision.
    pub binned: Option<VersionId>,
    /// The facts that it had before, if only those changed.
    pub earlier_facts: Option<Facts>,
    /// A stored one that it is much like, and was kept beside.
    pub resembles: Option<Item>,
    /// Whether it is an earlier version that was deleted for good, and so was not stored again.
    pub is_purged: bool,
    /// Whether it shared speeches with what it replaced, and was joined with that.
    pub is_joined: bool,
}

impl ItemOutcome {
    fn new(state: State, version: &Version) -> Self {
        Self::of(state, version.item())
    }

    pub(crate) fn of(state: State, item: Item) -> Self {
        let (binned, earlier_facts, resembles) = (None, None, None);
        Self { state, item, replaced: Vec::new(), binned, earlier_facts, resembles, is_purged: false, is_joined: false }
    }
}

/// What became of one file.
#[derive(Clone, Debug)]
pub struct FileOutcome {
    /// Its name.
    pub file: String,
    /// What became of each meeting or budget in it, or why none was stored.
    pub items: std::result::Result<Vec<ItemOutcome>, Refusal>,
    /// What the readers had to say of it.
    pub notices: Vec<Notice>,
}

impl Archive {
    /// Stores `files` in one transaction. Call [`Self::refresh`] afterwards, to analyse them.
    ///
    /// A version that has been replaced comes back if it `is_chosen`, as a file given alone is. It does not from a
    /// folder, which often holds a file beside its revision.
    pub fn add(&self, files: Vec<Incoming>, is_chosen: bool) -> Result<Vec<FileOutcome>> {
        self.write_and_index(|db| {
            let outcomes = files.into_iter().map(|incoming| add_file(db, incoming, is_chosen)).try_collect()?;
            files::prune(db).map(|()| outcomes)
        })
    }

    /// Why `incoming` would not be stored.
    pub fn refusal(&self, incoming: &Incoming) -> Result<Option<Refusal>> {
        self.read(|db| refusal(db, incoming))
    }
}

fn add_file(db: &Connection, mut incoming: Incoming, is_chosen: bool) -> Result<FileOutcome> {
    let items = match refusal(db, &incoming)? {
        Some(refusal) => Err(refusal),
        None => {
            let file = files::store(db, &incoming)?;
            let mut placer = Placer { db, file: &file, is_chosen, siblings: HashSet::new() };
            let items: Vec<_> = incoming.reading.drafts.iter_mut().map(|draft| placer.place(draft)).try_collect()?;
            if items.iter().any(|item| item.is_purged) {
                files::drop_bytes(db, &file)?;
            } else {
                files::keep_bytes(db, &file, &incoming.source)?;
            }
            Ok(items)
        }
    };
    Ok(FileOutcome { file: incoming.name, items, notices: incoming.reading.notices })
}

fn refusal(db: &Connection, incoming: &Incoming) -> Result<Option<Refusal>> {
    Ok(match incoming.refusal() {
        Some(_) if is_held(db, incoming)? => None,
        refusal => refusal,
    })
}

/// Whether the user has already answered for this very file what it leaves open.
fn is_held(db: &Connection, incoming: &Incoming) -> Result<bool> {
    let source = incoming.source.find(db)?;
    let is_answered = |draft: &Draft| {
        let stored = versions::matching(
            db,
            "words = ?2 AND (source = ?1 OR source ISNULL)",
            params![source, draft.fingerprint.words],
        )?;
        Ok(!stored.is_empty())
    };
    incoming
        .reading
        .drafts
        .iter()
        .map(is_answered)
        .process_results(|mut answers| answers.all(|is_answered| is_answered))
}

/// Finds the place of each meeting or budget of one file.
pub(crate) struct Placer<'a> {
    pub db: &'a Connection,
    pub file: &'a File,
    pub is_chosen: bool,
    /// What the file's other parts have turned out to be. Parts of one file never replace each other.
    pub siblings: HashSet<VersionId>,
}

impl Placer<'_> {
    fn place(&mut self, draft: &mut Draft) -> Result<ItemOutcome> {
        let related = self.related(draft)?;
        self.place_among(draft, related)
    }

    /// The stored versions that `draft` is related to, the closest first. `None` means the very same words.
    pub fn related(&self, draft: &Draft) -> Result<Vec<(Version, Option<Relation>)>> {
        let mut candidates = versions::candidates(self.db, draft, self.file.source)?;
        candidates.retain(|it| !self.siblings.contains(&it.id) && it.fingerprint.may_be_related(&draft.fingerprint));
        candidates
            .sort_by_cached_key(|it| Reverse((it.facts == draft.found, it.fingerprint.shared(&draft.fingerprint))));
        let mut related = Vec::new();
        for version in candidates {
            let relation = self.relation(&version, draft)?;
            related.extend((relation != Some(Relation::Unrelated)).then_some((version, relation)));
        }
        Ok(related)
    }

    fn relation(&self, version: &Version, draft: &Draft) -> Result<Option<Relation>> {
        let is_same_source = version.file.source == self.file.source;
        let has_same_words = version.fingerprint.words == draft.fingerprint.words;
        let mut conflict = draft.conflict_with(version);
        // Format 1 kept neither files nor which facts were given.
        if has_same_words && (is_same_source || version.file.source.is_none()) {
            conflict = conflict.lacking_in(&draft.given).lacking_in(&version.given);
        }
        let names_differ = conflict.name.take().is_some();
        if !conflict.is_empty() {
            return Ok(Some(Relation::Unrelated));
        }
        let is_said_apart = match &draft.content {
            Content::Meeting(new) if version.facts == draft.found && compare::is_numbered_sitting(new) => {
                matches!(version.content(self.db)?, Content::Meeting(old) if compare::are_said_apart(&old, new))
            }
            _ => false,
        };
        if has_same_words && !names_differ {
            let is_other = is_said_apart
                || (matches!(draft.content, Content::Budget(_))
                    && compare::are_twins(&version.content(self.db)?, &draft.content, is_same_source));
            return Ok(is_other.then_some(Relation::Unrelated));
        }
        let mut old = version.content(self.db)?;
        old.overrule(&draft.found);
        let is_same_table = is_same_source && version.file.sheet == self.file.sheet;
        Ok(Some(match compare::relation(&old, &draft.content, Circumstances { is_same_table, names_differ }) {
            // A short speech that was mended cannot be told from another in the same formula.
            Relation::Revision if is_said_apart => Relation::Similar,
            _ if is_said_apart => Relation::Unrelated,
            relation => relation,
        }))
    }

    pub fn place_among(&mut self, draft: &mut Draft, related: Vec<(Version, Option<Relation>)>) -> Result<ItemOutcome> {
        let (in_use, binned): (Vec<_>, Vec<_>) = related.iter().partition(|(version, _)| version.binned.is_none());
        let having = |relation: Option<Relation>| {
            in_use.iter().filter(move |(_, theirs)| *theirs == relation).map(|(version, _)| version)
        };
        if let Some(same) = having(None).next() {
            // Earlier formats kept overlapping runs apart.
            return match runs::join(self.db, draft, self.file)? {
                Some(joined) => self.store_joined(draft, &joined, [same].into_iter()),
                None => self.repeat(draft, same),
            };
        }
        let copy = binned.iter().find(|(_, relation)| relation.is_none()).map(|(version, _)| version);
        let whole = having(Some(Relation::Excerpt)).next();
        if !self.is_chosen
            && whole.is_none()
            && copy.is_none()
            && let Some(successor) = purged::successor(self.db, draft, self.file, &related)?
        {
            return Ok(ItemOutcome { is_purged: true, ..ItemOutcome::new(State::Duplicate, &successor) });
        }
        if let Some(whole) = whole
            && runs::has_run_of(self.db, whole.id, self.file)?
        {
            return Ok(ItemOutcome::new(State::Duplicate, whole));
        }
        if let Some(joined) = runs::join(self.db, draft, self.file)? {
            return self.store_joined(draft, &joined, having(Some(Relation::Whole)));
        }
        if let Some(whole) = whole {
            let mut binned = copy.map(|copy| copy.id);
            if binned.is_none() && draft.fingerprint.has_most_of(&whole.fingerprint) {
                draft.overrule(draft.given_after(whole));
                let id = versions::describe_aside(self.db, whole.item, self.file, draft)?;
                bin::pack(self.db, id, &draft.content, BinReason::Excerpt)?;
                binned = Some(id);
            }
            return Ok(ItemOutcome { binned, ..ItemOutcome::new(State::Excerpt, whole) });
        }
        let mut replaced =
            having(Some(Relation::Revision)).take(1).chain(having(Some(Relation::Whole))).cloned().collect_vec();
        let earlier_self = copy.filter(|copy| copy.binned != Some(BinReason::Excerpt));
        if let Some(successor) = earlier_self.map(|it| versions::current(self.db, it.item)).transpose()?.flatten() {
            if !self.is_chosen {
                return Ok(ItemOutcome {
                    binned: earlier_self.map(|it| it.id),
                    ..ItemOutcome::new(State::Duplicate, &successor)
                });
            }
            replaced.retain(|version| version.id != successor.id);
            replaced.insert(0, successor);
        }
        if !replaced.is_empty() {
            return self.revise(draft, &replaced);
        }
        // What was removed comes back under its number, and so to its corrections.
        let returning = binned.iter().filter(|(_, it)| matches!(it, Some(Relation::Revision | Relation::Whole)));
        for version in earlier_self.into_iter().chain(returning.map(|(version, _)| version)) {
            if versions::current(self.db, version.item)?.is_none() {
                return Ok(ItemOutcome::new(State::Added, &self.succeed(draft, version)?));
            }
        }
        let resembles = match having(Some(Relation::Similar)).next() {
            Some(similar) => Some(similar.item()),
            None => self.twin(draft)?,
        };
        let stored = versions::insert(self.db, draft.content.new_id(self.db)?, self.file, draft)?;
        self.siblings.insert(stored.id);
        Ok(ItemOutcome { resembles, ..ItemOutcome::new(State::Added, &stored) })
    }

    /// `draft` has been lengthened to `joined`, and had all of each of `excerpts` before.
    fn store_joined<'v>(
        &mut self,
        draft: &mut Draft,
        joined: &'v runs::Joined,
        excerpts: impl Iterator<Item = &'v Version>,
    ) -> Result<ItemOutcome> {
        let earlier = joined.versions.iter().chain(excerpts).unique_by(|it| it.id).cloned().collect_vec();
        let outcome = self.revise(draft, &earlier)?;
        let stored = versions::in_use(self.db, outcome.item.id)?;
        joined.store(self.db, stored.id)?;
        // The file's next run may lie in it, or overlap its other end.
        self.siblings.remove(&stored.id);
        Ok(ItemOutcome { is_joined: true, ..outcome })
    }

    /// One with the same words and other facts, of which one of the two may be a mistake.
    fn twin(&self, draft: &Draft) -> Result<Option<Item>> {
        let condition = "versions.id = (SELECT id FROM versions WHERE words = ? AND +binned IS NULL)";
        let twin = versions::matching(self.db, condition, [draft.fingerprint.words])?.pop();
        Ok(twin.filter(|_| compare::has_substance(&draft.content)).map(|twin| twin.item()))
    }

    /// `draft` has the words of `same`.
    fn repeat(&mut self, draft: &mut Draft, same: &Version) -> Result<ItemOutcome> {
        let has_same_facts = draft.given_after(same).or(&draft.found) == same.facts;
        if has_same_facts && self.has_other_ids(draft, same)? {
            return self.revise(draft, std::slice::from_ref(same));
        }
        self.siblings.insert(same.id);
        if has_same_facts && same.file.source.is_some() {
            return Ok(ItemOutcome::new(State::Duplicate, same));
        }
        draft.overrule(draft.given_after(same));
        let stored = versions::rewrite(self.db, same.id, same.item, self.file, draft)?;
        Ok(match has_same_facts {
            true => ItemOutcome::new(State::Duplicate, &stored),
            false => {
                ItemOutcome { earlier_facts: Some(same.facts.clone()), ..ItemOutcome::new(State::Revision, &stored) }
            }
        })
    }

    /// Whether it is a budget whose rows have been numbered anew.
    fn has_other_ids(&self, draft: &Draft, same: &Version) -> Result<bool> {
        let is_comparable =
            same.file.source.is_some_and(|source| Some(source) != self.file.source) && same.found == draft.found;
        let Content::Budget(new) = &draft.content else { return Ok(false) };
        let ids = |budget: &BudgetContent| budget.items.iter().map(|item| item.id.clone()).collect_vec();
        Ok(is_comparable && matches!(same.content(self.db)?, Content::Budget(old) if ids(&old) != ids(new)))
    }

    /// `draft` takes the number of the first of `earlier`, and the corrections of all.
    fn revise(&mut self, draft: &mut Draft, earlier: &[Version]) -> Result<ItemOutcome> {
        for version in earlier {
            if let (ItemId::Meeting(id), Content::Meeting(whole)) = (version.item, &draft.content) {
                corrections::carry_into(self.db, id, whole)?;
            }
        }
        let mut replaced: Vec<BinEntry> =
            earlier.iter().map(|it| bin::put(self.db, it, BinReason::Replaced)).try_collect()?;
        replaced[0].has_successor = true;
        earlier[1..].iter().try_for_each(|other| corrections::hand_over(self.db, other.item, earlier[0].item))?;
        Ok(ItemOutcome { replaced, ..ItemOutcome::new(State::Revision, &self.succeed(draft, &earlier[0])?) })
    }

    /// Stores `draft` as the next version of `earlier`, which is in the bin.
    fn succeed(&mut self, draft: &mut Draft, earlier: &Version) -> Result<Version> {
        draft.overrule(draft.given_after(earlier));
        let stored = versions::insert(self.db, earlier.item, self.file, draft)?;
        let sql = "DELETE FROM versions WHERE item = ?1 AND id != ?2 AND words = ?3
                   AND coalesce((SELECT source FROM files WHERE id = file), ?4) = ?4";
        // A version that has come back needs no copy in the bin.
        execute(self.db, sql, params![earlier.item, stored.id.0, stored.fingerprint.words, self.file.source])?;
        self.siblings.insert(stored.id);
        Ok(stored)
    }
}
