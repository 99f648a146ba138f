//! All of the user's corrections: listing, undoing, re-attaching, and exporting them for training.

use axum::http::StatusCode;
use itertools::Itertools;
use shingi_archive::{Correction, CorrectionRow, Misfit, Place, TrainingFile};
use shingi_dialogue::Passage;
use shingi_findings::{Change, Record, place_of};
use shingi_report::Lang;

use super::clipped;
use super::meeting::Opened;
use crate::failure::{Failure, Result};
use crate::page::{Button, Cell, Page, Table};
use crate::paging::Paging;
use crate::reply::{Reply, download};
use crate::request::Request;
use crate::urls;

fn wording(lang: Lang, Correction { row, edit, .. }: &Correction) -> String {
    match &edit.change {
        Change::Role(role) => lang.role(*role).to_owned(),
        Change::Pairing(answers) => format!("{}{}", lang.pick("答弁の数：", "Answers: "), answers.len()),
        Change::Link(None) => lang.pick("どの項目でもない", "No row").to_owned(),
        Change::Placement(placement) => lang.placement(*placement).to_owned(),
        Change::Link(Some(_)) | Change::Summary { .. } | Change::Topic(_) | Change::Headline(_) => row.value.clone(),
    }
}

fn why(lang: Lang, misfit: Misfit) -> &'static str {
    match misfit {
        Misfit::NoMeeting => lang
            .pick("この会議は、ごみ箱にあるか、アーカイブにありません。", "Its meeting is in the bin, or not stored."),
        Misfit::WordsChanged => {
            lang.pick("修正した箇所か、その前後の文が変わりました。", "Its words, or those around them, have changed.")
        }
        Misfit::NoRow => lang.pick("選んだ予算項目が、今の予算書にありません。", "Its row is no longer in the budget."),
        Misfit::NoFinding => lang.pick(
            "この金額や、この質問と答弁の組が、今は見つかりません。",
            "That amount, or that answer to that question, is no longer found.",
        ),
    }
}

fn line(request: &Request, correction: &Correction) -> askama::Result<[Cell; 5]> {
    let (lang, Correction { row, is_undone, misfit, .. }) = (request.lang, correction);
    let url = row.start.zip(row.end).map(|(start, end)| urls::words(row.meeting_id, &row.speech, start, end));
    let byline = row.speaker.iter().cloned().chain(row.date.map(|date| lang.date(date))).join(" ");
    let gone = lang.pick("（この発言は今のアーカイブにありません）", "(these words are no longer stored)");
    let words = if row.quotation.is_empty() { gone } else { &row.quotation };
    let button = |action: &str, label| {
        let fields =
            vec![("id", row.id.to_string()), ("next", format!("{}#{}", request.page_url(request.page()), row.id))];
        if request.is_read_only() {
            Ok(Cell::default())
        } else {
            Cell::part(Button { fields, ..Button::new(action, label) })
        }
    };
    // An undone correction keeps its line, and nothing comes under the pointer of a second click.
    let (status, undo) = match (is_undone, misfit) {
        (true, _) => (
            button("/corrections/redo", lang.pick("やり直す", "Redo"))?,
            Cell::text(lang.pick("取り消し済み", "Undone")),
        ),
        (false, misfit) => {
            let status = match misfit {
                None => Cell::text(lang.pick("反映中", "Applied")),
                Some(misfit) => {
                    let can_attach = *misfit != Misfit::NoMeeting && !request.is_read_only();
                    let words = match can_attach {
                        true => lang.pick("反映されていません：付け直す", "Not applied: re-attach"),
                        false => lang.pick("反映されていません", "Not applied"),
                    };
                    let url = can_attach.then(|| format!("/corrections/{}", row.id));
                    Cell::text(words).link(url).note(Some(why(lang, *misfit))).class("misfit")
                }
            };
            (status, button("/corrections/undo", lang.pick("修正を取り消す", "Undo"))?)
        }
    };
    Ok([
        Cell::text(clipped(words)).link(url).note(Some(byline)).class("quotation").id(row.id),
        Cell::text(lang.edit(row.kind)).class("short"),
        Cell::text(wording(lang, correction)).class("name"),
        status,
        undo.class("action"),
    ])
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, archive) = (request.lang, request.archive()?);
    let with_undone = !request.is_read_only() && request.parsed("undone", str::parse)?.unwrap_or(request.is_page());
    let (mut all, more) = request.fetch(Paging::ROWS, |wanted| archive.corrections(with_undone, wanted))?;
    // Readers are not shown what has been taken out of the record.
    all.retain(|correction| !request.is_read_only() || correction.misfit.is_none());
    let rows: Vec<&CorrectionRow> = all.iter().map(|correction| &correction.row).collect();
    request.reply(&rows, more, || {
        let headings = [("箇所", "Where"), ("種類", "What"), ("修正後", "Corrected to"), ("状態", "State"), ("", "")];
        let lines: Vec<_> = all.iter().map(|correction| line(request, correction)).try_collect()?;
        let page =
            Page::new(lang.pick("利用者による修正", "Corrections"))
                .note(lang.pick(
                    "金額や質疑の横にある「修正」から直せます。",
                    "Use “Correct” beside an amount or a question.",
                ))
                .with([Table::new(lang, headings, lines)])?;
        if all.is_empty() { Ok(page) } else { training_files(lang, page) }
    })
}

