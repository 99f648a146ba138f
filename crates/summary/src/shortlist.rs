//! Ranks the sentences of a request, so that only those worth it are tokenised.

use itertools::Itertools;
use shingi_core::phrases;
use shingi_core::text::Phrases;
use shingi_learn::Features;
use shingi_learn::linear::{Ranker, softmax};

use crate::census::TermSet;
use crate::outline::Outline;
use crate::words::hash;
use crate::{Request, Side};

/// Words that tell news from background.
const CUES: &Phrases = phrases!(
    "来年度 今年度 年度 新た 今後 引き続き これまで 既に 現在 べき 必要 重要 検討 予定 開始 策定 こうした これら"
    "さらに そこで このため 具体的 どのよう どう 見解 所見 我が党 私 国は など 昨年 とともに ほか 認識 初めて 拡充"
    "お話 指摘 提案"
);

/// A sentence less likely than this to be drawn on is not worth tokenising.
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
    /// Its share of the odds of all sentences.
    pub share: f32,
}

/// What `keep` makes of the features that tell whether the newsletter would draw on each sentence.
pub fn features<Kept>(outline: &Outline, topic: &str, keep: impl Fn(&Features) -> Kept) -> Vec<Kept> {
    let mut all = Vec::with_capacity(outline.sentences.len());
    let (mut features, topic) = (Features::new(), TermSet::new(topic));
    for point in outline.sentences.chunk_by(|a, b| a.point == b.point) {
        let subject = outline.subject_terms(point[0].point);
        let last = &point[point.len() - 1];
        let ends_in_bare_question = last.asks && last.text.len() < 60;
        for (at, sentence) in point.iter().enumerate() {
            let (text, to_end) = (&*sentence.text, point.len() - 1 - at);
            let on_side = |value: usize| (2 * value as u64 + u64::from(sentence.side == Side::Question)).to_le_bytes();
            features.clear();
            features.add("asks", on_side(usize::from(sentence.asks)));
            features.add("from start", on_side(at.min(3)));
            features.add("to end", on_side(2 * to_end.min(5) + usize::from(ends_in_bare_question)));
            features.add("place", on_side(3 * at.min(2) + to_end.min(2)));
            features.add("length", on_side((text.len() / 60).min(8)));
            features.add("opening", on_side(hash(text.chars().take(3)) as usize));
            features.add("ending", on_side(hash(text.chars().rev().take(4)) as usize));
            features.add("long ending", on_side(hash(text.chars().rev().take(8)) as usize));
            CUES.occurrences(text).for_each(|cue| features.add("cue", on_side(cue.index)));
            features.number("point length", (point.len() as f32).ln() / 2.0);
            features.number("points", (outline.points() as f32).ln() / 2.0);
            features.flag("first point", sentence.point == 0);
            features.flag("last point", sentence.point + 1 == outline.points());
            features.flag("inner point", sentence.point > 0 && sentence.point + 1 < outline.points());
            features.number("point topic", topic.share_in(&subject));
            let census = outline.spreads.census(&sentence.terms);
            let mean_spread = census.sentences as f32 / sentence.terms.len().max(1) as f32;
            features.number("centrality", mean_spread.max(1.0).ln());
            let steering = census.steering.into_iter().zip(outline.spreads.steering);
            for (part, (shared, whole)) in (0..).zip(steering.chain([(subject.count(&sentence.terms), subject.len())]))
            {
                if shared > 0 {
                    features.add_weighted("covered", [part], shared as f32 / whole as f32);
                    features.add_weighted("shared", [part], (1.0 + shared as f32).ln() / 2.0);
                }
            }
            all.push(keep(&features));
        }
    }
    all
}

/// Every sentence of `outline`, the likeliest to be drawn on first.
pub fn ranked(outline: &Outline, topic: &str, model: &Ranker) -> Vec<Standing> {
    let logits = features(outline, topic, |features| model.score(features));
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
pub fn split(ranked: Vec<Standing>, outline: &Outline, request: &Request) -> (Vec<Standing>, Vec<Standing>) {
    // The ranking does not see figures, so the one asked for may be in a sentence far below the best.
    let asks_figure = request.asks_figure();
    let is_near_best = |standing: &Standing| match outline.sentences[standing.sentence].side {
        Side::Question => standing.gap < WIDEST_GAP_IN_QUESTIONS,
        Side::Answer => standing.gap < WIDEST_GAP_IN_ANSWERS,
    };
    let is_likely =
        |standing: &Standing| has_chance(standing, request.length) && (asks_figure || is_near_best(standing));
    // The ranking is learnt from scripted questions. In free speech it can pass over the only words that ask.
    let asks = |standing: &Standing| outline.sentences[standing.sentence].asks;
    let any_asks = ranked.iter().any(|standing| is_likely(standing) && asks(standing));
    let mut wanted = if any_asks { 0 } else { SPARE_QUESTIONS };
    ranked.into_iter().partition(|standing| {
        let is_spare = wanted > 0 && asks(standing);
        wanted -= usize::from(is_spare);
        is_spare || is_likely(standing)
    })
}
