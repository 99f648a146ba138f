//! `shingi archive`.

mod add;
mod bin;
mod list;

use std::path::{Path, PathBuf};

use anyhow::Context;
use shingi_archive::{Archive, ArchiveError, BinEntry, Facts, ItemId, TrainingFile};
use shingi_core::{Date, FiscalYear, Government};
use shingi_findings::{ModelFiles, Models};

use super::report::OutputArgs;
use crate::inputs::{ArchiveArgs, FilterArgs, parse_date, parse_year, read_dictionary};
use crate::tell;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add minutes and budgets; what is already there is skipped, and a revision replaces its earlier version
    Add(add::Args),
    /// List the meetings, the budgets, your corrections or the bin
    List(list::Args),
    /// Set the date, assembly or name of a meeting, or the government or year of a budget
    Edit {
        /// The id from `archive list`: 7 for a meeting, b2 for a budget
        #[arg(value_parser = parse_id)]
        id: ItemId,
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        facts: FactArgs,
    },
    /// Move meetings or budgets to the bin, with your corrections to them
    Remove {
        /// An id from `archive list` (7 for a meeting, b2 for a budget), or a file that was added
        #[arg(required = true, value_name = "ID|FILE")]
        targets: Vec<String>,
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        model: ModelArgs,
    },
    /// Take meetings or budgets out of the bin
    Restore {
        /// An id from `archive list --bin` (v5), or the one that it had (7, b2)
        #[arg(required = true, value_name = "ID")]
        targets: Vec<String>,
        /// Keep the version that replaced it too, in place of moving that to the bin
        #[arg(long)]
        keep_both: bool,
        #[command(flatten)]
        archive: ArchiveArgs,
    },
    /// Say that one meeting or budget is a revision of another
    Replace {
        /// The id of the earlier version, which goes to the bin
        #[arg(value_parser = parse_id)]
        old: ItemId,
        /// The id of the revision, which takes over its number and corrections
        #[arg(value_parser = parse_id)]
        new: ItemId,
        #[command(flatten)]
        archive: ArchiveArgs,
    },
    /// Delete what is in the bin for good, so that its text is no longer in the archive's file
    EmptyBin {
        #[command(flatten)]
        archive: ArchiveArgs,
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
    /// Write the file that a meeting or budget was read from
    Source {
        /// The id from `archive list`
        #[arg(value_parser = parse_id)]
        id: ItemId,
        /// The file to write
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        archive: ArchiveArgs,
    },
    /// Read and analyse everything again, with another model or dictionary if one is given
    Recompute {
        #[command(flatten)]
        archive: ArchiveArgs,
        #[command(flatten)]
        model: ModelArgs,
        /// Forget the archive's own model, and use the built-in ones from now on
        #[arg(long, conflicts_with = "model")]
        builtin_model: bool,
        #[command(flatten)]
        dictionary: KeptDictionaryArgs,
        /// Forget the archive's dictionary
        #[arg(long, conflicts_with = "dictionary")]
        no_dictionary: bool,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct FactArgs {
    /// The day of the meeting
    #[arg(long, value_parser = parse_date)]
    date: Option<Date>,
    /// The meeting's assembly
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    assembly: Option<String>,
    /// The meeting's name
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    meeting: Option<String>,
    /// Whose budget it is: a name, a code, or 国
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    government: Option<String>,
    /// The budget's fiscal year
    #[arg(long, value_parser = parse_year)]
    year: Option<FiscalYear>,
}

#[derive(clap::Args)]
struct ModelArgs {
    /// A folder written by `task train`, whose models the archive keeps and analyses with from now on
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
}

impl ModelArgs {
    fn read(&self) -> anyhow::Result<Option<ModelFiles>> {
        Ok(self.model.as_deref().map(Models::checked_files).transpose()?)
    }
}

#[derive(clap::Args)]
struct KeptDictionaryArgs {
    /// Your own words, which the archive keeps and analyses with from now on, in place of any earlier ones
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
}

impl KeptDictionaryArgs {
    fn read(&self) -> anyhow::Result<Option<String>> {
        Ok(self.dictionary.as_deref().map(read_dictionary).transpose()?.map(|(text, _)| text))
    }
}

fn parse_id(text: &str) -> Result<ItemId, &'static str> {
    text.parse().map_err(|_| "an id is 7 for a meeting, or b2 for a budget")
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("it must not be blank")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Add(args) => add::run(&args),
        Action::List(args) => list::run(args),
        Action::Edit { id, archive, facts: FactArgs { date, assembly, meeting, government, year } } => {
            let government = government.as_deref().map(Government::named);
            change(&archive, |archive| {
                let [was, now] = archive.set_facts(id, &Facts { date, assembly, name: meeting, government, year })?;
                tell(format_args!("{was} is now {}", now.title()));
                Ok(())
            })
        }
        Action::Remove { targets, archive, model } => {
            let model = model.read()?;
            change(&archive, |archive| {
                bin::remove(archive, &targets)?;
                Ok(set_model(archive, model.as_ref())?)
            })
        }
        Action::Restore { targets, keep_both, archive } => change(&archive, |it| bin::restore(it, &targets, keep_both)),
        Action::Replace { old, new, archive } => change(&archive, |archive| bin::replace(archive, old, new)),
        Action::EmptyBin { archive } => bin::empty(&archive.open()?).with_context(|| archive.name()),
        Action::Export { archive, training: Some(folder), .. } => export_training(&archive, &folder),
        Action::Export { archive, output, filter, .. } => output.context("give --output or --training")?.write(|| {
            let (archive, ids) = archive.select(&filter.into())?;
            Ok(archive.load(&ids)?)
        }),
        Action::Source { id, output, archive } => {
            let (name, content) = archive.connect(false)?.source(id).with_context(|| archive.name())?;
            shingi_core::atomic::write_bytes(&output, &content).with_context(|| output.display().to_string())?;
            tell(format_args!("wrote {}, which was added as {name}", output.display()));
            Ok(())
        }
        Action::Recompute { archive, model, builtin_model, dictionary, no_dictionary } => {
            let (model, dictionary, opened) = (model.read()?, dictionary.read()?, archive.connect(false)?);
            if no_dictionary {
                opened.set_dictionary("").with_context(|| archive.name())?;
            }
            set_dictionary(&opened, dictionary.as_deref()).with_context(|| archive.name())?;
            recompute(&opened, model.as_ref(), builtin_model).with_context(|| archive.name())
        }
    }
}

