//! A CSV with one row for each project.

use shingi_core::{BudgetItem, Government, Source};

use super::caption::Caption;
use super::figure::Figure;
use super::{BudgetProblem, Unit};

pub(super) fn read(file: &str, text: &str) -> Result<Vec<BudgetItem>, BudgetProblem> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows: Vec<csv::StringRecord> = reader.records().flatten().collect();
    let column = |row: &csv::StringRecord, word: &str| row.iter().position(|cell| cell.contains(word));
    let at = rows.iter().position(|row| column(row, "事業名").is_some()).ok_or(BudgetProblem::Unrecognised)?;
    let (title, header) = (Caption::read(&rows[0][0]), &rows[at]);
    let amount = column(header, "額").ok_or(BudgetProblem::Unrecognised)?;
    let unit = Unit::stated_in(&header[amount]).or(title.unit).ok_or(BudgetProblem::Unrecognised)?;
    let items = rows.iter().enumerate().skip(at + 1).map(|(index, row)| {
        let cell = |word: &str| row.get(column(header, word)?).map(str::to_owned);
        BudgetItem {
            id: format!("row-{}", index + 1),
            name: cell("事業名").unwrap_or_default(),
            path: ["款", "項", "目"].into_iter().filter_map(cell).collect(),
            yen: row.get(amount).and_then(Figure::parse).and_then(|figure| figure.yen(unit)),
            last_year: cell("前年度").and_then(|cell| Figure::parse(&cell)?.yen(unit)),
            year: title.year,
            government: Government { code: None, name: title.government.clone() },
            department: cell("担当"),
            description: cell("概要"),
            source: Source { file: file.to_owned(), place: format!("row {}", index + 1) },
            leaf: true,
            linkable: true,
            ..BudgetItem::default()
        }
    });
    Ok(items.collect())
}
