//! The forms that correct one amount or one exchange.

use askama::Template;
use itertools::Itertools;
use shingi_archive::{Place, RowName, StoredEdit};
use shingi_core::{BudgetItem, Span, SpeakerRole};
use shingi_dialogue::Passage;
use shingi_findings::rows::{AmountRow, QuestionRow};
use shingi_findings::{Change, Digest, Discussion, Record, place_of};
use shingi_money::{Mention, Role};
use shingi_report::Lang;
use shingi_report::html::{AmountRows, AmountTable, Exchange};

use super::meeting::Opened;
use super::{clipped, corrections, name_part, row, speech};
use crate::failure::{Failure, Result};
use crate::page::{Button, Page};
use crate::urls::{self, Site};
use crate::visit::{Paging, Reply, Visit};

/// The most characters in a user's summary.
const LONGEST_SUMMARY: usize = 1000;
/// How many budget rows are offered at a time.
const OFFERED_ROWS: usize = 12;

/// The form for one kind of change at one place.
#[derive(Template)]
#[template(path = "correction.html")]
struct Form<'a> {
    lang: Lang,
    /// Saving leads back to the form with this id.
    id: String,
    title: String,
    at: String,
    kind: &'static str,
    next: String,
    choices: Vec<Choice>,
    /// The summary as it stands, and its passage.
    summary: Option<(String, &'a str)>,
    undo: Option<Button>,
}

struct Choice {
    value: String,
    label: String,
    note: String,
    is_chosen: bool,
}

#[derive(Template)]
#[template(path = "row_search.html")]
struct RowSearch<'a> {
    visit: &'a Visit,
}

/// A form's values are the archive's own names for things, as JSON.
fn value(of: &impl serde::Serialize) -> String {
    serde_json::to_string(of).unwrap_or_default()
}

struct Editor<'a> {
    visit: &'a Visit,
    opened: &'a Opened,
}

