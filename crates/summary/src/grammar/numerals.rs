//! Writes kanji numerals in Arabic digits, and leaves words such as 一般 and 十分 alone.

use std::ops::Range;

use shingi_core::numeral::{Value, numbers, parse_integer};
use shingi_core::phrases;
use shingi_core::text::{Phrases, Pos, Script};

use super::morph::{Morph, joined};

const DIGITS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// After one of these, a numeral of a single character is a count and not part of a word.
const COUNTERS: &Phrases = phrases!(
    "年 月 日 円 人 名 件 回 割 % 歳 校 か所 カ所 箇所 ヵ所 か月 カ月 カ年 か年 週間 時間 倍 台 戸 棟 基 社 団体 施設"
    "路線 区 市 地区 世帯 期 級 位 キロ メートル トン ヘクタール ポイント パーセント 項目 床 階 号 条 つ 点 ページ"
    "か国 カ国 館 園 両 本の 段階"
);
/// Idioms that start with a numeral and a counter.
const IDIOMS: &Phrases = phrases!("一人一 一人ひと 一日も 一年中 一つ 一点 十分 十二分 四六時 八百屋 二十歳 五月雨");

/// Merges each numeral of `morphs` into one morpheme in Arabic digits.
pub fn convert<'a>(mut morphs: Vec<Morph<'a>>) -> Vec<Morph<'a>> {
    let is_figure = |morph: &Morph| morph.pos == Pos::Noun && morph.detail == "数";
    for month in morphs.iter_mut().filter(|morph| morph.detail == "副詞可能") {
        if let Some(digits) = month.text.strip_suffix('月').and_then(arabic) {
            month.text = format!("{digits}月").into();
        }
    }
    if !morphs.iter().any(is_figure) {
        return morphs;
    }
    let mut merged: Vec<(Range<usize>, String)> = Vec::new();
    let mut from = 0;
    while let Some(at) = (from..morphs.len()).find(|&at| is_figure(&morphs[at])) {
        let is_point = |index: usize| morphs[index].is("・") && morphs.get(index + 1).is_some_and(is_figure);
        let end =
            (at..morphs.len()).find(|&index| !is_figure(&morphs[index]) && !is_point(index)).unwrap_or(morphs.len());
        let around = |range: Range<usize>| joined(&morphs[range.start..range.end.min(morphs.len())]);
        let (before, written, after) = (around(at.saturating_sub(2)..at), around(at..end), around(end..end + 3));
        merged.push((at..end, in_context(&before, &written, &after).unwrap_or(written)));
        from = end;
    }
    for (numeral, text) in merged {
        morphs[numeral.clone()].iter_mut().for_each(|morph| morph.text = "".into());
        morphs[numeral.start].text = text.into();
    }
    morphs.retain(|morph| !morph.text.is_empty());
    morphs
}

fn in_context(before: &str, written: &str, after: &str) -> Option<String> {
    let is_numeral = |c: char| DIGITS.contains(&c) || "十百千万億数何幾".contains(c);
    let is_single = written.chars().count() == 1;
    // In 二、三万 neither half is a number of its own.
    let is_range = (is_single && after.strip_prefix('、').is_some_and(|next| next.starts_with(is_numeral)))
        || before.strip_suffix('、').unwrap_or(before).ends_with(is_numeral);
    let is_idiom = IDIOMS.starts(&format!("{written}{after}")) || before.ends_with("一人") || before.ends_with('誰');
    // 同一, 統一, 均一.
    let ends_word =
        written == "一" && before.ends_with(|c| Script::of(c) == Script::Kanji && !"第約各計年月週成和".contains(c));
    let is_count = !is_single || COUNTERS.starts(after);
    (is_count && !is_range && !is_idiom && !ends_word && !after.starts_with(is_numeral)).then(|| arabic(written))?
}

/// A whole kanji numeral in Arabic digits, with 万, 億 and 兆 kept: 一万六千 is 1万6000.
fn arabic(written: &str) -> Option<String> {
    let [number] = numbers(written)[..] else { return None };
    if number.span.len() != written.len()
        || !matches!(number.value, Value::Exact(_))
        || written.contains(|c| Script::of(c) == Script::Digit)
    {
        return None;
    }
    let digit_by_digit = |text: &str| -> Option<String> {
        text.chars().map(|c| char::from_digit(DIGITS.iter().position(|&digit| digit == c)? as u32, 10)).collect()
    };
    let whole = |text: &str| digit_by_digit(text).or_else(|| Some(parse_integer(text)?.to_string()));
    let group = |group: &str| {
        let figures = group.trim_end_matches(['万', '億', '兆']);
        let digits = match figures.split_once('・') {
            _ if figures.is_empty() => return None,
            Some((integer, fraction)) => format!("{}.{}", whole(integer)?, digit_by_digit(fraction)?),
            None => whole(figures)?,
        };
        Some(digits + &group[figures.len()..])
    };
    written.split_inclusive(['万', '億', '兆']).map(group).collect()
}
