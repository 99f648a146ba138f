//! The ways to shorten one sentence that are worth weighing.

use std::ops::Range;

use itertools::Itertools;

use crate::cut::phrase::Function;
use crate::cut::rules::Keep;
use crate::draft::{Draft, Node, Setting};
use crate::lists::cutting::POINTING_BACK;
use crate::request::Turn;
use crate::words::Word;

/// What a word must be worth to be kept, and then what each character costs: from lavish to sparing.
const PRICES: [(f32, f32); 8] =
    [(0.0, 0.0), (0.08, 0.0), (0.14, 0.0), (0.14, 0.008), (0.14, 0.02), (0.14, 0.035), (0.14, 0.06), (1.0, 1.0)];

/// What a mark of unprepared speech counts against a phrase, in words.
const LOOSENESS_COST: f32 = 0.4;

/// What a cut inside a clause costs, in words, so that a whole shorter sentence is preferred.
const INNER_CUT_COST: f32 = 0.08;

/// A plain sentence may start after one of this many commas.
const MOST_STARTS: usize = 16;

/// The characters of 「見解は。」, which may have to follow.
const TAG: usize = 4;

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
    pub fn text(&self, nodes: &[Node], spare: &mut usize) -> String {
        let mut kept = self.nodes.clone();
        for cut in (0..nodes.len()).rev().filter(|&at| is_inner(&nodes[at])) {
            if kept.contains(&cut) || !kept.contains(&nodes[cut].rule.head) {
                continue;
            }
            let mut stretch = vec![cut];
            for at in (0..cut).rev() {
                if nodes[at].rule.keep == Keep::Always && stretch.contains(&nodes[at].rule.head) && !kept.contains(&at)
                {
                    stretch.push(at);
                }
            }
            if let Some(left) = spare.checked_sub(stretch.iter().map(|&at| nodes[at].chars).sum()) {
                *spare = left;
                kept.extend(stretch);
            }
        }
        kept.sort_unstable();
        let Some((&last, earlier)) = kept.split_last() else { return String::new() };
        earlier.iter().map(|&at| nodes[at].text.as_str()).chain(nodes[last].closing.as_deref()).collect()
    }
}

/// Whether `node` may be cut, but only from the inside of a clause.
fn is_inner(node: &Node) -> bool {
    node.rule.keep == Keep::Optional && !node.phrase.is_detached()
}

/// What keeping one phrase brings and costs.
struct Worth {
    /// Its words.
    words: Range<usize>,
    /// The sum of their chances.
    hits: f32,
    /// What its unprepared speech counts against it, less its bonus.
    fault: f32,
    /// What cutting it counts against the rest.
    cut_cost: f32,
}

fn worths(nodes: &[Node], words: &[Word], chances: &[f32], bonuses: &[f32]) -> Vec<Worth> {
    // The less prepared the speech, the likelier a phrase is tied to the wrong head.
    let inner_cost = INNER_CUT_COST * (1 + 3 * nodes.iter().map(|node| node.looseness).sum::<usize>()) as f32;
    let mut end = 0;
    let worth = |(node, bonus): (&Node, &f32)| {
        let start = end;
        end += words[start..].iter().take_while(|word| word.morphs.start < node.morphs.end).count();
        Worth {
            words: start..end,
            hits: chances[start..end].iter().sum(),
            fault: LOOSENESS_COST * node.looseness as f32 - bonus,
            cut_cost: if is_inner(node) { inner_cost } else { 0.0 },
        }
    };
    nodes.iter().zip(bonuses).map(worth).collect()
}

