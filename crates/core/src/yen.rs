//! Whole yen.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An exact sum of money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Yen(pub i64);

impl Yen {
    /// The sum with thousands separators and no unit: `1,234,000`.
    pub fn grouped(self) -> String {
        let digits = self.0.unsigned_abs().to_string();
        let mut grouped = String::from(if self.0 < 0 { "-" } else { "" });
        for (index, digit) in digits.chars().enumerate() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                grouped.push(',');
            }
            grouped.push(digit);
        }
        grouped
    }
}

/// Writes the sum as newspapers do: `1億2,345万6,000円`.
impl fmt::Display for Yen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => out.write_str("0")?,
            ..0 => out.write_str("△")?,
            _ => {}
        }
        let mut rest = self.0;
        for (size, unit) in [(1_000_000_000_000, "兆"), (100_000_000, "億"), (10_000, "万"), (1, "")] {
            if rest / size != 0 {
                write!(out, "{}{unit}", Yen((rest / size).abs()).grouped())?;
            }
            rest %= size;
        }
        out.write_str("円")
    }
}

/// Reads a sum as a user types it: `5000000`, `500万円`, `△3億`.
impl std::str::FromStr for Yen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let figure = text.trim().trim_end_matches('円');
        let (sign, digits) = figure.strip_prefix(['-', '△', '▲']).map_or((1, figure), |digits| (-1, digits));
        crate::numeral::parse_integer(digits).map(|yen| Self(sign * yen)).ok_or("write the sum as 5000000 or 500万円")
    }
}
