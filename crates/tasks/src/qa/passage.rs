//! The passage that answers a question: finding it, and scoring what was found.

use itertools::Itertools;
use rayon::prelude::*;
use shingi_core::Meeting;
use shingi_core::text::{fold, sentences};
use shingi_dialogue::{Found, Lookup, Query};
use shingi_learn::metrics::Overlap;

use super::{Input, Qa};
use crate::closest::closest;
use crate::lines::may_have_sat;
use crate::{Answered, Figure, TaskError, rouge};

/// The words that answer each question; empty where no answer is found.
pub(crate) fn passages(inputs: &[&Input], meetings: &[Meeting]) -> Result<Vec<String>, TaskError> {
    if meetings.is_empty() {
        return Err(TaskError::Usage("`qa` needs --minutes, to find the answers in".to_owned()));
    }
    let meetings = &on_their_days(inputs.iter().copied(), meetings).cloned().collect_vec();
    if let Some(first) = inputs.first().filter(|_| meetings.is_empty()) {
        return Err(TaskError::other_days(&first.date));
    }
    let lookup = Lookup::new(meetings);
    let passage = |input: &&Input| {
        let query = Query {
            text: &input.question_summary,
            topic: Some(&input.sub_topic),
            asker: Some(&input.question_speaker),
            answerer: Some(&input.answer_speaker),
            date: input.date(),
            reply: None,
        };
        let answer = |found: Found| Some(found.answers.first()?.passage.text(&meetings[found.meeting]).to_owned());
        closest(&lookup, &query).into_iter().find_map(answer)
    };
    Ok(inputs.par_iter().map(|input| passage(input).unwrap_or_default()).collect())
}

/// The meetings in which some of `inputs` may have been asked.
pub(super) fn on_their_days<'a, 'm>(
    inputs: impl Iterator<Item = &'a Input>,
    meetings: &'m [Meeting],
) -> impl Iterator<Item = &'m Meeting> {
    let dates = inputs.map(Input::date).unique().collect_vec();
    meetings.iter().filter(move |meeting| dates.iter().any(|&date| may_have_sat(meeting, date)))
}

/// The mean F of sentences, over the gold passages and over those that `meetings` hold word for word.
pub(super) fn figures(answers: &[Answered<Qa>], meetings: &[Meeting]) -> Vec<Figure> {
    let meetings = on_their_days(answers.iter().map(|(item, ..)| &item.input), meetings);
    let speeches = meetings.flat_map(|meeting| &meeting.speeches).map(|speech| fold(&speech.text)).collect_vec();
    let split = |text: &str| sentences(text).into_iter().map(|span| fold(span.slice(text))).collect_vec();
    let measured = answers.iter().filter(|(_, gold, _)| !gold.passage.is_empty()).map(|(_, gold, ours)| {
        let folded = fold(&gold.passage);
        let overlap = rouge::ngram_overlap(&split(&ours.passage), &split(&gold.passage), 1);
        (Overlap::f1(overlap), speeches.iter().any(|speech| speech.contains(&folded)))
    });
    let measured = measured.collect_vec();
    let verbatim = measured.iter().filter(|(_, verbatim)| *verbatim);
    let figures = [
        Figure::mean("passage sentence F", measured.iter().map(|item| item.0)),
        Figure::mean("passage sentence F, verbatim in the minutes", verbatim.map(|item| item.0)),
    ];
    figures.into_iter().filter(|figure| figure.count > 0).collect()
}
