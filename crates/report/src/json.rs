//! The report for programs.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use shingi_core::{BudgetItem, Date, Government};
use shingi_findings::Record;
use shingi_findings::rows::{AmountRow, QuestionRow, SpeechRow, StanceRow};

use crate::Report;

/// Raised when a field goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format_version: u32,
    notices: &'a [String],
    budget_items: Vec<&'a BudgetItem>,
    meetings: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct MeetingEntry<'a> {
    source: &'a str,
    url: Option<&'a str>,
    government: &'a Government,
    assembly: Option<&'a str>,
    name: Option<&'a str>,
    date: Option<Date>,
    amounts: Vec<AmountRow<'a>>,
    questions: Vec<QuestionRow<'a>>,
    stances: Vec<StanceRow<'a>>,
    speeches: Vec<SpeechRow<'a>>,
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let entry = |record @ Record { meeting, findings }: &Record| {
        to_raw_value(&MeetingEntry {
            source: &meeting.source,
            url: meeting.url.as_deref(),
            government: &meeting.government,
            assembly: meeting.assembly.as_deref(),
            name: meeting.name.as_deref(),
            date: meeting.date,
            amounts: report.amounts(record),
            questions: QuestionRow::all(record),
            stances: StanceRow::all(meeting, &findings.positions),
            speeches: SpeechRow::all(meeting),
        })
    };
    let document = Document {
        format_version: FORMAT_VERSION,
        notices: report.notices,
        budget_items: report.discussed_rows().iter().map(|row| row.item).collect(),
        meetings: report.records.par_iter().map(entry).collect::<Result<_, _>>()?,
    };
    serde_json::to_writer(&mut *out, &document)?;
    out.write_all(b"\n")
}
