//! Lines with speaker labels. Text files, web pages and PDFs all come down to this.

use shingi_core::Meeting;

use super::body::{self, Wrapping};
use super::draft::Draft;
use super::header;
use super::notes::{self, Kind};
use super::openings::{self, Opening};
use super::turn::Turn;

/// The meetings in `lines`, one for each day. With no labels it is one unnamed turn. `headings`
/// are what the file says of itself outside those lines.
pub(super) fn read(lines: &[&str], headings: &[&str]) -> Vec<Draft> {
    let openings = openings::find(lines);
    let mut draft = Draft::default();
    let Some(first) = openings.first() else {
        header::describe(&mut draft.meeting, headings);
        let text = body::spoken(lines, 0, Wrapping::of(lines.iter().copied()), false);
        draft.turns.extend((!text.is_empty()).then(|| Turn::new(None, text)));
        return vec![draft];
    };
    header::describe(&mut draft.meeting, &[headings, &lines[..first.start]].concat());
    let wrapping = Wrapping::of(lines[first.line..].iter().copied());
    let ends = openings::ends(lines, &openings);
    draft.turns.extend(unnamed_start(&lines[..first.start], wrapping));
    let mut drafts = Vec::new();
    for (Opening { line, label, words, .. }, end) in openings.into_iter().zip(ends) {
        let mut turn = &lines[line..end];
        let next = if end == lines.len() {
            turn = without_footer(turn);
            None
        } else {
            next_day(turn, &draft.meeting)
        };
        let spoken = next.as_ref().map_or(turn, |&(at, _)| &turn[..at]);
        draft.turns.extend(Turn::opened(label, words, spoken, wrapping));
        if let Some((_, meeting)) = next {
            drafts.push(std::mem::replace(&mut draft, Draft { meeting, turns: Vec::new() }));
        }
    }
    drafts.push(draft);
    drafts
}

/// What is said before the first label, as when a copy begins in the middle of a speech.
fn unnamed_start(front: &[&str], wrapping: Wrapping) -> Option<Turn> {
    let polite = front.iter().position(|line| line.contains("ます。") || line.contains("ました。"))?;
    let prose = front[..polite]
        .iter()
        .rev()
        .take_while(|line| line.contains(['、', '。', ',']) || line.ends_with(char::is_numeric) && line.len() < 10)
        .count();
    let text = body::spoken(&front[polite - prose..], 0, wrapping, false);
    (!text.is_empty()).then(|| Turn::new(None, text))
}

/// Where the front matter of another day begins in `turn`, and what it says.
fn next_day(turn: &[&str], current: &Meeting) -> Option<(usize, Meeting)> {
    let ends_day = |line: &&str| {
        line.len() < 150
            && (line.starts_with("開催日") && !line.contains(['。', '、'])
                || notes::kind(line.trim_start()) == Kind::Close)
    };
    let at = turn.iter().skip(1).position(ends_day)? + 1;
    let date = header::next_day(&turn[at..], current.date).filter(|&date| Some(date) != current.date)?;
    let mut meeting = Meeting { date: Some(date), assembly: current.assembly.clone(), ..Meeting::default() };
    header::describe(&mut meeting, &turn[at..]);
    meeting.name = meeting.name.or_else(|| current.name.clone());
    Some((at, meeting))
}

/// The last turn without the links and signatures below it.
fn without_footer<'a>(turn: &'a [&'a str]) -> &'a [&'a str] {
    let last = turn.iter().rposition(|line| notes::holds_sentence(line));
    let is_footer =
        |lines: &[&str]| lines.iter().all(|line| !line.ends_with(['す', 'ん', 'た', 'か', 'い', '円', '、']));
    match last {
        Some(last) if notes::ends_sentence(turn[last]) && is_footer(&turn[last + 1..]) => &turn[..=last],
        _ => turn,
    }
}
