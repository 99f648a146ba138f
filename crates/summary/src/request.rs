//! What is asked of the summariser, and what it gives back.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shingi_core::text::fits;
use shingi_core::{Passage, Span, Speech};
use shingi_discourse::{IntentModel, OwnGovernment, Transcript};
use shingi_japanese::{Document, Sentence};

use crate::lists::choosing::FIGURE_QUESTIONS;

/// In characters. A member's 本市 or 政府 goes without saying, but the name of one of its organs does not.
const LONGEST_KIND: usize = 2;

/// Which half of an exchange a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// A member's question or request.
    Question,
    /// An official's answer, or any other statement.
    Answer,
}

/// Sentences to summarise: a passage of a [`Transcript`], or a whole [`Document`].
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(crate) document: &'a Document<'a>,
    pub(crate) span: Span,
    speech: &'a Speech,
    government: OwnGovernment<'a>,
}

impl<'a> Source<'a> {
    /// The sentences of `passage`. What other analyses have read of them is not read again.
    pub fn passage(transcript: &'a Transcript<'a>, passage: Passage) -> Self {
        let (meeting, document) = (transcript.meeting(), transcript.document(passage.speech));
        Self {
            document,
            span: passage.span,
            speech: &meeting.speeches[passage.speech],
            government: OwnGovernment::of(meeting),
        }
    }

    /// All of the speech at that position in the meeting.
    pub fn speech(transcript: &'a Transcript<'a>, speech: usize) -> Self {
        Self::passage(transcript, Passage { speech, span: Span::new(0, transcript.document(speech).text().len()) })
    }

    /// As spoken.
    pub fn text(&self) -> &'a str {
        self.span.slice(self.document.text())
    }

    /// Whether a reader knows that `noun` is the subject: the speaker's side, or the government that a member
    /// urges, unless the member `reports` what it did.
    pub(crate) fn leaves_unsaid(&self, noun: &str, turn: Turn, reports: bool) -> bool {
        if turn == Turn::Question && self.government.is_called(noun) {
            !reports && fits(noun, LONGEST_KIND)
        } else {
            self.government.is_we(noun, self.speech)
        }
    }
}

impl<'a> From<&'a Document<'a>> for Source<'a> {
    fn from(document: &'a Document<'a>) -> Self {
        static UNKNOWN: LazyLock<Speech> = LazyLock::new(Speech::default);
        Self {
            document,
            span: Span::new(0, document.text().len()),
            speech: &UNKNOWN,
            government: OwnGovernment::default(),
        }
    }
}

/// What to summarise, and how.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The texts, in the order spoken.
    pub sources: &'a [Source<'a>],
    /// Whether they ask or answer; detected when not given.
    pub turn: Option<Turn>,
    /// The subject to favour; may be empty. With no headline or question, other points are left out.
    pub topic: &'a str,
    /// A headline under which the summary will stand; may be empty.
    pub headline: &'a str,
    /// The question that the texts answer, best as a summary; may be empty.
    pub question: &'a str,
    /// All that the other side said: the answer to a question, or the question with its lead-in. It may be empty.
    pub other: &'a str,
    /// The most characters that the whole summary may have.
    pub length: usize,
    /// Whether several points are marked 〔1〕, 〔2〕.
    pub numbers_points: bool,
    /// What tells promises and refusals. Training gives one that has not seen the sources.
    pub intents: &'a IntentModel,
}

impl<'a> Request<'a> {
    /// A summary of `sources` within `length` characters, with no steering.
    pub fn new(sources: &'a [Source<'a>], length: usize) -> Self {
        let intents = IntentModel::built_in();
        Self {
            sources,
            turn: None,
            topic: "",
            headline: "",
            question: "",
            other: "",
            length,
            numbers_points: true,
            intents,
        }
    }

    /// `text`, which was made from `sentence` of `source`.
    pub(crate) fn part(&self, text: String, source: usize, sentence: Sentence) -> Part {
        let (span, limits) = (sentence.span(), self.sources[source].span);
        Part { text, source, span: Span::new(span.start.max(limits.start), span.end.min(limits.end)) }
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
    /// The position of its source in [`Request::sources`].
    pub source: usize,
    /// The bytes from which it was made, in that source's speech or document.
    pub span: Span,
}

impl Summary {
    /// Whether it is the speaker's own words in quotation marks, since nothing could be cut safely.
    pub fn is_quotation(&self) -> bool {
        matches!(&self.parts[..], [only] if only.text.ends_with('」'))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| out.write_str(&part.text))
    }
}
