//! The report for programs.

use std::io::{self, Write};

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::to_raw_value;
use shingi_core::{BudgetItem, Date, Government};
use shingi_findings::rows::{AmountRow, PromiseRow, QuestionRow, SpeechRow, StanceRow};
use shingi_findings::{Dispute, DisputeRow, Record};

use crate::Report;
use crate::stream::{batches, write_in_order};

/// Raised when a field goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format_version: u32,
    notices: Vec<String>,
    budget_items: Vec<&'a BudgetItem>,
    #[serde(serialize_with = "meetings")]
    meetings: &'a Report<'a>,
}

#[derive(Serialize)]
struct MeetingEntry<'a> {
    source: &'a str,
    url: Option<&'a str>,
    government: &'a Government,
    assembly: Option<&'a str>,
    name: Option<&'a str>,
    date: Option<Date>,
    disputes: Vec<DisputeRow<'a>>,
    amounts: Vec<AmountRow<'a>>,
    questions: Vec<QuestionRow<'a>>,
    promises: Vec<PromiseRow>,
    stances: Vec<StanceRow<'a>>,
    speeches: Vec<SpeechRow<'a>>,
}

fn meetings<S: Serializer>(report: &Report, out: S) -> Result<S::Ok, S::Error> {
    let entry = |record @ Record { meeting, findings }: &Record| {
        to_raw_value(&MeetingEntry {
            source: &meeting.source,
            url: meeting.url.as_deref(),
            government: &meeting.government,
            assembly: meeting.assembly.as_deref(),
            name: meeting.name.as_deref(),
            date: meeting.date,
            disputes: Dispute::main(std::slice::from_ref(record)).iter().map(Dispute::row).collect(),
            amounts: report.amounts(record),
            questions: QuestionRow::all(record),
            promises: PromiseRow::all(meeting, &findings.promises),
            stances: StanceRow::all(meeting, &findings.positions),
            speeches: SpeechRow::all(meeting),
        })
    };
    let mut list = out.serialize_seq(Some(report.records.len()))?;
    write_in_order(batches(report.records, |record| record.meeting.text_bytes()), entry, |json| {
        list.serialize_element(&json.map_err(Error::custom)?)
    })?;
    list.end()
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let document = Document {
        format_version: FORMAT_VERSION,
        notices: report.notices.iter().map(ToString::to_string).collect(),
        budget_items: report.discussed_rows().iter().map(|row| row.item).collect(),
        meetings: report,
    };
    serde_json::to_writer(&mut *out, &document)?;
    out.write_all(b"\n")
}
