//! What a title, a sheet's name or a header says about the figures under it.

use shingi_core::text::{self, Phrases, Script};
use shingi_core::{BudgetSide, FiscalYear, Government, Stage, date, phrases};

use super::TableUnit;

/// A longer line is prose, whatever it mentions.
const LONGEST_CAPTION: usize = 90;
/// A bare number is taken for a year only from the first of Heisei.
pub(super) const EARLIEST_BARE_YEAR: FiscalYear = FiscalYear(1989);
const PREFECTURES: [char; 4] = ['都', '道', '府', '県'];
/// Schedules that stand in a budget beside its revenue and expenditure.
const SCHEDULES: &Phrases = phrases!("繰越明許 継続費 債務負担 地方債補正 表地方債 給与費明細 に関する調書 予算整理表");

/// The facts that the captions so far have stated.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Caption {
    pub year: Option<FiscalYear>,
    pub government: Option<Government>,
    pub account: Option<String>,
    pub side: Option<BudgetSide>,
    pub stage: Option<Stage>,
    pub unit: Option<TableUnit>,
    /// What follows is one of the [`SCHEDULES`].
    pub is_schedule: bool,
    /// What follows is 性質別: the same money as 目的別, divided another way.
    pub is_by_nature: bool,
}

impl Caption {
    /// The facts in one title.
    pub fn read(title: &str) -> Self {
        let folded = text::fold(title).to_lowercase();
        Self {
            year: year(title),
            government: government(title),
            account: account(&folded),
            side: side(&folded),
            stage: stage(&folded),
            unit: TableUnit::stated_in(title),
            is_schedule: SCHEDULES.is_in(&folded),
            is_by_nature: folded.contains("性質別"),
        }
    }

    /// Takes in a line that stands outside the tables. A title replaces what was known; any other
    /// line may mention another year or stage in passing, so it only fills gaps.
    pub fn follow(&mut self, line: &str) {
        let folded = text::fold(line);
        let is_prose =
            folded.contains(['。', '※']) || folded.matches('、').count() > 1 || folded.starts_with(['注', '*']);
        if is_prose || folded.chars().count() > LONGEST_CAPTION {
            self.unit = TableUnit::stated_in(line).filter(|_| folded.contains("単位")).or(self.unit);
            // The law gives some schedules a title as long as a sentence.
            self.is_schedule |= !folded.contains(['。', '※']) && Self::read(line).is_schedule;
            return;
        }
        let said = Self::read(line);
        let has = |words: &[&str]| words.iter().any(|word| folded.to_lowercase().contains(word));
        let is_title = said.year.is_some() && has(&["予算", "会計", "決算", "budget"]) && !said.is_schedule;
        let is_bare = folded.chars().count() <= 8 || folded.ends_with("会計");
        if is_title {
            (self.stage, self.is_schedule, self.is_by_nature) = (said.stage, false, false);
        }
        self.is_by_nature &= !folded.contains("目的別");
        if is_title || is_bare {
            return self.replace_with(said);
        }
        let gaps =
            Self { year: self.year.or(said.year), government: self.government.take().or(said.government), ..said };
        let stage = self.stage.or(gaps.stage.filter(|_| !gaps.is_schedule));
        self.replace_with(Self { stage, account: gaps.account.filter(|_| has(&["明細書", "予算"])), ..gaps });
    }

    /// Replaces each fact that `said` states.
    pub fn replace_with(&mut self, said: Self) {
        let opens_table = said.side.is_some();
        *self = Self {
            year: said.year.or(self.year),
            government: match (said.government, self.government.take()) {
                (Some(said), Some(earlier)) => Some(placed(said, &earlier)),
                (said, earlier) => said.or(earlier),
            },
            account: said.account.or(self.account.take()),
            side: said.side.or(self.side),
            stage: said.stage.or(self.stage),
            unit: said.unit.or(self.unit),
            is_schedule: said.is_schedule || (self.is_schedule && !opens_table),
            is_by_nature: said.is_by_nature || (self.is_by_nature && !opens_table),
        };
    }
}

/// The first fiscal year in `label`: `令和6年度`, `R6当初`, `FY2024`, `2024 budget`.
pub(super) fn year(label: &str) -> Option<FiscalYear> {
    let folded = text::fold(label);
    let named = date::years(&folded.to_uppercase(), None).into_iter().find(|year| year.fiscal);
    let mut words = folded.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '/' | '-' | ','));
    let is_dated = folded.contains(['月', '円']) && !folded.contains("予算");
    let short = || {
        words
            .find_map(FiscalYear::parse)
            .or_else(|| FiscalYear::parse(&folded))
            .filter(|&year| year >= EARLIEST_BARE_YEAR)
    };
    named.map(|year| FiscalYear(year.year)).or_else(|| {
        (!is_dated || TableUnit::stated_in(label).is_some()).then(short)?.filter(|_| !folded.contains('月'))
    })
}

/// The one side that a folded, lower-case label names.
pub(super) fn side(label: &str) -> Option<BudgetSide> {
    let has = |words: &[&str]| words.iter().any(|word| label.contains(word));
    let is = |word: &str| label.trim_matches(|c| Script::of(c) != Script::Kanji).trim_end_matches("の部") == word;
    match (has(&["歳出", "expenditure", "expense"]) || is("支出"), has(&["歳入", "revenue"]) || is("収入")) {
        (true, false) => Some(BudgetSide::Expenditure),
        (false, true) => Some(BudgetSide::Revenue),
        _ => None,
    }
}

