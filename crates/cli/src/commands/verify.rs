//! `shingi verify`.

use anyhow::Context;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use shingi_discourse::Transcript;
use shingi_findings::rows::VerdictRow;
use shingi_verify::{Checker, Verdict};

use crate::inputs::{DictionaryArgs, MinutesArgs, read_claims};
use crate::listing::{Column, ListingArgs, Row};

#[derive(clap::Args)]
#[command(mut_arg("dictionary", |dictionary| dictionary.conflicts_with("archive")))]
pub struct Args {
    /// The claim, or a file of claims: text with one a line, CSV or JSON Lines; - for standard input
    claim: String,
    #[command(flatten)]
    minutes: MinutesArgs,
    #[command(flatten)]
    dictionary: DictionaryArgs,
    #[command(flatten)]
    listing: ListingArgs,
}

/// One labelled line of a verdict in the table, where it is read with its whole quotation.
#[derive(Serialize)]
struct Line {
    verdict: &'static str,
    claim: String,
}

impl Row for Line {
    const COLUMNS: &'static [Column] = &[Column::Cut("verdict", 12), Column::Wrap("claim", 96)];
}

fn lines(row: &VerdictRow) -> Vec<Line> {
    let (verdict, passage) = match row.verdict {
        Verdict::Supported => ("SUPPORTED", "  quotation"),
        Verdict::Contradicted => ("CONTRADICTED", "  quotation"),
        Verdict::NotFound => ("NOT FOUND", "  nearest"),
    };
    let date = row.date.map(|date| date.to_string());
    let source = [row.title, row.speaker, date.as_deref(), row.source].into_iter().flatten().dedup().join(", ");
    let fields = [
        (verdict, Some(row.claim)),
        ("  reason", (row.verdict != Verdict::Supported).then_some(row.reason.as_str())),
        (passage, row.quotation),
        ("  said by", row.quotation.map(|_| source.as_str())),
        ("  correction", row.correction.as_deref()),
    ];
    fields.into_iter().filter_map(|(verdict, text)| Some(Line { verdict, claim: text?.to_owned() })).collect()
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let claims = read_claims(&args.claim)?;
    let meetings = args.minutes.read_about(&claims)?;
    let dictionary = args.minutes.dictionary(&args.dictionary)?;
    let checker = Checker::new(Transcript::all(&meetings, &dictionary));
    let checks: Vec<_> = claims.par_iter().map(|claim| checker.check(claim)).collect();
    let mut rows = Vec::new();
    for (number, (claim, check)) in (1..).zip(claims.iter().zip(checks)) {
        rows.push(VerdictRow::new(claim, &check.with_context(|| format!("claim {number}"))?, &meetings));
    }
    args.listing.render_as(&rows, || rows.iter().flat_map(lines).collect()).print()
}
