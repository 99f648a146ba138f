//! What the models see of a sentence.

use itertools::Itertools;
use shingi_core::text::{Script, fold, head, tail};
use shingi_japanese::{Pos, Sentence};
use shingi_learn::Features;

use super::proposition::Topic;
use crate::masked::tone;

/// The models see the start and the end of a sentence of more characters than this.
const LONGEST: usize = 600;
/// Places in a sentence are counted in steps of this many characters.
const STEP: usize = 15;
const MARKS: [char; 2] = ['◆', '▲'];

/// A sentence as it bears on a topic.
#[derive(Clone, Debug)]
pub struct TopicFeatures {
    /// What means the same for every topic.
    pub shared: Features,
    /// Words and shapes, crossed with the topic.
    specific: Features,
    /// Approval counts against the topic.
    is_reversed: bool,
    pub(super) names_subject: bool,
}

impl TopicFeatures {
    /// Reads `sentence`.
    pub fn new(topic: &Topic, sentence: Sentence) -> Self {
        let (mut text, mut tokens) = (fold(sentence.text()), sentence.tokens().iter().collect_vec());
        if text.chars().count() > LONGEST {
            text = [head(&text, LONGEST / 2), tail(&text, LONGEST / 2)].concat();
            let (source, start) = (sentence.text(), sentence.span().start);
            let middle =
                start + head(source, LONGEST / 2).len()..start + source.len() - tail(source, LONGEST / 2).len();
            tokens.retain(|token| !middle.contains(&token.span.start));
        }
        let masked = squeeze(&topic.mask(&text));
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
        shared.set("word", &content, 0.6);
        shared.set("pair", words.iter().tuple_windows().map(|(a, b)| format!("{} {}", a.0, b.0)), 0.55);
        let skips =
            (1..=4).flat_map(|gap| content.iter().zip(content.iter().skip(gap)).map(|(a, b)| format!("{a} {b}")));
        shared.set("skip", skips, 0.5);
        let places =
            words.iter().rev().zip(1_usize..).map(|(word, place)| format!("{} {}", word.0, place.ilog2().min(5)));
        shared.set("place", places, 0.6);
        shared.set("after", after_topic(&content), 0.55);
        let tags =
            tokens.iter().tuple_windows().map(|(a, b)| format!("{:?}{} {:?}{}", a.pos, a.detail, b.pos, b.detail));
        shared.set("tags", tags, 0.4);
        shared.set("shape", &shape, 1.0);
        let tone = tone(&text);
        shared.number("approval", (tone / 3.0).clamp(0.0, 1.0));
        shared.number("objection", (-tone / 3.0).clamp(0.0, 1.0));

        let key = topic.key();
        let mut specific = Features::new();
        specific.add(&format!("{key} topic"), "");
        specific.ngrams(&format!("{key} characters"), &text, 2, 0.7);
        specific.set(&format!("{key} word"), &content, 0.7);
        specific.set(&format!("{key} shape"), &shape, 0.7);
        Self { shared, specific, is_reversed: topic.is_reversed(&masked), names_subject: masked.contains('◆') }
    }

    /// Turns shares of sides on the topic into shares of approval and disapproval, and back.
    pub fn orient(&self, mut shares: [f32; 6]) -> [f32; 6] {
        if self.is_reversed {
            shares.swap(2, 3);
            shares.swap(4, 5);
        }
        shares
    }

    /// What the model of a familiar topic sees.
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
    let steps = |part: &str| part.chars().count() / STEP;
    let measures = [
        ("coverage", 4 * named / topic.keywords.len()),
        ("action", masked.contains('▲').into()),
        ("length", (text.chars().count() + 1).pow(2).ilog2() as usize),
        ("mentions", masked.matches('◆').count().min(4)),
        ("numbers", masked.matches('0').count().min(4)),
        ("first", masked.find('◆').map_or(9, |at| steps(&masked[..at]).min(6))),
        ("last", masked.rfind('◆').map_or(9, |at| steps(&masked[at..]).min(8))),
    ];
    measures.map(|(name, value)| format!("{name} {value}")).into()
}
