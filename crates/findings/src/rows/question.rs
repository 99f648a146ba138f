//! Questions with their answers.

use serde::Serialize;
use shingi_core::{CharSpan, Date};
use shingi_verify::Verdict;

use super::Quoter;
use crate::{AnswerKind, Digest, Discussion, Record};

/// One question with one of its answers. A question with no answer found has one row without.
#[derive(Clone, Debug, Serialize)]
pub struct QuestionRow<'a> {
    /// The day of the meeting.
    pub date: Option<Date>,
    /// Counts the questions of a meeting from 1; the rows of one question share it.
    pub exchange: usize,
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
    /// Whether an answer was found.
    pub answered: bool,
    /// Who answered.
    pub answerer: Option<&'a str>,
    /// In what office.
    pub answerer_title: Option<&'a str>,
    /// The answer in short.
    pub answer: Option<String>,
    /// What it does about the thing asked for; `None` where a promise or a refusal is likely but not sure.
    pub answer_kind: Option<AnswerKind>,
    /// By when what it undertakes is to be done, in the speaker's words.
    pub due: Option<&'a str>,
    /// The last day that those can mean.
    pub due_date: Option<Date>,
    /// How sure the pairing is.
    pub confidence: Option<f32>,
    /// Whether both summaries pass the check against the record.
    pub checked: bool,
    /// The id of the question's speech.
    pub question_speech: &'a str,
    /// The question's first character in it.
    pub question_start: usize,
    /// One past its last.
    pub question_end: usize,
    /// The characters of that speech from which each part of its summary was made.
    pub question_sources: Vec<CharSpan>,
    /// The question in full.
    pub question_text: &'a str,
    /// The id of the answer's speech.
    pub answer_speech: Option<&'a str>,
    /// The answer's first character in it.
    pub answer_start: Option<usize>,
    /// One past its last.
    pub answer_end: Option<usize>,
    /// The characters of that speech from which each part of its summary was made.
    pub answer_sources: Vec<CharSpan>,
    /// The answer in full.
    pub answer_text: Option<&'a str>,
    /// The file.
    pub source: &'a str,
    /// The assembly.
    pub assembly: Option<&'a str>,
    /// The meeting's name.
    pub meeting: Option<&'a str>,
    /// What a user corrected: any of `pairing`, `topic`, `question` and `answer`, the last two being summaries.
    pub edited: Vec<&'static str>,
}

impl<'a> QuestionRow<'a> {
    /// The rows for every discussion of `record`.
    pub fn all(record: &'a Record) -> Vec<Self> {
        Self::several(record, 0..record.findings.discussions.len()).concat()
    }

    /// The rows for the discussion of `record` at `position`, with the user's edits marked.
    pub fn marked(record: &'a Record, position: usize) -> Vec<Self> {
        Self::several(record, [position]).concat()
    }

    /// [`Self::marked`] for each of `positions`.
    pub fn several(
        Record { meeting, findings }: &'a Record,
        positions: impl IntoIterator<Item = usize>,
    ) -> Vec<Vec<Self>> {
        let mut quoter = Quoter::new(meeting);
        let marked = |position: usize| {
            let discussion = &findings.discussions[position];
            let rows = Self::of(&mut quoter, position, discussion).into_iter().enumerate();
            rows.map(|(answer, row)| Self { edited: findings.edited_turns(discussion, answer), ..row }).collect()
        };
        positions.into_iter().map(marked).collect()
    }

    /// The rows of `discussion`, which has this `position` among those of the quoter's meeting.
    pub fn of(quoter: &mut Quoter<'a>, position: usize, discussion: &'a Discussion) -> Vec<Self> {
        (0..discussion.answers.len().max(1)).map(|answer| Self::new(quoter, position, discussion, answer)).collect()
    }

    fn new(
        quoter: &mut Quoter<'a>,
        position: usize,
        Discussion { exchange, question, answers }: &'a Discussion,
        index: usize,
    ) -> Self {
        let (meeting, answer) = (quoter.meeting, answers.get(index));
        let mut quote = |digest: &Digest| quoter.quote(digest.passage.speech, digest.passage.span);
        let (asked, answered) = (quote(question), answer.map(quote));
        let mut sources = |digest: &Digest| {
            digest.summary.parts.iter().map(|part| quoter.chars(digest.passage.speech, part.span)).collect()
        };
        let (asker, answerer) =
            (&meeting.speeches[question.passage.speech], answer.map(|answer| &meeting.speeches[answer.passage.speech]));
        Self {
            date: meeting.date,
            exchange: position + 1,
            heading: &exchange.heading,
            topic: &exchange.topic,
            round: exchange.round,
            asker: asker.speaker.as_deref(),
            party: asker.party.as_deref(),
            question: question.summary.to_string(),
            answered: answer.is_some(),
            answerer: answerer.and_then(|speech| speech.speaker.as_deref()),
            answerer_title: answerer.and_then(|speech| speech.title.as_deref()),
            answer: answer.map(|answer| answer.summary.to_string()),
            answer_kind: answer.and_then(|answer| answer.kind),
            due: answer.zip(answerer).and_then(|(answer, speech)| Some(answer.due?.span.slice(&speech.text))),
            due_date: answer.and_then(|answer| answer.due?.date),
            confidence: exchange.answers.get(index).map(|answer| (answer.confidence * 100.0).round() / 100.0),
            checked: [question].into_iter().chain(answer).all(|digest| digest.check.verdict == Verdict::Supported),
            question_speech: asked.speech,
            question_start: asked.start,
            question_end: asked.end,
            question_sources: sources(question),
            question_text: asked.text,
            answer_speech: answered.as_ref().map(|quotation| quotation.speech),
            answer_start: answered.as_ref().map(|quotation| quotation.start),
            answer_end: answered.as_ref().map(|quotation| quotation.end),
            answer_sources: answer.map(sources).unwrap_or_default(),
            answer_text: answered.map(|quotation| quotation.text),
            source: &meeting.source,
            assembly: meeting.assembly.as_deref(),
            meeting: meeting.name.as_deref(),
            edited: Vec::new(),
        }
    }
}
