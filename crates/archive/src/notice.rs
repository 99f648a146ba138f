//! What a reader of the archive should know about a meeting or budget, for as long as it holds.

use std::fmt;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use shingi_core::{Message, Notice};
use shingi_formats::ReadError;
use shingi_formats::minutes::MinutesNotice;

use crate::database::{execute, json, select};
use crate::error::Result;
use crate::{Archive, BudgetId, ItemId, MeetingId, UPLOADED, versions};

/// What the archive itself has to say of a meeting or budget.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchiveNotice {
    /// The meeting lacks its date or its assembly, so no budget applies to it.
    UnplacedMeeting(MeetingId),
    /// The budget lacks its government or its year, so it applies to no meeting.
    UnplacedBudget(BudgetId),
    /// So many corrections of the meeting no longer apply.
    Misfits(u32),
}

impl fmt::Display for ArchiveNotice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let english = self.english();
        match self {
            Self::UnplacedMeeting(id) => {
                write!(out, "{english}; `shingi archive edit {} --date … --assembly …` says", id.0)
            }
            Self::UnplacedBudget(id) => {
                write!(out, "{english}; `shingi archive edit {id} --government … --year …` says")
            }
            Self::Misfits(_) => write!(out, "{english}; `shingi archive list --corrections` shows them"),
        }
    }
}

impl Message for ArchiveNotice {
    fn japanese(&self) -> String {
        match self {
            Self::UnplacedMeeting(_) => {
                "開催日か議会名が分からないため、この会議の金額は予算書に対応づけていません。".to_owned()
            }
            Self::UnplacedBudget(_) => {
                "自治体か年度が分からないため、この予算書はどの会議にも使っていません。".to_owned()
            }
            Self::Misfits(count) => {
                format!("利用者による修正のうち{count}件が、今の内容に合わないため反映されていません。")
            }
        }
    }

    fn english(&self) -> String {
        match self {
            Self::UnplacedMeeting(_) => {
                "the meeting's date or assembly is not known, so no budget applies to it".to_owned()
            }
            Self::UnplacedBudget(_) => {
                "the budget's government or year is not known, so it applies to no meeting".to_owned()
            }
            Self::Misfits(count) => format!("{count} of the user's corrections no longer fit, and are not applied"),
        }
    }

    fn is_warning(&self) -> bool {
        true
    }
}

/// A reader's warning in its words. The file is read again when the readers change, so its type need not be kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredWarning {
    japanese: String,
    english: String,
    /// It holds only until the user names the assembly.
    is_about_assembly: bool,
}

impl StoredWarning {
    pub fn of(notice: &Notice) -> Option<Self> {
        use MinutesNotice::{AssemblyInferred, NoAssembly, NoDate, OnePage, Overruled};
        let (message, is_about_assembly) = (&notice.message, matches!(notice.kind(), Some(AssemblyInferred(_))));
        // The facts as they stand say whether the first three hold, and the other pages may be added later.
        let is_passing = matches!(notice.kind(), Some(NoDate | NoAssembly | Overruled { .. } | OnePage { .. }));
        (is_about_assembly || (message.is_warning() && !is_passing)).then(|| Self {
            japanese: message.japanese(),
            english: message.english(),
            is_about_assembly,
        })
    }
}

impl fmt::Display for StoredWarning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.english)
    }
}

impl Message for StoredWarning {
    fn japanese(&self) -> String {
        self.japanese.clone()
    }

    fn is_warning(&self) -> bool {
        true
    }
}

/// Notes that today's readers make nothing of a file that earlier ones read.
pub(crate) fn note_unreadable(db: &Connection, file: i64, error: Option<ReadError>) -> Result<()> {
    let [japanese, english] =
        error.map(|error| [error.problem.japanese(), error.problem.english()]).unwrap_or_default();
    let warning = StoredWarning {
        japanese: format!(
            "この版の shingi では元のファイルを読み取れないため、前の版で読み取った内容を表示しています。{japanese}"
        ),
        english: format!("this release does not read the file, so it is shown as an earlier one read it. {english}"),
        is_about_assembly: false,
    };
    execute(db, "UPDATE files SET warnings = ? WHERE id = ?", params![serde_json::to_string(&[warning])?, file])
        .map(drop)
}

pub(crate) fn standing(db: &Connection, items: &[ItemId]) -> Result<Vec<Notice>> {
    let has_budgets = db.prepare_cached("SELECT 1 FROM budgets")?.exists([])?;
    let (mut notices, mut files) = (Vec::new(), std::collections::HashSet::new());
    for &item in items {
        let version = versions::in_use(db, item)?;
        let file = version.file.name.strip_prefix(UPLOADED).unwrap_or(&version.file.name);
        if files.insert(version.file.id) {
            let stored = select(db, "SELECT warnings FROM files WHERE id = ?", [version.file.id], |row| json(row, 0))?;
            let holds = |warning: &StoredWarning| !warning.is_about_assembly || version.given.assembly.is_none();
            let warnings = stored.into_iter().flat_map(|warnings: Vec<StoredWarning>| warnings).filter(holds);
            notices.extend(warnings.map(|warning| Notice::about(file, warning)));
        }
        let own = match item {
            ItemId::Meeting(id) => {
                let is_unplaced = has_budgets && (version.facts.date.is_none() || version.facts.assembly.is_none());
                let sql = "SELECT count(*) FROM corrections WHERE meeting = ? AND misfit NOTNULL AND NOT is_undone";
                let misfits = db.prepare_cached(sql)?.query_row([id.0], |row| row.get(0))?;
                [
                    is_unplaced.then_some(ArchiveNotice::UnplacedMeeting(id)),
                    (misfits > 0).then_some(ArchiveNotice::Misfits(misfits)),
                ]
            }
            ItemId::Budget(id) => {
                let sql = "SELECT 1 FROM budget_rows WHERE budget = ? AND (government ISNULL OR year ISNULL)";
                [db.prepare_cached(sql)?.exists([id.0])?.then_some(ArchiveNotice::UnplacedBudget(id)), None]
            }
        };
        notices.extend(own.into_iter().flatten().map(|notice| Notice::about(file, notice)));
    }
    Ok(notices)
}

impl Archive {
    /// What a reader should know about `items`.
    pub fn notices(&self, items: &[ItemId]) -> Result<Vec<Notice>> {
        self.read(|db| standing(db, items))
    }
}
