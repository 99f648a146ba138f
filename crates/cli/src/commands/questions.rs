//! `shingi questions`.

use rayon::prelude::*;
use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_dialogue::{Exchange, Person, SpeechKind, analyze};
use shingi_discourse::Transcript;
use shingi_findings::rows::{QuestionRow, Quoter};
use shingi_findings::{AnswerKind, Discussion, Lengths, Record};
use shingi_summary::Summarizer;

use crate::inputs::{DictionaryArgs, MinutesArgs, SummaryArgs};
use crate::listing::{Column, ListingArgs, Rendered, Row};

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    /// Only the questions of this member
    #[arg(long, value_name = "NAME")]
    asker: Option<String>,
    /// Only the questions to which no answer was found
    #[arg(long)]
    unanswered: bool,
    /// Only those with an answer of this kind: commit, consider, decline, ongoing or inform
    #[arg(long, conflicts_with = "unanswered")]
    kind: Option<AnswerKind>,
    /// Only those with an answer that names a time for what it undertakes
    #[arg(long, conflicts_with = "unanswered")]
    due: bool,
    /// List the type of each speech instead
    #[arg(long, conflicts_with_all = ["asker", "unanswered", "kind", "due"])]
    speech_types: bool,
    #[command(flatten)]
    summaries: SummaryArgs,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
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
        let notes = row.answer_kind.map(AnswerKind::name).into_iter().chain(row.due).collect::<Vec<_>>().join(", ");
        let notes = if notes.is_empty() { notes } else { format!(" [{notes}]") };
        let summary = row.answer.as_deref().unwrap_or("(no answer found)");
        let answerer = [row.answerer, row.answerer_title].into_iter().flatten().collect::<Vec<_>>().join(" ");
        found.push(line(&format!("A {answerer}"), &format!("{summary}{notes}{doubt}")));
        found.extend(row.answer_text.filter(|_| quote).map(|text| line("  in full", text)));
    }
    found
}

/// The rows of some `questions` in the format asked for.
pub(super) fn render<'a>(listing: &'a ListingArgs, questions: &[Vec<QuestionRow>], quote: bool) -> Rendered<'a> {
    let rows: Vec<&QuestionRow> = questions.iter().flatten().collect();
    listing.render_as(&rows, || questions.iter().flat_map(|rows| lines(rows, quote)).collect())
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

fn kind_rows(transcript: Transcript<'_>) -> Vec<KindRow<'_>> {
    let meeting = transcript.meeting();
    let rows = meeting.speeches.iter().zip(analyze(transcript).kinds).map(|(speech, kind)| KindRow {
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

    fn pairs(&self, transcript: Transcript, summarizer: &Summarizer, lengths: Lengths) -> Rendered<'_> {
        let meeting = transcript.meeting();
        let discussions: Vec<(usize, Discussion)> = (analyze(&transcript).exchanges.into_par_iter().enumerate())
            .filter(|(_, exchange)| self.wants(meeting, exchange))
            .map(|(index, exchange)| (index, Discussion::new(&transcript, exchange, summarizer, lengths)))
            .filter(|(_, discussion)| discussion.has_answer(self.kind, self.due))
            .collect();
        let mut quoter = Quoter::new(meeting);
        let rows: Vec<_> =
            discussions.iter().map(|(index, discussion)| QuestionRow::of(&mut quoter, *index, discussion)).collect();
        render(&self.listing, &rows, false)
    }

    fn stored_pairs(&self, record: &Record) -> Rendered<'_> {
        let discussions = record.findings.discussions.iter().enumerate();
        let wanted = discussions
            .filter(|(_, it)| self.wants(&record.meeting, &it.exchange) && it.has_answer(self.kind, self.due));
        render(&self.listing, &QuestionRow::several(record, wanted.map(|(index, _)| index)), false)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let dictionary = args.minutes.dictionary(&args.dictionary)?;
    if args.speech_types {
        let render = |meeting| args.listing.render(&kind_rows(Transcript::new(&meeting, &dictionary)));
        return args.listing.print(|printer| args.minutes.for_each(render, |rows| printer.print(rows))).map(drop);
    }
    let mut names_speakers = false;
    let has_rows = args.listing.print(|printer| {
        let mut print = |(rendered, has_speakers)| {
            names_speakers |= has_speakers;
            printer.print(rendered)
        };
        if args
            .minutes
            .for_each_stored(|record, _| print((args.stored_pairs(record), has_speakers(&record.meeting))))?
        {
            return Ok(());
        }
        args.summaries.with(|summarizer, lengths| {
            let pairs = |meeting: &Meeting| args.pairs(Transcript::new(meeting, &dictionary), summarizer, lengths);
            args.minutes.for_each(|meeting| (pairs(&meeting), has_speakers(&meeting)), print)
        })
    })?;
    if !has_rows {
        let such =
            if args.asker.is_some() || args.unanswered || args.kind.is_some() || args.due { "such " } else { "" };
        let cause = if names_speakers { "" } else { ": the minutes do not say who speaks" };
        crate::tell(format_args!("no {such}question found{cause}"));
    }
    Ok(())
}

fn has_speakers(meeting: &Meeting) -> bool {
    meeting.speeches.iter().any(|speech| speech.speaker.is_some() || speech.title.is_some())
}
