//! Findings as a cache: stamped with what made them, and made again when that has changed.

use itertools::Itertools;
use rayon::prelude::*;
use rusqlite::{Connection, params};
use shingi_core::Meeting;
use shingi_findings::{Engine, Record};

use crate::budgets::RowSet;
use crate::database::{execute, select};
use crate::error::Result;
use crate::records::{analyse, stamp};
use crate::{Archive, Event, MeetingId, corrections, derived, dictionary, files, meetings, model};

/// Meetings are analysed and committed this many bytes at a time.
const BATCH_BYTES: usize = 8 << 20;

const STALE: &str = "meetings WHERE analysis < ?1 OR analysis > ?1";

/// A meeting to analyse. If its text or its budgets change meanwhile, so do these fields.
struct Job {
    id: MeetingId,
    first_speech: i64,
    budgets: String,
}

impl Job {
    /// Another program may have changed the meeting, or analysed it under `stamp` already.
    fn is_due(&self, db: &Connection, stamp: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM meetings WHERE id = ? AND first_speech = ? AND budgets = ? AND analysis != ?";
        Ok(db.prepare_cached(sql)?.exists(params![self.id.0, self.first_speech, self.budgets, stamp])?)
    }
}

impl Archive {
    /// Reads again the files that older readers read, and analyses each meeting whose findings are stale or
    /// missing. Says how many that was. It can be stopped at any point, and goes on from there next time.
    pub fn refresh(&self) -> Result<usize> {
        self.reread()?;
        let sql = format!("SELECT id, first_speech, budgets FROM {STALE} ORDER BY budgets, id");
        let job = |row: &rusqlite::Row| {
            Ok(Job { id: MeetingId(row.get(0)?), first_speech: row.get(1)?, budgets: row.get(2)? })
        };
        let jobs = self.read(|db| select(db, &sql, [stamp(db)?], job))?;
        if jobs.is_empty() {
            return Ok(0);
        }
        let (stamp, models, dictionary) = self.read(|db| Ok((stamp(db)?, model::load(db)?, dictionary::load(db)?)))?;
        let mut done = 0;
        self.tell(Event::Analysed(done, jobs.len()));
        for group in jobs.chunk_by(|one, next| one.budgets == next.budgets) {
            let rows = self.read(|db| RowSet::of_budgets(db, &group[0].budgets))?;
            let engine = Engine::new(&rows.budget, &models).with_dictionary(&dictionary);
            let (mut waiting, mut analysed) = (group.iter(), Vec::new());
            while waiting.len() + analysed.len() > 0 {
                let finished = std::mem::take(&mut analysed);
                let batch = self.read(|db| next_batch(db, &mut waiting, &stamp))?;
                // One batch is stored while the next is analysed.
                rayon::in_place_scope(|scope| {
                    // Meetings differ a hundredfold in length, so each is a job of its own.
                    let batch = batch.into_par_iter().with_max_len(1);
                    scope.spawn(|_| analysed = batch.map(|(job, it)| (job, analyse(&engine, &rows, it))).collect());
                    self.store_findings(&finished, &stamp)
                })?;
                if !finished.is_empty() {
                    done += finished.len();
                    self.tell(Event::Analysed(done, jobs.len()));
                }
            }
        }
        if done < jobs.len() {
            self.tell(Event::Analysed(jobs.len(), jobs.len()));
        }
        Ok(done)
    }

    fn store_findings(&self, analysed: &[(&Job, Record)], stamp: &str) -> Result<()> {
        if analysed.is_empty() {
            return Ok(());
        }
        let packed: Vec<_> = analysed.iter().map(|(_, record)| postcard::to_stdvec(&record.findings)).try_collect()?;
        self.write(|db| {
            for ((job, record), packed) in analysed.iter().zip(packed) {
                if !job.is_due(db, stamp)? {
                    continue;
                }
                execute(db, "INSERT OR REPLACE INTO findings VALUES (?, ?)", params![job.id.0, packed])?;
                execute(db, "UPDATE meetings SET analysis = ? WHERE id = ?", params![stamp, job.id.0])?;
                if corrections::exist(db, job.id)? {
                    derived::retabulate(db, job.id)?;
                } else {
                    derived::tabulate(db, job.id, record, |item| item as i64)?;
                }
            }
            Ok(())
        })
    }

    /// How many files and meetings wait for [`Self::refresh`].
    pub fn stale(&self) -> Result<usize> {
        self.read(|db| {
            let meetings: u32 =
                db.query_row(&format!("SELECT count(*) FROM {STALE}"), [stamp(db)?], |row| row.get(0))?;
            Ok(files::stale(db)?.len() + meetings as usize)
        })
    }

    /// Has the next [`Self::refresh`] read and analyse everything again.
    pub fn outdate(&self) -> Result<()> {
        self.write(|db| Ok(db.execute_batch("UPDATE meetings SET analysis = ''; UPDATE files SET reader = ''")?))
    }
}

fn next_batch<'a>(
    db: &Connection,
    jobs: &mut impl Iterator<Item = &'a Job>,
    stamp: &str,
) -> Result<Vec<(&'a Job, Meeting)>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES
        && let Some(job) = jobs.next()
    {
        if job.is_due(db, stamp)? {
            let meeting = meetings::meeting(db, job.id)?;
            bytes += meeting.text_bytes();
            batch.push((job, meeting));
        }
    }
    Ok(batch)
}
