//! `shingi task`.

use std::path::PathBuf;

use anyhow::Context;
use itertools::Itertools;
use serde::Serialize;
use shingi_tasks::{Options, Score};

use crate::listing::{Column, ListingArgs, Printer, Row};
use crate::terminal::escaped_lines;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Fill in an official task file, keeping its order and other fields
    Run {
        #[command(flatten)]
        system: SystemArgs,
        /// The task file
        #[arg(long, value_name = "FILE")]
        input: PathBuf,
        /// Where to write the answers
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// A folder written by `task train`, in place of the built-in model
        #[arg(long, value_name = "DIR")]
        model: Option<PathBuf>,
    },
    /// Train a method on labelled task files, or cross-validate it
    Train {
        #[command(flatten)]
        system: SystemArgs,
        /// Labelled task files
        #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
        input: Vec<PathBuf>,
        /// The folder to write the model into
        #[arg(long, value_name = "DIR", required_unless_present = "cross_validate")]
        model: Option<PathBuf>,
        /// Score each meeting with a model trained without it, in at most FOLDS trainings
        #[arg(long, value_name = "FOLDS", num_args = 0..=1, default_missing_value = "10")]
        cross_validate: Option<usize>,
        #[command(flatten)]
        output: ScoreArgs,
    },
    /// Score a run against gold labels
    Score {
        #[command(flatten)]
        system: SystemArgs,
        /// The run
        #[arg(long, value_name = "FILE")]
        input: PathBuf,
        /// The gold labels
        #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
        gold: Vec<PathBuf>,
        #[command(flatten)]
        output: ScoreArgs,
    },
    /// List the tasks with their methods and settings
    Methods(ListingArgs),
}

#[derive(clap::Args)]
struct SystemArgs {
    /// bam, mblink, segment, summarize, qa, verify, stance or classify
    task: String,
    /// A method from `task methods`; without it, shingi's own
    #[arg(long)]
    method: Option<String>,
    /// A setting from `task methods`; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_setting)]
    settings: Vec<(String, String)>,
    /// The budget, for bam and mblink; may be repeated
    #[arg(long, value_name = "FILE")]
    budget: Vec<PathBuf>,
    /// The minutes, in any supported format; may be repeated
    #[arg(long, value_name = "FILE")]
    minutes: Vec<PathBuf>,
    /// A neural method's pretrained model: a Hugging Face name or a folder
    #[arg(long, value_name = "NAME|DIR")]
    encoder: Option<String>,
    /// Seeds every random choice in training
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Args)]
struct ScoreArgs {
    /// How to print scores: as a table, unless this or the name of --output says otherwise
    #[arg(long, value_parser = ["table", "json", "jsonl"])]
    format: Option<String>,
    /// Write the scores to this file in place of standard output: .json or .jsonl, or else the table
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write a setting as NAME=VALUE")
}

impl SystemArgs {
    fn options(self) -> Options {
        let Self { budget, minutes, encoder, seed, settings, .. } = self;
        Options { budget, minutes, encoder, seed, settings: settings.into_iter().collect() }
    }
}

impl ScoreArgs {
    fn print(&self, score: &Score) -> anyhow::Result<()> {
        let extension = || self.output.as_deref()?.extension()?.to_str().map(str::to_ascii_lowercase);
        let is_json = matches!(self.format.clone().or_else(extension).as_deref(), Some("json" | "jsonl"));
        let text = if is_json { serde_json::to_string(score)? } else { score.to_string() };
        Printer::run(self.output.as_deref(), |printer| printer.write(escaped_lines(&text).as_bytes())).map(drop)
    }
}

#[derive(Serialize)]
struct MethodRow {
    task: &'static str,
    method: &'static str,
    summary: String,
    settings: Vec<String>,
}

#[derive(Serialize)]
struct Line {
    task: &'static str,
    method: &'static str,
    summary: String,
}

impl Row for Line {
    const COLUMNS: &'static [Column] = &[Column::Cut("task", 9), Column::Cut("method", 7), Column::Wrap("summary", 96)];
}

impl MethodRow {
    /// The method, then a line for each setting.
    fn lines(&self) -> impl Iterator<Item = Line> {
        let setting = |setting| Line { task: "", method: "", summary: format!("  --set {setting}") };
        let method = Line { task: self.task, method: self.method, summary: self.summary.clone() };
        [method].into_iter().chain(self.settings.iter().map(setting))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let registry = shingi_tasks::registry();
    let find = |system: &SystemArgs| registry.find(&system.task, system.method.as_deref());
    match args.action {
        Action::Run { system, input, output, model } => {
            let answers = find(&system)?.run(&input, model.as_deref(), &system.options())?;
            shingi_core::atomic::write_bytes(&output, &answers).with_context(|| output.display().to_string())
        }
        Action::Train { system, input, model, cross_validate, output } => {
            let (system, options) = (find(&system)?, system.options());
            if let Some(folds) = cross_validate {
                output.print(&system.cross_validate(&input, folds, &options)?)?;
            }
            if let Some(model) = model {
                match system.train(&input, &model, &options)? {
                    Some(count) => crate::tell(format_args!("trained on {count} items into {}", model.display())),
                    None => crate::tell("this method learns nothing, so there is no model to write"),
                }
            }
            Ok(())
        }
        Action::Score { system, input, gold, output } => {
            output.print(&find(&system)?.score(&input, &gold, &system.options())?)
        }
        Action::Methods(listing) => {
            let rows = registry.systems().map(|system| {
                let about = system.about();
                let settings = about.settings.iter().chain(system.task_settings());
                let settings =
                    settings.map(|setting| format!("{}={}: {}", setting.name, setting.default, setting.help)).collect();
                MethodRow { task: system.task(), method: about.name, summary: about.summary.to_owned(), settings }
            });
            let rows = rows.sorted_by_key(|row| row.task).collect_vec();
            listing.render_as(&rows, || rows.iter().flat_map(MethodRow::lines).collect()).print()
        }
    }
}
