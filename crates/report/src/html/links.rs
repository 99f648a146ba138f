//! Where a page's links lead.

use std::fmt;

use shingi_core::{BudgetItem, Meeting, Span, Speech};
use shingi_stance::Bill;

/// The addresses of what findings point at. `None` leaves a thing unlinked.
pub trait Links: Sync {
    /// Some words in the transcript.
    fn passage(&self, meeting: &Meeting, speech: &Speech, span: Span) -> String;

    /// The budget row `item`, which is at `index` in the page's budget.
    fn row(&self, index: usize, item: &BudgetItem) -> String;

    /// All that the speaker `name` said.
    fn member(&self, _meeting: &Meeting, _name: &str) -> Option<String> {
        None
    }

    /// The debate on a bill.
    fn bill(&self, _bill: &Bill) -> Option<String> {
        None
    }

    /// The form that corrects the amount or question at these words.
    fn correction(&self, _meeting: &Meeting, _speech: &Speech, _span: Span) -> Option<String> {
        None
    }
}

/// Links within the one page of a report.
pub(super) struct InPage;

impl Links for InPage {
    fn passage(&self, _: &Meeting, speech: &Speech, span: Span) -> String {
        format!("#{}", Anchor(speech, span))
    }

    fn row(&self, index: usize, _: &BudgetItem) -> String {
        format!("#row-{index}")
    }
}

/// The id of a stretch of the transcript.
pub(super) struct Anchor<'a>(pub &'a Speech, pub Span);

impl fmt::Display for Anchor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(speech, Span { start, end }) = self;
        write!(out, "s{}-{start}-{end}", speech.id)
    }
}
