//! `shingi ask`.

use std::num::NonZeroUsize;

use itertools::Itertools;
use shingi_archive::Loaded;
use shingi_core::{Date, LongTopic};
use shingi_dialogue::{Exchange, Lookup, Query};
use shingi_discourse::Transcript;
use shingi_findings::Discussion;
use shingi_findings::rows::{QuestionRow, Quoter};

use super::questions::render;
use crate::inputs::{DictionaryArgs, MinutesArgs, SummaryArgs, parse_date};
use crate::listing::ListingArgs;

const NONE_FOUND: &str = "no question like this was found; `shingi questions` lists them all";

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    /// The question, in your own words
    question: String,
    #[command(flatten)]
    minutes: MinutesArgs,
    /// Its subject, which helps to find it; at most 200 characters
    #[arg(long, value_name = "TOPIC")]
    topic: Option<String>,
    /// Only among the questions of this member
    #[arg(long, value_name = "NAME")]
    asker: Option<String>,
    /// Only among the answers of the one with this name or title
    #[arg(long, value_name = "NAME")]
    answerer: Option<String>,
    /// Only among the meetings of this day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// How many exchanges to show, best first
    #[arg(long, value_name = "N", default_value = "1")]
    limit: NonZeroUsize,
    #[command(flatten)]
    summaries: SummaryArgs,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    anyhow::ensure!(!args.question.trim().is_empty(), "the question is empty");
    args.topic.as_deref().map(LongTopic::check).transpose()?;
    let stored = args.minutes.stored_about(&[&args.question])?.map(|(archive, ids)| archive.load(&ids)).transpose()?;
    let meetings = match &stored {
        Some(Loaded { records, .. }) => records.iter().map(|record| record.meeting.clone()).collect(),
        None => args.minutes.read_files()?,
    };
    let dictionary = args.minutes.dictionary(&args.dictionary)?;
    let transcripts = Transcript::all(&meetings, &dictionary);
    let lookup = Lookup::new(&transcripts);
    let query = Query {
        text: &args.question,
        topic: args.topic.as_deref(),
        asker: args.asker.as_deref(),
        answerer: args.answerer.as_deref(),
        date: args.on,
        reply: None,
    };
    let found = lookup.search(&query, args.limit.get());
    if let Some(Loaded { records, .. }) = &stored {
        let rows = found.iter().filter_map(|found| {
            let record = &records[found.meeting];
            Some(QuestionRow::marked(record, record.findings.discussion_at(found.question?)?))
        });
        return render(&args.listing, &rows.collect_vec(), true).print_or(NONE_FOUND);
    }
    args.summaries.with(|summarizer, lengths| {
        let discussions = found.into_iter().filter_map(|found| {
            let (transcript, index) = (&transcripts[found.meeting], found.exchange?);
            let exchange = Exchange { answers: found.answers.clone(), ..lookup.exchange(&found)?.clone() };
            Some((transcript.meeting(), index, Discussion::new(transcript, exchange, summarizer, lengths)))
        });
        let discussions: Vec<_> = discussions.collect();
        let rows = discussions
            .iter()
            .map(|(meeting, index, discussion)| QuestionRow::of(&mut Quoter::new(meeting), *index, discussion));
        render(&args.listing, &rows.collect_vec(), true).print_or(NONE_FOUND)
    })
}
