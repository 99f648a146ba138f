//! The sections on amounts, budget rows and questions.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;
use shingi_findings::{Digest, Discussion, place_of};
use shingi_money::{Agreement, Mention};
use shingi_verify::Verdict;

use super::series::{Part, Series};
use super::view::{Style, View};
use crate::{DiscussedRow, Lang};

/// A role or link with less confidence than this is marked as uncertain.
const SURE_ROLE: f32 = 0.5;
const SURE_LINK: f32 = 0.7;

/// About how much of the page an amount takes with its quotation, and a question or an answer.
const AMOUNT_BYTES: usize = 900;
const TURN_BYTES: usize = 800;

/// The lines of the table of amounts for one meeting.
#[derive(Template)]
#[template(path = "amount_rows.html")]
pub struct AmountRows<'a> {
    /// The meeting.
    pub view: View<'a>,
    /// Those of its amounts to show.
    pub mentions: &'a [Mention],
}

impl Part for AmountRows<'_> {
    fn bytes(&self) -> usize {
        AMOUNT_BYTES * self.mentions.len()
    }
}

/// The table of amounts.
#[derive(Template)]
#[template(path = "amount_table.html")]
pub struct AmountTable<'a> {
    /// The language of the headings.
    pub lang: Lang,
    /// Whether the column of budget rows is needed.
    pub has_links: bool,
    /// The lines of each meeting.
    pub rows: Vec<AmountRows<'a>>,
}

/// One budget row with all that was said about it.
#[derive(Template)]
#[template(path = "row_section.html")]
pub struct RowSection<'a> {
    style: Style<'a>,
    row: &'a DiscussedRow<'a>,
    said: Vec<(View<'a>, &'a Mention)>,
    exchanges: Vec<ExchangeCard<'a>>,
}

impl<'a> RowSection<'a> {
    /// The section for `row`.
    pub fn new(row: &'a DiscussedRow<'a>, style: Style<'a>) -> Self {
        let said = row.mentions.iter().map(|&(record, mention)| (View { record, style }, mention)).collect_vec();
        let exchanges = said.iter().filter_map(|&(view, mention)| {
            Some(ExchangeCard { view, discussion: view.record.findings.discussion_of(mention)? })
        });
        let exchanges = exchanges.unique_by(|exchange| std::ptr::from_ref(exchange.discussion)).collect();
        Self { style, row, said, exchanges }
    }

    fn source(&self) -> String {
        self.style.lang.source(&self.row.item.source)
    }
}

impl Part for RowSection<'_> {
    fn bytes(&self) -> usize {
        AMOUNT_BYTES * self.said.len() + Series(&self.exchanges).bytes()
    }
}

/// One question with its answers.
#[derive(Template)]
#[template(path = "exchange.html")]
pub struct ExchangeCard<'a> {
    /// The meeting.
    pub view: View<'a>,
    /// One of its discussions.
    pub discussion: &'a Discussion,
}

impl<'a> ExchangeCard<'a> {
    fn turns(&self) -> impl Iterator<Item = (&'a Digest, Option<f32>)> {
        let confidences = self.discussion.exchange.answers.iter().map(|answer| Some(answer.confidence));
        self.discussion.digests().zip([None].into_iter().chain(confidences))
    }

    /// The kinds of its answers, for the page's filter.
    fn kinds(&self) -> String {
        self.discussion.answers.iter().filter_map(|answer| Some(answer.kind?.name())).unique().join(" ")
    }

    fn doubts(&self, digest: &Digest) -> Option<String> {
        let reasons = || digest.check.reasons.iter().map(|reason| self.view.style.lang.reason(reason)).join(" ");
        (digest.check.verdict != Verdict::Supported && !digest.summary.parts.is_empty()).then(reasons)
    }
}

impl Part for ExchangeCard<'_> {
    fn bytes(&self) -> usize {
        TURN_BYTES * (1 + self.discussion.answers.len())
    }
}

/// The questions of one member.
#[derive(Template)]
#[template(path = "member.html")]
pub(super) struct Member<'a> {
    name: &'a str,
    /// Given only where the page has several.
    assembly: Option<&'a str>,
    party: Option<&'a str>,
    lang: Lang,
    exchanges: Vec<ExchangeCard<'a>>,
}

impl<'a> Member<'a> {
    /// In the order in which they first asked.
    pub fn all(views: &[View<'a>]) -> Vec<Self> {
        let (mut members, mut positions) = (Vec::new(), HashMap::new());
        let is_mixed = !views.iter().map(|view| &view.record.meeting.assembly).all_equal();
        for &view in views {
            let assembly = view.record.meeting.assembly.as_deref().filter(|_| is_mixed);
            for discussion in &view.record.findings.discussions {
                let speech = discussion.question.passage.speech;
                let name = view.speaker(speech);
                let position = *positions.entry((assembly, name)).or_insert_with(|| {
                    members.push(Self { name, assembly, party: None, lang: view.style.lang, exchanges: Vec::new() });
                    members.len() - 1
                });
                let member = &mut members[position];
                member.party = member.party.or(view.speech(speech).party.as_deref());
                member.exchanges.push(ExchangeCard { view, discussion });
            }
        }
        members
    }
}

impl Part for Member<'_> {
    fn bytes(&self) -> usize {
        Series(&self.exchanges).bytes()
    }
}
