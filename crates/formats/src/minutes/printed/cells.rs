//! Labels that stand beside their words, in a cell or a margin of their own.

use super::{LABEL_ENDINGS, is_prose};
use crate::minutes::notes::{self, Kind};
use crate::minutes::{Label, label};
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
    let length = page.iter().take_while(|line| line.is_in_cell && !label::is_marked(&line.text)).count();
    let is_open = !before[last].text.ends_with(LABEL_ENDINGS);
    let is_end = |line: &ProseLine| line.text.ends_with(LABEL_ENDINGS) || label::is_marked(&before[start].text);
    let whole = || as_label(&[&before[start..=last], &page[..length]].concat());
    if let Some(text) = (is_open && page[..length].last().is_some_and(is_end)).then(whole).flatten() {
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
    let level =
        || lines.last().filter(|last| height > 0 && last.is_in_cell).map(|last| (lines.len() - 1, last.text.clone()));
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
    let goes_on = |line: &ProseLine| {
        !label::is_marked(&line.text) && (notes::kind(&line.text) == Kind::Words || line.text.starts_with(['（', '(']))
    };
    if (notes::kind(&first.text) == Kind::Note && !first.is_in_cell)
        || first.text.starts_with('〔')
        || !rest.iter().all(goes_on)
    {
        return None;
    }
    // A break may stand for the space between post and name, and then the label needs one there.
    let with_space_at = |place: usize| {
        let part = |(line, at): (&ProseLine, usize)| format!("{}{}", if at == place { "　" } else { "" }, line.text);
        [first.text.clone(), rest.iter().zip(1..).map(part).collect()].concat()
    };
    let drawn = rest.iter().position(|line| line.follows_space).map(|at| at + 1);
    let is_whole = |text: &String| Label::opening(&format!("{text}　。")).is_some_and(|(_, words)| words == "。");
    drawn.into_iter().chain(0..lines.len()).map(with_space_at).find(is_whole)
}
