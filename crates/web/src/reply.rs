//! The three forms of an answer: a page, JSON and CSV.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Form, Query, RawPathParams, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use itertools::Itertools;
use serde::Serialize;
use shingi_report::csv;

use crate::app::App;
use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::request::{Fields, Format, Request};
use crate::urls;

/// The largest CSV download.
const CSV_MEGABYTES: usize = 100;

pub(crate) enum Reply {
    Whole(Response),
    /// One batch of a download.
    Csv {
        header: Vec<u8>,
        records: Vec<u8>,
        more: bool,
    },
}

type Handler = fn(&Request) -> Result<Reply>;

/// A route that reads.
pub(crate) fn view(handler: Handler) -> MethodRouter<Arc<App>> {
    get(move |State(app), uri: Uri, path: RawPathParams, Query(fields)| {
        Request::new(app, &uri, segments(&path), fields).answer(handler)
    })
}

/// A route that takes a form.
pub(crate) fn action(handler: Handler) -> MethodRouter<Arc<App>> {
    post(move |State(app), uri: Uri, path: RawPathParams, Form(fields)| {
        Request::new(app, &uri, segments(&path), fields).answer(handler)
    })
}

fn segments(path: &RawPathParams) -> Fields {
    path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Request {
    /// Runs `handler` off the server's threads, and turns its failure into a page.
    pub async fn answer(mut self, handler: impl Fn(&Self) -> Result<Reply> + Send + 'static) -> Response {
        let app = Arc::clone(&self.app);
        let is_download =
            self.path().contains("/export/") || self.text("format").is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        let _turn = if is_download { app.downloading.acquire().await.ok() } else { None };
        let work = move || {
            self.take_format_and_page().and_then(|()| self.gather(handler)).unwrap_or_else(|failure| self.fail(failure))
        };
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    }

    /// Runs `handler` once or, for a CSV download, once for each batch.
    fn gather(&mut self, handler: impl Fn(&Self) -> Result<Reply>) -> Result<Response> {
        let mut file = Vec::new();
        while file.len() <= CSV_MEGABYTES * 1_000_000 {
            let (header, records, more) = match handler(self)? {
                Reply::Whole(response) => return Ok(response),
                Reply::Csv { header, records, more } => (header, records, more),
            };
            if file.is_empty() {
                file = header;
            }
            file.extend(records);
            if !more {
                let route = self.path().split('/').filter(|part| !part.is_empty() && !part.contains('%'));
                let name = ["shingi"].into_iter().chain(route).join("-") + ".csv";
                return Ok(download(&name, "text/csv; charset=utf-8", file));
            }
            self.advance();
        }
        Err(Failure::bad(self.lang.pick(
            format!("CSVが上限の{CSV_MEGABYTES} MBを超えます。条件を絞ってください。"),
            format!("The CSV passes the limit of {CSV_MEGABYTES} MB. Narrow it, or export with the shingi command."),
        )))
    }

    fn fail(&self, mut failure: Failure) -> Response {
        let (status, title) = (failure.status, failure.title(self.lang));
        // The system's own words may name a folder.
        if status.is_server_error() && self.is_read_only() {
            failure = Failure::new(status, title);
        }
        if self.format() == Format::Json {
            return (status, Json(serde_json::json!({ "error": failure.message }))).into_response();
        }
        let page = Page::new(title).with([failure.notice(self.lang)]).and_then(|page| Ok(page.render(self, None)?));
        (status, page.map(Html).map_err(|_| title)).into_response()
    }

    /// Answers with `rows` or with `page`, as was asked. `more` says that another page follows.
    pub fn reply(&self, rows: &[impl Serialize], more: bool, page: impl FnOnce() -> Result<Page>) -> Result<Reply> {
        #[derive(Serialize)]
        struct Listing<'a, Row> {
            page: usize,
            next: Option<String>,
            rows: &'a [Row],
        }
        Ok(match self.format() {
            Format::Html => Reply::Whole(
                Html(page()?.render(self, (!rows.is_empty() || more || self.page() > 1).then_some(more))?)
                    .into_response(),
            ),
            Format::Json => {
                let next = more.then(|| self.page_url(self.page() + 1));
                Reply::Whole(Json(Listing { page: self.page(), next, rows }).into_response())
            }
            Format::Csv => Reply::Csv {
                header: rows.first().map(csv::header).unwrap_or_default(),
                records: csv::records(rows),
                more,
            },
        })
    }

    /// Answers a form with `outcome` or with `page`, as was asked.
    pub fn report(&self, status: StatusCode, outcome: &impl Serialize, page: Page) -> Result<Reply> {
        Ok(Reply::Whole(match self.format() {
            Format::Json => (status, Json(outcome)).into_response(),
            _ => (status, Html(page.render(self, None)?)).into_response(),
        }))
    }

    /// Ends a form by going to its `next` field, or else to `otherwise`.
    pub fn go_on(&self, otherwise: &str) -> Result<Reply> {
        Ok(Reply::Whole(Redirect::to(self.local_url("next").unwrap_or(otherwise)).into_response()))
    }
}

/// A file to save. Its `name` is percent-encoded, so it may be the user's.
pub(crate) fn download(name: &str, kind: &str, content: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{0}\"; filename*=UTF-8''{0}", urls::segment(name));
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}
