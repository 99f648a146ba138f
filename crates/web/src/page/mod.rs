//! The frame of every page.

mod forms;
mod table;

use askama::Template;
pub(crate) use forms::{Button, Field, Filters};
use shingi_report::Lang;
pub(crate) use table::{Cell, Table};

use crate::failure::Result;
use crate::request::Request;

const SECTIONS: [(&str, &str, &str); 12] = [
    ("/", "shingi", "shingi"),
    ("/search", "検索", "Search"),
    ("/meetings", "会議", "Meetings"),
    ("/members", "発言者", "Speakers"),
    ("/rows", "予算項目", "Budget rows"),
    ("/budgets", "予算書", "Budgets"),
    ("/bills", "議案", "Bills"),
    ("/promises", "約束", "Promises"),
    ("/ask", "答弁を探す", "Ask"),
    ("/verify", "主張を確かめる", "Check a claim"),
    ("/corrections", "修正", "Corrections"),
    ("/bin", "ごみ箱", "Bin"),
];

/// The words of a link, and where it leads.
pub(crate) type Link = (String, String);

#[derive(Default)]
pub(crate) struct Page {
    title: String,
    /// What the page belongs to, or leads on to.
    links: Vec<Link>,
    tabs: Vec<Link>,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Note(String),
    /// What a form has just done.
    Done(String),
    Html(String),
}

#[derive(Template)]
#[template(path = "page.html")]
struct Frame<'a> {
    page: &'a Page,
    request: &'a Request,
    lang: Lang,
    /// Whether another page follows; `None` where there are no rows to page or download.
    more: Option<bool>,
}

impl Frame<'_> {
    fn data_url(&self, format: &str) -> String {
        let is_paged = format == "json" && self.request.page() > 1;
        let page = if is_paged { self.request.page().to_string() } else { String::new() };
        self.request.url(&[("page", &page), ("format", format)])
    }

    fn is_here(&self, url: &str) -> bool {
        url.split('?').next() == Some(self.request.path())
    }
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn link(mut self, words: impl Into<String>, url: impl Into<String>) -> Self {
        self.links.push((words.into(), url.into()));
        self
    }

    pub fn tabs(self, tabs: impl IntoIterator<Item = Link>) -> Self {
        Self { tabs: tabs.into_iter().collect(), ..self }
    }

    fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn heading(self, text: &str) -> Self {
        self.block(Block::Heading(text.to_owned()))
    }

    pub fn note(self, text: &str) -> Self {
        self.block(Block::Note(text.to_owned()))
    }

    pub fn done(self, text: Option<String>) -> Self {
        text.into_iter().fold(self, |page, text| page.block(Block::Done(text)))
    }

    pub fn note_if(self, is_due: bool, text: &str) -> Self {
        if is_due { self.note(text) } else { self }
    }

    /// Adds parts. Only a template can, since only it has escaped its text.
    pub fn with(self, parts: impl IntoIterator<Item = impl Template>) -> Result<Self> {
        parts.into_iter().try_fold(self, |page, part| Ok(page.block(Block::Html(part.render()?))))
    }

    pub fn render(&self, request: &Request, more: Option<bool>) -> askama::Result<String> {
        Frame { page: self, request, lang: request.lang, more }.render()
    }
}
