//! Text that lost its line breaks when it was copied, so that labels stand in the middle of a line.

use std::sync::LazyLock;

use itertools::Itertools;
use memchr::memmem::Finder;
use shingi_core::text::{self, Script};

use super::{SpeakerLabel, body, label, notes};

/// A line of more bytes is not a row across the columns of a page, where a label may stand beside any words.
const WIDEST_ROW: usize = 600;
/// A sentence ends within this many characters of a true label.
const CHARACTERS_TO_SENTENCE: usize = 400;
/// Words stand within this many characters before a label inside a line, past any rule.
const CHARACTERS_TO_WORDS: usize = 60;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// A label without a mark begins within this many characters of its 君.
const LONGEST_UNMARKED: usize = 30;

/// The lines of `text`, broken before each label that they hold.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let lines = body::lines(text);
    if labels_inside(text).is_empty() {
        return lines;
    }
    let mut parted = Vec::with_capacity(lines.len());
    for &line in &lines {
        let mut starts = labels_inside(line);
        let is_flattened = line.len() > WIDEST_ROW || lines.len() == 1;
        starts.retain(|&at| is_flattened || is_finished(line[..at].trim_end()));
        if starts.is_empty() {
            parted.push(line);
        } else {
            let edges = [0].into_iter().chain(starts).chain([line.len()]);
            for (start, end) in edges.tuple_windows() {
                let is_front = is_flattened && start == 0 && SpeakerLabel::opening(line).is_none();
                push_former_lines(&line[start..end], is_front, &mut parted);
            }
        }
    }
    parted
}

fn is_finished(text: &str) -> bool {
    notes::ends_sentence(text) || text.ends_with(['〕', '）', '━', '─'])
}

/// Breaks `text` where it must have had line breaks: around notes and rules, and between the items of front matter.
fn push_former_lines<'a>(text: &'a str, is_front: bool, lines: &mut Vec<&'a str>) {
    let mut start = 0;
    for ((_, last), (at, c)) in text.char_indices().tuple_windows() {
        let ends_item = "。録）)".contains(last);
        let is_break = matches!(c, '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
            || c.is_whitespace() && (ends_item || "？！─".contains(last) || is_front && last == '日')
            || c == '〔' && (last == '。' || last.is_whitespace())
            || last == '〕' && text[start..].starts_with('〔')
            || (c == '━') != (last == '━')
            || is_front && (ends_item && !"（(".contains(c) || label::is_marked(&text[at..at + c.len_utf8()]));
        if is_break {
            lines.extend(Some(text[start..at].trim()).filter(|line| !line.is_empty()));
            start = at;
        }
    }
    lines.extend(Some(text[start..].trim()).filter(|line| !line.is_empty()));
}

/// Where labels begin in `text`, other than at the start of a line.
pub(super) fn labels_inside(text: &str) -> Vec<usize> {
    static FINDERS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["〇", "君）"].map(Finder::new));
    let bytes = text.as_bytes();
    // Every other mark opens with these two bytes.
    let shapes = memchr::memchr_iter(0xe2, bytes).filter(|&at| bytes[at + 1] == 0x97);
    let [zeros, honorifics] = FINDERS.each_ref().map(|finder| finder.find_iter(bytes));
    let unmarked = honorifics.filter_map(|at| {
        let (_, written) = text::tail(&text[..at], LONGEST_UNMARKED).rsplit_once('。')?;
        Some(at - written.trim_start().len())
    });
    let is_inside = |at: usize| {
        let mut before = text[..at].chars().rev().take(CHARACTERS_TO_WORDS).take_while(|c| !LINE_ENDS.contains(c));
        before.any(|c| matches!(Script::of(c), Script::Kanji | Script::Hiragana | Script::Katakana))
    };
    let starts =
        shapes.chain(zeros).chain(unmarked).filter(|&at| is_inside(at) && opens_turn(&text[..at], &text[at..]));
    let mut starts: Vec<usize> = starts.collect();
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// Whether `rest` opens with a label and a speech, and not with a roster's entry or a mention of someone.
fn opens_turn(before: &str, rest: &str) -> bool {
    let rest = text::head(rest, CHARACTERS_TO_SENTENCE).split(LINE_ENDS).next().unwrap_or_default();
    let is_set_off = before.ends_with(char::is_whitespace) || is_finished(before);
    let may_be_bracketed = || !before.ends_with(['「', '、', '（', 'の']) && text::head(rest, 30).contains(['（', '(']);
    let Some((label, words)) = (is_set_off || may_be_bracketed()).then(|| SpeakerLabel::opening(rest)).flatten() else {
        return false;
    };
    let written = &rest[..rest.len() - words.len()];
    let is_spaced = written.ends_with(char::is_whitespace);
    let names_speaker = label.title.is_some() || written.contains('君');
    let next_label = words.char_indices().find(|&(at, _)| label::is_marked(&words[at..]));
    let speaks = notes::holds_sentence(words[..next_label.map_or(words.len(), |(at, _)| at)].trim_end());
    let follows_sentence = notes::ends_sentence(before.trim_end());
    names_speaker
        && if follows_sentence {
            is_spaced || !label::goes_on(words) && label.name.is_some()
        } else {
            speaks && label.name.is_some() && (is_spaced || is_set_off && !label::goes_on(words))
        }
}
