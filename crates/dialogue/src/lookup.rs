//! Finds the exchange that a question, or a summary of one, refers to.

use std::collections::BTreeMap;

use rayon::prelude::*;
use shingi_core::{Date, Meeting, Passage, Speech};
use shingi_discourse::{Person, Transcript};
use shingi_japanese::{Document, Token, UserDictionary};
use shingi_learn::retrieval::{Index, Term, Weighting, top};

use crate::affinity::content_terms;
use crate::analysis::analyze;
use crate::exchange::{Answer, Dialogue, Exchange};
use crate::topic::names_something;

/// A match that holds less of the query than this is probably about something else.
const LEAST_COVERAGE: f32 = 0.7;
/// Less will do when this much of the query is in the topic itself.
const LEAST_IN_TOPIC: f32 = 0.4;
const TOPIC_WEIGHT: f32 = 0.6;
/// The weight of a question's words when they are found in an answer, and the reverse.
const OTHER_SIDE: f32 = 0.5;
const MOST_FOUND: usize = 100;

/// What is known of the question to find. Only `text` is needed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    /// The question, in any words.
    pub text: &'a str,
    /// Its subject.
    pub topic: Option<&'a str>,
    /// What was answered, in any words.
    pub reply: Option<&'a str>,
    /// The member who asked it.
    pub asker: Option<&'a str>,
    /// The title or name of the one who answered, perhaps abbreviated.
    pub answerer: Option<&'a str>,
    /// The day it was asked.
    pub date: Option<Date>,
}

/// An exchange that fits a query.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// The position of its meeting.
    pub meeting: usize,
    /// The position of the exchange in that meeting's dialogue; `None` for an unpaired answer.
    pub exchange: Option<usize>,
    /// The question; `None` for an unpaired answer.
    pub question: Option<Passage>,
    /// The answers by the one asked for, or else all, with the best fit first.
    pub answers: Vec<Answer>,
    /// Whether it holds enough of the query's nouns to be shown as the question meant.
    pub is_close: bool,
    /// Orders the results of one query.
    pub score: f32,
}

/// Analysed meetings, ready for queries.
pub struct Lookup<'a> {
    meetings: Vec<&'a Meeting>,
    dictionary: &'a UserDictionary,
    dialogues: Vec<Dialogue>,
}

impl<'a> Lookup<'a> {
    /// Analyses `meetings`.
    pub fn new(meetings: impl IntoIterator<Item: Into<Transcript<'a>>>) -> Self {
        let transcripts: Vec<Transcript> = meetings.into_iter().map(Into::into).collect();
        Self {
            meetings: transcripts.iter().map(Transcript::meeting).collect(),
            dictionary: transcripts.first().map_or(UserDictionary::empty(), Transcript::dictionary),
            dialogues: transcripts.into_par_iter().map(analyze).collect(),
        }
    }

    /// The exchange that was `found`, with all its answers.
    pub fn exchange(&self, found: &Found) -> Option<&Exchange> {
        self.dialogues[found.meeting].exchanges.get(found.exchange?)
    }

    /// Up to `limit` exchanges that fit every part of `query` well, best first.
    pub fn search(&self, query: &Query, limit: usize) -> Vec<Found> {
        self.ranked(query).into_iter().filter(|found| found.is_close).take(limit).collect()
    }

    fn speech(&self, meeting: usize, passage: Passage) -> &Speech {
        &self.meetings[meeting].speeches[passage.speech]
    }

    /// Everything that passes the query's filters, each with the speech of its asker.
    fn candidates(&self, query: &Query) -> Vec<Found> {
        let mut found: Vec<(Found, Passage)> = Vec::new();
        let held =
            |meeting: &usize| query.date.zip(self.meetings[*meeting].date).is_none_or(|(wanted, held)| wanted == held);
        for meeting in (0..self.meetings.len()).filter(held) {
            let Dialogue { exchanges, unpaired, .. } = &self.dialogues[meeting];
            let blank =
                Found { meeting, exchange: None, question: None, answers: Vec::new(), is_close: false, score: 0.0 };
            found.extend(exchanges.iter().enumerate().map(|(index, Exchange { question, answers, .. })| {
                (
                    Found { exchange: Some(index), question: Some(*question), answers: answers.clone(), ..blank },
                    *question,
                )
            }));
            found.extend(unpaired.iter().filter_map(|&passage| {
                let asked = exchanges[..exchanges.partition_point(|it| it.question.speech < passage.speech)].last()?;
                Some((Found { answers: vec![Answer { passage, confidence: 0.0 }], ..blank }, asked.question))
            }));
        }
        if let Some(asker) = query.asker.map(Person::new) {
            let likeness = |(found, question): &(Found, Passage)| asker.likeness(self.speech(found.meeting, *question));
            let closest = found.iter().map(likeness).max().unwrap_or(0).max(1);
            found.retain(|candidate| likeness(candidate) == closest);
        }
        if let Some(answerer) = query.answerer.map(Person::new) {
            let likeness = |meeting: usize, answer: &Answer| answerer.likeness(self.speech(meeting, answer.passage));
            let all =
                found.iter().flat_map(|(found, _)| found.answers.iter().map(|answer| likeness(found.meeting, answer)));
            let closest = all.max().unwrap_or(0).max(1);
            found.retain_mut(|(Found { meeting, answers, .. }, _)| {
                answers.retain(|answer| likeness(*meeting, answer) == closest);
                !answers.is_empty()
            });
        }
        found.into_iter().map(|(found, _)| found).collect()
    }

