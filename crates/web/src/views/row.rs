//! Budget rows, and one of them over the years.

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use shingi_archive::{Loaded, RowHistory, RowName, RowScope};
use shingi_core::{BudgetItem, BudgetSide, FiscalYear, Stage, Yen};
use shingi_findings::rows::AmountRow;
use shingi_money::{Mention, Role};
use shingi_report::html::{RoleBar, RowSection, count_roles};
use shingi_report::{Lang, Report};

use super::name_part;
use crate::failure::Result;
use crate::links::PageLinks;
use crate::page::{Cell, Field, Filters, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::{Request, drop_row_folders};
use crate::urls;

/// A budget row as a flat record.
#[derive(Serialize)]
pub(super) struct BudgetRow<'a> {
    id: &'a str,
    name: &'a str,
    path: &'a [String],
    government: Option<&'a str>,
    year: Option<FiscalYear>,
    stage: Stage,
    side: BudgetSide,
    yen: Option<Yen>,
    last_year: Option<Yen>,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mentions: Option<usize>,
}

impl<'a> BudgetRow<'a> {
    pub fn new(item: &'a BudgetItem, mentions: impl Into<Option<usize>>) -> Self {
        let BudgetItem { ref id, ref name, ref path, year, stage, side, yen, last_year, .. } = *item;
        let (government, source) = (item.government.name.as_deref(), item.source.to_string());
        Self { id, name, path, government, year, stage, side, yen, last_year, source, mentions: mentions.into() }
    }
}

/// Whose budget a row is in, and which.
pub(super) fn edition(lang: Lang, item: &BudgetItem) -> String {
    format!(
        "{} {}",
        item.government.name.as_deref().unwrap_or_default(),
        lang.edition(item.year, item.stage, item.side)
    )
}

fn yen_cell(lang: Lang, yen: Option<Yen>) -> Cell {
    Cell::maybe(yen.map(|yen| lang.yen(yen))).class("number")
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, archive) = (request.lang, request.archive()?);
    let budget = request.parsed("budget", str::parse)?;
    let scope = budget.map_or(RowScope::All, RowScope::Budget);
    let (mut entries, more) = request.fetch(Paging::ROWS, |wanted| archive.rows(&name_part(request), scope, wanted))?;
    entries.iter_mut().for_each(|entry| drop_row_folders(&mut entry.item));
    let rows = entries.iter().map(|entry| BudgetRow::new(&entry.item, entry.mentions as usize));
    request.reply(&rows.collect_vec(), more, || {
        let lines = entries.iter().map(|entry| {
            let item = &entry.item;
            let name = Cell::text(&item.name).link(urls::row(&RowName::of(item), "")).note(Some(item.path.join(" › ")));
            [name, Cell::text(edition(lang, item)), yen_cell(lang, item.yen), Cell::number(entry.mentions)]
        });
        let headings = [("予算項目", "Row"), ("予算書", "Budget"), ("予算額", "Figure"), ("言及", "Mentions")];
        let files = super::budget::entries(request)?;
        let count: u32 = files.iter().filter(|file| budget.is_none_or(|id| id == file.id)).map(|file| file.rows).sum();
        let names = files.iter().map(|file| {
            (
                file.id.to_string(),
                format!("{} {} {}", file.governments.join(" "), file.years.iter().join(" "), file.file),
            )
        });
        let menu = [(String::new(), lang.pick("すべて", "All").to_owned())].into_iter().chain(names);
        let fields = vec![
            Field::words(lang.pick("名前", "Name"), ""),
            Field::menu("budget", lang.pick("予算書", "Budget"), menu),
        ];
        Page::new(lang.pick(format!("予算項目（全{count}件）"), format!("Budget rows ({count} in all)")))
            .with([Filters::new(request, fields)])?
            .with([Table::new(lang, headings, lines)])
    })
}

/// The figure of one budget.
struct Figure {
    year: Option<FiscalYear>,
    stage: Stage,
    side: BudgetSide,
    yen: Option<Yen>,
    /// It is the "last year" column of the next budget.
    is_inferred: bool,
}

type RoleCounts = Vec<(Role, usize)>;

#[derive(Template)]
#[template(path = "years.html")]
struct Charts {
    lang: Lang,
    figures: Vec<Figure>,
    /// For each calendar year, how many amounts were spoken in each role.
    debate: Vec<(Option<i16>, RoleCounts)>,
}

fn total(parts: &[(Role, usize)]) -> usize {
    parts.iter().map(|(_, count)| count).sum()
}

