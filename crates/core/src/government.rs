//! Whose meeting or budget something is.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::text::fold_name;

/// The 全国地方公共団体コード of 総務省, as of 2020: each line a code and a name, in order of code.
const CODE_TABLE: &str = include_str!("../data/governments.txt");
const CODE_LENGTH: usize = 6;
/// The digits of a code that tell its prefecture.
const AREA_LENGTH: usize = 2;
/// How the names of 一部事務組合 and their like end. Each is a government of its own, and none is in the table.
const UNIONS: [&str; 3] = ["組合", "広域連合", "企業団"];

static NAMES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| CODE_TABLE.lines().map(|line| line.split_at(CODE_LENGTH)).collect());

/// The codes of each name; 府中市 has two.
static CODES: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| codes_by(one_spelling));

/// The same by the usual form of each kanji, for 竜ケ崎市 and 龍ケ崎市. It is asked second, since 鹿島市 is not 鹿嶋市.
static CODES_BY_VARIANT: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| codes_by(fold_name));

/// A national or local government, as far as a file names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Government {
    /// The six-digit 全国地方公共団体コード.
    pub code: Option<String>,
    /// `小樽市`, `東京都`, or `国` for the state.
    pub name: Option<String>,
}

impl Government {
    /// The state, whose assembly is the Diet.
    pub fn national() -> Self {
        Self { code: Some("000000".to_owned()), name: Some("国".to_owned()) }
    }

    /// The government that `name` or code stands for: `小樽市`, `広島県府中市`, `012033`, `国`.
    /// The official table supplies the other half where it leaves no doubt.
    pub fn named(name: &str) -> Self {
        let name = name.trim();
        if matches!(name, "国" | "000000") {
            return Self::national();
        }
        if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
            // Spreadsheets drop the leading zero, and JIS X 0402 has no check digit.
            let padded = format!("{name:0>CODE_LENGTH$}");
            let unchecked = || NAMES.iter().find(|(code, _)| code[..CODE_LENGTH - 1] == padded[1..]).copied();
            return match official(&padded).or_else(unchecked) {
                Some((code, name)) => Self { code: Some(code.to_owned()), name: Some(name.to_owned()) },
                None => Self { code: Some(name.to_owned()), name: None },
            };
        }
        match codes(name)[..] {
            [code] => Self::named(code),
            _ => Self { code: None, name: Some(name.to_owned()).filter(|name| !name.is_empty()) },
        }
    }

    /// Whether the official table has a government called `name`.
    pub fn is_official(name: &str) -> bool {
        !codes(name).is_empty()
    }

    /// Whether `name` is that of a 組合, 広域連合 or 企業団.
    pub fn is_union(name: &str) -> bool {
        UNIONS.iter().any(|kind| name.strip_suffix(kind).is_some_and(|place| place.chars().count() > 1))
    }

    /// Whether this is the state.
    pub fn is_national(&self) -> bool {
        self.name.as_deref() == Some("国")
    }

    /// Whether the file named no government at all.
    pub fn is_unknown(&self) -> bool {
        self.code.is_none() && self.name.is_none()
    }

    /// Whether the two are the same, or `None` when they have nothing to compare. A name without its
    /// prefecture is the same as each government of that name; with different prefectures they differ.
    pub fn same_as(&self, other: &Self) -> Option<bool> {
        if let (Some(ours), Some(theirs)) = (&self.code, &other.code) {
            return Some(ours == theirs);
        }
        let (our_name, their_name) = (self.known_name()?, other.known_name()?);
        if self == other {
            return Some(true);
        }
        let (our_codes, their_codes) = (self.possible_codes(), other.possible_codes());
        if !our_codes.is_empty() && !their_codes.is_empty() {
            return Some(our_codes.iter().any(|code| their_codes.contains(code)));
        }
        let [ours, theirs] = [(self, our_name), (other, their_name)].map(|(government, name)| {
            let name = one_spelling(name);
            let (prefecture, local) = split_prefecture(&name);
            let by_code = || Some(prefecture_of(government.code.as_deref()?)?.to_owned());
            (prefecture.map(str::to_owned).or_else(by_code), fold_name(without_district(local)))
        });
        Some(ours.1 == theirs.1 && ours.0.zip(theirs.0).is_none_or(|(ours, theirs)| ours == theirs))
    }

    /// Whether no two of `governments` are known to differ.
    pub fn are_one<'a>(governments: impl Iterator<Item = &'a Self>) -> bool {
        let distinct: std::collections::HashSet<_> = governments.collect();
        distinct.iter().all(|one| distinct.iter().all(|other| one.same_as(other) != Some(false)))
    }

    /// `told` if it is this government with more of its name, as 広島県府中市 is to 府中市, or if this is unknown.
    pub fn completed_by(self, told: &Self) -> Self {
        let is_placed = |government: &Self| {
            government.code.is_some()
                || government.name.as_deref().is_some_and(|name| split_prefecture(name).0.is_some())
        };
        let says_more = !is_placed(&self) && is_placed(told) && self.same_as(told) == Some(true);
        if self.is_unknown() || says_more { told.clone() } else { self }
    }

    fn known_name(&self) -> Option<&str> {
        self.name.as_deref().or_else(|| Some(official(self.code.as_deref()?)?.1))
    }

    fn possible_codes(&self) -> Vec<&str> {
        self.code.as_deref().map_or_else(|| codes(self.name.as_deref().unwrap_or_default()), |code| vec![code])
    }
}

