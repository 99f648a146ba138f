//! `shingi promises`.

use rayon::prelude::*;
use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_dialogue::{Promise, analyze, exchange_at, promises};
use shingi_discourse::{Intent, Transcript};
use shingi_findings::rows::{PromiseFilter, PromiseRow};
use shingi_findings::{Discussion, Lengths};
use shingi_summary::Summarizer;

use crate::inputs::{DictionaryArgs, MinutesArgs, parse_date};
use crate::listing::{Column, ListingArgs, Rendered, Row};

/// An archive's promises are followed up and printed this many at a time.
const BATCH: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    /// Only those to do something (commit), or only those to look into it (consider)
    #[arg(long, value_parser = Intent::of_promise)]
    kind: Option<Intent>,
    /// Only those that fall due on this day or before
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    due_by: Option<Date>,
    /// Only those with these words in the sentence, the topic, or the speaker's name or title
    #[arg(long, value_name = "WORDS")]
    words: Option<String>,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

/// A line of the table: a promise, or under it a later mention.
#[derive(Serialize)]
struct Line<'a> {
    date: Option<Date>,
    speaker: Option<&'a String>,
    kind: &'static str,
    due: String,
    topic: &'a str,
    text: &'a str,
}

impl Row for Line<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Wrap("speaker", 12),
        Column::Cut("kind", 8),
        Column::Wrap("due", 12),
        Column::Wrap("topic", 18),
        Column::Wrap("text", 56),
    ];
}

fn lines(row: &PromiseRow) -> impl Iterator<Item = Line<'_>> {
    let due = row.due.iter().cloned().chain(row.due_date.map(|date| date.to_string())).collect::<Vec<_>>().join(" ");
    let kind = shingi_summary::AnswerKind::from(row.kind).name();
    let speaker = row.title.as_ref().or(row.speaker.as_ref());
    let later = row.later.iter().map(|it| {
        let speaker = it.speaker.as_ref().or(it.title.as_ref());
        Line { date: it.date, speaker, kind: "  later", due: String::new(), topic: "", text: &it.text }
    });
    [Line { date: row.date, speaker, kind, due, topic: &row.topic, text: &row.text }].into_iter().chain(later)
}

/// The promises of a meeting, under the subheadings that a report would give them.
fn find(transcript: &Transcript) -> Vec<PromiseRow> {
    let exchanges = analyze(transcript).exchanges;
    let mut found = promises(transcript, &exchanges);
    let question = |promise: &Promise| Some(exchange_at(&exchanges, promise.passage)?.question);
    // Promises of one exchange follow each other, and share its subheading.
    found.par_chunk_by_mut(|a, b| question(a) == question(b)).for_each(|made| {
        let Some(exchange) = exchange_at(&exchanges, made[0].passage) else { return };
        let Discussion { exchange, .. } =
            Discussion::new(transcript, exchange.clone(), Summarizer::builtin(), Lengths::default());
        if !exchange.topic.is_empty() {
            made.iter_mut().for_each(|promise| promise.topic.clone_from(&exchange.topic));
        }
    });
    PromiseRow::all(transcript.meeting(), &found)
}

impl Args {
    fn render(&self, rows: &[PromiseRow]) -> Rendered<'_> {
        self.listing.render_as(rows, || rows.iter().flat_map(lines).collect())
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let wanted = PromiseFilter { kind: args.kind, due_by: args.due_by, words: args.words.clone().unwrap_or_default() };
    args.listing.print_or("no such promise found", |printer| {
        let Some((archive, _)) = args.minutes.stored()? else {
            let dictionary = args.dictionary.read()?;
            let rows = |meeting: Meeting| {
                let mut rows = find(&Transcript::new(&meeting, &dictionary));
                rows.retain(|row| wanted.passes(row));
                args.render(&rows)
            };
            return args.minutes.for_each(rows, |rows| printer.print(rows));
        };
        for batch in archive.promises(&args.minutes.filter(), &wanted)?.chunks(BATCH) {
            let rows = batch.iter().map(|(_, row)| Ok(PromiseRow { later: archive.later(row)?, ..row.clone() }));
            printer.print(args.render(&rows.collect::<anyhow::Result<Vec<_>>>()?))?;
        }
        Ok(())
    })
}
