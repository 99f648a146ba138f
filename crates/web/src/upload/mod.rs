//! Adding files from the browser. The server keeps nothing between requests: when it has a
//! question it stores nothing, and the page sends the files again with the answer.

mod outcome;
mod reading;

use std::sync::{Arc, PoisonError};

use axum::body::Bytes;
use axum::extract::{Multipart, Query, State};
use axum::http::header::CONTENT_LENGTH;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Response;
pub(crate) use outcome::{Outcome, UploadForm};
use shingi_core::text::head;
use shingi_report::{Lang, file_name};

use crate::App;
use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::visit::{Fields, Reply, Visit};

/// The most files and answers in one upload.
const MOST_PARTS: usize = 2000;
/// A file's name is cut to this many characters.
const LONGEST_NAME: usize = 200;

struct File {
    /// Only ever shown, never opened.
    name: String,
    is_budget: bool,
    content: Bytes,
}

fn too_large(lang: Lang, megabytes: u32) -> String {
    lang.pick(
        format!("一度に追加できるのは{megabytes} MBまでです。分けて追加してください。"),
        format!("An upload is limited to {megabytes} MB. Add fewer files at a time."),
    )
}

pub(crate) async fn receive(
    State(app): State<Arc<App>>,
    uri: Uri,
    Query(mut fields): Query<Fields>,
    headers: HeaderMap,
    form: Multipart,
) -> Response {
    let length = headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let files = match length {
        Some(length) if length > app.settings.upload_bytes() => Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "")),
        _ => parts(form, &mut fields).await,
    };
    let handler = move |visit: &Visit| match &files {
        Ok(files) => add(visit, files),
        Err(Failure { status: status @ StatusCode::PAYLOAD_TOO_LARGE, .. }) => {
            Err(Failure::new(*status, too_large(visit.lang, visit.app.settings.upload_megabytes)))
        }
        Err(failure) => Err(failure.clone()),
    };
    Visit::new(app, &uri, Fields::new(), fields).answer(handler).await
}

/// The files of `form`. Its other parts go to `fields`.
async fn parts(mut form: Multipart, fields: &mut Fields) -> Result<Vec<File>> {
    let broken = |error: axum::extract::multipart::MultipartError| {
        Failure::new(error.status(), error.body_text()).advised("送信が途中で切れました。もう一度試してください。")
    };
    let mut files = Vec::new();
    while let Some(part) = form.next_field().await.map_err(broken)? {
        if files.len() + fields.len() >= MOST_PARTS {
            let limit = Failure::bad(format!("an upload is limited to {MOST_PARTS} files and answers"));
            return Err(limit.advised("ファイルが多すぎます。分けて追加してください。"));
        }
        let field = part.name().unwrap_or_default().to_owned();
        match part.file_name().map(|name| head(file_name(name), LONGEST_NAME).replace(char::is_control, "")) {
            None => fields.push((field, part.text().await.map_err(broken)?)),
            Some(name) => {
                let content = part.bytes().await.map_err(broken)?;
                // A browser sends an input with no file chosen as a nameless, empty one.
                if !(name.is_empty() && content.is_empty()) {
                    files.push(File { name, is_budget: field == "budget", content });
                }
            }
        }
    }
    Ok(files)
}

fn add(visit: &Visit, files: &[File]) -> Result<Reply> {
    if files.is_empty() {
        return Err(Failure::bad(visit.lang.pick("ファイルを選んでください。", "Choose a file.")));
    }
    let _turn = visit.app.adding.lock().unwrap_or_else(PoisonError::into_inner);
    let (read, mut outcome) = reading::read(visit, files)?;
    if outcome.questions.is_empty() {
        let archive = visit.archive()?;
        let files = archive.add(read, files.len() == 1)?;
        let budgets = archive.budgets()?;
        files.into_iter().for_each(|file| outcome.record(visit.lang, file, &budgets));
        visit.app.keep_current(archive, false)?;
    }
    let is_whole = outcome.questions.is_empty() && outcome.errors.is_empty();
    let page = Page::new(visit.lang.pick("会議録を追加", "Add minutes")).with([UploadForm::new(visit, &outcome)])?;
    visit.report(if is_whole { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY }, &outcome, page)
}
