//! Why a request gets no answer.

use std::fmt::Display;

use askama::Template;
use axum::http::StatusCode;
use shingi_archive::ArchiveError;
use shingi_core::Message;
use shingi_report::Lang;

/// A status with what to tell the user.
#[derive(Clone)]
pub(crate) struct Failure {
    pub status: StatusCode,
    pub message: String,
    /// For a message that is always in English: its gist and what to do, in Japanese.
    advice: Option<String>,
    /// Whether that says it all.
    is_translated: bool,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// A failure as a page shows it.
#[derive(Template)]
#[template(path = "failure.html")]
pub(crate) struct Notice<'a> {
    message: &'a str,
    advice: Option<&'a str>,
}

impl Failure {
    /// `message` is in the page's language.
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string(), advice: None, is_translated: false }
    }

    /// The request is at fault, and `message` is in the page's language.
    pub fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The request is not one that the app's own forms send.
    pub fn malformed(cause: impl Display) -> Self {
        Self::bad(cause).advised("送られた内容を読み取れません。前のページを開き直して、もう一度試してください。")
    }

    /// The server is at fault.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
            .advised("アーカイブのフォルダーがあること、ディスクに空きがあることを確かめて、もう一度試してください。")
    }

    /// Adds Japanese `advice` to an English message.
    pub fn advised(self, advice: &'static str) -> Self {
        Self { advice: Some(advice.to_owned()), ..self }
    }

    pub fn title(&self, lang: Lang) -> &'static str {
        match self.status {
            StatusCode::NOT_FOUND => lang.pick("見つかりません", "Not found"),
            status if status.is_client_error() => lang.pick("入力を確かめてください", "Please check the request"),
            _ => lang.pick("処理できませんでした", "That did not work"),
        }
    }

    pub fn notice(&self, lang: Lang) -> Notice<'_> {
        match lang.pick(self.advice.as_deref(), None) {
            Some(japanese) if self.is_translated => Notice { message: japanese, advice: None },
            advice => Notice { message: &self.message, advice },
        }
    }
}

impl From<ArchiveError> for Failure {
    fn from(error: ArchiveError) -> Self {
        use ArchiveError::*;
        let status = match error {
            NotFound(_) => StatusCode::NOT_FOUND,
            LongQuery | BackwardPeriod(..) | WrongFacts | SeveralScopes | Irreplaceable | SeveralQuestions => {
                StatusCode::BAD_REQUEST
            }
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        // Only the system's own words add anything to the Japanese.
        let is_translated = !matches!(error, Damaged(_) | Database(_) | Io(_));
        Self { status, message: error.english(), advice: Some(error.japanese()), is_translated }
    }
}

impl From<askama::Error> for Failure {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}
