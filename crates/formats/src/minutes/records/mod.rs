//! Flat records with a speaker and a text: rows of a table, JSON Lines, and the PoliInfo line formats.

mod column;
pub(super) mod json;

use std::borrow::Cow;
use std::time::Duration;

use shingi_core::{Date, Meeting, Notice, Span, SpeakerRole, date};

use super::body;
use super::draft::Draft;
use super::notes::{self, Kind};
use super::turn::{self, Turn};
use super::{MinutesNotice, SpeakerLabel, header, title};
pub(super) use column::Column;

/// Where one sentence of a line format went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinePlace {
    /// Its `LinePlace` field or, in a file without one, its position counted from 1.
    pub number: u64,
    /// The index of its meeting.
    pub meeting: usize,
    /// The index of its speech in that meeting.
    pub speech: usize,
    /// Its bytes in that speech's text.
    pub span: Span,
}

/// One record: for each column, `None` if it is absent and empty if it is null.
#[derive(Default)]
pub(super) struct Record<'a>([Option<Cow<'a, str>>; Column::COUNT]);

impl Record<'_> {
    /// The record in a row of cells. Of two columns of one kind, the first counts.
    pub(super) fn of_cells(columns: &[Option<Column>], cells: &csv::StringRecord) -> Self {
        let mut record = Self::default();
        for (column, cell) in columns.iter().zip(cells).filter_map(|(column, cell)| Some(((*column)?, cell))) {
            record.0[column as usize].get_or_insert_with(|| cell.to_owned().into());
        }
        record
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

    fn meeting(&self, notices: &mut Vec<Notice>) -> Meeting {
        let parts =
            || Some(format!("{}-{}-{}", self.get(Column::Year)?, self.get(Column::Month)?, self.get(Column::Day)?));
        let written = self.get(Column::Date).map(str::to_owned).or_else(parts);
        let parse = if self.is_sentence() { date::parse_heisei_date } else { date::parse_date };
        let date = written.as_deref().and_then(|written| parse(written).or_else(|| serial_date(written)));
        if let (Some(written), None, true) = (written, date, notices.is_empty()) {
            notices.push(Notice::general(MinutesNotice::UnreadDate(written)));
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

    fn label(&self) -> Option<SpeakerLabel> {
        let speaker = self.get(Column::Speaker).and_then(SpeakerLabel::parse);
        let mut label = self.get(Column::Name).and_then(SpeakerLabel::parse).or_else(|| speaker.clone())?;
        let title = self.get(Column::Position).or(self.get(Column::Title).filter(|_| !self.is_sentence()));
        let title = title.or(self.get(Column::Role).filter(|role| title::is_title(role)));
        label.title = title.map(str::to_owned).or(label.title);
        label.party = self.get(Column::Party).map(str::to_owned).or(speaker.and_then(|speaker| speaker.party));
        Some(label)
    }

    fn turn(&self) -> Option<Turn> {
        let written = self.get(Column::Text)?;
        let printed = SpeakerLabel::opening(written).filter(|(label, _)| label.mark.is_some());
        let words = printed.as_ref().map_or(written, |&(_, words)| words);
        let label = match (self.label(), printed.map(|(label, _)| label)) {
            (Some(label), Some(printed)) => {
                Some(SpeakerLabel { title: label.title.or(printed.title), mark: printed.mark, ..label })
            }
            (label, printed) => label.or(printed),
        };
        let text = body::spoken_in_record(words, label.as_ref().is_some_and(turn::may_preside));
        let role = match self.get(Column::Role) {
            Some("chair") => Some(SpeakerRole::Chair),
            Some("member") => Some(SpeakerRole::Member),
            Some("official") => Some(SpeakerRole::Official),
            _ => None,
        };
        (!text.is_empty()).then_some(Turn { role, ..Turn::new(label, text) })
    }
}

/// The day of a date cell that lost its format, which Excel saves as a count of days: 45720.
fn serial_date(cell: &str) -> Option<Date> {
    let days = cell.parse::<u64>().ok().filter(|days| (10_000..100_000).contains(days))?;
    Date::constant(1899, 12, 30).checked_add(Duration::from_secs(days * 24 * 60 * 60)).ok()
}

/// A draft for each run of records of one meeting, and where the sentences of a line format went.
pub(super) fn drafts(records: &[Record], notices: &mut Vec<Notice>) -> (Vec<Draft>, Vec<LinePlace>) {
    let (mut drafts, mut lines, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = records.get(start) {
        let length = 1 + records[start + 1..].iter().take_while(|next| first.same_meeting(next)).count();
        let run = &records[start..start + length];
        let meeting = first.meeting(notices);
        let turns = if first.is_sentence() {
            join_sentences(run, start as u64, drafts.len(), &mut lines)
        } else {
            run.iter().filter_map(Record::turn).collect()
        };
        if !turns.is_empty() {
            drafts.push(Draft { meeting, turns });
        }
        start += length;
    }
    (drafts, lines)
}

/// A turn for each speaker's run of `sentences`, which follow `earlier` records of the file.
fn join_sentences(sentences: &[Record], earlier: u64, meeting: usize, lines: &mut Vec<LinePlace>) -> Vec<Turn> {
    let (mut turns, mut position) = (Vec::new(), earlier);
    for speech in sentences.chunk_by(|one, next| one.agrees(next, &[Column::Name, Column::Speaker, Column::Position])) {
        let mut text = String::new();
        for sentence in speech {
            position += 1;
            let Some(words) = sentence.get(Column::Text).filter(|words| notes::kind(words) == Kind::Words) else {
                continue;
            };
            let number = sentence.get(Column::Line).and_then(|line| line.parse().ok()).unwrap_or(position);
            let span = Span::new(text.len(), text.len() + words.len());
            lines.push(LinePlace { number, meeting, speech: turns.len(), span });
            text.extend([words, "\n"]);
        }
        if text.pop().is_some() {
            turns.push(Turn::new(speech[0].label(), text));
        }
    }
    turns
}
