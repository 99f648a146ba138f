//! A checked claim.

use itertools::Itertools;
use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_verify::{Check, Difference, Verdict};

use super::Quoter;

/// A claim with its verdict and the words that it rests on.
#[derive(Clone, Debug, Serialize)]
pub struct VerdictRow<'a> {
    /// The claim, as given.
    pub claim: &'a str,
    /// How it stands against the record.
    pub verdict: Verdict,
    /// The gravest difference.
    pub difference: Option<Difference>,
    /// Every difference, in English.
    pub reason: String,
    /// The passage; for a claim that is not found, the nearest one, if any.
    pub quotation: Option<&'a str>,
    /// The words in which the speaker later corrected a figure of the passage.
    pub correction: Option<String>,
    /// Who spoke the passage.
    pub speaker: Option<&'a str>,
    /// Their title.
    pub title: Option<&'a str>,
    /// The id of the speech.
    pub speech: Option<&'a str>,
    /// The first character of the passage in the speech.
    pub start: Option<usize>,
    /// One past its last character.
    pub end: Option<usize>,
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The file.
    pub source: Option<&'a str>,
    /// The share of the claim's content that the passage has.
    pub coverage: f64,
}

impl<'a> VerdictRow<'a> {
    /// The row for `claim`, which was checked against `meetings`.
    pub fn new(claim: &'a str, check: &Check, meetings: &'a [Meeting]) -> Self {
        let found = check.evidence.map(|evidence| (&meetings[evidence.meeting], evidence));
        let speech = found.map(|(meeting, evidence)| &meeting.speeches[evidence.speech]);
        let quotation = found.map(|(meeting, evidence)| Quoter::new(meeting).quote(evidence.speech, evidence.span));
        let quotation = quotation.as_ref();
        let correction = found.filter(|_| !check.corrections.is_empty()).map(|(meeting, _)| {
            let places = check.corrections.iter().map(|correction| correction.place).dedup();
            places.map(|place| place.span.slice(&meeting.speeches[place.speech].text)).join(" ")
        });
        Self {
            claim,
            verdict: check.verdict,
            difference: check.reasons.first().map(|reason| reason.kind),
            reason: match check.verdict {
                Verdict::Supported => "the passage says this".to_owned(),
                _ if check.reasons.is_empty() => "no passage says this".to_owned(),
                _ => check.reasons.iter().join("; "),
            },
            quotation: quotation.map(|quotation| quotation.text),
            correction,
            speaker: speech.and_then(|speech| speech.speaker.as_deref()),
            title: speech.and_then(|speech| speech.title.as_deref()),
            speech: quotation.map(|quotation| quotation.speech),
            start: quotation.map(|quotation| quotation.start),
            end: quotation.map(|quotation| quotation.end),
            date: quotation.and_then(|quotation| quotation.date),
            source: quotation.map(|quotation| quotation.source),
            coverage: (f64::from(check.coverage) * 100.0).round() / 100.0,
        }
    }
}
