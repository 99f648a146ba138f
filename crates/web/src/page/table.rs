//! Lists with columns.

use std::fmt::Display;

use askama::Template;
use shingi_report::Lang;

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
    /// What a link to its line ends in.
    id: Option<String>,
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

    pub fn id(self, id: impl Display) -> Self {
        Self { id: Some(id.to_string()), ..self }
    }

    pub fn link(self, href: impl Into<Option<String>>) -> Self {
        Self { href: href.into(), ..self }
    }

    pub fn note(self, note: Option<impl Display>) -> Self {
        Self { note: note.map(|note| note.to_string()).unwrap_or_default(), ..self }
    }
}
