//! One spelling for text that is written in several, with the way back to the source.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::{Script, is_variation_selector, radical_as_kanji, tail};
use crate::Span;

/// `text` in NFKC, without variation selectors or the spaces and line breaks that Japanese does not need, and
/// with ○ as 〇 inside numerals. Letter case and circled numbers are kept.
pub fn fold(text: &str) -> String {
    fold_marking(text, |_| {})
}

/// Folded text (see [`fold`]) that maps its spans back to the source.
#[derive(Clone, Debug)]
pub struct Normalized {
    text: String,
    edits: Vec<Edit>,
}

/// A stretch whose length changed. Between edits, offsets move in step.
#[derive(Clone, Copy, Debug)]
struct Edit {
    folded: Span,
    source: Span,
}

impl Normalized {
    /// Folds `source`.
    pub fn new(source: &str) -> Self {
        let mut edits = Vec::new();
        let text = fold_marking(source, |edit| edits.push(edit));
        Self { text, edits }
    }

    /// The folded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The part of the source from which `span` of the folded text came.
    pub fn source_span(&self, span: Span) -> Span {
        let last_before = |count: usize| count.checked_sub(1).map(|index| self.edits[index]);
        let start = match last_before(self.edits.partition_point(|edit| edit.folded.start <= span.start)) {
            Some(edit) if span.start < edit.folded.end => edit.source.start,
            Some(edit) => edit.source.end + (span.start - edit.folded.end),
            None => span.start,
        };
        let end = match last_before(self.edits.partition_point(|edit| edit.folded.start < span.end)) {
            Some(edit) => edit.source.end + span.end.saturating_sub(edit.folded.end),
            None => span.end,
        };
        Span::new(start, end.max(start))
    }
}

/// Most of any minutes, and unchanged by folding.
#[inline]
fn is_plain(c: char) -> bool {
    let is_letter = (Script::of(c) != Script::Other) & (c < '\u{f900}');
    is_letter || matches!(c, '、' | '。' | '!'..='~' | '・' | '「' | '」' | '①'..='⑳')
}

fn voicing_mark(c: char) -> Option<char> {
    match c {
        'ﾞ' | '\u{3099}' => Some('\u{3099}'),
        'ﾟ' | '\u{309a}' => Some('\u{309a}'),
        _ => None,
    }
}

/// The first character from `from` on that folding may change. A voicing mark changes the kana before it.
fn next_change(source: &str, from: usize) -> Option<usize> {
    let rest = &source[from..];
    let (at, c) = rest.char_indices().find(|&(_, c)| !is_plain(c))?;
    Some(from + if voicing_mark(c).is_some() { at - tail(&rest[..at], 1).len() } else { at })
}

fn fold_marking(source: &str, mut mark: impl FnMut(Edit)) -> String {
    let mut folded = String::with_capacity(source.len());
    let mut copied = 0;
    while let Some(at) = next_change(source, copied) {
        let mut chars = source[at..].char_indices().peekable();
        let Some((_, c)) = chars.next() else { break };
        let voicing = chars.peek().and_then(|&(_, next)| voicing_mark(next));
        folded.push_str(&source[copied..at]);
        let start = folded.len();
        if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}') {
            while chars.next_if(|&(_, next)| next.is_whitespace()).is_some() {}
            let is_word = |c: char| matches!(Script::of(c), Script::Latin | Script::Digit);
            if c != '\n' && folded.ends_with(is_word) && chars.peek().is_some_and(|&(_, next)| is_word(next)) {
                folded.push(' ');
            }
        } else if matches!(c, '○' | '◯') && folded.ends_with(|last| "〇一二三四五六七八九".contains(last))
        {
            folded.push('〇');
        } else if ('！'..='～').contains(&c) {
            folded.push(char::from((u32::from(c) - 0xfee0) as u8));
        } else if !is_variation_selector(c) {
            folded.extend([radical_as_kanji(c)].into_iter().nfkc());
            let voiced = voicing.and_then(|voicing| compose(folded[start..].chars().next_back()?, voicing));
            if let Some(voiced) = voiced {
                folded.pop();
                folded.push(voiced);
                chars.next();
            }
        }
        copied = chars.peek().map_or(source.len(), |&(next, _)| at + next);
        mark(Edit { folded: Span::new(start, folded.len()), source: Span::new(at, copied) });
    }
    folded.push_str(&source[copied..]);
    folded
}
