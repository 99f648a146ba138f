//! Records from a JSON array or from JSON Lines.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use shingi_core::Notice;

use super::{Column, LinePlace, Record, drafts};
use crate::minutes::MinutesProblem;
use crate::minutes::draft::Draft;
use crate::minutes::memo::Memo;

/// The meetings in a JSON array of records or in JSON Lines, and where the sentences of a line
/// format went.
pub(in crate::minutes) fn read(
    text: &str,
    notices: &mut Vec<Notice>,
) -> Result<(Vec<Draft>, Vec<LinePlace>), MinutesProblem> {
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

impl Record<'_> {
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
                b'"' => match serde_json::from_str::<Text>(raw).map_err(A::Error::custom)?.0 {
                    Cow::Owned(unescaped) => crate::decoding::composed(unescaped.into()),
                    as_written => as_written,
                },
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
