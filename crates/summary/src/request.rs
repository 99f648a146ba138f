//! What is asked of the summariser, and what it gives back.

use std::fmt;

use serde::{Deserialize, Serialize};
use shingi_core::text::Phrases;
use shingi_core::{Span, phrases};

/// A question with one of these wants a date or an amount, so the answer's figures are kept.
const FIGURE_QUESTIONS: &Phrases =
    phrases!("いつ 時期 スケジュール いくら 幾ら 何人 何件 何年 どのくらい どれくらい どの程度 件数 人数 金額");

/// Which half of an exchange a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// A member's question or request.
    Question,
    /// An official's answer, or any other statement.
    Answer,
}

/// What to summarise, and how.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The texts, in the order spoken.
    pub sources: &'a [&'a str],
    /// Whether they ask or answer; detected when not given.
    pub side: Option<Side>,
    /// The subject to favour; may be empty. With no headline or question, other points are left out.
    pub topic: &'a str,
    /// A headline under which the summary will stand; may be empty.
    pub headline: &'a str,
    /// The question that the texts answer, best as a summary; may be empty.
    pub question: &'a str,
    /// The most characters that the whole summary may have.
    pub length: usize,
}

impl<'a> Request<'a> {
    /// A summary of `sources` within `length` characters, with no steering.
    pub fn new(sources: &'a [&'a str], length: usize) -> Self {
        Self { sources, side: None, topic: "", headline: "", question: "", length }
    }

    /// Whether the question wants a date or an amount.
    pub(crate) fn asks_figure(&self) -> bool {
        FIGURE_QUESTIONS.is_in(self.question)
    }
}

/// A summary. It has no parts when nothing with content fits the length.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Its sentences in order. Joined with nothing between them, they are the summary.
    pub parts: Vec<Part>,
}

/// One sentence of a summary, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// The rewritten sentence, after its 〔1〕 if it opens one of several points.
    pub text: String,
    /// The position of its text in [`Request::sources`].
    pub source: usize,
    /// The bytes of that text from which it was made.
    pub span: Span,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| out.write_str(&part.text))
    }
}
