//! Cuts a member's speech into the points it raises.

use std::ops::Range;

use shingi_core::Span;

use crate::cue::{Cue, Force, cues, is_bare};
use crate::phrase::{Marker, Sentence, cover};
use crate::{Passage, topic};

/// Something a member said that may have been answered.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub passage: Passage,
    pub asks: Vec<Span>,
    pub force: Force,
    /// Points of one speech with the same number come under one heading.
    pub section: usize,
    /// The subject that the member announced last; empty for none.
    pub heading: String,
}

/// The points of speech `speech`, in order.
pub(crate) fn points(speech: usize, sentences: &[Sentence]) -> Vec<Point> {
    let cues = cues(sentences);
    let mut found = Vec::new();
    let mut heading = String::new();
    for (section, range) in sections(sentences, &cues).into_iter().enumerate() {
        let (sentences, cues) = (&sentences[range.clone()], &cues[range]);
        let is_heading = |index: &usize| matches!(cues[*index], Cue::Heading { .. });
        let named =
            (0..cues.len()).take_while(is_heading).filter_map(|index| topic::announced(sentences[index].words()));
        // A numbered point stays under the heading of its list.
        let inherited =
            if sentences[0].numbered || sentences[0].marker == Marker::First { heading } else { String::new() };
        heading = named.last().unwrap_or(inherited);
        for (lead, asks, force) in stretches(sentences, cues) {
            let passage = Passage { speech, span: cover(&sentences[lead..asks.end]) };
            let asks = asks.filter(|&index| cues[index] != Cue::Courtesy).map(|index| sentences[index].span).collect();
            found.push(Point { passage, asks, force, section, heading: heading.clone() });
        }
    }
    found
}

/// The runs of sentences that each start a subject.
fn sections(sentences: &[Sentence], cues: &[Cue]) -> Vec<Range<usize>> {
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
            (Cue::Ask(_), Cue::Remark) => sentence.marker == Marker::Next && has_asked && !sentence.numbered,
            _ => sentence.marker == Marker::Next && (!sentence.numbered || previous != Cue::Remark),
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
fn stretches(sentences: &[Sentence], cues: &[Cue]) -> Vec<(usize, Range<usize>, Force)> {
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
        let bare = is_bare(sentence.words());
        match found.last_mut() {
            Some((_, asks, last)) if asks.end == index && (bare || runs_on(sentence, *last)) => {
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
fn ends_point(sentences: &[Sentence], cues: &[Cue], index: usize) -> bool {
    let (Some(next), Some(&cue)) = (sentences.get(index + 1), cues.get(index + 1)) else { return true };
    match cue {
        Cue::Courtesy => true,
        Cue::Ask(_) => next.marker == Marker::Also && !is_bare(next.words()),
        _ => next.marker >= Marker::Also || next.new_paragraph && sentences[index].words().ends_with("ませんか"),
    }
}

/// Whether `sentence`, which asks, only presses the question just put.
fn runs_on(sentence: &Sentence, last: Force) -> bool {
    sentence.marker < Marker::Also && (last < Force::Formal || !sentence.new_paragraph && sentence.words().len() < 120)
}

/// A speech that asks in no set phrase, though it was answered, as one point.
pub(crate) fn implied(speech: usize, sentences: &[Sentence]) -> Option<Point> {
    let cues = cues(sentences);
    let first = cues.iter().position(|&cue| cue != Cue::Courtesy)?;
    let last = cues.iter().rposition(|&cue| cue != Cue::Courtesy)?;
    let start = (first..=last).rfind(|&index| matches!(cues[index], Cue::Heading { .. }));
    Some(Point {
        passage: Passage { speech, span: cover(&sentences[start.unwrap_or(first)..=last]) },
        asks: vec![sentences[last].span],
        force: Force::Wish,
        section: usize::MAX,
        heading: start.and_then(|start| topic::announced(sentences[start].words())).unwrap_or_default(),
    })
}
