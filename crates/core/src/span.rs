//! Ranges of text. Code works in bytes; users are shown characters.

use serde::{Deserialize, Serialize};

/// A half-open range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

/// A half-open range of characters (Unicode scalar values) in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharSpan {
    /// The first character.
    pub start: usize,
    /// One past the last character.
    pub end: usize,
}

impl Span {
    /// The bytes `start..end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The part of `text` that this span covers. `text` must be the text it was found in.
    pub fn slice(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// The length in bytes.
    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether the span covers nothing.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether `other` lies wholly inside.
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether the two share a byte.
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that covers both.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// This span of a slice, as a span of the text in which the slice starts at `offset`.
    pub fn shifted(self, offset: usize) -> Self {
        Self::new(self.start + offset, self.end + offset)
    }

    /// This span without the white space at its ends.
    pub fn trimmed(self, text: &str) -> Self {
        let start = self.end - self.slice(text).trim_start().len();
        Self::new(start, start + text[start..self.end].trim_end().len())
    }

    /// This span with up to `count` more characters on each side, not passing `bounds`.
    pub fn widened(self, text: &str, count: usize, bounds: Self) -> Self {
        let bounds = bounds.cover(self);
        let before = crate::text::tail(&text[bounds.start..self.start], count);
        let after = crate::text::head(&text[self.end..bounds.end], count);
        Self::new(self.start - before.len(), self.end + after.len())
    }

    /// This span in characters. For many spans of one text, use a [`CharCounter`].
    pub fn chars(self, text: &str) -> CharSpan {
        CharCounter::new(text).chars(self)
    }
}

impl CharSpan {
    /// This span in bytes, unless it passes the end of `text`.
    pub fn bytes(self, text: &str) -> Option<Span> {
        let byte = |index: usize| text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(index);
        let (start, end) = (byte(self.start)?, byte(self.end)?);
        (start <= end).then_some(Span::new(start, end))
    }
}

/// Converts byte spans to character spans, in linear time when they come roughly in order.
#[derive(Debug)]
pub struct CharCounter<'a> {
    text: &'a str,
    byte: usize,
    char: usize,
}

impl<'a> CharCounter<'a> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, char: 0 }
    }

    /// `span` in characters.
    pub fn chars(&mut self, span: Span) -> CharSpan {
        CharSpan { start: self.seek(span.start), end: self.seek(span.end) }
    }

    fn seek(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.char += self.text[self.byte..byte].chars().count();
        } else {
            self.char -= self.text[byte..self.byte].chars().count();
        }
        self.byte = byte;
        self.char
    }
}
