//! `shingi budget`.

use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;
use shingi_core::{BudgetItem, BudgetSide, FiscalYear, Message, Notice, Stage, Yen};
use shingi_formats::budget::{Reading, Stated, Total, TotalCheck};

use crate::inputs::BudgetHintArgs;
use crate::listing::{Column, ListingArgs, Row};
use crate::{notices, tell};

/// No more totals than this are told one by one.
const TOTALS_TOLD: usize = 12;
/// Bounds the memory that the listing takes.
const ROWS_AT_A_TIME: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// Budgets: files, folders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    hints: BudgetHintArgs,
    /// List the projects and 目 that amounts link to, which overlap, in place of the leaves
    #[arg(long)]
    linkable: bool,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Serialize)]
struct BudgetRow<'a> {
    id: &'a str,
    name: &'a str,
    path: &'a [String],
    yen: Option<Yen>,
    year: Option<FiscalYear>,
    side: BudgetSide,
    stage: Stage,
    government: Option<&'a str>,
    last_year: Option<Yen>,
    change: Option<Yen>,
    department: Option<&'a str>,
    description: Option<&'a str>,
    source: String,
}

impl Row for BudgetRow<'_> {
    const COLUMNS: &'static [Column] = &[
        Column::Cut("year", 4),
        Column::Cut("stage", 7),
        Column::Cut("path", 50),
        Column::Cut("name", 34),
        Column::Number("yen", 17),
    ];
}

impl<'a> From<&'a BudgetItem> for BudgetRow<'a> {
    fn from(item: &'a BudgetItem) -> Self {
        Self {
            id: &item.id,
            name: &item.name,
            path: &item.path,
            yen: item.yen,
            year: item.year,
            side: item.side,
            stage: item.stage,
            government: item.government.name.as_deref().or(item.government.code.as_deref()),
            last_year: item.last_year,
            change: item.change,
            department: item.department.as_deref(),
            description: item.description.as_deref(),
            source: item.source.to_string(),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Reading { budget, totals, .. } = args.hints.read(&args.files)?;
    // Revenue and expenditure are the same money, so one listing never holds both.
    let side = totals.iter().map(|total| total.side).min().unwrap_or_default();
    let (listed, left_out): (Vec<Total>, Vec<Total>) = totals.into_iter().partition(|total| total.side == side);
    let is_listed = |item: &&BudgetItem| item.side == side && if args.linkable { item.linkable } else { item.leaf };
    args.listing.print(|printer| {
        let batches = budget.items.iter().filter(is_listed).map(BudgetRow::from).chunks(ROWS_AT_A_TIME);
        batches.into_iter().try_for_each(|rows| printer.print(args.listing.render(&rows.collect_vec())))
    })?;
    tell_totals(&listed);
    if !left_out.is_empty() {
        notices::give(Notice::general(ListingNotice::RevenueLeftOut(left_out.iter().map(|total| total.rows).sum())));
    }
    Ok(())
}

fn tell_totals(totals: &[Total]) {
    for total in totals.iter().take(TOTALS_TOLD) {
        let sum = format!("{} yen in {} leaves", total.yen.grouped(), total.rows);
        match &total.check {
            TotalCheck::Unstated => tell(format_args!("{total}: {sum}")),
            TotalCheck::Agrees => tell(format_args!("{total}: {sum}, as the file states")),
            TotalCheck::Rounded(Stated { yen, place }) => tell(format_args!(
                "{total}: {sum}; the file states {} yen ({place}), which differs only by rounding",
                yen.grouped()
            )),
            TotalCheck::Disagrees(Stated { yen, place }) => tell(format_args!(
                "{total}: the file states {} yen ({place}), which the rows listed do not match: they add up to {sum}",
                yen.grouped()
            )),
        }
    }
    if totals.len() > 1 {
        notices::give(Notice::general(ListingNotice::SeparateTotals(totals.len())));
    }
}

#[derive(Debug)]
enum ListingNotice {
    RevenueLeftOut(usize),
    SeparateTotals(usize),
}

impl Message for ListingNotice {
    fn japanese(&self) -> String {
        match self {
            Self::RevenueLeftOut(rows) => format!("歳入の{rows}行は載せていません。"),
            Self::SeparateTotals(count) => {
                format!("年度や会計などの違う{count}種類の合計があります。足し合わせないでください。")
            }
        }
    }

    fn english(&self) -> String {
        match self {
            Self::RevenueLeftOut(rows) => format!("{rows} rows of revenue (歳入) are left out"),
            Self::SeparateTotals(count) => format!(
                "the rows make {count} separate totals, of different files, governments, years, stages, accounts or \
                 measures; do not add them up"
            ),
        }
    }

    fn is_warning(&self) -> bool {
        false
    }
}

impl fmt::Display for ListingNotice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self {
            Self::RevenueLeftOut(_) => "; --side revenue lists them",
            Self::SeparateTotals(_) => ", but choose with --year, --stage or --government",
        };
        write!(out, "{}{advice}", self.english())
    }
}
