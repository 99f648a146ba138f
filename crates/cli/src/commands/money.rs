//! `shingi money`.

use std::path::PathBuf;

use serde::Serialize;
use shingi_core::text::fold;
use shingi_core::{Budget, Meeting};
use shingi_discourse::Transcript;
use shingi_findings::rows::AmountRow;
use shingi_findings::{Record, ScopeCheck};
use shingi_money::{Analyzer, MoneyModels};

use crate::inputs::{BudgetArgs, DictionaryArgs, MinutesArgs};
use crate::listing::{Column, ListingArgs, Printer, Rendered, Row};

#[derive(clap::Args)]
#[command(mut_arg("archive", |archive| archive.conflicts_with_all(["budget", "BudgetHintArgs", "model", "dictionary"])))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// A folder written by `task train bam`, in place of the built-in models
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

/// A line of the table, in which an amount is never cut and shows its speaker's correction.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    row: &'a AmountRow<'a>,
    amount: String,
}

impl Row for Line<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 12),
        Column::Wrap("amount", 24),
        Column::Number("yen", 19),
        Column::Cut("role", 9),
        Column::Cut("agreement", 12),
        Column::Cut("budget_name", 36),
    ];
}

fn render<'a>(listing: &'a ListingArgs, rows: &[AmountRow]) -> Rendered<'a> {
    let amount = |row: &AmountRow| match row.corrected_to {
        Some(right) => format!("{} (corrected to {})", fold(row.text), fold(right)),
        None => fold(row.text),
    };
    listing.render_as(rows, || rows.iter().map(|row| Line { row, amount: amount(row) }).collect())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.listing.print_or("no amount was found", |printer| {
        let print_stored = |record: &Record, budget: &Budget| {
            printer.print(render(&args.listing, &AmountRow::marked(record, &record.findings.mentions, budget)))
        };
        if args.minutes.for_each_stored(print_stored)? { Ok(()) } else { analyze_files(&args, printer) }
    })
}

fn analyze_files(args: &Args, printer: &mut Printer) -> anyhow::Result<()> {
    let (models, budget) = rayon::join(|| MoneyModels::load_or_builtin(args.model.as_deref()), || args.budget.read());
    let (models, budget, dictionary) = (models?, budget?, args.dictionary.read()?);
    let analyzer = Analyzer::new(&budget, &models).with_dictionary(&dictionary);
    let scope = ScopeCheck::new(&budget);
    let analyze = |meeting: Meeting| {
        scope.add(&meeting);
        let transcript = Transcript::new(&meeting, &dictionary);
        let corrections = shingi_verify::corrections(&transcript);
        render(&args.listing, &AmountRow::all(&meeting, &analyzer.analyze(&transcript), &corrections, &budget))
    };
    args.minutes.for_each(analyze, |rendered| {
        scope.check()?;
        printer.print(rendered)
    })?;
    analyzer.unused_budgets().into_iter().for_each(crate::notices::give);
    Ok(())
}
