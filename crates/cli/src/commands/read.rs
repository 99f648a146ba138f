//! `shingi read`.

use shingi_findings::rows::SpeechRow;

use crate::inputs::MinutesArgs;
use crate::listing::{Column, ListingArgs, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    listing: ListingArgs,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let render = |meeting| args.listing.render(&SpeechRow::all(&meeting));
    args.listing.print(|printer| args.minutes.for_each(render, |rows| printer.print(rows))).map(drop)
}
