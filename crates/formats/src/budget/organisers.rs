//! The budget file of the PoliInfo-3 budget argument mining task.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use shingi_core::{Budget, BudgetItem, FiscalYear, Government, Notice, RowSource, Yen};

use super::caption::Caption;
use super::figure::Figure;
use super::{BudgetNotice, BudgetProblem, Cited, MAX_ROWS, Reading, Total, TotalCheck, Treatment};

#[derive(Deserialize)]
struct File {
    /// Rows by the code of their government.
    local: Option<BTreeMap<String, Vec<Row>>>,
    diet: Option<Vec<Row>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    budget_id: String,
    budget_title: Option<String>,
    budget_item: String,
    budget: Option<String>,
    budget_last_year: Option<String>,
    budget_difference: Option<String>,
    /// Innermost first.
    categories: Option<Vec<String>>,
    department: Option<String>,
    description: Option<String>,
}

pub(super) fn read(file: &str, json: &str) -> Result<Reading, BudgetProblem> {
    if json.matches("\"budgetId\"").count() > MAX_ROWS {
        return Err(BudgetProblem::TooManyRows);
    }
    let File { local, diet } = serde_json::from_str(json).map_err(BudgetProblem::Json)?;
    let (mut items, mut unread) = (Vec::new(), Vec::new());
    let local =
        local.into_iter().flatten().map(|(code, rows)| (format!("local.{code}"), Government::named(&code), rows));
    for (list, government, rows) in local.chain(diet.map(|rows| ("diet".to_owned(), Government::national(), rows))) {
        for (index, row) in rows.into_iter().enumerate() {
            let source = RowSource { file: file.to_owned(), place: format!("{list}[{index}]") };
            let written = row.budget.as_ref().filter(|written| yen(Some(written)).is_none());
            unread.extend(
                written
                    .map(|written| (Treatment::Unread, Cited { place: source.place.clone(), text: written.clone() })),
            );
            items.push(item(row, government.clone(), source));
        }
    }
    if items.is_empty() {
        return Err(BudgetProblem::Json(serde::de::Error::custom("it has no rows under `local` or `diet`")));
    }
    let notices = BudgetNotice::of_rows(unread).map(|notice| Notice::about(file, notice)).collect();
    Ok(Reading { totals: totals(&items), budget: Budget { items }, notices })
}

fn totals(items: &[BudgetItem]) -> Vec<Total> {
    let groups = items.iter().into_group_map_by(|item| (&item.government.code, item.year, item.side, item.stage));
    let total = |((_, year, side, stage), rows): (_, Vec<&BudgetItem>)| Total {
        government: rows[0].government.clone(),
        year,
        side,
        stage,
        part: None,
        check: TotalCheck::Unstated,
        account: None,
        units: Vec::new(),
        title: None,
        rows: rows.len(),
        yen: Yen(rows.iter().filter_map(|row| row.yen).fold(0, |sum, yen| sum.saturating_add(yen.0))),
    };
    groups.into_iter().sorted_by_key(|&(key, _)| key).map(total).collect()
}

fn item(row: Row, government: Government, source: RowSource) -> BudgetItem {
    let title = Caption::read(row.budget_title.as_deref().unwrap_or_default());
    let tidy = |field: Option<String>| Some(field?.trim().to_owned()).filter(|field| !field.is_empty());
    let year_in_id = row.budget_id.split('-').take(2).find_map(FiscalYear::parse);
    BudgetItem {
        id: row.budget_id,
        name: row.budget_item.trim_start_matches(['○', '◯']).trim().to_owned(),
        path: row.categories.into_iter().flatten().rev().filter_map(|category| tidy(Some(category))).collect(),
        yen: yen(row.budget.as_ref()),
        last_year: yen(row.budget_last_year.as_ref()),
        change: yen(row.budget_difference.as_ref()),
        year: title.year.or(year_in_id),
        government,
        side: title.side.unwrap_or_default(),
        stage: title.stage.unwrap_or_default(),
        department: tidy(row.department),
        description: tidy(row.description),
        source,
        leaf: true,
        linkable: true,
    }
}

/// The format states no unit, so only a figure that carries its own has a value.
fn yen(field: Option<&String>) -> Option<Yen> {
    match Figure::parse(field?)? {
        Figure::InYen(yen) => Some(yen),
        Figure::Bare(_) => None,
    }
}
