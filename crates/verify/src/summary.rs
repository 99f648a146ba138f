//! Checks a summary against the text that it was made from.

use std::cell::LazyCell;

use shingi_core::text::{Phrases, fold};
use shingi_core::{Date, phrases};

use crate::abridgement::{is_abridged, is_named};
use crate::claim::Claim;
use crate::compare::Comparison;
use crate::source::Source;
use crate::{SummaryCheck, Verdict, statement};

/// How many sentences of a long source are compared with one sentence of its summary.
const CLOSEST: usize = 4;
/// How newsletters put any request for an answer.
const ASKING: &Phrases = phrases!("見解は。 所見は。 認識は。 取組は。 いかがか。 どうか。");
/// With no more characters than this before it, as in 知事の見解は, such a request asserts nothing.
const LONGEST_ADDRESSEE: usize = 4;
const I_ASK: &str = "伺う。";
/// What ends a summary that only names its subject.
const HEADINGS: &Phrases = phrases!("について質問。 について答弁。");

/// Judges `summary` by `source` alone. `said_on` lets 来年度 in one match 令和8年度 in the other.
///
/// A sentence that only leaves out words of its source passes without being tokenised.
pub fn check_summary(summary: &str, source: &str, said_on: Option<Date>) -> SummaryCheck {
    let summary = normalized(summary);
    let folded_source = LazyCell::new(|| fold(source));
    let verdict = if summary.is_empty() { Verdict::NotFound } else { Verdict::Supported };
    let mut check = SummaryCheck { verdict, reasons: Vec::new() };
    for sentence in statement::pieces(&summary).into_iter().map(|span| span.slice(&summary)) {
        let asked = ASKING.strip_suffix(sentence);
        let sentence = asked.unwrap_or(sentence);
        let only_asks = sentence == I_ASK || asked.is_some_and(|topic| topic.chars().count() <= LONGEST_ADDRESSEE);
        if only_asks || is_extract(sentence, source) {
            continue;
        }
        let claim = Claim::plain(sentence, said_on);
        // Tokenising is dear, and the closest sentence is usually enough.
        if compare(&claim, &folded_source, 1, said_on).verdict() == Verdict::Supported {
            continue;
        }
        let comparison = compare(&claim, &folded_source, CLOSEST, said_on);
        if check.verdict != Verdict::Contradicted && comparison.verdict() != Verdict::Supported {
            check.verdict = comparison.verdict();
        }
        check.reasons.extend(comparison.into_reasons());
    }
    check.reasons.sort_by_key(|reason| reason.kind);
    check
}

/// The share of the content of `summary` that `source` has, from 0 to 1.
pub fn coverage(summary: &str, source: &str, said_on: Option<Date>) -> f32 {
    let (summary, source) = (normalized(summary), fold(source));
    let covered = |sentence: &str| {
        compare(&Claim::plain(sentence, said_on), &source, CLOSEST, said_on).fit * sentence.len() as f32
    };
    statement::pieces(&summary).iter().map(|span| covered(span.slice(&summary))).sum::<f32>()
        / summary.len().max(1) as f32
}

/// Whether all that `sentence` has beyond words of `source` is a newsletter's way of saying that somebody spoke.
fn is_extract(sentence: &str, source: &str) -> bool {
    match HEADINGS.strip_suffix(sentence) {
        Some(subject) => is_named(subject, source),
        None => is_abridged(sentence.strip_suffix(I_ASK).unwrap_or(sentence), source),
    }
}

/// Sets `claim` beside the `most` sentences of the source that are closest to it.
fn compare(claim: &Claim, folded_source: &str, most: usize, said_on: Option<Date>) -> Comparison {
    Comparison::of(claim, &Source::new(folded_source, claim.text(), most, said_on).passage())
}

/// `summary` folded, and without the 〔1〕 by which newsletters number their points.
pub(crate) fn normalized(summary: &str) -> String {
    let summary = fold(summary);
    let Some((first, rest)) = summary.split_once('〔') else { return summary };
    let points = rest
        .split('〔')
        .map(|part| part.split_once('〕').filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(part, |it| it.1));
    [first].into_iter().chain(points).collect()
}