impl<'a> Editor<'a> {
    fn form(&self, passage: Passage, kind: &'static str, title: &str) -> Form<'a> {
        let (Record { meeting, findings }, lang) = (&self.opened.record, self.visit.lang);
        let place = Place::of(meeting, passage);
        let id = place.key(kind);
        let here = format!("{}#{id}", self.visit.page_url(self.visit.page()));
        let undo =
            findings.edited(passage).contains(&kind).then(|| corrections::undo_button(lang, id.clone(), here.clone()));
        Form {
            lang,
            id,
            title: title.to_owned(),
            at: value(&place),
            kind,
            next: here,
            choices: Vec::new(),
            summary: None,
            undo,
        }
    }

    fn page(&self, title: &str) -> Page {
        let lang = self.visit.lang;
        let back = self.visit.local_url("back").map_or_else(|| urls::meeting(self.opened.id), str::to_owned);
        Page::new(title).link(lang.pick("← 元のページに戻る", "← Back"), back).note(lang.pick(
            "修正は欄ごとに保存します。利用者の修正として表示され、書き出しにも含まれ、再分析しても残ります。",
            "Save each box on its own. A correction is marked as yours, appears in exports, and outlasts a new analysis.",
        ))
    }

    fn amount(&self, mention: &Mention) -> Result<Reply> {
        let (visit, Opened { record, budget, .. }, mentions) = (self.visit, self.opened, std::slice::from_ref(mention));
        let (lang, at) = (visit.lang, place_of(mention));
        visit.reply(&AmountRow::marked(record, mentions, budget), false, || {
            let roles = Role::ALL.map(|role| Choice {
                value: role.name().to_owned(),
                label: lang.role(role).to_owned(),
                note: String::new(),
                is_chosen: role == mention.role,
            });
            let linked = mention.link.map(|link| &budget.items[link.item]);
            let found = visit.archive()?.rows(&name_part(visit), Some(&record.meeting), 0..OFFERED_ROWS)?;
            let choice = |item: &BudgetItem| Choice {
                value: value(&RowName::of(item)),
                label: item.name.clone(),
                note: [
                    item.yen.map(|yen| lang.yen(yen)).unwrap_or_default(),
                    row::edition(lang, item),
                    item.path.join(" › "),
                ]
                .join("　"),
                is_chosen: linked.is_some_and(|linked| RowName::of(linked) == RowName::of(item)),
            };
            let label = lang.pick("どの項目でもない", "No row").to_owned();
            let no_row = Choice { value: "null".to_owned(), label, note: String::new(), is_chosen: linked.is_none() };
            let offered = linked.into_iter().chain(found.iter().map(|entry| &entry.item)).map(choice);
            let links = [no_row].into_iter().chain(offered.unique_by(|choice| choice.value.clone())).collect();
            let rows = vec![AmountRows { view: self.opened.view(), mentions }];
            self.page(lang.pick("金額の判定を修正", "Correct an amount"))
                .with([AmountTable { lang, has_links: true, rows }])?
                .with([Form { choices: roles.into(), ..self.form(at, "role", lang.pick("役割", "Role")) }])?
                .with([RowSearch { visit }])?
                .note_if(found.is_empty(), lang.pick("該当する予算項目はありません。", "No budget row matches."))
                .with([Form { choices: links, ..self.form(at, "link", lang.pick("予算項目", "Budget row")) }])
        })
    }

    /// Corrects the exchange at `index`, or makes one of `question`.
    fn exchange(&self, question: Passage, index: Option<usize>) -> Result<Reply> {
        let (visit, record, view) = (self.visit, &self.opened.record, self.opened.view());
        let (lang, discussion) = (visit.lang, index.map(|index| &record.findings.discussions[index]));
        let question = discussion.map_or(question, |discussion| discussion.question.passage);
        let chosen = discussion.iter().flat_map(|it| &it.answers).map(|answer| answer.passage).collect_vec();
        let replies = replies_after(record, question);
        let (offered, more) = visit.part(&replies, Paging::ROWS);
        let rows = index.map(|index| QuestionRow::marked(record, index)).unwrap_or_default();
        visit.reply(&rows, more, || {
            let who = |speech: usize| format!("{} {}", view.byline(speech).trim(), view.speaker(speech));
            let summary = |digest: &Digest| {
                let side = if digest.passage == question {
                    lang.pick("質問の要約", "The question's summary")
                } else {
                    lang.pick("答弁の要約", "The answer's summary")
                };
                Form {
                    summary: Some((digest.summary.to_string(), digest.passage.text(&record.meeting))),
                    ..self.form(digest.passage, "summary", &format!("{side}（{}）", who(digest.passage.speech)))
                }
            };
            let choice = |&passage: &Passage| Choice {
                value: value(&Place::of(&record.meeting, passage)),
                label: who(passage.speech),
                note: clipped(passage.text(&record.meeting)),
                is_chosen: chosen.contains(&passage),
            };
            let choices = chosen.iter().chain(offered).unique().map(choice).collect();
            let title = lang.pick("この質問への答弁（すべて選ぶ）", "The answers to this question (choose all)");
            self.page(lang.pick("質疑を修正", "Correct an exchange"))
                .note_if(discussion.is_none(), &clipped(question.text(&record.meeting)))
                .with(discussion.map(|discussion| Exchange { view, discussion }))?
                .with(discussion.into_iter().flat_map(Discussion::digests).map(summary))?
                .with([Form { choices, ..self.form(question, "pairing", title) }])
        })
    }
}

/// What could answer `question`, in order: the replies found, and whole speeches in which none was.
fn replies_after(Record { meeting, findings }: &Record, question: Passage) -> Vec<Passage> {
    let answers = findings.discussions.iter().flat_map(|discussion| &discussion.answers).map(|answer| answer.passage);
    let mut found = answers.chain(findings.unpaired.iter().copied()).into_group_map_by(|passage| passage.speech);
    let asker = &meeting.speeches[question.speech].speaker;
    let later = meeting.speeches.iter().enumerate().skip(question.speech + 1);
    let replies = later.flat_map(|(index, speech)| {
        let may_answer = speech.role != SpeakerRole::Chair && speech.speaker != *asker && !speech.text.is_empty();
        let whole = may_answer.then_some(Passage { speech: index, span: Span::new(0, speech.text.len()) });
        found.remove(&index).unwrap_or_else(|| whole.into_iter().collect())
    });
    replies.sorted().dedup().collect()
}

pub(crate) fn form(visit: &Visit) -> Result<Reply> {
    if visit.is_read_only() {
        return Err(visit.not_found());
    }
    let (opened, passage) = speech::locate(visit)?;
    let opened = Opened { site: Site::new(visit, Some(opened.id)).without_forms(), ..opened };
    let (editor, findings) = (Editor { visit, opened: &opened }, &opened.record.findings);
    let answered =
        || findings.discussions.iter().position(|it| it.answers.iter().any(|answer| answer.passage == passage));
    match findings.mentions.iter().find(|mention| place_of(mention) == passage) {
        Some(mention) => editor.amount(mention),
        None => editor.exchange(passage, findings.discussion_at(passage).or_else(answered)),
    }
}

pub(crate) fn save(visit: &Visit) -> Result<Reply> {
    let lacks = |name: &str| Failure::malformed(format!("`{name}` is missing or not valid"));
    let at: Place = visit.parsed("at", |json| serde_json::from_str(json))?.ok_or_else(|| lacks("at"))?;
    let value = visit.text("value").ok_or_else(|| lacks("value"));
    let change = match visit.text("kind") {
        Some("role") => Change::Role(Role::parse(value?).ok_or_else(|| lacks("value"))?),
        Some("link") => Change::Link(serde_json::from_str(value?).map_err(Failure::malformed)?),
        Some("pairing") => {
            let answers = visit.values("value").unique().map(serde_json::from_str::<Place>);
            Change::Pairing(answers.try_collect().map_err(Failure::malformed)?)
        }
        Some("summary") => {
            let summary = value.ok().filter(|text| text.chars().count() <= LONGEST_SUMMARY);
            let advice = visit.lang.pick(
                format!("要約は1〜{LONGEST_SUMMARY}字で書いてください。"),
                format!("A summary has 1 to {LONGEST_SUMMARY} characters."),
            );
            Change::Summary(summary.ok_or_else(|| Failure::bad(advice))?.replace(['\r', '\n'], ""))
        }
        _ => return Err(lacks("kind")),
    };
    visit.archive()?.edit(&StoredEdit { at, change })?;
    visit.go_on("/corrections")
}
