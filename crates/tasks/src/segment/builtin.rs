//! The default method: looks up each point of an entry among the exchanges of the minutes.

use std::path::Path;

use rayon::prelude::*;
use shingi_dialogue::{Found, Lookup, Passage, Query};

use super::points::points;
use super::{Input, Label, Lines, Minutes, Segment, on_their_days};
use crate::closest::closest;
use crate::{About, Method, Options, TaskError};

/// How many of a point's best fits are weighed against those of the other points.
const CANDIDATES: usize = 8;
/// How many ways of placing the points so far are followed further.
const PATHS: usize = 4 * CANDIDATES;
/// What 1,000 bytes between two points of one entry cost, in shares of a best fit's score.
const DISTANCE_COST: f32 = 0.06;
/// What it costs to find two points in one passage, or in the opposite order.
const DISORDER_COST: f32 = 0.2;

pub(super) struct Builtin;

impl Method<Segment> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Pairs all questions with their answers, then looks up each point of the entry",
            settings: &[],
        }
    }

    fn predict(
        &self,
        inputs: &[&Input],
        minutes: &Minutes,
        _: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let minutes = &on_their_days(inputs, minutes)?;
        let lookup = Lookup::new(&minutes.meetings);
        Ok(inputs.par_iter().map(|input| locate(input, &lookup, minutes)).collect())
    }
}

/// A passage that may hold one point.
#[derive(Clone, Copy)]
struct Candidate {
    meeting: usize,
    passage: Passage,
    /// Its score as a share of the best.
    fit: f32,
}

fn locate(input: &Input, lookup: &Lookup, minutes: &Minutes) -> Label {
    let (asked, answered) = (points(&input.question_summary), points(&input.answer_summary));
    let base = Query {
        topic: Some(&input.sub_topic),
        asker: Some(&input.question_speaker),
        date: input.date(),
        ..Query::default()
    };
    let answerer = Some(input.answer_speaker.as_str());
    let questions = asked.iter().map(|(number, text)| {
        let query = Query { text, reply: counterpart(&answered, *number), ..base };
        candidates(&closest(lookup, &query), |found| found.question)
    });
    let answers = answered.iter().map(|(number, reply)| {
        let query =
            Query { text: counterpart(&asked, *number).unwrap_or_default(), reply: Some(reply), answerer, ..base };
        candidates(&closest(lookup, &query), |found| Some(found.answers.first()?.passage))
    });
    [questions.collect(), answers.collect()].map(|points: Vec<Vec<Candidate>>| {
        cover(&points).map_or_else(Lines::default, |whole| Lines::of(minutes.of_passage(whole.meeting, whole.passage)))
    })
}

fn counterpart(points: &[(u32, String)], number: u32) -> Option<&str> {
    points.iter().find(|(other, _)| *other == number).map(|(_, text)| text.as_str())
}

fn candidates(found: &[Found], side: impl Fn(&Found) -> Option<Passage>) -> Vec<Candidate> {
    let candidate =
        |it: &Found| Some(Candidate { meeting: it.meeting, passage: side(it)?, fit: it.score / found[0].score });
    found.iter().filter_map(candidate).take(CANDIDATES).collect()
}

/// The stretch of one speech that best holds a candidate of each point, in order and close together.
fn cover(points: &[Vec<Candidate>]) -> Option<Candidate> {
    // Each path is its last passage, and the whole so far with its total fit.
    let mut paths: Vec<(Passage, Candidate)> = Vec::new();
    for candidates in points {
        let extend = |next: &Candidate| {
            let same_speech = paths
                .iter()
                .filter(|(last, whole)| (whole.meeting, last.speech) == (next.meeting, next.passage.speech));
            let joined = same_speech.map(|(last, whole)| {
                let span = whole.passage.span.cover(next.passage.span);
                let between = span.len().saturating_sub(whole.passage.span.len() + next.passage.span.len());
                let cost = DISTANCE_COST * between as f32 / 1000.0 + DISORDER_COST * f32::from(next.passage <= *last);
                Candidate { passage: Passage { span, ..*last }, fit: whole.fit + next.fit - cost, ..*next }
            });
            (next.passage, joined.chain([*next]).max_by(|a, b| a.fit.total_cmp(&b.fit)).unwrap_or(*next))
        };
        // The earlier paths stay, as those that pass over this point.
        paths.extend(candidates.iter().map(extend).collect::<Vec<_>>());
        paths.sort_by(|a, b| b.1.fit.total_cmp(&a.1.fit));
        paths.truncate(PATHS);
    }
    paths.first().map(|&(_, whole)| whole)
}
