//! Tells formats apart by their content.

use super::draft::Draft;
use super::{MinutesProblem, body, diet, organisers, records, text};
use crate::{Problem, files};

/// The meetings in `bytes`, of which at least one has a speech.
pub(super) fn drafts(bytes: &[u8], notices: &mut Vec<String>) -> Result<Vec<Draft>, Problem> {
    let decoded = files::decode(bytes);
    let content = decoded.trim_start();
    let start = shingi_core::text::head(content, 20_000);
    let has_key = |key: &str| start.contains(&format!("\"{key}\""));
    let drafts = if content.starts_with(['{', '[']) {
        if has_key("budgetId") {
            return Err(MinutesProblem::Budget.into());
        } else if has_key("local") || has_key("diet") {
            organisers::budget_argument(content)?
        } else if has_key("Proceeding") {
            organisers::tokyo(content)?
        } else if has_key("numberOfRecords") {
            diet::json(content, notices)?
        } else {
            records::json(content, notices)?.0
        }
    } else if start.contains("<data>") {
        diet::xml(content, notices)?
    } else if let Some(table) = records::table(content, notices) {
        table?
    } else {
        vec![text::read(&body::lines(content))]
    };
    Ok(drafts)
}
