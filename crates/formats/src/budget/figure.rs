//! Figures as tables write them, and their units.

use std::fmt;
use std::str::FromStr;

use shingi_core::{Yen, amount, phrases, text};

/// A figure is kept in these parts of one, so that a yen is whole even in 兆円.
const PARTS: i128 = 1_000_000_000_000;
const OPENERS: [char; 2] = ['(', '（'];
const CLOSERS: [char; 2] = [')', '）'];

/// What a table's figures count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableUnit {
    /// 円.
    Yen,
    /// 千円.
    Thousand,
    /// 万円.
    TenThousand,
    /// 百万円.
    Million,
    /// 億円.
    HundredMillion,
    /// 兆円.
    Trillion,
}

impl TableUnit {
    /// Every unit, smallest first.
    pub const ALL: [Self; 6] =
        [Self::Yen, Self::Thousand, Self::TenThousand, Self::Million, Self::HundredMillion, Self::Trillion];

    /// Its size in yen, its name, and its name in English.
    fn facts(self) -> (i64, &'static str, &'static str) {
        match self {
            Self::Yen => (1, "円", "yen"),
            Self::Thousand => (1_000, "千円", "thousand"),
            Self::TenThousand => (10_000, "万円", "ten thousand"),
            Self::Million => (1_000_000, "百万円", "million"),
            Self::HundredMillion => (100_000_000, "億円", "hundred million"),
            Self::Trillion => (1_000_000_000_000, "兆円", "trillion"),
        }
    }

    /// Its size in yen.
    pub(super) fn yen(self) -> i64 {
        self.facts().0
    }

    /// The unit of the last digit of a figure such as `1億2,000万円`.
    pub(super) fn ending(cell: &str) -> Option<Self> {
        let cell = cell.trim_end().trim_end_matches(CLOSERS);
        Self::ALL.into_iter().rfind(|unit| cell.ends_with(unit.facts().1))
    }

    /// Whether `cell` holds a unit and nothing else, as the row under a header may: `（千円）`.
    pub(super) fn fills(cell: &str) -> bool {
        let word = cell.trim().trim_matches(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
        let word = word.strip_prefix("単位").unwrap_or(word).trim_start_matches([':', '：', ' ', '　']);
        Self::ALL.iter().any(|unit| [unit.facts().1, unit.facts().2].contains(&word))
    }

    /// The unit that a title, header or note states: `（単位：千円）`, `予算額(円)`, `amount_yen`.
    /// A sum in prose, such as `1,000千円`, states none.
    pub(super) fn stated_in(label: &str) -> Option<Self> {
        let label = text::fold(label).to_lowercase();
        let in_japanese = label.match_indices('円').find_map(|(at, yen)| {
            let (through, after) = label.split_at(at + yen.len());
            let named = Self::ALL.iter().filter_map(|&unit| Some((unit, through.strip_suffix(unit.facts().1)?)));
            let (unit, before) = named.min_by_key(|(_, before)| before.len())?;
            let opens = !before.ends_with(|c: char| c.is_numeric() || "一二三四五六七八九十百千万億".contains(c));
            (opens && (!after.starts_with(char::is_alphanumeric) || label.contains("単位"))).then_some(unit)
        });
        in_japanese.or_else(|| {
            let words = label.replace(|c: char| !c.is_ascii_alphanumeric(), " ");
            let names_yen = words.split(' ').any(|word| matches!(word, "yen" | "jpy"));
            let unknown = phrases!("billion 000 100").is_in(&words);
            let sizes = Self::ALL[1..].iter().filter(|unit| words.contains(unit.facts().2));
            let unit = sizes.max_by_key(|unit| unit.facts().2.len()).copied();
            (names_yen && !unknown).then(|| unit.unwrap_or(Self::Yen))
        })
    }
}

impl fmt::Display for TableUnit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.facts().1)
    }
}

/// A word that names no [`TableUnit`].
#[derive(Debug, thiserror::Error)]
#[error("the units are 円, 千円, 万円, 百万円, 億円 and 兆円, or their sizes: 1, 1000…")]
pub struct UnknownUnit;

/// Reads `千円`, `千`, `thousand`, `1000` or `1,000円`.
impl FromStr for TableUnit {
    type Err = UnknownUnit;

    fn from_str(word: &str) -> Result<Self, UnknownUnit> {
        let word = text::fold(word).to_lowercase().replace(',', "");
        let bare = word.trim_end_matches('円');
        let is_named = |unit: &Self| {
            let (size, name, english) = unit.facts();
            [name, english].contains(&&*word) || format!("{word}円") == name || bare == size.to_string()
        };
        let unit = Self::ALL.into_iter().find(is_named).or_else(|| Self::stated_in(&word));
        unit.filter(|_| !word.is_empty()).ok_or(UnknownUnit)
    }
}

/// The number in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    /// `△1,200`, in [`PARTS`] of a unit that is stated elsewhere.
    Bare(i128),
    /// `1億2,000万円`.
    InYen(Yen),
}

