//! Minutes from files, or from an archive in their place.

use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;
use shingi_archive::{Archive, Filter, MeetingId};
use shingi_core::{Date, Meeting};

use super::{ArchiveArgs, FileArgs, parse_date};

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
    fn filter(&self) -> Filter {
        let FileArgs { assembly, date, .. } = &self.files;
        Filter { assembly: assembly.clone(), from: date.or(self.from), until: date.or(self.until), ..Filter::default() }
    }

    /// The archive and the chosen meetings, if an archive was given.
    pub fn stored(&self) -> anyhow::Result<Option<(Archive, Vec<MeetingId>)>> {
        self.archive.clone().map(|archive| ArchiveArgs { archive }.select(&self.filter())).transpose()
    }

    /// The meetings in which to look for `texts`: those of the files, or an archive's likeliest.
    pub fn read_about(&self, texts: &[impl AsRef<str>]) -> anyhow::Result<Vec<Meeting>> {
        let Some((archive, all)) = self.stored()? else { return self.collect(|meeting| meeting) };
        let mut ids = Vec::new();
        if all.len() <= shingi_archive::LIKELY_MEETINGS {
            ids = all;
        } else {
            for text in texts {
                ids.extend(archive.meetings_about(text.as_ref(), &self.filter())?);
            }
        }
        Ok(ids.into_iter().unique().map(|id| archive.meeting(id)).try_collect()?)
    }

    /// The result of `analyze` for every meeting, or an error after naming each file that cannot be read.
    pub fn collect<T: Send>(&self, analyze: impl Fn(Meeting) -> T + Sync) -> anyhow::Result<Vec<T>> {
        let mut results = Vec::new();
        self.for_each(analyze, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Runs `analyze` on meetings in parallel and hands the results to `emit` in order.
    pub fn for_each<T: Send>(
        &self,
        analyze: impl Fn(Meeting) -> T + Sync,
        mut emit: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Some((archive, ids)) = self.stored()? else { return self.files.for_each(analyze, emit, None) };
        for batch in ids.chunks(BATCH_MEETINGS) {
            let meetings: Vec<Meeting> = batch.iter().map(|&id| archive.meeting(id)).try_collect()?;
            meetings.into_par_iter().map(&analyze).collect::<Vec<T>>().into_iter().try_for_each(&mut emit)?;
        }
        Ok(())
    }
}
