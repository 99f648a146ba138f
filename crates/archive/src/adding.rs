//! Adding files: what is new, what is there already, and what takes the place of what.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rusqlite::{Connection, params};
use serde::Serialize;
use shingi_core::{Message, Notice};

use crate::budgets::BudgetContent;
use crate::compare::{self, Circumstances, Relation};
use crate::content::Content;
use crate::database::execute;
use crate::error::Result;
use crate::files::{self, File};
use crate::versions::{self, Draft, Version};
use crate::{Archive, BinEntry, BinReason, Facts, Incoming, Item, VersionId, bin, corrections};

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
}

impl ItemOutcome {
    fn new(state: State, version: &Version) -> Self {
        Self { state, item: version.item(), replaced: Vec::new(), binned: None, earlier_facts: None, resembles: None }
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

/// Why a file that could be read is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It may be any text.
    #[error("nobody speaks in it, so it may not be minutes; to store it all the same, give --allow-unlabelled")]
    NoSpeakers,
    /// The budget does not say whose it is.
    #[error("the budget names no government, and an archive never guesses; give it with --government")]
    NoGovernment,
    /// The budget does not say of which year it is.
    #[error("the budget names no fiscal year, and an archive never guesses; give it with --year")]
    NoYear,
    /// It says neither.
    #[error("the budget names no government or year, and an archive never guesses; give --government and --year")]
    NoScope,
}

impl Refusal {
    pub(crate) fn of_scope(budget: &BudgetContent) -> Option<Self> {
        match (budget.lacks_government(), budget.lacks_year()) {
            (true, true) => Some(Self::NoScope),
            (true, false) => Some(Self::NoGovernment),
            (false, true) => Some(Self::NoYear),
            (false, false) => None,
        }
    }
}

impl Message for Refusal {
    fn japanese(&self) -> String {
        let lacking = match self {
            Self::NoSpeakers => return "発言者が見つからないため、会議録ではないかもしれません。".to_owned(),
            Self::NoGovernment => "自治体",
            Self::NoYear => "年度",
            Self::NoScope => "自治体と年度",
        };
        format!("予算書に{lacking}が書かれていません。{lacking}を指定して追加してください。")
    }

    fn english(&self) -> String {
        self.to_string().split(';').next().unwrap_or_default().to_owned()
    }

    fn is_warning(&self) -> bool {
        true
    }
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
            Ok(incoming.reading.drafts.iter_mut().map(|draft| placer.place(draft)).try_collect()?)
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
        // A file that still has the date which the user has put right is of that meeting too.
        let mut conflict = draft.found.contradicted_by(&version.facts).differing_from(&version.found);
        // Format 1 kept neither files nor which facts were given.
        if has_same_words && (is_same_source || version.file.source.is_none()) {
            conflict = conflict.lacking_in(&draft.given).lacking_in(&version.given);
        }
        let names_differ = conflict.name.take().is_some();
        if !conflict.is_empty() {
            return Ok(Some(Relation::Unrelated));
        }
        if has_same_words && !names_differ {
            let is_other = matches!(draft.content, Content::Budget(_))
                && compare::are_twins(&version.content(self.db)?, &draft.content, is_same_source);
            return Ok(is_other.then_some(Relation::Unrelated));
        }
        let mut old = version.content(self.db)?;
        old.overrule(&draft.found);
        let is_same_table = is_same_source && version.file.sheet == self.file.sheet;
        Ok(Some(compare::relation(&old, &draft.content, Circumstances { is_same_table, names_differ })))
    }

    pub fn place_among(&mut self, draft: &mut Draft, related: Vec<(Version, Option<Relation>)>) -> Result<ItemOutcome> {
        let (in_use, binned): (Vec<_>, Vec<_>) = related.iter().partition(|(version, _)| version.binned.is_none());
        let having = |relation: Option<Relation>| {
            in_use.iter().filter(move |(_, theirs)| *theirs == relation).map(|(version, _)| version)
        };
        if let Some(same) = having(None).next() {
            return self.repeat(draft, same);
        }
        let copy = binned.iter().find(|(_, relation)| relation.is_none()).map(|(version, _)| version);
        if let Some(whole) = having(Some(Relation::Excerpt)).next() {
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
