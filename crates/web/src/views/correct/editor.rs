//! The boxes of a correction form, and what they are filled from.

use askama::Template;
use itertools::Itertools;
use shingi_archive::{Correction, CorrectionId, Place};
use shingi_dialogue::Passage;
use shingi_findings::{Change, is_same_passage};
use shingi_report::Lang;

use crate::page::Page;
use crate::request::Request;
use crate::urls;
use crate::views::meeting::Opened;

/// The most characters in a user's summary.
pub(crate) const LONGEST_SUMMARY: usize = 1000;
/// The most in a headline or a subheading.
pub(crate) const LONGEST_TITLE: usize = 100;

#[derive(Template)]
#[template(path = "correction.html")]
pub(super) struct Form<'a> {
    lang: Lang,
    request: &'a Request,
    /// The address of the form, without what has been typed.
    here: String,
    boxes: Vec<FormBox<'a>>,
}

/// One kind of change at one place. Each of its fields has `key` after its name.
pub(super) struct FormBox<'a> {
    pub key: String,
    pub title: String,
    pub at: String,
    pub kind: &'static str,
    /// The values that it has until the user changes them; `None` if it is to be saved in any case.
    pub was: Option<String>,
    /// The correction that it shows, or else the last one that was undone.
    pub correction: Option<&'a Correction>,
    /// A correction that no longer fits, which saving this box takes the place of.
    pub supersedes: Option<CorrectionId>,
    pub input: Input<'a>,
}

impl FormBox<'_> {
    fn is_role(&self) -> bool {
        matches!(self.input, Input::Role(_))
    }
}

pub(super) enum Input<'a> {
    Role(Vec<Choice>),
    /// With the words that the rows were found by.
    Row(Vec<Choice>, String),
    Summary {
        question: String,
        text: String,
        source: &'a str,
    },
    /// With the address of the form that offers more.
    Sentences(Vec<AnswerSpeech>, Option<String>),
}

/// A speech whose sentences could answer the question.
pub(super) struct AnswerSpeech {
    pub speaker: String,
    pub opening: String,
    pub sentences: Vec<Choice>,
}

pub(super) struct Choice {
    pub value: String,
    pub label: String,
    pub note: String,
    pub is_chosen: bool,
}

/// A form's values are the archive's own names for things, as JSON.
pub(crate) fn value(of: &impl serde::Serialize) -> String {
    serde_json::to_string(of).unwrap_or_default()
}

/// The values of one box as one string, in which only a change by the user makes a difference.
pub(super) fn state<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    values.into_iter().flat_map(str::lines).join("\n").trim().to_owned()
}

pub(super) struct Editor<'a> {
    pub request: &'a Request,
    pub opened: &'a Opened,
    pub corrections: &'a [Correction],
    /// The amount or question that the form is for.
    pub passage: Passage,
}

impl<'a> Editor<'a> {
    /// The correction that the user is re-attaching, if it is of this kind.
    pub fn attaching(&self, kind: &str) -> Option<&'a Correction> {
        let id: CorrectionId = self.request.text("from")?.parse().ok()?;
        self.corrections.iter().find(|correction| correction.row.id == id && correction.row.kind == kind)
    }

    /// A box whose stored values are `was`.
    pub fn form_box(&self, key: &str, at: Passage, title: &str, was: String, input: Input<'a>) -> FormBox<'a> {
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
        let is_target = kind != "summary" || self.request.text("part") == Some(key);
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
    pub fn url(&self, extra: &[(&str, &str)]) -> String {
        let back = [("back", self.request.local_url("back").unwrap_or_default())];
        let speech = &self.opened.record.meeting.speeches[self.passage.speech];
        urls::form(self.opened.id, speech, self.passage.span, &[extra, &back].concat())
    }

    pub fn form(&self, boxes: Vec<FormBox<'a>>) -> Form<'a> {
        let here = self.url(&[("speeches", self.request.text("speeches").unwrap_or_default())]);
        Form { lang: self.request.lang, request: self.request, here, boxes }
    }

    pub fn page(&self, title: &str) -> Page {
        let lang = self.request.lang;
        let back = self.request.local_url("back").map_or_else(|| urls::meeting(self.opened.id), str::to_owned);
        Page::new(title).link(lang.pick("← 元のページに戻る", "← Back"), back).note(lang.pick(
            "どの「保存」を押しても、変更した欄をすべて保存します。利用者の修正として表示され、書き出しにも含まれ、再分析しても残ります。",
            "Any Save saves every box that you changed. A correction is marked as yours, appears in exports, and outlasts a new analysis.",
        ))
    }
}
