//! `shingi archive`.

mod add;

use std::path::{Path, PathBuf};

use anyhow::Context;
use itertools::Itertools;
use shingi_archive::{Archive, BudgetEntry, BudgetId, EVERY, EditRow, MeetingEntry, MeetingId, TrainingFile};
use shingi_findings::Models;
use shingi_report::file_name;

use super::report::OutputArgs;
use crate::inputs::{ArchiveArgs, FilterArgs};
use crate::listing::{Column, ListingArgs, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add minutes and budgets; what is already there is skipped, and a changed file replaces its meeting
    Add(add::Args),
    /// List the meetings, the budgets or your corrections
    List {
        #[command(flatten)]
        archive: ArchiveArgs,
        /// List the budget files instead
        #[arg(long, conflicts_with = "FilterArgs")]
        budgets: bool,
        /// List your corrections instead
        #[arg(long, conflicts_with_all = ["budgets", "FilterArgs"])]
        corrections: bool,
        #[command(flatten)]
        listing: ListingArgs,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Remove meetings or budgets; your corrections are kept in case they come back
    Remove {
        /// A meeting's number from `archive list`, a budget's with b before it (b2), or a file that was added
        #[arg(required = true, value_name = "ID|FILE")]
        targets: Vec<String>,
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        model: ModelArgs,
    },
    /// Write the meetings with their findings and your corrections, as `report` does
    #[command(mut_arg("output", |output| output.required(false).required_unless_present("training")))]
    Export {
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        output: Option<OutputArgs>,
        /// Write all your corrections into this folder instead, as input for `task train`
        #[arg(long, value_name = "DIR", conflicts_with_all = ["OutputArgs", "FilterArgs"])]
        training: Option<PathBuf>,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Analyse every meeting again, as after an upgrade or with a model of your own
    Recompute {
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        model: ModelArgs,
    },
}

#[derive(clap::Args)]
struct ModelArgs {
    /// A folder written by `task train`, whose models replace the built-in ones
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
}

impl ModelArgs {
    fn load(&self) -> anyhow::Result<Models> {
        Ok(Models::load(self.model.as_deref())?)
    }
}

impl Row for MeetingEntry {
    const COLUMNS: &'static [Column] = &[
        Column::Number("id", 6),
        Column::Cut("date", 10),
        Column::Cut("assembly", 16),
        Column::Wrap("name", 48),
        Column::Number("speeches", 8),
        Column::Number("amounts", 7),
        Column::Number("questions", 9),
    ];
}

impl Row for BudgetEntry {
    const COLUMNS: &'static [Column] = &[
        Column::Number("id", 4),
        Column::Wrap("governments", 24),
        Column::Wrap("years", 18),
        Column::Number("rows", 7),
        Column::Wrap("file", 50),
    ];
}

impl Row for EditRow {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 12),
        Column::Cut("text", 36),
        Column::Cut("kind", 7),
        Column::Wrap("value", 40),
    ];
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Add(args) => add::run(&args),
        Action::List { archive, budgets: true, listing, .. } => {
            listing.render(&archive.open()?.budgets()?).print_or("the archive has no budget")
        }
        Action::List { archive, corrections: true, listing, .. } => {
            listing.render(&archive.open()?.edit_rows(EVERY)?).print_or("nothing has been corrected")
        }
        Action::List { archive, listing, filter, .. } => {
            let entries = archive.open()?.meetings(&filter.into())?;
            listing
                .render_as(&entries, || entries.iter().map(named).collect())
                .print_or("the archive has no such meeting")
        }
        Action::Remove { targets, archive, model } => {
            remove(&targets, &mut archive.open()?, &model.load()?).with_context(|| archive.name())
        }
        Action::Export { archive, training: Some(folder), .. } => export_training(&archive, &folder),
        Action::Export { archive, output, filter, .. } => output.context("give --output or --training")?.write(|| {
            let (archive, ids) = archive.select(&filter.into())?;
            Ok(archive.load(&ids)?)
        }),
        Action::Recompute { archive, model } => {
            let (models, mut opened) = (model.load()?, archive.open()?);
            let count =
                opened.outdate_findings().and_then(|()| opened.refresh(&models)).with_context(|| archive.name())?;
            crate::tell(format_args!("analysed {count} meetings again"));
            Ok(())
        }
    }
}

/// In the table, a meeting without a name goes by its file.
fn named(entry: &MeetingEntry) -> MeetingEntry {
    let name = entry.title().unwrap_or_else(|| file_name(&entry.file).to_owned());
    MeetingEntry { name: Some(name), ..entry.clone() }
}

fn export_training(args: &ArchiveArgs, folder: &Path) -> anyhow::Result<()> {
    let (archive, mut written) = (args.open()?, 0);
    for file in TrainingFile::ALL {
        let Some(content) = archive.training_file(file).with_context(|| args.name())? else { continue };
        let path = folder.join(file.name());
        std::fs::create_dir_all(folder)
            .and_then(|()| shingi_core::atomic::write_bytes(&path, &content))
            .with_context(|| path.display().to_string())?;
        crate::tell(format_args!("wrote {}", path.display()));
        written += 1;
    }
    anyhow::ensure!(
        written > 0,
        "{}: no role, link or summary has been corrected; do that in `shingi serve`",
        args.name()
    );
    Ok(())
}

fn remove(targets: &[String], archive: &mut Archive, models: &Models) -> anyhow::Result<()> {
    let (stored_meetings, stored_budgets) = (archive.meetings(&Default::default())?, archive.budgets()?);
    let (mut meetings, mut budgets): (Vec<MeetingId>, Vec<BudgetId>) = Default::default();
    for target in targets {
        let (file, before) = (shingi_archive::file_key(target), meetings.len() + budgets.len());
        meetings.extend(
            stored_meetings
                .iter()
                .filter(|entry| entry.id.0.to_string() == *target || entry.file == file)
                .map(|entry| entry.id),
        );
        budgets.extend(
            stored_budgets
                .iter()
                .filter(|entry| format!("b{}", entry.id.0).eq_ignore_ascii_case(target) || entry.file == file)
                .map(|entry| entry.id),
        );
        anyhow::ensure!(
            meetings.len() + budgets.len() > before,
            "the archive has no meeting, budget or file `{target}`; nothing was removed"
        );
    }
    archive.remove(&meetings)?;
    budgets.iter().unique().try_for_each(|&id| archive.remove_budget(id))?;
    archive.refresh(models)?;
    crate::tell(format_args!(
        "removed {} meetings and {} budgets",
        meetings.iter().unique().count(),
        budgets.iter().unique().count()
    ));
    Ok(())
}
