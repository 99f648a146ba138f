//! The frame of every page, and the forms and tables that many have.

use std::fmt::Display;

use askama::Template;
use shingi_report::Lang;

use crate::failure::Result;
use crate::visit::Visit;

const SECTIONS: [(&str, &str, &str); 9] = [
    ("/", "shingi", "shingi"),
    ("/search", "検索", "Search"),
    ("/meetings", "会議", "Meetings"),
    ("/members", "発言者", "Speakers"),
    ("/rows", "予算項目", "Budget rows"),
    ("/bills", "議案", "Bills"),
    ("/ask", "答弁を探す", "Ask"),
    ("/verify", "主張を確かめる", "Check a claim"),
    ("/corrections", "修正", "Corrections"),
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
    Notice(String),
    Html(String),
}

#[derive(Template)]
#[template(path = "page.html")]
struct Frame<'a> {
    page: &'a Page,
    visit: &'a Visit,
    lang: Lang,
    /// Whether another page follows; `None` where there are no rows to page or download.
    more: Option<bool>,
}

impl Frame<'_> {
    fn data_url(&self, format: &str) -> String {
        let is_paged = format == "json" && self.visit.page() > 1;
        let page = if is_paged { self.visit.page().to_string() } else { String::new() };
        self.visit.url(&[("page", &page), ("format", format)])
    }

    fn is_here(&self, url: &str) -> bool {
        url.split('?').next() == Some(self.visit.path())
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

    pub fn note_if(self, is_due: bool, text: &str) -> Self {
        if is_due { self.note(text) } else { self }
    }

    pub fn notice(self, text: &str) -> Self {
        self.block(Block::Notice(text.to_owned()))
    }

    /// Adds parts. Only a template can, since only it has escaped its text.
    pub fn with(self, parts: impl IntoIterator<Item = impl Template>) -> Result<Self> {
        parts.into_iter().try_fold(self, |page, part| Ok(page.block(Block::Html(part.render()?))))
    }

    pub fn render(&self, visit: &Visit, more: Option<bool>) -> askama::Result<String> {
        Frame { page: self, visit, lang: visit.lang, more }.render()
    }
}

/// A form that narrows a view, and shows the values it was sent.
#[derive(Template)]
#[template(path = "filters.html")]
pub(crate) struct Filters<'a> {
    pub visit: &'a Visit,
    pub action: &'a str,
    pub button: &'static str,
    pub fields: Vec<Field>,
    /// Folded away until one of them is used.
    pub further: Vec<Field>,
}

impl<'a> Filters<'a> {
    pub fn new(visit: &'a Visit, fields: Vec<Field>) -> Self {
        Self {
            visit, action: visit.path(), button: visit.lang.pick("絞り込む", "Filter"), fields, further: Vec::new()
        }
    }

    fn value(&self, field: &Field) -> &str {
        self.visit.text(field.name).unwrap_or_default()
    }

    fn is_unfolded(&self) -> bool {
        self.further.iter().any(|field| !self.value(field).is_empty())
    }
}

#[derive(Default)]
pub(crate) struct Field {
    pub name: &'static str,
    pub label: &'static str,
    /// The `type` of its input.
    pub kind: &'static str,
    pub example: &'static str,
    /// Values with their labels, which make it a menu.
    pub options: Vec<(&'static str, String)>,
}

impl Field {
    pub fn text(name: &'static str, label: &'static str) -> Self {
        Self { name, label, kind: "text", ..Self::default() }
    }

    /// The main field, `q`.
    pub fn words(label: &'static str, example: &'static str) -> Self {
        Self { kind: "search", example, ..Self::text("q", label) }
    }

    pub fn menu(name: &'static str, label: &'static str, options: Vec<(&'static str, String)>) -> Self {
        Self { options, ..Self::text(name, label) }
    }
}

#[derive(Template)]
#[template(path = "table.html")]
pub(crate) struct Table {
    headings: Vec<&'static str>,
    lines: Vec<Vec<Cell>>,
    /// What stands in place of no lines.
    empty: &'static str,
}

impl Table {
    /// `headings` are in Japanese and English.
    pub fn new<const N: usize>(
        lang: Lang,
        headings: [(&'static str, &'static str); N],
        lines: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        Self {
            headings: headings.map(|(japanese, english)| lang.pick(japanese, english)).into(),
            lines: lines.into_iter().map(Vec::from).collect(),
            empty: lang.pick("該当するものはありません。", "There are none."),
        }
    }
}

#[derive(Default)]
pub(crate) struct Cell {
    text: String,
    href: Option<String>,
    /// Small print under the text.
    note: String,
    class: &'static str,
    /// A rendered template after the text.
    html: String,
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    pub fn maybe(text: Option<impl Display>) -> Self {
        text.map_or_else(Self::default, Self::text)
    }

    pub fn number(number: impl Display) -> Self {
        Self::text(number).class("number")
    }

    pub fn part(part: impl Template) -> askama::Result<Self> {
        Ok(Self { html: part.render()?, ..Self::default() })
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn link(self, href: impl Into<Option<String>>) -> Self {
        Self { href: href.into(), ..self }
    }

    pub fn note(self, note: Option<impl Display>) -> Self {
        Self { note: note.map(|note| note.to_string()).unwrap_or_default(), ..self }
    }
}

/// A button that posts hidden fields.
#[derive(Template)]
#[template(path = "button.html")]
pub(crate) struct Button {
    pub action: String,
    pub label: &'static str,
    pub fields: Vec<(&'static str, String)>,
    /// If there is one, the button is folded away under it.
    pub warning: Option<&'static str>,
}
