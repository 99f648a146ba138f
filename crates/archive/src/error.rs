//! Why the archive cannot do what was asked.

use rusqlite::ErrorCode;
use shingi_core::{Date, Message};
use shingi_findings::ModelError;
use shingi_japanese::UserDictionaryError;

use crate::limits::{FORMAT_VERSION, MAX_QUERY_CHARS};

/// Why the archive cannot do what was asked. Callers name the folder.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    /// The folder has no archive.
    #[error("there is no archive here; `shingi archive add` makes one")]
    Missing,
    /// A later release wrote it.
    #[error(
        "the archive has format version {0}, and this release reads up to version {FORMAT_VERSION}; upgrade shingi"
    )]
    Newer(u32),
    /// The database belongs to another program.
    #[error("its database is not a shingi archive")]
    Foreign,
    /// What was named is not in it.
    #[error("the archive has no {0}")]
    NotFound(String),
    /// The query is too long.
    #[error("a query may have at most {MAX_QUERY_CHARS} characters")]
    LongQuery,
    /// A filter's first day is after its last.
    #[error("the first day, {0}, is after the last, {1}")]
    BackwardPeriod(Date, Date),
    /// A meeting was given a budget's facts, or the reverse.
    #[error("a meeting has a date, an assembly and a name, and a budget a government and a year")]
    WrongFacts,
    /// One government or year was given to a budget that has several.
    #[error("the budget has rows of several governments or years, which cannot all be given one")]
    SeveralScopes,
    /// A meeting was to replace a budget, or itself.
    #[error("only another meeting can replace a meeting, and another budget a budget")]
    Irreplaceable,
    /// A summary does not say under which of several questions it stands.
    #[error("the passage answers several questions; name one as `question`")]
    SeveralQuestions,
    /// The user's model cannot be used.
    #[error(
        "its model cannot be used: {0}; then give it to `shingi archive recompute --model DIR`, or go back with \
         `shingi archive recompute --builtin-model`"
    )]
    Model(ModelError),
    /// The user's dictionary cannot be read.
    #[error("its dictionary cannot be used: {0}")]
    Dictionary(UserDictionaryError),
    /// Another program has held it for too long.
    #[error("another program has been using the archive for ten minutes; try again when it has finished")]
    Busy,
    /// It must be changed, and may not be.
    #[error("the archive must be changed for this, and its folder is read-only; copy it to a folder of your own")]
    ReadOnly,
    /// Stored data does not parse.
    #[error("the archive is damaged: {0}")]
    Damaged(String),
    /// The database refused, as when the disk is full. It is not a source, whose words would be told twice.
    #[error("{0}")]
    Database(rusqlite::Error),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Message for ArchiveError {
    fn japanese(&self) -> String {
        match self {
            Self::Missing | Self::Foreign => "このフォルダーには shingi のアーカイブがありません。",
            Self::Newer(_) => "新しい版の shingi で作られたアーカイブです。shingi を更新してください。",
            Self::NotFound(_) => {
                "アーカイブにありません。削除されたか、置き換えられた可能性があります。一覧かごみ箱を探してください。"
            }
            Self::LongQuery => "語句が長すぎます。短くしてください。",
            Self::BackwardPeriod(..) => "「この日から」が「この日まで」より後の日付になっています。",
            Self::WrongFacts => "会議には開催日、議会名、会議名を、予算書には自治体と年度を指定できます。",
            Self::SeveralScopes => "この予算書には複数の自治体か年度の行があるため、一つにそろえることはできません。",
            Self::Irreplaceable => "会議は別の会議で、予算書は別の予算書でだけ置き換えられます。",
            Self::SeveralQuestions => "この答弁は複数の質問に対応しています。質問を選んでから修正してください。",
            Self::Model(_) => {
                "このアーカイブに登録されたモデルは、この版の shingi では使えません。登録した人に、学習し直すよう伝えてください。"
            }
            Self::Dictionary(_) => "このアーカイブに登録された辞書を読めません。登録した人に、登録し直すよう伝えてください。",
            Self::Busy => "ほかの処理がアーカイブを使い続けています。終わってから、もう一度試してください。",
            Self::ReadOnly => "アーカイブのフォルダーに書き込めません。書き込めるフォルダーに複製してください。",
            Self::Damaged(_) => "アーカイブが壊れています。控えがあれば、そちらを開いてください。",
            Self::Database(_) | Self::Io(_) => {
                "アーカイブのフォルダーがあること、ディスクに空きがあることを確かめて、もう一度試してください。"
            }
        }
        .to_owned()
    }

    fn english(&self) -> String {
        match self {
            Self::Model(_) => {
                "the archive's own model cannot be used in this release; have it trained again".to_owned()
            }
            _ => self.to_string(),
        }
    }

    fn is_warning(&self) -> bool {
        true
    }
}

impl From<rusqlite::Error> for ArchiveError {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            _ => Self::Database(cause),
        }
    }
}

impl From<serde_json::Error> for ArchiveError {
    fn from(cause: serde_json::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<postcard::Error> for ArchiveError {
    fn from(cause: postcard::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, ArchiveError>;
