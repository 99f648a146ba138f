//! Adding files from the browser. The server keeps nothing between requests: when it has a
//! question it stores nothing, and the page sends the files again with the answer.

mod outcome;
mod reading;

use std::sync::{Arc, PoisonError};

use axum::extract::{Multipart, Query, State};
use axum::http::header::CONTENT_LENGTH;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Response;
pub(crate) use outcome::{Outcome, UploadForm};
use reading::File;
use shingi_core::text::head;
use shingi_report::{Lang, file_name};

use crate::app::App;
use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::reply::Reply;
use crate::request::{Fields, Request};

/// The most files and answers in one upload.
const MOST_PARTS: usize = 2000;
/// A file's name is cut to this many characters.
const LONGEST_NAME: usize = 200;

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
    let handler = move |request: &Request| match &files {
        Ok(files) => add(request, files),
        Err(Failure { status: status @ StatusCode::PAYLOAD_TOO_LARGE, .. }) => {
            Err(Failure::new(*status, too_large(request.lang, request.app.settings.upload_megabytes)))
        }
        Err(failure) => Err(failure.clone()),
    };
    Request::new(app, &uri, Fields::new(), fields).answer(handler).await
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

fn add(request: &Request, files: &[File]) -> Result<Reply> {
    if files.is_empty() {
        return Err(Failure::bad(request.lang.pick("ファイルを選んでください。", "Choose a file.")));
    }
    let _turn = request.app.adding.lock().unwrap_or_else(PoisonError::into_inner);
    let (read, mut outcome) = reading::read(request, files)?;
    if outcome.questions.is_empty() {
        let archive = request.archive()?;
        let files = archive.add(read, files.len() == 1)?;
        let budgets = archive.budgets()?;
        files.into_iter().for_each(|file| outcome.record(request.lang, file, &budgets));
        request.app.keep_current(archive, false)?;
    }
    let is_whole = outcome.questions.is_empty() && outcome.errors.is_empty();
    let page =
        Page::new(request.lang.pick("会議録を追加", "Add minutes")).with([UploadForm::new(request, &outcome)])?;
    request.report(if is_whole { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY }, &outcome, page)
}
