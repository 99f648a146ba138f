//! Where the report's parts lead when the app shows them.

use shingi_archive::{MeetingId, RowName};
use shingi_core::{Budget, BudgetItem, Meeting, Span, Speech};
use shingi_report::Lang;
use shingi_report::html::{Links, Style};
use shingi_stance::Bill;

use crate::request::Request;
use crate::urls::{bill, form, member, passage, row};

/// The links of the report's parts on one page of the app.
pub(crate) struct PageLinks {
    lang: Lang,
    /// The page's meeting, if it has just one.
    meeting: Option<MeetingId>,
    /// Where a correction form leads back to; `None` where there are no such forms.
    back: Option<String>,
}

impl PageLinks {
    pub fn new(request: &Request, meeting: Option<MeetingId>) -> Self {
        Self { lang: request.lang, meeting, back: (!request.is_read_only()).then(|| request.page_url(request.page())) }
    }

    pub fn without_forms(self) -> Self {
        Self { back: None, ..self }
    }

    pub fn style<'a>(&'a self, budget: &'a Budget) -> Style<'a> {
        Style { lang: self.lang, budget, dated: self.meeting.is_none(), links: self }
    }
}

impl Links for PageLinks {
    fn passage(&self, meeting: &Meeting, speech: &Speech, span: Span) -> String {
        passage(meeting.number.map(MeetingId), speech, span)
    }

    fn row(&self, _: usize, item: &BudgetItem) -> String {
        row(&RowName::of(item), "")
    }

    fn member(&self, meeting: &Meeting, name: &str) -> Option<String> {
        Some(member(name, meeting.assembly.as_deref(), ""))
    }

    fn bill(&self, debated: &Bill) -> Option<String> {
        Some(bill(self.meeting?, &debated.label))
    }

    fn correction(&self, meeting: &Meeting, speech: &Speech, span: Span) -> Option<String> {
        Some(form(MeetingId(meeting.number?), speech, span, &[("back", self.back.as_deref()?)]))
    }
}
