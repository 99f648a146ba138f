//! Joins the lines of a PDF, whose width on the page shows which of them were cut.

use shingi_core::text::Script;

use super::{LABEL_ENDINGS, is_label, is_prose};
use crate::minutes::notes::{self, Kind};
use crate::minutes::{Label, label};
use crate::pdf::ProseLine;

/// The width of a column is that of the widest of this many lines before and after.
const NEIGHBOURS: usize = 6;
/// A line may end this many characters early, since some characters cannot begin or end one.
const SLACK: f32 = 3.2;
/// No column of prose is narrower, in characters.
const NARROWEST_COLUMN: f32 = 5.0;
/// A paragraph of more bytes is past its label.
const LONGEST_LABEL: usize = 150;

/// A line, and the room that is left at its end.
struct Printed {
    line: ProseLine,
    /// In characters.
    room: f32,
}

/// The paragraphs that the lines of `pages` make.
pub(super) fn of(pages: Vec<Vec<ProseLine>>) -> Vec<String> {
    let lines: Vec<Printed> = pages.into_iter().flat_map(measured).collect();
    let (mut paragraphs, mut rest) = (Vec::new(), &lines[..]);
    while !rest.is_empty() {
        let (paragraph, length) = paragraph(rest);
        // The lines of a list may be full too.
        if is_prose(&paragraph) || is_label_alone(&paragraph) || notes::kind(&paragraph) == Kind::Note {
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
    let has_words =
        || Label::opening(&format!("{text}、")).is_some_and(|(label, words)| label.name.is_some() && words != "、");
    Label::opening(text).is_some_and(|(_, words)| words.is_empty()) && (text.ends_with(LABEL_ENDINGS) || !has_words())
}

/// The lines of a page, each with the room that the lines around it show at its end.
fn measured(lines: Vec<ProseLine>) -> impl Iterator<Item = Printed> {
    let room = |at: usize| {
        let area = lines[at].area;
        let near = &lines[at.saturating_sub(NEIGHBOURS)..lines.len().min(at + NEIGHBOURS + 1)];
        let in_column = near.iter().filter(|near| near.area.left < area.right && near.area.right > area.left);
        // A title may stand across the columns, but the next line is in this one if it goes on from it.
        let counts =
            |near: &&ProseLine| is_prose(&near.text) || lines.get(at + 1).is_some_and(|next| next.area == near.area);
        let edges = in_column.filter(counts).map(|near| near.area.right);
        let room = (edges.fold(area.right, f32::max) - area.right) / area.height();
        if area.width() < NARROWEST_COLUMN * area.height() { f32::MAX } else { room }
    };
    let rooms: Vec<f32> = (0..lines.len()).map(room).collect();
    lines.into_iter().zip(rooms).map(|(line, room)| Printed { line, room })
}

/// The paragraph that opens `lines`, and how many of them it takes.
fn paragraph(lines: &[Printed]) -> (String, usize) {
    let mut text = lines[0].line.text.clone();
    for (at, pair) in lines.windows(2).enumerate() {
        let next = &pair[1].line;
        match is_cut(&pair[0], next).then(|| joint(&text, pair[0].room, next)).flatten() {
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

/// What goes between `text`, whose last line is full but for some `room`, and the `next` line, if that continues it.
fn joint(text: &str, room: f32, next: &ProseLine) -> Option<&'static str> {
    let is_numeral = |c| Script::of(c) == Script::Digit || "〇○一二三四五六七八九,，、".contains(c);
    // A stop or a closing bracket that was pushed to the next line.
    if next.text.starts_with(['。', '、', '」', '）']) {
        return Some("");
    }
    if notes::ends_sentence(text) && !(text.ends_with('．') && next.text.starts_with(is_numeral)) {
        return None;
    }
    if text.len() < LONGEST_LABEL && !is_prose(text) {
        let joint = if next.follows_space { "　" } else { "" };
        // A heading and the roster below it could pass for one long label.
        let may_be_cut = room < 1.6 || text.contains(['（', '(', '【', '　']) || is_label(text);
        if may_be_cut && finishes_label(text, joint, &next.text) {
            return Some(joint);
        }
        if is_label_alone(text) || !matches!(notes::kind(text), Kind::Words | Kind::Heading) {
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
        Label::opening(&probe).filter(|(_, words)| words.trim_end_matches('、').len() < next.len())
    else {
        return false;
    };
    let is_closed = probe[..probe.len() - words.len()].trim_end().ends_with(LABEL_ENDINGS);
    // After a space, any word could pass for the rest of a name, and a whole label for the end of a longer one.
    let is_named = Label::opening(text).is_some_and(|(label, _)| label.name.is_some());
    label.name.as_ref().is_some_and(|name| !name.contains('君'))
        && (is_closed || !is_named || joint.is_empty())
        && (label::is_marked(text) || text.starts_with('【') || !is_label(next))
}
