//! The lines of a document at which someone begins to speak.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::notes::{self, Kind};
use super::words::compact;
use super::{SpeakerLabel, label, title};

/// A line of no more bytes is too short to have been wrapped.
const SHORTEST_CUT_LABEL: usize = 36;
/// A caption has no more bytes.
const LONGEST_CAPTION: usize = 120;
/// A sentence follows a true label within this many lines.
const LINES_TO_SPEECH: usize = 12;

/// A line that opens a turn.
pub(super) struct Opening<'a> {
    /// The first line of the label, which may be wrapped or printed twice.
    pub start: usize,
    /// The line in which it ends.
    pub line: usize,
    pub label: SpeakerLabel,
    pub words: &'a str,
}

/// The opening of each turn in `lines`, in order.
pub(super) fn find<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let found = without_rosters(lines, without_roll_calls(lines, with_run_ins(lines, candidates(lines))));
    if found.is_empty() { listed_openings(lines) } else { found }
}

/// The line before which each turn ends.
pub(super) fn ends(lines: &[&str], openings: &[Opening]) -> Vec<usize> {
    openings.iter().skip(1).map(|opening| opening.start).chain([lines.len()]).collect()
}

impl<'a> Opening<'a> {
    fn at(lines: &[&'a str], line: usize) -> Option<Self> {
        let text = lines[line];
        let alone = || {
            let next = lines.get(line + 1)?;
            // A roster has a name under a post, and a wrapped sentence has its start above.
            let opens_words = |_: &SpeakerLabel| {
                next.contains(['。', '、']) && (line == 0 || !lines[line - 1].ends_with(['、', 'の']))
            };
            Some((SpeakerLabel::bare(text).or_else(|| SpeakerLabel::post(text).filter(opens_words))?, ""))
        };
        Self::wrapped(lines, line).or_else(|| {
            let (label, words) = SpeakerLabel::opening(text).or_else(alone)?;
            // Viewers put the number of a speech and its speaker above it, as a caption.
            let is_caption = |above: &str| {
                let numbered = label::after_number(above).filter(|_| above.len() < LONGEST_CAPTION);
                let is_repeated = || {
                    above.ends_with(['）', ')'])
                        && SpeakerLabel::opening(above).is_some_and(|(caption, rest)| {
                            caption.mark.is_none() && rest.is_empty() && caption.name == label.name
                        })
                };
                let names = |rest: &str| {
                    let holds_name = label.name.as_ref().is_some_and(|name| compact(rest).contains(name));
                    holds_name && !notes::holds_sentence(rest) && !label::is_marked(rest)
                };
                label.mark.is_some() && (is_repeated() || numbered.is_some_and(names))
            };
            let start = line - usize::from(line > 0 && is_caption(lines[line - 1]));
            let start = start - usize::from(start > 0 && label::is_speech_number(lines[start - 1]));
            let is_numbered_below = words.is_empty()
                && lines
                    .get(line + 1)
                    .is_some_and(|below| below.ends_with([':', '：']) && label::is_speech_number(below));
            let line = line + usize::from(is_numbered_below);
            Some(Self { start, line, label, words })
        })
    }

    /// A label that goes on in the next line: a long one, or a post above its bracketed name.
    fn wrapped(lines: &[&'a str], start: usize) -> Option<Self> {
        let (first, next) = (lines[start], lines.get(start + 1)?.trim_start());
        let is_cut = first.len() > SHORTEST_CUT_LABEL
            && label::is_marked(first)
            && !first.contains(['。', '、'])
            && !first.ends_with(['）', ')']);
        let is_whole = || SpeakerLabel::opening(first).is_some_and(|(_, words)| !words.is_empty());
        let is_stacked = next.starts_with(['（', '(']) && SpeakerLabel::post(first).is_some();
        if !(is_cut || is_stacked) || label::is_marked(next) || is_whole() {
            return None;
        }
        let joined = [first, next].concat();
        let (label, words) =
            SpeakerLabel::opening(&joined).filter(|(label, words)| words.len() < next.len() && label.name.is_some())?;
        Some(Self { start, line: start + 1, label, words: &next[next.len() - words.len()..] })
    }
}

/// Lines such as `町長　甲野一郎` above a sentence. They count only where no other label is used.
fn listed_openings<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let opening = |(line, pair): (usize, &[&str])| {
        let label = pair[1].contains(['。', '、']).then(|| SpeakerLabel::listed(pair[0]))??;
        Some(Opening { start: line, line, label, words: "" })
    };
    let found: Vec<_> = lines.windows(2).enumerate().filter_map(opening).collect();
    if found.len() > 1 { found } else { Vec::new() }
}

/// Every line that reads as a label.
fn candidates<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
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
    found
}

