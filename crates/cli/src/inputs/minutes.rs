//! `MINUTES…` and the flags that supply what a file lacks.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shingi_core::{Date, Meeting};
use shingi_formats::minutes::{self, Hints, Reading};
use shingi_formats::{ReadError, files};

/// Files are read this many bytes at a time, which bounds memory on a folder of any size.
const BATCH_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct MinutesArgs {
    /// Minutes: files, folders, or - for standard input
    #[arg(required = true, value_name = "MINUTES")]
    minutes: Vec<PathBuf>,
    /// The assembly, for files that do not name it
    #[arg(long, value_name = "NAME")]
    assembly: Option<String>,
    /// The meeting's name, for files that do not give it
    #[arg(long, value_name = "NAME")]
    meeting: Option<String>,
    /// The day of the meeting, for files that do not give it
    #[arg(long, value_parser = parse_date)]
    date: Option<Date>,
}

pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    shingi_core::date::parse_date(text).ok_or("write the date as 2025-02-14 or 令和7年2月14日")
}

impl MinutesArgs {
    /// Every meeting, or an error after naming each file that cannot be read.
    pub fn read(&self) -> anyhow::Result<Vec<Meeting>> {
        let mut meetings = Vec::new();
        self.for_each(
            |meeting| meeting,
            |meeting| {
                meetings.push(meeting);
                Ok(())
            },
        )?;
        Ok(meetings)
    }

    /// Runs `analyze` on meetings in parallel and hands the results to `emit` in order. A file
    /// that cannot be read is named and passed over, and the whole then ends in an error.
    pub fn for_each<T: Send>(
        &self,
        analyze: impl Fn(Meeting) -> T + Sync,
        mut emit: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let hints = Hints { assembly: self.assembly.clone(), name: self.meeting.clone(), date: self.date };
        let process = |path: &Path| -> Result<(Vec<T>, Vec<String>), ReadError> {
            let Reading { meetings, notices } =
                minutes::read(&path.display().to_string(), &files::load(path)?, &hints)?;
            Ok((meetings.into_par_iter().map(&analyze).collect(), notices))
        };
        let paths = files::expand(&self.minutes)?;
        let mut failures = 0;
        for batch in batches(&paths) {
            for outcome in batch.par_iter().map(|path| process(path)).collect::<Vec<_>>() {
                match outcome {
                    Ok((results, notices)) => {
                        super::tell_notices(&notices);
                        results.into_iter().try_for_each(&mut emit)?;
                    }
                    Err(error) if paths.len() == 1 => return Err(error.into()),
                    Err(error) => {
                        crate::tell(format_args!("error: {error}"));
                        failures += 1;
                    }
                }
            }
        }
        anyhow::ensure!(
            failures == 0,
            "{failures} of {} files could not be read, so the result is not complete",
            paths.len()
        );
        Ok(())
    }
}

fn batches(paths: &[PathBuf]) -> impl Iterator<Item = &[PathBuf]> {
    let mut filled = 0;
    paths.split_inclusive(move |path| {
        filled += path.metadata().map_or(0, |metadata| metadata.len());
        filled >= BATCH_BYTES && std::mem::take(&mut filled) > 0
    })
}