    /// The best fits among those that pass the filters of `query`, however weak, best first.
    pub fn ranked(&self, query: &Query) -> Vec<Found> {
        let candidates = self.candidates(query);
        let parts = [query.text, query.topic.unwrap_or_default(), query.reply.unwrap_or_default()];
        let whole = parts.join("。");
        let whole = Document::new(&whole).with_dictionary(self.dictionary);
        let tokens = whole.sentences().flat_map(|sentence| sentence.tokens());
        let nouns: Vec<&str> = tokens.filter(|token| names_something(token)).map(Token::surface).collect();
        let content = |text: &str| content_terms(&self.dictionary.unify(text));
        // A noun in hiragana that has no other spelling has no terms either, and is sought as it stands.
        let kana: Vec<&str> = nouns.iter().copied().filter(|noun| content(noun).is_empty()).collect();
        let terms = |text: &str| {
            let mut found = content(text);
            found.extend(kana.iter().flat_map(|noun| text.matches(noun)).map(Term::word));
            found
        };
        let [text, topic, reply] = parts.map(terms);
        let asked = |found: &Found| {
            let Some(exchange) = self.exchange(found) else {
                return Vec::new();
            };
            let speech = &self.speech(found.meeting, exchange.question).text;
            let asks = exchange.asks.iter().map(|ask| ask.slice(speech));
            let parts = [exchange.question.span.slice(speech), &exchange.topic, &exchange.heading];
            parts.into_iter().chain(asks).flat_map(terms).collect()
        };
        let said = |found: &Found, answer: &Answer| terms(answer.passage.text(self.meetings[found.meeting]));
        let answered = |found: &Found| found.answers.iter().flat_map(|answer| said(found, answer)).collect();
        let sides: [Vec<Vec<Term>>; 2] =
            [candidates.par_iter().map(asked).collect(), candidates.par_iter().map(answered).collect()];
        let index = Index::new(sides.iter().flatten(), Weighting::Bm25);
        let count = candidates.len();
        let [by_text, by_topic, by_reply] = [&text, &topic, &reply].map(|part| index.scores(part));
        let score = |at: usize| {
            let about = |at: usize| by_text[at] + TOPIC_WEIGHT * by_topic[at];
            // An unpaired answer has to speak for its question too.
            let weight = if candidates[at].question.is_some() { OTHER_SIDE } else { 1.0 };
            about(at) + weight * about(count + at) + by_reply[count + at] + OTHER_SIDE * by_reply[at]
        };
        // A noun weighs as it is written, though 空き家 is one term when respelt.
        let weighed = |noun: &&str| {
            let (terms, pairs) = (terms(noun), noun.chars().count().max(2) - 1);
            let weight = pairs as f32 / terms.len() as f32;
            terms.into_iter().map(move |term| (term, weight))
        };
        let wanted: BTreeMap<Term, f32> = nouns.iter().flat_map(weighed).collect();
        let share = |holds: &dyn Fn(&Term) -> bool| {
            // A word that the minutes never use may be the asker's synonym, so rarity counts mildly.
            let weigh = |(term, weight): (&Term, &f32)| weight * index.idf(*term).sqrt();
            let held: f32 = wanted.iter().filter(|(term, _)| holds(term)).map(weigh).sum();
            held / wanted.iter().map(weigh).sum::<f32>().max(f32::MIN_POSITIVE)
        };
        let finish = |at: usize| {
            let mut found = Found { score: score(at), ..candidates[at].clone() };
            found.is_close = self.exchange(&found).is_some_and(|exchange| {
                let topic = terms(&format!("{} {}", exchange.topic, exchange.heading));
                // The only word of a query, said once in passing, is not the subject. Words that ask count twice.
                let mentions = if wanted.len() == 1 { 2 } else { 1 };
                let is_said = |term: &Term| {
                    sides.iter().flat_map(|side| &side[at]).filter(|&said| said == term).nth(mentions - 1).is_some()
                };
                share(&|term| topic.contains(term)) >= LEAST_IN_TOPIC || share(&is_said) >= LEAST_COVERAGE
            });
            let fit = |answer: &Answer| {
                let said = said(&candidates[at], answer);
                -((share(&|term| said.contains(term)) + answer.confidence) * 1000.0) as i32
            };
            found.answers.sort_by_cached_key(fit);
            found
        };
        top(&(0..count).map(score).collect::<Vec<_>>(), MOST_FOUND).into_iter().map(finish).collect()
    }
}
