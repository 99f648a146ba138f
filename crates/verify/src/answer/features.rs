//! What the judge of answers sees. No feature names a word, so the model holds no text.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use shingi_core::text::{self, Pos, Script, fold, tokenize};
use shingi_learn::retrieval::{Term, terms};

use super::Answer;
use crate::Difference;
use crate::claim::Claim;
use crate::compare::{Alignment, Comparison};
use crate::source::Source;
use crate::statement::Aspect;
use crate::summary::normalized;

/// A passage is judged by this many sentences.
const LONGEST_PASSAGE: usize = 12;
/// A summary is judged by this many characters, which bounds the cost.
const LONGEST_SUMMARY: usize = crate::LONGEST_CLAIM;

pub(super) fn of(answer: &Answer) -> Vec<f32> {
    let summary = normalized(text::head(answer.summary, LONGEST_SUMMARY));
    let (passage, question) = (fold(answer.passage), fold(answer.question));
    let claim = Claim::plain(&summary, answer.said_on);
    let source = Source::new(&passage, &summary, LONGEST_PASSAGE, answer.said_on);
    let closest = source.passage();
    let alignment = Alignment::new(&claim, &closest);
    [
        faithfulness(&alignment),
        relevance(&alignment, &question),
        copying(&summary, &passage),
        wholeness(&summary, &passage),
    ]
    .concat()
}

fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// What the checker finds.
fn faithfulness(alignment: &Alignment) -> Vec<f32> {
    use Difference::*;
    let comparison = Comparison::new(alignment);
    let count =
        |kinds: &[Difference]| comparison.reasons.iter().filter(|reason| kinds.contains(&reason.kind)).count() as f32;
    let gaps = alignment.gaps().iter().map(|gap| gap.weight).collect_vec();
    let lacking = alignment
        .claimed()
        .filter(|&(index, ..)| alignment.support(index) < 1.0)
        .map(|(_, word, _)| word)
        .collect_vec();
    let reworded = alignment.claimed().filter(|(_, _, link)| link.is_none_or(|link| link.likeness.support() < 0.95));
    let links = alignment.claimed().filter_map(|(_, _, link)| link).collect_vec();
    let steps = links.iter().tuple_windows().map(|(a, b)| (a.to, b.to)).collect_vec();
    let crosses = |&&(a, b): &&(usize, usize)| alignment.record[a].sentence != alignment.record[b].sentence;
    vec![
        comparison.coverage,
        comparison.fit,
        count(&[Amount, Date, Count]),
        count(&[Negation]),
        count(&[Opposite]),
        count(&[Swapped]),
        count(&[PlanAsDone]),
        count(&[Name, Added]),
        comparison.reasons.len() as f32,
        f32::from(comparison.reasons.is_empty()),
        f32::from(gaps.is_empty()),
        gaps.iter().sum(),
        gaps.iter().copied().fold(0.0, f32::max),
        lacking.iter().filter(|word| word.figure().is_some()).count() as f32,
        lacking.iter().filter(|word| word.is_nominal() && word.weight() >= 1.0).count() as f32,
        lacking.iter().filter(|word| word.is_predicate).count() as f32,
        reworded.map(|(_, word, _)| word.weight()).sum(),
        links.iter().map(|link| link.anchoring).sum::<f32>() / links.len().max(1) as f32,
        links.iter().filter(|link| link.anchoring < 0.6).count() as f32,
        steps.iter().filter(|(a, b)| b < a).count() as f32,
        steps.iter().filter(crosses).count() as f32,
        share(steps.iter().filter(|&&(a, b)| b == a + 1).count(), steps.len()),
        alignment.claim.weights.iter().sum(),
    ]
}

