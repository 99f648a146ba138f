//! Cuts a member's speech into the points it raises.

use std::ops::Range;

use shingi_core::{Passage, Span};
use shingi_discourse::{Force, Marker, is_bare_question, is_pointed};

use crate::cue::{Cue, cues};
use crate::topic;
use crate::utterance::Utterance;

/// More plain questions than this are not one question, even with one reply.
const MOST_IN_ONE: usize = 3;

/// Something a member said that may have been answered.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub passage: Passage,
    pub asks: Vec<Span>,
    pub force: Force,
    /// Whether it comes straight after the last point's question, as if to press it.
    pub runs_on: bool,
    /// Whether it may only announce a subject: `…について伺います`.
    pub is_vague: bool,
    /// Points of one speech with the same number come under one heading.
    pub section: usize,
    /// The subject that the member announced last; empty for none.
    pub heading: String,
}

impl Point {
    /// Whether both come under one heading.
    pub fn is_with(&self, other: &Self) -> bool {
        (self.passage.speech, self.section) == (other.passage.speech, other.section)
    }
}

/// The points of speech `speech`, in order.
pub(crate) fn points(speech: usize, sentences: &[Utterance]) -> Vec<Point> {
    let cues = cues(sentences);
    let mut found = Vec::new();
    let mut heading = String::new();
    for (section, range) in sections(sentences, &cues).into_iter().enumerate() {
        let (sentences, cues) = (&sentences[range.clone()], &cues[range]);
        let headings = cues.iter().take_while(|cue| matches!(cue, Cue::Heading { .. })).count();
        let named = sentences[..headings].iter().rev().find_map(topic::announced);
        // A numbered point stays under the heading of its list.
        let inherited =
            if sentences[0].wording.is_numbered && matches!(cues[0], Cue::Ask(_)) { heading } else { String::new() };
        let in_passing = || (sentences[0].marker >= Marker::Then).then(|| topic::introduced(&sentences[0]))?;
        heading = named.or_else(in_passing).unwrap_or(inherited);
        for (lead, asks, force) in stretches(sentences, cues) {
            let passage = Passage { speech, span: sentences[lead].span.cover(sentences[asks.end - 1].span) };
            let follows_ask = lead > 0 && lead == asks.start && matches!(cues[lead - 1], Cue::Ask(_));
            let runs_on = follows_ask && sentences[lead].marker < Marker::Also && !sentences[lead].starts_paragraph;
            let is_vague =
                asks.len() == 1 && force == Force::Formal && !is_pointed(sentences[asks.start].wording.words());
            let asks = sentences[asks].iter().map(|sentence| sentence.span).collect();
            found.push(Point { passage, asks, force, runs_on, is_vague, section, heading: heading.clone() });
        }
    }
    found
}

/// The runs of sentences that each start a subject.
fn sections(sentences: &[Utterance], cues: &[Cue]) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    let mut has_asked = false;
    for (index, sentence) in sentences.iter().enumerate().skip(1) {
        let previous = cues[index - 1];
        has_asked |= matches!(previous, Cue::Ask(force) if force >= Force::Wish);
        let opens = match (cues[index], previous) {
            (Cue::Courtesy, _) => false,
            // A heading, then the first of its subheadings.
            (_, Cue::Heading { .. }) if sentence.marker != Marker::Next => false,
            (Cue::Heading { .. }, Cue::Remark) if sentence.marker == Marker::First && !has_asked => {
                !matches!(cues[starts[starts.len() - 1]], Cue::Heading { .. })
            }
            (Cue::Heading { .. }, _) => true,
            (Cue::Ask(_), Cue::Remark) => sentence.marker == Marker::Next && has_asked && !sentence.wording.is_numbered,
            // The question that the heading promised is still to come.
            _ if !has_asked && cues[starts[starts.len() - 1]] == (Cue::Heading { asks: true }) => false,
            _ if sentence.wording.is_numbered || sentence.marker == Marker::Then => {
                sentence.marker != Marker::First && matches!(previous, Cue::Ask(force) if force >= Force::Wish)
            }
            _ => sentence.marker == Marker::Next,
        };
        if opens {
            starts.push(index);
            has_asked = false;
        }
    }
    let ends = starts.iter().copied().skip(1).chain([sentences.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).filter(|range| !range.is_empty()).collect()
}

