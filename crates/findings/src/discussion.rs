//! A question and its answers, summarised and checked.

use serde::{Deserialize, Serialize};
use shingi_core::Span;
use shingi_dialogue::{Exchange, Passage};
use shingi_discourse::Transcript;
use shingi_summary::{Request, Source, Summarizer, Summary, Turn};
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
    /// The sentence that asks, or the one or two that answer with the most direct first, as bytes of that speech.
    pub sentences: Vec<Span>,
    /// How the summary stands against the passage.
    pub check: SummaryCheck,
}

impl AsRef<Exchange> for Discussion {
    fn as_ref(&self) -> &Exchange {
        &self.exchange
    }
}

impl Discussion {
    /// Summarises both sides of `exchange`, which was found in `transcript`.
    pub fn new<'a>(
        transcript: impl Into<Transcript<'a>>,
        exchange: Exchange,
        summarizer: &Summarizer,
        lengths: Lengths,
    ) -> Self {
        let transcript = transcript.into();
        let digest = |passage: Passage, turn: Turn, question: &str, length: usize| {
            let sources = [Source::passage(&transcript, passage)];
            let steering = Request {
                turn: Some(turn),
                topic: &exchange.topic,
                headline: &exchange.heading,
                question,
                ..Request::new(&sources, length)
            };
            let summary = summarizer.summarize(&steering);
            let check = check_summary(&summary.to_string(), &transcript, passage);
            let spans = summary.parts.iter().map(|part| part.span);
            let mut sentences: Vec<Span> =
                if turn == Turn::Question { spans.rev().take(1).collect() } else { spans.take(2).collect() };
            sentences.dedup();
            Digest { passage, summary, sentences, check }
        };
        let question = digest(exchange.question, Turn::Question, "", lengths.question);
        let asked = question.summary.to_string();
        let answers = exchange
            .answers
            .iter()
            .map(|answer| digest(answer.passage, Turn::Answer, &asked, lengths.answer))
            .collect();
        Self { exchange, question, answers }
    }

    /// The question, then the answers.
    pub fn digests(&self) -> impl Iterator<Item = &Digest> {
        [&self.question].into_iter().chain(&self.answers)
    }
}
