//! The tables that repeat findings, corrections included, for filters and for pages that span meetings.

use std::collections::BTreeMap;

use itertools::Itertools;
use rusqlite::{Connection, params};
use shingi_findings::{Findings, Record};

use crate::budgets::RowSet;
use crate::database::execute;
use crate::error::Result;
use crate::{Activity, MeetingId, corrections, promises, records};

/// Brings the tables into line with the meeting's corrections.
pub(crate) fn retabulate(db: &Connection, id: MeetingId) -> Result<()> {
    let mut rows = RowSet::default();
    let mut record = records::uncorrected(db, id, &mut rows)?;
    corrections::apply_and_note(db, id, &mut record, &mut rows)?;
    tabulate(db, id, &record, |item| rows.numbers[item])
}

/// Fills the tables from `record`. `row_number` gives the stored row that a link means.
pub(crate) fn tabulate(
    db: &Connection,
    id: MeetingId,
    record: &Record,
    row_number: impl Fn(usize) -> i64,
) -> Result<()> {
    let findings = &record.findings;
    let counts = params![findings.mentions.len() as i64, findings.discussions.len() as i64, id.0];
    let sql = "UPDATE meetings SET amounts = ?, questions = ? WHERE id = ? RETURNING first_speech";
    let first_speech: i64 = db.query_row(sql, counts, |row| row.get(0))?;
    execute(db, "DELETE FROM amounts WHERE meeting = ?", [id.0])?;
    for mention in &findings.mentions {
        let (speech, span) = (first_speech + mention.speech as i64, mention.amount.span);
        let (yen, row) = (mention.amount.yen.map(|yen| yen.0), mention.link.map(|link| row_number(link.item)));
        let fields = params![id.0, speech, yen, mention.role.name(), row, span.start as i64, span.end as i64];
        execute(db, "INSERT INTO amounts VALUES (?, ?, ?, ?, ?, ?, ?)", fields)?;
    }
    tabulate_bills(db, id, findings)?;
    promises::tabulate(db, id, record)?;
    tabulate_activity(db, id, record)
}

fn tabulate_bills(db: &Connection, id: MeetingId, findings: &Findings) -> Result<()> {
    execute(db, "DELETE FROM bills WHERE meeting = ?", [id.0])?;
    let mut bills: BTreeMap<&str, (Option<&str>, [i64; 2])> = BTreeMap::new();
    for position in &findings.positions {
        let (_, sides) = bills.entry(&position.bill.label).or_insert((position.bill.title.as_deref(), [0, 0]));
        sides[position.side as usize] += 1;
    }
    for (label, (title, [supporters, opponents])) in bills {
        execute(db, "INSERT INTO bills VALUES (?, ?, ?, ?, ?)", params![id.0, label, title, supporters, opponents])?;
    }
    Ok(())
}

fn tabulate_activity(db: &Connection, id: MeetingId, Record { meeting, findings }: &Record) -> Result<()> {
    let speaker = |speech: usize| meeting.speeches[speech].speaker.as_deref();
    let mut all: BTreeMap<&str, Activity> = BTreeMap::new();
    for name in (0..meeting.speeches.len()).filter_map(speaker) {
        all.entry(name).or_default().speeches += 1;
    }
    for discussion in &findings.discussions {
        for name in discussion.digests().filter_map(|digest| speaker(digest.passage.speech)).unique() {
            all.entry(name).or_default().exchanges += 1;
        }
    }
    for name in findings.mentions.iter().filter_map(|mention| speaker(mention.speech)) {
        all.entry(name).or_default().amounts += 1;
    }
    for name in findings.positions.iter().filter_map(|position| speaker(position.speech)) {
        all.entry(name).or_default().stances += 1;
    }
    execute(db, "DELETE FROM activity WHERE meeting = ?", [id.0])?;
    let assembly = meeting.assembly.as_deref().unwrap_or_default();
    for (name, Activity { speeches, exchanges, amounts, stances }) in all {
        let fields = params![name, assembly, id.0, speeches, exchanges, amounts, stances];
        execute(db, "INSERT INTO activity VALUES (?, ?, ?, ?, ?, ?, ?)", fields)?;
    }
    Ok(())
}
