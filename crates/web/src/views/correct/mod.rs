//! The form that corrects one amount or one exchange. Its boxes are sent together, so saving one loses no other.

mod amount;
mod exchange;
mod save;

use askama::Template;
pub(super) use exchange::summary_key;
use itertools::Itertools;
pub(crate) use save::save;
use shingi_archive::{Correction, CorrectionId, Place};
use shingi_dialogue::Passage;
use shingi_findings::{Change, is_same_passage, place_of};
use shingi_report::Lang;

use super::meeting::Opened;
use super::speech;
use crate::failure::Result;
use crate::page::Page;
use crate::urls::{self, Site};
use crate::visit::{Reply, Visit};

/// The most characters in a user's summary.
const LONGEST_SUMMARY: usize = 1000;

#[derive(Template)]
#[template(path = "correction.html")]
struct Form<'a> {
    lang: Lang,
    visit: &'a Visit,
    /// The address of the form, without what has been typed.
    here: String,
    boxes: Vec<FormBox<'a>>,
}

/// One kind of change at one place. Each of its fields has `key` after its name.
struct FormBox<'a> {
    key: String,
    title: String,
    at: String,
    kind: &'static str,
    /// The values that it has until the user changes them; `None` if it is to be saved in any case.
    was: Option<String>,
    /// The correction that it shows, or else the last one that was undone.
    correction: Option<&'a Correction>,
    /// A correction that no longer fits, which saving this box takes the place of.
    supersedes: Option<CorrectionId>,
    input: Input<'a>,
}

impl FormBox<'_> {
    fn is_role(&self) -> bool {
        matches!(self.input, Input::Role(_))
    }
}

enum Input<'a> {
    Role(Vec<Choice>),
    /// With the words that the rows were found by.
    Row(Vec<Choice>, String),
    Summary {
        question: String,
        text: String,
        source: &'a str,
    },
    /// With the address of the form that offers more.
    Sentences(Vec<exchange::Reply>, Option<String>),
}

struct Choice {
    value: String,
    label: String,
    note: String,
    is_chosen: bool,
}

/// A form's values are the archive's own names for things, as JSON.
fn value(of: &impl serde::Serialize) -> String {
    serde_json::to_string(of).unwrap_or_default()
}

/// The values of one box as one string, in which only a change by the user makes a difference.
fn state<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    values.into_iter().flat_map(str::lines).join("\n").trim().to_owned()
}

struct Editor<'a> {
    visit: &'a Visit,
    opened: &'a Opened,
    corrections: &'a [Correction],
    /// The amount or question that the form is for.
    passage: Passage,
}

impl<'a> Editor<'a> {
    /// The correction that the user is re-attaching, if it is of this kind.
    fn attaching(&self, kind: &str) -> Option<&'a Correction> {
        let id: CorrectionId = self.visit.text("from")?.parse().ok()?;
        self.corrections.iter().find(|correction| correction.row.id == id && correction.row.kind == kind)
    }

    /// A box whose stored values are `was`.
    fn form_box(&self, key: &str, at: Passage, title: &str, was: String, input: Input<'a>) -> FormBox<'a> {
        let kind = match input {
            Input::Role(_) => "role",
            Input::Row(..) => "link",
            Input::Summary { .. } => "summary",
            Input::Sentences(..) => "pairing",
        };
        let is_here = |correction: &&Correction| {
            let is_under = match correction.edit.change {
                Change::Summary { question: Some(question), .. } => {
                    question.is_some_and(|it| is_same_passage(it, self.passage))
                }
                _ => true,
            };
            let is_shown = correction.is_undone || correction.misfit.is_none();
            correction.row.kind == kind
                && is_under
                && is_shown
                && correction.edit.at.is_some_and(|it| is_same_passage(it, at))
        };
        let is_target = kind != "summary" || self.visit.text("part") == Some(key);
        let supersedes = self.attaching(kind).filter(|_| is_target).map(|correction| correction.row.id);
        FormBox {
            key: key.to_owned(),
            title: title.to_owned(),
            at: value(&Place::of(&self.opened.record.meeting, at)),
            kind,
            was: supersedes.is_none().then_some(was),
            correction: self.corrections.iter().filter(is_here).min_by_key(|correction| correction.is_undone),
            supersedes,
            input,
        }
    }

    /// The address of the form, with `extra` fields.
    fn url(&self, extra: &[(&str, &str)]) -> String {
        let back = [("back", self.visit.local_url("back").unwrap_or_default())];
        let speech = &self.opened.record.meeting.speeches[self.passage.speech];
        urls::form(self.opened.id, speech, self.passage.span, &[extra, &back].concat())
    }

    fn form(&self, boxes: Vec<FormBox<'a>>) -> Form<'a> {
        let here = self.url(&[("speeches", self.visit.text("speeches").unwrap_or_default())]);
        Form { lang: self.visit.lang, visit: self.visit, here, boxes }
    }

    fn page(&self, title: &str) -> Page {
        let lang = self.visit.lang;
        let back = self.visit.local_url("back").map_or_else(|| urls::meeting(self.opened.id), str::to_owned);
        Page::new(title).link(lang.pick("← 元のページに戻る", "← Back"), back).note(lang.pick(
            "どの「保存」を押しても、変更した欄をすべて保存します。利用者の修正として表示され、書き出しにも含まれ、再分析しても残ります。",
            "Any Save saves every box that you changed. A correction is marked as yours, appears in exports, and outlasts a new analysis.",
        ))
    }
}

pub(crate) fn form(visit: &Visit) -> Result<Reply> {
    if visit.is_read_only() {
        return Err(visit.not_found());
    }
    let (opened, passage) = speech::locate(visit)?;
    let opened = Opened { site: Site::new(visit, Some(opened.id)).without_forms(), ..opened };
    let (corrections, findings) = (visit.archive()?.corrections_of(opened.id)?, &opened.record.findings);
    let editor = |passage| Editor { visit, opened: &opened, corrections: &corrections, passage };
    if let Some(mention) = findings.mentions.iter().find(|mention| place_of(mention) == passage) {
        return editor(passage).amount(mention);
    }
    let answered =
        || findings.discussions.iter().position(|it| it.answers.iter().any(|answer| answer.passage == passage));
    let index = findings.discussion_at(passage).or_else(answered);
    editor(index.map_or(passage, |index| findings.discussions[index].question.passage)).exchange(index)
}
