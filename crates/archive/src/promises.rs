//! The ledger of promises, and what was said of each matter afterwards.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rusqlite::{Connection, Row, params};
use shingi_core::SpeakerRole;
use shingi_core::text::{Script, fits, sentences};
use shingi_findings::Record;
use shingi_findings::rows::{LaterMention, PromiseFilter, PromiseRow};
use shingi_learn::retrieval::{Term, terms};

use crate::catalogue::ENTRY_COLUMNS;
use crate::database::{execute, json, select};
use crate::error::Result;
use crate::{Archive, Filter, Hit, MeetingEntry, MeetingId};

/// How many speeches that have a promise's words are read, and how many of their sentences are given.
const MOST_SPEECHES: usize = 12;
const MOST_LATER: usize = 3;
/// A later sentence has this many of the promise's terms besides those of its topic.
const FEWEST_SHARED: usize = 3;
/// In characters. A topic with less in its nouns than this names no matter of its own: 周知, 予算.
const SHORTEST_MATTER: usize = 4;

pub(crate) fn tabulate(db: &Connection, id: MeetingId, Record { meeting, findings }: &Record) -> Result<()> {
    execute(db, "DELETE FROM promises WHERE meeting = ?", [id.0])?;
    for row in PromiseRow::all(meeting, &findings.promises) {
        let due = row.due_date.map(|date| date.to_string());
        // What names the meeting may be edited, so it is read from `meetings`.
        let own = PromiseRow { date: None, assembly: None, meeting: None, source: String::new(), ..row };
        execute(db, "INSERT INTO promises VALUES (?, ?, ?)", params![id.0, due, serde_json::to_string(&own)?])?;
    }
    Ok(())
}

impl Archive {
    /// The promises that pass `wanted` in the meetings that pass `filter`, in the order made.
    pub fn promises(&self, filter: &Filter, wanted: &PromiseFilter) -> Result<Vec<(MeetingEntry, PromiseRow)>> {
        let sql = format!(
            "SELECT json, {ENTRY_COLUMNS} FROM meetings JOIN promises ON meetings.id = meeting
             WHERE ?1 IS NULL OR due_date <= ?1 ORDER BY date, meetings.id, promises.rowid"
        );
        let entry = |row: &Row| {
            let (own, entry): (PromiseRow, _) = (json(row, 0)?, MeetingEntry::read(row, 1)?);
            let MeetingEntry { date, assembly, name: meeting, file: source, .. } = entry.clone();
            Ok((entry, PromiseRow { date, assembly, meeting, source, ..own }))
        };
        self.read(|db| {
            let passing: HashSet<MeetingId> = filter.select(db)?.meetings.into_iter().map(|(id, _)| id).collect();
            let mut all = select(db, &sql, [wanted.due_by.map(|day| day.to_string())], entry)?;
            all.retain(|(entry, row)| passing.contains(&entry.id) && wanted.passes(row));
            Ok(all)
        })
    }

    /// A few sentences of the same assembly's later sittings that name the topic of `promise` and share more of its
    /// words, oldest first. Without a date and an assembly nothing is known to be later.
    pub fn later(&self, promise: &PromiseRow) -> Result<Vec<LaterMention>> {
        let is_noun = |c: char| !matches!(Script::of(c), Script::Hiragana | Script::Other);
        let nouns = promise.topic.split(|c| !is_noun(c)).filter(|noun| !fits(noun, 1)).collect_vec();
        let from = promise.date.and_then(|date| date.tomorrow().ok());
        if from.is_none() || promise.assembly.is_none() || fits(&nouns.concat(), SHORTEST_MATTER - 1) {
            return Ok(Vec::new());
        }
        let filter = Filter { assembly: promise.assembly.clone(), from, ..Filter::default() };
        let hits = self.search(&nouns.join(" "), &filter, 0..MOST_SPEECHES)?;
        let topic = terms(&promise.topic);
        let own = terms(&promise.text).into_iter().filter(|term| !topic.contains(term)).unique().collect_vec();
        let debated =
            hits.iter().filter(|it| it.meeting.assembly == promise.assembly && it.speech.role != SpeakerRole::Chair);
        let found = debated.filter_map(|hit| nearest(hit, &topic, &own)).sorted_by_key(|&(shared, _)| Reverse(shared));
        Ok(found.take(MOST_LATER).map(|(_, later)| later).sorted_by_key(|later| later.date).collect())
    }
}

/// The sentence of `hit` that has most of the `topic` and the most of the promise's `own` terms, with how many.
fn nearest(Hit { speech, meeting, .. }: &Hit, topic: &[Term], own: &[Term]) -> Option<(usize, LaterMention)> {
    let shared = sentences(&speech.text).into_iter().filter_map(|span| {
        let said = terms(span.slice(&speech.text));
        let count = |of: &[Term]| of.iter().filter(|term| said.contains(term)).count();
        (3 * count(topic) >= 2 * topic.len()).then(|| (count(own), span))
    });
    let (shared, span) = shared.max().filter(|&(shared, _)| shared >= FEWEST_SHARED.min(own.len()))?;
    let (chars, text) = (span.chars(&speech.text), span.slice(&speech.text).to_owned());
    let (speaker, title, speech) = (speech.speaker.clone(), speech.title.clone(), speech.id.clone());
    Some((
        shared,
        LaterMention { date: meeting.date, speaker, title, text, speech, start: chars.start, end: chars.end },
    ))
}
