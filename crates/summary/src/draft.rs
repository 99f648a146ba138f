//! The shortlisted sentences of a request, analysed for both training and summarising.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::text::{fold, tail};
use shingi_learn::linear::{Ranker, softmax};

use crate::grammar::{Tree, colloquial};
use crate::outline::{Outline, Steering};

use crate::words::{self, Evidence, Setting, Standing, Word};
use crate::{Request, Side, formula};

/// Of a longer sentence only the last clauses are read, which bounds the work on unpunctuated text.
const LONGEST_SENTENCE: usize = 500;

/// A sentence less likely than this to be drawn on is not worth tokenising.
const LEAST_LOGIT: f32 = -2.0;

/// Nor is one whose logit lies this far below the best of its point.
const WIDEST_GAP: f32 = 2.0;

/// A sentence of the newsletter in the making. A spoken question may give two: a view, and 「見解は」.
pub struct Draft<'a> {
    pub standing: Standing,
    pub tree: Tree<'a>,
    pub words: Vec<Word>,
    pub evidence: Vec<Evidence>,
}

/// Every sentence of `outline`, the likeliest to be drawn on first.
pub fn ranked(outline: &Outline, steering: &Steering, model: &Ranker) -> Vec<Standing> {
    let logits = outline.features(steering).iter().map(|features| model.score(features)).collect_vec();
    let mut best = vec![f32::MIN; outline.points()];
    for (sentence, &logit) in outline.sentences.iter().zip(&logits) {
        best[sentence.point] = best[sentence.point].max(logit);
    }
    let shares = softmax(&logits, 1.0);
    let order = (0..logits.len()).sorted_by(|&a, &b| logits[b].total_cmp(&logits[a]));
    let standing = |(rank, sentence): (usize, usize)| {
        let logit = logits[sentence];
        Standing {
            sentence,
            logit,
            gap: best[outline.sentences[sentence].point] - logit,
            rank,
            share: shares[sentence],
        }
    };
    order.enumerate().map(standing).collect()
}

/// Whether a sentence has a chance of being drawn on for a summary of `length` characters.
pub fn has_chance(standing: &Standing, length: usize) -> bool {
    standing.rank < 3 + length / 25 && (standing.rank <= length / 50 || standing.logit > LEAST_LOGIT)
}

/// The sentences worth analysing for `request`, and the rest.
pub fn shortlist(ranked: Vec<Standing>, request: &Request) -> (Vec<Standing>, Vec<Standing>) {
    // The ranking does not see figures, so the one asked for may be in a sentence far below the best.
    let widest_gap = if request.asks_figure() { f32::INFINITY } else { WIDEST_GAP };
    ranked.into_iter().partition(|standing| has_chance(standing, request.length) && standing.gap < widest_gap)
}

/// The texts to analyse for `shortlist`, in the order spoken.
pub fn texts(outline: &Outline, shortlist: &[Standing]) -> Vec<(Standing, String)> {
    let mut texts = Vec::new();
    for &standing in shortlist.iter().sorted_by_key(|standing| standing.sentence) {
        let said = &*outline.sentences[standing.sentence].text;
        let end = tail(said, LONGEST_SENTENCE);
        let said = if end.len() == said.len() { said } else { end.split_once("が、").map_or("", |(_, rest)| rest) };
        let tidied = colloquial::tidy(&fold(said));
        let (text, tag) = if outline.sentences[standing.sentence].side == Side::Question {
            formula::question(&tidied)
        } else {
            (tidied, None)
        };
        texts.extend([text].into_iter().chain(tag).map(|text| (standing, text)));
    }
    texts
}

/// Analyses `texts`.
pub fn drafts<'a>(texts: &'a [(Standing, String)], setting: &Setting<'a>) -> Vec<Draft<'a>> {
    let analyse = |(standing, text): &'a (Standing, String)| {
        let tree =
            Tree::new(text, setting.outline.sentences[standing.sentence].side, setting.request.topic, setting.style);
        Draft { standing: *standing, words: words::of(&tree.morphs), tree, evidence: Vec::new() }
    };
    let mut drafts = texts.iter().map(analyse).filter(|draft| !draft.tree.nodes.is_empty()).collect_vec();
    let mut repeats: FxHashMap<u32, usize> = FxHashMap::default();
    drafts.iter().flat_map(|draft| &draft.words).for_each(|word| *repeats.entry(word.key).or_default() += 1);
    for draft in &mut drafts {
        draft.evidence = setting.evidence(&draft.tree, &draft.words, draft.standing, |key| repeats[&key]);
    }
    drafts
}