impl Charts {
    fn new(lang: Lang, RowHistory { items, meetings }: &RowHistory) -> Self {
        let mut figures = Vec::new();
        for &BudgetItem { year, stage, side, yen, last_year, .. } in items {
            let before = year.map(|year| FiscalYear(year.0 - 1));
            let is_stored = items.iter().any(|other| (other.year, other.stage) == (before, stage));
            if stage == Stage::Initial && last_year.is_some() && !is_stored {
                figures.push(Figure { year: before, stage, side, yen: last_year, is_inferred: true });
            }
            figures.push(Figure { year, stage, side, yen, is_inferred: false });
        }
        let by_year = meetings.iter().rev().chunk_by(|(meeting, _)| meeting.date.map(|date| date.year()));
        let debate = by_year
            .into_iter()
            .map(|(year, meetings)| (year, count_roles(meetings.flat_map(|(_, roles)| roles).copied())));
        Self { lang, figures, debate: debate.collect() }
    }

    fn percent(&self, yen: Option<Yen>) -> String {
        let largest = self.figures.iter().filter_map(|figure| figure.yen).map(|yen| yen.0).fold(1, i64::max);
        format!("{:.1}", yen.map_or(0.0, |yen| 100.0 * yen.0.max(0) as f64 / largest as f64))
    }

    fn has_inferred(&self) -> bool {
        self.figures.iter().any(|figure| figure.is_inferred)
    }

    fn bar<'a>(&self, parts: &'a [(Role, usize)]) -> RoleBar<'a> {
        RoleBar { lang: self.lang, parts, scale: self.debate.iter().map(|(_, parts)| total(parts)).fold(1, usize::max) }
    }

    fn roles(&self) -> impl Iterator<Item = Role> {
        self.debate.iter().flat_map(|(_, parts)| parts).map(|&(role, _)| role).sorted().dedup()
    }
}

fn history(request: &Request) -> Result<(RowName, RowHistory)> {
    let name = RowName {
        id: request.text("id").unwrap_or_default().to_owned(),
        name: request.segment("name").to_owned(),
        government: request.text("government").map(str::to_owned),
        year: super::year(request, "year")?,
    };
    let mut history = request.archive()?.row_history(&name)?;
    history.items.iter_mut().for_each(drop_row_folders);
    Ok((name, history))
}

fn page(lang: Lang, name: &RowName, history: &RowHistory) -> Result<Page> {
    let government = history.items[0].government.name.as_ref().map(|name| format!("（{name}）")).unwrap_or_default();
    let tabs = [("", lang.pick("発言と質疑", "The debate")), ("/years", lang.pick("年度ごとの額", "The figures"))];
    Page::new(format!("{}{government}", name.name))
        .link(
            lang.pick("この名前を含む発言を検索", "Search speeches for its name"),
            urls::with_query("/search", &[("q", &name.name)]),
        )
        .tabs(tabs.map(|(tab, words)| (words.to_owned(), urls::row(name, tab))))
        .with([Charts::new(lang, history)])
}

pub(crate) fn debate(request: &Request) -> Result<Reply> {
    let (lang, (name, history)) = (request.lang, history(request)?);
    let (meetings, more) = request.part(&history.meetings, Paging::MEETINGS);
    let Loaded { records, budget, .. } = request.load(&meetings.iter().map(|(meeting, _)| meeting.id).collect_vec())?;
    let is_ours = budget.items.iter().map(|item| history.items.contains(item)).collect_vec();
    let rows = records.iter().flat_map(|record| {
        let is_linked = |mention: &&Mention| mention.link.is_some_and(|link| is_ours[link.item]);
        AmountRow::marked(record, &record.findings.mentions.iter().filter(is_linked).cloned().collect_vec(), &budget)
    });
    request.reply(&rows.collect_vec(), more, || {
        let links = PageLinks::new(request, None);
        let mut discussed = Report { records: &records, budget: &budget, notices: &[], lang }.discussed_rows();
        discussed.retain(|row| is_ours[row.index]);
        discussed.sort_by_key(|row| std::cmp::Reverse(row.item.year));
        let none = lang.pick("この項目に対応づけられた金額はありません。", "No amount is linked to this row.");
        page(lang, &name, &history)?
            .note(if discussed.is_empty() { none } else { lang.other_figure_note() })
            .with(discussed.iter().map(|row| RowSection::new(row, links.style(&budget))))
    })
}

pub(crate) fn years(request: &Request) -> Result<Reply> {
    let (lang, (name, history)) = (request.lang, history(request)?);
    request.reply(&history.items.iter().map(|item| BudgetRow::new(item, None)).collect_vec(), false, || {
        let lines = history.items.iter().map(|item| {
            let budget = Cell::text(edition(lang, item)).note(Some(item.path.join(" › ")));
            [budget, yen_cell(lang, item.yen), yen_cell(lang, item.last_year), Cell::text(lang.source(&item.source))]
        });
        let headings = [("予算書", "Budget"), ("予算額", "Figure"), ("前年度", "Last year"), ("出典", "Source")];
        page(lang, &name, &history)?.with([Table::new(lang, headings, lines)])
    })
}
