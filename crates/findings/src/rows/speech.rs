//! Speeches, and quotations from them.

use std::collections::HashMap;

use serde::Serialize;
use shingi_core::{CharCounter, CharSpan, Date, Meeting, Span, SpeakerRole};

/// One speech.
#[derive(Clone, Debug, Serialize)]
pub struct SpeechRow<'a> {
    /// Stays the same when the file is renamed or re-saved.
    pub id: &'a str,
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The assembly.
    pub assembly: Option<&'a str>,
    /// The meeting's name.
    pub meeting: Option<&'a str>,
    /// Who spoke.
    pub speaker: Option<&'a str>,
    /// The speaker's title.
    pub title: Option<&'a str>,
    /// The speaker's party.
    pub party: Option<&'a str>,
    /// Whether the speaker chairs, asks or answers.
    pub role: SpeakerRole,
    /// The words.
    pub text: &'a str,
    /// The file.
    pub source: &'a str,
}

impl<'a> SpeechRow<'a> {
    /// The speeches of `meeting`.
    pub fn all(meeting: &'a Meeting) -> Vec<Self> {
        let rows = meeting.speeches.iter().map(|speech| Self {
            id: &speech.id,
            date: meeting.date,
            assembly: meeting.assembly.as_deref(),
            meeting: meeting.name.as_deref(),
            speaker: speech.speaker.as_deref(),
            title: speech.title.as_deref(),
            party: speech.party.as_deref(),
            role: speech.role,
            text: &speech.text,
            source: &meeting.source,
        });
        rows.collect()
    }
}

/// The words behind a row, and where they stand.
#[derive(Clone, Debug, Serialize)]
pub struct Quotation<'a> {
    /// The words.
    pub text: &'a str,
    /// The id of the speech.
    pub speech: &'a str,
    /// The first character in the speech.
    pub start: usize,
    /// One past the last character.
    pub end: usize,
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The file.
    pub source: &'a str,
}

/// Quotes from one meeting. It keeps its place in each speech, so that many quotations from one
/// huge speech take linear time.
#[derive(Debug)]
pub struct Quoter<'a> {
    /// What it quotes from.
    pub meeting: &'a Meeting,
    counters: HashMap<usize, CharCounter<'a>>,
}

impl<'a> Quoter<'a> {
    /// Starts on `meeting`.
    pub fn new(meeting: &'a Meeting) -> Self {
        Self { meeting, counters: HashMap::new() }
    }

    /// `span` of the speech at index `speech`, in characters.
    pub fn chars(&mut self, speech: usize, span: Span) -> CharSpan {
        self.counters.entry(speech).or_insert_with(|| CharCounter::new(&self.meeting.speeches[speech].text)).chars(span)
    }

    /// Quotes `span` of the speech at index `speech`.
    pub fn quote(&mut self, speech: usize, span: Span) -> Quotation<'a> {
        let CharSpan { start, end } = self.chars(speech, span);
        let Meeting { speeches, date, source, .. } = self.meeting;
        Quotation {
            text: span.slice(&speeches[speech].text),
            speech: &speeches[speech].id,
            start,
            end,
            date: *date,
            source,
        }
    }
}
