//! Flat records with a speaker and a text: rows of a table, JSON Lines, and the PoliInfo line formats.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use shingi_core::{Meeting, Span, SpeakerRole, date, text};

use super::body::{self, Wrapping};
use super::cast::{self, Turn};
use super::draft::Draft;
use super::memo::Memo;
use super::notes::{self, Kind};
use super::{Label, MinutesProblem, header, title};

/// Where one sentence of a line format went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its `Line` field or, in a file without one, its position counted from 1.
    pub number: u64,
    /// The index of its meeting.
    pub meeting: usize,
    /// The index of its speech in that meeting.
    pub speech: usize,
    /// Its bytes in that speech's text.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Text,
    Name,
    Speaker,
    Title,
    Position,
    Party,
    Role,
    Date,
    Year,
    Month,
    Day,
    Meeting,
    Assembly,
    Government,
    Url,
    Line,
    Volume,
    /// A JSON array of the records of one meeting.
    Speeches,
}

/// The headers of each column, folded to lower case without separators.
const HEADERS: [(Column, &str); 18] = [
    (
        Column::Text,
        "text utterance speech body content speechtext transcript message 発言要旨 発言全文 発言テキスト 発言 発言内容 本文 内容 発言本文 テキスト 発言文",
    ),
    (Column::Name, "speakername membername 話者名 発言者名 発言者氏名"),
    (Column::Speaker, "speaker name 発言者 話者 氏名 名前 議員名"),
    (Column::Title, "title"),
    (Column::Position, "position speakerposition speakertitle 役職 役職名 肩書 肩書き 職名 発言者役職"),
    (Column::Party, "party group speakergroup 会派 会派名 所属会派 政党"),
    (Column::Role, "role speakerrole"),
    (Column::Date, "date meetingdate datetime 日時 開催日時 日付 開催日 年月日 開催年月日 会議日 発言日"),
    (Column::Year, "year"),
    (Column::Month, "month"),
    (Column::Day, "day"),
    (Column::Meeting, "meeting meetingname nameofmeeting 会議 会議名 会議名称"),
    (Column::Assembly, "assembly nameofhouse 議会 議会名 院名"),
    (Column::Government, "government prefecture municipality 自治体 自治体名"),
    (Column::Url, "url"),
    (Column::Line, "line"),
    (Column::Volume, "volume"),
    (Column::Speeches, "speeches utterances statements records items data minutes"),
];

impl Column {
    pub(super) fn of(header: &str) -> Option<Self> {
        let folded = if header.is_ascii() { header.to_owned() } else { text::fold(header).to_string() };
        let key = folded.split('(').next()?.to_lowercase().replace([' ', '_', '-'], "");
        HEADERS.iter().find(|(_, names)| names.split(' ').any(|name| name == key)).map(|&(column, _)| column)
    }
}

/// One record: for each column, `None` if it is absent and empty if it is null.
#[derive(Default)]
pub(super) struct Record<'a>([Option<Cow<'a, str>>; HEADERS.len()]);

