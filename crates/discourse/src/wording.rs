//! A sentence made ready for matching set phrases.

use std::borrow::Cow;

use shingi_core::Span;
use shingi_japanese::Sentence;

use crate::marker::{Marker, Opening};
use crate::note::stage_notes;

/// A sentence on one line, without its markers, stage notes and full stop. Making one tokenises nothing.
#[derive(Clone, Debug)]
pub struct Wording<'a> {
    /// The sentence.
    pub sentence: Sentence<'a>,
    /// The strongest marker that it opens with.
    pub marker: Marker,
    /// Whether it numbers itself: `2点目は`.
    pub is_numbered: bool,
    plain: Cow<'a, str>,
    words: Span,
    /// What `plain` leaves out, as bytes of the sentence, in order.
    omitted: Vec<Span>,
}

impl<'a> Wording<'a> {
    /// Reads `sentence`.
    pub fn new(sentence: Sentence<'a>) -> Self {
        let text = sentence.text();
        let omitted = omissions(text);
        let mut plain = Cow::from(text);
        omitted.iter().rev().for_each(|span| plain.to_mut().replace_range(span.start..span.end, ""));
        let unstopped = plain.trim_end_matches(['。', '．', '｡', '！', '!']);
        let Opening { marker, is_numbered, rest } = Opening::of(unstopped.trim_start());
        let words = Span::new(unstopped.len() - rest.len(), unstopped.len());
        Self { sentence, marker, is_numbered, plain, words, omitted }
    }

    /// What is left of it.
    pub fn words(&self) -> &str {
        self.words.slice(&self.plain)
    }

    /// Where the bytes `part` of [`words`](Self::words) stand in the document.
    pub fn place(&self, part: Span) -> Span {
        let in_sentence = |at: usize, is_start: bool| {
            let skip = |at: usize, gap: &Span| {
                if gap.start < at || is_start && gap.start == at { at + gap.len() } else { at }
            };
            self.omitted.iter().fold(self.words.start + at, skip)
        };
        let start = in_sentence(part.start, true);
        Span::new(start, in_sentence(part.end, false).max(start)).shifted(self.sentence.span().start)
    }

    /// Whether it is a stage note and no more.
    pub(crate) fn is_note(&self) -> bool {
        !self.omitted.is_empty() && self.words.end == 0
    }
}

/// The stage notes of `text`, and its line breaks with their indents.
fn omissions(text: &str) -> Vec<Span> {
    let mut found: Vec<Span> = stage_notes(text).collect();
    let notes = found.len();
    for (at, _) in text.match_indices('\n') {
        let indented = text[at + 1..].trim_start_matches([' ', '　']);
        let gap = Span::new(at, text.len() - indented.len());
        if !found[..notes].iter().any(|note| note.overlaps(gap)) {
            found.push(gap);
        }
    }
    found.sort_unstable();
    found
}
