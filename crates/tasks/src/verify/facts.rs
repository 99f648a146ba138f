//! Fact verification: did this speaker say this on this day, and in which lines?

use itertools::Itertools;
use shingi_dialogue::{Lookup, Passage, Person, Query};
use shingi_learn::metrics::Overlap;

use super::{Input, Label, Source};
use crate::lines::Minutes;

impl Minutes {
    /// Judges a summary by the passage of its speaker and day that is closest to it, which must
    /// have the share `least` of its content.
    pub(super) fn judge(&self, lookup: &Lookup, input: &Input, least: f32) -> Label {
        let Some((meeting, passage)) = self.passage(lookup, input) else { return false.into() };
        let is_true =
            shingi_verify::coverage(&input.summary, passage.text(&self.meetings[meeting]), input.date) >= least;
        let lines = self.of_passage(meeting, passage).iter().map(|line| line.number as i64).minmax().into_option();
        Label { is_true, lines: lines.filter(|_| is_true) }
    }

    fn passage(&self, lookup: &Lookup, input: &Input) -> Option<(usize, Passage)> {
        let Source::Minutes { speaker, topic, is_answer } = &input.source else { return None };
        let person = Person::new(speaker);
        let closest = |point: &str| {
            let query = Query { topic: Some(topic), date: input.date, text: point, ..Query::default() };
            let query = match is_answer {
                true => Query { reply: Some(point), answerer: Some(speaker), ..query },
                false => Query { asker: Some(speaker), ..query },
            };
            lookup.closest(&query).into_iter().find_map(|found| {
                let passage = if *is_answer { found.answers.first()?.passage } else { found.question? };
                (person.likeness(&self.meetings[found.meeting].speeches[passage.speech]) > 0)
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
}

/// The lines that a run shares with the gold range.
pub(super) fn overlap(gold: (i64, i64), ours: Option<(i64, i64)>) -> Overlap {
    let length = |(first, last): (i64, i64)| usize::try_from(last - first).map_or(0, |steps| steps + 1);
    let shared = ours.map(|ours| (ours.0.max(gold.0), ours.1.min(gold.1)));
    Overlap { hits: shared.map_or(0, length), predicted: ours.map_or(0, length), gold: length(gold) }
}
