//! `shingi money`.

use std::path::PathBuf;

use serde::Serialize;
use shingi_core::amount::{Kind, Qualifier};
use shingi_core::{Budget, CharCounter, Date, Meeting, Span, Yen, text};
use shingi_money::{Agreement, Analyzer, Mention, Models, Role};

use crate::inputs::{BudgetArgs, MinutesArgs};
use crate::listing::{Column, ListingArgs, Printer, Row};

/// A sentence is quoted up to this many characters each side of the amount.
const QUOTED: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// A folder written by `task train bam`, in place of the built-in models
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Serialize)]
struct AmountRow<'a> {
    file: &'a str,
    date: Option<Date>,
    speech: &'a str,
    speaker: Option<&'a str>,
    title: Option<&'a str>,
    text: &'a str,
    start: usize,
    end: usize,
    yen: Option<Yen>,
    kind: Kind,
    qualifier: Option<Qualifier>,
    role: Role,
    role_confidence: f32,
    budget_item: Option<&'a str>,
    budget_name: Option<&'a str>,
    budget_yen: Option<Yen>,
    budget_source: Option<String>,
    agreement: Option<Agreement>,
    link_confidence: Option<f32>,
    sentence: &'a str,
}

impl Row for AmountRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 12),
        Column::Cut("text", 24),
        Column::Number("yen", 19),
        Column::Cut("role", 7),
        Column::Cut("agreement", 12),
        Column::Cut("budget_name", 36),
    ];
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let models = Models::load_or_builtin(args.model.as_deref())?;
    let budget = args.budget.read()?;
    let analyzer = Analyzer::new(&budget, &models);
    let mut printer = Printer::default();
    args.minutes.for_each(
        |meeting| args.listing.render(&rows(&meeting, &analyzer.analyze(&meeting), &budget)),
        |rendered| printer.print(rendered),
    )?;
    analyzer.unused_budgets().iter().for_each(|warning| crate::tell(format_args!("warning: {warning}")));
    Ok(())
}

fn rows<'a>(meeting: &'a Meeting, mentions: &[Mention], budget: &'a Budget) -> Vec<AmountRow<'a>> {
    let mut rows = Vec::with_capacity(mentions.len());
    for mentions in mentions.chunk_by(|a, b| a.speech == b.speech) {
        let speech = &meeting.speeches[mentions[0].speech];
        let mut counter = CharCounter::new(&speech.text);
        rows.extend(mentions.iter().map(|Mention { amount, sentence, role, role_confidence, link, .. }| {
            let place = counter.chars(amount.span);
            let item = link.map(|link| &budget.items[link.item]);
            AmountRow {
                file: &meeting.source,
                date: meeting.date,
                speech: &speech.id,
                speaker: speech.speaker.as_deref(),
                title: speech.title.as_deref(),
                text: amount.span.slice(&speech.text),
                start: place.start,
                end: place.end,
                yen: amount.yen,
                kind: amount.kind,
                qualifier: amount.qualifier,
                role: *role,
                role_confidence: *role_confidence,
                budget_item: item.map(|item| item.id.as_str()),
                budget_name: item.map(|item| item.name.as_str()),
                budget_yen: item.and_then(|item| item.yen),
                budget_source: item.map(|item| item.source.to_string()),
                agreement: link.map(|link| link.agreement),
                link_confidence: link.map(|link| link.confidence),
                sentence: quotation(&speech.text, *sentence, amount.span),
            }
        }));
    }
    rows
}

fn quotation(speech: &str, sentence: Span, amount: Span) -> &str {
    let before = text::tail(&speech[sentence.start..amount.start], QUOTED);
    let after = text::head(&speech[amount.end..sentence.end], QUOTED);
    &speech[amount.start - before.len()..amount.end + after.len()]
}
