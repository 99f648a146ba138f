//! A question and its answers, summarised and checked.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::Span;
use shingi_dialogue::{Exchange, Passage, SURE};
use shingi_discourse::{Due, IntentModel, Transcript};
use shingi_summary::{AnswerKind, ExchangeRequest, Lengths, Part, SideGist, Source, Summarizer, Summary};
use shingi_verify::{Essentials, SummaryCheck, Verdict, check_summary, losses};

/// In bytes. Each doubling of an exchange's length from here adds one to its weight.
const SHORT_EXCHANGE: f32 = 400.0;
/// What is left of the weight of an exchange that follows up another, and of one that is not ready to print.
const FOLLOW_UP: f32 = 0.8;
const UNREADY: f32 = 0.5;

/// An exchange with a summary of each turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discussion {
    /// What was paired. Its topic is the subheading.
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
    /// What an answer does about the thing asked for, where that is sure enough to be said.
    pub kind: Option<AnswerKind>,
    /// By when what an answer undertakes is to be done.
    pub due: Option<Due>,
    /// What any summary of it has to keep.
    pub essentials: Essentials,
    /// How the summary stands against the passage.
    pub check: SummaryCheck,
}

impl Digest {
    /// The machine's summary only cuts and restyles, so it is checked for what it lost.
    fn new(transcript: &Transcript, passage: Passage, gist: SideGist) -> Self {
        let SideGist { summary, sentences, refusals, figure, kind, due, .. } = gist;
        let verdict = if summary.parts.is_empty() { Verdict::NotFound } else { Verdict::Supported };
        let (essentials, check) = (Essentials { refusals, figure }, SummaryCheck { verdict, reasons: Vec::new() });
        let mut digest = Self { passage, summary, sentences, kind, due, essentials, check };
        digest.check_losses(transcript);
        digest
    }

    /// Puts a user's `text` in place of the summary, and checks what it adds too.
    pub(crate) fn rewrite(&mut self, text: &str, transcript: &Transcript) {
        self.summary = Summary { parts: vec![Part { text: text.to_owned(), source: 0, span: self.passage.span }] };
        self.check = check_summary(text, transcript, self.passage);
        self.check_losses(transcript);
    }

    fn check_losses(&mut self, transcript: &Transcript) {
        let sources = self.summary.parts.iter().map(|part| part.span).collect_vec();
        let lost = losses(&self.summary.to_string(), transcript, self.passage, &sources, &self.essentials);
        if !lost.is_empty() && self.check.verdict == Verdict::Supported {
            self.check.verdict = Verdict::NotFound;
        }
        self.check.reasons.extend(lost);
    }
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
        let source = |passage: Passage| Source::passage(&transcript, passage);
        let gist = summarizer.gist(&ExchangeRequest {
            question: source(exchange.question),
            answers: exchange.answers.iter().map(|answer| source(answer.passage)).collect(),
            topic: &exchange.topic,
            heading: &exchange.heading,
            date: transcript.meeting().date,
            lengths,
            intents: IntentModel::built_in(),
        });
        let question = Digest::new(&transcript, exchange.question, gist.question);
        let answers = exchange.answers.iter().zip(gist.answers);
        let answers = answers.map(|(answer, gist)| Digest::new(&transcript, answer.passage, gist)).collect();
        Self { exchange: Exchange { topic: gist.subheading, ..exchange }, question, answers }
    }

    /// The question, then the answers.
    pub fn digests(&self) -> impl Iterator<Item = &Digest> {
        [&self.question].into_iter().chain(&self.answers)
    }

    /// Whether one of its answers is of `kind`, if one is given, and names a due time, if that is `wanted`.
    pub fn has_answer(&self, kind: Option<AnswerKind>, wants_due: bool) -> bool {
        let fits = |answer: &Digest| kind.is_none_or(|_| answer.kind == kind) && (!wants_due || answer.due.is_some());
        kind.is_none() && !wants_due || self.answers.iter().any(fits)
    }

    pub(crate) fn is_surely_answered(&self) -> bool {
        self.exchange.answers.iter().any(|answer| answer.confidence >= SURE)
    }

    /// How much it stands out: more was said, and the answer takes a position.
    pub(crate) fn weight(&self) -> f32 {
        let said = self.digests().map(|digest| digest.passage.span.len()).sum::<usize>() as f32;
        let position = |answer: &Digest| match answer.kind {
            // An answer of no shown kind may be a promise or a refusal.
            Some(AnswerKind::Commit | AnswerKind::Decline) | None => 2_u8,
            Some(AnswerKind::Consider) => 1,
            Some(AnswerKind::Ongoing | AnswerKind::Inform) => 0,
        };
        let position = self.answers.iter().map(|it| position(it) + u8::from(it.due.is_some())).max().unwrap_or(0);
        let is_ready = self.digests().all(|it| it.check.verdict == Verdict::Supported && !it.summary.is_quotation());
        (1.0 + (said / SHORT_EXCHANGE).log2().max(0.0) + f32::from(position))
            * if self.exchange.round > 1 { FOLLOW_UP } else { 1.0 }
            * if is_ready { 1.0 } else { UNREADY }
    }
}
