//! The words of one meeting, with amounts marked and an anchor wherever a finding points.

use std::ops::Range;

use askama::Template;
use itertools::Itertools;
use shingi_core::{Span, SpeakerRole, Speech};
use shingi_dialogue::Passage;
use shingi_money::Mention;

use super::links::anchor;
use super::view::{View, file_name};

#[derive(Template)]
#[template(path = "transcript.html")]
pub(super) struct Transcript<'a> {
    view: View<'a>,
    speeches: Speeches<'a>,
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
    /// With the length of its stretch as a browser counts it.
    Target(String, usize),
    Open(&'a Mention),
    Close,
}

impl<'a> Transcript<'a> {
    pub fn new(view: View<'a>) -> Self {
        let findings = &view.record.findings;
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
            findings.positions.iter().map(|position| at(position.speech, position.evidence)),
            findings.corrections.iter().map(|correction| at(correction.place.speech, correction.place.span)),
        )
        .collect_vec();
        targets.sort_unstable();
        targets.dedup();
        Self {
            view,
            speeches: Speeches { targets, ..Speeches::new(view, 0..view.record.meeting.speeches.len(), None) },
        }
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
            let id = if self.evidence.is_some() { "evidence".to_owned() } else { anchor(speech, target.span) };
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

/// One unit for each byte that starts a character, and a second for a four-byte character.
fn utf16_length(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)).sum()
}
