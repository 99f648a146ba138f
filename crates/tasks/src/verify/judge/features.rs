//! What the judge of answers sees. No feature names a word, so the model holds no text.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use shingi_core::Date;
use shingi_core::text::{self, Script, fold};
use shingi_japanese::{Document, Pos};
use shingi_learn::retrieval::{Term, terms};
use shingi_verify::{Difference, LONGEST_CLAIM, Retelling, without_numbering};

/// A passage is judged by this many sentences.
const LONGEST_PASSAGE: usize = 12;
/// A summarised answer, with all that it is judged by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SummarisedAnswer<'a> {
    /// The question, summarised.
    pub question: &'a str,
    /// The summary to judge.
    pub summary: &'a str,
    /// The answer as it was spoken.
    pub passage: &'a str,
    /// The day it was spoken.
    pub said_on: Option<Date>,
}

pub(super) fn of(answer: &SummarisedAnswer) -> Vec<f32> {
    let summary = without_numbering(text::head(answer.summary, LONGEST_CLAIM));
    let (passage, question) = (fold(answer.passage), fold(answer.question));
    let retelling = Retelling::new(&summary, &Document::new(&passage), LONGEST_PASSAGE, answer.said_on);
    [
        faithfulness(&retelling),
        relevance(&retelling, [&question, &summary, &passage]),
        copying(&summary, &passage),
        wholeness(&summary, &passage),
    ]
    .concat()
}

fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// What the checker finds.
fn faithfulness(Retelling { coverage, fit, reasons, gaps, words, .. }: &Retelling) -> Vec<f32> {
    use Difference::*;
    let count = |kinds: &[Difference]| reasons.iter().filter(|reason| kinds.contains(&reason.kind)).count() as f32;
    let lacking = words.iter().filter(|word| word.support < 1.0).collect_vec();
    let reworded = words.iter().filter(|word| word.counterpart.is_none_or(|it| it.likeness < 0.95));
    let found = words.iter().filter_map(|word| word.counterpart).collect_vec();
    let steps = found.iter().tuple_windows::<(_, _)>().collect_vec();
    vec![
        *coverage,
        *fit,
        count(&[Amount, Date, Count]),
        count(&[Negation]),
        count(&[Opposite]),
        count(&[Swapped]),
        count(&[PlanAsDone, Unasserted]),
        count(&[Name, Added]),
        reasons.len() as f32,
        f32::from(reasons.is_empty()),
        f32::from(gaps.is_empty()),
        gaps.iter().sum(),
        gaps.iter().copied().fold(0.0, f32::max),
        lacking.iter().filter(|word| word.is_figure).count() as f32,
        lacking.iter().filter(|word| !word.is_figure && word.weight >= 1.0).count() as f32,
        lacking.iter().filter(|word| word.is_predicate).count() as f32,
        reworded.map(|word| word.weight).sum(),
        found.iter().map(|it| it.anchoring).sum::<f32>() / found.len().max(1) as f32,
        found.iter().filter(|it| it.anchoring < 0.6).count() as f32,
        steps.iter().filter(|(a, b)| b.position < a.position).count() as f32,
        steps.iter().filter(|(a, b)| a.sentence != b.sentence).count() as f32,
        share(steps.iter().filter(|(a, b)| b.position == a.position + 1).count(), steps.len()),
        words.iter().map(|word| word.weight).sum(),
    ]
}

/// Whether the summary draws on the sentences that answer the question.
fn relevance(Retelling { words, sentences, .. }: &Retelling, [question, summary, passage]: [&str; 3]) -> Vec<f32> {
    let asked: FxHashSet<Term> = terms(question).into_iter().collect();
    let held = |text: &str| terms(text).into_iter().filter(|term| asked.contains(term)).unique().count();
    let overlaps = sentences.iter().map(|sentence| held(&sentence.text)).collect_vec();
    let used = sentences.iter().positions(|sentence| sentence.is_used).collect_vec();
    let best_used = used.iter().map(|&sentence| overlaps[sentence]).max().unwrap_or(0);
    // The first sentence only repeats the question.
    let best = overlaps.iter().skip(1).copied().max().unwrap_or(0);
    let repeated = held(summary);
    let words_before = |sentence: usize| sentences[..sentence].iter().map(|it| it.words).sum::<usize>();
    let first = words.iter().find_map(|word| word.counterpart.filter(|it| it.likeness >= 0.75));
    vec![
        repeated as f32,
        share(repeated, asked.len()),
        share(repeated, held(passage)),
        share(best_used, best),
        share(best_used, asked.len()),
        used.len() as f32,
        sentences.len() as f32,
        used.first().map_or(-1.0, |&first| share(first, sentences.len() - 1)),
        used.last().map_or(-1.0, |&last| (sentences.len() - 1 - last) as f32),
        share(used.iter().filter(|&&it| !sentences[it].is_fact).count(), used.len()),
        share(words.len(), used.iter().map(|&it| sentences[it].words).sum()),
        share(words.len(), words_before(sentences.len())),
        first.map_or(0, |first| first.position - words_before(first.sentence)) as f32,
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
    let document = Document::of_one_sentence(summary);
    let tokens = document.sentence(0).map_or(&[][..], |sentence| sentence.tokens());
    let length = summary.chars().count();
    let opens_badly = tokens.first().is_none_or(|first| {
        matches!(first.pos, Pos::Particle | Pos::Auxiliary)
            || matches!(first.detail, "接尾" | "非自立" | "読点" | "句点")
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
