//! The budget files.

use itertools::Itertools;
use shingi_archive::{BudgetEntry, BudgetTotal, ItemId};
use shingi_report::Lang;
use shingi_report::html::Notices;

use super::item;
use crate::failure::Result;
use crate::page::{Cell, Page, Table};
use crate::paging::Paging;
use crate::reply::Reply;
use crate::request::{Request, drop_folders};
use crate::urls;

/// The most totals of one budget that a list shows.
const TOTALS_SHOWN: usize = 4;

fn what(lang: Lang, total @ BudgetTotal { government, year, side, stage, .. }: &BudgetTotal) -> String {
    let government = (!government.is_unknown()).then(|| government.to_string());
    government
        .into_iter()
        .chain(total.special_account().map(str::to_owned))
        .chain([lang.edition(*year, *stage, *side)])
        .join(" ")
}

fn sum(lang: Lang, total: &BudgetTotal) -> String {
    let doubt = lang.pick(
        "（読み取った行の和。ファイルに書かれた総額と合いません）",
        " (the rows read; the file states another total)",
    );
    lang.yen(total.yen) + if total.is_doubtful { doubt } else { "" }
}

fn units(lang: Lang, budget: &BudgetEntry) -> String {
    if budget.units.is_empty() {
        lang.pick("記録なし", "not recorded").to_owned()
    } else {
        budget.units.join("、")
    }
}

/// Its first totals in words, each with its unit.
pub(crate) fn totals(lang: Lang, budget: &BudgetEntry) -> Vec<String> {
    let unit = lang.pick(format!("（単位：{}）", units(lang, budget)), format!(" (unit: {})", units(lang, budget)));
    budget
        .totals
        .iter()
        .take(TOTALS_SHOWN)
        .map(|total| format!("{} {}{unit}", what(lang, total), sum(lang, total)))
        .collect()
}

pub(super) fn entries(request: &Request) -> Result<Vec<BudgetEntry>> {
    let mut all = request.archive()?.budgets()?;
    all.iter_mut().for_each(|budget| drop_folders(&mut budget.file));
    Ok(all)
}

fn rows_url(budget: &BudgetEntry) -> String {
    format!("/rows?budget={}", budget.id)
}

pub(crate) fn all(request: &Request) -> Result<Reply> {
    let (lang, all) = (request.lang, entries(request)?);
    let (shown, more) = request.part(&all, Paging::ROWS);
    request.reply(shown, more, || {
        let unknown =
            |words: String| if words.is_empty() { lang.pick("未設定", "Not set").to_owned() } else { words };
        let line = |budget: &BudgetEntry| {
            let total = match &budget.totals[..] {
                [only] => Cell::number(sum(lang, only)).note(only.special_account()),
                several => Cell::number(budget.yen.map(|yen| lang.yen(yen)).unwrap_or_default())
                    .note(Some(lang.pick(format!("合計は{}種類", several.len()), format!("{} totals", several.len())))),
            };
            [
                Cell::text(&budget.file).link(urls::item(ItemId::Budget(budget.id))),
                Cell::text(unknown(budget.governments.join(" "))),
                Cell::text(unknown(budget.years.iter().join(" "))),
                total,
                Cell::text(units(lang, budget)).class("short"),
                Cell::number(budget.rows).link(rows_url(budget)),
            ]
        };
        let headings = [
            ("ファイル", "File"),
            ("自治体", "Government"),
            ("年度", "Year"),
            ("合計", "Total"),
            ("単位", "Unit"),
            ("項目", "Rows"),
        ];
        let notices =
            request.archive()?.notices(&shown.iter().map(|budget| ItemId::Budget(budget.id)).collect_vec())?;
        Page::new(lang.pick("予算書", "Budgets")).with([Notices::new(&notices, lang)])?.with([Table::new(
            lang,
            headings,
            shown.iter().map(line),
        )])
    })
}

pub(crate) fn one(request: &Request) -> Result<Reply> {
    let (lang, archive, id) = (request.lang, request.archive()?, item::id(request)?);
    let (title, mut found) = (item::heading(lang, &archive.item(id)?), entries(request)?);
    found.retain(|budget| ItemId::Budget(budget.id) == id);
    let budget = found.first().ok_or_else(|| request.not_found())?;
    request.reply(&found, false, || {
        let line =
            |total| [Cell::text(what(lang, total)), Cell::number(sum(lang, total)), Cell::text(units(lang, budget))];
        let rows = lang.pick(format!("予算項目（{}件）", budget.rows), format!("Its rows ({})", budget.rows));
        let page =
            Page::new(title).link(rows, rows_url(budget)).with([Notices::new(&archive.notices(&[id])?, lang)])?;
        let headings = [("予算", "Budget"), ("合計", "Total"), ("単位", "Unit")];
        let page = item::offer_replacing(request, page, id)?.with([Table::new(
            lang,
            headings,
            budget.totals.iter().map(line),
        )])?;
        item::forms(request, page, id)
    })
}
