//! Adding meetings, and analysing stored ones again.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rayon::prelude::*;
use rusqlite::{Connection, params};
use shingi_core::Meeting;
use shingi_findings::{Engine, Models, Record};
use xxhash_rust::xxh3::Xxh3;

use crate::database::{execute, file_key, select};
use crate::error::{ArchiveError, Result};
use crate::{Archive, MeetingId, StoredBudget, budgets, edits, meetings, search};

/// Meetings are analysed and committed this many bytes at a time.
const BATCH_BYTES: usize = 16 << 20;
/// Stored meetings are analysed again this many at a time.
const STALE_BATCH: usize = 32;

/// What adding did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// Meetings that were not there.
    pub new: Vec<MeetingId>,
    /// Meetings that took the place of an earlier version.
    pub replaced: Vec<MeetingId>,
    /// Meetings of which the archive already had every word.
    pub unchanged: Vec<MeetingId>,
    /// How many stored meetings were analysed again.
    pub recomputed: usize,
}

/// Adds meetings in parallel batches. Call [`Adder::finish`] at the end.
pub struct Adder<'a> {
    archive: &'a mut Archive,
    budget: &'a StoredBudget,
    engine: Engine<'a>,
    waiting: Vec<Meeting>,
    waiting_bytes: usize,
    /// The meetings met in this run, which a later one does not replace just for sharing their name.
    met: HashSet<MeetingId>,
    added: Added,
}

/// How a meeting stands to what is stored.
enum Standing {
    New,
    Held(MeetingId),
    Replaces(MeetingId, Box<Meeting>),
}

impl<'a> Adder<'a> {
    /// `budget` is the archive's own, from [`Archive::budget`].
    pub fn new(archive: &'a mut Archive, budget: &'a StoredBudget, models: &'a Models) -> Self {
        let engine = Engine::new(&budget.budget, models);
        Self {
            archive,
            budget,
            engine,
            waiting: Vec::new(),
            waiting_bytes: 0,
            met: HashSet::new(),
            added: Added::default(),
        }
    }

    /// Takes one meeting, and commits a batch if that fills it.
    pub fn push(&mut self, meeting: Meeting) -> Result<()> {
        if let Some(id) = self.archive.read(|db| identical(db, content_hash(&meeting)))? {
            self.met.insert(id);
            self.added.unchanged.push(id);
            return Ok(());
        }
        self.waiting_bytes += meeting.text_bytes();
        self.waiting.push(meeting);
        if self.waiting_bytes >= BATCH_BYTES { self.commit() } else { Ok(()) }
    }

    /// Commits the rest, then analyses again each meeting whose budget or model has changed.
    pub fn finish(mut self) -> Result<Added> {
        self.commit()?;
        let stale = self
            .archive
            .read(|db| select(db, "SELECT id FROM meetings WHERE stale", [], |row| row.get(0).map(MeetingId)))?;
        for ids in stale.chunks(STALE_BATCH) {
            self.recompute(ids)?;
        }
        Ok(self.added)
    }

    fn analyze(&self, meetings: Vec<Meeting>) -> Vec<(i64, Record)> {
        let (engine, numbers) = (&self.engine, &self.budget.numbers);
        let analyze = |meeting: Meeting| {
            let (hash, mut record) = (content_hash(&meeting), engine.analyze(meeting));
            let links = record.findings.mentions.iter_mut().filter_map(|mention| mention.link.as_mut());
            links.for_each(|link| link.item = numbers[link.item] as usize);
            (hash, record)
        };
        meetings.into_par_iter().map(analyze).collect()
    }

    fn commit(&mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.waiting_bytes = 0;
        let waiting = std::mem::take(&mut self.waiting);
        let records = self.analyze(waiting);
        let Self { archive, budget, met, added, .. } = self;
        archive.write(|db| {
            let stale = budgets::version(db)? != budget.version;
            for (hash, Record { mut meeting, findings }) in records {
                let file = file_key(&meeting.source);
                let (replaced, list) = match standing(db, &meeting, &file, hash, met)? {
                    Standing::Held(id) => {
                        added.unchanged.push(id);
                        continue;
                    }
                    Standing::New => (None, &mut added.new),
                    Standing::Replaces(id, old) => {
                        edits::carry_over(db, id, &old, &meeting)?;
                        (Some(id), &mut added.replaced)
                    }
                };
                let id = meetings::store(db, &mut meeting, &file, hash, replaced)?;
                meetings::store_findings(db, id, &Record { meeting, findings }, stale)?;
                remove_excerpts(db, id)?;
                met.insert(id);
                list.push(id);
            }
            search::index_new_speeches(db)
        })
    }

