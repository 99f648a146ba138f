//! Labels that stand beside their words, in a cell or a margin of their own.

use super::lines::{LABEL_ENDINGS, is_label, is_prose};
use crate::minutes::notes::{self, Kind};
use crate::minutes::{SpeakerLabel, label};
use crate::pdf::ProseLine;

/// A label takes no more lines.
const TALLEST_LABEL: usize = 5;

/// Puts each such label on one line with the first words beside it.
pub(super) fn join(pages: &mut [Vec<ProseLine>]) {
    for at in 1..pages.len() {
        if let [.., before, page] = &mut pages[..=at] {
            bring_back(before, page);
        }
    }
    for page in pages {
        *page = std::mem::take(page).into_iter().fold(Vec::new(), with_line);
    }
}

/// Moves the end of a label that a page break cuts to the page `before`.
fn bring_back(before: &mut Vec<ProseLine>, page: &mut Vec<ProseLine>) {
    let Some(last) = before.iter().rposition(|line| line.is_in_cell) else { return };
    let start = before[..=last].iter().rposition(|line| !line.is_in_cell).map_or(0, |at| at + 1);
    if before[last].text.ends_with(LABEL_ENDINGS) {
        return;
    }
    let is_rest = |line: &&ProseLine| line.is_in_cell && !label::is_marked(&line.text);
    let rest = &page[..page.iter().take(TALLEST_LABEL).take_while(is_rest).count()];
    // Without a mark or an ending, the cell may hold the next label.
    let end = rest.iter().position(|line| line.text.ends_with(LABEL_ENDINGS)).map(|at| at + 1);
    let length = end.unwrap_or(if label::is_marked(&before[start].text) { rest.len() } else { 0 });
    if let Some(text) = (length > 0).then(|| as_label(&[&before[start..=last], &rest[..length]].concat())).flatten() {
        page.drain(..length);
        before[last].text = text;
        before.drain(start..last);
    }
}

fn with_line(mut lines: Vec<ProseLine>, mut line: ProseLine) -> Vec<ProseLine> {
    let is_beside = |cell: &&ProseLine| {
        cell.area.right <= line.area.left
            && cell.area.bottom > line.area.top - line.area.height()
            && !is_prose(&cell.text)
    };
    let height = lines.iter().rev().take(TALLEST_LABEL + 1).take_while(is_beside).count();
    // More lines are a column.
    let mut starts = (lines.len() - height..lines.len()).filter(|_| height <= TALLEST_LABEL);
    let labelled = starts.find_map(|start| Some((start, as_label(&lines[start..])?)));
    let is_level = |last: &&ProseLine| height > 0 && last.is_in_cell && last.area.top < line.area.bottom;
    let level = || lines.last().filter(is_level).map(|last| (lines.len() - 1, last.text.clone()));
    if let Some((start, cell)) = labelled.or_else(level) {
        line.text = format!("{cell}　{}", line.text);
        lines.truncate(start);
    }
    lines.push(line);
    lines
}

/// The label that `lines` make up, if they hold nothing else.
fn as_label(lines: &[ProseLine]) -> Option<String> {
    let (first, rest) = lines.split_first()?;
    let goes_on = |(before, line): (&ProseLine, &ProseLine)| {
        before.is_in_cell == line.is_in_cell
            && (!before.text.ends_with(LABEL_ENDINGS) || line.text.starts_with(['）', ')']))
            && !label::is_marked(&line.text)
            && (notes::kind(&line.text) == Kind::Words || line.text.starts_with(['（', '(']))
    };
    // A date or a stage note may stand just above a label.
    let is_other = first.text.starts_with('〔')
        || first.text.ends_with('日')
        || notes::kind(&first.text) == Kind::Note && !first.is_in_cell;
    if is_other
        || first.text.starts_with('◎') && rest.first().is_some_and(|line| is_label(&line.text))
        || !lines.iter().zip(rest).all(goes_on)
    {
        return None;
    }
    // A break may stand for the space between post and name, and then the label needs one there.
    let with_space_at = |place: usize| {
        let part = |(line, at): (&ProseLine, usize)| format!("{}{}", if at == place { "　" } else { "" }, line.text);
        [first.text.clone(), rest.iter().zip(1..).map(part).collect()].concat()
    };
    let drawn = rest.iter().position(|line| line.follows_space).map(|at| at + 1);
    let is_whole =
        |text: &String| SpeakerLabel::opening(&format!("{text}　。")).is_some_and(|(_, words)| words == "。");
    drawn.into_iter().chain(0..lines.len()).map(with_space_at).find(is_whole)
}