/// For each point of a section: where its lead-in starts, which sentences ask, and how plainly.
fn stretches(sentences: &[Utterance], cues: &[Cue]) -> Vec<(usize, Range<usize>, Force)> {
    let mut found: Vec<(usize, Range<usize>, Force)> = Vec::new();
    let mut lead = 0;
    for (index, &cue) in cues.iter().enumerate() {
        let sentence = &sentences[index];
        let force = match cue {
            Cue::Courtesy if lead == index => {
                lead += 1;
                continue;
            }
            Cue::Ask(force) if force > Force::Rhetorical || ends_point(sentences, cues, index) => force,
            _ => continue,
        };
        let bare = is_bare_question(sentence.wording.words());
        match found.last_mut() {
            Some((_, asks, last))
                if asks.end == index && (bare || *last < Force::Direct && sentence.marker < Marker::Also) =>
            {
                (asks.end, *last) = (index + 1, force.max(*last));
            }
            _ => found.push((lead, index - usize::from(bare && index > lead)..index + 1, force)),
        }
        lead = index + 1;
    }
    if found.iter().all(|&(_, _, force)| force < Force::Direct)
        && let Some(heading) = cues.iter().position(|&cue| cue == Cue::Heading { asks: true })
        && let Some(last) = cues.iter().rposition(|&cue| cue != Cue::Courtesy)
    {
        // `…について伺います` was the question itself, or what follows it is.
        let asks = found.pop().map_or(last..last + 1, |(_, asks, _)| asks);
        return vec![(heading, asks, if last == heading { Force::Direct } else { Force::Wish })];
    }
    found
}

/// Whether a rhetorical question is the last word on its matter.
fn ends_point(sentences: &[Utterance], cues: &[Cue], index: usize) -> bool {
    let (Some(next), Some(&cue)) = (sentences.get(index + 1), cues.get(index + 1)) else { return true };
    match cue {
        Cue::Courtesy => true,
        Cue::Ask(_) => next.marker == Marker::Also && !is_bare_question(next.wording.words()),
        _ => {
            next.marker >= Marker::Also
                || next.starts_paragraph && sentences[index].wording.words().ends_with("ませんか")
        }
    }
}

/// A speech that asks in no set phrase, though it was answered, as one point.
pub(crate) fn implied(speech: usize, sentences: &[Utterance]) -> Option<Point> {
    let cues = cues(sentences);
    let first = cues.iter().position(|&cue| cue != Cue::Courtesy)?;
    let last = cues.iter().rposition(|&cue| cue != Cue::Courtesy)?;
    let start = (first..=last).rfind(|&index| matches!(cues[index], Cue::Heading { .. }));
    Some(Point {
        passage: Passage { speech, span: sentences[start.unwrap_or(first)].span.cover(sentences[last].span) },
        asks: vec![sentences[last].span],
        force: Force::Wish,
        runs_on: false,
        is_vague: false,
        section: usize::MAX,
        heading: start.and_then(|start| topic::announced(&sentences[start])).unwrap_or_default(),
    })
}

/// The points of a speech that got one undivided reply, as one question, unless they range over
/// several subjects. What was said before the last subject is comment on earlier answers.
pub(crate) fn as_one(points: &[Point]) -> Option<Point> {
    let is_asked = |point: &&Point| point.force >= Force::Direct;
    let last = points.iter().rfind(is_asked)?;
    let (own, earlier): (Vec<&Point>, Vec<&Point>) =
        points.iter().filter(|point| point.passage <= last.passage).partition(|point| point.is_with(last));
    let is_plain = |point: &&&Point| point.force == Force::Formal && !point.is_vague;
    let stands_apart = |point: &&Point| is_plain(&point) || is_asked(point) && !point.heading.is_empty();
    if earlier.iter().any(stands_apart) || own.iter().filter(is_plain).count() > MOST_IN_ONE {
        return None;
    }
    // Questions with more remarks after them were steps in the argument.
    let closing = own.iter().rposition(|point| point.asks[0].start > point.passage.span.start).unwrap_or(0);
    let asking = own.iter().enumerate().filter(|(index, point)| *index >= closing || is_plain(point));
    Some(Point {
        passage: Passage { span: own[0].passage.span.cover(last.passage.span), ..last.passage },
        asks: asking.flat_map(|(_, point)| point.asks.iter().copied()).collect(),
        ..last.clone()
    })
}