impl Record<'_> {
    /// The record in a row of cells. Of two columns of one kind, the first counts.
    pub(super) fn of_cells(columns: &[Option<Column>], cells: &csv::StringRecord) -> Self {
        let mut record = Self::default();
        for (column, cell) in columns.iter().zip(cells).filter_map(|(column, cell)| Some(((*column)?, cell))) {
            record.0[column as usize].get_or_insert_with(|| cell.to_owned().into());
        }
        record
    }

    /// The records that it lists, each with what it says of their meeting.
    fn listed(&self) -> Result<Vec<Record<'_>>, MinutesProblem> {
        let list = self.get(Column::Speeches).unwrap_or_default();
        let mut records: Vec<Record> = serde_json::from_str(list).map_err(|_| MinutesProblem::UnknownJson)?;
        for record in &mut records {
            for column in [Column::Date, Column::Meeting, Column::Assembly, Column::Government, Column::Url] {
                record.0[column as usize] = record.0[column as usize].take().or(self.get(column).map(Cow::Borrowed));
            }
        }
        Ok(records)
    }

    fn has(&self, column: Column) -> bool {
        self.0[column as usize].is_some()
    }

    pub(super) fn get(&self, column: Column) -> Option<&str> {
        self.0[column as usize].as_deref().map(str::trim).filter(|value| !value.is_empty())
    }

    fn agrees(&self, other: &Self, columns: &[Column]) -> bool {
        columns.iter().all(|&column| self.get(column) == other.get(column))
    }

    /// The line formats hold a sentence a record, and their `Title` is the meeting's.
    fn is_sentence(&self) -> bool {
        self.has(Column::Volume) || (self.has(Column::Line) && self.has(Column::Year))
    }

    /// Whether `next` belongs to the same meeting. Blank cells repeat those above them.
    fn same_meeting(&self, next: &Self) -> bool {
        use Column::{Assembly, Date, Day, Government, Meeting, Month, Title, Year};
        let follows = |column| next.get(column).is_none() || self.agrees(next, &[column]);
        let day = |record: &Self| record.get(Date).and_then(date::parse_date);
        [Year, Month, Day, Meeting, Assembly, Government].into_iter().all(follows)
            && (follows(Date) || (day(self).is_some() && day(self) == day(next)))
            && (!self.is_sentence() || follows(Title))
    }

    fn meeting(&self, notices: &mut Vec<String>) -> Meeting {
        let parts =
            || Some(format!("{}-{}-{}", self.get(Column::Year)?, self.get(Column::Month)?, self.get(Column::Day)?));
        let written = self.get(Column::Date).map(str::to_owned).or_else(parts);
        let parse = if self.is_sentence() { date::parse_heisei_date } else { date::parse_date };
        let date = written.as_deref().and_then(parse);
        if let (Some(written), None, true) = (written, date, notices.is_empty()) {
            notices.push(format!("the date “{written}” is not year, month and day, so it is left out"));
        }
        let name = self.get(Column::Meeting).or(self.get(Column::Title).filter(|_| self.is_sentence()));
        let of_government = || self.get(Column::Government).map(|name| format!("{name}議会"));
        Meeting {
            assembly: self
                .get(Column::Assembly)
                .map(str::to_owned)
                .or_else(of_government)
                .or_else(|| header::assembly_in(name?)),
            name: name.map(str::to_owned),
            date,
            url: self.get(Column::Url).map(str::to_owned),
            ..Meeting::default()
        }
    }

    fn label(&self) -> Option<Label> {
        let speaker = self.get(Column::Speaker).and_then(Label::parse);
        let mut label = self.get(Column::Name).and_then(Label::parse).or_else(|| speaker.clone())?;
        let title = self.get(Column::Position).or(self.get(Column::Title).filter(|_| !self.is_sentence()));
        let title = title.or(self.get(Column::Role).filter(|role| title::is_title(role)));
        label.title = title.map(str::to_owned).or(label.title);
        label.party = self.get(Column::Party).map(str::to_owned).or(speaker.and_then(|speaker| speaker.party));
        Some(label)
    }

    fn turn(&self) -> Option<Turn> {
        let written = self.get(Column::Text)?;
        let printed = Label::opening(written).filter(|(label, _)| label.mark.is_some());
        let words = printed.as_ref().map_or(written, |&(_, words)| words);
        let label = match (self.label(), printed.map(|(label, _)| label)) {
            (Some(label), Some(printed)) => {
                Some(Label { title: label.title.or(printed.title), mark: printed.mark, ..label })
            }
            (label, printed) => label.or(printed),
        };
        let text =
            body::spoken(&body::lines(words), 1, Wrapping::default(), label.as_ref().is_some_and(cast::may_preside));
        let role = match self.get(Column::Role) {
            Some("chair") => Some(SpeakerRole::Chair),
            Some("member") => Some(SpeakerRole::Member),
            Some("official") => Some(SpeakerRole::Official),
            _ => None,
        };
        (!text.is_empty()).then_some(Turn { role, ..Turn::new(label, text) })
    }
}

