//! One request, and the three forms of its answer.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Form, Query, RawPathParams, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use itertools::Itertools;
use serde::Serialize;
use shingi_archive::{Archive, Loaded, MeetingId};
use shingi_core::BudgetItem;
use shingi_report::html::file_name;
use shingi_report::{Lang, csv};

use crate::failure::{Failure, Result};
use crate::page::Page;
use crate::{App, urls};

/// The largest CSV download.
const CSV_MEGABYTES: usize = 100;

pub(crate) type Fields = Vec<(String, String)>;

/// How many things make a page, and how many a download takes at a time.
#[derive(Clone, Copy)]
pub(crate) struct Paging(pub usize, pub usize);

impl Paging {
    pub const ROWS: Self = Self(50, 10_000);
    pub const LONG_ROWS: Self = Self(20, 5_000);
    /// For views that load each meeting whole.
    pub const MEETINGS: Self = Self(4, 32);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Html,
    Json,
    Csv,
}

pub(crate) struct Visit {
    pub app: Arc<App>,
    pub lang: Lang,
    path: String,
    /// From the path.
    segments: Fields,
    /// From the query or the form, without `format` and `page`.
    fields: Fields,
    format: Format,
    /// From 1.
    page: usize,
}

pub(crate) enum Reply {
    Whole(Response),
    /// One batch of a download.
    Csv {
        header: Vec<u8>,
        records: Vec<u8>,
        more: bool,
    },
}

type Handler = fn(&Visit) -> Result<Reply>;

/// A route that reads.
pub(crate) fn view(handler: Handler) -> MethodRouter<Arc<App>> {
    get(move |State(app), uri: Uri, path: RawPathParams, Query(fields)| {
        Visit::new(app, &uri, segments(&path), fields).answer(handler)
    })
}

/// A route that takes a form.
pub(crate) fn action(handler: Handler) -> MethodRouter<Arc<App>> {
    post(move |State(app), uri: Uri, path: RawPathParams, Form(fields)| {
        Visit::new(app, &uri, segments(&path), fields).answer(handler)
    })
}

