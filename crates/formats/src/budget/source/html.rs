//! The tables of a web page.

use scraper::{ElementRef, Html, Node};

use super::{Filled, Origin, Row, Sheet, repeats_down};
use crate::Problem;
use crate::nesting::{MAX_NESTING, nests_past_limit};

/// About what a cell and its text take in the parser's tree.
const PARSED_CELL_BYTES: usize = 400;
/// Browsers let a cell span no more columns.
const WIDEST_SPAN: usize = 1000;
/// Elements whose text stands on lines of its own.
const BLOCKS: [&str; 15] =
    ["br", "p", "div", "li", "title", "caption", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd", "tr"];
/// Elements whose text is not part of the content.
const UNREAD: [&str; 8] = ["script", "style", "template", "noscript", "rt", "rp", "nav", "select"];

/// One `<table>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HtmlTable {
    /// Its attributes.
    pub attributes: Vec<(String, String)>,
    /// The text since the previous table, and its own caption, a block to a line.
    pub before: String,
    /// Its cells as written, row by row.
    pub rows: Vec<Vec<HtmlCell>>,
}

/// One `<td>` or `<th>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HtmlCell {
    /// Its text, a block to a line.
    pub text: String,
    /// The rows it spans.
    pub rowspan: usize,
    /// The columns it spans.
    pub colspan: usize,
}

impl HtmlTable {
    /// The value of an attribute.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The text of each cell in its true column. A cell that spans columns stands in the first; one
    /// that spans rows stands in each, unless it is a figure.
    pub fn grid(&self) -> Vec<Vec<String>> {
        self.spread().map(|texts| texts.into_iter().map(str::to_owned).collect()).collect()
    }

    fn spread(&self) -> impl Iterator<Item = Vec<&str>> {
        // For each column, the row at which it is free again, and its text until then.
        let mut held: Vec<(usize, &str)> = Vec::new();
        self.rows.iter().enumerate().map(move |(index, row)| {
            let mut texts: Vec<&str> =
                held.iter().map(|&(until, text)| if until > index { text } else { "" }).collect();
            let mut column = 0;
            for cell in row {
                column += held[column..].iter().take_while(|&&(until, _)| until > index).count();
                let end = column + cell.colspan;
                held.resize(held.len().max(end), (0, ""));
                texts.resize(held.len(), "");
                held[column..end].fill((index + cell.rowspan, ""));
                held[column].1 = if cell.rowspan > 1 && repeats_down(&cell.text) { &cell.text } else { "" };
                texts[column] = &cell.text;
                column = end;
            }
            texts
        })
    }
}

/// The tables of a page, in order. One that only lays out other tables is not among them, unless
/// it has a `data-` attribute.
pub fn tables(html: &str) -> Result<Vec<HtmlTable>, Problem> {
    Ok(tables_and_rest(html)?.0)
}

/// The tables, and the text after the last.
fn tables_and_rest(html: &str) -> Result<(Vec<HtmlTable>, String), Problem> {
    if nests_past_limit(html) {
        return Err(Problem::PastLimit {
            what: "the nesting of the page's elements",
            limit: format!("{MAX_NESTING} levels"),
        });
    }
    // The parsed page is many times the size of its text, so its rows and cells are counted first.
    let tags = |names: &[&str]| {
        let is_named =
            |tag: &&str| names.iter().any(|name| tag.get(..2).is_some_and(|tag| tag.eq_ignore_ascii_case(name)));
        html.split('<').filter(is_named).count()
    };
    let mut written = Filled::default();
    written.add_rows(tags(&["tr"]))?;
    written.add(0, tags(&["td", "th"]) * PARSED_CELL_BYTES)?;
    let document = Html::parse_document(html);
    let mut tables = Vec::new();
    let mut before = String::new();
    walk(document.root_element(), &mut before, &mut |element, before| {
        let is_table = |element: ElementRef<'_>| element.value().name() == "table";
        if !is_table(element) {
            return false;
        }
        let is_layout = element.descendent_elements().skip(1).any(is_table);
        if !is_layout || element.value().attrs().any(|(name, _)| name.starts_with("data-")) {
            tables.push(table(element, &std::mem::take(before)));
        }
        !is_layout
    });
    // One row of wide spans could pass the limit before it is counted.
    let widths = tables.iter().flat_map(|table| &table.rows).map(|row| row.iter().map(|cell| cell.colspan).sum());
    Filled::default().add(widths.max().unwrap_or(0), 0)?;
    let mut filled = Filled::default();
    for texts in tables.iter().flat_map(HtmlTable::spread) {
        filled.add(texts.len(), texts.iter().map(|text| text.len()).sum())?;
    }
    Ok((tables, trim_lines(&before)))
}

pub(in crate::budget) fn sheets(html: &str) -> Result<Vec<Sheet>, Problem> {
    let sheet = |(table, number): (HtmlTable, usize)| Sheet {
        origin: Origin::Table(number),
        captions: table.before.lines().map(str::to_owned).collect(),
        rows: table.spread().zip(1..).map(|(cells, number)| Row::new(number, cells.into_iter())).collect(),
    };
    let (tables, rest) = tables_and_rest(html)?;
    let rest = Sheet::after_tables(rest.lines().map(str::to_owned).collect());
    Ok(tables.into_iter().zip(1..).map(sheet).chain([rest]).collect())
}

fn table(element: ElementRef<'_>, before: &str) -> HtmlTable {
    let parts = || element.child_elements();
    let captions = parts().filter(|part| part.value().name() == "caption").map(text);
    let rows = parts().flat_map(|group| group.child_elements()).filter(|row| row.value().name() == "tr");
    HtmlTable {
        attributes: element.value().attrs().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        before: trim_lines(&captions.fold(before.to_owned(), |before, caption| format!("{before}\n{caption}"))),
        rows: rows
            .map(|row| {
                row.child_elements().filter(|cell| matches!(cell.value().name(), "td" | "th")).map(cell).collect()
            })
            .collect(),
    }
}

fn cell(element: ElementRef<'_>) -> HtmlCell {
    let span = |name: &str| -> usize {
        element.attr(name).and_then(|span| span.trim().parse::<u16>().ok()).map_or(1, |span| span.max(1).into())
    };
    HtmlCell { text: text(element), rowspan: span("rowspan"), colspan: span("colspan").min(WIDEST_SPAN) }
}

fn text(element: ElementRef<'_>) -> String {
    let mut text = String::new();
    walk(element, &mut text, &mut |_, _| false);
    trim_lines(&text)
}

/// Full-width and no-break spaces stay, since pages indent rows with them.
fn trim_lines(text: &str) -> String {
    itertools::join(text.lines().map(str::trim_ascii).filter(|line| !line.trim().is_empty()), "\n")
}

/// Appends the text under `root` to `text`, but for the elements that `takes` claims.
fn walk(root: ElementRef<'_>, text: &mut String, takes: &mut dyn FnMut(ElementRef<'_>, &mut String) -> bool) {
    // `None` stands for the end of a block.
    let mut pending = vec![Some(*root)];
    while let Some(step) = pending.pop() {
        let Some(node) = step else {
            text.push('\n');
            continue;
        };
        if let Node::Text(words) = node.value() {
            text.extend(words.chars().map(|c| if c.is_ascii_whitespace() { ' ' } else { c }));
        }
        let Some(element) = ElementRef::wrap(node) else { continue };
        if UNREAD.contains(&element.value().name()) || takes(element, text) {
            continue;
        }
        if BLOCKS.contains(&element.value().name()) {
            text.push('\n');
            pending.push(None);
        }
        pending.extend(node.children().rev().map(Some));
    }
}
