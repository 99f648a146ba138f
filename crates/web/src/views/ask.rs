//! Asking a question and checking a claim, as `shingi ask` and `shingi verify` do.

use askama::Template;
use itertools::Itertools;
use shingi_archive::{Loaded, MeetingId};
use shingi_core::Meeting;
use shingi_dialogue::{Found, Lookup, Query};
use shingi_discourse::Transcript;
use shingi_findings::rows::{QuestionRow, VerdictRow};
use shingi_report::Lang;
use shingi_report::html::{ExchangeCard, Style, View};
use shingi_verify::{Check, Checker, Evidence, Verdict};

use super::{filter, meeting_fields};
use crate::failure::{Failure, Result};
use crate::links::PageLinks;
use crate::page::{Field, Filters, Page};
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

/// How many exchanges answer one question.
const EXCHANGES: usize = 5;

pub(super) fn question_form(request: &Request) -> Filters<'_> {
    let lang = request.lang;
    let words =
        Field::words(lang.pick("質問を書いて、答弁を探す", "Ask a question"), "例：体育館の空調はいつから使えるか");
    let mut further = meeting_fields(lang);
    further.push(Field::text("asker", lang.pick("質問者", "Asked by")));
    further.push(Field::text("answerer", lang.pick("答弁者の氏名・役職", "Answered by")));
    Filters { action: "/ask", button: lang.pick("探す", "Ask"), further, ..Filters::new(request, vec![words]) }
}

pub(super) fn claim_form(request: &Request) -> Filters<'_> {
    let lang = request.lang;
    let words = Field::words(
        lang.pick("主張を書いて、会議録と照らし合わせる", "Check a claim"),
        "例：給食費の補助を3,600万円に増やす",
    );
    let further = meeting_fields(lang);
    Filters { action: "/verify", button: lang.pick("照合", "Check"), further, ..Filters::new(request, vec![words]) }
}

/// The few meetings that are likeliest to speak of the `q` field.
fn likely(request: &Request) -> Result<(Vec<MeetingId>, Loaded, Vec<Meeting>)> {
    let ids = match request.text("q") {
        Some(text) => request.archive()?.meetings_to_read(text, &filter(request)?)?,
        None => Vec::new(),
    };
    let loaded = request.load(&ids)?;
    let meetings = loaded.records.iter().map(|record| record.meeting.clone()).collect();
    Ok((ids, loaded, meetings))
}

pub(crate) fn question(request: &Request) -> Result<Reply> {
    let (lang, text) = (request.lang, request.text("q").unwrap_or_default());
    let (_, Loaded { records, budget, .. }, meetings) = likely(request)?;
    let query = Query { text, asker: request.text("asker"), answerer: request.text("answerer"), ..Query::default() };
    // The stored exchange is shown, since it has the user's corrections.
    let stored = |found: Found| {
        let record = &records[found.meeting];
        Some((record, record.findings.discussion_at(found.question?)?))
    };
    let dictionary = request.archive()?.dictionary()?;
    let lookup = Lookup::new(Transcript::all(&meetings, &dictionary));
    let found = lookup.search(&query, EXCHANGES).into_iter().filter_map(stored).collect_vec();
    let rows = found.iter().flat_map(|&(record, index)| QuestionRow::marked(record, index));
    request.reply(&rows.collect_vec(), false, || {
        let links = PageLinks::new(request, None);
        let none = lang.pick(
            "似た質問は見つかりませんでした。語句で検索すると見つかることがあります。",
            "No question like this was found. A search for its words may find more.",
        );
        let page = Page::new(lang.pick("答弁を探す", "Ask a question"))
            .with([question_form(request)])?
            .note_if(!text.is_empty() && found.is_empty(), none);
        found.iter().try_fold(page, |page, &(record, index)| {
            let view = View { record, style: Style { dated: false, ..links.style(&budget) } };
            page.note(&view.heading()).with([ExchangeCard { view, discussion: &record.findings.discussions[index] }])
        })
    })
}

#[derive(Template)]
#[template(path = "verdict.html")]
struct VerdictCard<'a> {
    lang: Lang,
    claim: &'a str,
    check: &'a Check,
    evidence: Option<(View<'a>, MeetingId, Evidence)>,
}

impl VerdictCard<'_> {
    /// Its class and its words.
    fn verdict(&self) -> (&'static str, &'static str) {
        match self.check.verdict {
            Verdict::Supported => ("good", self.lang.pick("会議録と一致", "Supported")),
            Verdict::Contradicted => ("warn", self.lang.pick("会議録と食い違う", "Contradicted")),
            Verdict::NotFound => ("inferred", self.lang.pick("見つからない", "Not found")),
        }
    }
}

pub(crate) fn claim(request: &Request) -> Result<Reply> {
    let (lang, claim) = (request.lang, request.text("q"));
    let (ids, Loaded { records, budget, .. }, meetings) = likely(request)?;
    let refused = |cause| Failure::bad(cause).advised("主張は、一文ずつ書いてください。");
    let dictionary = request.archive()?.dictionary()?;
    let check = claim.map(|claim| Checker::new(Transcript::all(&meetings, &dictionary)).check(claim));
    let check = check.transpose().map_err(refused)?;
    let checked = claim.zip(check.as_ref());
    let rows = checked.map(|(claim, check)| VerdictRow::new(claim, check, &meetings));
    request.reply(rows.as_slice(), false, || {
        let links = PageLinks::new(request, None);
        let style = Style { dated: false, ..links.style(&budget) };
        let locate = |it: Evidence| (View { record: &records[it.meeting], style }, ids[it.meeting], it);
        let card =
            checked.map(|(claim, check)| VerdictCard { lang, claim, check, evidence: check.evidence.map(locate) });
        Page::new(lang.pick("主張を確かめる", "Check a claim")).with([claim_form(request)])?.with(card)
    })
}
