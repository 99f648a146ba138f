//! Ranks the sentences of a request, so that only those worth it are parsed.

use itertools::Itertools;
use shingi_core::text::fits;
use shingi_learn::Features;
use shingi_learn::linear::Ranker;

use crate::lists::choosing::CUES;
use crate::outline::{Outline, share};
use crate::request::{Request, Turn};
use crate::words::hash;

/// In characters. A question no longer than this, such as 「知事の見解を伺います」, leaves its matter to those before.
const LONGEST_BARE_QUESTION: usize = 19;

/// A sentence less likely than this to be drawn on is not worth parsing.
const LEAST_LOGIT: f32 = -2.0;

/// Nor is one whose logit lies this far below the best of its point. A question needs its lead-in more than an
/// answer its background.
const WIDEST_GAP_IN_QUESTIONS: f32 = 2.0;
const WIDEST_GAP_IN_ANSWERS: f32 = 1.3;

/// How many unlikely sentences that ask are read, when no likely one does.
const SPARE_QUESTIONS: usize = 2;

/// How a sentence stands among the others.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Its position in the outline.
    pub sentence: usize,
    pub logit: f32,
    /// How far its logit is below the best of its point.
    pub gap: f32,
    /// 0 for the likeliest sentence.
    pub rank: usize,
}

/// What `keep` makes of the features that tell whether the newsletter would draw on each sentence.
pub fn features<Kept>(outline: &Outline, keep: impl Fn(&Features) -> Kept) -> Vec<Kept> {
    let mut all = Vec::with_capacity(outline.statements.len());
    let mut features = Features::new();
    for point in outline.statements.chunk_by(|a, b| a.point == b.point) {
        let subject = outline.subject_terms(point[0].point);
        let last = &point[point.len() - 1];
        let ends_in_bare_question = last.asks && fits(&last.text, LONGEST_BARE_QUESTION);
        for (at, sentence) in point.iter().enumerate() {
            let (text, to_end) = (&*sentence.text, point.len() - 1 - at);
            let in_turn = |value: usize| (2 * value as u64 + u64::from(sentence.turn == Turn::Question)).to_le_bytes();
            features.clear();
            features.add("asks", in_turn(usize::from(sentence.asks)));
            features.add("from start", in_turn(at.min(3)));
            features.add("to end", in_turn(2 * to_end.min(5) + usize::from(ends_in_bare_question)));
            features.add("place", in_turn(3 * at.min(2) + to_end.min(2)));
            features.add("length", in_turn((text.chars().count() / 20).min(8)));
            features.add("opening", in_turn(hash(text.chars().take(3)) as usize));
            features.add("ending", in_turn(hash(text.chars().rev().take(4)) as usize));
            features.add("long ending", in_turn(hash(text.chars().rev().take(8)) as usize));
            CUES.occurrences(text).for_each(|cue| features.add("cue", in_turn(cue.index)));
            features.number("point length", (point.len() as f32).ln() / 2.0);
            features.number("points", (outline.points() as f32).ln() / 2.0);
            features.flag("first point", sentence.point == 0);
            features.flag("last point", sentence.point + 1 == outline.points());
            features.flag("inner point", sentence.point > 0 && sentence.point + 1 < outline.points());
            features.number("point topic", share(&outline.steering[0], subject));
            features.number("centrality", outline.centrality(&sentence.terms).max(1.0).ln());
            for (part, set) in (0..).zip(outline.steering.iter().map(Vec::as_slice).chain([subject])) {
                let covered = share(set, &sentence.terms);
                features.add_weighted("covered", [part], covered);
                features.add_weighted("shared", [part], (covered * set.len() as f32).ln_1p() / 2.0);
            }
            all.push(keep(&features));
        }
    }
    all
}

/// Every sentence of `outline`, the likeliest to be drawn on first.
pub fn ranked(outline: &Outline, model: &Ranker) -> Vec<Standing> {
    let logits = features(outline, |features| model.score(features));
    let mut best = vec![f32::MIN; outline.points()];
    for (sentence, &logit) in outline.statements.iter().zip(&logits) {
        best[sentence.point] = best[sentence.point].max(logit);
    }
    let order = (0..logits.len()).sorted_by(|&a, &b| logits[b].total_cmp(&logits[a]));
    let standing = |(rank, sentence): (usize, usize)| {
        let logit = logits[sentence];
        Standing { sentence, logit, gap: best[outline.statements[sentence].point] - logit, rank }
    };
    order.enumerate().map(standing).collect()
}

/// Whether a sentence has a chance of being drawn on for a summary of `length` characters.
pub fn has_chance(standing: &Standing, length: usize) -> bool {
    standing.rank < 3 + length / 25 && (standing.rank <= length / 50 || standing.logit > LEAST_LOGIT)
}

/// The sentences worth analysing for `request`, and the rest.
pub fn split(ranked: Vec<Standing>, outline: &Outline, request: &Request) -> (Vec<Standing>, Vec<Standing>) {
    // The ranking does not see figures, so the one asked for may be in a sentence far below the best.
    let asks_figure = request.asks_figure();
    let is_near_best = |standing: &Standing| match outline.statements[standing.sentence].turn {
        Turn::Question => standing.gap < WIDEST_GAP_IN_QUESTIONS,
        Turn::Answer => standing.gap < WIDEST_GAP_IN_ANSWERS,
    };
    let is_likely =
        |standing: &Standing| has_chance(standing, request.length) && (asks_figure || is_near_best(standing));
    // The ranking is learnt from scripted questions. In free speech it can pass over the only words that ask.
    let asks = |standing: &Standing| outline.statements[standing.sentence].asks;
    let any_asks = ranked.iter().any(|standing| is_likely(standing) && asks(standing));
    let mut wanted = if any_asks { 0 } else { SPARE_QUESTIONS };
    ranked.into_iter().partition(|standing| {
        let is_spare = wanted > 0 && asks(standing);
        wanted -= usize::from(is_spare);
        is_spare || is_likely(standing)
    })
}