impl Figure {
    /// Reads a cell that holds one figure and nothing else.
    pub fn parse(cell: &str) -> Option<Self> {
        // A footnote's mark may follow it.
        let cell = cell.split_once('※').map_or(cell, |(figure, _)| figure).trim();
        let with_unit = || {
            let (figure, unit) = cell.strip_suffix(CLOSERS)?.split_once(OPENERS)?;
            Self::parse_alone(figure.trim())?.yen(TableUnit::stated_in(unit)?).map(Self::InYen)
        };
        Self::parse_alone(cell).or_else(|| Self::parse_alone(beside_comparison(cell)?)).or_else(with_unit)
    }

    /// Reads `(1,200)` and `1,200-` as the minus that accounting formats mean. In Japanese tables
    /// they may also be a figure for comparison and a plain one, so the caller must know.
    pub fn parse_accounting_minus(cell: &str) -> Option<Self> {
        let cell = cell.trim();
        let bracketed = cell.strip_prefix(OPENERS).and_then(|inside| inside.strip_suffix(CLOSERS));
        let unsigned = bracketed.or_else(|| cell.strip_suffix(['-', '－', '−']))?.trim();
        unsigned.starts_with(char::is_numeric).then(|| Self::parse_alone(unsigned))?.map(Self::negated)
    }

    fn parse_alone(cell: &str) -> Option<Self> {
        if cell.is_ascii() {
            return Self::parse_folded(cell);
        }
        let could_open = |c: char| c.is_numeric() || "△▲−－-‐+＋¥￥約一二三四五六七八九十百千".contains(c);
        cell.starts_with(could_open).then(|| Self::parse_folded(&text::fold(cell)))?
    }

    fn parse_folded(cell: &str) -> Option<Self> {
        let (sign, unsigned) = match cell.strip_prefix(['△', '▲', '-', '−', '‐']) {
            Some(rest) => (-1, rest.trim_start()),
            None => (1, cell.trim_start_matches('+')),
        };
        // Shift_JIS has the yen sign where ASCII has the backslash.
        if let Some(yen) =
            unsigned.strip_prefix(['¥', '\\']).map(|sum| sum.trim_end_matches(['-', '.'])).and_then(decimal)
        {
            return Self::Bare(i128::from(sign) * yen).yen(TableUnit::Yen).map(Self::InYen);
        }
        if let Some(parts) = decimal(unsigned) {
            return Some(Self::Bare(i128::from(sign) * parts));
        }
        let is_unit = TableUnit::ALL.iter().any(|unit| unit.facts().1 == unsigned);
        let sum = (unsigned.ends_with('円') && !is_unit).then(|| amount::amounts(unsigned).pop())??;
        (sum.span.start == 0).then_some(Self::InYen(Yen(sum.yen?.0.checked_mul(sign)?)))
    }

    /// So many of a unit that is stated elsewhere.
    pub fn whole(count: i64) -> Self {
        Self::Bare(i128::from(count) * PARTS)
    }

    /// Whether `cell` has a yen sign, but not the closing dash of a receipt.
    pub fn has_yen_sign(cell: &str) -> bool {
        cell.contains(['¥', '￥', '\\']) && cell.trim_end().ends_with(char::is_numeric)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Bare(parts) => Self::Bare(-parts),
            Self::InYen(yen) => Self::InYen(Yen(yen.0.saturating_neg())),
        }
    }

    /// The nearest whole yen, taking a bare figure to count `unit`; `None` past what [`Yen`] holds.
    pub fn yen(self, unit: TableUnit) -> Option<Yen> {
        match self {
            Self::InYen(yen) => Some(yen),
            Self::Bare(parts) => {
                let parts = parts.checked_mul(unit.facts().0.into())?.checked_add(parts.signum() * PARTS / 2)?;
                i64::try_from(parts / PARTS).ok().map(Yen)
            }
        }
    }
}

/// What stands beside a figure in brackets, which is for comparison: `1,200（1,100）`.
fn beside_comparison(cell: &str) -> Option<&str> {
    let (compared, own) = match cell.strip_prefix(OPENERS) {
        Some(rest) => rest.split_once(CLOSERS)?,
        None => cell.strip_suffix(CLOSERS)?.split_once(OPENERS).map(|(own, compared)| (compared, own))?,
    };
    Figure::parse_alone(compared.trim()).map(|_| own.trim())
}

/// `1,234.5` in [`PARTS`]. Separators must group by three, so that `1,5` is not read as 15.
fn decimal(written: &str) -> Option<i128> {
    // Spreadsheets save a long figure in a narrow column as 1.2E+11.
    if written.contains(['E', 'e']) && written.contains(['+', '.']) {
        return decimal(&written.parse::<f64>().ok().filter(|value| value.is_finite())?.to_string());
    }
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let is_grouped = !whole.starts_with([',', ' ']) && whole.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    if whole.is_empty() || !is_grouped {
        return None;
    }
    let mut digits = whole.chars().filter(|c| !matches!(c, ',' | ' '));
    let whole = digits.try_fold(0_i128, |sum, c| sum.checked_mul(10)?.checked_add(c.to_digit(10)?.into()))?;
    let places = fraction
        .chars()
        .try_fold((0, PARTS / 10), |(sum, place), c| Some((sum + place * i128::from(c.to_digit(10)?), place / 10)));
    whole.checked_mul(PARTS)?.checked_add(places?.0)
}
