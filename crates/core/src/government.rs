//! Whose meeting or budget something is.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The 全国地方公共団体コード of 総務省, as of 2020: each line a code and a name, in order of code.
const CODE_TABLE: &str = include_str!("../data/governments.txt");
const CODE_LENGTH: usize = 6;

static NAMES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| CODE_TABLE.lines().map(|line| line.split_at(CODE_LENGTH)).collect());

/// The codes of each name; 府中市 has two.
static CODES: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
    let mut codes: HashMap<String, Vec<&str>> = HashMap::new();
    NAMES.iter().for_each(|&(code, name)| codes.entry(one_spelling(name)).or_default().push(code));
    codes
});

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

    /// Whether this is the state.
    pub fn is_national(&self) -> bool {
        self.name.as_deref() == Some("国")
    }

    /// Whether the file named no government at all.
    pub fn is_unknown(&self) -> bool {
        self.code.is_none() && self.name.is_none()
    }

    /// Whether the two are the same, or `None` when they have nothing to compare.
    pub fn same_as(&self, other: &Self) -> Option<bool> {
        if let (Some(ours), Some(theirs)) = (&self.code, &other.code) {
            return Some(ours == theirs);
        }
        let (our_name, their_name) = (self.known_name()?, other.known_name()?);
        if our_name == their_name && self.code.is_none() && other.code.is_none() {
            return Some(true);
        }
        Some(match (self.possible_codes(), other.possible_codes()) {
            (ours, theirs) if ours.is_empty() || theirs.is_empty() => our_name == their_name,
            (ours, theirs) => ours.iter().any(|code| theirs.contains(code)),
        })
    }

    fn known_name(&self) -> Option<&str> {
        self.name.as_deref().or_else(|| Some(official(self.code.as_deref()?)?.1))
    }

    fn possible_codes(&self) -> Vec<&str> {
        self.code.as_deref().map_or_else(|| codes(self.name.as_deref().unwrap_or_default()), |code| vec![code])
    }
}

fn official(code: &str) -> Option<(&'static str, &'static str)> {
    NAMES.binary_search_by_key(&code, |&(code, _)| code).ok().map(|index| NAMES[index])
}

/// The codes of the governments called `name`, which may start with its prefecture and district.
fn codes(name: &str) -> Vec<&'static str> {
    let name = one_spelling(name);
    let within_prefecture = |(at, suffix): (usize, &str)| {
        let (prefecture, rest) = name.split_at(at + suffix.len());
        let area = &CODES.get(prefecture)?[0][..2];
        let all = CODES.get(rest).or_else(|| CODES.get(rest.split_once('郡')?.1))?;
        Some(all.iter().copied().filter(|code| code.starts_with(area)).collect())
    };
    let plain = CODES.get(&name).cloned();
    plain.or_else(|| name.match_indices(['都', '道', '府', '県']).find_map(within_prefecture)).unwrap_or_default()
}

fn one_spelling(name: &str) -> String {
    name.chars().filter(|c| !c.is_whitespace()).map(|c| if c == 'ヶ' { 'ケ' } else { c }).collect()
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
    fn the_table_supplies_the_other_half_only_without_doubt() {
        assert_eq!(Government::named("12033"), Government::named("北海道小樽市"));
        assert_eq!(Government::named("22210").name.as_deref(), Some("富士市"));
        assert_eq!(Government::named("府中市").code, None);
    }
}
