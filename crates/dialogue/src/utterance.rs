//! The sentences of a speech, each with what it does.

use shingi_core::{Span, SpeakerRole};
use shingi_discourse::{Act, Marker, Wording};
use shingi_japanese::Document;

/// Some minutes give every sentence a line. Above this share of them, a new line says nothing.
const MOST_PARAGRAPHS: f32 = 0.9;

/// One sentence.
pub(crate) struct Utterance<'a> {
    pub span: Span,
    pub marker: Marker,
    pub wording: Wording<'a>,
    pub acts: Vec<(Span, Act)>,
    pub starts_paragraph: bool,
}

/// The sentences of a speech that is made in `role`.
pub(crate) fn utterances<'a>(speech: &'a Document, role: SpeakerRole) -> Vec<Utterance<'a>> {
    let mut previous_end = 0;
    let read = |wording: Wording<'a>| {
        let span = wording.sentence.span();
        let starts_paragraph = speech.text()[std::mem::replace(&mut previous_end, span.end)..span.start].contains('\n');
        Utterance { span, marker: wording.marker, acts: wording.acts(role), wording, starts_paragraph }
    };
    let mut found: Vec<_> = speech.sentences().map(Wording::new).map(read).collect();
    if found.iter().filter(|it| it.starts_paragraph).count() as f32 > MOST_PARAGRAPHS * found.len() as f32 {
        found.iter_mut().for_each(|it| it.starts_paragraph = false);
    }
    found
}

impl Utterance<'_> {
    /// What it ends by doing, but for a last `よろしくお願いします`.
    pub fn act(&self) -> Act {
        self.acts.iter().map(|&(_, act)| act).rfind(|&act| act != Act::Greets).unwrap_or(Act::Greets)
    }

    /// The subject that it announces, or the question that it repeats.
    pub fn subject(&self) -> Option<Span> {
        self.acts.iter().find_map(|(_, act)| act.subject())
    }
}
