//! `shingi search`.

use anyhow::Context;
use shingi_archive::HitRow;

use crate::inputs::{ArchiveArgs, FilterArgs};
use crate::listing::{Column, ListingArgs, Row};

#[derive(clap::Args)]
pub struct Args {
    /// Words that a speech must all contain; none lists every speech that passes the filters
    words: Vec<String>,
    #[command(flatten)]
    archive: ArchiveArgs,
    /// The most speeches to list; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

impl Row for HitRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("assembly", 14),
        Column::Cut("speaker", 12),
        Column::Wrap("snippet", 72),
    ];
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (filter, mut found) = (args.filter.into(), 0);
    let is_cut = |found: usize| args.limit > 0 && found > args.limit;
    args.listing.print_or("no speech matches", |printer| {
        let mut printed = Ok(());
        let search = args.archive.open_for(&filter)?.search_each(&args.words.join(" "), &filter, |hit| {
            found += 1;
            if !is_cut(found) {
                printed = printer.print(args.listing.render(&[hit.row()]));
            }
            printed.is_ok() && !is_cut(found)
        });
        search.with_context(|| args.archive.name())?;
        printed
    })?;
    if is_cut(found) {
        crate::tell(format_args!("these are the best {}; --limit 0 lists all", args.limit));
    }
    Ok(())
}
