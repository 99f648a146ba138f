//! The sections on amounts, budget rows and questions.

use askama::Template;
use itertools::Itertools;
use shingi_findings::{Digest, Discussion, place_of};
use shingi_money::{Agreement, Mention};
use shingi_verify::Verdict;

use super::view::{Style, View, file_name};
use crate::{DiscussedRow, Lang};

/// A role, link or pairing with less confidence than this is marked as uncertain.
const SURE_ROLE: f32 = 0.5;
const SURE_LINK: f32 = 0.7;
const SURE_PAIR: f32 = 0.6;

/// The lines of the table of amounts for one meeting.
#[derive(Template)]
#[template(path = "amount_rows.html")]
pub struct AmountRows<'a> {
    /// The meeting.
    pub view: View<'a>,
    /// Those of its amounts to show.
    pub mentions: &'a [Mention],
}

/// The table of amounts.
#[derive(Template)]
#[template(path = "amount_table.html")]
pub struct AmountTable {
    /// The language of the headings.
    pub lang: Lang,
    /// Whether the column of budget rows is needed.
    pub has_links: bool,
    /// Rendered [`AmountRows`].
    pub rows: Vec<String>,
}

/// One budget row with all that was said about it.
#[derive(Template)]
#[template(path = "row_section.html")]
pub struct RowSection<'a> {
    style: Style<'a>,
    row: &'a DiscussedRow<'a>,
    said: Vec<(View<'a>, &'a Mention)>,
    exchanges: Vec<Exchange<'a>>,
}

impl<'a> RowSection<'a> {
    /// The section for `row`.
    pub fn new(row: &'a DiscussedRow<'a>, style: Style<'a>) -> Self {
        let said = row.mentions.iter().map(|&(record, mention)| (View { record, style }, mention)).collect_vec();
        let exchanges = said.iter().filter_map(|&(view, mention)| {
            Some(Exchange { view, discussion: view.record.findings.discussion_of(mention)? })
        });
        let exchanges = exchanges.unique_by(|exchange| std::ptr::from_ref(exchange.discussion)).collect();
        Self { style, row, said, exchanges }
    }

    fn source(&self) -> String {
        format!("{}, {}", file_name(&self.row.item.source.file), self.row.item.source.place)
    }
}

/// One question with its answers.
#[derive(Template)]
#[template(path = "exchange.html")]
pub struct Exchange<'a> {
    /// The meeting.
    pub view: View<'a>,
    /// One of its discussions.
    pub discussion: &'a Discussion,
}

impl<'a> Exchange<'a> {
    fn turns(&self) -> impl Iterator<Item = (&'a Digest, Option<f32>)> {
        let confidences = self.discussion.exchange.answers.iter().map(|answer| Some(answer.confidence));
        self.discussion.digests().zip([None].into_iter().chain(confidences))
    }

    fn doubts(&self, digest: &Digest) -> Option<String> {
        let reasons = || digest.check.reasons.iter().map(|reason| self.view.style.lang.reason(reason)).join(" ");
        (digest.check.verdict != Verdict::Supported && !digest.summary.parts.is_empty()).then(reasons)
    }
}

/// The questions of one member.
#[derive(Template)]
#[template(path = "member.html")]
pub(super) struct Member<'a> {
    name: &'a str,
    party: Option<&'a str>,
    lang: Lang,
    exchanges: Vec<Exchange<'a>>,
}

impl<'a> Member<'a> {
    /// In the order in which they first asked.
    pub fn all(views: &[View<'a>]) -> Vec<Self> {
        let exchanges = views.iter().flat_map(|&view| {
            view.record.findings.discussions.iter().map(move |discussion| Exchange { view, discussion })
        });
        let asker = |exchange: &Exchange<'a>| {
            (&exchange.view.record.meeting.assembly, exchange.view.speaker(exchange.discussion.question.passage.speech))
        };
        let groups = exchanges.enumerate().into_group_map_by(|(_, exchange)| asker(exchange));
        let member = |((_, name), numbered): ((_, &'a str), Vec<(usize, Exchange<'a>)>)| {
            let exchanges = numbered.into_iter().map(|(_, exchange)| exchange).collect_vec();
            let party = exchanges.iter().find_map(|exchange| {
                exchange.view.speech(exchange.discussion.question.passage.speech).party.as_deref()
            });
            Self { name, party, lang: exchanges[0].view.style.lang, exchanges }
        };
        groups.into_iter().sorted_by_key(|(_, numbered)| numbered[0].0).map(member).collect()
    }
}
