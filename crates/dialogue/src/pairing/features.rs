//! What the pairing model sees of a question, and of a reply that may answer it.

use shingi_core::text::{head, tail};
use shingi_core::{Meeting, Span};
use shingi_learn::Features;

use super::grouping::{Alignment, Question, Reply};
use crate::affinity::{Affinity, content_terms};

/// How many of the replies that went to other questions are tried too.
const MOST_OTHERS: usize = 3;
/// In characters, as are the next two.
const ENDING: usize = 30;
const LONGEST_SUFFIX: usize = 10;
const SEQUEL: usize = 50;

/// The question at one position of an alignment.
#[derive(Clone, Copy)]
pub(super) struct Proposal<'a> {
    pub meeting: &'a Meeting,
    pub alignment: &'a Alignment,
    pub at: usize,
}

fn affinity(question: &Question, reply: &Reply) -> Affinity {
    reply.affinities[question.points.clone()].iter().copied().reduce(Affinity::max).unwrap_or_default()
}

fn owns(question: &Question, reply: &Reply) -> bool {
    question.points.contains(&reply.point)
}

impl<'a> Proposal<'a> {
    pub fn all(meeting: &'a Meeting, alignment: &'a Alignment) -> impl Iterator<Item = Self> {
        (0..alignment.questions.len()).map(move |at| Self { meeting, alignment, at })
    }

    pub fn question(self) -> &'a Question {
        &self.alignment.questions[self.at]
    }

    /// Whether the chain gave it a reply.
    pub fn has_reply(self) -> bool {
        self.alignment.replies.iter().any(|reply| owns(self.question(), reply))
    }

    pub fn speech(self) -> &'a str {
        &self.meeting.speeches[self.question().point.passage.speech].text
    }

    pub fn asking(self) -> Span {
        let point = &self.question().point;
        point.asks.last().copied().unwrap_or(point.passage.span)
    }

    /// What tells a question from a remark.
    pub fn wording(self) -> Features {
        let (point, speech, asking) = (&self.question().point, self.speech(), self.asking());
        let (words, sequel) = (asking.slice(speech), speech[asking.end..].trim_start());
        let mut features = Features::new();
        (1..=LONGEST_SUFFIX).for_each(|length| features.add_weighted("suffix", tail(words, length), 0.5));
        features.ngrams("ending", tail(words, ENDING), 3, 2.0);
        features.ngrams("opening", head(words, LONGEST_SUFFIX), 3, 1.0);
        features.ngrams("sequel", head(sequel, SEQUEL), 3, 1.5);
        features.ngrams("close", tail(speech, ENDING), 3, 1.0);
        let (has_reply, is_last) = (self.has_reply(), self.at + 1 == self.alignment.questions.len());
        let [has_reply, is_last, is_silent] = [has_reply, is_last, self.alignment.replies.is_empty()].map(u8::from);
        let order = |bytes: usize| (bytes + 1).ilog2() as u8;
        features.add("place", [has_reply, is_last, is_silent]);
        features.add("force", [point.force as u8, u8::from(point.is_vague), has_reply]);
        features.add("length", [order(words.len()), has_reply]);
        features.add("lead-in", [order(asking.start.saturating_sub(point.passage.span.start)), has_reply]);
        features.add("rest", [order(sequel.len()), has_reply]);
        features
    }

    /// What every row about it starts with.
    fn setting(self) -> Vec<f32> {
        let (Alignment { questions, replies }, point) = (self.alignment, &self.question().point);
        let is_alone = |other: &&Question| !replies.iter().any(|reply| owns(other, reply));
        vec![
            questions.len() as f32,
            replies.len() as f32 / questions.len() as f32,
            questions.iter().filter(is_alone).count() as f32,
            (questions.len() - self.at) as f32,
            f32::from(self.has_reply()),
            f32::from(point.force as u8),
            f32::from(point.is_vague),
            point.passage.span.len() as f32,
            self.asking().len() as f32,
            (self.speech().len() - point.passage.span.end) as f32,
        ]
    }

    /// The replies that may answer it, in order, each with its row of features.
    pub fn candidates(self) -> Vec<(&'a Reply, Vec<f32>)> {
        let (Alignment { questions, replies }, question) = (self.alignment, self.question());
        let fit = |reply: &Reply| affinity(question, reply).fit();
        let belief = |reply: &Reply| reply.beliefs[question.points.clone()].iter().sum::<f32>();
        let (mut chosen, mut others): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| owns(question, reply));
        others.sort_by(|a, b| (fit(b) + belief(b)).total_cmp(&(fit(a) + belief(a))));
        chosen.extend(others.into_iter().take(if chosen.is_empty() { MOST_OTHERS } else { 1 }));
        chosen.sort_by_key(|reply| reply.passage);
        let setting = self.setting();
        // The only question of a turn has no rival, so its words need not be weighed.
        let asked = if questions.len() > 1 { content_terms(self.asking().slice(self.speech())) } else { Vec::new() };
        let row = |reply: &'a Reply| {
            let Affinity { wording, subject, addressed } = affinity(question, reply);
            let rivals = questions.iter().filter(|other| other.points != question.points);
            let best_rival = rivals.map(|other| affinity(other, reply).fit()).fold(0.0, f32::max);
            let best_reply = replies.iter().filter(|it| it.passage != reply.passage).map(fit).fold(0.0, f32::max);
            let owner = questions.iter().position(|other| owns(other, reply));
            let shared = asked.iter().filter(|term| reply.terms(self.meeting).contains(term)).count() as f32;
            let own = [
                f32::from(owns(question, reply)),
                belief(reply),
                reply.beliefs[reply.point],
                wording,
                subject,
                addressed,
                fit(reply) - best_rival,
                fit(reply) - best_reply,
                shared,
                shared / asked.len().max(1) as f32,
                owner.map_or(0.0, |owner| owner as f32 - self.at as f32),
                f32::from(owner.is_some_and(|owner| questions[owner].point.is_with(&question.point))),
                f32::from(reply.start as u8),
                reply.subject.span.len() as f32,
                reply.passage.span.len() as f32,
                replies.iter().filter(|it| it.point == reply.point && it.passage < reply.passage).count() as f32,
            ];
            (reply, [&setting[..], &own].concat())
        };
        chosen.into_iter().map(row).collect()
    }
}
