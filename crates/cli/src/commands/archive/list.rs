//! `shingi archive list`.

use itertools::Itertools;
use shingi_archive::{BinEntry, BudgetEntry, CorrectionRow, EVERY, ItemId, MeetingEntry};
use shingi_report::file_name;

use crate::inputs::{ArchiveArgs, FilterArgs};
use crate::listing::{Column, ListingArgs, Row};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// List the budget files instead
    #[arg(long, conflicts_with = "FilterArgs")]
    budgets: bool,
    /// List your corrections instead
    #[arg(long, conflicts_with_all = ["budgets", "FilterArgs"])]
    corrections: bool,
    /// List what was removed or replaced instead
    #[arg(long, conflicts_with_all = ["budgets", "corrections", "FilterArgs"])]
    bin: bool,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

impl Row for MeetingEntry {
    const COLUMNS: &'static [Column] = &[
        Column::Number("id", 6),
        Column::Cut("date", 10),
        Column::Cut("assembly", 16),
        Column::Wrap("name", 48),
        Column::Number("speeches", 8),
        Column::Number("amounts", 7),
        Column::Number("questions", 9),
    ];
}

impl Row for BudgetEntry {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("id", 5),
        Column::Wrap("governments", 16),
        Column::Wrap("years", 11),
        Column::Number("rows", 7),
        Column::Number("yen", 19),
        Column::Wrap("units", 6),
        Column::Wrap("file", 40),
    ];
}

impl Row for CorrectionRow {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("date", 10),
        Column::Cut("speaker", 12),
        Column::Cut("quotation", 36),
        Column::Cut("kind", 7),
        Column::Wrap("value", 28),
        Column::Cut("status", 13),
    ];
}

impl Row for BinEntry {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("id", 6),
        Column::Cut("reason", 8),
        Column::Cut("since", 20),
        Column::Cut("was", 6),
        Column::Wrap("title", 40),
        Column::Wrap("opening", 28),
    ];
}

pub fn run(Args { archive, budgets, corrections, bin, listing, filter }: Args) -> anyhow::Result<()> {
    let archive = archive.open()?;
    if budgets {
        let entries = archive.budgets()?;
        let ids = entries.iter().map(|entry| ItemId::Budget(entry.id)).collect_vec();
        archive.notices(&ids)?.into_iter().for_each(crate::notices::give);
        listing.render(&entries).print_or("the archive has no budget")
    } else if corrections {
        let rows = archive.corrections(false, EVERY)?.into_iter().map(|correction| correction.row);
        listing.render(&rows.collect_vec()).print_or("nothing has been corrected")
    } else if bin {
        listing.render(&archive.bin(EVERY)?).print_or("the bin is empty")
    } else {
        let entries = archive.meetings(&filter.into())?;
        listing.render_as(&entries, || entries.iter().map(named).collect()).print_or("the archive has no such meeting")
    }
}

/// In the table, a meeting without a name goes by its file.
fn named(entry: &MeetingEntry) -> MeetingEntry {
    let name = entry.title().unwrap_or_else(|| file_name(&entry.file).to_owned());
    MeetingEntry { name: Some(name), ..entry.clone() }
}
