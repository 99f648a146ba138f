//! The user's corrections as files for `task train`, in the official formats.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use rusqlite::Connection;
use serde_json::{Value, json};
use shingi_core::{BudgetItem, Government, Meeting, SpeakerRole, Speech, Yen};
use shingi_findings::{Digest, Discussion, Lengths, Record, place_of};

use crate::budgets::{RowSet, government_name};
use crate::database::{self, select};
use crate::error::Result;
use crate::{Archive, MeetingId, records};

/// One file of corrections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainingFile {
    /// Roles and links, for `task train bam`.
    Amounts,
    /// The budget rows that go with those.
    Budget,
    /// Summaries, for `task train summarize`.
    Summaries,
}

impl TrainingFile {
    /// Every file.
    pub const ALL: [Self; 3] = [Self::Amounts, Self::Budget, Self::Summaries];

    /// What to call it on disk.
    pub fn name(self) -> &'static str {
        match self {
            Self::Amounts => "bam.json",
            Self::Budget => "budget.json",
            Self::Summaries => "summarize.json",
        }
    }
}

impl Archive {
    /// The content of `file`, or `None` if no correction belongs in it.
    pub fn training_file(&self, file: TrainingFile) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT DISTINCT meeting FROM corrections JOIN meetings ON meetings.id = meeting
                   WHERE kind IN (?, ?) AND NOT is_undone AND misfit IS NULL ORDER BY 1";
        let kinds = if file == TrainingFile::Summaries { ["summary"; 2] } else { ["role", "link"] };
        let document = self.read(|db| {
            let (mut entries, mut debated) = (Vec::new(), Vec::new());
            for id in select(db, sql, kinds, |row| row.get(0).map(MeetingId))? {
                let mut rows = RowSet::default();
                let mut record = records::record(db, id, &mut rows)?;
                match file {
                    TrainingFile::Amounts => entries.push(sitting(&record, &rows.numbers)),
                    TrainingFile::Summaries => entries.extend(summaries(&record)),
                    TrainingFile::Budget => {
                        debated.push(std::mem::take(&mut record.meeting.government));
                        debated.extend(rows.budget.items.into_iter().map(|item| item.government));
                    }
                }
            }
            Ok(match file {
                TrainingFile::Amounts => (!entries.is_empty()).then(|| json!({"local": entries, "diet": []})),
                TrainingFile::Summaries => (!entries.is_empty()).then(|| numbered(entries)),
                TrainingFile::Budget => budget(db, &debated.into_iter().unique().collect_vec())?,
            })
        })?;
        Ok(document.as_ref().map(serde_json::to_vec_pretty).transpose()?)
    }
}

/// A file's own ids may recur in another year, so rows go by their numbers in the archive.
fn row_id(number: i64) -> String {
    format!("row{number}")
}

/// Every amount is listed, since the format finds one by counting its like. Only what a user set is a label.
fn sitting(Record { meeting, findings }: &Record, row_numbers: &[i64]) -> Value {
    let mut listed: HashMap<usize, Vec<Value>> = HashMap::new();
    for mention in &findings.mentions {
        let edits = findings.edited(place_of(mention)).collect_vec();
        let chosen = edits
            .contains(&"link")
            .then(|| mention.link.iter().map(|link| row_id(row_numbers[link.item])).collect_vec());
        listed.entry(mention.speech).or_default().push(json!({
            "moneyExpression": mention.amount.span.slice(&meeting.speeches[mention.speech].text),
            "argumentClass": edits.contains(&"role").then(|| mention.role.official()),
            "relatedID": chosen.as_ref().filter(|ids| !ids.is_empty()),
            "strictID": chosen,
        }));
    }
    let turn = |(index, speech): (usize, &Speech)| {
        json!({
            "speaker": speech.speaker,
            "speakerPosition": position(speech),
            "utterance": speech.text,
            "moneyExpressions": listed.remove(&index).unwrap_or_default(),
        })
    };
    json!({
        "date": meeting.date,
        "localGovernmentCode": meeting.government.code,
        "localGovernmentName": meeting.government.name,
        "proceedingTitle": meeting.name,
        "url": meeting.url,
        "proceeding": meeting.speeches.iter().enumerate().map(turn).collect_vec(),
    })
}

/// The format tells a speaker's role by this word alone.
fn position(speech: &Speech) -> Option<&str> {
    match speech.role {
        SpeakerRole::Member => Some("議員"),
        SpeakerRole::Chair => Some("議長"),
        SpeakerRole::Official => speech.title.as_deref().or(Some("その他")),
        SpeakerRole::Unknown => speech.title.as_deref(),
    }
}

/// Every row of the governments `debated`: the linker learns from the rows not chosen as well.
fn budget(db: &Connection, debated: &[Government]) -> Result<Option<Value>> {
    let mut lists: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    let sql = "SELECT number, json FROM budget_rows WHERE linkable ORDER BY number";
    for (number, item) in select(db, sql, [], |row| Ok((row.get(0)?, database::json::<BudgetItem>(row, 1)?)))? {
        if debated.iter().any(|government| government.same_as(&item.government) != Some(false)) {
            let yen = |figure: Option<Yen>| figure.map(|yen| format!("{}円", yen.0));
            let year = item.year.map(|year| year.to_string()).unwrap_or_default();
            let key = item.government.code.as_deref().or(government_name(&item.government)).unwrap_or_default();
            lists.entry(key.to_owned()).or_default().push(json!({
                "budgetId": row_id(number),
                "budgetTitle": format!("{year}{} {}", item.stage.japanese(), item.side.japanese()),
                "budgetItem": item.name,
                "budget": yen(item.yen),
                "budgetLastYear": yen(item.last_year),
                "budgetDifference": yen(item.change),
                "categories": item.path.iter().rev().collect_vec(),
                "department": item.department,
                "description": item.description,
            }));
        }
    }
    Ok((!lists.is_empty()).then(|| json!({"local": lists, "diet": []})))
}

fn summaries(Record { meeting, findings }: &Record) -> Vec<Value> {
    let digests =
        findings.discussions.iter().flat_map(|discussion| discussion.digests().map(move |it| (discussion, it)));
    let rewritten = digests.filter(|(discussion, digest)| findings.is_rewritten(discussion, digest));
    rewritten.map(|(discussion, digest)| summary(meeting, discussion, digest)).collect()
}

fn summary(meeting: &Meeting, discussion: &Discussion, digest: &Digest) -> Value {
    let (speech, text) = (&meeting.speeches[digest.passage.speech], digest.summary.to_string());
    // The format tells a question from an answer by the party in brackets.
    let (speaker, length) = if digest.passage == discussion.question.passage {
        let [name, party] = [&speech.speaker, &speech.party].map(|field| field.as_deref().unwrap_or_default());
        (format!("{name}（{party}）"), Lengths::default().question)
    } else {
        (speech.title.as_deref().unwrap_or("答弁者").replace(['（', '(', '）', ')'], " "), Lengths::default().answer)
    };
    json!({
        "Date": meeting.date,
        "Prefecture": meeting.government.name,
        "Meeting": meeting.name,
        "Speaker": speaker,
        "MainTopic": discussion.exchange.heading,
        "SubTopic": discussion.exchange.topic,
        "Length": format!("{}字以内", length.max(text.chars().count())),
        "Summary": text,
        "Source": digest.passage.text(meeting),
    })
}

fn numbered(mut items: Vec<Value>) -> Value {
    items.iter_mut().zip(1..).for_each(|(item, number)| item["ID"] = format!("correction-{number:05}").into());
    items.into()
}
