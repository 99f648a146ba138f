//! What the models see of a sentence.

use itertools::Itertools;
use shingi_core::text::{Pos, Script, fold, head, tail, tokenize};
use shingi_learn::Features;

use super::Topic;
use crate::masked::tone;

/// The models see the start and the end of a longer sentence.
const LONGEST: usize = 600;
const MARKS: [char; 2] = ['◆', '▲'];

/// A sentence as it bears on a topic.
pub(super) struct View {
    /// What means the same for every topic.
    pub shared: Features,
    /// Words and shapes, crossed with the topic.
    pub specific: Features,
    /// Approval counts against the topic.
    pub is_reversed: bool,
    pub names_subject: bool,
}

impl View {
    pub fn new(topic: &Topic, sentence: &str) -> Self {
        let mut text = fold(sentence);
        if text.chars().count() > LONGEST {
            text = [head(&text, LONGEST / 2), tail(&text, LONGEST / 2)].concat();
        }
        let masked = squeeze(&topic.mask(&text));
        let tokens = tokenize(&text);
        let word = |lemma: &str| squeeze(&topic.mask(lemma));
        let words: Vec<(String, Pos)> = tokens.iter().map(|token| (word(token.lemma()), token.pos)).dedup().collect();
        let carries_meaning =
            |pos: Pos| matches!(pos, Pos::Noun | Pos::Verb | Pos::Adjective | Pos::Adverb | Pos::Auxiliary);
        let content: Vec<&str> =
            words.iter().filter(|word| carries_meaning(word.1)).map(|word| word.0.as_str()).collect();
        let shape = shape(topic, &text, &masked);

        let mut shared = Features::new();
        shared.ngrams("characters", &masked, 3, 0.9);
        shared.ngrams("ending", &format!("{}$", tail(&masked, 16)), 4, 0.35);
        let near = masked.match_indices(MARKS).map(|(at, _)| head(&masked[at..], 14)).join("|");
        shared.ngrams("near", &near, 3, 0.35);
        add_set(&mut shared, "word", content.iter().map(|&word| word.to_owned()), 0.6);
        add_set(&mut shared, "pair", words.iter().tuple_windows().map(|(a, b)| format!("{} {}", a.0, b.0)), 0.55);
        let skips =
            (1..=4).flat_map(|gap| content.iter().zip(content.iter().skip(gap)).map(|(a, b)| format!("{a} {b}")));
        add_set(&mut shared, "skip", skips, 0.5);
        let places =
            words.iter().rev().zip(1_usize..).map(|(word, place)| format!("{} {}", word.0, place.ilog2().min(5)));
        add_set(&mut shared, "place", places, 0.6);
        add_set(&mut shared, "after", after_topic(&content), 0.55);
        let tags =
            tokens.iter().tuple_windows().map(|(a, b)| format!("{:?}{} {:?}{}", a.pos, a.detail(), b.pos, b.detail()));
        add_set(&mut shared, "tags", tags, 0.4);
        add_set(&mut shared, "shape", shape.iter().cloned(), 1.0);
        let tone = tone(&text);
        shared.number("approval", (tone / 3.0).clamp(0.0, 1.0));
        shared.number("objection", (-tone / 3.0).clamp(0.0, 1.0));

        let key = topic.key();
        let mut specific = Features::new();
        specific.add(&format!("{key} topic"), "");
        specific.ngrams(&format!("{key} characters"), &text, 2, 0.7);
        add_set(&mut specific, &format!("{key} word"), content.iter().map(|&word| word.to_owned()), 0.7);
        add_set(&mut specific, &format!("{key} shape"), shape.into_iter(), 0.7);
        Self { shared, specific, is_reversed: topic.is_reversed(&masked), names_subject: masked.contains('◆') }
    }

    pub fn all(&self) -> Features {
        let mut all = self.shared.clone();
        all.extend(self.specific.entries().iter().copied());
        all
    }
}

/// One 0 for a run of digits, and one mark for a run of marks.
fn squeeze(text: &str) -> String {
    let plain = text.chars().map(|c| {
        if Script::of(c) == Script::Digit || "〇二三四五六七八九十百千".contains(c) { '0' } else { c }
    });
    plain.dedup_by(|a, b| a == b && (*a == '0' || MARKS.contains(a))).collect()
}

/// Adds the distinct `values` as a vector of length `norm`.
fn add_set(features: &mut Features, group: &str, values: impl Iterator<Item = String>, norm: f32) {
    let values: Vec<String> = values.sorted_unstable().dedup().collect();
    let weight = norm / (values.len() as f32).sqrt();
    values.iter().for_each(|value| features.add_weighted(group, value, weight));
}

/// The words soon after a mention of the topic, which is where Japanese says what it thinks of it.
fn after_topic(content: &[&str]) -> impl Iterator<Item = String> {
    let mut distance = usize::MAX;
    content.iter().filter_map(move |word| {
        distance = if word.contains(MARKS) { 0 } else { distance.saturating_add(1) };
        (distance < 12).then(|| format!("{word} {}", distance > 3))
    })
}

fn shape(topic: &Topic, text: &str, masked: &str) -> Vec<String> {
    let named = topic.keywords.iter().filter(|keyword| text.contains(*keyword)).count();
    let measures = [
        ("coverage", 4 * named / topic.keywords.len()),
        ("action", masked.contains('▲').into()),
        ("length", (text.len() + 1).pow(2).ilog2() as usize),
        ("mentions", masked.matches('◆').count().min(4)),
        ("numbers", masked.matches('0').count().min(4)),
        ("first", masked.find('◆').map_or(9, |at| (at / 45).min(6))),
        ("last", masked.rfind('◆').map_or(9, |at| ((masked.len() - at) / 45).min(8))),
    ];
    measures.map(|(name, value)| format!("{name} {value}")).into()
}
