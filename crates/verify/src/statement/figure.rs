//! Numbers with their units, compared by value.

use std::sync::LazyLock;

use shingi_core::numeral::{self, Number, Value};
use shingi_core::text::{Morpheme, Phrases, Pos, Script};
use shingi_core::{Date, Span, date, phrases};

use crate::Difference;

/// What a figure measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Yen,
    Percent,
    /// A calendar or fiscal year, by its Western number.
    Year,
    Month,
    /// A day of the month, or a number of days.
    Day,
    /// A number that names something: 第3号.
    Label,
    /// A unit that no other can stand in for, by its usual spelling.
    Measure(&'static str),
    /// Things of any kind: 件, 校, か所.
    Things,
    /// No unit is given.
    Bare,
}

/// How the true value lies against a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    About,
    Over,
    Under,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// `None` for 数十 and the like.
    pub value: Option<f64>,
    pub unit: Unit,
    pub bound: Bound,
    /// Whether it is a year given as 来年度 or the like.
    pub relative: bool,
}

/// The spellings of each unit, with what they multiply the number by.
const UNITS: [(&str, Unit, f64); 32] = [
    ("円 圓", Unit::Yen, 1.0),
    ("% パーセント ポイント", Unit::Percent, 1.0),
    ("割", Unit::Percent, 10.0),
    ("月", Unit::Month, 1.0),
    ("日 日間", Unit::Day, 1.0),
    ("号 条 項 番 丁目 次 期 級 類", Unit::Label, 1.0),
    ("人 名", Unit::Measure("人"), 1.0),
    ("年生", Unit::Measure("年生"), 1.0),
    ("世帯", Unit::Measure("世帯"), 1.0),
    ("歳 才", Unit::Measure("歳"), 1.0),
    ("年 年間 年度 か年 カ年 ヵ年 ヶ年 箇年 周年", Unit::Measure("年"), 1.0),
    ("か月 カ月 ヵ月 ヶ月 ケ月 箇月", Unit::Measure("か月"), 1.0),
    ("週 週間", Unit::Measure("週"), 1.0),
    ("時間", Unit::Measure("時間"), 1.0),
    ("時", Unit::Measure("時"), 1.0),
    ("分 分間", Unit::Measure("分"), 1.0),
    ("秒", Unit::Measure("秒"), 1.0),
    ("倍", Unit::Measure("倍"), 1.0),
    ("位", Unit::Measure("位"), 1.0),
    ("回 度", Unit::Measure("回"), 1.0),
    ("ドル", Unit::Measure("ドル"), 1.0),
    ("メートル m", Unit::Measure("m"), 1.0),
    ("キロメートル キロ km", Unit::Measure("m"), 1000.0),
    ("センチメートル センチ cm", Unit::Measure("m"), 0.01),
    ("ミリメートル ミリ mm", Unit::Measure("m"), 0.001),
    ("平方メートル 平米 m2", Unit::Measure("m2"), 1.0),
    ("ヘクタール ha", Unit::Measure("m2"), 10_000.0),
    ("立方メートル m3", Unit::Measure("m3"), 1.0),
    ("トン", Unit::Measure("kg"), 1000.0),
    ("キログラム kg", Unit::Measure("kg"), 1.0),
    ("キロワット kW", Unit::Measure("kW"), 1.0),
    (
        "つ 件 校 台 個 点 本 棟 戸 社 園 基 枚 冊 頭 隻 機 床 店 館 室 便 か所 カ所 ヵ所 ヶ所 ケ所 箇所 個所 か国 カ国",
        Unit::Things,
        1.0,
    ),
];
static SPELLINGS: LazyLock<Vec<(&str, Unit, f64)>> = LazyLock::new(|| {
    UNITS.iter().flat_map(|&(all, unit, scale)| all.split(' ').map(move |spelling| (spelling, unit, scale))).collect()
});
/// Words that start with a numeral and count nothing.
const IDIOMS: &Phrases =
    phrases!("十分 一番 一時 一つ 1つ 一人一人 一人ひとり 一人ひと 一日も 一度 一点 一本化 一期 万一 一円 一人親 第一");
const ABOUT: &Phrases = phrases!("約 およそ おおよそ おおむね 概ね ほぼ 大体");
const BOUNDS: [(&[&str], Bound); 3] = [
    (&["余", "あまり", "強", "以上", "超", "を超", "を上回", "台"], Bound::Over),
    (&["弱", "近く", "近い", "足らず", "に迫"], Bound::Under),
    (&["程度", "前後", "ほど", "ぐらい", "くらい", "規模"], Bound::About),
];
/// A rounded figure may be this far from the true one, as a share of it.
const WIDEST_ROUNDING: f64 = 0.1;
/// A figure that was already rounded may move only this much further.
const WIDEST_SECOND_ROUNDING: f64 = 0.02;

impl Unit {
    /// Whether figures in the two units can be the same fact.
    pub fn fits(self, other: Self) -> bool {
        self == other || self == Self::Bare || other == Self::Bare
    }

    pub fn is_date(self) -> bool {
        self.difference() == Difference::Date
    }

    /// What it is called when two figures of this unit differ.
    pub fn difference(self) -> Difference {
        match self {
            Self::Yen => Difference::Amount,
            Self::Year | Self::Month | Self::Day => Difference::Date,
            _ => Difference::Count,
        }
    }
}

