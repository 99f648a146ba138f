//! Fact verification: did this speaker say this on this day, and in which lines?

use itertools::Itertools;
use shingi_dialogue::{Lookup, Passage, Person, Query};
use shingi_japanese::Document;
use shingi_verify::{Retelling, without_numbering};

use super::{Input, Label, Source};
use crate::lines::{Lines, Minutes};

/// How many sentences of a passage are compared with one sentence of its summary.
const CLOSEST: usize = 4;

/// Judges a summary by the passage of its speaker and day that is closest to it, which must have the share `least` of
/// its content.
pub(super) fn judge(input: &Input, minutes: &Minutes, lookup: &Lookup, least: f32) -> Label {
    let Some((meeting, passage)) = closest_passage(input, minutes, lookup) else { return false.into() };
    let said = passage.text(&minutes.meetings[meeting]);
    let is_true = coverage(input, said) >= least;
    let numbers = minutes.of_passage(meeting, passage).iter().map(|line| line.number);
    let lines = numbers.minmax().into_option().map(|(first, last)| Lines { first, last });
    Label { is_true, lines: lines.filter(|_| is_true) }
}

/// The share of the summary's content that was `said`, from 0 to 1.
fn coverage(input: &Input, said: &str) -> f32 {
    let (summary, said) = (without_numbering(&input.summary), Document::new(said));
    let covered = |sentence: &str| Retelling::new(sentence, &said, CLOSEST, input.date).fit * sentence.len() as f32;
    Document::new(&summary).sentences().map(|sentence| covered(sentence.text())).sum::<f32>()
        / summary.len().max(1) as f32
}

fn closest_passage(input: &Input, minutes: &Minutes, lookup: &Lookup) -> Option<(usize, Passage)> {
    let Source::Minutes { speaker, topic, is_answer } = &input.source else { return None };
    let person = Person::new(speaker);
    let closest = |point: &str| {
        let query = Query { topic: Some(topic), date: input.date, text: point, ..Query::default() };
        let query = match is_answer {
            true => Query { reply: Some(point), answerer: Some(speaker), ..query },
            false => Query { asker: Some(speaker), ..query },
        };
        crate::closest::closest(lookup, &query).into_iter().find_map(|found| {
            let passage = if *is_answer { found.answers.first()?.passage } else { found.question? };
            (person.likeness(&minutes.meetings[found.meeting].speeches[passage.speech]) > 0)
                .then_some((found.meeting, passage))
        })
    };
    // Each numbered point has a passage of its own, in one speech.
    let points = input.summary.split('〔').filter(|point| !point.trim().is_empty()).filter_map(closest);
    points.reduce(|(meeting, first), (other, next)| match (meeting, first.speech) == (other, next.speech) {
        true => (meeting, Passage { span: first.span.cover(next.span), ..first }),
        false => (meeting, first),
    })
}
