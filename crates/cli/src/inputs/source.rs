//! Minutes from files, or from an archive in their place.

use std::path::PathBuf;

use anyhow::Context;
use itertools::Itertools;
use rayon::prelude::*;
use shingi_archive::{Archive, Filter, Loaded, MeetingId};
use shingi_core::{Budget, Date, Meeting};
use shingi_findings::Record;
use shingi_japanese::UserDictionary;

use super::{ArchiveArgs, DictionaryArgs, FileArgs, parse_date};

/// Meetings are taken from an archive this many at a time.
const BATCH_MEETINGS: usize = 32;

#[derive(clap::Args)]
#[command(mut_arg("minutes", |minutes| minutes.required(false).required_unless_present("archive")))]
pub struct MinutesArgs {
    #[command(flatten)]
    files: FileArgs,
    /// Take the meetings of this archive in place of files; --assembly and --date then choose among them
    #[arg(long, value_name = "DIR", conflicts_with_all = ["minutes", "meeting"])]
    archive: Option<PathBuf>,
    /// With --archive, the first day to take
    #[arg(long, value_name = "DATE", value_parser = parse_date, conflicts_with = "minutes")]
    from: Option<Date>,
    /// With --archive, the last day to take
    #[arg(long, value_name = "DATE", value_parser = parse_date, conflicts_with = "minutes")]
    until: Option<Date>,
}

impl MinutesArgs {
    /// What chooses among the meetings of an archive.
    pub fn filter(&self) -> Filter {
        let FileArgs { assembly, date, .. } = &self.files;
        Filter { assembly: assembly.clone(), from: date.or(self.from), until: date.or(self.until), ..Filter::default() }
    }

    /// The archive's dictionary, or else the one `given`.
    pub fn dictionary(&self, given: &DictionaryArgs) -> anyhow::Result<UserDictionary> {
        let Some(archive) = self.archive.clone().map(|archive| ArchiveArgs { archive }) else { return given.read() };
        archive.connect(false)?.dictionary().with_context(|| archive.name())
    }

    /// The archive and the chosen meetings, if an archive was given.
    pub fn stored(&self) -> anyhow::Result<Option<(Archive, Vec<MeetingId>)>> {
        self.archive.clone().map(|archive| ArchiveArgs { archive }.select(&self.filter())).transpose()
    }

    /// Hands each chosen meeting of the archive to `emit`, with its stored findings and the user's
    /// edits. Says whether an archive was given.
    pub fn for_each_stored(
        &self,
        mut emit: impl FnMut(&Record, &Budget) -> anyhow::Result<()>,
    ) -> anyhow::Result<bool> {
        let Some((archive, ids)) = self.stored()? else { return Ok(false) };
        for batch in ids.chunks(BATCH_MEETINGS) {
            let Loaded { records, budget, notices, .. } = archive.load(batch)?;
            notices.into_iter().for_each(crate::notices::give_once);
            records.iter().try_for_each(|record| emit(record, &budget))?;
        }
        Ok(true)
    }

    /// The archive and those of its meetings in which to look for `texts`, if an archive was given.
    pub fn stored_about(&self, texts: &[impl AsRef<str>]) -> anyhow::Result<Option<(Archive, Vec<MeetingId>)>> {
        let Some((archive, _)) = self.stored()? else { return Ok(None) };
        let likely = texts.iter().map(|text| archive.meetings_to_read(text.as_ref(), &self.filter()));
        let ids: Vec<MeetingId> = likely.flatten_ok().try_collect()?;
        Ok(Some((archive, ids.into_iter().unique().collect())))
    }

    /// The meetings in which to look for `texts`: those of the files, or an archive's likeliest.
    pub fn read_about(&self, texts: &[impl AsRef<str>]) -> anyhow::Result<Vec<Meeting>> {
        match self.stored_about(texts)? {
            Some((archive, ids)) => Ok(ids.into_iter().map(|id| archive.meeting(id)).try_collect()?),
            None => self.read_files(),
        }
    }

    /// The meetings of the files, or an error after naming each file that cannot be read.
    pub fn read_files(&self) -> anyhow::Result<Vec<Meeting>> {
        let mut meetings = Vec::new();
        let keep = |meeting| {
            meetings.push(meeting);
            Ok(())
        };
        self.files.for_each(|meeting| meeting, keep)?.all_read()?;
        Ok(meetings)
    }

    /// Runs `analyze` on meetings in parallel and hands the results to `emit` in order. A file that
    /// cannot be read is named and passed over, and the whole then ends in an error.
    pub fn for_each<T: Send>(
        &self,
        analyze: impl Fn(Meeting) -> T + Sync,
        mut emit: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Some((archive, ids)) = self.stored()? else {
            return self.files.for_each(analyze, emit)?.all_read().context("the listing is not complete");
        };
        for batch in ids.chunks(BATCH_MEETINGS) {
            let meetings: Vec<Meeting> = batch.iter().map(|&id| archive.meeting(id)).try_collect()?;
            meetings.into_par_iter().map(&analyze).collect::<Vec<T>>().into_iter().try_for_each(&mut emit)?;
        }
        Ok(())
    }
}
