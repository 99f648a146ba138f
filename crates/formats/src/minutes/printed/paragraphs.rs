//! Joins the lines of a PDF, whose width on the page shows which of them were cut.

use shingi_core::text::Script;

use super::lines::{LABEL_ENDINGS, is_label, is_prose};
use crate::minutes::notes::{self, Kind};
use crate::minutes::{SpeakerLabel, label};
use crate::pdf::ProseLine;

/// The width of a column is that of the widest of this many lines before and after.
const NEIGHBOURS: usize = 6;
/// A title may stand this many lines from the prose of its column.
const FLUSH_NEIGHBOURS: usize = 40;
/// A line may end this many characters early, since some characters cannot begin or end one.
const SLACK: f32 = 3.2;
/// No column of prose is narrower, in characters.
const NARROWEST_COLUMN: f32 = 5.0;
/// A paragraph of more bytes is past its label.
const LONGEST_LABEL: usize = 150;

/// A line, and how full it is.
struct Printed {
    line: ProseLine,
    /// The room at its end, in characters.
    room: f32,
    /// Whether it ends where a line of prose does, which shows that its column ends there.
    is_flush: bool,
}

/// The paragraphs that the lines of `pages` make.
pub(super) fn of(pages: Vec<Vec<ProseLine>>) -> Vec<String> {
    let lines: Vec<Printed> = pages.into_iter().flat_map(measured).collect();
    let (mut paragraphs, mut rest) = (Vec::new(), &lines[..]);
    while !rest.is_empty() {
        let (paragraph, length) = paragraph(rest);
        // The lines of a list may be full too, while a title that was cut is flush and has no spaces.
        let is_title = rest[..length - 1].iter().all(|printed| printed.is_flush) && !paragraph.contains(['　', ' ']);
        if is_title || is_prose(&paragraph) || is_label_alone(&paragraph) || notes::kind(&paragraph) == Kind::Note {
            paragraphs.push(paragraph);
        } else {
            paragraphs.extend(rest[..length].iter().map(|printed| printed.line.text.clone()));
        }
        rest = &rest[length..];
    }
    paragraphs
}

fn is_label_alone(text: &str) -> bool {
    // Words that are cut before any punctuation could pass for the rest of a name.
    let has_words = || {
        SpeakerLabel::opening(&format!("{text}、")).is_some_and(|(label, words)| label.name.is_some() && words != "、")
    };
    SpeakerLabel::opening(text).is_some_and(|(_, words)| words.is_empty())
        && (text.ends_with(LABEL_ENDINGS) || !has_words())
}

/// The lines of a page, each measured against those around it.
fn measured(lines: Vec<ProseLine>) -> impl Iterator<Item = Printed> {
    let lengths: Vec<usize> =
        lines.iter().map(|line| line.text.chars().count() + usize::from(line.follows_space)).collect();
    let are_prose: Vec<bool> = lines.iter().map(|line| is_prose(&line.text)).collect();
    let measure = |at: usize| {
        let (area, size) = (lines[at].area, lines[at].area.height());
        let around = |reach: usize| at.saturating_sub(reach)..lines.len().min(at + reach + 1);
        let in_column = |&near: &usize| lines[near].area.left < area.right && lines[near].area.right > area.left;
        // A title may stand across the columns, but the next line is in this one if it goes on from it.
        let near = || around(NEIGHBOURS).filter(in_column).filter(|&near| are_prose[near] || near == at + 1);
        let by_width = (near().map(|near| lines[near].area.right).fold(area.right, f32::max) - area.right) / size;
        // Text that was cut at a number of characters leaves room after half-width digits.
        let longest = near().map(|near| lengths[near]).max().unwrap_or(0);
        let room = if are_prose[at] && lengths[at] + 1 >= longest && lengths[at] <= longest { 0.0 } else { by_width };
        let ends_level = |near: usize| (lines[near].area.right - area.right).abs() < 1.1 * size;
        let is_flush = around(FLUSH_NEIGHBOURS).any(|near| are_prose[near] && ends_level(near)) && room < 1.6;
        (if area.width() < NARROWEST_COLUMN * size { f32::MAX } else { room }, is_flush)
    };
    let measures: Vec<(f32, bool)> = (0..lines.len()).map(measure).collect();
    lines.into_iter().zip(measures).map(|(line, (room, is_flush))| Printed { line, room, is_flush })
}

