//! Questions with their answers.

use serde::Serialize;
use shingi_core::{Date, Meeting};
use shingi_verify::Verdict;

use super::Quotation;
use crate::{Digest, Discussion};

/// One question with one of its answers. A question with no answer found has one row without.
#[derive(Clone, Debug, Serialize)]
pub struct QuestionRow<'a> {
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The subject that the member announced.
    pub heading: &'a str,
    /// What the question is about.
    pub topic: &'a str,
    /// 1 for a first question, 2 for a follow-up, and so on.
    pub round: u32,
    /// The member.
    pub asker: Option<&'a str>,
    /// The member's party.
    pub party: Option<&'a str>,
    /// The question in short.
    pub question: String,
    /// Who answered.
    pub answerer: Option<&'a str>,
    /// In what office.
    pub answerer_title: Option<&'a str>,
    /// The answer in short.
    pub answer: Option<String>,
    /// How sure the pairing is.
    pub confidence: Option<f32>,
    /// Whether the record supports both summaries.
    pub checked: bool,
    /// The id of the question's speech.
    pub question_speech: &'a str,
    /// The question's first character in it.
    pub question_start: usize,
    /// One past its last.
    pub question_end: usize,
    /// The question in full.
    pub question_text: &'a str,
    /// The id of the answer's speech.
    pub answer_speech: Option<&'a str>,
    /// The answer's first character in it.
    pub answer_start: Option<usize>,
    /// One past its last.
    pub answer_end: Option<usize>,
    /// The answer in full.
    pub answer_text: Option<&'a str>,
    /// The file.
    pub source: &'a str,
}

impl<'a> QuestionRow<'a> {
    /// The rows for `discussions`, which were found in `meeting`.
    pub fn all(meeting: &'a Meeting, discussions: &'a [Discussion]) -> Vec<Self> {
        let rows = discussions.iter().flat_map(|discussion| {
            (0..discussion.answers.len().max(1)).map(|answer| Self::new(meeting, discussion, answer))
        });
        rows.collect()
    }

    fn new(meeting: &'a Meeting, Discussion { exchange, question, answers }: &'a Discussion, index: usize) -> Self {
        let quote = |digest: &Digest| Quotation::new(meeting, digest.passage.speech, digest.passage.span);
        let answer = answers.get(index);
        let (asked, answered) = (quote(question), answer.map(quote));
        let (asker, answerer) =
            (&meeting.speeches[question.passage.speech], answer.map(|answer| &meeting.speeches[answer.passage.speech]));
        Self {
            date: meeting.date,
            heading: &exchange.heading,
            topic: &exchange.topic,
            round: exchange.round,
            asker: asker.speaker.as_deref(),
            party: asker.party.as_deref(),
            question: question.summary.to_string(),
            answerer: answerer.and_then(|speech| speech.speaker.as_deref()),
            answerer_title: answerer.and_then(|speech| speech.title.as_deref()),
            answer: answer.map(|answer| answer.summary.to_string()),
            confidence: exchange.answers.get(index).map(|answer| answer.confidence),
            checked: [question].into_iter().chain(answer).all(|digest| digest.check.verdict == Verdict::Supported),
            question_speech: asked.speech,
            question_start: asked.start,
            question_end: asked.end,
            question_text: asked.text,
            answer_speech: answered.as_ref().map(|quotation| quotation.speech),
            answer_start: answered.as_ref().map(|quotation| quotation.start),
            answer_end: answered.as_ref().map(|quotation| quotation.end),
            answer_text: answered.map(|quotation| quotation.text),
            source: &meeting.source,
        }
    }
}