/// A JSON string, borrowed unless it holds escapes.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// A speaker written as an object.
#[derive(serde::Deserialize)]
struct Person {
    name: Option<String>,
    #[serde(alias = "position")]
    title: Option<String>,
    #[serde(alias = "group")]
    party: Option<String>,
}

impl<'de> Deserialize<'de> for Record<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RecordVisitor)
    }
}

struct RecordVisitor;

impl<'de> Visitor<'de> for RecordVisitor {
    type Value = Record<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object with a speaker and a text")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        thread_local!(static COLUMNS: Memo<Option<Column>> = Memo::new());
        let mut record = Record::default();
        while let Some(Text(key)) = map.next_key()? {
            let column = COLUMNS.with(|columns| columns.get(&key, Column::of));
            let Some(column) = column else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            let raw = map.next_value::<&RawValue>()?.get();
            record.0[column as usize] = Some(match raw.as_bytes()[0] {
                b'"' => serde_json::from_str::<Text>(raw).map_err(A::Error::custom)?.0,
                b'n' => Cow::Borrowed(""),
                b'[' if column == Column::Speeches => Cow::Borrowed(raw),
                b'{' if column == Column::Speaker => {
                    let Person { name, title, party } = serde_json::from_str(raw).map_err(A::Error::custom)?;
                    for (column, value) in [(Column::Position, title), (Column::Party, party)] {
                        record.0[column as usize] = value.map(Cow::Owned).or(record.0[column as usize].take());
                    }
                    name.unwrap_or_default().into()
                }
                b'[' | b'{' => continue,
                _ => Cow::Borrowed(raw),
            });
        }
        Ok(record)
    }
}

/// The meetings in a JSON array of records or in JSON Lines, and where the sentences of a line
/// format went.
pub(super) fn json(text: &str, notices: &mut Vec<String>) -> Result<(Vec<Draft>, Vec<Line>), MinutesProblem> {
    let records: Vec<Record> = if text.starts_with('[') {
        serde_json::from_str(text)?
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>()?
    };
    let is_list = |record: &Record| !record.has(Column::Text) && record.has(Column::Speeches);
    let listed: Vec<Record>;
    let records = if records.iter().all(is_list) {
        listed = records.iter().map(Record::listed).flatten_ok().try_collect()?;
        &listed
    } else {
        &records
    };
    if !records.iter().any(|record| record.has(Column::Text)) {
        return Err(MinutesProblem::UnknownJson);
    }
    if let Some(at) = records.iter().position(|record| !record.has(Column::Text)) {
        return Err(MinutesProblem::RecordWithoutText(at + 1));
    }
    Ok(drafts(records, notices))
}

pub(super) fn drafts(records: &[Record], notices: &mut Vec<String>) -> (Vec<Draft>, Vec<Line>) {
    let (mut drafts, mut lines, mut position) = (Vec::new(), Vec::new(), 0);
    let mut rest = records;
    while let Some(first) = rest.first() {
        let records;
        (records, rest) = rest.split_at(rest.iter().position(|next| !first.same_meeting(next)).unwrap_or(rest.len()));
        let mut draft = Draft { meeting: first.meeting(notices), turns: Vec::new() };
        if first.is_sentence() {
            for sentences in
                records.chunk_by(|one, next| one.agrees(next, &[Column::Name, Column::Speaker, Column::Position]))
            {
                let mut text = String::new();
                for sentence in sentences {
                    position += 1;
                    let Some(words) = sentence.get(Column::Text).filter(|words| notes::kind(words) == Kind::Words)
                    else {
                        continue;
                    };
                    let number = sentence.get(Column::Line).and_then(|line| line.parse().ok()).unwrap_or(position);
                    let span = Span::new(text.len(), text.len() + words.len());
                    lines.push(Line { number, meeting: drafts.len(), speech: draft.turns.len(), span });
                    text.extend([words, "\n"]);
                }
                draft.turns.extend(text.pop().map(|_| Turn::new(sentences[0].label(), text)));
            }
        } else {
            draft.turns = records.iter().filter_map(Record::turn).collect();
        }
        drafts.extend((!draft.turns.is_empty()).then_some(draft));
    }
    (drafts, lines)
}