/// Its name, after its prefecture if another government has that name too; or else its code.
impl fmt::Display for Government {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_namesake = self.name.as_deref().is_some_and(|name| codes(name).len() > 1);
        let prefecture = self.code.as_deref().filter(|_| has_namesake).and_then(prefecture_of);
        write!(
            out,
            "{}{}",
            prefecture.unwrap_or_default(),
            self.name.as_deref().or(self.code.as_deref()).unwrap_or_default()
        )
    }
}

fn codes_by(spelling: fn(&str) -> String) -> HashMap<String, Vec<&'static str>> {
    let mut codes: HashMap<String, Vec<&str>> = HashMap::new();
    NAMES.iter().for_each(|&(code, name)| codes.entry(spelling(name)).or_default().push(code));
    codes
}

fn official(code: &str) -> Option<(&'static str, &'static str)> {
    NAMES.binary_search_by_key(&code, |&(code, _)| code).ok().map(|index| NAMES[index])
}

/// A prefecture stands first among the governments in it.
fn prefecture_of(code: &str) -> Option<&'static str> {
    let area = code.get(..AREA_LENGTH)?;
    let &(first, name) = NAMES.get(NAMES.partition_point(|&(code, _)| code < area))?;
    first.starts_with(area).then_some(name)
}

/// The codes of the governments called `name`, which may start with its prefecture and district.
fn codes(name: &str) -> Vec<&'static str> {
    let name = one_spelling(name);
    let called = |name: &str| CODES.get(name).or_else(|| CODES_BY_VARIANT.get(&fold_name(name)));
    let within_prefecture = || {
        let (prefecture, local) = split_prefecture(&name);
        let prefecture = prefecture?;
        let all = called(local).or_else(|| called(without_district(local)))?;
        Some(all.iter().copied().filter(|code| prefecture_of(code) == Some(prefecture)).collect())
    };
    called(&name).cloned().or_else(within_prefecture).unwrap_or_default()
}

/// `広島県` and `府中市` from `広島県府中市`.
fn split_prefecture(name: &str) -> (Option<&str>, &str) {
    let mut splits = name.match_indices(['都', '道', '府', '県']).map(|(at, last)| name.split_at(at + last.len()));
    let found = splits.find(|(prefecture, rest)| {
        let is_unlisted = prefecture.ends_with('県') && prefecture.chars().count() > 2;
        (is_unlisted || CODES.contains_key(*prefecture)) && rest.chars().count() > 1
    });
    found.map_or((None, name), |(prefecture, rest)| (Some(prefecture), rest))
}

/// `府中町` from `安芸郡府中町`. Only towns and villages lie in districts.
fn without_district(name: &str) -> &str {
    let in_district = name
        .split_once('郡')
        .filter(|(district, town)| !district.is_empty() && town.chars().count() > 1 && town.ends_with(['町', '村']));
    in_district.map_or(name, |(_, town)| town)
}

fn one_spelling(name: &str) -> String {
    name.chars().filter(|c| !c.is_whitespace()).map(|c| if matches!(c, 'ヶ' | 'ｹ' | 'ヵ') { 'ケ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_compared_with_a_code() {
        let name = |name: &str| Government { code: None, name: Some(name.to_owned()) };
        let code = |code: &str| Government { code: Some(code.to_owned()), name: None };
        assert_eq!(name("小樽市").same_as(&code("012033")), Some(true));
        assert_eq!(name("福岡県").same_as(&code("401307")), Some(false));
        assert_eq!(name("みどり野町").same_as(&code("012033")), Some(false));
        assert_eq!(name("みどり野町").same_as(&code("999999")), None);
        assert_eq!(name("東京都葛飾区").same_as(&name("葛飾区")), Some(true));
        assert_eq!(name("広島県府中市").same_as(&name("東京都府中市")), Some(false));
        assert_eq!(name("国").same_as(&Government::national()), Some(true));
        assert_eq!(name("小樽市").same_as(&Government::default()), None);
    }

    #[test]
    fn spellings_are_one_name_but_prefectures_and_unions_set_governments_apart() {
        for (ours, theirs, are_same) in [
            ("緑ヶ浜町", "緑ケ浜町", true),
            ("竜ヶ崎市", "龍ケ崎市", true),
            ("鹿島市", "鹿嶋市", false),
            ("青森県緑ヶ浜町", "緑ケ浜町", true),
            ("青森県北浦郡緑ヶ浜町", "青森県 緑ヶ浜町", true),
            ("青森県緑ヶ浜町", "京都府緑ヶ浜町", false),
            ("青森県小樽市", "小樽市", false),
            ("北海道伊達市", "福島県伊達市", false),
            ("伊達市", "福島県伊達市", true),
            ("福島県郡山市", "郡山市", true),
            ("緑ヶ浜町病院組合", "緑ヶ浜町", false),
            ("青森県後期高齢者医療広域連合", "青森県", false),
        ] {
            let (ours, theirs) = (Government::named(ours), Government::named(theirs));
            assert_eq!([ours.same_as(&theirs), theirs.same_as(&ours)], [Some(are_same); 2], "{ours:?} {theirs:?}");
        }
    }

    #[test]
    fn only_more_of_the_same_name_completes_it() {
        let completed = |name: &str, told: &str| Government::named(name).completed_by(&Government::named(told));
        assert_eq!(completed("伊達市", "福島県伊達市"), Government::named("福島県伊達市"));
        assert_eq!(completed("北海道伊達市", "伊達市"), Government::named("北海道伊達市"));
        assert_eq!(completed("伊達市", "小樽市"), Government::named("伊達市"));
    }

    #[test]
    fn the_table_supplies_the_other_half_only_without_doubt() {
        assert_eq!(Government::named("12033"), Government::named("北海道小樽市"));
        assert_eq!(Government::named("22210").name.as_deref(), Some("富士市"));
        assert_eq!(Government::named("府中市").code, None);
    }
}
