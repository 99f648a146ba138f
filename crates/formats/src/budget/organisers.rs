//! The budget file of the PoliInfo-3 budget argument mining task.

use std::collections::BTreeMap;

use serde::Deserialize;
use shingi_core::{BudgetItem, Government, Source, Yen};

use super::BudgetProblem;
use super::caption::Caption;
use super::figure::Figure;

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

pub(super) fn read(file: &str, json: &str) -> Result<Vec<BudgetItem>, BudgetProblem> {
    let File { local, diet } = serde_json::from_str(json).map_err(BudgetProblem::Json)?;
    let mut items = Vec::new();
    let local = local
        .into_iter()
        .flatten()
        .map(|(code, rows)| (format!("local.{code}"), Government { code: Some(code), name: None }, rows));
    for (list, government, rows) in local.chain(diet.map(|rows| ("diet".to_owned(), Government::national(), rows))) {
        for (index, row) in rows.into_iter().enumerate() {
            let source = Source { file: file.to_owned(), place: format!("{list}[{index}]") };
            items.push(item(row, government.clone(), source));
        }
    }
    Ok(items)
}

fn item(row: Row, government: Government, source: Source) -> BudgetItem {
    let title = Caption::read(row.budget_title.as_deref().unwrap_or_default());
    let tidy = |field: Option<String>| Some(field?.trim().to_owned()).filter(|field| !field.is_empty());
    BudgetItem {
        id: row.budget_id,
        name: row.budget_item.trim_start_matches(['○', '◯']).trim().to_owned(),
        path: row.categories.into_iter().flatten().rev().filter_map(|category| tidy(Some(category))).collect(),
        yen: yen(row.budget),
        last_year: yen(row.budget_last_year),
        change: yen(row.budget_difference),
        year: title.year,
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
fn yen(field: Option<String>) -> Option<Yen> {
    match Figure::parse(&field?)? {
        Figure::InYen(yen) => Some(yen),
        Figure::Bare(_) => None,
    }
}
