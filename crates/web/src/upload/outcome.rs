//! What came of an upload.

use askama::Template;
use serde::Serialize;
use shingi_archive::MeetingId;
use shingi_formats::ReadError;
use shingi_report::Lang;

use crate::urls;
use crate::visit::{Fields, Visit};

#[derive(Default, Serialize)]
pub(crate) struct Outcome {
    pub(super) meetings: Vec<StoredMeeting>,
    pub(super) budgets: Vec<StoredBudget>,
    /// While there are any, nothing is stored.
    pub(super) questions: Vec<Question>,
    pub(super) errors: Vec<Fault>,
    pub(super) notices: Vec<String>,
    /// Earlier answers, which the next request must repeat.
    #[serde(skip)]
    pub(super) answered: Fields,
}

impl Outcome {
    fn is_stored(&self) -> bool {
        !self.meetings.is_empty() || !self.budgets.is_empty()
    }
}

#[derive(Serialize)]
pub(super) struct StoredMeeting {
    pub id: MeetingId,
    pub title: String,
    pub state: Standing,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Added,
    Replaced,
    Unchanged,
}

impl Standing {
    fn label(self, lang: Lang) -> &'static str {
        match self {
            Self::Added => lang.pick("追加しました", "Added"),
            Self::Replaced => lang.pick("置き換えました", "Replaced"),
            Self::Unchanged => lang.pick("追加済みです", "Already there"),
        }
    }
}

#[derive(Serialize)]
pub(super) struct StoredBudget {
    pub file: String,
    pub rows: usize,
    /// Shown so that a wrong unit is seen at once.
    pub totals: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Question {
    pub file: String,
    /// The field that answers it.
    pub field: String,
    pub text: String,
    /// The possible answers; none if it is free text, which may be left blank.
    pub choices: Vec<String>,
    #[serde(skip)]
    pub example: &'static str,
}

#[derive(Serialize)]
pub(super) struct Fault {
    file: String,
    /// The same words as the command's.
    error: String,
    /// What to do about it, in Japanese.
    #[serde(skip)]
    advice: &'static str,
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self { advice: super::advice::on(&error.problem), error: error.to_string(), file: error.file }
    }
}

#[derive(Template)]
#[template(path = "upload.html")]
pub(crate) struct UploadForm<'a> {
    lang: Lang,
    megabytes: u32,
    outcome: &'a Outcome,
}

impl<'a> UploadForm<'a> {
    pub fn new(visit: &Visit, outcome: &'a Outcome) -> Self {
        Self { lang: visit.lang, megabytes: visit.app.settings.upload_megabytes, outcome }
    }
}