/// Adds the labels that run into their words. Items of a list may look the same, so where other labels
/// stand apart from their words, only those of people who speak more than once count.
fn with_run_ins<'a>(lines: &[&'a str], mut found: Vec<Opening<'a>>) -> Vec<Opening<'a>> {
    let is_taken = |line: usize| {
        found.get(found.partition_point(|other| other.line < line)).is_some_and(|other| other.start <= line)
    };
    let run_in = |line: usize| {
        let (label, words) =
            (label::is_marked(lines[line]) && !is_taken(line)).then(|| SpeakerLabel::run_in(lines[line]))??;
        Some(Opening { start: line, line, label, words })
    };
    let mut added: Vec<Opening> = (0..lines.len()).filter_map(run_in).collect();
    if added.is_empty() {
        return found;
    }
    if found.iter().any(|opening| opening.label.mark.is_some()) {
        let turns = found.iter().chain(&added).map(|opening| opening.label.clone()).counts();
        added.retain(|opening| turns[&opening.label] > 1);
    }
    found.append(&mut added);
    found.sort_by_key(|opening| opening.line);
    found
}

/// Where labels carry marks, a line without one is a roll call unless it is plainly a label.
fn without_roll_calls<'a>(lines: &[&str], mut found: Vec<Opening<'a>>) -> Vec<Opening<'a>> {
    let is_printed_mark = |opening: &&Opening| {
        opening.label.mark.is_some() && !lines[opening.line].trim_start().starts_with(label::LETTERS)
    };
    if found.iter().filter(is_printed_mark).count() >= 2 {
        let marked = found.iter().filter(is_printed_mark);
        let speakers: FxHashSet<SpeakerLabel> =
            marked.map(|opening| SpeakerLabel { mark: None, ..opening.label.clone() }).collect();
        found.retain(|Opening { line, label, words, .. }| {
            let written = lines[*line].strip_suffix(words).unwrap_or_default().trim_end();
            let is_bracketed = label.name.is_some() && written.ends_with(['）', ')']);
            let is_titled = || label.title.as_deref().is_some_and(title::is_title);
            let is_known = || label.name.is_some() && speakers.contains(label);
            label.mark.is_some()
                || is_bracketed && written.contains('君')
                || words.contains('。') && (is_known() || is_titled() && (is_bracketed || written.ends_with('：')))
        });
    }
    found
}

/// Rosters and side bars name speakers too, but no speech follows them.
fn without_rosters<'a>(lines: &[&str], found: Vec<Opening<'a>>) -> Vec<Opening<'a>> {
    let ends = ends(lines, &found);
    let mut has_begun = false;
    let speaks = |(Opening { line, label, words, .. }, end): &(Opening, usize)| {
        let is_marked = label.mark.is_some();
        let has_words = !words.is_empty() && label.name.is_some() && (is_marked || has_begun);
        let is_open = |line: &&&str| !matches!(notes::kind(line.trim_start()), Kind::Rule | Kind::Heading);
        let mut turn = [words]
            .into_iter()
            .filter(|words| !words.is_empty())
            .chain(lines[line + 1..*end].iter().take_while(is_open))
            .take(LINES_TO_SPEECH);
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
