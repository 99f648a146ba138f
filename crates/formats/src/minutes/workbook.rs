//! Minutes saved from a spreadsheet, a speech to a row.

use itertools::Itertools;

use super::draft::Draft;
use super::{MinutesProblem, impostor, table};
use crate::{Problem, budget};

/// The meetings in the sheets that have a speaker and a text column.
pub(super) fn read(bytes: &[u8], notices: &mut Vec<String>) -> Result<Vec<Draft>, Problem> {
    let sheets = sheet_texts(bytes)?;
    let tables: Vec<_> = sheets.iter().filter_map(|sheet| table::read(sheet, notices)).try_collect()?;
    if tables.is_empty() {
        let first_row = sheets.iter().find_map(|sheet| sheet.lines().next()).unwrap_or_default();
        return Err(impostor::unknown_table(first_row).into());
    }
    let unread = sheets.iter().filter(|sheet| !sheet.is_empty()).count() - tables.len();
    if unread > 0 {
        notices.push(format!("{unread} sheet(s) without a speaker and a text column were not read"));
    }
    Ok(tables.into_iter().flatten().collect())
}

/// Each visible sheet of a workbook, with tabs between its cells.
fn sheet_texts(bytes: &[u8]) -> Result<Vec<String>, Problem> {
    let sheets = budget::worksheets(bytes).map_err(|problem| match problem {
        Problem::Budget(budget::BudgetProblem::Workbook(cause)) => MinutesProblem::Office(cause).into(),
        other => other,
    })?;
    let text = |rows: Vec<csv::StringRecord>| {
        let mut writer = csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row)).map_err(MinutesProblem::Csv)?;
        writer.flush()?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    };
    sheets.into_iter().map(text).collect()
}
