//! The three forms of an answer: a page, JSON and CSV.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Redirect, Response};
use itertools::Itertools;
use serde::Serialize;
use shingi_report::csv;

use super::{Format, Visit};
use crate::failure::{Failure, Result};
use crate::page::Page;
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

impl Visit {
    /// Runs `handler` off the server's threads, and turns its failure into a page.
    pub async fn answer(mut self, handler: impl Fn(&Self) -> Result<Reply> + Send + 'static) -> Response {
        let app = Arc::clone(&self.app);
        let is_download =
            self.path.contains("/export/") || self.text("format").is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        let _turn = if is_download { app.downloading.acquire().await.ok() } else { None };
        let work = move || {
            self.take_format_and_page().and_then(|()| self.gather(handler)).unwrap_or_else(|failure| self.fail(failure))
        };
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    }

    fn take_format_and_page(&mut self) -> Result<()> {
        let lang = self.lang;
        let format = |name: &str| match name.to_ascii_lowercase().as_str() {
            "html" => Ok(Format::Html),
            "json" => Ok(Format::Json),
            "csv" => Ok(Format::Csv),
            _ => Err(lang.pick("形式は html、json、csv のどれかです。", "the formats are html, json and csv")),
        };
        self.format = self.parsed("format", format)?.unwrap_or(Format::Html);
        let advice = lang.pick("ページは1以上の数です。", "pages are counted from 1");
        let page = self.parsed("page", |text| text.parse::<NonZeroU32>().map_err(|_| advice))?;
        self.page = page.filter(|_| self.format != Format::Csv).map_or(1, |page| page.get() as usize);
        self.fields.retain(|(name, _)| name != "format" && name != "page");
        Ok(())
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
                let route = self.path.split('/').filter(|part| !part.is_empty() && !part.contains('%'));
                let name = ["shingi"].into_iter().chain(route).join("-") + ".csv";
                return Ok(download(&name, "text/csv; charset=utf-8", file));
            }
            self.page += 1;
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
        if self.format == Format::Json {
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
        Ok(match self.format {
            Format::Html => Reply::Whole(
                Html(page()?.render(self, (!rows.is_empty() || more || self.page > 1).then_some(more))?)
                    .into_response(),
            ),
            Format::Json => {
                let next = more.then(|| self.page_url(self.page + 1));
                Reply::Whole(Json(Listing { page: self.page, next, rows }).into_response())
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
        Ok(Reply::Whole(match self.format {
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