/// The ways to shorten `draft`, for each clause that can end it. `chances` are those of its words, and `bonuses` what
/// each phrase is worth besides.
pub fn versions(draft: &Draft, chances: &[f32], bonuses: &[f32], setting: &Setting) -> Vec<Version> {
    let (Draft { nodes, words, .. }, request, is_terse) = (draft, &setting.ranking.request, setting.style.is_terse);
    let worths = worths(nodes, words, chances, bonuses);
    let version = |kept: &[bool], closing: &str| {
        let kept_nodes: Vec<usize> = (0..kept.len()).filter(|&at| kept[at]).collect();
        let cuts = (0..kept.len()).filter(|&at| !kept[at] && kept.get(nodes[at].rule.head) == Some(&true));
        let faults = kept_nodes.iter().map(|&at| worths[at].fault).chain(cuts.map(|at| worths[at].cut_cost));
        let points_back = kept_nodes.iter().take(2).any(|&at| POINTING_BACK.starts(&nodes[at].text));
        let mut version = Version {
            chars: kept_nodes.iter().rev().skip(1).map(|&at| nodes[at].chars).sum::<usize>() + closing.chars().count(),
            words: Vec::with_capacity(words.len()),
            substance: 0,
            fault: faults.sum::<f32>() + setting.style.preferences().pointing_cost * f32::from(points_back),
            nodes: kept_nodes,
        };
        for word in version.nodes.iter().flat_map(|&at| worths[at].words.clone()) {
            version.words.push((words[word].key(), chances[word]));
            version.substance += usize::from(words[word].has_substance);
        }
        version
    };
    let closings = || nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.closing.as_ref()?)));
    let commas = || (0..nodes.len() - 1).filter(|&at| nodes[at].phrase.comma);
    let from = |start: usize| {
        let stays =
            |(at, it): (usize, &Node)| it.rule.keep == Keep::Always || it.rule.keep != Keep::Never && at >= start;
        nodes.iter().enumerate().map(stays).collect::<Vec<_>>()
    };
    let stretches = [0].into_iter().chain(commas().map(|comma| comma + 1)).take(if is_terse { 0 } else { MOST_STARTS });
    let refuses = |it: &Node| {
        it.phrase.is_negative && it.rule.keep == Keep::Clause && setting.ranking.outline.clauses[it.clause].denies
    };
    let keeps_refusals = |kept: &[bool]| nodes.iter().positions(refuses).all(|at| kept.get(at) == Some(&true));
    let (mut versions, mut kept) = (Vec::<Version>::new(), Vec::new());
    for stays in decisions(nodes, &worths).chain(stretches.map(from)).dedup() {
        for (last, closing) in closings() {
            keep(&nodes[..=last], &stays, &mut kept);
            let is_kept = |known: &Version| known.nodes.iter().copied().eq((0..=last).filter(|&at| kept[at]));
            if (is_terse || is_unspliced(nodes, &kept) && keeps_refusals(&kept)) && !versions.iter().any(is_kept) {
                versions.push(version(&kept, closing));
            }
        }
    }
    // A question stands without the stretches that lead up to it, whatever the parse makes of them.
    for (last, closing) in closings().filter(|_| request.turn == Some(Turn::Question)) {
        if !versions.iter().any(|it| it.nodes.last() == Some(&last) && it.chars + TAG <= request.length) {
            keep(&nodes[..=last], &from(0), &mut kept);
            for comma in commas().take_while(|&comma| comma < last) {
                kept[..=comma].fill(false);
                versions.push(version(&kept, closing));
            }
        }
    }
    versions
}

/// Whether `kept` joins only words that were said together. Readers were misled most by cuts inside a sentence, so
/// besides fillers and adverbs only whole stretches between commas may go, and from the middle only in prepared speech.
fn is_unspliced(nodes: &[Node], kept: &[bool]) -> bool {
    let is_prepared = nodes.iter().all(|node| node.looseness == 0);
    let is_idle =
        |node: &Node| node.rule.keep == Keep::Never || node.phrase.function == Function::Adverb && !node.phrase.is_time;
    let keeps_number = nodes.iter().zip(kept).any(|(node, &kept)| kept && node.phrase.has_number);
    let mut start = 0;
    kept.chunk_by(|a, b| a == b).all(|run| {
        let (before, gone) = (&nodes[..start], &nodes[start..start + run.len()]);
        let opens = kept[..start].iter().all(|&it| !it);
        start += run.len();
        let Some(last) = gone.iter().rfind(|it| !is_idle(it)).filter(|_| !run[0]) else { return true };
        let follows_stop = before.last().is_some_and(|it| it.phrase.comma);
        // A figure may be of the time or the thing that another was said of.
        let has_number = gone.iter().any(|it| it.phrase.has_number);
        last.phrase.comma && (opens && !(has_number && keeps_number) || is_prepared && follows_stop && !has_number)
    })
}

/// At each of the [`PRICES`], whether each phrase stays if its head does.
fn decisions(nodes: &[Node], worths: &[Worth]) -> impl Iterator<Item = Vec<bool>> {
    let own = |(node, worth): (&Node, &Worth)| {
        let (words, chars) = (worth.words.len() as f32, node.chars as f32);
        PRICES.map(|(word_price, char_price)| worth.hits - worth.fault - word_price * words - char_price * chars)
    };
    let stays =
        |node: &Node, gain: f32| (node.rule.keep == Keep::Always) | (node.rule.keep != Keep::Never) & (gain >= 0.0);
    let mut gains: Vec<[f32; PRICES.len()]> = nodes.iter().zip(worths).map(own).collect();
    for (at, (node, worth)) in nodes.iter().zip(worths).enumerate() {
        gains[at] = gains[at].map(|gain| gain + worth.cut_cost);
        if node.rule.keep != Keep::Clause {
            let passed_up = gains[at].map(|gain| if stays(node, gain) { gain } else { 0.0 } - worth.cut_cost);
            gains[node.rule.head].iter_mut().zip(passed_up).for_each(|(gain, passed)| *gain += passed);
        }
    }
    (0..PRICES.len())
        .map(move |price| nodes.iter().zip(&gains).map(|(node, gains)| stays(node, gains[price])).collect())
}

/// Fills `kept` with whether each of `nodes` is kept when the last of them ends the sentence.
fn keep(nodes: &[Node], stays: &[bool], kept: &mut Vec<bool>) {
    kept.clear();
    kept.resize(nodes.len() - 1, false);
    kept.push(true);
    for (at, Node { rule, .. }) in nodes.iter().enumerate().rev() {
        let holds = |head: usize| kept[head] && (head == rule.head || nodes[head].rule.keep == Keep::Clause);
        let has_place = rule.keep == Keep::Clause || (rule.head..nodes.len().min(rule.reach + 1)).any(holds);
        kept[at] |= has_place && stays[at];
        if kept[at] {
            rule.needs.iter().flatten().for_each(|&needed| kept[needed] = true);
        }
    }
}
