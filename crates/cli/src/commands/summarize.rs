//! `shingi summarize`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;
use shingi_core::{LongTopic, SpeakerRole, Speech};
use shingi_discourse::Transcript;
use shingi_formats::files;
use shingi_formats::minutes::{self, Hints};
use shingi_summary::{Part, Request, Source, Summarizer, Turn};

use crate::inputs::DictionaryArgs;
use crate::listing::{Column, ListingArgs, Row};
use crate::terminal::without_controls;

#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.help("List each sentence of the summary with its source")))]
#[command(mut_arg("output", |output| output.help("Write to this file: .txt for the summary, .csv or .jsonl for its sentences")))]
pub struct Args {
    /// A text, minutes in any supported format, or - for standard input
    file: PathBuf,
    /// The most characters that the summary may have
    #[arg(long, value_name = "N")]
    length: NonZeroUsize,
    /// The subject to favour; at most 200 characters
    #[arg(long)]
    topic: Option<String>,
    /// The question that the text answers
    #[arg(long)]
    question: Option<String>,
    /// Whether the text asks or answers; detected when not given
    #[arg(long, value_parser = ["question", "answer"], ignore_case = true)]
    side: Option<String>,
    /// In minutes, summarise only the speeches of this person or title
    #[arg(long, value_name = "NAME")]
    speaker: Option<String>,
    /// Write in the telegraphic style of Tokyo's newsletter, which is shorter and cuts more boldly
    #[arg(long, conflicts_with = "model")]
    terse: bool,
    /// A folder written by `task train summarize`, in place of the built-in model
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Serialize)]
struct PartRow<'a> {
    text: &'a str,
    speech: &'a str,
    speaker: Option<&'a str>,
    start: usize,
    end: usize,
    source: &'a str,
}

impl Row for PartRow<'_> {
    const COLUMNS: &'static [Column] = &[Column::Wrap("text", 44), Column::Wrap("source", 70)];
}

impl Args {
    /// The speeches to summarise, each with its sentences.
    fn speeches<'a>(
        &self,
        file: &str,
        transcripts: &'a [Transcript<'a>],
    ) -> anyhow::Result<Vec<(&'a Speech, Source<'a>)>> {
        let mut speeches = Vec::new();
        for transcript in transcripts {
            let all = transcript.meeting().speeches.iter().enumerate();
            speeches.extend(all.map(|(at, speech)| (speech, Source::speech(transcript, at))));
        }
        let is_named = |speech: &Speech| speech.speaker.is_some() || speech.title.is_some();
        if let Some(name) = &self.speaker {
            speeches.retain(|(speech, _)| shingi_dialogue::Person::new(name).likeness(speech) > 0);
            anyhow::ensure!(!speeches.is_empty(), "{file}: {name} does not speak in it");
        } else if speeches.iter().any(|(speech, _)| is_named(speech) && speech.role != SpeakerRole::Chair) {
            speeches.retain(|(speech, _)| is_named(speech) && speech.role != SpeakerRole::Chair);
        }
        Ok(speeches)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.topic.as_deref().map(LongTopic::check).transpose()?;
    let file = args.file.display().to_string();
    let loaded = args.model.as_deref().map(Summarizer::load).transpose()?;
    let meetings = minutes::read(&file, &files::load(&args.file)?, &Hints::default())?.meetings;
    let dictionary = args.dictionary.read()?;
    let transcripts = Transcript::all(&meetings, &dictionary);
    let (speeches, sources): (Vec<_>, Vec<_>) = args.speeches(&file, &transcripts)?.into_iter().unzip();
    let turn = |name: &String| if name.eq_ignore_ascii_case("question") { Turn::Question } else { Turn::Answer };
    let request = Request {
        turn: args.side.as_ref().map(turn),
        topic: args.topic.as_deref().unwrap_or_default(),
        question: args.question.as_deref().unwrap_or_default(),
        ..Request::new(&sources, args.length.get())
    };
    let summary = loaded
        .as_ref()
        .unwrap_or_else(|| if args.terse { Summarizer::terse() } else { Summarizer::builtin() })
        .summarize(&request);
    anyhow::ensure!(
        !summary.parts.is_empty(),
        "{file}: nothing that it says fits in {} characters; raise --length",
        args.length
    );
    if !args.listing.asks_for_rows() {
        let line = without_controls(&summary.to_string()) + "\n";
        return args.listing.print(|printer| printer.write(line.as_bytes())).map(drop);
    }
    let rows: Vec<PartRow> = summary.parts.iter().map(|part| row(part, speeches[part.source])).collect();
    args.listing.render(&rows).print()
}

fn row<'a>(part: &'a Part, speech: &'a Speech) -> PartRow<'a> {
    let span = part.span.chars(&speech.text);
    PartRow {
        text: &part.text,
        speech: &speech.id,
        speaker: speech.speaker.as_deref(),
        start: span.start,
        end: span.end,
        source: part.span.slice(&speech.text),
    }
}
