//! Checks a summary against the passage that it was made from.

use shingi_core::Passage;
use shingi_core::text::fold;
use shingi_discourse::Transcript;
use shingi_japanese::Document;

use crate::abridgement::is_abridged;
use crate::claim::Claim;
use crate::compare::{Alignment, Comparison};
use crate::lists::newsletter::{ASKING, HEADINGS};
use crate::source::Source;
use crate::statement;
use crate::verdict::{SummaryCheck, Verdict};

/// How many sentences of a long source are compared with one sentence of its summary.
const CLOSEST: usize = 4;
/// With no more characters than this before it, as in 知事の見解は, a request for an answer asserts nothing.
const LONGEST_ADDRESSEE: usize = 4;
const I_ASK: &str = "伺う。";

/// Judges `summary` by `passage` alone.
///
/// A sentence that only leaves out words of the passage, and none that may matter, passes without being parsed.
pub fn check_summary<'a>(summary: &str, transcript: impl Into<Transcript<'a>>, passage: Passage) -> SummaryCheck {
    let (transcript, summary) = (transcript.into(), without_numbering(summary));
    let (speech, said_on) = (transcript.document(passage.speech), transcript.meeting().date);
    let is_cut = |words: &str| transcript.sentences_in(passage).any(|original| is_abridged(words, original.text()));
    let verdict = if summary.is_empty() { Verdict::NotFound } else { Verdict::Supported };
    let mut check = SummaryCheck { verdict, reasons: Vec::new() };
    for place in statement::places(&Document::new(&summary), shingi_core::Span::new(0, summary.len())) {
        let asked = ASKING.strip_suffix(place.slice(&summary));
        let sentence = asked.unwrap_or(place.slice(&summary));
        let only_asks = sentence == I_ASK || asked.is_some_and(|topic| topic.chars().count() <= LONGEST_ADDRESSEE);
        let subject = HEADINGS.strip_suffix(sentence).filter(|subject| !subject.is_empty());
        if only_asks
            || subject.is_some_and(|subject| passage.span.slice(speech.text()).contains(subject))
            || is_cut(subject.or(sentence.strip_suffix(I_ASK)).unwrap_or(sentence))
        {
            continue;
        }
        let claim = Claim::plain(sentence, speech.dictionary(), said_on);
        let compare = |most: usize| {
            let source = Source::new(speech, passage.span, sentence, most, said_on);
            Comparison::new(&Alignment::new(&claim, &source.excerpt()))
        };
        // The closest sentence is as a rule the one that it was cut from, which the summariser has parsed already.
        if compare(1).verdict() == Verdict::Supported {
            continue;
        }
        let comparison = compare(CLOSEST);
        if check.verdict != Verdict::Contradicted && comparison.verdict() != Verdict::Supported {
            check.verdict = comparison.verdict();
        }
        check.reasons.extend(comparison.into_reasons());
    }
    check.reasons.sort_by_key(|reason| reason.kind);
    check
}

/// `summary` folded, and without the 〔1〕 by which newsletters number their points.
pub fn without_numbering(summary: &str) -> String {
    let summary = fold(summary);
    let Some((first, rest)) = summary.split_once('〔') else { return summary };
    let points = rest
        .split('〔')
        .map(|part| part.split_once('〕').filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(part, |it| it.1));
    [first].into_iter().chain(points).collect()
}