/// The paragraph that opens `lines`, and how many of them it takes.
fn paragraph(lines: &[Printed]) -> (String, usize) {
    let mut text = lines[0].line.text.clone();
    for (at, pair) in lines.windows(2).enumerate() {
        let next = &pair[1].line;
        // A stop or a closing bracket may be pushed to the next line, however much room is left.
        let is_pushed = next.text.starts_with(['。', '、', '」', '）', '〕']);
        let joint = || is_cut(&pair[0], next).then(|| joint(&text, pair[0].is_flush, next)).flatten();
        match is_pushed.then_some("").or_else(joint) {
            Some(joint) => text.extend([joint, &next.text]),
            None => return (text, at + 1),
        }
    }
    (text, lines.len())
}

/// Whether `next` could not have begun on the line before it.
fn is_cut(before: &Printed, next: &ProseLine) -> bool {
    // A stop cannot open a line, and some programs keep the figures after it on its line too.
    let start = if next.text.chars().nth(1).is_some_and(|c| matches!(c, '。' | '、')) { 2 } else { 0 };
    let unbroken = next
        .text
        .chars()
        .skip(start)
        .take_while(|&c| c.is_ascii_graphic() || Script::of(c) == Script::Digit || c == '，');
    let needed: f32 = unbroken.map(|c| if c.is_ascii() { 0.7 } else { 1.0 }).sum();
    let area = before.line.area;
    before.room < needed + SLACK.max(0.15 * area.width() / area.height())
        && (0.85..1.18).contains(&(next.area.height() / area.height()))
}

/// What goes between `text`, whose last line is full, and the `next` line, if that continues it.
fn joint(text: &str, is_flush: bool, next: &ProseLine) -> Option<&'static str> {
    let is_numeral = |c| Script::of(c) == Script::Digit || "〇○一二三四五六七八九,，、".contains(c);
    if notes::ends_sentence(text) && !(text.ends_with('．') && next.text.starts_with(is_numeral)) {
        return None;
    }
    if text.len() < LONGEST_LABEL && !is_prose(text) {
        let joint = if next.follows_space { "　" } else { "" };
        // A heading and the roster below it could pass for one long label.
        let may_be_cut = is_flush || text.contains(['（', '(', '【', '　']) || is_label(text);
        if may_be_cut && finishes_label(text, joint, &next.text) {
            return Some(joint);
        }
        let is_heading = label::is_marked(text) && !may_be_cut;
        if is_heading || is_label_alone(text) || !matches!(notes::kind(text), Kind::Words | Kind::Heading) {
            return None;
        }
    }
    let continues_number = text.ends_with(is_numeral) && next.text.starts_with(['○', '〇']);
    let stands_apart = match notes::kind(&next.text) {
        Kind::Words => false,
        Kind::Heading => next.text.starts_with(['◎', '△']) && !next.text.chars().nth(1).is_some_and(is_numeral),
        Kind::Note if next.text.starts_with(['（', '(']) || notes::is_page_number(&next.text) => false,
        _ => true,
    };
    let opens_turn = is_label(&next.text) || label::is_marked(&next.text) && !continues_number && !is_prose(text);
    let parts_words = next.follows_space
        && text.ends_with(|c: char| c.is_ascii_alphabetic())
        && next.text.starts_with(|c: char| c.is_ascii_alphabetic());
    (!stands_apart && !opens_turn && !text.ends_with(['〕', '］'])).then_some(if parts_words { " " } else { "" })
}

/// Whether `text` is the start of a label that ends in the `next` line.
fn finishes_label(text: &str, joint: &str, next: &str) -> bool {
    if text.ends_with(LABEL_ENDINGS) || label::is_marked(next) || notes::kind(next) == Kind::Rule {
        return false;
    }
    let joined = [text, joint, next].concat();
    // A comma keeps words that are cut off from passing for the rest of a name.
    let probe = if next.ends_with(LABEL_ENDINGS) || next.chars().count() < 4 { joined } else { joined + "、" };
    let Some((label, words)) =
        SpeakerLabel::opening(&probe).filter(|(_, words)| words.trim_end_matches('、').len() < next.len())
    else {
        return false;
    };
    let is_closed = probe[..probe.len() - words.len()].trim_end().ends_with(LABEL_ENDINGS);
    // After a space, any word could pass for the rest of a name, and a whole label for the end of a longer one.
    let is_named = SpeakerLabel::opening(text).is_some_and(|(label, _)| label.name.is_some());
    label.name.as_ref().is_some_and(|name| !name.contains('君'))
        && (is_closed || !is_named || joint.is_empty())
        && (label::is_marked(text) || text.starts_with('【') || !is_label(next))
}
