//! The words of one meeting, with amounts marked and an anchor wherever a finding points.

use std::ops::Range;

use askama::Template;
use itertools::Itertools;
use shingi_core::{Span, SpeakerRole, Speech};
use shingi_dialogue::Passage;
use shingi_findings::Record;
use shingi_money::Mention;

use super::links::Anchor;
use super::series::Part;
use super::view::View;
use crate::file_name;

#[derive(Template)]
#[template(path = "transcript.html")]
pub(super) struct Transcript<'a> {
    /// The unbroken runs of one sitting's speeches. There is at least one.
    pub parts: &'a [View<'a>],
}

/// Some speeches of one meeting.
#[derive(Template)]
#[template(path = "speeches.html")]
pub struct Speeches<'a> {
    view: View<'a>,
    shown: Range<usize>,
    /// Every stretch that something on the page links to, in order.
    targets: Vec<Passage>,
    evidence: Option<Passage>,
}

enum Piece<'a> {
    Text(&'a str),
    Evidence(&'a str),
    /// The start of a stretch, with its length as a browser counts it. The evidence has no anchor.
    Target(Option<Anchor<'a>>, usize),
    Open(&'a Mention),
    Close,
}

impl<'a> Transcript<'a> {
    fn speech_count(&self) -> usize {
        self.parts.iter().map(|part| part.record.meeting.speeches.len()).sum()
    }

    fn speeches(&self, part: usize) -> Speeches<'a> {
        let view = self.parts[part];
        let Record { meeting, findings } = view.record;
        let at = |speech: usize, span: Span| Passage { speech, span };
        let digests = || findings.discussions.iter().flat_map(|discussion| discussion.digests());
        let mut targets = itertools::chain!(
            findings.mentions.iter().map(|mention| at(mention.speech, mention.sentence)),
            digests().map(|digest| digest.passage),
            digests().flat_map(|digest| digest
                .summary
                .parts
                .iter()
                .map(move |part| at(digest.passage.speech, part.span))),
            findings.promises.iter().map(|promise| promise.passage),
            findings.positions.iter().map(|position| at(position.speech, position.evidence)),
            findings.corrections.iter().map(|correction| at(correction.place.speech, correction.place.span)),
        )
        .collect_vec();
        targets.sort_unstable();
        targets.dedup();
        Speeches { targets, ..Speeches::new(view, 0..meeting.speeches.len(), None) }
    }
}

impl Part for Transcript<'_> {
    /// Anchors and labels add about a quarter to the words.
    fn bytes(&self) -> usize {
        self.parts.iter().map(|part| part.record.meeting.text_bytes()).sum::<usize>() / 4 * 5
    }
}

impl<'a> Speeches<'a> {
    /// The speeches at `shown`. Any `evidence` among them is highlighted, and has the id `evidence`.
    pub fn new(view: View<'a>, shown: Range<usize>, evidence: Option<Passage>) -> Self {
        Self { view, shown, targets: evidence.into_iter().collect(), evidence }
    }

    fn holds_evidence(&self, index: usize) -> bool {
        self.evidence.is_some_and(|evidence| evidence.speech == index)
    }

    fn pieces(&self, index: usize) -> Vec<Piece<'a>> {
        let speech: &Speech = self.view.speech(index);
        let text = speech.text.as_str();
        let targets = self.targets[self.targets.partition_point(|target| target.speech < index)..]
            .iter()
            .take_while(|target| target.speech == index);
        let targets = targets.map(|target| {
            let id = self.evidence.is_none().then_some(Anchor(speech, target.span));
            (target.span.start, Piece::Target(id, utf16_length(target.span.slice(text))))
        });
        let mentions = self.view.record.findings.mentions_in(Passage { speech: index, span: Span::new(0, text.len()) });
        let marks = mentions.iter().flat_map(|mention| {
            [(mention.amount.span.start, Piece::Open(mention)), (mention.amount.span.end, Piece::Close)]
        });
        let lit = self.evidence.filter(|evidence| evidence.speech == index).map_or(Span::default(), |it| it.span);
        let words = |start: usize, end: usize| {
            let (from, to) = (lit.start.clamp(start, end), lit.end.clamp(start, end));
            let evidence = (from < to).then(|| Piece::Evidence(&text[from..to]));
            [Some(Piece::Text(&text[start..from])), evidence, Some(Piece::Text(&text[to..end]))].into_iter().flatten()
        };
        let mut pieces = Vec::new();
        let mut written = 0;
        for (at, piece) in targets.merge_by(marks, |target, mark| target.0 <= mark.0) {
            pieces.extend(words(written, at).chain([piece]));
            written = at;
        }
        pieces.extend(words(written, text.len()));
        pieces
    }
}

/// One unit for each character, and a second for a character of four bytes.
fn utf16_length(text: &str) -> usize {
    // Counted in single bytes, a chunk at a time, which the compiler turns into vector instructions.
    let long = |chunk: &[u8]| usize::from(chunk.iter().map(|&byte| u8::from(byte >= 0xf0)).sum::<u8>());
    text.chars().count() + text.as_bytes().chunks(128).map(long).sum::<usize>()
}

#[cfg(test)]
mod tests {
    #[test]
    fn lengths_are_those_of_utf16() {
        let text = "𠮷田議員 is 1名".repeat(40) + &"𠮷".repeat(300);
        assert_eq!(super::utf16_length(&text), text.encode_utf16().count());
    }
}
