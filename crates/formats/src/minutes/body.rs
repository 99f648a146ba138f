//! From the lines of one turn to the words spoken in it.

use std::borrow::Cow;
use std::mem::take;

use itertools::Itertools;
use shingi_core::phrases;
use shingi_core::text::{self, Script};

use super::SpeakerLabel;
use super::notes::{self, Kind};

/// Lines of fewer bytes say nothing of where a document wraps.
const SHORTEST_PROSE: usize = 30;
/// A full line of this many bytes is a paragraph, since no page is so wide.
const WIDEST_WRAP: usize = 400;
/// With this many cut lines, a document is surely wrapped and not a list of phrases.
const CERTAIN_CUTS: usize = 12;
/// This many will do, if they are cut at the very same place.
const EXACT_CUTS: usize = 3;
/// With more lines of prose, their bytes alone show where a document wraps.
const SHORT_DOCUMENT: usize = 500;
/// A stage note wraps over no more lines.
const LONGEST_NOTE: usize = 5;

/// The lines of `text` that hold anything, whatever ends them.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let mut start = 0;
    let line = |end: usize| text[std::mem::replace(&mut start, end + 1)..end].trim_end();
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
        .chain([text.len()])
        .map(line)
        .filter(|line| !line.is_empty())
        .collect()
}

/// How a document breaks its lines.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wrapping {
    /// The bytes from which a line counts as full, if lines are cut at a fixed width.
    full: Option<usize>,
    /// Whether enough lines are cut to rule out a list of phrases.
    is_certain: bool,
}

impl Wrapping {
    /// Lines are hard-wrapped when most of the longest ones stop in the middle of a sentence.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut sentences = 0;
        let lines = lines.inspect(|line| sentences += usize::from(notes::holds_sentence(line)));
        // A label with words that are cut short is shaped like a heading.
        let opens_turn = |line| SpeakerLabel::opening(line).is_some_and(|(_, words)| !words.is_empty());
        let is_prose = |line: &'a str| {
            line.len() >= SHORTEST_PROSE
                && match notes::kind(line) {
                    Kind::Heading => opens_turn(line),
                    kind => kind == Kind::Words,
                }
        };
        let prose: Vec<&str> = lines.filter(|line| is_prose(line.trim_start())).collect();
        let mut lengths: Vec<(usize, bool)> =
            prose.iter().map(|line| (line.trim_start().len(), notes::ends_sentence(line))).collect();
        lengths.sort_unstable();
        // A line is full from three quarters of the width that nine lines in ten stay within.
        let full = lengths.get(lengths.len() * 9 / 10).map_or(0, |&(width, _)| width * 3 / 4);
        let long = &lengths[lengths.partition_point(|&(length, _)| length < full)..];
        let cut = long.iter().filter(|&&(_, ends)| !ends).count();
        let may_be_wrapped = full < WIDEST_WRAP && sentences > 0;
        if let Some(exact) = (may_be_wrapped && prose.len() < SHORT_DOCUMENT).then(|| exact_width(&prose)).flatten() {
            return Self { full: Some(full.min(exact)), is_certain: sentences * 10 >= cut };
        }
        Self {
            full: (may_be_wrapped && cut * 2 > long.len()).then_some(full),
            is_certain: cut >= CERTAIN_CUTS && sentences * 10 >= cut,
        }
    }

    /// Whether `next` goes on where `line` was cut. `lead` is the bytes of a label before `line`.
    fn continues(self, line: &str, lead: usize, next: &str) -> bool {
        let is_full = self.full.is_some_and(|full| lead + line.len() >= full);
        let next = next.trim_start();
        let stands_apart = || match notes::kind(next) {
            Kind::Words => false,
            Kind::Heading => next.starts_with(['◎', '△']) || line.ends_with(['）', '〕']),
            Kind::Note if next.starts_with(['（', '(']) => line.ends_with(['）', '〕']),
            _ => true,
        };
        let may_have_ended = || {
            let runs_on = next.starts_with(|c| Script::of(c) == Script::Hiragana || matches!(c, '。' | '、'));
            !self.is_certain && line.ends_with(['円', 'す', 'た', 'ん', '余', '上', '人', '日', '）']) && !runs_on
        };
        cuts_number(line, next) || (is_full && !notes::ends_sentence(line) && !stands_apart() && !may_have_ended())
    }
}

/// The bytes of a full line, if several of the longest stop in the middle of a sentence after the same number of characters.
fn exact_width(prose: &[&str]) -> Option<usize> {
    let longest = prose.iter().max_set_by_key(|line| line.chars().count());
    let cut = longest.iter().filter(|line| !notes::ends_sentence(line)).count();
    let shortest = longest.iter().map(|line| line.trim_start().len()).min();
    shortest.filter(|_| cut >= EXACT_CUTS && cut * 2 > longest.len())
}