/// Makes a change, and then what follows from it.
fn change(args: &ArchiveArgs, make: impl FnOnce(&Archive) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let archive = args.connect(false)?;
    make(&archive).with_context(|| args.name())?;
    args.refresh_if_possible(&archive)
}

pub(super) fn set_model(archive: &Archive, model: Option<&ModelFiles>) -> Result<(), ArchiveError> {
    let Some(model) = model else { return Ok(()) };
    archive.set_model(Some(model))?;
    tell(format_args!("the archive keeps the model in {}, and analyses with it from now on", model.folder));
    Ok(())
}

fn set_dictionary(archive: &Archive, text: Option<&str>) -> Result<(), ArchiveError> {
    let Some(text) = text else { return Ok(()) };
    archive.set_dictionary(text)?;
    tell("the archive keeps this dictionary in place of any other, and analyses with it from now on");
    Ok(())
}

fn recompute(archive: &Archive, model: Option<&ModelFiles>, builtin_model: bool) -> Result<(), ArchiveError> {
    if builtin_model {
        archive.set_model(None)?;
    }
    set_model(archive, model)?;
    archive.outdate()?;
    let count = archive.refresh()?;
    let with = archive.model()?.map(|folder| format!(", with the model from {folder}")).unwrap_or_default();
    tell(format_args!("analysed {count} meetings again{with}"));
    Ok(())
}

fn tell_binned(what: &str, BinEntry { id, kind, was, title, opening, .. }: &BinEntry) {
    tell(format_args!("{what} {kind} {was}, {title}, “{opening}…”; `shingi archive restore {id}` brings it back"));
}

fn export_training(args: &ArchiveArgs, folder: &Path) -> anyhow::Result<()> {
    let (archive, mut written) = (args.open()?, 0);
    for file in TrainingFile::ALL {
        let Some(content) = archive.training_file(file).with_context(|| args.name())? else { continue };
        let path = folder.join(file.name());
        std::fs::create_dir_all(folder)
            .and_then(|()| shingi_core::atomic::write_bytes(&path, &content))
            .with_context(|| path.display().to_string())?;
        tell(format_args!("wrote {}", path.display()));
        written += 1;
    }
    anyhow::ensure!(
        written > 0,
        "{}: no role, link or summary has been corrected; do that in `shingi serve`",
        args.name()
    );
    Ok(())
}
