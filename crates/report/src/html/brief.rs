//! The main disputes, with which a report opens, and the ledger of promises.

use askama::Template;
use itertools::Itertools;
use shingi_dialogue::Promise;
use shingi_findings::{Dispute, Record};

use super::series::Part;
use super::view::{Style, View};
use crate::Lang;

/// About how much of the page a promise takes.
const PROMISE_BYTES: usize = 700;

/// The main disputes: who raised each, its figures, and the kinds of answer.
#[derive(Template)]
#[template(path = "brief.html")]
pub struct Brief<'a> {
    lang: Lang,
    disputes: Vec<(View<'a>, Dispute<'a>)>,
}

impl<'a> Brief<'a> {
    /// That of `records`.
    pub fn new(records: &'a [Record], style: Style<'a>) -> Self {
        let disputes = Dispute::main(records).into_iter().map(|it| (View { record: it.record, style }, it));
        Self { lang: style.lang, disputes: disputes.collect_vec() }
    }
}

/// The lines of the table of promises for one meeting.
#[derive(Template)]
#[template(path = "promise_rows.html")]
pub(super) struct PromiseRows<'a> {
    pub view: View<'a>,
    pub promises: &'a [Promise],
}

impl Part for PromiseRows<'_> {
    fn bytes(&self) -> usize {
        PROMISE_BYTES * self.promises.len()
    }
}
