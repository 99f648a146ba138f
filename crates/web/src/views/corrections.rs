//! All of the user's corrections: listing, undoing, and exporting them for training.

use axum::http::StatusCode;
use itertools::Itertools;
use shingi_archive::{EditRow, Place, TrainingFile};
use shingi_money::Role;
use shingi_report::Lang;

use super::clipped;
use crate::failure::{Failure, Result};
use crate::page::{Button, Cell, Page, Table};
use crate::urls;
use crate::visit::{Paging, Reply, Visit, download};

pub(super) fn undo_button(lang: Lang, id: String, next: String) -> Button {
    let label = lang.pick("修正を取り消す", "Undo");
    Button { action: "/corrections/undo".to_owned(), label, fields: vec![("id", id), ("next", next)], warning: None }
}

fn wording(lang: Lang, edit: &EditRow) -> String {
    match edit.kind {
        "role" => Role::parse(&edit.value).map(|role| lang.role(role)).unwrap_or_default().to_owned(),
        "pairing" => format!("{}{}", lang.pick("答弁の数：", "Answers: "), edit.value.split_whitespace().count()),
        _ if edit.value.is_empty() => lang.pick("どの項目でもない", "No row").to_owned(),
        _ => edit.value.clone(),
    }
}

pub(crate) fn all(visit: &Visit) -> Result<Reply> {
    let (lang, archive) = (visit.lang, visit.archive()?);
    let (edits, more) = visit.fetch(Paging::ROWS, |wanted| archive.edit_rows(wanted))?;
    visit.reply(&edits, more, || {
        let line = |edit: &EditRow| {
            let gone = lang.pick("（この発言は今のアーカイブにありません）", "(these words are no longer stored)");
            let url = edit.start.zip(edit.end).map(|(start, end)| urls::words(&edit.speech, start, end));
            let byline = edit.speaker.iter().cloned().chain(edit.date.map(|date| lang.date(date))).join(" ");
            let undo = undo_button(lang, edit.id.clone(), visit.page_url(visit.page()));
            Ok::<_, askama::Error>([
                Cell::text(clipped(edit.text.as_deref().unwrap_or(gone)))
                    .link(url)
                    .note(Some(byline))
                    .class("quotation"),
                Cell::text(lang.edit(edit.kind)).class("short"),
                Cell::text(wording(lang, edit)).class("name"),
                if visit.is_read_only() { Cell::default() } else { Cell::part(undo)? },
            ])
        };
        let headings = [("箇所", "Where"), ("種類", "What"), ("修正後", "Corrected to"), ("", "")];
        let lines: Vec<_> = edits.iter().map(line).try_collect()?;
        let page =
            Page::new(lang.pick("利用者による修正", "Corrections"))
                .note(lang.pick(
                    "金額や質疑の横にある「修正」から直せます。",
                    "Use “Correct” beside an amount or a question.",
                ))
                .with([Table::new(lang, headings, lines)])?;
        if edits.is_empty() { Ok(page) } else { training_files(lang, page) }
    })
}

fn training_files(lang: Lang, page: Page) -> Result<Page> {
    let lines = TrainingFile::ALL.map(|file| {
        let (content, command) = match file {
            TrainingFile::Amounts => (
                lang.pick("役割と予算項目の修正", "Roles and links"),
                Some("shingi task train bam --input bam.json --budget budget.json --set start=builtin --model model"),
            ),
            TrainingFile::Budget => (lang.pick("それに使う予算項目", "Their budget rows"), None),
            TrainingFile::Summaries => (
                lang.pick("要約の修正", "Summaries"),
                Some("shingi task train summarize --input summarize.json --model model"),
            ),
        };
        [
            Cell::text(file.name()).link(format!("/corrections/training/{}", file.name())).class("short"),
            Cell::text(content).note(command),
        ]
    });
    page.heading(lang.pick("修正をモデルの学習に使う", "Train the models on them")).with([Table::new(
        lang,
        [("ファイル", "File"), ("内容", "Holds")],
        lines,
    )])
}

pub(crate) fn undo(visit: &Visit) -> Result<Reply> {
    let (place, kind) =
        visit.text("id").and_then(Place::from_key).ok_or_else(|| Failure::malformed("`id` names no correction"))?;
    visit.archive()?.undo(&place, kind)?;
    visit.go_on("/corrections")
}

pub(crate) fn training(visit: &Visit) -> Result<Reply> {
    let file = TrainingFile::ALL.into_iter().find(|file| file.name() == visit.segment("file"));
    let file = file.ok_or_else(|| visit.not_found())?;
    let none = visit.lang.pick("このファイルに入る修正はまだありません。", "No correction belongs in this file yet.");
    let content = visit.archive()?.training_file(file)?.ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, none))?;
    Ok(Reply::Whole(download(file.name(), "application/json", content)))
}