    fn recompute(&mut self, ids: &[MeetingId]) -> Result<()> {
        // Another writer may remove or replace a meeting meanwhile.
        let stored = ids
            .iter()
            .map(|&id| self.archive.meeting(id))
            .filter(|meeting| !matches!(meeting, Err(ArchiveError::NotFound(_))));
        let records = self.analyze(stored.try_collect()?);
        let Self { archive, budget, added, .. } = self;
        archive.write(|db| {
            let stale = budgets::version(db)? != budget.version;
            for (hash, record) in &records {
                if let Some(id) = identical(db, *hash)? {
                    meetings::store_findings(db, id, record, stale)?;
                    added.recomputed += 1;
                }
            }
            Ok(())
        })
    }
}

impl Archive {
    /// Analyses again each meeting whose budget or model has changed, and says how many there were.
    pub fn refresh(&mut self, models: &Models) -> Result<usize> {
        let budget = self.budget()?;
        Ok(Adder::new(self, &budget, models).finish()?.recomputed)
    }

    /// Marks every meeting for the next [`Self::refresh`] to analyse again.
    pub fn outdate_findings(&mut self) -> Result<()> {
        self.write(|db| execute(db, "UPDATE meetings SET stale = 1", []).map(drop))
    }
}

/// A speech's id stands for its meeting, speaker and words.
fn content_hash(meeting: &Meeting) -> i64 {
    let mut hasher = Xxh3::new();
    (&meeting.government, &meeting.assembly, &meeting.name, meeting.date.map(|date| date.to_string()))
        .hash(&mut hasher);
    meeting.speeches.iter().for_each(|speech| {
        (&speech.id, &speech.title, &speech.party, meetings::role_name(speech.role)).hash(&mut hasher)
    });
    hasher.finish() as i64
}

fn identical(db: &Connection, hash: i64) -> Result<Option<MeetingId>> {
    Ok(select(db, "SELECT id FROM meetings WHERE hash = ?", [hash], |row| row.get(0).map(MeetingId))?.pop())
}

/// Removes the parts of meeting `whole` that came earlier on their own, as search hits do.
fn remove_excerpts(db: &Connection, whole: MeetingId) -> Result<()> {
    let sql = "DELETE FROM meetings WHERE id IN (
                 SELECT part.id FROM meetings AS whole CROSS JOIN meetings AS part
                 WHERE whole.id = ?1 AND part.id != ?1 AND part.date = whole.date AND part.assembly IS whole.assembly AND part.name IS whole.name
                 AND NOT EXISTS (SELECT 1 FROM speeches WHERE meeting = part.id AND id NOT IN (SELECT id FROM speeches WHERE meeting = ?1)))";
    execute(db, sql, [whole.0]).map(drop)
}

/// Files are reused for new meetings, and one meeting may come in several files. So a meeting is
/// replaced only if file and identity both match, or one matches and most of its words recur.
fn standing(db: &Connection, meeting: &Meeting, file: &str, hash: i64, met: &HashSet<MeetingId>) -> Result<Standing> {
    if let Some(id) = identical(db, hash)? {
        return Ok(Standing::Held(id));
    }
    let sql = "SELECT id, file = ?1 AND file != '-', date IS ?2 AND assembly IS ?3 AND name IS ?4 FROM meetings
               WHERE file = ?1 OR (date = ?2 AND assembly IS ?3 AND name IS ?4) ORDER BY 2 DESC, 3 DESC, id";
    let identity = params![file, meeting.date.map(|date| date.to_string()), meeting.assembly, meeting.name];
    for (id, same_file, same_identity) in select(db, sql, identity, |row| <(i64, bool, bool)>::try_from(row))? {
        let id = MeetingId(id);
        if same_file && met.contains(&id) {
            continue;
        }
        let old = meetings::meeting(db, id)?;
        if same_file && same_identity {
            return Ok(Standing::Replaces(id, old.into()));
        } else if same_identity
            && shared_bytes(meeting, &old) == meeting.text_bytes()
            && meeting.text_bytes() < old.text_bytes()
        {
            return Ok(Standing::Held(id));
        } else if 2 * shared_bytes(&old, meeting) > old.text_bytes() && (same_identity || is_same_day(&old, meeting)) {
            return Ok(Standing::Replaces(id, old.into()));
        }
    }
    Ok(Standing::New)
}

/// Short procedural sittings repeat each other word for word, so two dates mean two meetings.
fn is_same_day(old: &Meeting, new: &Meeting) -> bool {
    old.date.zip(new.date).is_none_or(|(old, new)| old == new)
}

/// How many bytes of `ours` are in sentences that `theirs` has too.
fn shared_bytes(ours: &Meeting, theirs: &Meeting) -> usize {
    fn sentences(meeting: &Meeting) -> impl Iterator<Item = &str> {
        meeting.speeches.iter().flat_map(|speech| speech.text.split_inclusive('。'))
    }
    let known: HashSet<&str> = sentences(theirs).collect();
    sentences(ours).filter(|sentence| known.contains(sentence)).map(str::len).sum()
}