/// Whether the summary draws on the sentences that answer the question.
fn relevance(alignment: &Alignment, question: &str) -> Vec<f32> {
    let asked: FxHashSet<Term> = terms(question).into_iter().collect();
    let held = |text: &str| terms(text).into_iter().filter(|term| asked.contains(term)).collect::<FxHashSet<_>>();
    let sentences = alignment.passage.sentences.iter().map(|sentence| sentence.statement).collect_vec();
    let overlaps = sentences.iter().map(|statement| held(statement.text()).len()).collect_vec();
    let used = alignment.sentences();
    let best_used = used.iter().map(|&sentence| overlaps[sentence]).max().unwrap_or(0);
    // The first sentence only repeats the question.
    let best = overlaps.iter().skip(1).copied().max().unwrap_or(0);
    let echoed = held(alignment.claim.text()).len();
    let is_plan = |sentence: &&usize| {
        sentences[**sentence].words.last().is_some_and(|word| !matches!(word.aspect, Aspect::Done | Aspect::Ongoing))
    };
    let used_words: usize = used.iter().map(|&sentence| sentences[sentence].words.len()).sum();
    let first_link = alignment.claimed().find_map(|(index, ..)| alignment.echo(index));
    let skipped = first_link
        .map_or(0, |first| sentences[first.sentence].words.iter().filter(|word| word.span < first.word.span).count());
    vec![
        echoed as f32,
        share(echoed, asked.len()),
        share(echoed, held(alignment.passage.context).len()),
        share(best_used, best),
        share(best_used, asked.len()),
        used.len() as f32,
        sentences.len() as f32,
        used.first().map_or(-1.0, |&first| share(first, sentences.len() - 1)),
        used.last().map_or(-1.0, |&last| (sentences.len() - 1 - last) as f32),
        share(used.iter().filter(is_plan).count(), used.len()),
        share(alignment.claim.words().len(), used_words),
        share(alignment.claim.words().len(), alignment.record.len()),
        skipped as f32,
    ]
}

/// How much of the summary is the passage's own wording.
fn copying(summary: &str, passage: &str) -> Vec<f32> {
    let bounds = summary.char_indices().map(|(at, _)| at).chain([summary.len()]).collect_vec();
    let copied = |length: usize| {
        let grams = bounds.windows(length + 1);
        share(grams.clone().filter(|gram| passage.contains(&summary[gram[0]..gram[length]])).count(), grams.len())
    };
    let foreign =
        |script: Script| summary.chars().filter(|&c| Script::of(c) == script && !passage.contains(c)).count() as f32;
    // Generated summaries drop the capitals of a name, which leaves a piece of a word.
    let latin =
        |text: &'_ str| text.split(|c: char| !c.is_ascii_alphabetic()).map(str::to_owned).collect::<FxHashSet<_>>();
    let broken_words = latin(summary).difference(&latin(passage)).count() as f32;
    vec![broken_words, copied(2), copied(3), copied(5), copied(10), foreign(Script::Kanji), foreign(Script::Katakana)]
}

/// Whether the summary is a sentence in the newsletter's style, or a piece cut from anywhere.
fn wholeness(summary: &str, passage: &str) -> Vec<f32> {
    let tokens = tokenize(summary);
    let length = summary.chars().count();
    let opens_badly = tokens.first().is_none_or(|first| {
        matches!(first.pos, Pos::Particle | Pos::Auxiliary)
            || matches!(first.detail(), "接尾" | "非自立" | "読点" | "句点")
    });
    let cut_at = passage.find(summary).map(|at| &passage[..at]);
    let last = tokens.iter().rfind(|token| token.pos != Pos::Symbol);
    let count = |marks: &[&str]| marks.iter().map(|mark| summary.matches(mark).count()).sum::<usize>() as f32;
    vec![
        (length as f32).ln_1p(),
        f32::from(length < 25),
        f32::from(opens_badly),
        f32::from(cut_at.is_some()),
        f32::from(cut_at.is_some_and(|before| !before.is_empty() && !before.ends_with('。'))),
        f32::from(summary.ends_with('。')),
        f32::from(last.is_some_and(|last| last.pos == Pos::Noun)),
        f32::from(last.is_some_and(|last| last.pos == Pos::Auxiliary)),
        count(&["ます", "です", "まし"]),
        count(&["。"]),
        count(&["、"]),
        count(&["等"]),
        count(&["は"]),
        share(summary.chars().filter(|&c| Script::of(c) == Script::Hiragana).count(), length),
        share(tokens.iter().filter(|token| token.pos == Pos::Particle).count(), tokens.len()),
    ]
}
