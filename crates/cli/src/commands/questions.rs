//! `shingi questions`.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_dialogue::{Exchange, Person, SpeechKind, analyze};
use shingi_findings::rows::{QuestionRow, Quoter};
use shingi_findings::{Discussion, Lengths, Record};
use shingi_summary::Summarizer;

use crate::inputs::MinutesArgs;
use crate::listing::{Column, Format, ListingArgs, Printer, Rendered, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    /// Only the questions of this member
    #[arg(long, value_name = "NAME")]
    asker: Option<String>,
    /// Only the questions to which no answer was found
    #[arg(long)]
    unanswered: bool,
    /// List the type of each speech instead
    #[arg(long, conflicts_with_all = ["asker", "unanswered"])]
    speech_types: bool,
    #[command(flatten)]
    summaries: SummaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

// An archive has its summaries already, so these flags are for files alone.
#[derive(clap::Args)]
#[group(conflicts_with = "archive")]
pub(super) struct SummaryArgs {
    /// The most characters in the summary of a question
    #[arg(long, value_name = "N", default_value_t = Lengths::default().question)]
    question_length: usize,
    /// The most characters in the summary of an answer
    #[arg(long, value_name = "N", default_value_t = Lengths::default().answer)]
    answer_length: usize,
    /// A folder written by `task train`, whose models replace the built-in ones
    #[arg(long, value_name = "DIR")]
    pub(super) model: Option<PathBuf>,
}

impl SummaryArgs {
    pub(super) fn lengths(&self) -> Lengths {
        Lengths { question: self.question_length, answer: self.answer_length }
    }

    /// Runs `work` with the summariser and lengths that the flags choose.
    pub(super) fn with<T>(&self, work: impl FnOnce(&Summarizer, Lengths) -> anyhow::Result<T>) -> anyhow::Result<T> {
        match &self.model {
            Some(folder) => work(&Summarizer::load(folder)?, self.lengths()),
            None => work(Summarizer::builtin(), self.lengths()),
        }
    }
}

impl Row for QuestionRow<'_> {
    const COLUMNS: &'static [Column] = &[];
}

/// A line of the table, which sets each question above its answers as a newsletter does.
#[derive(Serialize)]
struct Line {
    speaker: String,
    summary: String,
}

impl Row for Line {
    const COLUMNS: &'static [Column] = &[Column::Wrap("speaker", 22), Column::Wrap("summary", 84)];
}

/// The lines of one question. With `quote`, the words of each answer follow its summary.
fn lines(rows: &[QuestionRow], quote: bool) -> Vec<Line> {
    let line = |speaker: &str, summary: &str| Line { speaker: speaker.to_owned(), summary: summary.to_owned() };
    let first = &rows[0];
    let date = first.date.map(|date| date.to_string()).unwrap_or_default();
    let round = if first.round > 1 { " (follow-up)" } else { "" };
    let mut found = vec![
        line("", ""),
        line(&date, &format!("■ {}{round}", first.topic)),
        line(&format!("Q {}", first.asker.unwrap_or_default()), &first.question),
    ];
    for row in rows {
        let doubt = if row.confidence.is_some_and(|confidence| confidence < shingi_dialogue::SURE) {
            " (uncertain pair)"
        } else {
            ""
        };
        let summary = row.answer.as_deref().unwrap_or("(no answer found)");
        let answerer = [row.answerer, row.answerer_title].into_iter().flatten().collect::<Vec<_>>().join(" ");
        found.push(line(&format!("A {answerer}"), &format!("{summary}{doubt}")));
        found.extend(row.answer_text.filter(|_| quote).map(|text| line("  in full", text)));
    }
    found
}

/// `rows` in the format asked for.
pub(super) fn render(listing: ListingArgs, rows: Vec<Vec<QuestionRow>>, quote: bool) -> Rendered {
    match listing.format {
        Format::Table => listing.render(&rows.iter().flat_map(|rows| lines(rows, quote)).collect::<Vec<_>>()),
        _ => listing.render(&rows.into_iter().flatten().collect::<Vec<_>>()),
    }
}

#[derive(Serialize)]
struct KindRow<'a> {
    source: &'a str,
    date: Option<Date>,
    speech: &'a str,
    speaker: Option<&'a str>,
    title: Option<&'a str>,
    r#type: SpeechKind,
    text: &'a str,
}

impl Row for KindRow<'_> {
    const COLUMNS: &'static [Column] =
        &[Column::Cut("date", 10), Column::Cut("speaker", 14), Column::Cut("type", 8), Column::Cut("text", 70)];
}

fn kind_rows(meeting: &Meeting) -> Vec<KindRow<'_>> {
    let rows = meeting.speeches.iter().zip(analyze(meeting).kinds).map(|(speech, kind)| KindRow {
        source: &meeting.source,
        date: meeting.date,
        speech: &speech.id,
        speaker: speech.speaker.as_deref(),
        title: speech.title.as_deref(),
        r#type: kind,
        text: &speech.text,
    });
    rows.collect()
}

impl Args {
    fn wants(&self, meeting: &Meeting, exchange: &Exchange) -> bool {
        let is_asker = |name: &str| Person::new(name).likeness(&meeting.speeches[exchange.question.speech]) > 0;
        (!self.unanswered || exchange.answers.is_empty()) && self.asker.as_deref().is_none_or(is_asker)
    }

    /// The rows of `meeting`, and how many questions they show.
    fn pairs(&self, meeting: &Meeting, summarizer: &Summarizer, lengths: Lengths) -> (Rendered, usize) {
        let discussions: Vec<(usize, Discussion)> = (analyze(meeting).exchanges.into_par_iter().enumerate())
            .filter(|(_, exchange)| self.wants(meeting, exchange))
            .map(|(index, exchange)| (index, Discussion::new(meeting, exchange, summarizer, lengths)))
            .collect();
        let mut quoter = Quoter::new(meeting);
        let rows: Vec<_> =
            discussions.iter().map(|(index, discussion)| QuestionRow::of(&mut quoter, *index, discussion)).collect();
        (render(self.listing, rows, false), discussions.len())
    }

    fn stored_pairs(&self, record: &Record) -> Rendered {
        let discussions = record.findings.discussions.iter().enumerate();
        let wanted = discussions.filter(|(_, discussion)| self.wants(&record.meeting, &discussion.exchange));
        render(self.listing, QuestionRow::several(record, wanted.map(|(index, _)| index)), false)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut printer = Printer::default();
    if args.speech_types {
        return args.minutes.for_each(|meeting| args.listing.render(&kind_rows(&meeting)), |rows| printer.print(rows));
    }
    if args.minutes.for_each_stored(|record, _| printer.print(args.stored_pairs(record)))? {
        return Ok(());
    }
    let (mut total, mut any_speaker) = (0, false);
    args.summaries.with(|summarizer, lengths| {
        args.minutes.for_each(
            |meeting| {
                (
                    args.pairs(&meeting, summarizer, lengths),
                    meeting.speeches.iter().any(|it| it.speaker.is_some() || it.title.is_some()),
                )
            },
            |((rendered, count), has_speakers)| {
                (total, any_speaker) = (total + count, any_speaker || has_speakers);
                printer.print(rendered)
            },
        )
    })?;
    if total == 0 {
        let cause = if any_speaker { "" } else { ": the minutes do not say who speaks" };
        let such = if args.asker.is_some() || args.unanswered { "such " } else { "" };
        crate::tell(format_args!("no {such}question found{cause}"));
    }
    Ok(())
}
