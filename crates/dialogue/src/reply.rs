//! Cuts an official's speech where its subject may change.

use shingi_core::text::{fits, head};
use shingi_core::{Passage, Span, phrases};
use shingi_discourse::{ABOUT, Act, Marker, refers_back};

use crate::topic;
use crate::utterance::Utterance;

/// In characters. A subject that is named in passing ends this near the start of its clause.
const OPENING: usize = 55;
/// In characters. Fewer before the first answer proper are a courtesy.
const SHORTEST_ANSWER: usize = 40;

/// How plainly a new answer starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    /// Only a new paragraph, or `また`.
    Faint,
    /// A new subject in passing: `…については、`.
    Likely,
    /// `次に、…についてであります`.
    Plain,
}

/// Sentences that belong to one answer.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub passage: Passage,
    pub start: Break,
    /// Whether it starts as the next of a list: `次に`.
    pub is_listed: bool,
    /// The words in which the speaker restates the question; empty for none.
    pub subject: Span,
    /// The narrower subject that follows a broad one: `まず、…については`. Empty for none.
    pub detail: Span,
}

/// The pieces of speech `speech`, without its courtesies.
pub(crate) fn pieces(speech: usize, sentences: &[Utterance]) -> Vec<Piece> {
    let mut found: Vec<Piece> = Vec::new();
    let (mut only_heading, mut after_deferral) = (false, false);
    for sentence in sentences {
        if sentence.act() == Act::Defers {
            found.pop_if(|_| only_heading);
            (only_heading, after_deferral) = (false, true);
        }
        if sentence.act().is_formality() {
            continue;
        }
        let (start, subject) = opening(sentence);
        let start = if std::mem::take(&mut after_deferral) || found.is_empty() { Some(Break::Plain) } else { start };
        match (found.last_mut(), start) {
            (Some(piece), None) => piece.passage.span.end = sentence.span.end,
            // What follows a heading belongs to it, subheading and all.
            (Some(piece), Some(start))
                if only_heading && (start != Break::Plain || sentence.marker != Marker::Next) =>
            {
                piece.passage.span.end = sentence.span.end;
                let is_narrower =
                    start == Break::Plain && topic::named(sentence.wording.sentence.document(), subject).is_some();
                *(if is_narrower { &mut piece.subject } else { &mut piece.detail }) = subject;
            }
            (_, start) => found.push(Piece {
                passage: Passage { speech, span: sentence.span },
                start: start.unwrap_or(Break::Plain),
                is_listed: sentence.marker >= Marker::Next
                    || phrases!("お尋ね 質問").is_in(head(sentence.wording.words(), 2 * OPENING)),
                subject,
                detail: detail(sentence).unwrap_or_default(),
            }),
        }
        only_heading = start == Some(Break::Plain) && sentence.act().subject().is_some();
    }
    if let [first, second, ..] = &found[..]
        && first.subject.is_empty()
        && fits(first.passage.span.slice(sentences[0].wording.sentence.document().text()), SHORTEST_ANSWER - 1)
        && second.start == Break::Plain
    {
        found.remove(0);
    }
    found
}

/// Whether `sentence` starts an answer, and the subject that it names.
fn opening(sentence: &Utterance) -> (Option<Break>, Span) {
    let Utterance { marker, wording, .. } = sentence;
    let (words, text) = (wording.words(), wording.sentence.document().text());
    let is_aside = refers_back(words) && *marker < Marker::Next;
    let in_passing = || Some(wording.place(Span::new(0, in_passing(words).filter(|_| !refers_back(words))?)));
    let announced = sentence.subject();
    // A bare copula, as in 橋の点検ですが, also marks the steps within one answer.
    let is_restated = announced.is_some_and(|subject| !text[subject.end..].starts_with(['で', 'な', '。']));
    let subject = announced.or_else(in_passing);
    let start = match marker {
        _ if is_restated => Some(if is_aside { Break::Likely } else { Break::Plain }),
        Marker::Next if !wording.is_numbered => Some(Break::Plain),
        Marker::Next | Marker::Then if subject.is_some() => Some(Break::Plain),
        Marker::Next | Marker::Then | Marker::First => Some(Break::Likely),
        _ if subject.is_some() && !is_aside => Some(Break::Likely),
        _ => (sentence.starts_paragraph || *marker == Marker::Also).then_some(Break::Faint),
    };
    (start, subject.unwrap_or_default())
}

/// The length of the subject that `words` name in passing: `…については、`.
fn in_passing(words: &str) -> Option<usize> {
    let mut marks = ABOUT.occurrences(head(words, OPENING)).map(|about| about.span);
    Some(marks.find(|about| words[about.end..].starts_with(['は', 'も', '、', '，']))?.start)
}

/// The first item that is named after an announcement: `…についてですが、まず、…については`.
fn detail(sentence: &Utterance) -> Option<Span> {
    let [_, (rest, _), ..] = sentence.acts[..] else { return None };
    let words = rest.slice(sentence.wording.sentence.document().text());
    Some(Span::new(0, in_passing(words).filter(|_| words.starts_with("まず"))?).shifted(rest.start))
}
