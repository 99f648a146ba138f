//! Minutes in a spreadsheet: a table with a speech to a row, or text pasted into a column.

use csv::StringRecord;
use itertools::Itertools;
use shingi_core::Notice;

use super::draft::Draft;
use super::{MinutesNotice, MinutesProblem, format, impostor, table};
use crate::{Problem, budget};

/// The meetings in the sheets that have a speaker and a text column or, failing those, pasted text.
pub(super) fn read(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Vec<Draft>, Problem> {
    let sheets = budget::worksheets(bytes).map_err(|problem| match problem {
        Problem::Budget(budget::BudgetProblem::Workbook(cause)) => MinutesProblem::Office(cause).into(),
        other => other,
    })?;
    let texts: Vec<String> = sheets.iter().map(|rows| with_tabs(rows)).try_collect()?;
    let mut read: Vec<_> = texts.iter().filter_map(|text| table::read(text, notices)).try_collect()?;
    if read.is_empty() && is_pasted(&sheets) {
        let documents = sheets.iter().map(|rows| as_lines(rows)).filter(|text| text.contains('。'));
        read = documents.map(|text| format::typed(&text, "", notices)).try_collect()?;
    }
    if read.is_empty() {
        let first_row = texts.iter().find_map(|text| text.lines().next()).unwrap_or_default();
        return Err(impostor::unknown_table(first_row).into());
    }
    let unread = sheets.iter().filter(|rows| !rows.is_empty()).count() - read.len();
    if unread > 0 {
        notices.push(Notice::general(MinutesNotice::UnreadSheets(unread)));
    }
    Ok(read.into_iter().flatten().collect())
}

fn filled(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().filter(|cell| !cell.trim().is_empty())
}

/// Whether nearly every row is a line of text. A paste parts a label from its words where a tab stood between.
fn is_pasted(sheets: &[Vec<StringRecord>]) -> bool {
    let is_line = |row: &&StringRecord| match filled(row).collect_vec()[..] {
        [] | [_] => true,
        [_, words] => words.contains('。'),
        _ => false,
    };
    let rows = || sheets.iter().flatten();
    rows().filter(is_line).count() * 5 >= rows().count() * 4
}

fn as_lines(rows: &[StringRecord]) -> String {
    rows.iter().map(|row| filled(row).join("　")).join("\n")
}

fn with_tabs(rows: &[StringRecord]) -> Result<String, Problem> {
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row)).map_err(MinutesProblem::Csv)?;
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
}
