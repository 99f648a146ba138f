//! `shingi read`.

use serde::Serialize;
use shingi_core::{Date, Meeting, SpeakerRole};

use crate::inputs::MinutesArgs;
use crate::listing::{Column, ListingArgs, Printer, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Serialize)]
struct SpeechRow<'a> {
    id: &'a str,
    date: Option<Date>,
    assembly: Option<&'a str>,
    meeting: Option<&'a str>,
    speaker: Option<&'a str>,
    title: Option<&'a str>,
    party: Option<&'a str>,
    role: SpeakerRole,
    text: &'a str,
    source: &'a str,
}

impl Row for SpeechRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 14),
        Column::Cut("title", 16),
        Column::Cut("role", 8),
        Column::Cut("text", 60),
    ];
}

fn rows(meeting: &Meeting) -> Vec<SpeechRow<'_>> {
    let rows = meeting.speeches.iter().map(|speech| SpeechRow {
        id: &speech.id,
        date: meeting.date,
        assembly: meeting.assembly.as_deref(),
        meeting: meeting.name.as_deref(),
        speaker: speech.speaker.as_deref(),
        title: speech.title.as_deref(),
        party: speech.party.as_deref(),
        role: speech.role,
        text: &speech.text,
        source: &meeting.source,
    });
    rows.collect()
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut printer = Printer::default();
    args.minutes.for_each(|meeting| args.listing.render(&rows(&meeting)), |rendered| printer.print(rendered))
}
