//! A question and its answers, summarised and checked.

use serde::{Deserialize, Serialize};
use shingi_core::Meeting;
use shingi_dialogue::{Exchange, Passage};
use shingi_summary::{Request, Side, Summarizer, Summary};
use shingi_verify::{SummaryCheck, check_summary};

/// The most characters that a summary may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    /// Of a question.
    pub question: usize,
    /// Of each answer.
    pub answer: usize,
}

/// As in a council newsletter.
impl Default for Lengths {
    fn default() -> Self {
        Self { question: 60, answer: 100 }
    }
}

/// An exchange with a summary of each turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discussion {
    /// What was paired.
    pub exchange: Exchange,
    /// The question.
    pub question: Digest,
    /// One for each of the exchange's answers.
    pub answers: Vec<Digest>,
}

/// One passage in short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    /// What is summarised.
    pub passage: Passage,
    /// The summary. The spans of its parts are bytes of the passage's speech.
    pub summary: Summary,
    /// How the summary stands against the passage.
    pub check: SummaryCheck,
}

impl AsRef<Exchange> for Discussion {
    fn as_ref(&self) -> &Exchange {
        &self.exchange
    }
}

impl Discussion {
    /// Summarises both sides of `exchange`, which was found in `meeting`.
    pub fn new(meeting: &Meeting, exchange: Exchange, summarizer: &Summarizer, lengths: Lengths) -> Self {
        let digest = |passage: Passage, side: Side, question: &str, length: usize| {
            let sources = [passage.text(meeting)];
            let steering = Request {
                side: Some(side),
                topic: &exchange.topic,
                headline: &exchange.heading,
                question,
                ..Request::new(&sources, length)
            };
            let mut summary = summarizer.summarize(&steering);
            let check = check_summary(&summary.to_string(), meeting, passage);
            summary.parts.iter_mut().for_each(|part| part.span = part.span.shifted(passage.span.start));
            Digest { passage, summary, check }
        };
        let question = digest(exchange.question, Side::Question, "", lengths.question);
        let asked = question.summary.to_string();
        let answers = exchange
            .answers
            .iter()
            .map(|answer| digest(answer.passage, Side::Answer, &asked, lengths.answer))
            .collect();
        Self { exchange, question, answers }
    }

    /// The question, then the answers.
    pub fn digests(&self) -> impl Iterator<Item = &Digest> {
        [&self.question].into_iter().chain(&self.answers)
    }
}
