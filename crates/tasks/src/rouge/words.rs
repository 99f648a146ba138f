//! The two kinds of token that the organisers count.

use std::sync::LazyLock;

use regex::Regex;

use super::morphemes::Morpheme;

const LIGHT_VERBS: [&str; 4] = ["為る", "居る", "成る", "有る"];
const NOT_NOUNS: [&str; 8] = ["所", "為", "くらい", "の", "事", "物", "積り", "訳"];
const FUNCTION_WORDS: [&str; 6] = ["助詞", "助動詞", "感動詞", "空白", "補助記号", "記号-一般"];

pub(super) fn surfaces(text: &[Morpheme]) -> Vec<String> {
    text.iter().map(|word| word.surface.clone()).collect()
}

/// Lemmas without function words and light verbs. A run of nouns is one word.
pub(super) fn content_words(text: &[Morpheme]) -> Vec<String> {
    let starts = |word: &Morpheme, kinds: &[&str]| kinds.iter().any(|kind| word.pos.starts_with(kind));
    let is_noun = |word: &Morpheme| {
        !NOT_NOUNS.contains(&word.surface.as_str()) && starts(word, &["名詞", "接尾辞-名詞的", "記号-文字", "接頭辞"])
    };
    let is_digit = |word: &Morpheme| is_noun(word) && word.pos == "名詞-数詞";
    let spell = |piece: &[Morpheme]| {
        let lemmas: String = piece.iter().map(|word| word.lemma.as_str()).collect();
        if is_digit(&piece[0]) { numeral(&lemmas).to_string() } else { lemmas }
    };
    text.chunk_by(|a, b| is_noun(a) && is_noun(b))
        .filter(|run| !starts(&run[0], &FUNCTION_WORDS))
        .map(|run| run.chunk_by(|a, b| is_digit(a) && is_digit(b)).map(spell).collect::<String>())
        .filter(|word| !LIGHT_VERBS.contains(&word.as_str()))
        .collect()
}

/// The value that the official scorer gives a numeral. Its faults are kept, so that figures compare.
fn numeral(lemmas: &str) -> u128 {
    let text = lemmas.replace("ゼロ-zero", "〇").replace('零', "〇");
    let mut rest = text.as_str();
    let mut total: u128 = 0;
    for (unit, exponent) in [(Some('兆'), 12), (Some('億'), 8), (Some('万'), 4), (None, 0)] {
        let (group, after) = rest.split_at(rest.find(['兆', '億', '万']).unwrap_or(rest.len()));
        let next = unit.map_or(Some(""), |unit| after.strip_prefix(unit));
        if let Some(next) = next.filter(|_| !group.is_empty()) {
            total = total.saturating_add(group_value(group).saturating_mul(10_u128.pow(exponent)));
            rest = next;
        }
    }
    total
}

fn group_value(group: &str) -> u128 {
    static ALL_UNITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^([^千百十]*)千([^千百十]*)百([^千百十]*)十").expect("the pattern is valid"));
    if let Some(leads) = ALL_UNITS.captures(group) {
        return [(1, 1000), (2, 100), (3, 10)].iter().filter(|(at, _)| !leads[*at].is_empty()).map(|lead| lead.1).sum();
    }
    let digit = |c: char| c.to_digit(10).or(("〇一二三四五六七八九".chars().zip(0..)).find(|d| d.0 == c).map(|d| d.1));
    group.chars().filter_map(digit).fold(0, |value, digit| value.saturating_mul(10).saturating_add(digit.into()))
}

#[cfg(test)]
mod tests {
    use super::super::morphemes::ipadic;
    use super::*;

    #[test]
    fn numerals_have_the_official_values_faults_and_all() {
        assert_eq!(
            ["25億", "二十五", "三千四百五十", "万", "一万二"].map(numeral),
            [2_500_000_000, 25, 1100 + 10, 0, 10_002]
        );
    }

    #[test]
    fn nouns_join_and_light_verbs_go() {
        assert_eq!(content_words(&ipadic("令和3年度に予算を編成する。")), ["令和3年度", "予算", "編成"]);
    }
}
