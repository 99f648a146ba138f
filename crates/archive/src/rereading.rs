//! Reading the kept files again, when the readers have changed.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;
use rusqlite::Connection;
use shingi_formats::ReadError;

use crate::adding::Placer;
use crate::compare::Relation;
use crate::error::Result;
use crate::files::{self, Kept};
use crate::incoming::Reading;
use crate::versions::{self, Draft, Version};
use crate::{Archive, BinReason, Event, bin, corrections, notice, runs};

/// Files are read and committed this many compressed bytes at a time, or this many files.
const BATCH_BYTES: usize = 3 << 20;
const BATCH_FILES: usize = 200;

impl Archive {
    /// The first half of [`Self::refresh`]: reads again the files that older readers read.
    pub fn reread(&self) -> Result<()> {
        let stale = self.read(files::stale)?;
        let mut waiting = stale.iter();
        while waiting.len() > 0 {
            self.tell(Event::Reread(stale.len() - waiting.len(), stale.len()));
            let batch = self.read(|db| next_batch(db, &mut waiting))?;
            let readings: Vec<_> = batch.par_iter().map(read).collect::<Result<_>>()?;
            self.write_and_index(|db| batch.iter().zip(readings).try_for_each(|(kept, it)| update(db, kept, it)))?;
        }
        if !stale.is_empty() {
            self.tell(Event::Reread(stale.len(), stale.len()));
        }
        Ok(())
    }
}

fn next_batch<'a>(db: &Connection, ids: &mut impl Iterator<Item = &'a i64>) -> Result<Vec<Kept>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES
        && batch.len() < BATCH_FILES
        && let Some(&id) = ids.next()
    {
        if let Some(kept) = files::kept(db, id)? {
            bytes += kept.compressed.as_ref().map_or(0, Vec::len);
            batch.push(kept);
        }
    }
    Ok(batch)
}

/// `None` where the source was not kept.
fn read(Kept { file, hints, compressed, .. }: &Kept) -> Result<Option<std::result::Result<Reading, ReadError>>> {
    let bytes = compressed.as_deref().map(zstd::decode_all).transpose()?;
    Ok(bytes.map(|bytes| hints.read(&file.name, &bytes)))
}

fn update(db: &Connection, kept: &Kept, reading: Option<std::result::Result<Reading, ReadError>>) -> Result<()> {
    let mut stored = Vec::new();
    for version in versions::matching(db, "file = ?", [kept.file.id])? {
        stored.extend((!runs::is_joined(db, version.id)?).then_some(version));
    }
    let mut renewed = HashSet::new();
    match reading {
        Some(Ok(mut reading)) if !reading.drafts.is_empty() => {
            files::mark_read(db, kept.file.id, Some(&reading))?;
            runs::renew(db, &kept.file, &reading.drafts)?;
            renewed = renew(db, kept, &stored, &mut reading.drafts)?;
        }
        Some(refused) => {
            files::mark_read(db, kept.file.id, None)?;
            notice::note_unreadable(db, kept.file.id, refused.err())?;
        }
        None => files::mark_read(db, kept.file.id, None)?,
    }
    // The others keep their content, but fingerprints may be made otherwise now.
    for version in versions::matching(db, "file = ?", [kept.file.id])? {
        if !renewed.contains(&version.id) {
            versions::describe(db, version.id, &version.file, &version.draft(db)?)?;
        }
    }
    Ok(())
}

/// Puts each of `drafts` in the place of the `stored` version that it is a new reading of, and gives those in use.
fn renew(db: &Connection, kept: &Kept, stored: &[Version], drafts: &mut [Draft]) -> Result<HashSet<crate::VersionId>> {
    let closeness = |draft: &Draft, version: &Version| {
        let (ours, theirs) = (&draft.fingerprint, &version.fingerprint);
        (ours.words == theirs.words, ours.shared(theirs), draft.found == version.found)
    };
    let is_only_pair = kept.parts == 1 && drafts.len() == 1;
    let pairs =
        drafts.iter().enumerate().cartesian_product(stored).map(|((at, draft), it)| (closeness(draft, it), at, it));
    let pairs =
        pairs.filter(|((_, shared, _), ..)| is_only_pair || *shared > 0).sorted_by(|a, b| b.0.cmp(&a.0)).collect_vec();
    let (mut homes, mut taken) = (vec![None; drafts.len()], HashSet::new());
    for &(_, at, version) in &pairs {
        if homes[at].is_none() && taken.insert(version.id) {
            homes[at] = Some(version);
        }
    }
    // What the readers used to give as several, and now give as one.
    for &(_, at, version) in pairs.iter().filter(|(.., version)| version.binned.is_none()) {
        if let Some(home) = homes[at].filter(|home| home.binned.is_none() && taken.insert(version.id)) {
            bin::put(db, version, BinReason::Replaced)?;
            corrections::hand_over(db, version.item, home.item)?;
        }
    }
    let has_more_parts = drafts.len() > kept.parts;
    let mut placer = Placer { db, file: &kept.file, is_chosen: false, siblings: taken };
    for (draft, home) in drafts.iter_mut().zip(&homes) {
        match home {
            Some(version) if version.binned.is_none() => {
                draft.overrule(version.given.clone().or(&version.facts.lacking_in(&draft.found)));
                if version.content(db)? == draft.content {
                    versions::describe(db, version.id, &kept.file, draft)?;
                } else {
                    versions::rewrite(db, version.id, version.item, &kept.file, draft)?;
                }
            }
            None if has_more_parts && !stored.is_empty() => {
                // A reading never brings back what a user has removed.
                let related = placer.related(draft)?;
                if related.iter().all(|(version, it)| version.binned.is_none() || *it == Some(Relation::Similar)) {
                    placer.place_among(draft, related)?;
                }
            }
            _ => {}
        }
    }
    Ok(homes.into_iter().flatten().filter(|home| home.binned.is_none()).map(|home| home.id).collect())
}
