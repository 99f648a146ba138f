//! A question with its answers, in short: the subheading, both summaries, and the kind of each answer.

use serde::{Deserialize, Serialize};
use shingi_core::text::{fits, head, tail};
use shingi_core::{Date, Span};
use shingi_discourse::{Due, IntentModel};
use shingi_learn::retrieval::terms;

use crate::kind::{self, AnswerKind, KindModel};
use crate::outline::{share, term_set};
use crate::ranking::{Ranking, figures};
use crate::request::{Request, Source, Summary, Turn};
use crate::stacked::Stacked;
use crate::subheading::SubheadingModel;
use crate::summarizer::Summarizer;

/// In characters. What a passage asks stands within this much of its end.
const ASKING: usize = 100;
/// In characters. An answer names its subject within this much.
const OPENING: usize = 40;
/// In characters. A longer question says what it is about, if in other words than its subheading.
const LONGEST_UNNAMED: usize = 24;
/// From this probability, a summary that lacks a clause has lost a refusal.
const SURELY_REFUSES: f32 = 0.5;
/// A second sentence is part of the direct answer if it has this share of the chance of the first.
const ALSO_ANSWERS: f32 = 0.6;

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

/// A question with its answers.
#[derive(Clone, Debug)]
pub struct ExchangeRequest<'a> {
    /// The question with its lead-in.
    pub question: Source<'a>,
    /// Its answers; there may be none.
    pub answers: Vec<Source<'a>>,
    /// The subject as the speakers named it; may be empty.
    pub topic: &'a str,
    /// The subject that the member announced for several questions; may be empty.
    pub heading: &'a str,
    /// The day, from which due times are counted.
    pub date: Option<Date>,
    /// How long the summaries may be.
    pub lengths: Lengths,
    /// As [`Request::intents`].
    pub intents: &'a IntentModel,
}

/// An exchange in short.
#[derive(Clone, Debug, PartialEq)]
pub struct Gist {
    /// What a newsletter would print above it. Empty when nothing names a subject.
    pub subheading: String,
    /// The question.
    pub question: SideGist,
    /// Each answer.
    pub answers: Vec<SideGist>,
}

/// A question or an answer in short.
#[derive(Clone, Debug, PartialEq)]
pub struct SideGist {
    /// The summary.
    pub summary: Summary,
    /// The sentence that asks, or the one or two that answer with the most direct first.
    pub sentences: Vec<Span>,
    /// The clauses that refuse something.
    pub refusals: Vec<Span>,
    /// The sentence with the figure that the question asks for.
    pub figure: Option<Span>,
    /// `None` for a question, and for an answer that may be a promise or a refusal, but not surely.
    pub kind: Option<AnswerKind>,
    /// The probability of each of [`AnswerKind::ALL`]. A question has none.
    pub chances: Vec<f32>,
    /// By when what an answer undertakes is to be done.
    pub due: Option<Due>,
}

/// What is learnt from labelled exchanges alone. Both rest on the ranking of the summariser that holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExchangeModels {
    pub kinds: KindModel,
    pub subheadings: SubheadingModel,
}

impl ExchangeModels {
    pub fn probe(&self, question: &Ranking, answer: &Ranking) -> Vec<f32> {
        [self.kinds.chances(question, answer), self.subheadings.probe(question, answer)].concat()
    }
}

impl ExchangeRequest<'_> {
    /// That of the question, then that of each answer.
    pub(crate) fn requests(&self) -> impl Iterator<Item = Request<'_>> {
        let side = move |source, turn: Turn, length: usize| Request {
            turn: Some(turn),
            topic: self.topic,
            headline: self.heading,
            numbers_points: false,
            intents: self.intents,
            ..Request::new(std::slice::from_ref(source), length)
        };
        let (asked, answered) = (self.question.text(), self.answers.first().unwrap_or(&self.question).text());
        let answer = move |source| Request {
            question: tail(asked, ASKING),
            other: asked,
            ..side(source, Turn::Answer, self.lengths.answer)
        };
        let question = Request { other: answered, ..side(&self.question, Turn::Question, self.lengths.question) };
        [question].into_iter().chain(self.answers.iter().map(answer))
    }
}

impl Summarizer {
    /// The ranking and the models that give kinds and subheadings: the built-in ones, if it has none of its own.
    fn exchange_models(&self) -> (&Stacked, &ExchangeModels) {
        self.exchanges.as_ref().map_or_else(|| Self::builtin().exchange_models(), |models| (&self.clauses, models))
    }

    /// Summarises both sides of `exchange`, names its subject, and tells the kind of each answer.
    pub fn gist(&self, exchange: &ExchangeRequest) -> Gist {
        let (clauses, models) = self.exchange_models();
        let rankings: Vec<Ranking> = exchange.requests().map(|request| Ranking::new(request, clauses)).collect();
        let side = |ranking: &Ranking| {
            let summary = if self.exchanges.is_some() { self.write(ranking) } else { self.summarize(&ranking.request) };
            let most = if ranking.request.turn == Some(Turn::Question) { 1 } else { 2 };
            let standings = ranking.standings();
            let direct = standings.iter().take(most).filter(|it| it.chance >= ALSO_ANSWERS * standings[0].chance);
            let sentences: Vec<Span> =
                direct.map(|it| ranking.outline.statements[it.sentence].sentence.span()).collect();
            let refusals = ranking.outline.clauses.iter().filter(|it| it.refusal() > SURELY_REFUSES).map(|it| it.span);
            let has_figure = |it: &Span| {
                ranking.request.asks_figure() && figures(it.slice(ranking.request.sources[0].document.text())) > 0
            };
            let figure = sentences.iter().copied().find(has_figure);
            SideGist {
                summary,
                sentences,
                refusals: refusals.collect(),
                figure,
                kind: None,
                chances: Vec::new(),
                due: None,
            }
        };
        let answer = |ranking: &Ranking| {
            let chances = models.kinds.chances(&rankings[0], ranking);
            let (due, said) = (kind::due(ranking, exchange.date), ranking.request.sources[0].document.text());
            SideGist {
                kind: AnswerKind::shown(&chances, due.map(|it| it.span.slice(said))),
                chances,
                due,
                ..side(ranking)
            }
        };
        let subheading = with_agreed_subject(models.subheadings.choose(&rankings[0], rankings.get(1)), exchange);
        let mut question = side(&rankings[0]);
        name_subject(&mut question.summary, &subheading, exchange.lengths.question);
        Gist { subheading, question, answers: rankings[1..].iter().map(answer).collect() }
    }
}

/// A subheading that says nothing of the subject which the member announced, and any answer repeated, gives way to it.
fn with_agreed_subject(subheading: String, exchange: &ExchangeRequest) -> String {
    let subject = exchange.heading;
    let is_agreed =
        !subject.is_empty() && exchange.answers.first().is_none_or(|it| head(it.text(), OPENING).contains(subject));
    if is_agreed && share(&terms(subject), &term_set(&subheading)) == 0.0 { subject.to_owned() } else { subheading }
}

/// Opens a question such as 「何件あるか」 with its subject, if there is room.
fn name_subject(question: &mut Summary, subject: &str, length: usize) {
    let (text, opening) = (question.to_string(), format!("{subject}について、"));
    let is_named =
        subject.is_empty() || !fits(&text, LONGEST_UNNAMED) || share(&terms(subject), &term_set(&text)) > 0.0;
    if let Some(first) = question.parts.first_mut().filter(|_| !is_named && fits(&format!("{opening}{text}"), length)) {
        first.text.insert_str(0, &opening);
    }
}
