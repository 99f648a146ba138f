//! Tables in a web page or a Word file, whose rows may each be a turn: `３｜町長｜甲野一郎｜お答えします。`

use itertools::Itertools;

use super::{SpeakerLabel, body, label, notes};

/// Stands before and after each row, in the text that a reader collects.
pub(super) const ROW: char = '\u{1e}';
/// Stands before each cell.
pub(super) const CELL: char = '\u{1f}';
/// A cell of more bytes is no part of a label.
const LONGEST_LABEL: usize = 200;

/// `text` with each cell on lines of its own, except that the cells which name a speaker open the line of the words.
pub(super) fn as_lines(text: String) -> String {
    if memchr::memchr2(ROW as u8, CELL as u8, text.as_bytes()).is_none() {
        return text;
    }
    text.split(ROW).map(|row| as_turn(row).unwrap_or_else(|| row.replace(CELL, "\n"))).join("\n")
}

fn as_turn(row: &str) -> Option<String> {
    let cells: Vec<&str> = row.split(CELL).map(str::trim).filter(|cell| !cell.is_empty()).collect();
    let (before, words) = cells.split_at(cells.iter().position(|cell| notes::holds_sentence(cell))?);
    let before = &before[before.iter().take_while(|cell| label::is_speech_number(cell)).count()..];
    if before.iter().any(|cell| cell.len() > LONGEST_LABEL) {
        return None;
    }
    let parts =
        || before.iter().flat_map(|cell| body::lines(cell)).map(|part| part.trim_start().trim_end_matches([':', '：']));
    let bracketed = |(first, second): (&str, &str)| format!("{first}（{}）：", second.trim_matches(['（', '）']));
    let ways = [Some(format!("{}：", parts().join("　"))), parts().collect_tuple().map(bracketed)];
    // A row with no speaker goes on with the speech above it.
    let label = match before {
        [] => String::new(),
        _ => ways
            .into_iter()
            .flatten()
            .find(|way| SpeakerLabel::opening(way).is_some_and(|(_, rest)| rest.is_empty()))?,
    };
    Some(label + &words.iter().filter(|cell| !label::is_speech_number(cell)).join("\n"))
}
