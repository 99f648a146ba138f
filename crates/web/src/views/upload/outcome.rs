//! What came of an upload.

use askama::Template;
use serde::Serialize;
use shingi_archive::{BudgetEntry, BudgetId, FileOutcome, ItemId, ItemOutcome, MeetingId, State};
use shingi_core::{Message, Notice};
use shingi_report::html::Notices;
use shingi_report::{Lang, file_name};

use crate::request::{Fields, Request};
use crate::urls;
use crate::views::{budget, item};

#[derive(Default, Serialize)]
pub(crate) struct Outcome {
    pub(super) files: Vec<FileState>,
    pub(super) meetings: Vec<StoredMeeting>,
    pub(super) budgets: Vec<StoredBudget>,
    /// While there are any, nothing is stored.
    pub(super) questions: Vec<Question>,
    pub(super) errors: Vec<Fault>,
    #[serde(serialize_with = "as_text")]
    pub(super) notices: Vec<Notice>,
    /// Earlier answers, which the next request must repeat.
    #[serde(skip)]
    pub(super) answered: Fields,
}

fn as_text<S: serde::Serializer>(notices: &[Notice], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(notices.iter().map(ToString::to_string))
}

impl Outcome {
    fn is_stored(&self) -> bool {
        self.files.iter().any(|file| !file.lines.is_empty())
    }

    /// Notes a file that is not stored.
    pub(super) fn refuse(&mut self, lang: Lang, file: &str, cause: &dyn Message) {
        self.files.push(FileState {
            file: file.to_owned(),
            state: "refused",
            cause: lang.message(cause),
            ..FileState::default()
        });
    }

    /// Notes what the archive made of a file. `budgets` are all that it holds.
    pub(super) fn record(&mut self, lang: Lang, FileOutcome { file, items, .. }: FileOutcome, budgets: &[BudgetEntry]) {
        let file = file_name(&file);
        let items = match items {
            Ok(items) => items,
            Err(refusal) => return self.refuse(lang, file, &refusal),
        };
        let state = items.iter().map(|outcome| outcome.state).min().unwrap_or(State::Duplicate);
        let mut lines = Vec::new();
        for outcome in items {
            let mut line = Line::new(lang, &outcome, state);
            match outcome.item.id {
                ItemId::Meeting(id) => {
                    let state = match outcome.state {
                        State::Added => "added",
                        State::Revision => "replaced",
                        State::Duplicate | State::Excerpt => "unchanged",
                    };
                    self.meetings.push(StoredMeeting { id, title: line.title.clone(), state });
                }
                ItemId::Budget(id) => {
                    for entry in budgets.iter().filter(|entry| entry.id == id) {
                        let totals = budget::totals(lang, entry);
                        line.details = format!("{} / {}{}", totals.join(" / "), entry.rows, lang.pick("項目", " rows"));
                        self.budgets.push(StoredBudget { id, file: file.to_owned(), rows: entry.rows, totals });
                    }
                }
            }
            lines.push(line);
        }
        let (state, label) = names(lang, state);
        self.files.push(FileState { file: file.to_owned(), state, label, lines, ..FileState::default() });
    }
}

/// A state's name in JSON, and its label on a page.
fn names(lang: Lang, state: State) -> (&'static str, &'static str) {
    match state {
        State::Added => ("added", lang.pick("追加しました", "Added")),
        State::Revision => {
            ("revision", lang.pick("改訂版として置き換えました", "A revision, which replaced the earlier one"))
        }
        State::Excerpt => ("excerpt", lang.pick("抜粋：全文が追加済みです", "An excerpt of what is already there")),
        State::Duplicate => ("duplicate", lang.pick("重複：追加済みです", "A duplicate, already there")),
    }
}

/// What one file became.
#[derive(Default, Serialize)]
pub(super) struct FileState {
    file: String,
    state: &'static str,
    #[serde(skip)]
    label: &'static str,
    /// Why it was refused.
    #[serde(skip)]
    cause: String,
    #[serde(skip)]
    lines: Vec<Line>,
}