/// The stage that a folded, lower-case label names.
pub(super) fn stage(label: &str) -> Option<Stage> {
    let words = [
        (&["補正", "supplementary"][..], Stage::Supplementary),
        (&["当初", "initial"], Stage::Initial),
        (&["決算", "支出済", "収入済", "執行額", "settle", "actual"], Stage::Settled),
    ];
    words.into_iter().find(|(words, _)| words.iter().any(|word| label.contains(word))).map(|(_, stage)| stage)
}

/// `国民健康保険特別会計` from `令和6年度みどり野町国民健康保険特別会計予算`.
fn account(folded: &str) -> Option<String> {
    if folded.contains("一般会計") {
        return Some("一般会計".to_owned());
    }
    let usual = ["特別会計", "事業会計"].iter().find_map(|kind| Some(folded.find(kind)? + kind.len()));
    let is_whole =
        |&end: &usize| end == folded.len() || phrases!("予算 の予算 当初 補正 歳入 歳出 決算 )").starts(&folded[end..]);
    let end = usual.or_else(|| folded.match_indices("会計").map(|(at, word)| at + word.len()).find(is_whole))?;
    let name = folded[..end].rsplit("年度").next()?.rsplit(|c| Script::of(c) == Script::Other).next()?;
    let name = name[government_length(name).unwrap_or(0)..].trim_start_matches('の');
    // Any other account is known by its shape, as 後期高齢者医療会計 is. 普通会計 and 各会計 are sums of accounts.
    let is_name = name.chars().count() > 4
        && !name.contains(|c| Script::of(c) == Script::Hiragana)
        && !name.ends_with("企業会計");
    (usual.is_some() || is_name).then(|| name.to_owned())
}

fn government(title: &str) -> Option<Government> {
    let folded = text::fold(title);
    if Government::is_official(&folded) || is_lone_union(&folded) {
        return Some(Government::named(&folded));
    }
    // A title that is spread letter by letter has no words until it is folded.
    phrases!("年度 予算 会計 決算").is_in(&folded).then(|| government_in(title).or_else(|| government_in(&folded)))?
}

/// `government` with the prefecture or code that `beside` gives it, if it does.
pub(super) fn placed(government: Government, beside: &Government) -> Government {
    match beside.name.as_deref().filter(|name| name.ends_with(PREFECTURES)).zip(government.name.as_deref()) {
        Some((prefecture, name)) if !name.ends_with(PREFECTURES) => {
            let whole = Government::named(&format!("{prefecture}{name}"));
            government.completed_by(&whole)
        }
        _ => government.completed_by(beside),
    }
}

fn is_lone_union(line: &str) -> bool {
    union_length(line) == Some(line.len())
        && !line.contains(['の', 'へ'])
        && !line.contains(|c| !is_in_name(c) || c.is_numeric())
}

/// A union is often called after its members: 甲町・乙村学校組合.
fn is_in_name(c: char) -> bool {
    c == '・' || Script::of(c) != Script::Other
}

fn government_in(title: &str) -> Option<Government> {
    let words = || title.split(|c| !is_in_name(c)).flat_map(|word| word.split("年度"));
    if let Some(union) = words().find_map(|word| Some(&word[..union_length(word)?])) {
        return Some(Government::named(union));
    }
    let mut names =
        words().flat_map(|word| word.split('・')).filter_map(|word| Some(&word[..government_length(word)?]));
    let first = names.next()?;
    // In 東京都 府中市 the budget is the city's, and the prefecture tells which city of that name.
    let is_prefecture = |name: &&str| name.ends_with(PREFECTURES);
    let (inner, outer) = match is_prefecture(&first) {
        true => (names.find(|name| !is_prefecture(name)).unwrap_or(first), Some(first)),
        false => (first, names.next().filter(|next| is_prefecture(next) && words().any(|word| word == *next))),
    };
    Some(placed(Government::named(inner), &Government::named(outer.unwrap_or_default())))
}

/// Whether `rest`, which follows a name in a title, shows that it is the name of the government.
fn follows_name(rest: &str) -> bool {
    rest.is_empty() || rest.contains("会計") || phrases!("一般 予算 当初 補正 決算 歳 主 の 令和 平成").starts(rest)
}

/// The bytes of the name of a 組合 or its like that opens `word`.
fn union_length(word: &str) -> Option<usize> {
    let mut ends = word.match_indices(['合', '団']).map(|(at, last)| at + last.len());
    ends.find(|&end| {
        let (name, rest) = word.split_at(end);
        Government::is_union(name) && name != "一部事務組合" && !phrases!("会計 予算").is_in(name) && follows_name(rest)
    })
}

/// The bytes of the government's name that opens `word`.
fn government_length(word: &str) -> Option<usize> {
    const COMMON_NOUNS: &Phrases =
        phrases!("都市 町村 市町 区町 本市 本町 本村 本区 農村 漁村 地区 学区 校区 特別区 行政区");
    let ends = || {
        text::head(word, 16)
            .match_indices(['都', '道', '府', '県', '市', '区', '町', '村'])
            .map(|(at, last)| at + last.len())
    };
    let official = ends().rfind(|&end| Government::is_official(&word[..end]));
    let is_unlisted_name = |&end: &usize| {
        let (name, rest) = word.split_at(end);
        let name = name.get(official.unwrap_or(0)..).unwrap_or_default();
        (name.ends_with(['市', '町', '村']) || name.ends_with('区') && rest.starts_with("一般会計"))
            && name.chars().count() > 1
            && !COMMON_NOUNS.is_in(name)
            && !phrases!("会計 予算").is_in(name)
            && follows_name(rest)
    };
    let may_go_on = official.is_none_or(|end| word[..end].ends_with(PREFECTURES));
    union_length(word).or_else(|| ends().find(is_unlisted_name).filter(|_| may_go_on)).or(official)
}
