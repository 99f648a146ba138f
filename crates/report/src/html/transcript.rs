//! The words of one meeting, with amounts marked and an anchor wherever a finding points.

use askama::Template;
use itertools::Itertools;
use shingi_core::{Span, SpeakerRole, Speech};
use shingi_dialogue::Passage;
use shingi_money::Mention;

use super::view::{Anchor, View, file_name};

#[derive(Template)]
#[template(path = "transcript.html")]
pub(super) struct Transcript<'a> {
    view: View<'a>,
    /// Every stretch that something links to, in order.
    targets: Vec<Passage>,
}

enum Piece<'a> {
    Text(&'a str),
    /// With the length of its stretch as a browser counts it.
    Target(Anchor<'a>, usize),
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
        Self { view, targets }
    }

    fn pieces(&self, index: usize) -> Vec<Piece<'a>> {
        let speech: &Speech = self.view.speech(index);
        let text = speech.text.as_str();
        let targets = self.targets[self.targets.partition_point(|target| target.speech < index)..]
            .iter()
            .take_while(|target| target.speech == index);
        let targets = targets.map(|target| {
            (target.span.start, Piece::Target(Anchor(speech, target.span), utf16_length(target.span.slice(text))))
        });
        let mentions = self.view.record.findings.mentions_in(Passage { speech: index, span: Span::new(0, text.len()) });
        let marks = mentions.iter().flat_map(|mention| {
            [(mention.amount.span.start, Piece::Open(mention)), (mention.amount.span.end, Piece::Close)]
        });
        let mut pieces = Vec::new();
        let mut written = 0;
        for (at, piece) in targets.merge_by(marks, |target, mark| target.0 <= mark.0) {
            pieces.extend([Piece::Text(&text[written..at]), piece]);
            written = at;
        }
        pieces.push(Piece::Text(&text[written..]));
        pieces
    }

    /// Only a web address is offered as a link.
    fn url(&self) -> Option<&'a str> {
        self.view.record.meeting.url.as_deref().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
    }
}

/// One unit for each byte that starts a character, and a second for a four-byte character.
fn utf16_length(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)).sum()
}
