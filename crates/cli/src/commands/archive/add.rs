//! `shingi archive add`.

use std::path::PathBuf;

use anyhow::Context;
use itertools::{Either, Itertools};
use shingi_archive::{FileOutcome, Incoming, ItemId, ItemOutcome, State, StoredFiles};
use shingi_core::Notice;
use shingi_formats::budget::BudgetProblem;
use shingi_formats::{Problem, ReadError, files};

use super::{KeptDictionaryArgs, ModelArgs};
use crate::inputs::{ArchiveArgs, BudgetArgs, FileArgs};
use crate::{notices, tell};

/// Of more files than this, those that are simply added or already there are only counted.
const FILES_NAMED: usize = 20;

#[derive(clap::Args)]
#[command(mut_arg("minutes", |files| {
    files
        .required(false)
        .required_unless_present("budget")
        .value_name("FILE")
        .help("Minutes or budgets: files, folders, or - for standard input")
}))]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    archive: ArchiveArgs,
    /// Store a text in which no speaker is found
    #[arg(long)]
    allow_unlabelled: bool,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    dictionary: KeptDictionaryArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let name = || args.archive.name();
    let (model, dictionary, budgets) = (args.model.read()?, args.dictionary.read()?, args.budgets()?);
    let archive = args.archive.connect(true)?;
    super::set_model(&archive, model.as_ref()).with_context(name)?;
    super::set_dictionary(&archive, dictionary.as_deref()).with_context(name)?;
    for budget in &budgets {
        if let Some(refusal) = archive.refusal(budget).with_context(name)? {
            anyhow::bail!("{}: {refusal}", budget.name());
        }
    }
    // New files are compared with what today's readers make of the stored ones.
    archive.reread().with_context(name)?;
    let mut states = Vec::new();
    let mut report = |FileOutcome { file, items, notices }, is_among_few: bool| {
        notices.into_iter().for_each(notices::give);
        for outcome in items.map_err(|refusal| (file.clone(), refusal))? {
            tell_outcome(&file, &outcome, is_among_few);
            states.push((outcome.item.id, outcome.state));
        }
        Ok::<_, (String, shingi_archive::Refusal)>(())
    };
    let is_chosen = budgets.len() == 1 && is_one_file(&args.budget.budget);
    for outcome in archive.add(budgets, is_chosen).with_context(name)? {
        report(outcome, true).map_err(|(file, refusal)| anyhow::anyhow!("{file}: {refusal}"))?;
    }
    let (minutes, budget) = (args.files.hints(), args.budget.hints.hints());
    let is_chosen = is_one_file(&args.files.minutes);
    let stored = if is_chosen { StoredFiles::default() } else { archive.stored_files(&minutes).with_context(name)? };
    let read = |name: &str, bytes: &[u8]| {
        Ok(match stored.outcome(name, bytes) {
            Some(unchanged) => Either::Left(unchanged),
            None => Either::Right(Incoming::any(name, bytes, &minutes, &budget)?.confirmed(args.allow_unlabelled)),
        })
    };
    let tally = args.files.in_batches(read, |batch, tally| {
        let (read, unread): (Vec<_>, Vec<_>) = batch.into_iter().partition_result();
        let (unchanged, read): (Vec<_>, Vec<_>) = read.into_iter().partition_map(|file| file);
        let added = archive.add(read, is_chosen && tally.given() == 1).with_context(name)?;
        for outcome in unchanged.into_iter().chain(added) {
            report(outcome, tally.given() <= FILES_NAMED).or_else(|(file, refusal)| tally.refuse(&file, refusal))?;
        }
        for error in unread {
            if let Err(error) = pass_over_unselected(error, tally.given()) {
                tally.pass_over(error)?;
            }
        }
        Ok(())
    })?;
    archive.refresh().with_context(name)?;
    tell_counts(&states);
    tally.all_read().context("not everything was added")
}

impl Args {
    /// The files of `--budget`.
    fn budgets(&self) -> Result<Vec<Incoming>, ReadError> {
        let (hints, paths) = (self.budget.hints.hints(), files::expand(&self.budget.budget)?);
        let mut budgets = Vec::new();
        for path in &paths {
            match Incoming::budget(&path.display().to_string(), &files::load(path)?, &hints) {
                Ok(budget) => budgets.push(budget),
                Err(error) => pass_over_unselected(error, paths.len())?,
            }
        }
        Ok(budgets)
    }
}

/// Whether the user named one file, which then counts even if it is an earlier version. A folder of one file does not.
fn is_one_file(paths: &[PathBuf]) -> bool {
    matches!(paths, [path] if !path.is_dir())
}

/// Of several `files`, a budget of another year or government is simply not one of those asked for.
fn pass_over_unselected(error: ReadError, files: usize) -> Result<(), ReadError> {
    match error.problem {
        Problem::Budget(BudgetProblem::NothingSelected { .. }) if files > 1 => {
            notices::give(Notice::about(&error.file, error.problem));
            Ok(())
        }
        _ => Err(error),
    }
}

fn tell_outcome(
    file: &str,
    ItemOutcome { state, item, replaced, binned, earlier_facts, resembles, is_purged, is_joined }: &ItemOutcome,
    is_among_few: bool,
) {
    match (state, earlier_facts) {
        (State::Added, _) if is_among_few => tell(format_args!("{file}: added as {item}")),
        (State::Duplicate, _) if *is_purged => tell(format_args!(
            "{file}: an earlier version of {item}; this version was deleted for good, and comes back only if you add the file alone"
        )),
        (State::Revision, _) if *is_joined => {
            tell(format_args!("{file}: it shares speeches with {item}, and was joined with it"))
        }
        (State::Duplicate, _) if binned.is_some() => tell(format_args!("{file}: an earlier version of {item}")),
        (State::Duplicate, _) if is_among_few => tell(format_args!("{file}: a duplicate of {item}")),
        (State::Excerpt, _) => tell(format_args!("{file}: an excerpt of {item}, so it is not stored again")),
        (State::Revision, Some(facts)) if facts.words().is_empty() => tell(format_args!("{file}: it is now {item}")),
        (State::Revision, Some(facts)) => {
            tell(format_args!("{file}: it was stored as {}, and is now {item}", facts.words()))
        }
        (State::Revision, None) => tell(format_args!("{file}: a revision, stored as {item}")),
        _ => {}
    }
    replaced.iter().for_each(|entry| super::tell_binned("replaced", entry));
    if let Some(id) = binned {
        tell(format_args!("{file}: it is in the bin; `shingi archive restore {id}` makes it the current version"));
    }
    if let Some(other) = resembles {
        tell(format_args!(
            "notice: {file}: it is much like {other}; both are kept, and if it is a revision, `shingi archive replace {} {}` says so",
            other.id, item.id
        ));
    }
}

fn tell_counts(states: &[(ItemId, State)]) {
    for (kind, states) in
        states.iter().into_group_map_by(|(id, _)| id.kind()).into_iter().sorted_by(|a, b| b.0.cmp(a.0))
    {
        let count = |wanted: &[State]| states.iter().filter(|(_, state)| wanted.contains(state)).count();
        let [new, replaced, held] =
            [&[State::Added][..], &[State::Revision], &[State::Duplicate, State::Excerpt]].map(count);
        tell(format_args!("{kind}s: {new} added, {replaced} replaced, {held} already there"));
    }
}
