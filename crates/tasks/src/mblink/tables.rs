//! `*_Budgets.html` files. Their tables were converted from PDF and have no one layout, so each
//! label in them is taken as a row of its own, with the figures that follow it.

use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::text::{Script, fold};
use shingi_core::{Budget, BudgetItem, FiscalYear, Yen, amount, numeral};
use shingi_formats::budget::html::{self, HtmlTable};
use shingi_formats::files;

use crate::TaskError;

/// A label with more characters, or with more hiragana, describes a row rather than names it.
const LONGEST_NAME: usize = 30;
const MOST_HIRAGANA: usize = 3;

/// The city and year in an id such as `otaru_h31-tab128` or `otaru_r01-02-sent7`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Edition(Option<(String, FiscalYear)>);

impl Edition {
    pub(super) fn of(id: &str) -> Self {
        let parts = id.split('-').next().and_then(|prefix| prefix.rsplit_once('_'));
        // One official file leaves the era out.
        let year = |year: &str| FiscalYear::parse(year).or_else(|| FiscalYear::parse(&format!("R{year}")));
        Self(parts.and_then(|(city, era)| Some((city.to_lowercase(), year(era)?))))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |(city, year)| write!(out, "{city} {}", year.0))
    }
}

/// The tables of every budget given.
pub(crate) struct Tables(pub(crate) Vec<Volume>);

/// The tables of one city and year.
#[derive(Default)]
pub(crate) struct Volume {
    edition: Edition,
    pub(crate) tables: Vec<MarkedTable>,
    /// The rows of all tables. A row's id is its table's.
    pub(crate) budget: Budget,
}

/// A table that a sentence can be linked to.
pub(crate) struct MarkedTable {
    pub(crate) id: String,
    /// All its cells.
    pub(crate) text: String,
}

impl Tables {
    pub(super) fn read(paths: &[PathBuf]) -> Result<Self, TaskError> {
        if paths.is_empty() {
            return Err(TaskError::Usage("`mblink` links to the tables of a page: give it with --budget".to_owned()));
        }
        let pages: Vec<_> = files::expand(paths)?.par_iter().map(|path| read_page(path)).collect();
        let mut volumes: Vec<Volume> = Vec::new();
        for page in pages {
            for (table, rows) in page? {
                let edition = Edition::of(&table.id);
                let at = volumes.iter().position(|volume| volume.edition == edition).unwrap_or_else(|| {
                    volumes.push(Volume { edition, ..Volume::default() });
                    volumes.len() - 1
                });
                volumes[at].tables.push(table);
                volumes[at].budget.items.extend(rows);
            }
        }
        Ok(Self(volumes))
    }

    /// The position of the volume that `sentence` is to be linked to.
    pub(crate) fn position(&self, sentence: &str) -> Result<usize, TaskError> {
        let edition = Edition::of(sentence);
        let is_only = matches!(&self.0[..], [only] if only.edition.0.is_none() || edition.0.is_none());
        let found = self.0.iter().position(|volume| is_only || volume.edition == edition);
        found.ok_or_else(|| TaskError::Usage(format!("no --budget has tables of the city and year of {sentence}")))
    }
}

/// The marked tables of one file, each with its rows.
fn read_page(path: &Path) -> Result<Vec<(MarkedTable, Vec<BudgetItem>)>, TaskError> {
    let tables = html::tables(&files::load_text(path)?).map_err(|problem| TaskError::file(path, problem))?;
    let marked = tables.iter().filter_map(|table| {
        let id = table.attribute("data-mblink-table-id")?;
        let text = table.rows.iter().flatten().map(|cell| &cell.text).join("。");
        Some((MarkedTable { id: id.to_owned(), text }, items(id, table)))
    });
    let marked = marked.collect_vec();
    if marked.is_empty() {
        return Err(TaskError::file(path, "it has no <table data-mblink-table-id>"));
    }
    Ok(marked)
}

fn items(id: &str, table: &HtmlTable) -> Vec<BudgetItem> {
    let heading = table.before.lines().next_back().map(fold).unwrap_or_default();
    // Budget books count in thousands unless they say otherwise.
    let unit = if heading.contains("単位:円") { 1 } else { 1000 };
    let mut items: Vec<BudgetItem> = Vec::new();
    for row in table.grid() {
        let first = items.len();
        for line in row.iter().flat_map(|cell| cell.lines()).map(fold) {
            let (label, figure) = split_figure(&line, unit);
            let open = items[first..].last_mut();
            match open {
                Some(item) if !label.contains(char::is_alphabetic) => match item.yen {
                    None => item.yen = figure,
                    Some(_) => item.last_year = item.last_year.or(figure),
                },
                Some(item) if figure.is_none() && is_prose(label) => {
                    item.description.get_or_insert_default().push_str(label)
                }
                _ if label.contains(char::is_alphabetic) => {
                    let above = items.get(first).map(|item| item.name.clone());
                    let path = [heading.clone()].into_iter().chain(above).collect();
                    let name = label.to_owned();
                    items.push(BudgetItem {
                        id: id.to_owned(),
                        name,
                        path,
                        yen: figure,
                        linkable: true,
                        ..Default::default()
                    });
                }
                _ => {}
            }
        }
    }
    items
}

/// The words of a line, and the sum that ends it.
fn split_figure(line: &str, unit: i64) -> (&str, Option<Yen>) {
    let in_yen = amount::amounts(line).pop().filter(|amount| amount.span.end == line.len() && amount.yen.is_some());
    let bare = || {
        let number = numeral::number_before(line).filter(|_| line.ends_with(|c: char| c.is_ascii_digit()))?;
        Some((number.span.start, number.value.integer().and_then(|count| count.checked_mul(unit)).map(Yen)))
    };
    let (end, yen) = in_yen.map(|amount| (amount.span.start, amount.yen)).or_else(bare).unwrap_or((line.len(), None));
    (&line[..end], yen)
}

fn is_prose(label: &str) -> bool {
    let hiragana = label.chars().filter(|&c| Script::of(c) == Script::Hiragana);
    label.chars().count() > LONGEST_NAME || hiragana.count() > MOST_HIRAGANA
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_year_is_one_edition() {
        assert_eq!(Edition::of("midori_r01-02-sent7"), Edition::of("midori_h31-tab128"));
        assert_eq!(Edition::of("midori_02-01-sent3").to_string(), "midori 2020");
    }

    #[test]
    fn labels_take_the_figures_that_follow_them() {
        let page =
            "<table><tr><td>3 道 路 維 持 費<td>64,000<td>70,000<td>除雪対策事業 1,200<br>街灯修繕 30万円</table>";
        let rows =
            items("t", &html::tables(page).unwrap()[0]).into_iter().map(|row| (row.name, row.yen, row.last_year));
        let expected = [
            ("3道路維持費".to_owned(), Some(Yen(64_000_000)), Some(Yen(70_000_000))),
            ("除雪対策事業".to_owned(), Some(Yen(1_200_000)), None),
            ("街灯修繕".to_owned(), Some(Yen(300_000)), None),
        ];
        assert_eq!(rows.collect_vec(), expected);
    }
}
