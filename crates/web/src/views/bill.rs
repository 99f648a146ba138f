//! Bills, and who spoke for and against one.

use itertools::Itertools;
use serde::Serialize;
use shingi_archive::MeetingId;
use shingi_core::Date;
use shingi_findings::rows::{Quotation, StanceRow};
use shingi_report::Lang;
use shingi_stance::{Basis, Side};

use super::meeting::Opened;
use super::{meeting_cell, name_part};
use crate::failure::Result;
use crate::page::{Cell, Field, Filters, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::Request;
use crate::urls;

#[derive(Serialize)]
struct BillRow<'a> {
    bill: &'a str,
    title: Option<&'a str>,
    supporters: u32,
    opponents: u32,
    meeting_id: MeetingId,
    date: Option<Date>,
    assembly: Option<&'a str>,
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, archive) = (request.lang, request.archive()?);
    let (bills, more) = request.fetch(Paging::ROWS, |wanted| archive.bills(&name_part(request), wanted))?;
    let rows = bills.iter().map(|bill| BillRow {
        bill: &bill.label,
        title: bill.title.as_deref(),
        supporters: bill.supporters,
        opponents: bill.opponents,
        meeting_id: bill.meeting.id,
        date: bill.meeting.date,
        assembly: bill.meeting.assembly.as_deref(),
    });
    request.reply(&rows.collect_vec(), more, || {
        let lines = bills.iter().map(|bill| {
            let name = Cell::text(&bill.label).link(urls::bill(bill.meeting.id, &bill.label)).note(bill.title.as_ref());
            [name, meeting_cell(lang, &bill.meeting), Cell::number(bill.supporters), Cell::number(bill.opponents)]
        });
        let headings = [("議案", "Bill"), ("会議", "Meeting"), ("賛成討論", "For"), ("反対討論", "Against")];
        Page::new(lang.pick("議案", "Bills"))
            .note(lang.pick(
                "討論で賛否を述べた人の数で、採決の票数ではありません。",
                "These count speakers in debate, not votes.",
            ))
            .with([Filters::new(request, vec![Field::words(lang.pick("番号・件名", "Number or title"), "")])])?
            .with([Table::new(lang, headings, lines)])
    })
}

/// The side taken, and the words that show it.
pub(super) fn stance_cells(lang: Lang, row: &StanceRow) -> [Cell; 2] {
    let Quotation { text: words, speech, start, end, .. } = row.evidence;
    let side = Cell::text(lang.side(row.stance)).note((row.basis == Basis::Inferred).then(|| lang.basis(row.basis)));
    [
        side.class(if row.stance == Side::For { "for" } else { "against" }),
        Cell::text(super::clipped(words)).link(urls::words(None, speech, start, end)).class("quotation"),
    ]
}

pub(crate) fn one(request: &Request) -> Result<Reply> {
    let (lang, label, opened) = (request.lang, request.segment("label"), Opened::at(request)?);
    let meeting = &opened.record.meeting;
    let mut rows = StanceRow::all(meeting, &opened.record.findings.positions);
    rows.retain(|row| row.bill == label);
    let title = rows.first().ok_or_else(|| request.not_found())?.title;
    request.reply(&rows, false, || {
        let lines = rows.iter().map(|row| {
            let [side, evidence] = stance_cells(lang, row);
            let url = row.speaker.map(|name| urls::member(name, meeting.assembly.as_deref(), "/stances"));
            [Cell::maybe(row.speaker).link(url).note(row.party).class("name"), side, evidence]
        });
        let fields = [("q", title.unwrap_or(label)), ("assembly", meeting.assembly.as_deref().unwrap_or_default())];
        Page::new(format!("{label} {}", title.unwrap_or_default()))
            .link(opened.view().heading(), urls::meeting(opened.id) + "/stances")
            .link(
                lang.pick("この議案に触れた発言を検索", "Search speeches on it"),
                urls::with_query("/search", &fields),
            )
            .link(lang.pick("ほかの会議での討論", "In other meetings"), urls::with_query("/bills", &fields[..1]))
            .note(lang.stance_note(true))
            .with([Table::new(lang, [("発言者", "Speaker"), ("賛否", "Side"), ("根拠の発言", "Evidence")], lines)])
    })
}