impl Figure {
    /// Whether this figure of a claim is `recorded`, or an honest rounding of it.
    pub fn restates(&self, recorded: &Self) -> bool {
        let (Some(claimed), Some(exact)) = (self.value, recorded.value) else {
            return self.value == recorded.value && self.unit == recorded.unit;
        };
        let gap = (claimed - exact).abs();
        if !self.unit.fits(recorded.unit) {
            return false;
        } else if gap <= exact * 1e-14 {
            return true;
        } else if self.unit != recorded.unit || matches!(self.unit, Unit::Year | Unit::Month | Unit::Label) {
            return false;
        }
        let step = last_place(claimed);
        let widest = if recorded.bound == Bound::About { WIDEST_SECOND_ROUNDING } else { WIDEST_ROUNDING };
        let is_rounder = step > last_place(exact) && gap <= exact * widest;
        is_rounder
            && match self.bound {
                // 1,423億6,000万円 is commonly rounded, or cut to 1,423億円 with no 約.
                Bound::Exact => {
                    claimed >= 1e10 && claimed % 1e8 == 0.0 && (gap < 0.5e8 || claimed < exact && gap < 1e8)
                }
                Bound::About => gap <= step / 2.0 || claimed < exact && gap < step && gap <= exact * 0.01,
                Bound::Over => claimed < exact && gap < step,
                Bound::Under => claimed > exact && gap < step,
            }
    }
}

/// The place of the last digit that is not zero: 100 for 2,300.
fn last_place(value: f64) -> f64 {
    let divides = |place: &f64| value >= *place && ((value / place).round() * place - value).abs() <= value * 1e-14;
    (-4..16).rev().map(|power| 10_f64.powi(power)).find(divides).unwrap_or(1e-5)
}

/// The figures of folded `text`, in order, each with its unit inside its span.
pub(super) fn read(text: &str, tokens: &[Morpheme], said_on: Option<Date>) -> Vec<(Span, Figure)> {
    let mut found = Vec::new();
    for year in date::years(text, said_on) {
        let written = year.span.slice(text);
        // 前年度 counts from the year under discussion, and 1000年 is a length of time.
        if !written.starts_with(['前', '翌']) && starts_token(tokens, year.span.start) {
            let relative = !written.contains('元') && numeral::numbers(written).is_empty() || written.contains('昨');
            let value = Some(f64::from(year.year));
            found.push((year.span, Figure { value, unit: Unit::Year, bound: Bound::Exact, relative }));
        }
    }
    let years = found.len();
    for number in numeral::numbers(text) {
        if !found[..years].iter().any(|(year, _)| year.overlaps(number.span)) {
            found.extend(with_unit(text, tokens, number));
        }
    }
    found.sort_by_key(|(span, _)| *span);
    found.dedup_by(|next, last| next.0.overlaps(last.0));
    found
}

fn starts_token(tokens: &[Morpheme], at: usize) -> bool {
    tokens.binary_search_by_key(&at, |token| token.span.start).is_ok()
}

fn with_unit(text: &str, tokens: &[Morpheme], number: Number) -> Option<(Span, Figure)> {
    let (before, written, after) = (&text[..number.span.start], number.span.slice(text), &text[number.span.end..]);
    let counter =
        SPELLINGS.iter().copied().filter(|(spelling, ..)| after.starts_with(spelling)).max_by_key(|it| it.0.len());
    let first = tokens.partition_point(|token| token.span.end <= number.span.start);
    let token = tokens.get(first)?;
    let next = tokens[first..].iter().find(|token| token.span.start >= number.span.end);
    let ends_token = |end: usize| end == text.len() || starts_token(tokens, end);
    // The 本 of 3本部 is no unit.
    let counter = counter.filter(|it| it.1 != Unit::Things || ends_token(number.span.end + it.0.len()));
    let end = number.span.end + counter.map_or(0, |it| it.0.len());
    let is_idiom =
        |idiom: &&str| text[number.span.start..].starts_with(idiom) || text[..end].ends_with(idiom) && written == "一";
    let counts_things =
        next.is_some_and(|next| next.pos == Pos::Noun && next.is_content() && next.span.start == number.span.end);
    let is_plain = written.contains(|c| Script::of(c) == Script::Digit)
        || after.starts_with('%')
        || token.span.start == number.span.start
            && token.detail() != "固有名詞"
            && (counter.is_some() && ends_token(end)
                || token.detail() == "数" && (written != "一" || counts_things) && ends_token(number.span.end));
    let is_minutes = written == "十" && before.ends_with(['約', '時']);
    if !is_plain || IDIOMS.list().iter().any(is_idiom) && !is_minutes && !before.ends_with('第') {
        return None;
    }
    let (unit, scale) = match counter {
        _ if before.ends_with('第') => (Unit::Label, 1.0),
        Some((_, unit, scale)) => (unit, scale),
        None if written.ends_with(['億', '兆']) && !counts_things => (Unit::Yen, 1.0),
        None if counts_things || after.starts_with('の') => (Unit::Things, 1.0),
        None => (Unit::Bare, 1.0),
    };
    let follows = |forms: &[&str]| forms.iter().any(|form| text[end..].starts_with(form));
    let bound = match BOUNDS.iter().find(|(forms, _)| follows(forms)).map_or(Bound::Exact, |it| it.1) {
        Bound::Exact if written.contains('余') => Bound::Over,
        Bound::Exact if ABOUT.ends(before) => Bound::About,
        bound => bound,
    };
    let value = match number.value {
        Value::Exact(value) => Some(value.to_f64() * scale),
        Value::Vague | Value::Malformed => None,
    };
    Some((Span::new(number.span.start, end), Figure { value, unit, bound, relative: false }))
}
