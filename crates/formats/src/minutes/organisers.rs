//! The meetings that the PoliInfo organisers publish as JSON. Offsets in their task files refer
//! to each utterance as it stands, so only notes at its very end are cut.

use serde::Deserialize;
use shingi_core::{Government, Meeting, SpeakerRole, date};

use super::draft::Draft;
use super::notes::utterance;
use super::turn::Turn;
use super::{MinutesProblem, SpeakerLabel, diet, header};

#[derive(Deserialize)]
struct BudgetArgumentFile {
    #[serde(default)]
    local: Vec<LocalMeeting>,
    #[serde(default)]
    diet: Vec<diet::Record>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LocalMeeting {
    date: Option<String>,
    local_government_code: Option<String>,
    local_government_name: Option<String>,
    proceeding_title: Option<String>,
    url: Option<String>,
    proceeding: Vec<LocalRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LocalRecord {
    speaker_position: Option<String>,
    speaker: Option<String>,
    utterance: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct TokyoMeeting {
    date: Option<String>,
    prefecture: Option<String>,
    proceeding_title: Option<String>,
    #[serde(rename = "URL")]
    url: Option<String>,
    proceeding: Vec<TokyoRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct TokyoRecord {
    speaker: Option<String>,
    utterance: Option<String>,
}

/// The `local` and then the `diet` meetings, with one turn for every record.
pub(super) fn budget_argument(json: &str) -> Result<Vec<Draft>, MinutesProblem> {
    let file: BudgetArgumentFile = serde_json::from_str(json)?;
    Ok(file.local.into_iter().map(local).chain(file.diet.into_iter().map(diet::Record::verbatim)).collect())
}

fn local(record: LocalMeeting) -> Draft {
    let government = Government { code: record.local_government_code, name: record.local_government_name };
    let turn = |record: LocalRecord| {
        let mut label = record.speaker.as_deref().and_then(SpeakerLabel::parse);
        let is_other = record.speaker_position.as_deref() == Some("その他");
        if let (Some(label), Some(position), false) = (&mut label, record.speaker_position, is_other) {
            label.title = Some(position).filter(|position| !position.is_empty()).or(label.title.take());
        }
        let role = (is_other && label.is_some()).then_some(SpeakerRole::Official);
        Turn { role, ..Turn::new(label, utterance(record.utterance)) }
    };
    let meeting = meeting(government, record.proceeding_title, record.date, record.url);
    Draft { meeting, turns: record.proceeding.into_iter().map(turn).collect() }
}

/// The meetings of a Tokyo `Proceeding` file, without their rosters.
pub(super) fn tokyo(json: &str) -> Result<Vec<Draft>, MinutesProblem> {
    let records: Vec<TokyoMeeting> =
        if json.starts_with('[') { serde_json::from_str(json)? } else { vec![serde_json::from_str(json)?] };
    let draft = |record: TokyoMeeting| {
        let government = record.prefecture.as_deref().map(Government::named).unwrap_or_default();
        let turn = |record: TokyoRecord| {
            Turn::new(record.speaker.as_deref().and_then(SpeakerLabel::parse), utterance(record.utterance))
        };
        let turns = record.proceeding.into_iter().map(turn).skip_while(|turn| turn.label.is_none()).collect();
        Draft { meeting: meeting(government, record.proceeding_title, record.date, record.url), turns }
    };
    Ok(records.into_iter().map(draft).collect())
}

fn meeting(government: Government, title: Option<String>, day: Option<String>, url: Option<String>) -> Meeting {
    Meeting {
        assembly: government.name.as_ref().map(|name| format!("{name}議会")),
        government,
        name: title.as_deref().map(header::tidy_name),
        date: day.as_deref().and_then(date::parse_heisei_date),
        url: url.filter(|url| url.contains('.')),
        ..Meeting::default()
    }
}
