//! ROUGE-1 to 4 and L, as the organisers of the summarisation tasks compute them.

mod morphemes;
mod words;

use itertools::Itertools;
use shingi_learn::metrics::{Overlap, mean};

use crate::{Figure, Options, Score, Setting, Table, TaskError};
use morphemes::Morpheme;

const UNIDIC: Setting =
    Setting { name: "unidic", default: "", help: "a compiled UniDic folder, with which ROUGE is the official one" };
const MECAB: Setting = Setting { name: "mecab", default: "mecab", help: "the MeCab program that reads `unidic`" };
/// The settings of the scorer.
pub(crate) const SETTINGS: &[Setting] = &[UNIDIC, MECAB];

const MEASURES: [&str; 5] = ["1", "2", "3", "4", "L"];
const STATISTICS: [(&str, Statistic); 3] =
    [("recall", Overlap::recall), ("precision", Overlap::precision), ("F", Overlap::f1)];

type Statistic = fn(Overlap) -> f64;

/// Scores `(system, reference)` texts, each cut to `most_tokens`.
pub(crate) fn score(pairs: &[(String, String)], most_tokens: usize, options: &Options) -> Result<Score, TaskError> {
    let texts = pairs.iter().flat_map(|(system, reference)| [system.as_str(), reference.as_str()]).collect_vec();
    let (analysed, note) = match options.settings.given(&UNIDIC) {
        Some(folder) => (
            morphemes::unidic(&texts, &options.settings.get::<String>(&MECAB)?, folder.as_ref())?,
            "the tokens are the official ones, from MeCab with UniDic",
        ),
        None => (
            texts.iter().map(|text| morphemes::ipadic(text)).collect(),
            "the tokens are IPADIC's and differ from the official ones, so these figures do not compare with \
             published ones; for those, install MeCab and give --set unidic=DIR",
        ),
    };
    let overlaps = |tokens: fn(&[Morpheme]) -> Vec<String>| {
        let cut = analysed.iter().map(|text| tokens(text).into_iter().take(most_tokens).collect_vec());
        cut.tuples().map(|(system, reference)| measure(&system, &reference)).collect_vec()
    };
    let kinds = [("content words", overlaps(words::content_words)), ("surface forms", overlaps(words::surfaces))];
    let mut score = Score { notes: vec![note.to_owned()], ..Score::default() };
    for (kind, items) in &kinds {
        let figure = |name: &str, statistic: Statistic| {
            Figure::mean(format!("ROUGE-1 {name}, {kind}"), items.iter().map(|item| statistic(item[0])))
        };
        score.figures.extend([figure("F", Overlap::f1), figure("recall", Overlap::recall)]);
        let row = |(name, statistic): (&str, Statistic)| {
            let cell = |index: usize| mean(&items.iter().map(|item| statistic(item[index])).collect_vec());
            Table::row(name, (0..MEASURES.len()).map(|index| format!("{:.4}", cell(index))))
        };
        let header = [&[""], &MEASURES[..]].concat();
        score.tables.push(Table::new(format!("ROUGE, {kind}"), &header, STATISTICS.map(row)));
    }
    Ok(score)
}

fn measure(system: &[String], reference: &[String]) -> [Overlap; MEASURES.len()] {
    let n = |n: usize| ngram_overlap(system, reference, n);
    let longest = Overlap { hits: common_subsequence(system, reference), ..n(1) };
    [n(1), n(2), n(3), n(4), longest]
}

/// The clipped matches among the runs of `n` tokens.
pub(crate) fn ngram_overlap(system: &[String], reference: &[String], n: usize) -> Overlap {
    let (ours, theirs) = (system.windows(n).counts(), reference.windows(n).counts());
    let hits = ours.iter().map(|(gram, &count)| theirs.get(gram).map_or(0, |&most| count.min(most))).sum();
    Overlap { hits, predicted: system.windows(n).len(), gold: reference.windows(n).len() }
}

fn common_subsequence(system: &[String], reference: &[String]) -> usize {
    let mut row = vec![0; reference.len() + 1];
    for ours in system {
        let mut diagonal = 0;
        for (at, theirs) in reference.iter().enumerate() {
            let best = if ours == theirs { diagonal + 1 } else { row[at].max(row[at + 1]) };
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[reference.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_are_clipped_and_the_subsequence_keeps_order() {
        let words = |text: &str| text.split(' ').map(String::from).collect_vec();
        let overlaps = measure(&words("a a b c d"), &words("d a b c"));
        assert_eq!(overlaps.map(|overlap| overlap.hits), [4, 2, 1, 0, 3]);
        assert_eq!(overlaps[1], Overlap { hits: 2, predicted: 4, gold: 3 });
    }
}
