//! What templates ask of one meeting.

use std::fmt;

use shingi_core::{Budget, BudgetItem, Span, Speech, text};
use shingi_findings::{Record, correction_of};
use shingi_money::Mention;
use shingi_verify::Correction;

use crate::Lang;

/// What is the same for every meeting on a page.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub lang: Lang,
    pub budget: &'a Budget,
    /// Whether findings need their date, since the page has several meetings.
    pub dated: bool,
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub record: &'a Record,
    pub style: Style<'a>,
}

/// The id of a stretch of the transcript.
pub(super) struct Anchor<'a>(pub &'a Speech, pub Span);

impl fmt::Display for Anchor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "s{}-{}-{}", self.0.id, self.1.start, self.1.end)
    }
}

/// An amount in its sentence.
pub(super) struct Quote<'a> {
    pub cut_before: bool,
    pub before: &'a str,
    pub amount: &'a str,
    pub after: &'a str,
    pub cut_after: bool,
}

impl<'a> View<'a> {
    pub fn speech(&self, index: usize) -> &'a Speech {
        &self.record.meeting.speeches[index]
    }

    pub fn anchor(&self, speech: usize, span: Span) -> Anchor<'a> {
        Anchor(self.speech(speech), span)
    }

    pub fn speaker(&self, speech: usize) -> &'a str {
        name_of(self.speech(speech), self.style.lang)
    }

    /// The speaker's title, and the date where it is needed.
    pub fn byline(&self, speech: usize) -> String {
        let speech = self.speech(speech);
        let title = speech.title.as_deref().filter(|_| speech.speaker.is_some());
        format!("{} {}", title.unwrap_or_default(), self.date())
    }

    pub fn date(&self) -> String {
        self.record.meeting.date.filter(|_| self.style.dated).map(|date| date.to_string()).unwrap_or_default()
    }

    /// The date, assembly and name of the meeting, or else its file.
    pub fn heading(&self) -> String {
        let meeting = &self.record.meeting;
        let assembly = meeting
            .assembly
            .clone()
            .filter(|assembly| !meeting.name.as_ref().is_some_and(|name| name.contains(assembly)));
        let parts: Vec<String> = [meeting.date.map(|date| self.style.lang.date(date)), assembly, meeting.name.clone()]
            .into_iter()
            .flatten()
            .collect();
        if parts.is_empty() { file_name(&meeting.source).to_owned() } else { parts.join(" ") }
    }

    pub fn quote(&self, mention: &Mention, reach: usize) -> Quote<'a> {
        let (text, amount) = (&self.speech(mention.speech).text, mention.amount.span);
        let shown = amount.widened(text, reach, mention.sentence);
        Quote {
            cut_before: shown.start > mention.sentence.start,
            before: &text[shown.start..amount.start],
            amount: amount.slice(text),
            after: &text[amount.end..shown.end],
            cut_after: shown.end < mention.sentence.end,
        }
    }

    pub fn spoken(&self, mention: &Mention) -> String {
        text::fold(mention.amount.span.slice(&self.speech(mention.speech).text))
    }

    /// The value of an amount, where its spelling does not show it at a glance.
    pub fn value(&self, mention: &Mention) -> String {
        match mention.amount.yen.map(|yen| self.style.lang.yen(yen)) {
            Some(value) if self.spoken(mention).contains(&value) => String::new(),
            Some(value) => value,
            None => self.style.lang.kind(mention.amount.kind).to_owned(),
        }
    }

    pub fn item(&self, index: usize) -> &'a BudgetItem {
        &self.style.budget.items[index]
    }

    pub fn correction(&self, mention: &Mention) -> Option<&'a Correction> {
        correction_of(mention, &self.record.findings.corrections)
    }
}

pub(super) fn name_of(speech: &Speech, lang: Lang) -> &str {
    speech.speaker.as_deref().or(speech.title.as_deref()).unwrap_or(lang.pick("発言者の記載なし", "No speaker named"))
}

/// A page gets passed on, so it names files without the folders they were in.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
