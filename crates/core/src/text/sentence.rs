//! Sentence boundaries.

use super::Script;
use crate::Span;

/// A bracket still open after this many bytes is taken for a mistake.
const LONGEST_QUOTATION: usize = 1500;
/// A longer run of bytes is a list, or text that has lost its stops. Cutting it bounds the work on one sentence.
const LONGEST_SENTENCE: usize = 18_000;

/// The sentences of `text`, trimmed. A stop inside a quotation ends nothing, and neither does a
/// line break, unless a new paragraph follows it or the line ends in ます.
pub fn sentences(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut quoted_until = 0;
    let mut close = |end: usize| {
        while start < end {
            let piece = Span::new(start, start + first_piece(&text[start..end]).len());
            found.extend(Some(piece.trimmed(text)).filter(|sentence| !sentence.is_empty()));
            start = piece.end;
        }
    };
    for (at, c) in text.char_indices() {
        // Kana and kanji, nearly everything, lie between the marks that matter.
        if ('ぁ'..'！').contains(&c) || at < quoted_until {
            continue;
        }
        let end = at + c.len_utf8();
        let rest = &text[end..];
        if is_stop(c) {
            let is_in_name = matches!(c, '！' | '!') && is_inside_name(&text[..at], rest);
            if !is_in_name && !rest.starts_with(is_stop) {
                close(end);
            }
        } else if c == '．' {
            if text[..at].ends_with(|last| Script::of(last) == Script::Hiragana) {
                close(end);
            }
        } else if c == '\n' {
            let runs_on = text[..at].ends_with(['、', '，', ',']);
            // Minutes now and then leave out the stop at the end of a line.
            let is_finished =
                text[..at].ends_with("ます") && rest.starts_with(|next| Script::of(next) == Script::Kanji);
            if rest.starts_with(char::is_whitespace) && !runs_on || is_finished {
                close(end);
            }
        } else if let Some(length) = quotation_length(c, rest) {
            quoted_until = end + length;
            if rest[..length].ends_with("。」") && rest[length..].starts_with('\n') {
                close(quoted_until);
            }
        }
    }
    close(text.len());
    found
}

/// All of `run` or, if it is too long, as much as fits, up to a comma or line break if it has one.
fn first_piece(run: &str) -> &str {
    if run.len() <= LONGEST_SENTENCE {
        return run;
    }
    let fitting = &run[..run.floor_char_boundary(LONGEST_SENTENCE)];
    Some(fitting.trim_end_matches(|c| c != '、' && c != '\n')).filter(|it| !it.is_empty()).unwrap_or(fitting)
}

fn is_stop(c: char) -> bool {
    matches!(c, '。' | '？' | '！' | '?' | '!' | '｡')
}

/// Whether an exclamation mark between `before` and `rest` is that of a name such as はばたけ！留学事業.
fn is_inside_name(before: &str, rest: &str) -> bool {
    !before.ends_with(['す', 'た', 'い', 'か', 'ん', 'う', 'よ', 'ね', 'だ', '！', '!', '？', '?'])
        && rest.starts_with(|next: char| !next.is_whitespace())
}

/// The bytes of `rest` up to and including the bracket that closes `open`.
fn quotation_length(open: char, rest: &str) -> Option<usize> {
    let close = match open {
        '「' => '」',
        '『' => '』',
        '（' => '）',
        '(' => ')',
        '〔' => '〕',
        _ => return None,
    };
    let mut depth = 1;
    for (at, c) in rest.char_indices().take_while(|&(at, _)| at < LONGEST_QUOTATION) {
        depth += i32::from(c == open) - i32::from(c == close);
        if depth == 0 {
            return Some(at + c.len_utf8());
        }
    }
    None
}