/// Whether the break falls inside a number, as in `3,⏎200`, `200⏎万円` or `3億⏎200万円`.
fn cuts_number(line: &str, next: &str) -> bool {
    let is_digit = |c| Script::of(c) == Script::Digit;
    let digits = next.chars().take_while(|&c| is_digit(c)).count();
    let before_digits = line.trim_end_matches(is_digit);
    let cut_group = line[before_digits.len()..].chars().count();
    let is_in_group = before_digits.strip_suffix([',', '，']).is_some_and(|figures| figures.ends_with(is_digit));
    let ends_in_unit = line.strip_suffix(['兆', '億', '万', '千']).is_some_and(|figures| figures.ends_with(is_digit));
    let after_figure = next.trim_start_matches(|c| is_digit(c) || matches!(c, ',' | '，'));
    // After 3億 comes a smaller figure, which may itself be cut.
    let is_smaller = || {
        let units: &[char] =
            if line.ends_with(['兆', '億']) { &['億', '万', '千', '円'] } else { &['千', '円'] };
        let is_cut = after_figure.is_empty() && next.contains([',', '，']);
        is_cut || after_figure.starts_with(units) && !line.ends_with(text::head(after_figure, 1))
    };
    (is_in_group && digits > 0 && cut_group + digits == 3)
        || (cut_group > 0 && phrases!("万円 億円 千円 円").starts(next))
        || (ends_in_unit && is_smaller())
}

/// How the lines after a rule or a closing time are taken.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Speech,
    AfterRule,
    /// A paper printed in the record.
    Document,
    Closed,
}

/// The words of a turn. `lead` is the bytes of the label that stood before the first line. Papers
/// are printed after the words of whoever presides, so only there can sentences be left out.
pub(super) fn spoken(lines: &[&str], lead: usize, wrapping: Wrapping, presiding: bool) -> String {
    // A page may turn in the middle of a word.
    let is_page_number = |at: usize| {
        let line = lines[at].trim_start();
        at > 0 && wrapping.full.is_some() && notes::is_page_number(line) && !cuts_number(lines[at - 1], line)
    };
    let unpaged: Vec<&str> = (0..lines.len()).filter(|&at| !is_page_number(at)).map(|at| lines[at]).collect();
    let mut paragraphs = paragraphs(&unpaged, lead, wrapping);
    keep_items_read_aloud(&mut paragraphs, lead > 0);
    let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
    let mut passage = Passage::Speech;
    for (paragraph, kind) in paragraphs {
        passage = match (passage, kind) {
            (Passage::Closed, _) => break,
            (_, Kind::Close) if presiding => Passage::Closed,
            (_, Kind::Rule) => Passage::AfterRule,
            (Passage::Speech, Kind::Heading) if presiding => Passage::AfterRule,
            (Passage::AfterRule, Kind::Words) if notes::holds_sentence(&paragraph) => Passage::Speech,
            (Passage::AfterRule, Kind::Words) if presiding => Passage::Document,
            (Passage::Document, Kind::Words) if is_procedure(&paragraph) => Passage::Speech,
            (passage, _) => passage,
        };
        if kind == Kind::Words && passage == Passage::Speech {
            text.extend([&*paragraph, "\n"]);
        }
    }
    text.pop();
    notes::without_asides(text)
}

/// The words of a turn that a record holds apart from its label. Records are not hard-wrapped.
pub(super) fn spoken_in_record(words: &str, presiding: bool) -> String {
    // Any lead says that a label stood before the words; its length matters only to wrapping.
    spoken(&lines(words), 1, Wrapping::default(), presiding)
}

/// The lines, with those that were cut joined again.
fn paragraphs<'a>(mut lines: &[&'a str], mut lead: usize, wrapping: Wrapping) -> Vec<(Cow<'a, str>, Kind)> {
    let mut paragraphs = Vec::with_capacity(lines.len());
    while let Some(first) = lines.first().map(|line| line.trim_start()) {
        let kind = notes::kind(first);
        let note_end = || lines.iter().take(LONGEST_NOTE).position(|line| line.contains(['〕', '］']));
        let joined = match kind {
            Kind::Rule | Kind::Close => 0,
            Kind::Note if !first.starts_with(['（', '(']) => 0,
            _ if notes::opens_note(first) => note_end().unwrap_or(0),
            _ => {
                let continues = |pair: &&[&str]| wrapping.continues(pair[0].trim_start(), take(&mut lead), pair[1]);
                lines.windows(2).take_while(continues).count()
            }
        };
        lead = 0;
        if joined > 0 {
            let paragraph: String = lines[..=joined].iter().map(|line| line.trim_start()).collect();
            let kind = notes::kind(&paragraph);
            paragraphs.push((paragraph.into(), kind));
        } else if !first.is_empty() {
            paragraphs.push((first.into(), kind));
        }
        lines = &lines[joined + 1..];
    }
    paragraphs
}

/// An agenda item is speech when it follows the label, or a sentence runs into or out of it.
fn keep_items_read_aloud(paragraphs: &mut [(Cow<str>, Kind)], follows_label: bool) {
    let mut runs_on = false;
    for at in (0..paragraphs.len()).rev() {
        let is_led = at.checked_sub(1).map_or(follows_label, |before| paragraphs[before].0.ends_with(['、', '，']));
        let (paragraph, kind) = &mut paragraphs[at];
        if *kind == Kind::Heading && (is_led || runs_on) {
            *kind = Kind::Words;
        }
        let sums_up = || phrases!("以上 を の 右").starts(paragraph) && paragraph.contains("議題");
        runs_on = *kind == Kind::Words && (sums_up() || (runs_on && !notes::ends_sentence(paragraph)));
    }
}

/// Whether a sentence is of the kind that is spoken from the chair and never printed in a paper.
fn is_procedure(paragraph: &str) -> bool {
    notes::ends_sentence(paragraph)
        && phrases!("議題と 議題に供 お諮り 異議あり 異議なし 異議ござ 発言を許 ございま 休憩いたし").is_in(paragraph)
}
