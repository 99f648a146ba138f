//! Joining runs of one sitting's speeches that overlap, as the hits of two searches do, so that each speech stands once.

use std::ops::Range;

use itertools::Itertools;
use rusqlite::{Connection, params};
use shingi_core::Meeting;

use crate::VersionId;
use crate::compare::{self, Fingerprint};
use crate::content::Content;
use crate::database::{execute, select};
use crate::error::Result;
use crate::versions::{self, Draft, File, Version};

/// The speeches of a joined meeting that one file gave.
struct Run {
    file: i64,
    speeches: Range<usize>,
}

/// What a joined meeting is made of.
pub(crate) struct Joined {
    /// The stored meetings that it takes in, the oldest first.
    pub versions: Vec<Version>,
    runs: Vec<Run>,
}

impl Joined {
    pub fn store(&self, db: &Connection, version: VersionId) -> Result<()> {
        for Run { file, speeches } in &self.runs {
            let fields = params![version.0, file, speeches.start as i64, speeches.len() as i64];
            execute(db, "INSERT INTO runs VALUES (?, ?, ?, ?)", fields)?;
        }
        Ok(())
    }
}

/// None, unless the version was joined.
fn runs_of(db: &Connection, version: VersionId) -> Result<Vec<Run>> {
    select(db, "SELECT file, start, start + length FROM runs WHERE version = ?", [version.0], |row| {
        Ok(Run { file: row.get(0)?, speeches: row.get::<_, u32>(1)? as usize..row.get::<_, u32>(2)? as usize })
    })
}

fn move_on(runs: &mut [Run], by: usize) {
    runs.iter_mut().for_each(|run| run.speeches = run.speeches.start + by..run.speeches.end + by);
}

pub(crate) fn is_joined(db: &Connection, version: VersionId) -> Result<bool> {
    Ok(!runs_of(db, version)?.is_empty())
}

/// Whether `version` was joined from the bytes of `file`, among others.
pub(crate) fn has_run_of(db: &Connection, version: VersionId, file: &File) -> Result<bool> {
    let sql = "SELECT 1 FROM runs JOIN files ON files.id = file WHERE version = ? AND source = ?";
    Ok(db.prepare_cached(sql)?.exists(params![version.0, file.source])?)
}

/// Lengthens `draft` by each stored meeting that overlaps one of its ends, if any does.
pub(crate) fn join(db: &Connection, draft: &mut Draft, file: &File) -> Result<Option<Joined>> {
    if draft.found.date.is_none() {
        return Ok(None);
    }
    let mut stored = versions::candidates(db, draft, file.source)?;
    stored.retain(|it| {
        let is_of_sitting = it.facts.date.is_some() && draft.conflict_with(it).is_empty();
        let is_other = it.fingerprint.words != draft.fingerprint.words;
        it.binned.is_none() && is_of_sitting && is_other && it.fingerprint.shared(&draft.fingerprint) > 0
    });
    let Content::Meeting(ours) = &mut draft.content else { return Ok(None) };
    let mut joined =
        Joined { versions: Vec::new(), runs: vec![Run { file: file.id, speeches: 0..ours.speeches.len() }] };
    for version in stored {
        let Content::Meeting(theirs) = version.content(db)? else { continue };
        let has_ids_as_read = version.facts == draft.found;
        let mut runs = runs_of(db, version.id)?;
        if runs.is_empty() {
            runs.push(Run { file: version.file.id, speeches: 0..theirs.speeches.len() });
        }
        // The stored reading of a shared speech stays, since corrections are placed in it.
        if let Some(shared) = compare::overlap(&theirs, ours, has_ids_as_read) {
            move_on(&mut joined.runs, theirs.speeches.len() - shared);
            ours.speeches.splice(..shared, theirs.speeches);
        } else if let Some(shared) = compare::overlap(ours, &theirs, has_ids_as_read) {
            let start = ours.speeches.len() - shared;
            move_on(&mut runs, start);
            ours.speeches.splice(start.., theirs.speeches);
        } else {
            continue;
        }
        joined.runs.extend(runs);
        joined.versions.push(version);
    }
    if joined.versions.is_empty() {
        return Ok(None);
    }
    keep_ids_apart(ours);
    draft.fingerprint = Fingerprint::of(&draft.content);
    Ok(Some(joined))
}

/// Two files may each have given the same id to another of two speeches with the same words.
fn keep_ids_apart(meeting: &mut Meeting) {
    if !meeting.speeches.iter().map(|speech| &speech.id).all_unique() {
        meeting.assign_ids();
    }
}

/// Puts `drafts`, a new reading of `file`, in the place of the runs that it gave to joined meetings.
pub(crate) fn renew(db: &Connection, file: &File, drafts: &[Draft]) -> Result<()> {
    let condition = "binned ISNULL AND versions.id IN (SELECT version FROM runs WHERE runs.file = ?)";
    for version in versions::matching(db, condition, [file.id])? {
        let mut draft = version.draft(db)?;
        let Content::Meeting(meeting) = &mut draft.content else { continue };
        let before = meeting.speeches.clone();
        for Run { speeches, .. } in runs_of(db, version.id)?.into_iter().filter(|run| run.file == file.id) {
            let Some(stored) = meeting.speeches.get_mut(speeches) else { continue };
            let was = Fingerprint::of(&Content::Meeting(Meeting { speeches: stored.to_vec(), ..Meeting::default() }));
            let readings =
                drafts.iter().filter(|it| it.fingerprint.has_most_of(&was)).filter_map(|it| match &it.content {
                    Content::Meeting(read) if read.speeches.len() == stored.len() => Some((&it.fingerprint, read)),
                    _ => None,
                });
            if let Some((now, read)) = readings.max_by_key(|(it, _)| (it.words == was.words, it.shared(&was)))
                && now.words != was.words
            {
                stored.clone_from_slice(&read.speeches);
            }
        }
        if meeting.speeches != before {
            keep_ids_apart(meeting);
            draft.fingerprint = Fingerprint::of(&draft.content);
            versions::rewrite(db, version.id, version.item, &version.file, &mut draft)?;
        } else {
            versions::describe(db, version.id, &version.file, &draft)?;
        }
    }
    Ok(())
}
