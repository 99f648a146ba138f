//! The home page, and the lists of what was added.

use super::upload::{Outcome, UploadForm};
use super::{ask, filter, meeting_cell, meeting_fields, search};
use crate::failure::Result;
use crate::page::{Cell, Filters, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::{Request, drop_folders};

/// `/` and `/meetings`, which differ in what stands above the list.
pub(crate) fn meetings(request: &Request) -> Result<Reply> {
    let (lang, is_home) = (request.lang, request.path() == "/");
    let mut all = request.archive()?.meetings(&filter(request)?)?;
    all.reverse();
    all.iter_mut().for_each(|meeting| drop_folders(&mut meeting.file));
    let (shown, more) = request.part(&all, if is_home { Paging::LONG_ROWS } else { Paging::ROWS });
    request.reply(shown, more, || {
        let lines = shown.iter().map(|meeting| {
            let [speeches, amounts, questions] =
                [meeting.speeches, meeting.amounts, meeting.questions].map(Cell::number);
            [meeting_cell(lang, meeting), speeches, amounts, questions]
        });
        let headings = [("会議", "Meeting"), ("発言", "Speeches"), ("金額", "Amounts"), ("質問", "Questions")];
        let title = lang.pick(format!("会議（{}件）", all.len()), format!("Meetings ({})", all.len()));
        if is_home && all.is_empty() {
            return welcome(request, false);
        }
        let page = if is_home {
            welcome(request, true)?.heading(&title)
        } else {
            Page::new(title).with([Filters::new(request, meeting_fields(lang))])?
        };
        page.with([Table::new(lang, headings, lines)])
    })
}

fn welcome(request: &Request, has_meetings: bool) -> Result<Page> {
    let lang = request.lang;
    let mut page = Page::new(lang.pick("会議録アーカイブ", "Archive of minutes"));
    if !request.is_read_only() {
        page = page
            .note(lang.pick(
                "会議録を追加すると、金額、質問と答弁、議案への賛否を読み取ります。ファイルがこのコンピューターの外に出ることはありません。",
                "Add minutes to find their amounts, questions and answers, and stances. No file leaves this computer.",
            ))
            .with([UploadForm::new(request, &Outcome::default())])?;
    }
    if !has_meetings {
        return Ok(page.note(lang.pick("会議録はまだありません。", "There are no minutes yet.")));
    }
    let boxes = [search::form(request), ask::question_form(request), ask::claim_form(request)];
    page.heading(lang.pick("調べる", "Look something up"))
        .with(boxes.map(|form| Filters { further: Vec::new(), ..form }))
}
