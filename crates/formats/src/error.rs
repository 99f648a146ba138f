//! Why a file cannot be read.

use std::io::ErrorKind;

use shingi_core::{Message, disk};

use crate::OwnOutput;
use crate::budget::BudgetProblem;
use crate::minutes::MinutesProblem;
use crate::pdf::PdfProblem;

/// A file that cannot be read, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct ReadError {
    /// The file.
    pub file: String,
    /// The cause.
    pub problem: Problem,
}

impl ReadError {
    /// Names the file in which `problem` arose.
    pub fn new(file: impl ToString, problem: impl Into<Problem>) -> Self {
        Self { file: file.to_string(), problem: problem.into() }
    }
}

impl Problem {
    /// Whether the file holds nothing to read, so that among others it is passed over with a notice.
    pub fn loses_nothing(&self) -> bool {
        matches!(self, Self::Own(_) | Self::Minutes(MinutesProblem::Speechless))
    }

    /// `what` is larger than `bytes`.
    pub(crate) fn past_size(what: &'static str, bytes: u64) -> Self {
        Self::PastLimit { what, limit: format!("{} MiB", bytes >> 20) }
    }
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system refused.
    #[error(transparent)]
    Io(std::io::Error),
    /// There is nothing in it.
    #[error("the file is empty")]
    Empty,
    /// There is nothing in it.
    #[error("the folder holds no files to read")]
    EmptyFolder,
    /// It was given as a 質問通告, and lists no subject of any member who asked.
    #[error(
        "it lists no subject under the name of any member who asks in these minutes; is it the notice for this session?"
    )]
    NoQuestionNotice,
    /// It is past a stated limit.
    #[error("{what} is past the limit of {limit}")]
    PastLimit {
        /// What was measured.
        what: &'static str,
        /// The limit, with its unit.
        limit: String,
    },
    /// shingi wrote it.
    #[error(transparent)]
    Own(#[from] OwnOutput),
    /// It cannot be read as a PDF.
    #[error(transparent)]
    Pdf(#[from] PdfProblem),
    /// It cannot be read as minutes.
    #[error(transparent)]
    Minutes(#[from] MinutesProblem),
    /// It cannot be read as a budget.
    #[error(transparent)]
    Budget(#[from] BudgetProblem),
}

impl From<std::io::Error> for Problem {
    fn from(cause: std::io::Error) -> Self {
        Self::Io(disk::explain(cause))
    }
}

impl Message for Problem {
    fn english(&self) -> String {
        match self {
            Self::Own(kind) => kind.english(),
            Self::Pdf(problem) => problem.english(),
            Self::Minutes(problem) => problem.english(),
            Self::Budget(problem) => problem.english(),
            _ => self.to_string(),
        }
    }

    fn japanese(&self) -> String {
        match self {
            Self::Io(cause) => match cause.kind() {
                ErrorKind::NotFound => "ファイルが見つかりません。名前と場所を確かめてください。".into(),
                ErrorKind::ResourceBusy => disk::InUse.japanese(),
                ErrorKind::PermissionDenied => "ファイルを開く権限がありません。".into(),
                _ => format!("ファイルを読み込めません（{cause}）。"),
            },
            Self::Empty => "ファイルが空です。保存し直してください。".into(),
            Self::EmptyFolder => "フォルダーに読めるファイルがありません。".into(),
            Self::NoQuestionNotice => {
                "この会議で質問した議員の通告が見つかりません。同じ定例会の通告か確かめてください。".into()
            }
            Self::PastLimit { limit, .. } => {
                format!("読み込める上限（{limit}）を超えています。ファイルを分けてください。")
            }
            Self::Pdf(problem) => problem.japanese(),
            Self::Own(kind) => kind.japanese(),
            Self::Minutes(problem) => problem.japanese(),
            Self::Budget(problem) => problem.japanese(),
        }
    }

    fn is_warning(&self) -> bool {
        !self.loses_nothing()
    }
}
