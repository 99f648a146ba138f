//! Files that users give as minutes, but are something else.

use shingi_core::phrases;
use shingi_core::text::{self, Script};

use super::draft::Draft;
use super::words::compact;
use super::{MinutesProblem, OtherFile, turn};

/// The scripts of a document are counted in about this many lines, spread over it.
const SAMPLED_LINES: usize = 2000;
/// At least this percentage of prose is hiragana.
const PROSE_HIRAGANA: usize = 20;
/// At least this percentage of a table of figures is digits.
const TABLE_DIGITS: usize = 8;

/// So few lines may be one wrapped sentence, whatever their figures.
const FEW_LINES: usize = 8;

const SIGNATURES: [(&[u8], OtherFile); 7] = [
    (b"From: <Saved by", OtherFile::WebArchive),
    (b"MIME-Version", OtherFile::WebArchive),
    (b"\x1f\x8b", OtherFile::Gzip),
    (b"\x89PNG", OtherFile::Image),
    (b"\xff\xd8\xff", OtherFile::Image),
    (b"GIF8", OtherFile::Image),
    (b"{\\rtf", OtherFile::RichText),
];

/// Refuses the kinds of file that announce themselves in their first bytes.
pub(super) fn check_signature(bytes: &[u8]) -> Result<(), MinutesProblem> {
    SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
        .map_or(Ok(()), |&(_, kind)| Err(MinutesProblem::Binary(kind)))
}

/// Refuses what decoded to something other than text.
pub(super) fn check_is_text(start: &str) -> Result<(), MinutesProblem> {
    if crate::decoding::is_binary(start) {
        return Err(MinutesProblem::Binary(OtherFile::Unknown));
    }
    Ok(())
}

/// Refuses a document in which nobody presides, if it shows itself to be of another kind.
pub(super) fn check_document(lines: &[&str], drafts: &[Draft]) -> Result<(), MinutesProblem> {
    let labels = || drafts.iter().flat_map(|draft| &draft.turns).filter_map(|turn| turn.label.as_ref());
    if labels().any(turn::may_preside) {
        return Ok(());
    }
    let captions: String = lines
        .iter()
        .take(300)
        .filter(|line| line.len() < 600 && !line.contains('。'))
        .map(|line| compact(line))
        .collect();
    let sample = lines.iter().step_by(lines.len() / SAMPLED_LINES + 1).flat_map(|line| text::head(line, 200).chars());
    let scripts: Vec<Script> = sample.filter(|c| !c.is_whitespace()).map(Script::of).collect();
    let percent = |script| scripts.iter().filter(|&&found| found == script).count() * 100 / scripts.len().max(1);
    let is_figures = percent(Script::Hiragana) < PROSE_HIRAGANA && percent(Script::Digit) >= TABLE_DIGITS;
    let is_budget = is_figures
        && lines.len() > 1
        && phrases!("予算 歳出 歳入 決算 単位 金額 款 年度").is_in(&captions)
        && !is_list_of_amounts(lines)
        && !is_spoken(lines, drafts);
    let is_notice = phrases!("通告書 通告一覧 通告表 質問日程表 質問通告 発言通告").is_in(text::head(&captions, 300));
    let is_marked = labels().any(|label| label.mark.is_some());
    let opens_json = |line: &&str| matches!(*line, "{" | "[") || line.starts_with("{\"") || line.starts_with("[{");
    if let Some(at) = lines.iter().take(5).position(opens_json) {
        Err(MinutesProblem::JsonBelowText(at))
    } else if !is_marked && is_notice {
        Err(MinutesProblem::QuestionNotice)
    } else if is_budget {
        Err(MinutesProblem::Budget)
    } else if !is_marked && is_table(lines) {
        Err(unknown_table(lines[0]))
    } else if !scripts.iter().any(|script| matches!(script, Script::Hiragana | Script::Katakana | Script::Kanji)) {
        Err(MinutesProblem::Unrecognised)
    } else {
        Ok(())
    }
}

/// The refusal of a table that opens with `row`.
pub(super) fn unknown_table(row: &str) -> MinutesProblem {
    MinutesProblem::UnknownTable(text::head(row, 80).replace(char::is_control, " "))
}

/// Whether a named person says a sentence, or a few lines make one.
fn is_spoken(lines: &[&str], drafts: &[Draft]) -> bool {
    let is_polite = |text: &str| phrases!("です。 ます。 ました。 ません。 か。").ends(text);
    let mut turns = drafts.iter().flat_map(|draft| &draft.turns);
    turns.any(|turn| {
        let is_named = turn.label.as_ref().is_some_and(|label| label.title.is_some() || label.mark.is_some());
        is_polite(&turn.text) && (is_named || lines.len() <= FEW_LINES && !is_table(lines))
    })
}

/// A table's figures stand bare, while those of a text carry their unit.
fn is_list_of_amounts(lines: &[&str]) -> bool {
    lines.iter().filter(|line| line.contains('円')).count() * 2 > lines.len() && !is_table(lines)
}

/// Whether the first line is a header of cells, and the next has as many.
fn is_table(lines: &[&str]) -> bool {
    let [header, row, ..] = lines else { return false };
    let has_cells = |separator| (1..=row.matches(separator).count()).contains(&header.matches(separator).count());
    !header.contains(['。', '、']) && !header.contains(char::is_numeric) && [',', '\t', ';'].into_iter().any(has_cells)
}