fn segments(path: &RawPathParams) -> Fields {
    path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Visit {
    pub fn new(app: Arc<App>, uri: &Uri, segments: Fields, fields: Fields) -> Self {
        let (lang, path) = (app.settings.lang, uri.path().to_owned());
        Self { app, lang, path, segments, fields, format: Format::Html, page: 1 }
    }

    /// Runs `handler` off the server's threads, and turns its failure into a page.
    pub async fn answer(mut self, handler: impl Fn(&Self) -> Result<Reply> + Send + 'static) -> Response {
        let work = move || self.gather(handler).unwrap_or_else(|failure| self.fail(failure));
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    }

    fn gather(&mut self, handler: impl Fn(&Self) -> Result<Reply>) -> Result<Response> {
        let format = |name: &str| match name.to_ascii_lowercase().as_str() {
            "html" => Ok(Format::Html),
            "json" => Ok(Format::Json),
            "csv" => Ok(Format::Csv),
            _ => Err("the formats are html, json and csv"),
        };
        self.format = self.parsed("format", format)?.unwrap_or(Format::Html);
        let page = self.parsed("page", str::parse::<std::num::NonZeroU32>)?;
        self.page = page.filter(|_| self.format != Format::Csv).map_or(1, |page| page.get() as usize);
        self.fields.retain(|(name, _)| name != "format" && name != "page");
        let mut file = Vec::new();
        loop {
            let (header, records, more) = match handler(self)? {
                Reply::Whole(response) => return Ok(response),
                Reply::Csv { header, records, more } => (header, records, more),
            };
            if file.is_empty() {
                file = header;
            }
            file.extend(records);
            if !more {
                let name = self.path.split('/').filter(|part| !part.is_empty() && !part.contains('%')).join("-");
                return Ok(download(&format!("shingi-{name}.csv").replace("-.", "."), "text/csv; charset=utf-8", file));
            } else if file.len() > CSV_MEGABYTES * 1_000_000 {
                return Err(Failure::bad(self.lang.pick(
                    format!(
                        "CSVが上限の{CSV_MEGABYTES} MBを超えます。条件を絞るか、shingi コマンドで書き出してください。"
                    ),
                    format!(
                        "The CSV passes the limit of {CSV_MEGABYTES} MB. Narrow it, or export with the shingi command."
                    ),
                )));
            }
            self.page += 1;
        }
    }

    fn fail(&self, Failure { status, mut message }: Failure) -> Response {
        let title = match status {
            StatusCode::NOT_FOUND => self.lang.pick("見つかりません", "Not found"),
            _ if status.is_client_error() => self.lang.pick("入力を確かめてください", "Please check the request"),
            _ => self.lang.pick("処理できませんでした", "That did not work"),
        };
        // The system's own words may name a folder.
        if status.is_server_error() && self.is_read_only() {
            title.clone_into(&mut message);
        }
        if self.format == Format::Json {
            return (status, Json(serde_json::json!({ "error": message }))).into_response();
        }
        (status, Page::new(title).notice(&message).render(self, None).map(Html).unwrap_or(Html(message)))
            .into_response()
    }

    pub fn is_read_only(&self) -> bool {
        self.app.settings.read_only
    }

    pub fn archive(&self) -> Result<Archive> {
        Ok(Archive::open(&self.app.settings.archive)?)
    }

    /// Meetings with their findings. Like everything that the app shows, they name no folder.
    pub fn load(&self, ids: &[MeetingId]) -> Result<Loaded> {
        let mut loaded = self.archive()?.load(ids)?;
        loaded.records.iter_mut().for_each(|record| drop_folders(&mut record.meeting.source));
        loaded.budget.items.iter_mut().for_each(drop_row_folders);
        Ok(loaded)
    }

    /// A part of the path, by its name in the route.
    pub fn segment(&self, name: &str) -> &str {
        self.segments.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    /// The number in the path.
    pub fn id(&self) -> Result<i64> {
        self.segment("id").parse().map_err(|_| self.not_found())
    }

    pub fn not_found(&self) -> Failure {
        Failure::new(
            StatusCode::NOT_FOUND,
            self.lang.pick("このアドレスには何もありません。", "There is nothing at this address."),
        )
    }

    /// Every value of a field, blank ones included.
    pub fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.trim())
    }

    /// A field, unless it is blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.values(name).find(|value| !value.is_empty())
    }

    pub fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        let read = |text: &str| parse(text).map_err(|cause| Failure::bad(format!("{name}={text}: {cause}")));
        self.text(name).map(read).transpose()
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The address of this view, with `extra` fields.
    pub fn url(&self, extra: &[(&str, &str)]) -> String {
        let fields = self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        urls::with_query(&self.path, &fields.chain(extra.iter().copied()).collect_vec())
    }

    pub fn page(&self) -> usize {
        self.page
    }

    /// The address of one page of this view.
    pub fn page_url(&self, page: usize) -> String {
        let number = if page > 1 { page.to_string() } else { String::new() };
        self.url(&[("page", &number), ("format", if self.format == Format::Json { "json" } else { "" })])
    }

    fn window(&self, Paging(page, batch): Paging) -> Range<usize> {
        let size = if self.format == Format::Csv { batch } else { page };
        (self.page - 1) * size..self.page * size
    }

    /// This page's part of `all`, and whether more follow.
    pub fn part<'a, T>(&self, all: &'a [T], paging: Paging) -> (&'a [T], bool) {
        let Range { start, end } = self.window(paging);
        (&all[start.min(all.len())..end.min(all.len())], end < all.len())
    }

    /// As [`Self::part`], for a list from which `fetch` takes a range.
    pub fn fetch<T, E: Into<Failure>>(
        &self,
        paging: Paging,
        fetch: impl FnOnce(Range<usize>) -> std::result::Result<Vec<T>, E>,
    ) -> Result<(Vec<T>, bool)> {
        let window = self.window(paging);
        let mut found = fetch(window.start..window.end + 1).map_err(Into::into)?;
        let more = found.len() > window.len();
        found.truncate(window.len());
        Ok((found, more))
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

    /// The page of this site that the field `name` leads to.
    pub fn local_url(&self, name: &str) -> Option<&str> {
        let is_plain = |url: &&str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        self.text(name).filter(|url| url.starts_with('/') && !url.starts_with("//")).filter(is_plain)
    }

    /// Ends a form by going to its `next` field, or else to `otherwise`.
    pub fn go_on(&self, otherwise: &str) -> Result<Reply> {
        Ok(Reply::Whole(Redirect::to(self.local_url("next").unwrap_or(otherwise)).into_response()))
    }
}

/// A file to save. Its `name` is ours, never the user's.
pub(crate) fn download(name: &str, kind: &str, content: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{}\"", urls::segment(name));
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &disposition)], content).into_response()
}

pub(crate) fn drop_folders(path: &mut String) {
    *path = file_name(path).to_owned();
}

pub(crate) fn drop_row_folders(item: &mut BudgetItem) {
    drop_folders(&mut item.source.file);
}
