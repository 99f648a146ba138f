//! A claim, or a file of claims.

use std::path::Path;

use anyhow::Context;
use itertools::Itertools;
use serde_json::Value;
use shingi_formats::files;

/// The headings that a column or field of claims may have.
const CLAIM_FIELDS: [&str; 6] = ["claim", "claims", "text", "主張", "内容", "文"];

/// The claim itself, or those of the file that it names.
pub fn read_claims(argument: &str) -> anyhow::Result<Vec<String>> {
    let path = Path::new(argument);
    let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default().to_ascii_lowercase();
    let is_file_name = matches!(extension.as_str(), "txt" | "csv" | "tsv" | "json" | "jsonl");
    if argument != "-" && !is_file_name && !path.exists() {
        return Ok(vec![argument.to_owned()]);
    }
    let text = files::load_text(path)?;
    let looks_like_json = text.trim_start().starts_with(['{', '[']) && extension != "txt";
    let claims = if looks_like_json || matches!(extension.as_str(), "json" | "jsonl") {
        json_claims(&text)
    } else if matches!(extension.as_str(), "csv" | "tsv") {
        table_claims(&text)
    } else {
        Ok(text.split(['\n', '\r']).map(str::to_owned).collect())
    };
    let name = path.display();
    let claims = claims.with_context(|| name.to_string())?;
    let claims = claims.iter().map(|claim| claim.trim().to_owned()).filter(|claim| !claim.is_empty()).collect_vec();
    anyhow::ensure!(!claims.is_empty(), "{name}: the file holds no claim");
    Ok(claims)
}

fn is_claim_field(name: &str) -> bool {
    CLAIM_FIELDS.iter().any(|field| field.eq_ignore_ascii_case(name.trim()))
}

fn json_claims(text: &str) -> anyhow::Result<Vec<String>> {
    let mut items = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        match value? {
            Value::Array(array) => items.extend(array),
            item => items.push(item),
        }
    }
    let claim = |(index, item): (usize, &Value)| {
        let field = item.as_object().and_then(|fields| fields.iter().find(|(name, _)| is_claim_field(name)));
        let claim = field.map_or(item, |(_, value)| value).as_str().map(str::to_owned);
        claim.with_context(|| format!("item {} has no `claim`", index + 1))
    };
    items.iter().enumerate().map(claim).collect()
}

fn table_claims(text: &str) -> anyhow::Result<Vec<String>> {
    let mut single = None;
    for delimiter in *b",\t;" {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows: Vec<csv::StringRecord> = reader.records().try_collect()?;
        let cells = |from: usize, column: usize| {
            rows[from..].iter().filter_map(|row| row.get(column)).map(str::to_owned).collect_vec()
        };
        if let Some((row, column)) =
            rows.iter().enumerate().find_map(|(at, row)| Some((at, row.iter().position(is_claim_field)?)))
        {
            return Ok(cells(row + 1, column));
        } else if delimiter == b',' && rows.iter().all(|row| row.len() == 1) {
            single = Some(cells(0, 0));
        }
    }
    single.context("no column is headed `claim` or `主張`")
}