/// A place that a correction could belong to.
struct Candidate<'a> {
    /// The amount or question whose form corrects it.
    form: Passage,
    passage: Passage,
    words: &'a str,
    /// The amount, or the topic.
    note: &'a str,
}

fn candidates<'a>(Record { meeting, findings }: &'a Record, kind: &str) -> Vec<Candidate<'a>> {
    if matches!(kind, "role" | "link") {
        let amounts = findings.mentions.iter().map(|mention| {
            let (passage, text) = (place_of(mention), &meeting.speeches[mention.speech].text);
            let words = passage.span.widened(text, 40, mention.sentence).slice(text);
            Candidate { form: passage, passage, words, note: passage.text(meeting) }
        });
        return amounts.collect();
    }
    let turns = findings.discussions.iter().flat_map(|discussion| {
        discussion.digests().take(if kind == "summary" { usize::MAX } else { 1 }).map(|digest| Candidate {
            form: discussion.question.passage,
            passage: digest.passage,
            words: digest.passage.text(meeting),
            note: &discussion.exchange.topic,
        })
    });
    turns.collect()
}

/// One correction, with the places to which it can be attached, the likeliest first.
pub(crate) fn one(request: &Request) -> Result<Reply> {
    let (lang, correction) = (request.lang, request.archive()?.correction(request.id()?)?);
    let row = &correction.row;
    let meeting = row.meeting_id.filter(|_| !request.is_read_only()).ok_or_else(|| request.not_found())?;
    let opened = Opened::new(request, meeting)?;
    let mut all = candidates(&opened.record, row.kind);
    all.sort_by_cached_key(|it| std::cmp::Reverse(strsim::sorensen_dice(it.words, &row.quotation).to_bits()));
    let (shown, more) = request.part(&all, Paging::LONG_ROWS);
    request.reply(&[row], more && request.is_page(), || {
        let (view, from) = (opened.view(), row.id.to_string());
        let line = |Candidate { form, passage, words, note }: &Candidate| {
            let part = super::correct::summary_key(*passage);
            let url = urls::form(
                meeting,
                view.speech(form.speech),
                form.span,
                &[("from", &from), ("part", &part), ("back", "/corrections")],
            );
            let label = lang.pick("ここに付け直す", "Attach here");
            let byline = format!("{}　{note}", view.speaker(passage.speech));
            // The correction form has no box for what the newsletter's form saves.
            let attach = if matches!(row.kind, "topic" | "headline" | "placement") {
                let at = super::correct::value(&Place::of(&opened.record.meeting, *form));
                let fields =
                    [("kind", row.kind.into()), ("value", row.value.clone()), ("at", at), ("supersedes", from.clone())];
                let fields = fields.into_iter().chain([("meeting", meeting.0.to_string())]).collect();
                Cell::part(Button { fields, ..Button::new("/corrections", label) })?
            } else {
                Cell::text(label).link(url)
            };
            askama::Result::Ok([Cell::text(clipped(words)).note(Some(byline)), attach.class("short")])
        };
        let was = [
            Cell::text(&row.quotation).note(row.speaker.as_ref()),
            Cell::text(wording(lang, &correction)).note(Some(lang.edit(row.kind))).class("name"),
        ];
        Page::new(lang.pick("修正を付け直す", "Re-attach a correction"))
            .link(view.heading(), urls::meeting(meeting))
            .note(correction.misfit.map_or("", |misfit| why(lang, misfit)))
            .with([Table::new(lang, [("修正したときの文", "What was corrected"), ("修正後", "Corrected to")], [was])])?
            .heading(lang.pick("今の会議録の、似ている箇所", "Like places in the minutes as they are now"))
            .with([Table::new(
                lang,
                [("箇所", "Where"), ("", "")],
                shown.iter().map(line).collect::<askama::Result<Vec<_>>>()?,
            )])
    })
}

fn training_files(lang: Lang, page: Page) -> Result<Page> {
    let lines = TrainingFile::ALL.map(|file| {
        let content = match file {
            TrainingFile::Amounts => lang.pick("役割と予算項目の修正", "Roles and links"),
            TrainingFile::Budget => lang.pick("それに使う予算項目", "Their budget rows"),
            TrainingFile::Summaries => lang.pick("要約の修正", "Summaries"),
        };
        [
            Cell::text(file.name()).link(format!("/corrections/training/{}", file.name())).class("short"),
            Cell::text(content),
        ]
    });
    page.heading(lang.pick("修正をモデルの学習に使う", "Train the models on them"))
        .note(lang.pick(
            "学習の手順は、説明書の corrections.md にあります。",
            "The manual's corrections.md gives the commands.",
        ))
        .with([Table::new(lang, [("ファイル", "File"), ("内容", "Holds")], lines)])
}

pub(crate) fn undo(request: &Request) -> Result<Reply> {
    request.archive()?.undo(request.required("id", str::parse)?)?;
    request.go_on("/corrections")
}

pub(crate) fn redo(request: &Request) -> Result<Reply> {
    request.archive()?.redo(request.required("id", str::parse)?)?;
    request.go_on("/corrections")
}

pub(crate) fn training(request: &Request) -> Result<Reply> {
    let file = TrainingFile::ALL.into_iter().find(|file| file.name() == request.segment("file"));
    let file = file.ok_or_else(|| request.not_found())?;
    let none = request.lang.pick("このファイルに入る修正はまだありません。", "No correction belongs in this file yet.");
    let content = request.archive()?.training_file(file)?.ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, none))?;
    Ok(Reply::Whole(download(file.name(), "application/json", content)))
}