/// One meeting or budget of a file.
struct Line {
    url: String,
    title: String,
    /// Its own state, where that is not its file's.
    label: Option<&'static str>,
    /// Shown so that a wrong unit is seen at once.
    details: String,
    /// Sentences, each with a link.
    remarks: Vec<(String, &'static str, String)>,
}

impl Line {
    fn new(lang: Lang, outcome: &ItemOutcome, of_file: State) -> Self {
        let ItemOutcome { state, item, replaced, binned, earlier_facts, resembles, is_purged, is_joined } = outcome;
        let url = urls::item(item.id);
        let aside = binned.iter().map(|id| {
            let text =
                lang.pick("このファイルの内容はごみ箱にあります。", "What this file holds is in the bin.").to_owned();
            (text, lang.pick("こちらを今の版にする", "Make it the current version"), format!("/bin#{id}"))
        });
        let binned = replaced.iter().map(|entry| {
            let text = lang.pick(
                format!("前の版「{}」はごみ箱に移しました。", entry.title),
                format!("The earlier version, {}, is in the bin.", entry.title),
            );
            (text, lang.pick("元に戻す", "Restore it"), format!("/bin#{}", entry.id))
        });
        let changed = earlier_facts.iter().map(shingi_archive::Facts::words).filter(|was| !was.is_empty()).map(|was| {
            let text = lang.pick(format!("これまでは「{was}」でした。"), format!("It was stored as {was}."));
            (text, lang.pick("直す", "Change it"), format!("{url}#facts"))
        });
        let alike = resembles.iter().map(|other| {
            let text = lang.pick(
                format!("「{}」とよく似ていますが、両方を残しました。", other.title()),
                format!("It is much like {}; both are kept.", other.title()),
            );
            (text, lang.pick("改訂版として置き換える", "Make it a revision"), format!("{url}?replaces={}", other.id))
        });
        let purged = is_purged.then(|| {
            let text = lang.pick(
                "完全に削除した前の版のため、追加していません。戻すには、このファイルだけを追加してください。",
                "It is an earlier version that was deleted for good. It is stored again only if you add it alone.",
            );
            (text.to_owned(), lang.pick("今の版を見る", "See the current version"), url.clone())
        });
        let joined = is_joined.then(|| {
            let text = lang.pick(
                "追加済みの部分と発言が重なるため、一つにつなげました。",
                "It shares speeches with a part that was there, and was joined with it.",
            );
            (text.to_owned(), lang.pick("会議録を見る", "See the transcript"), format!("{url}/transcript"))
        });
        let remarks = purged.into_iter().chain(joined).chain(binned).chain(aside).chain(changed).chain(alike).collect();
        let label = (*state != of_file).then(|| names(lang, *state).1);
        Self { title: item::heading(lang, item), url, label, details: String::new(), remarks }
    }
}

#[derive(Serialize)]
pub(super) struct StoredMeeting {
    id: MeetingId,
    title: String,
    state: &'static str,
}

#[derive(Serialize)]
pub(super) struct StoredBudget {
    id: BudgetId,
    file: String,
    rows: u32,
    totals: Vec<String>,
}

#[derive(Default, Serialize)]
pub(super) struct Question {
    pub file: String,
    /// The field that answers it.
    pub field: String,
    pub text: String,
    /// The possible answers; none if it is free text.
    pub choices: Vec<String>,
    /// How a page words the choices, if not as they are.
    #[serde(skip)]
    pub labels: Vec<&'static str>,
    #[serde(skip)]
    pub example: &'static str,
    #[serde(skip)]
    pub may_be_blank: bool,
}

#[derive(Serialize)]
pub(super) struct Fault {
    pub file: String,
    /// The same words as the command's.
    pub error: String,
}

#[derive(Template)]
#[template(path = "upload.html")]
pub(crate) struct UploadForm<'a> {
    lang: Lang,
    megabytes: u32,
    outcome: &'a Outcome,
}

impl<'a> UploadForm<'a> {
    pub fn new(request: &Request, outcome: &'a Outcome) -> Self {
        Self { lang: request.lang, megabytes: request.app.settings.upload_megabytes, outcome }
    }
}
