//! Small tests on text that the readers of minutes share.

use shingi_core::text::Script;

/// The brackets that a label may hold.
pub(super) const OPENERS: [char; 4] = ['（', '(', '〔', '［'];
pub(super) const CLOSERS: [char; 4] = ['）', ')', '〕', '］'];

/// Whether `c` is a digit, in figures or in kanji.
pub(super) fn is_digit(c: char) -> bool {
    Script::of(c) == Script::Digit || "〇○一二三四五六七八九十百".contains(c)
}

/// `text` without spaces, and with one kind of bracket.
pub(super) fn compact(text: &str) -> String {
    let bracket = |c| match c {
        _ if OPENERS.contains(&c) => '（',
        _ if CLOSERS.contains(&c) => '）',
        other => other,
    };
    text.chars().filter(|c| !c.is_whitespace()).map(bracket).collect()
}

/// The start of `text`, to quote in a notice.
pub(super) fn excerpt(text: &str) -> String {
    shingi_core::text::head(text.trim(), 20).replace(char::is_control, " ")
}
