//! `shingi report`.

use std::path::PathBuf;

use anyhow::Context;
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;
use shingi_archive::Loaded;
use shingi_findings::{Engine, Findings, Models};
use shingi_report::{Format, Lang, Report};

use crate::inputs::{BudgetArgs, DictionaryArgs, MinutesArgs, SummaryArgs};

#[derive(clap::Args)]
#[command(mut_arg("archive", |archive| archive.conflicts_with_all(["budget", "BudgetHintArgs", "dictionary"])))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    summaries: SummaryArgs,
    #[command(flatten)]
    dictionary: DictionaryArgs,
}

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// The file to write: .html, .xlsx, .json, or .csv for the amounts alone
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The language of headings and labels: ja or en
    #[arg(long, default_value = "ja")]
    lang: Lang,
}

impl Args {
    fn analyze(&self) -> anyhow::Result<Loaded> {
        let (models, budget) = rayon::join(|| Models::load(self.summaries.model.as_deref()), || self.budget.read());
        let (models, budget, dictionary) = (models?, budget?, self.dictionary.read()?);
        let (engine, meetings) = rayon::join(
            || Engine::new(&budget, &models).with_dictionary(&dictionary).with_lengths(self.summaries.lengths()),
            || self.minutes.read_files(),
        );
        let (meetings, scope) = (meetings?, shingi_findings::ScopeCheck::new(&budget));
        meetings.iter().for_each(|meeting| scope.add(meeting));
        scope.check()?;
        let progress = ProgressBar::new(meetings.len() as u64);
        // Meetings differ a hundredfold in length, so each is a job of its own.
        let analyzed = meetings.into_par_iter().with_max_len(1).map(|meeting| engine.analyze(meeting));
        let records = analyzed.inspect(|_| progress.inc(1)).collect();
        progress.finish_and_clear();
        engine.unused_budgets().into_iter().for_each(crate::notices::give);
        drop(engine);
        Ok(Loaded { records, budget, ..Loaded::default() })
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.output.write(|| match args.minutes.stored()? {
        Some((archive, ids)) => Ok(archive.load(&ids)?),
        None => args.analyze(),
    })
}

impl OutputArgs {
    /// Writes the report on what `find` finds, having first checked that it can be.
    pub(super) fn write(&self, find: impl FnOnce() -> anyhow::Result<Loaded>) -> anyhow::Result<()> {
        let output = self.output.display();
        let format = Format::of(&self.output)
            .with_context(|| format!("{output}: the name must end in .html, .xlsx, .json or .csv"))?;
        let Loaded { mut records, budget, notices, .. } =
            find().with_context(|| format!("{output} was not written"))?;
        notices.into_iter().for_each(crate::notices::give);
        // The files that an archive was made from are not among the arguments.
        let sources = records
            .iter()
            .map(|record| &record.meeting.source)
            .chain(budget.items.iter().map(|item| &item.source.file))
            .dedup();
        crate::outputs::ensure_not_among(&self.output, sources)?;
        records.sort_by_key(|record| record.meeting.date);
        let report = Report { records: &records, budget: &budget, notices: &crate::notices::given(), lang: self.lang };
        shingi_core::atomic::write(&self.output, |out| report.write(format, out))
            .with_context(|| output.to_string())?;
        let count = |of: fn(&Findings) -> usize| records.iter().map(|record| of(&record.findings)).sum::<usize>();
        crate::tell(format_args!(
            "wrote {output}: {} amounts ({} linked to the budget), {} questions, {} stances",
            count(|findings| findings.mentions.len()),
            count(|findings| findings.mentions.iter().filter(|mention| mention.link.is_some()).count()),
            count(|findings| findings.discussions.len()),
            count(|findings| findings.positions.len()),
        ));
        // The process ends here, and the system frees this faster than a drop on one core would.
        std::mem::forget((records, budget));
        Ok(())
    }
}
