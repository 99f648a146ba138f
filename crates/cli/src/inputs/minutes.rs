//! `MINUTES…` and the flags that supply what a file lacks.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use same_file::Handle;
use shingi_core::{Date, Meeting, Notice};
use shingi_formats::minutes::{self, Hints, Reading, Repeats};
use shingi_formats::{ReadError, files};

/// Files are read this many bytes at a time, which bounds memory on a folder of any size.
const BATCH_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct FileArgs {
    /// Minutes: files, folders, or - for standard input
    #[arg(required = true, value_name = "MINUTES")]
    pub minutes: Vec<PathBuf>,
    /// The assembly, for files that do not name it
    #[arg(long, value_name = "NAME")]
    pub assembly: Option<String>,
    /// The meeting's name, for files that do not give it
    #[arg(long, value_name = "NAME")]
    meeting: Option<String>,
    /// The day of the meeting, for files that do not give it
    #[arg(long, value_parser = parse_date)]
    pub date: Option<Date>,
}

pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    shingi_core::date::parse_date(text).ok_or("write the date as 2025-02-14 or 令和7年2月14日")
}

/// How many files were given, and how many of them could not be read.
#[must_use]
pub struct Tally {
    given: usize,
    unread: usize,
}

impl Tally {
    /// Names a file that cannot be read, and goes on. If there is no other, that is the error.
    pub fn pass_over(&mut self, error: ReadError) -> Result<(), ReadError> {
        if self.given == 1 {
            return Err(error);
        }
        if error.problem.loses_nothing() {
            // If every file is like this, the last is the error.
            self.given -= 1;
            crate::notices::give(Notice::about(&error.file, error.problem));
            return Ok(());
        }
        crate::tell(format_args!("error: {error}"));
        self.unread += 1;
        Ok(())
    }

    /// Names a file that was read and not stored.
    pub fn refuse(&mut self, file: &str, cause: impl std::fmt::Display) -> anyhow::Result<()> {
        anyhow::ensure!(self.given > 1, "{file}: {cause}");
        crate::tell(format_args!("error: {file}: {cause}"));
        self.unread += 1;
        Ok(())
    }

    pub fn given(&self) -> usize {
        self.given
    }

    pub fn all_read(self) -> anyhow::Result<()> {
        anyhow::ensure!(self.unread == 0, "{} of {} files could not be read, as said above", self.unread, self.given);
        Ok(())
    }
}

impl FileArgs {
    pub fn hints(&self) -> Hints {
        Hints { assembly: self.assembly.clone(), name: self.meeting.clone(), date: self.date }
    }

    /// Runs `analyze` on meetings in parallel and hands the results to `emit` in order.
    pub fn for_each<T: Send>(
        &self,
        analyze: impl Fn(Meeting) -> T + Sync,
        mut emit: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Tally> {
        let hints = self.hints();
        let (paths, repeats) = self.find()?;
        let read = |name: &str, bytes: &[u8]| {
            let Reading { mut meetings, mut notices } = minutes::read(name, bytes, &hints)?;
            notices.extend(repeats.remove(name, &mut meetings));
            Ok((meetings.into_par_iter().map(&analyze).collect::<Vec<T>>(), notices))
        };
        read_in_batches(&paths, read, |outcomes, tally| {
            outcomes.into_iter().try_for_each(|outcome| match outcome {
                Ok((results, notices)) => {
                    notices.into_iter().for_each(crate::notices::give);
                    results.into_iter().try_for_each(&mut emit)
                }
                Err(error) => Ok(tally.pass_over(error)?),
            })
        })
    }

    /// Runs `read` on the name and bytes of each file in parallel, and hands `take` a batch of outcomes at a time.
    pub fn in_batches<T: Send>(
        &self,
        read: impl Fn(&str, &[u8]) -> Result<T, ReadError> + Sync,
        take: impl FnMut(Vec<Result<T, ReadError>>, &mut Tally) -> anyhow::Result<()>,
    ) -> anyhow::Result<Tally> {
        read_in_batches(&self.find()?.0, read, take)
    }

    fn find(&self) -> Result<(Vec<PathBuf>, Repeats), ReadError> {
        let (files::FoundFiles { files: mut paths, notices }, repeats) = minutes::find(&self.minutes, &self.hints())?;
        notices.into_iter().for_each(crate::notices::give);
        if paths.len() > 1 {
            paths.retain(|path| !is_new_standard_output(path));
        }
        Ok((paths, repeats))
    }
}

/// Whether `path` is the file that the shell has just made for `>`.
fn is_new_standard_output(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
        && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|output| output == file))
}

fn read_in_batches<T: Send>(
    paths: &[PathBuf],
    read: impl Fn(&str, &[u8]) -> Result<T, ReadError> + Sync,
    mut take: impl FnMut(Vec<Result<T, ReadError>>, &mut Tally) -> anyhow::Result<()>,
) -> anyhow::Result<Tally> {
    let mut tally = Tally { given: paths.len(), unread: 0 };
    let load = |path: &PathBuf| read(&path.display().to_string(), &files::load(path)?);
    let (mut done, mut outcomes) = (0, Vec::new());
    for batch in batches(paths) {
        let earlier = std::mem::take(&mut outcomes);
        // One batch is taken while the next is read.
        let progress = rayon::in_place_scope(|scope| {
            scope.spawn(|_| outcomes = batch.par_iter().map(load).collect());
            if done == 0 {
                return anyhow::Ok(None);
            }
            take(earlier, &mut tally)?;
            // Shown on a terminal until the next output.
            let progress = ProgressBar::new(paths.len() as u64).with_position(done);
            progress.tick();
            Ok(Some(progress))
        })?;
        progress.iter().for_each(ProgressBar::finish_and_clear);
        done += batch.len() as u64;
    }
    take(outcomes, &mut tally)?;
    Ok(tally)
}

fn batches(paths: &[PathBuf]) -> impl Iterator<Item = &[PathBuf]> {
    let mut filled = 0;
    paths.split_inclusive(move |path| {
        filled += path.metadata().map_or(0, |metadata| metadata.len());
        let is_full = filled >= BATCH_BYTES;
        if is_full {
            filled = 0;
        }
        is_full
    })
}
