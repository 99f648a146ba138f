//! `shingi stance`.

use serde::Serialize;
use shingi_core::{Date, Meeting, Span};
use shingi_stance::{Basis, BillKind, Side};

use crate::inputs::MinutesArgs;
use crate::listing::{Column, ListingArgs, Printer, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

/// The sentence behind a row, and where it stands.
#[derive(Serialize)]
struct Evidence<'a> {
    text: &'a str,
    speech: &'a str,
    start: usize,
    end: usize,
    date: Option<Date>,
    source: &'a str,
}

impl<'a> Evidence<'a> {
    fn new(meeting: &'a Meeting, speech: usize, span: Span) -> Self {
        let speech = &meeting.speeches[speech];
        let chars = span.chars(&speech.text);
        Self {
            text: span.slice(&speech.text),
            speech: &speech.id,
            start: chars.start,
            end: chars.end,
            date: meeting.date,
            source: &meeting.source,
        }
    }
}

#[derive(Serialize)]
struct BillRow<'a> {
    bill: String,
    title: Option<String>,
    kind: BillKind,
    stance: Side,
    basis: Basis,
    confidence: f32,
    speaker: Option<String>,
    party: Option<String>,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

impl Row for BillRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Wrap("bill", 20),
        Column::Cut("title", 26),
        Column::Cut("stance", 7),
        Column::Cut("basis", 8),
        Column::Cut("speaker", 12),
        Column::Cut("party", 18),
        Column::Cut("text", 40),
    ];
}

fn bill_rows(meeting: &Meeting) -> Vec<BillRow<'_>> {
    let row = |position: shingi_stance::Position| BillRow {
        bill: position.bill.label,
        title: position.bill.title,
        kind: position.bill.kind,
        stance: position.side,
        basis: position.basis,
        confidence: position.confidence,
        speaker: position.speaker,
        party: position.party,
        evidence: Evidence::new(meeting, position.speech, position.evidence),
    };
    shingi_stance::bills(meeting).into_iter().map(row).collect()
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut printer = Printer::default();
    args.minutes.for_each(|meeting| args.listing.render(&bill_rows(&meeting)), |rows| printer.print(rows))
}
