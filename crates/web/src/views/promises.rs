//! The ledger of promises. It opens on those that are due.

use std::cmp::Reverse;

use askama::Template;
use itertools::Itertools;
use shingi_discourse::Intent;
use shingi_findings::rows::{LaterMention, PromiseFilter};
use shingi_report::Lang;

use super::{clipped, filter, meeting_cell, meeting_fields};
use crate::failure::Result;
use crate::page::{Cell, Field, Filters, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::{Request, drop_folders};
use crate::urls;

#[derive(Template)]
#[template(path = "later.html")]
struct Later<'a> {
    lang: Lang,
    mentions: &'a [LaterMention],
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, archive) = (request.lang, request.archive()?);
    let due_by = (request.text("show") != Some("all")).then(shingi_core::date::today);
    let words = request.text("q").unwrap_or_default().to_owned();
    let wanted = PromiseFilter { kind: request.parsed("kind", Intent::of_promise)?, due_by, words };
    let mut all = archive.promises(&filter(request)?, &wanted)?;
    all.sort_by_key(|(_, row)| Reverse(if due_by.is_some() { row.due_date } else { row.date }));
    let (shown, more) = request.part(&all, Paging::LONG_ROWS);
    let mut rows = shown.iter().map(|(_, row)| row.clone()).collect_vec();
    for row in &mut rows {
        row.later = archive.later(row)?;
        drop_folders(&mut row.source);
    }
    request.reply(&rows, more, || {
        let lines = shown.iter().zip(&rows).map(|((meeting, _), row)| {
            let due = row.due.as_ref().map(|words| lang.due(words, row.due_date));
            let url = urls::words(Some(meeting.id), &row.speech, row.start, row.end);
            askama::Result::Ok([
                Cell::text(&row.topic)
                    .note(Some([&row.title, &row.speaker].into_iter().flatten().join(" ")))
                    .class("name"),
                Cell::text(lang.answer_kind(row.kind.into())).note(due),
                Cell::text(&row.text).link(url).class("quotation"),
                meeting_cell(lang, meeting),
                Cell::part(Later { lang, mentions: &row.later })?,
            ])
        });
        let headings = [
            ("件名", "Topic"),
            ("種類と期限", "Kind and time"),
            ("発言", "Words"),
            ("会議", "Meeting"),
            ("その後の発言", "Said later"),
        ];
        Page::new(lang.pick("答弁での約束", "Promises"))
            .note(lang.promise_note())
            .with([Filters { further: meeting_fields(lang), ..Filters::new(request, fields(lang)) }])?
            .note(&lang.pick(format!("{}件", all.len()), format!("{} found", all.len())))
            .with([Table::new(lang, headings, lines.collect::<askama::Result<Vec<_>>>()?)])
    })
}

fn fields(lang: Lang) -> Vec<Field> {
    let shown = [("", lang.pick("期限が来たもの", "Those that are due")), ("all", lang.pick("すべて", "All"))];
    vec![
        Field::words(lang.pick("語句・氏名", "Words or name"), ""),
        Field::menu("show", lang.pick("期限", "Due"), shown.map(|(value, label)| (value, label.to_owned()))),
        super::kind_field(lang, &[Intent::Commit.into(), Intent::Consider.into()]),
    ]
}
