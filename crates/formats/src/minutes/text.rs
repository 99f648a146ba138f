//! Lines with speaker labels. Text files, web pages and PDFs all come down to this.

use shingi_core::Meeting;

use super::body::{self, Wrapping};
use super::cast::Turn;
use super::draft::Draft;
use super::notes::{self, Kind};
use super::{Label, header, label};

/// A line that opens a turn.
struct Opening<'a> {
    /// The first line of the label, which may be wrapped or printed twice.
    start: usize,
    /// The line in which it ends.
    line: usize,
    label: Label,
    words: &'a str,
}

/// The meetings in `lines`, one for each day. With no labels it is one unnamed turn. `headings`
/// are what the file says of itself outside those lines.
pub(super) fn read(lines: &[&str], headings: &[&str], notices: &mut Vec<String>) -> Vec<Draft> {
    let openings = Some(openings(lines)).filter(|found| !found.is_empty()).unwrap_or_else(|| listed_openings(lines));
    notices.extend(missed_labels(lines, &openings));
    let mut draft = Draft::default();
    let Some(first) = openings.first() else {
        header::describe(&mut draft.meeting, headings);
        let text = body::spoken(lines, 0, Wrapping::of(lines.iter().copied()), false);
        draft.turns.extend((!text.is_empty()).then(|| Turn::new(None, text)));
        return vec![draft];
    };
    header::describe(&mut draft.meeting, &[headings, &lines[..first.start]].concat());
    let wrapping = Wrapping::of(lines[first.line..].iter().copied());
    let ends: Vec<usize> = openings.iter().skip(1).map(|opening| opening.start).chain([lines.len()]).collect();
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

/// Tells of lines that are shaped like a turn, but whose speaker was not understood.
fn missed_labels(lines: &[&str], openings: &[Opening]) -> Option<String> {
    let is_missed = |&(at, line): &(usize, &&str)| {
        label::after_unknown(line).is_some_and(notes::holds_sentence)
            && openings.binary_search_by_key(&at, |opening| opening.line).is_err()
    };
    let mut missed = lines.iter().enumerate().skip(openings.first()?.line).filter(is_missed);
    let first = shingi_core::text::head(missed.next()?.1.trim_start(), 20).replace(char::is_control, " ");
    Some(format!(
        "marked lines that name no speaker were kept in the speech before them: {}, the first “{first}”",
        missed.count() + 1
    ))
}

/// Where the front matter of another day begins in `turn`, and what it says.
fn next_day(turn: &[&str], current: &Meeting) -> Option<(usize, Meeting)> {
    let ends_day =
        |line: &&str| line.len() < 150 && (line.starts_with("開催日") || notes::kind(line.trim_start()) == Kind::Close);
    let at = turn.iter().skip(1).position(ends_day)? + 1;
    let date = header::sitting_day(&turn[at..]).filter(|&date| Some(date) != current.date)?;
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

impl<'a> Opening<'a> {
    fn at(lines: &[&'a str], line: usize) -> Option<Self> {
        let text = lines[line];
        let alone = || {
            let next = lines.get(line + 1)?;
            // A roster has a name under a post, and a wrapped sentence has its start above.
            let opens_words =
                |_: &Label| next.contains(['。', '、']) && (line == 0 || !lines[line - 1].ends_with(['、', 'の']));
            Some((Label::bare(text).or_else(|| Label::post(text).filter(opens_words))?, ""))
        };
        Self::wrapped(lines, line).or_else(|| {
            let (label, words) = Label::opening(text).or_else(alone)?;
            // Viewers put the label above a speech as its caption.
            let is_caption = |above: &str| {
                above.ends_with(['）', ')'])
                    && Label::opening(above).is_some_and(|(caption, rest)| {
                        caption.mark.is_none() && rest.is_empty() && caption.name == label.name
                    })
            };
            let start = line - usize::from(line > 0 && label.mark.is_some() && is_caption(lines[line - 1]));
            Some(Self { start, line, label, words })
        })
    }

    /// A label that goes on in the next line: a long one, or a post above its bracketed name.
    fn wrapped(lines: &[&'a str], start: usize) -> Option<Self> {
        let (first, next) = (lines[start], lines.get(start + 1)?.trim_start());
        let is_cut = first.len() > 36
            && label::is_marked(first)
            && !first.contains(['。', '、'])
            && !first.ends_with(['）', ')']);
        let is_whole = || Label::opening(first).is_some_and(|(_, words)| !words.is_empty());
        let is_stacked = next.starts_with(['（', '(']) && Label::post(first).is_some();
        if !(is_cut || is_stacked) || label::is_marked(next) || is_whole() {
            return None;
        }
        let joined = [first, next].concat();
        let (label, words) =
            Label::opening(&joined).filter(|(label, words)| words.len() < next.len() && label.name.is_some())?;
        Some(Self { start, line: start + 1, label, words: &next[next.len() - words.len()..] })
    }
}

/// Lines such as `町長　甲野一郎` above a sentence. They count only where no other label is used.
fn listed_openings<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let opening = |(line, pair): (usize, &[&str])| {
        let label = pair[1].contains(['。', '、']).then(|| Label::listed(pair[0]))??;
        Some(Opening { start: line, line, label, words: "" })
    };
    let found: Vec<_> = lines.windows(2).enumerate().filter_map(opening).collect();
    if found.len() > 1 { found } else { Vec::new() }
}

fn openings<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let mut found: Vec<Opening> = Vec::new();
    for line in 0..lines.len() {
        if found.last().is_some_and(|last| last.line == line) {
            continue;
        }
        if let Some(opening) = Opening::at(lines, line) {
            found.pop_if(|last| last.line >= opening.start);
            found.push(opening);
        }
    }
    // Where labels carry marks, a line without one is a roll call unless it is plainly a label.
    let is_printed_mark = |opening: &&Opening| {
        opening.label.mark.is_some() && !lines[opening.line].trim_start().starts_with(label::LETTERS)
    };
    if found.iter().filter(is_printed_mark).count() >= 2 {
        found.retain(|opening| {
            let written = lines[opening.line].strip_suffix(opening.words).unwrap_or_default();
            opening.label.mark.is_some()
                || opening.label.name.is_some()
                    && written.trim_end().ends_with(['）', ')'])
                    && (written.contains('君') || opening.words.contains('。'))
        });
    }
    // Rosters and side bars name speakers too, but no speech follows them.
    let ends: Vec<usize> = found.iter().skip(1).map(|opening| opening.start).chain([lines.len()]).collect();
    let mut has_begun = false;
    let speaks = |(Opening { line, label, words, .. }, end): &(Opening, usize)| {
        let is_marked = label.mark.is_some();
        let has_words = !words.is_empty() && label.name.is_some() && (is_marked || has_begun);
        let is_open = |line: &&&str| !matches!(notes::kind(line.trim_start()), Kind::Rule | Kind::Heading);
        let mut turn = [words]
            .into_iter()
            .filter(|words| !words.is_empty())
            .chain(lines[line + 1..*end].iter().take_while(is_open))
            .take(12);
        let is_said = |line: &&str| {
            let is_unpunctuated = is_marked && label.name.is_some() && (line.ends_with('す') || line.contains('円'));
            is_unpunctuated
                || (notes::holds_sentence(line) && !line.ends_with("とおりである。") && !line.ends_with("とおり。"))
        };
        let speaks = (has_begun && is_marked) || has_words || turn.any(is_said);
        has_begun |= speaks;
        speaks
    };
    found.into_iter().zip(ends).filter(speaks).map(|(opening, _)| opening).collect()
}
