//! `shingi archive add`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use shingi_archive::{Added, Adder, Archive};
use shingi_core::{Budget, Meeting};

use super::ModelArgs;
use crate::inputs::{ArchiveArgs, BudgetArgs, FileArgs, Tally};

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
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let name = || args.archive.name();
    let models = args.model.load()?;
    let mut budget = args.budget.read()?;
    let mut archive = Archive::create(&args.archive.archive).with_context(name)?;
    // A budget that says whose it is goes in first, so that no meeting is analysed twice.
    let mut budgets = 0;
    if budget.items.iter().all(|item| item.year.is_some() && !item.government.is_unknown()) {
        budgets += archive.add_budget(&std::mem::take(&mut budget)).with_context(name)?;
    }
    let stored = archive.budget().with_context(name)?;
    let mut adder = Adder::new(&mut archive, &stored, &models);
    let (mut budget_files, mut debated) = (Vec::new(), HashSet::new());
    let push = |meeting: Meeting| {
        debated.insert((meeting.government.clone(), meeting.budget_year()));
        adder.push(meeting).with_context(name)
    };
    let mut tally = args.files.for_each(|meeting| meeting, push, Some(&mut budget_files))?;
    let Added { new, replaced, unchanged, mut recomputed } = adder.finish().with_context(name)?;
    if !debated.is_empty() {
        let [new, replaced, unchanged] = [new, replaced, unchanged].map(|ids| ids.len());
        crate::tell(format_args!("meetings: {new} added, {replaced} replaced, {unchanged} already there"));
    }
    budget.items.extend(args.readable_budgets(budget_files, &mut tally)?.items);
    if !budget.items.is_empty() {
        shingi_archive::fill_in_scope(&mut budget, debated)
            .map(shingi_core::Notice::general)
            .into_iter()
            .for_each(crate::notices::give);
        budgets += archive.add_budget(&budget).with_context(name)?;
        recomputed += archive.refresh(&models).with_context(name)?;
    }
    if budgets + recomputed > 0 || !budget.items.is_empty() {
        crate::tell(format_args!("budgets: {budgets} added or replaced; {recomputed} meetings linked again"));
    }
    tally.all_read().context("not everything was added")
}

impl Args {
    /// Those of `files` that can be read. They are read together, so that `--year` may choose among them.
    fn readable_budgets(&self, mut files: Vec<PathBuf>, tally: &mut Tally) -> anyhow::Result<Budget> {
        loop {
            let error = match self.budget.hints.read(&files) {
                Ok(reading) => return Ok(reading.budget),
                Err(error) => error,
            };
            let Some(bad) = files.iter().position(|file| file == Path::new(&error.file)) else {
                return Err(error.into());
            };
            files.remove(bad);
            tally.pass_over(error)?;
        }
    }
}
