//! The ways to shorten one sentence that are worth weighing.

use crate::grammar::{Bond, Node, Tree};
use crate::words::Word;

/// What a word must be worth to be kept, and then what each character costs: from lavish to sparing.
const PRICES: [(f32, f32); 8] =
    [(0.0, 0.0), (0.08, 0.0), (0.14, 0.0), (0.14, 0.008), (0.14, 0.02), (0.14, 0.035), (0.14, 0.06), (1.0, 1.0)];

/// What a mark of unprepared speech counts against a phrase, in words.
const LOOSENESS_COST: f32 = 0.4;

/// What a cut inside a clause costs, in words, so that a whole shorter sentence is preferred.
const INNER_CUT_COST: f32 = 0.08;

/// One shortened form of a sentence.
pub struct Version {
    /// The phrases kept, in order. The last is in its closing form.
    nodes: Vec<usize>,
    pub chars: usize,
    /// Each word's key, and the chance that the newsletter has it.
    pub words: Vec<(u32, f32)>,
    /// How many of its words name something.
    pub substance: usize,
    /// What its unprepared speech and its cuts inside clauses count against it, in words.
    pub fault: f32,
}

impl Version {
    /// Its text, with the cuts inside its clauses undone as far as `spare` characters allow.
    pub fn text(&self, tree: &Tree, spare: &mut usize) -> String {
        let nodes = &tree.nodes;
        let mut kept = self.nodes.clone();
        for cut in (0..nodes.len()).rev().filter(|&at| nodes[at].is_inner()) {
            if kept.contains(&cut) || !kept.contains(&nodes[cut].head) {
                continue;
            }
            let mut stretch = vec![cut];
            for at in (0..cut).rev() {
                if nodes[at].bond == Bond::Required && stretch.contains(&nodes[at].head) && !kept.contains(&at) {
                    stretch.push(at);
                }
            }
            if let Some(left) = spare.checked_sub(stretch.iter().map(|&at| nodes[at].text.chars().count()).sum()) {
                *spare = left;
                kept.extend(stretch);
            }
        }
        kept.sort_unstable();
        pieces(nodes, &kept).collect()
    }
}

fn pieces<'a>(nodes: &'a [Node], kept: &'a [usize]) -> impl Iterator<Item = &'a str> {
    kept.iter().map(move |&at| match &nodes[at].closing {
        Some(closing) if kept.last() == Some(&at) => closing.as_str(),
        _ => nodes[at].text.as_str(),
    })
}

/// The best version of `tree` at each price and for each clause that can end it.
pub fn versions(tree: &Tree, words: &[Word], chances: &[f32]) -> Vec<Version> {
    let nodes = &tree.nodes;
    let words_of = |at: usize| {
        let before = |morph: usize| words.partition_point(|word| word.morphs.start < morph);
        before(nodes[at].morphs.start)..before(nodes[at].morphs.end)
    };
    let fault = |at: usize| LOOSENESS_COST * nodes[at].looseness as f32;
    // The less prepared the speech, the likelier a phrase is tied to the wrong head.
    let inner_cost = INNER_CUT_COST * (1 + 3 * nodes.iter().map(|node| node.looseness).sum::<usize>()) as f32;
    let cut_cost = |at: usize| if nodes[at].is_inner() { inner_cost } else { 0.0 };
    let measure = |at: usize| {
        (
            chances[words_of(at)].iter().sum::<f32>() - fault(at),
            words_of(at).len() as f32,
            nodes[at].text.chars().count() as f32,
        )
    };
    let measures: Vec<_> = (0..nodes.len()).map(measure).collect();
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for (word_price, char_price) in PRICES {
        let mut gains: Vec<f32> =
            measures.iter().map(|(hits, words, chars)| hits - word_price * words - char_price * chars).collect();
        for (at, node) in nodes.iter().enumerate() {
            gains[at] += cut_cost(at);
            if node.bond != Bond::Clause {
                gains[node.head] += if stays(node, gains[at]) { gains[at] } else { 0.0 } - cut_cost(at);
            }
        }
        for last in (0..nodes.len()).filter(|&at| nodes[at].closing.is_some()) {
            let kept = keep(nodes, &gains, last);
            if !choices.contains(&kept) {
                choices.push(kept);
            }
        }
    }
    let version = |kept: Vec<usize>| {
        let kept_words = || kept.iter().flat_map(|&at| words_of(at));
        let is_kept = |at: usize| kept.binary_search(&at).is_ok();
        let cuts = (0..nodes.len()).filter(|&at| !is_kept(at) && is_kept(nodes[at].head));
        Version {
            chars: pieces(nodes, &kept).map(|piece| piece.chars().count()).sum(),
            words: kept_words().map(|word| (words[word].key, chances[word])).collect(),
            substance: kept_words().filter(|&word| words[word].has_substance).count(),
            fault: kept.iter().map(|&at| fault(at)).chain(cuts.map(cut_cost)).sum(),
            nodes: kept,
        }
    };
    choices.into_iter().map(version).collect()
}

fn stays(node: &Node, gain: f32) -> bool {
    node.bond == Bond::Required || (node.bond != Bond::Never && gain >= 0.0)
}

fn keep(nodes: &[Node], gains: &[f32], last: usize) -> Vec<usize> {
    let mut kept = vec![false; last + 1];
    kept[last] = true;
    for (at, node) in nodes[..=last].iter().enumerate().rev() {
        let has_place = node.bond == Bond::Clause || kept.get(node.head) == Some(&true);
        kept[at] |= has_place && stays(node, gains[at]);
        if kept[at] {
            node.needs.iter().flatten().for_each(|&needed| kept[needed] = true);
        }
    }
    (0..=last).filter(|&at| kept[at]).collect()
}
