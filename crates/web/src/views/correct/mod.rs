//! The form that corrects one amount or one exchange. Its boxes are sent together, so saving one loses no other.

mod amount;
mod editor;
mod exchange;
mod save;

use editor::Editor;
pub(super) use editor::{LONGEST_SUMMARY, LONGEST_TITLE, value};
pub(super) use exchange::summary_key;
pub(crate) use save::save;
use shingi_findings::place_of;

use super::meeting::Opened;
use super::speech;
use crate::failure::Result;
use crate::links::PageLinks;
use crate::reply::Reply;
use crate::request::Request;

pub(crate) fn form(request: &Request) -> Result<Reply> {
    if request.is_read_only() {
        return Err(request.not_found());
    }
    let (opened, passage) = speech::locate(request)?;
    let opened = Opened { links: PageLinks::new(request, Some(opened.id)).without_forms(), ..opened };
    let (corrections, findings) = (request.archive()?.corrections_of(opened.id)?, &opened.record.findings);
    let editor = |passage| Editor { request, opened: &opened, corrections: &corrections, passage };
    if let Some(mention) = findings.mentions.iter().find(|mention| place_of(mention) == passage) {
        return editor(passage).amount(mention);
    }
    let answered =
        || findings.discussions.iter().position(|it| it.answers.iter().any(|answer| answer.passage == passage));
    let index = findings.discussion_at(passage).or_else(answered);
    editor(index.map_or(passage, |index| findings.discussions[index].question.passage)).exchange(index)
}
