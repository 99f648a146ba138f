//! The newsletter's pages for one meeting, and the form in which a clerk finishes each. What it saves are corrections.

use std::num::NonZeroUsize;
use std::path::Path;

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use shingi_archive::Place;
use shingi_dialogue::Passage;
use shingi_findings::newsletter::{Article, Entry, MemberPage, Placement, Room};
use shingi_findings::{Digest, Discussion};
use shingi_report::html::View;
use shingi_report::{Lang, NewsletterFormat};

use super::correct::{LONGEST_SUMMARY, LONGEST_TITLE, summary_key, value};
use super::meeting::Opened;
use crate::failure::{Failure, Result};
use crate::page::{Cell, Field, Filters, Page, Table};
use crate::reply::{Reply, download};
use crate::request::Request;
use crate::urls;

const FILES: [(&str, &str, &str); 3] =
    [("docx", "Word", "Word"), ("txt", "テキスト", "Text"), ("xlsx", "Excel", "Excel")];

#[derive(Serialize)]
struct PageRow<'a> {
    member: &'a str,
    party: Option<&'a str>,
    headline: &'a str,
    length: usize,
    articles: Vec<Article<'a>>,
}

#[derive(Template)]
#[template(path = "newsletter.html")]
struct Form<'a> {
    lang: Lang,
    view: View<'a>,
    meeting: i64,
    page: &'a MemberPage<'a>,
    room: Room,
    /// The address of the form.
    here: String,
}

impl Form<'_> {
    fn place(&self, passage: &Passage) -> String {
        value(&Place::of(&self.view.record.meeting, *passage))
    }

    fn label(&self, is_question: bool) -> &'static str {
        if is_question { self.lang.pick("問", "Q") } else { self.lang.pick("答", "A") }
    }

    /// The headline is kept at the member's first question.
    fn first_question(&self) -> Option<Passage> {
        self.page.entries.iter().map(|entry| entry.discussion.question.passage).min()
    }

    fn turns<'e>(&self, entry: &'e Entry) -> Vec<&'e Digest> {
        let Discussion { question, answers, .. } = entry.discussion;
        [question].into_iter().chain(entry.answers().map(|at| &answers[at])).collect()
    }
}

fn room(request: &Request) -> Result<Room> {
    let advice = request.lang.pick("字数は1以上の数で書いてください。", "write the length as a number above 0");
    let length =
        request.parsed("length", |text| shingi_core::text::fold(text).parse::<NonZeroUsize>().map_err(|_| advice))?;
    Ok(Room { length: length.map_or(Room::default().length, NonZeroUsize::get), ..Room::default() })
}

/// The page of the `member` that the request names, or else all.
fn pages<'a>(request: &Request, opened: &'a Opened) -> Result<Vec<MemberPage<'a>>> {
    let mut pages = MemberPage::all(&opened.record, &[], room(request)?);
    let Some(member) = request.text("member") else { return Ok(pages) };
    pages.retain(|page| page.member == member);
    if pages.is_empty() { Err(request.not_found()) } else { Ok(pages) }
}

/// The address of a member's page, or of all with no name. `file` is empty, or starts with a slash.
fn url(request: &Request, opened: &Opened, file: &str, member: &str) -> String {
    let fields = [("member", member), ("length", request.text("length").unwrap_or_default())];
    urls::with_query(&format!("{}/newsletter{file}", urls::meeting(opened.id)), &fields)
}

pub(crate) fn view(request: &Request) -> Result<Reply> {
    let (lang, opened, room) = (request.lang, Opened::at(request)?, room(request)?);
    let (pages, member) = (pages(request, &opened)?, request.text("member").unwrap_or_default());
    let rows = pages.iter().map(|page @ MemberPage { member, party, headline, .. }| PageRow {
        member,
        party: *party,
        headline,
        length: page.length(),
        articles: page.articles(),
    });
    let with_files = |page: Page| {
        FILES.iter().fold(page, |page, &(extension, japanese, english)| {
            let words = lang.pick(format!("原稿を保存（{japanese}）"), format!("Save the draft ({english})"));
            page.link(words, url(request, &opened, &format!("/newsletter.{extension}"), member))
        })
    };
    request.reply(&rows.collect_vec(), false, || match &pages[..] {
        [page] if !member.is_empty() && !request.is_read_only() => {
            let here = url(request, &opened, "", member);
            let back =
                Page::new(member).link(lang.pick("← 議員の一覧", "← All members"), url(request, &opened, "", ""));
            with_files(back).with([Form { lang, view: opened.view(), meeting: opened.id.0, page, room, here }])
        }
        _ => {
            let lines = pages.iter().map(|page| {
                let name = Cell::text(page.member).link(url(request, &opened, "", page.member)).note(page.party);
                let subheadings = page.articles().iter().map(|it| it.subheading).join(lang.pick("／", " / "));
                let length = Cell::number(format!("{} / {}", page.length(), room.length));
                [name.class("name"), Cell::text(&page.headline).note(Some(subheadings)), length]
            });
            let length = Field {
                example: "600",
                ..Field::text("length", lang.pick("1人あたりの字数", "Characters for each"))
            };
            with_files(opened.page()?)
                .with([Filters { button: lang.pick("変更", "Change"), ..Filters::new(request, vec![length]) }])?
                .with([Table::new(lang, [("議員", "Member"), ("見出し", "Headline"), ("字数", "Characters")], lines)])
        }
    })
}

pub(crate) fn export(request: &Request) -> Result<Reply> {
    let opened = Opened::at(request)?;
    let format = NewsletterFormat::of(Path::new(request.segment("file"))).ok_or_else(|| request.not_found())?;
    let (extension, kind) = match format {
        NewsletterFormat::Docx => ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
        NewsletterFormat::Text => ("txt", "text/plain; charset=utf-8"),
        NewsletterFormat::Xlsx => ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    };
    let mut file = Vec::new();
    format.write(&pages(request, &opened)?, &mut file).map_err(Failure::internal)?;
    let day = opened.record.meeting.date.map(|date| date.to_string());
    let name = [Some("newsletter"), day.as_deref(), request.text("member")].into_iter().flatten().join("-");
    Ok(Reply::Whole(download(&format!("{name}.{extension}"), kind, file)))
}
