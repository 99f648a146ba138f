//! Replies of the National Diet Library's minutes API, as JSON or XML.

use serde::Deserialize;
use shingi_core::{Government, Meeting, Notice, SpeakerRole, date};

use super::body;
use super::draft::Draft;
use super::office::Office;
use super::turn::{self, Turn};
use super::{MinutesNotice, MinutesProblem, SpeakerLabel, label, notes};

/// A reply in JSON. In XML the same records lie under `records/record/recordData`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Reply {
    number_of_records: Option<u64>,
    number_of_return: Option<u64>,
    meeting_record: Vec<Record>,
    speech_record: Vec<Record>,
    message: Option<String>,
    records: XmlRecords,
    diagnostics: XmlDiagnostics,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct XmlRecords {
    record: Vec<XmlRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct XmlRecord {
    record_data: XmlRecordData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct XmlRecordData {
    meeting_record: Option<Record>,
    speech_record: Option<Record>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct XmlDiagnostics {
    diagnostic: Vec<XmlDiagnostic>,
}

#[derive(Deserialize)]
struct XmlDiagnostic {
    message: String,
}

/// A meeting or a speech. In the speech form a speech carries its meeting's fields.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Record {
    #[serde(rename = "issueID")]
    issue_id: Option<String>,
    /// 会議録, or a paper such as 目次.
    image_kind: Option<String>,
    session: Option<u32>,
    name_of_house: Option<String>,
    name_of_meeting: Option<String>,
    issue: Option<String>,
    date: Option<String>,
    #[serde(rename = "meetingURL")]
    meeting_url: Option<String>,
    speech_record: Vec<Record>,
    speech_order: Option<u32>,
    speaker: Option<String>,
    speaker_group: Option<String>,
    speaker_position: Option<String>,
    speaker_role: Option<String>,
    speech: Option<String>,
}

/// The meetings of a reply in JSON, or of an array of its meeting records.
pub(super) fn json(text: &str, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    let reply = if text.starts_with('[') {
        Reply { meeting_record: serde_json::from_str(text)?, ..Reply::default() }
    } else {
        serde_json::from_str(text)?
    };
    drafts(reply, notices)
}

/// The meetings of a reply in XML.
pub(super) fn xml(text: &str, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    let mut reply: Reply = quick_xml::de::from_str(text)?;
    for XmlRecord { record_data } in std::mem::take(&mut reply.records.record) {
        reply.meeting_record.extend(record_data.meeting_record);
        reply.speech_record.extend(record_data.speech_record);
    }
    reply.message = reply.diagnostics.diagnostic.pop().map(|diagnostic| diagnostic.message);
    drafts(reply, notices)
}

fn drafts(reply: Reply, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    if let Some(message) = reply.message {
        return Err(MinutesProblem::DietError(message));
    }
    let is_search = !reply.speech_record.is_empty();
    let mut meetings = reply.meeting_record;
    meetings.extend(gather(reply.speech_record));
    if meetings.is_empty() {
        return Err(MinutesProblem::NoHits);
    }
    let mut entries =
        meetings.iter().filter(|meeting| !meeting.is_paper()).flat_map(|meeting| &meeting.speech_record).peekable();
    if entries.peek().is_some() && entries.all(|speech| speech.speech.is_none()) {
        return Err(MinutesProblem::ListWithoutText);
    }
    let records = meetings.len();
    let spoken = meetings.into_iter().filter(|meeting| !meeting.is_paper()).map(Record::draft);
    let drafts: Vec<Draft> = spoken.filter(|draft| !draft.turns.is_empty()).collect();
    if drafts.is_empty() {
        return Err(MinutesProblem::Speechless);
    }
    if drafts.len() < records {
        notices.push(Notice::general(MinutesNotice::SpeechlessRecords(records - drafts.len())));
    }
    if is_search {
        notices.push(Notice::general(MinutesNotice::SearchHits));
    }
    if let (Some(all), Some(here)) = (reply.number_of_records, reply.number_of_return)
        && here < all
    {
        notices.push(Notice::general(MinutesNotice::OnePage { here, all }));
    }
    Ok(drafts)
}

/// Puts the hits of a search under their meetings, in the order spoken.
fn gather(speeches: Vec<Record>) -> Vec<Record> {
    let mut meetings: Vec<Record> = Vec::new();
    let mut places = rustc_hash::FxHashMap::default();
    for mut speech in speeches {
        let key = (speech.issue_id.take(), speech.date.clone(), speech.name_of_meeting.clone());
        let place = *places.entry(key).or_insert(meetings.len());
        if place == meetings.len() {
            meetings.push(Record {
                image_kind: speech.image_kind.take(),
                session: speech.session,
                name_of_house: speech.name_of_house.take(),
                name_of_meeting: speech.name_of_meeting.take(),
                issue: speech.issue.take(),
                date: speech.date.take(),
                meeting_url: speech.meeting_url.take(),
                ..Record::default()
            });
        }
        meetings[place].speech_record.push(speech);
    }
    meetings.iter_mut().for_each(|meeting| meeting.speech_record.sort_by_key(|speech| speech.speech_order));
    meetings
}

/// XML writes null as an empty element.
fn given(field: &Option<String>) -> Option<String> {
    field.as_deref().map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned)
}

impl Record {
    /// Whether it only points at speeches, under their speakers' names.
    fn is_paper(&self) -> bool {
        matches!(self.image_kind.as_deref(), Some("目次" | "索引"))
    }

    /// The meeting with one turn for every record, each as written after its label.
    pub(super) fn verbatim(self) -> Draft {
        let turn = |record: &Record| {
            let (turn, words) = record.speaker_and_words();
            Turn { text: notes::utterance(Some(words.to_owned())), ..turn }
        };
        Draft { meeting: self.meeting(), turns: self.speech_record.iter().map(turn).collect() }
    }

    fn meeting(&self) -> Meeting {
        let session = self.session.map(|session| format!("第{session}回国会"));
        let name: Vec<String> =
            [session, given(&self.name_of_meeting), given(&self.issue)].into_iter().flatten().collect();
        Meeting {
            url: given(&self.meeting_url),
            government: Government::national(),
            assembly: given(&self.name_of_house),
            name: (!name.is_empty()).then(|| name.join(" ")),
            date: self.date.as_deref().and_then(date::parse_date),
            ..Meeting::default()
        }
    }

    fn draft(self) -> Draft {
        let turn = |record: &Record| {
            let (turn, words) = record.speaker_and_words();
            let presiding = turn::may_preside(turn.label.as_ref()?);
            let text = body::spoken_in_record(words, presiding);
            (!text.is_empty()).then_some(Turn { text, ..turn })
        };
        let is_next =
            |a: &Record, b: &Record| a.speech_order.zip(b.speech_order).is_none_or(|(a, b)| a.abs_diff(b) <= 1);
        let mut turns = Vec::new();
        for run in self.speech_record.chunk_by(is_next) {
            let first = turns.len();
            turns.extend(run.iter().filter_map(turn));
            if let Some(turn) = turns.get_mut(first) {
                turn.follows_gap = first > 0;
            }
        }
        Draft { meeting: self.meeting(), turns }
    }

    /// A turn without its text, and the words after the label. The record's own fields name the
    /// person best, but only the printed label says in what capacity they speak.
    fn speaker_and_words(&self) -> (Turn, &str) {
        let speech = self.speech.as_deref().unwrap_or_default();
        let Some(name) = given(&self.speaker).filter(|name| name != "会議録情報") else {
            return (Turn::default(), speech);
        };
        let first = speech.lines().next().unwrap_or_default();
        let (printed, words) = match SpeakerLabel::opening(first) {
            Some((label, words)) if label.mark.is_some() => {
                (label.title, speech[first.len() - words.len()..].trim_start())
            }
            _ => (None, label::after_unknown(speech).unwrap_or(speech)),
        };
        let position = match (given(&self.speaker_role), given(&self.speaker_position)) {
            (Some(role), Some(position)) => Some(format!("{role}（{position}）")),
            (role, position) => role.or(position),
        };
        let answers = printed.as_deref().is_some_and(|printed| Office::of(printed, true) == Office::Official);
        let label = SpeakerLabel {
            name: Some(name),
            title: position.or(printed),
            party: given(&self.speaker_group),
            ..SpeakerLabel::default()
        };
        (Turn { label: Some(label), role: answers.then_some(SpeakerRole::Official), ..Turn::default() }, words)
    }
}
