//! Minutes in a spreadsheet: a table with a speech to a row, or text pasted into a column.

use csv::StringRecord;
use itertools::Itertools;
use shingi_core::Notice;

use super::draft::Draft;
use super::{MinutesNotice, MinutesProblem, SpeakerLabel, document, other_files, table};
use crate::{Problem, budget};

/// The meetings in the sheets that have a speaker and a text column or, failing those, pasted text.
pub(super) fn read(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Vec<Draft>, Problem> {
    let sheets = budget::worksheets(bytes).map_err(|problem| match problem {
        Problem::Budget(budget::BudgetProblem::Workbook(cause)) => MinutesProblem::Office(cause).into(),
        other => other,
    })?;
    let texts: Vec<String> = sheets.iter().map(|rows| with_tabs(rows)).try_collect()?;
    let mut read: Vec<_> = texts.iter().filter_map(|text| table::read(text, notices)).try_collect()?;
    if read.is_empty() {
        let is_pasted = is_pasted(&sheets);
        let texts =
            sheets.iter().filter_map(|rows| labelled_column(rows).or_else(|| is_pasted.then(|| as_lines(rows))));
        let documents = texts.filter(|text| text.contains('。'));
        read = documents.map(|text| document::typed(&text, "", notices)).try_collect()?;
    }
    if read.is_empty() {
        let first_row = texts.iter().find_map(|text| text.lines().next()).unwrap_or_default();
        return Err(other_files::unknown_table(first_row).into());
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

/// The text of the one column that holds labels and their words, if the others only number or annotate its lines.
fn labelled_column(rows: &[StringRecord]) -> Option<String> {
    let opens_turn = |cell: &str| SpeakerLabel::opening(cell.trim()).is_some();
    let column = rows.iter().flat_map(|row| row.iter().positions(opens_turn)).all_equal_value().ok()?;
    let is_parted = |row: &StringRecord| {
        let is_alone = row
            .get(column)
            .and_then(|cell| SpeakerLabel::opening(cell.trim()))
            .is_some_and(|(_, words)| words.is_empty());
        is_alone && row.iter().skip(column + 1).any(|cell| cell.contains('。'))
    };
    // The title may stand in any column.
    let (front, body) = rows.split_at(rows.iter().position(|row| row.iter().any(opens_turn))?);
    let text = as_lines(front) + "\n" + &body.iter().map(|row| row.get(column).unwrap_or_default()).join("\n");
    let stops: usize = rows.iter().map(|row| row.as_slice().matches('。').count()).sum();
    let is_indented =
        |row: &StringRecord| row.get(column).is_none_or(|cell| cell.trim().is_empty()) && row.as_slice().contains('。');
    (text.matches('。').count() * 2 > stops && !body.iter().any(|row| is_parted(row) || is_indented(row)))
        .then_some(text)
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
