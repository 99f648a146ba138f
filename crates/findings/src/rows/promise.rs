//! What officials undertook to do or to consider.

use serde::{Deserialize, Serialize};
use shingi_core::{Date, Meeting};
use shingi_dialogue::Promise;
use shingi_discourse::Intent;

use super::Quoter;

/// One sentence of undertaking. It owns its texts, since an archive lists those of many meetings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PromiseRow {
    /// The day on which it was said.
    pub date: Option<Date>,
    /// Who said it.
    pub speaker: Option<String>,
    /// In what office.
    pub title: Option<String>,
    /// `commit` or `consider`.
    pub kind: Intent,
    /// What it is about; may be empty.
    pub topic: String,
    /// The sentence as spoken.
    pub text: String,
    /// By when, in the speaker's words.
    pub due: Option<String>,
    /// The last day that those can mean.
    pub due_date: Option<Date>,
    /// The id of its speech.
    pub speech: String,
    /// Its first character there.
    pub start: usize,
    /// One past its last.
    pub end: usize,
    /// The assembly.
    pub assembly: Option<String>,
    /// The meeting's name.
    pub meeting: Option<String>,
    /// The file.
    pub source: String,
    /// What was said of the same matter at later sittings, oldest first. Only an archive is searched for it.
    pub later: Vec<LaterMention>,
}

/// A later sentence on the matter of a promise. It does not tell whether the promise was kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaterMention {
    /// The day on which it was said.
    pub date: Option<Date>,
    /// Who said it.
    pub speaker: Option<String>,
    /// In what office.
    pub title: Option<String>,
    /// The sentence as spoken.
    pub text: String,
    /// The id of its speech.
    pub speech: String,
    /// Its first character there.
    pub start: usize,
    /// One past its last.
    pub end: usize,
}

impl PromiseRow {
    /// The rows for `promises`, which were made in `meeting`.
    pub fn all(meeting: &Meeting, promises: &[Promise]) -> Vec<Self> {
        let mut quoter = Quoter::new(meeting);
        let row = |Promise { passage, kind, due, topic }: &Promise| {
            let (said, quotation) = (&meeting.speeches[passage.speech], quoter.quote(passage.speech, passage.span));
            Self {
                date: meeting.date,
                speaker: said.speaker.clone(),
                title: said.title.clone(),
                kind: *kind,
                topic: topic.clone(),
                text: quotation.text.to_owned(),
                due: due.map(|due| due.span.slice(&said.text).to_owned()),
                due_date: due.and_then(|due| due.date),
                speech: said.id.clone(),
                start: quotation.start,
                end: quotation.end,
                assembly: meeting.assembly.clone(),
                meeting: meeting.name.clone(),
                source: meeting.source.clone(),
                later: Vec::new(),
            }
        };
        promises.iter().map(row).collect()
    }
}

/// Which promises to list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PromiseFilter {
    /// Only those of this kind.
    pub kind: Option<Intent>,
    /// Only those that fall due on this day or before.
    pub due_by: Option<Date>,
    /// Words, each of which is in the sentence, the topic, or the speaker's name or title.
    pub words: String,
}

impl PromiseFilter {
    /// Whether `row` is wanted.
    pub fn passes(&self, row: &PromiseRow) -> bool {
        let names = [&row.speaker, &row.title].map(|name| name.as_deref().unwrap_or_default());
        self.kind.is_none_or(|kind| kind == row.kind)
            && self.due_by.is_none_or(|day| row.due_date.is_some_and(|due| due <= day))
            && crate::has_words(&self.words, &[&row.text, &row.topic, names[0], names[1]])
    }
}
