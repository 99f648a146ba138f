//! `--archive DIR`, and the flags that choose from it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};
use shingi_archive::{Archive, ArchiveError, Event, Filter, MeetingId, OpenOptions, RoleFilter};
use shingi_core::{Date, Yen};

use super::parse_date;

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// The archive's folder
    #[arg(long, value_name = "DIR")]
    pub archive: PathBuf,
}

impl ArchiveArgs {
    pub fn name(&self) -> String {
        self.archive.display().to_string()
    }

    /// The archive as it is, telling on the terminal what it does meanwhile.
    pub fn connect(&self, create: bool) -> anyhow::Result<Archive> {
        Archive::connect(&self.archive, OpenOptions { create, listener: self.listener() }).with_context(|| self.name())
    }

    /// The archive, brought up to date.
    pub fn open(&self) -> anyhow::Result<Archive> {
        let archive = self.connect(false)?;
        self.refresh_if_possible(&archive).map(|()| archive)
    }

    /// The archive, with as much brought up to date as `filter` needs. A search need not wait for another program's analysis.
    pub fn open_for(&self, filter: &Filter) -> anyhow::Result<Archive> {
        if filter.needs_findings() {
            return self.open();
        }
        let archive = self.connect(false)?;
        self.tolerate(archive.reread()).map(|()| archive)
    }

    pub fn refresh_if_possible(&self, archive: &Archive) -> anyhow::Result<()> {
        self.tolerate(archive.refresh().map(drop))
    }

    /// The words can be read and searched even where findings cannot be made again.
    fn tolerate(&self, refreshed: Result<(), ArchiveError>) -> anyhow::Result<()> {
        match refreshed {
            Err(cause @ (ArchiveError::ReadOnly | ArchiveError::Model(_))) => {
                crate::tell(format_args!("warning: {}: counts and filters are out of date, as {cause}", self.name()));
                Ok(())
            }
            refreshed => refreshed.with_context(|| self.name()),
        }
    }

    pub fn listener(&self) -> Arc<dyn Fn(Event) + Send + Sync> {
        let (name, bar) = (self.name(), Mutex::new(ProgressBar::hidden()));
        Arc::new(move |event| {
            let mut bar = bar.lock().unwrap_or_else(PoisonError::into_inner);
            let (doing, done, all) = match event {
                Event::Waiting => {
                    return crate::tell(format_args!("{name}: waiting for another program that is using it"));
                }
                Event::Upgrading => return crate::tell(format_args!("{name}: converting it to this release's format")),
                Event::Resumed => return,
                Event::Reread(done, all) => (format!("reading {all} file(s) again"), done, all),
                Event::Analysed(done, all) => (format!("analysing {all} meeting(s)"), done, all),
            };
            if done == 0 {
                crate::tell(format_args!("{name}: {doing}"));
                *bar = ProgressBar::new(all as u64).with_finish(ProgressFinish::AndClear);
            }
            bar.set_position(done as u64);
            if done == all {
                bar.finish_and_clear();
            }
        })
    }

    /// The archive with the meetings that pass `filter`, of which there must be one.
    pub fn select(&self, filter: &Filter) -> anyhow::Result<(Archive, Vec<MeetingId>)> {
        let archive = self.open()?;
        let ids: Vec<MeetingId> =
            archive.meetings(filter).with_context(|| self.name())?.iter().map(|entry| entry.id).collect();
        anyhow::ensure!(!ids.is_empty(), "{}: the archive has no such meeting", self.name());
        Ok((archive, ids))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub(crate) struct FilterArgs {
    /// Part of the assembly's name
    #[arg(long, value_name = "NAME")]
    assembly: Option<String>,
    /// One day
    #[arg(long, value_parser = parse_date, conflicts_with_all = ["from", "until"])]
    date: Option<Date>,
    /// The first day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// The last day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// Part of the speaker's name
    #[arg(long, value_name = "NAME")]
    speaker: Option<String>,
    /// Part of the party's name, where speaker labels give it
    #[arg(long, value_name = "NAME")]
    party: Option<String>,
    /// The speaker's role (chair, member, official), or an amount's (past, future, example, opinion, claim)
    #[arg(long)]
    role: Option<RoleFilter>,
    /// The id or name of the budget row that an amount links to
    #[arg(long, value_name = "ROW", alias = "budget-item")]
    budget_row: Option<String>,
    /// The least value of an amount: 5000000 or 500万円
    #[arg(long, value_name = "YEN")]
    min_yen: Option<Yen>,
    /// The greatest value of an amount
    #[arg(long, value_name = "YEN")]
    max_yen: Option<Yen>,
}

impl From<FilterArgs> for Filter {
    fn from(args: FilterArgs) -> Self {
        let FilterArgs { assembly, date, from, until, speaker, party, role, budget_row, min_yen, max_yen } = args;
        Self {
            assembly,
            from: date.or(from),
            until: date.or(until),
            speaker,
            party,
            role,
            budget_row,
            min_yen,
            max_yen,
        }
    }
}
