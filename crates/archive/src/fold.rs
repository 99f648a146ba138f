//! Width and case folding. Unlike the analyses' folding it keeps white space, so that a search
//! equals a plain scan.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

fn is_mark(c: char) -> bool {
    matches!(c, 'ﾞ' | 'ﾟ') || (!is_plain(c) && is_combining_mark(c))
}

fn is_plain(c: char) -> bool {
    matches!(c, '一'..='\u{9fff}' | 'ぁ'..='ゖ' | 'ァ'..='ー' | '、' | '。' | '\n' | ' '..='@' | 'a'..='z')
}

/// Gives each character of `text` in NFKC and lower case, with the byte of `text` it came from.
pub(crate) fn each_folded(text: &str, mut take: impl FnMut(usize, char)) {
    let mut chars = text.char_indices().peekable();
    while let Some((start, c)) = chars.next() {
        let mut end = start + c.len_utf8();
        while let Some((at, mark)) = chars.next_if(|&(_, next)| is_mark(next)) {
            end = at + mark.len_utf8();
        }
        if is_plain(c) && end == start + c.len_utf8() {
            take(start, c);
        } else {
            text[start..end].nfkc().flat_map(char::to_lowercase).for_each(|folded| take(start, folded));
        }
    }
}

pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    each_folded(text, |_, c| folded.push(c));
    folded
}

/// `text` as two copies of it are compared: folded, with one kind of comma, and without white space.
pub(crate) fn compact(text: &str) -> String {
    let mut compact = String::with_capacity(text.len());
    each_compact(text, |_, c| compact.push(c));
    compact
}

/// As [`each_folded`], for the characters of [`compact`].
pub(crate) fn each_compact(text: &str, mut take: impl FnMut(usize, char)) {
    each_folded(text, |origin, c| match c {
        '、' => take(origin, ','),
        _ if c.is_whitespace() => {}
        _ => take(origin, c),
    });
}

/// Whether `c` may be part of a number.
pub(crate) fn is_figure(c: char) -> bool {
    c.is_numeric() || ",.〇一二三四五六七八九十百千万億兆".contains(c)
}
