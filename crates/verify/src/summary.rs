//! Checks a summary against the text that it was made from.

use itertools::Itertools;
use shingi_core::text::{Script, fold};
use shingi_core::{Date, date};
use shingi_learn::retrieval::{self, Index, Weighting};

use crate::claim::Claim;
use crate::compare::{Comparison, Passage, Sentence};
use crate::statement::{self, Polarity, Statement};
use crate::{SummaryCheck, Verdict};

/// How many sentences of a long source are compared with one sentence of its summary.
const CLOSEST: usize = 12;

/// Judges `summary` by `source` alone. `said_on` lets 来年度 in one match 令和8年度 in the other.
///
/// A sentence that only leaves out words of its source passes without being tokenised.
pub fn check_summary(summary: &str, source: &str, said_on: Option<Date>) -> SummaryCheck {
    let (summary, source) = (without_item_numbers(&fold(summary)), fold(source));
    let verdict = if summary.is_empty() { Verdict::NotFound } else { Verdict::Supported };
    let mut check = SummaryCheck { verdict, reasons: Vec::new() };
    for sentence in statement::pieces(&summary).into_iter().map(|span| span.slice(&summary)) {
        if is_abridged(sentence, &source) {
            continue;
        }
        let comparison = Source::new(&source, sentence, said_on)
            .with_passage(|passage| Comparison::of(&Claim::plain(sentence, said_on), passage));
        if check.verdict != Verdict::Contradicted && comparison.verdict() != Verdict::Supported {
            check.verdict = comparison.verdict();
        }
        check.reasons.extend(comparison.into_reasons());
    }
    check.reasons.sort_by_key(|reason| reason.kind);
    check
}

/// The share of the content of `summary` that `source` has, from 0 to 1.
pub fn coverage(summary: &str, source: &str, said_on: Option<Date>) -> f32 {
    let (summary, source) = (without_item_numbers(&fold(summary)), fold(source));
    let of_sentence = |sentence: &str| {
        let claim = Claim::plain(sentence, said_on);
        let fit = Source::new(&source, sentence, said_on).with_passage(|passage| Comparison::of(&claim, passage).fit);
        fit * sentence.len() as f32
    };
    statement::pieces(&summary).iter().map(|span| of_sentence(span.slice(&summary))).sum::<f32>()
        / summary.len().max(1) as f32
}

/// Newsletters number their points as 〔1〕, which the speech does not.
pub(crate) fn without_item_numbers(summary: &str) -> String {
    let mut parts = summary.split('〔');
    let first = parts.next().unwrap_or_default();
    let rest = parts
        .map(|part| part.split_once('〕').filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(part, |it| it.1));
    [first].into_iter().chain(rest).collect()
}

/// The sentences of a known source that bear on a summary.
pub(crate) struct Source<'a> {
    text: &'a str,
    said_on: Option<Date>,
    statements: Vec<Statement>,
}

impl<'a> Source<'a> {
    /// Reads the sentences of folded `text` that are closest to `summary`.
    pub fn new(text: &'a str, summary: &str, said_on: Option<Date>) -> Self {
        let mut sentences: Vec<&str> = statement::pieces(text).into_iter().map(|span| span.slice(text)).collect();
        if sentences.len() > CLOSEST {
            let index = Index::new(sentences.iter().map(|sentence| retrieval::terms(sentence)), Weighting::Bm25);
            let closest = retrieval::top(&index.scores(&retrieval::terms(summary)), CLOSEST);
            sentences = closest.into_iter().sorted().map(|position| sentences[position]).collect();
        }
        Self {
            text,
            said_on,
            statements: sentences.into_iter().map(|sentence| Statement::new(sentence, said_on)).collect(),
        }
    }

    pub fn with_passage<T>(&self, read: impl FnOnce(&Passage) -> T) -> T {
        let sentence = |statement| Sentence { statement, nearness: 1.0, slips: Vec::new() };
        let years = date::years(self.text, self.said_on).iter().map(|named| f64::from(named.year)).collect();
        read(&Passage { sentences: self.statements.iter().map(sentence).collect(), context: self.text, years })
    }
}

fn is_kana(c: char) -> bool {
    Script::of(c) == Script::Hiragana
}

fn is_content(c: char) -> bool {
    !is_kana(c) && !matches!(c, '、' | '。' | '「' | '」' | '?' | '!')
}

/// The runs of kanji, katakana and digits in `text`, each with the kana after it.
fn runs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        text = &text[text.find(is_content)?..];
        let (run, rest) = text.split_at(text.find(|c| !is_content(c)).unwrap_or(text.len()));
        text = rest;
        Some((run, leading_kana(rest)))
    })
}

fn leading_kana(text: &str) -> &str {
    &text[..text.find(|c| !is_kana(c)).unwrap_or(text.len())]
}

/// Whether `sentence` is one sentence of `source` with words left out, and none that mattered.
fn is_abridged(sentence: &str, source: &str) -> bool {
    let Some((longest, _)) = runs(sentence).max_by_key(|(run, _)| run.len()) else { return false };
    source
        .split_inclusive('。')
        .filter(|original| original.contains(longest))
        .any(|original| abridges(sentence, original))
}

fn abridges(sentence: &str, original: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || "〇一二三四五六七八九十百千万億兆".contains(c);
    let is_past = |kana: &str| {
        kana.ends_with('た')
            || kana.contains("たところ")
            || kana.contains("てい") && !kana.contains("ていく")
            || kana.contains("てお")
    };
    let mut rest = original;
    let mut ending = "";
    for (run, kana) in runs(sentence) {
        let stands_alike = |&(at, _): &(usize, &str)| {
            let (before, after) = (&rest[..at], &rest[at + run.len()..]);
            let is_cut = before.ends_with(['不', '非', '未', '無'])
                || run.starts_with(is_numeral) && before.ends_with(|c| is_numeral(c) || ",.・".contains(c))
                || run.ends_with(is_numeral) && after.starts_with(is_content);
            let recorded = leading_kana(after);
            !is_cut && Polarity::of(kana) == Polarity::of(recorded) && (!is_past(kana) || is_past(recorded))
        };
        let Some((at, _)) = rest.match_indices(run).find(stands_alike) else { return false };
        // A figure that follows a skipped one may belong to the skipped words.
        if rest.len() < original.len() && run.contains(is_numeral) && rest[..at].contains(is_numeral) {
            return false;
        }
        (rest, ending) = (&rest[at + run.len()..], kana);
    }
    let dropped = rest[leading_kana(rest).len()..].split('、').next().unwrap_or_default();
    Polarity::of(dropped) != Polarity::Denied && !(dropped.contains("検討") && !ending.contains("べき"))
}
