//! Lines with speaker labels. Text files, web pages and PDFs all come down to this.

use super::body::{self, Wrapping};
use super::cast::{self, Turn};
use super::draft::Draft;
use super::{Label, header, label, notes};

/// A line that opens a turn.
struct Opening<'a> {
    line: usize,
    label: Label,
    words: &'a str,
}

/// The meeting in `lines`. With no labels it is one unnamed turn.
pub(super) fn read(lines: &[&str]) -> Draft {
    let openings = openings(lines);
    let mut draft = Draft::default();
    let Some(first) = openings.first() else {
        let text = body::spoken(lines, 0, Wrapping::of(lines.iter().copied()), false);
        draft.turns.extend((!text.is_empty()).then(|| Turn::new(None, text)));
        return draft;
    };
    header::describe(&mut draft.meeting, &lines[..first.line]);
    let wrapping = Wrapping::of(lines[first.line..].iter().copied());
    let ends: Vec<usize> = openings.iter().skip(1).map(|opening| opening.line).chain([lines.len()]).collect();
    for (Opening { line, label, words }, end) in openings.into_iter().zip(ends) {
        let turn: Vec<&str> = [words].into_iter().chain(lines[line + 1..end].iter().copied()).collect();
        let lead = if words.is_empty() { 0 } else { lines[line].len() - words.len() };
        let text = body::spoken(&turn, lead, wrapping, cast::may_preside(&label));
        draft.turns.extend((!text.is_empty()).then(|| Turn::new(Some(label), text)));
    }
    draft
}

fn openings<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let find = |marked: bool| -> Vec<Opening<'a>> {
        let candidates = lines.iter().enumerate().filter(|(_, line)| !marked || label::is_marked(line));
        candidates
            .filter_map(|(line, text)| Label::opening(text).map(|(label, words)| Opening { line, label, words }))
            .collect()
    };
    let mut found = find(true);
    if found.len() < 3 {
        found = find(false);
    }
    // Rosters and side bars name speakers too, but no sentence follows them.
    let ends = found.iter().skip(1).map(|opening| opening.line).chain([lines.len()]);
    let speaks = |(opening, end): (&Opening, usize)| {
        !opening.words.is_empty() && opening.label.mark.is_some() && opening.label.name.is_some()
            || lines[opening.line..end].iter().take(6).any(|line| line.contains('。') || notes::ends_sentence(line))
    };
    let first = found.iter().zip(ends).position(speaks).unwrap_or(found.len());
    found.split_off(first)
}
