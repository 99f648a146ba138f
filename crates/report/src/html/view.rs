//! What templates ask of one meeting.

use shingi_core::{Budget, BudgetItem, Meeting, Span, Speech, text};
use shingi_dialogue::Passage;
use shingi_findings::{Record, correction_of};
use shingi_money::Mention;
use shingi_verify::SpokenCorrection;

use super::Links;
use crate::{Lang, clipped};

/// A minister's title can list a dozen portfolios. The transcript has it in full.
const LONGEST_TITLE: usize = 20;

/// What is the same for every meeting on a page.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// The language of headings and labels.
    pub lang: Lang,
    /// The rows that the meetings link to.
    pub budget: &'a Budget,
    /// Whether findings need their date, since the page has several meetings.
    pub dated: bool,
    /// Where links lead.
    pub links: &'a dyn Links,
}

/// One meeting as a page shows it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The meeting and its findings.
    pub record: &'a Record,
    /// The page's style.
    pub style: Style<'a>,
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
    /// The speech at `index`.
    pub fn speech(&self, index: usize) -> &'a Speech {
        &self.record.meeting.speeches[index]
    }

    /// The address of some words.
    pub fn source(&self, speech: usize, span: Span) -> String {
        self.style.links.passage(&self.record.meeting, self.speech(speech), span)
    }

    /// The address of a speaker's own page, if there is one.
    pub fn member(&self, speech: usize) -> Option<String> {
        self.style.links.member(&self.record.meeting, self.speech(speech).speaker.as_deref()?)
    }

    pub(super) fn form(&self, passage: Passage) -> Option<String> {
        self.style.links.correction(&self.record.meeting, self.speech(passage.speech), passage.span)
    }

    pub(super) fn is_edited(&self, passage: Passage, name: &str) -> bool {
        self.record.findings.edited(passage).any(|edited| edited == name)
    }

    /// The speaker's name, or else title.
    pub fn speaker(&self, speech: usize) -> &'a str {
        name_of(self.speech(speech), self.style.lang)
    }

    /// The speaker's title, and the date where it is needed.
    pub fn byline(&self, speech: usize) -> String {
        let speech = self.speech(speech);
        let title = speech.title.as_deref().filter(|_| speech.speaker.is_some());
        format!("{} {}", clipped(title.unwrap_or_default(), LONGEST_TITLE), self.date())
    }

    pub(super) fn date(&self) -> String {
        self.record.meeting.date.filter(|_| self.style.dated).map(|date| date.to_string()).unwrap_or_default()
    }

    /// The date, assembly and name of the meeting, or else its file.
    pub fn heading(&self) -> String {
        let Meeting { date, assembly, name, source, .. } = &self.record.meeting;
        self.style.lang.meeting(*date, assembly.as_deref(), name.as_deref(), source)
    }

    /// Where the minutes are published, if that is a web address.
    pub fn publisher(&self) -> Option<&'a str> {
        self.record.meeting.url.as_deref().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
    }

    pub(super) fn quote(&self, mention: &Mention, reach: usize) -> Quote<'a> {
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

    pub(super) fn spoken(&self, mention: &Mention) -> String {
        text::fold(mention.amount.span.slice(&self.speech(mention.speech).text))
    }

    /// The value of an amount, where its spelling does not show it at a glance.
    pub(super) fn value(&self, mention: &Mention) -> String {
        match mention.amount.yen.map(|yen| self.style.lang.yen(yen)) {
            Some(value) if self.spoken(mention).contains(&value) => String::new(),
            Some(value) => value,
            None => self.style.lang.kind(mention.amount.kind).to_owned(),
        }
    }

    pub(super) fn item(&self, index: usize) -> &'a BudgetItem {
        &self.style.budget.items[index]
    }

    pub(super) fn correction(&self, mention: &Mention) -> Option<&'a SpokenCorrection> {
        correction_of(mention, &self.record.findings.corrections)
    }
}

pub(super) fn name_of(speech: &Speech, lang: Lang) -> &str {
    speech.speaker.as_deref().or(speech.title.as_deref()).unwrap_or(lang.pick("発言者の記載なし", "No speaker named"))
}
