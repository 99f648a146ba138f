//! The address of each thing.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use shingi_archive::{ItemId, MeetingId, RowName};
use shingi_core::{Span, Speech};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub(crate) fn segment(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

/// `path` with those of `fields` that are not blank.
pub(crate) fn with_query(path: &str, fields: &[(&str, &str)]) -> String {
    let given: Vec<_> = fields.iter().filter(|(_, value)| !value.is_empty()).collect();
    match serde_urlencoded::to_string(given) {
        Ok(query) if !query.is_empty() => format!("{path}?{query}"),
        _ => path.to_owned(),
    }
}

pub(crate) fn meeting(id: MeetingId) -> String {
    format!("/meetings/{}", id.0)
}

pub(crate) fn item(id: ItemId) -> String {
    match id {
        ItemId::Meeting(id) => meeting(id),
        ItemId::Budget(id) => format!("/budgets/{}", id.0),
    }
}

pub(crate) fn bill(id: MeetingId, label: &str) -> String {
    format!("{}/bills/{}", meeting(id), segment(label))
}

/// `tab` is empty, or starts with a slash.
pub(crate) fn member(name: &str, assembly: Option<&str>, tab: &str) -> String {
    with_query(&format!("/members/{}{tab}", segment(name)), &[("assembly", assembly.unwrap_or_default())])
}

/// `tab` is as for [`member`].
pub(crate) fn row(row: &RowName, tab: &str) -> String {
    let year = row.year.map(|year| year.0.to_string()).unwrap_or_default();
    let fields = [("government", row.government.as_deref().unwrap_or_default()), ("year", &year), ("id", &row.id)];
    with_query(&format!("/rows/{}{tab}", segment(&row.name)), &fields)
}

/// The characters `start..end` of a speech. Two sittings of a day may share its id, so the meeting is named too.
pub(crate) fn words(meeting: Option<MeetingId>, speech: &str, start: usize, end: usize) -> String {
    let meeting = meeting.map(|id| format!("&meeting={}", id.0)).unwrap_or_default();
    format!("/speeches/{speech}?start={start}&end={end}{meeting}#evidence")
}

pub(crate) fn passage(meeting: Option<MeetingId>, speech: &Speech, span: Span) -> String {
    let chars = span.chars(&speech.text);
    words(meeting, &speech.id, chars.start, chars.end)
}

/// The form that corrects the amount or question at `span`, with `extra` fields.
pub(crate) fn form(meeting: MeetingId, speech: &Speech, span: Span, extra: &[(&str, &str)]) -> String {
    let chars = span.chars(&speech.text);
    let place =
        [("start", &*chars.start.to_string()), ("end", &chars.end.to_string()), ("meeting", &meeting.0.to_string())];
    with_query(&format!("/speeches/{}/correct", speech.id), &[&place, extra].concat())
}
