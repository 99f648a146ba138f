//! One request: its fields, its address and its archive.

use std::cell::OnceCell;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use itertools::Itertools;
use shingi_archive::{Archive, Loaded, MeetingId};
use shingi_core::BudgetItem;
use shingi_report::{Lang, file_name};

use crate::app::App;
use crate::failure::{Failure, Result};
use crate::urls;

pub(crate) type Fields = Vec<(String, String)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Html,
    Json,
    Csv,
}

pub(crate) struct Request {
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
    /// With the warning to show if its findings are not all current.
    archive: OnceCell<(Archive, Option<String>)>,
}

impl Request {
    pub fn new(app: Arc<App>, uri: &Uri, segments: Fields, fields: Fields) -> Self {
        let (lang, path) = (app.settings.lang, uri.path().to_owned());
        Self { app, lang, path, segments, fields, format: Format::Html, page: 1, archive: OnceCell::new() }
    }

    /// Must come before any other use of the fields.
    pub fn take_format_and_page(&mut self) -> Result<()> {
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

    pub fn format(&self) -> Format {
        self.format
    }

    /// Goes on to the next batch of a download.
    pub fn advance(&mut self) {
        self.page += 1;
    }

    pub fn is_read_only(&self) -> bool {
        self.app.settings.read_only
    }

    /// Whether the answer is a page, and not data.
    pub fn is_page(&self) -> bool {
        self.format == Format::Html
    }

    pub fn archive(&self) -> Result<&Archive> {
        if let Some((archive, _)) = self.archive.get() {
            return Ok(archive);
        }
        let archive = self.app.connect()?;
        let warning = self.app.keep_current(&archive, self.is_page())?;
        Ok(&self.archive.get_or_init(|| (archive, warning)).0)
    }

    pub fn staleness(&self) -> Option<&str> {
        self.archive.get()?.1.as_deref()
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
    pub fn id<T: FromStr>(&self) -> Result<T> {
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

    /// As [`Self::parsed`], for a field that the app's own forms always send.
    pub fn required<T, E: Display>(&self, name: &str, parse: impl Fn(&str) -> std::result::Result<T, E>) -> Result<T> {
        let parsed = self.text(name).and_then(|text| parse(text).ok());
        parsed.ok_or_else(|| Failure::malformed(format!("`{name}` is missing or not valid")))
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

    /// The page of this site that the field `name` leads to.
    pub fn local_url(&self, name: &str) -> Option<&str> {
        let is_plain = |url: &&str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        self.text(name).filter(|url| url.starts_with('/') && !url.starts_with("//")).filter(is_plain)
    }
}

pub(crate) fn drop_folders(path: &mut String) {
    *path = file_name(path).to_owned();
}

pub(crate) fn drop_row_folders(item: &mut BudgetItem) {
    drop_folders(&mut item.source.file);
}
