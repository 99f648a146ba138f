//! Sums of money in running text.

mod affix;
mod unit;

use serde::{Deserialize, Serialize};

pub use affix::{Affixes, Qualifier};

use crate::lists::money::{ANCHORS, NOT_CURRENCIES};
use crate::numeral::{self, Number, Value};
use crate::text::{Occurrence, Script};
use crate::{Span, Yen, text};

/// One mention of money.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    /// Where it stands, with its sign and qualifier.
    pub span: Span,
    /// Its value, if that is one whole number of yen.
    pub yen: Option<Yen>,
    /// What sort of mention it is, and so why `yen` may be missing.
    pub kind: Kind,
    /// 約, 余, 以上 and the like.
    pub qualifier: Option<Qualifier>,
}

/// The sorts of mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Whole yen.
    Yen,
    /// No single value: `二、三万円`.
    Vague,
    /// Not a possible number: `3千4500円`.
    Malformed,
    /// Not whole yen: `74銭`, `1.5円`.
    Fractional,
    /// Another currency.
    Foreign,
    /// 無料.
    Free,
}

const FREE: &str = "無料";
const YEN: [&str; 2] = ["円", "圓"];
const YEN_SIGNS: [&str; 2] = ["¥", "￥"];
const SEN: [&str; 2] = ["銭", "錢"];
/// Speakers drop 円 after these.
const LARGE: [&str; 2] = ["億", "兆"];

/// Every amount in `text`, in order and without overlap.
pub fn amounts(text: &str) -> Vec<Amount> {
    let mut found: Vec<Amount> = Vec::new();
    for Occurrence { span: anchor, .. } in ANCHORS.disjoint_occurrences(text) {
        let taken = found.last().map_or(0, |last| last.span.end);
        if anchor.start < taken {
            continue;
        }
        let (unread, anchor) = (&text[taken..], Span::new(anchor.start - taken, anchor.end - taken));
        let mut free_from = 0;
        for bare in mentions_at(unread, anchor) {
            let Some(start) = bare.span.start.checked_sub(free_from) else { continue };
            let local = Amount { span: Span::new(start, bare.span.end - free_from), ..bare };
            let amount = with_affixes(&unread[free_from..], local);
            found.push(Amount { span: amount.span.shifted(taken + free_from), ..amount });
            free_from += amount.span.end;
        }
    }
    found
}

fn with_affixes(text: &str, amount: Amount) -> Amount {
    if amount.kind == Kind::Free {
        return amount;
    }
    let Affixes { span, is_negative, qualifier } = Affixes::around(text, amount.span);
    Amount { span, yen: amount.yen.map(|yen| if is_negative { Yen(-yen.0) } else { yen }), qualifier, ..amount }
}

fn mentions_at(text: &str, anchor: Span) -> Vec<Amount> {
    let word = anchor.slice(text);
    let before = text[..anchor.start].trim_end();
    let valueless = |span: Span, kind: Kind| Amount { span, yen: None, kind, qualifier: None };
    let mention = if word == FREE {
        Some(valueless(anchor, Kind::Free))
    } else if YEN.contains(&word) {
        return in_yen(text, anchor);
    } else if YEN_SIGNS.contains(&word) {
        numeral::number_after(&text[anchor.end..]).map(|number| {
            let end = anchor.end + number.span.end;
            let unit = if text[end..].starts_with(YEN[0]) { YEN[0].len() } else { 0 };
            of_number(number, Span::new(anchor.start, end + unit))
        })
    } else if LARGE.contains(&word) {
        unit::implied_yen(text, anchor).map(|number| of_number(number, number.span))
    } else {
        let kind = if SEN.contains(&word) { Kind::Fractional } else { Kind::Foreign };
        let number = numeral::number_before(before).filter(|_| !NOT_CURRENCIES.starts(&text[anchor.start..]));
        number.map(|number| valueless(number.span.cover(anchor), kind))
    };
    mention.into_iter().collect()
}

fn of_number(number: Number, span: Span) -> Amount {
    let yen = number.value.integer().map(Yen);
    let kind = match number.value {
        Value::Exact(_) if yen.is_some() => Kind::Yen,
        Value::Exact(value) if value.to_f64() < i64::MAX as f64 => Kind::Fractional,
        Value::Exact(_) | Value::Malformed => Kind::Malformed,
        Value::Vague => Kind::Vague,
    };
    Amount { span, yen, kind, qualifier: None }
}

/// The amount that ends at 円, after any earlier members of its list that share the unit.
fn in_yen(text: &str, anchor: Span) -> Vec<Amount> {
    let before = text[..anchor.start].trim_end();
    if let Some(rest) = before.strip_suffix("ゼロ") {
        return vec![Amount {
            span: Span::new(rest.len(), anchor.end),
            yen: Some(Yen(0)),
            kind: Kind::Yen,
            qualifier: None,
        }];
    }
    let Some(number) = numeral::number_before(before).filter(|number| unit::is_yen(text, number.span, anchor)) else {
        return Vec::new();
    };
    let mut amount = of_number(number, number.span.cover(anchor));
    let after = &text[anchor.end..];
    if let Some(sen) =
        numeral::number_after(after).filter(|sen| SEN.iter().any(|unit| after[sen.span.end..].starts_with(unit)))
    {
        amount.span.end += sen.span.end + SEN[0].len();
        if sen.value.integer() != Some(0) {
            (amount.yen, amount.kind) = (None, Kind::Fractional);
        }
    }
    if let Some((length, yen)) = unit::stray_remainder(number, after) {
        (amount.span.end, amount.yen) = (anchor.end + length, Some(yen));
    }
    let mut list = vec![amount];
    while let Some((earlier, is_range)) = listed_before(text, list[list.len() - 1].span.start) {
        if earlier.span.slice(text).contains(['万', '億', '兆']) {
            list.push(of_number(earlier, earlier.span));
            continue;
        }
        // In 30～50万円 the first number borrows its unit, if it is small enough to.
        let is_label =
            text[..earlier.span.start].ends_with(|c| "第和成の".contains(c) || Script::of(c) == Script::Latin);
        if is_range && list.len() == 1 && !is_label {
            let shares_unit = number.span.slice(text).contains(['千', '万', '億', '兆']);
            match shares_unit {
                true => {
                    list[0] =
                        Amount { span: earlier.span.cover(amount.span), yen: None, kind: Kind::Vague, qualifier: None }
                }
                false => list.push(of_number(earlier, earlier.span)),
            }
        }
        break;
    }
    list.reverse();
    list
}

/// The number joined by a comma or "to" to what starts at `start`, and whether by "to".
fn listed_before(text: &str, start: usize) -> Option<(Number, bool)> {
    let before = text[..start].trim_end();
    let range = ["から", "ないし", "～", "〜", "~"].iter().find_map(|to| before.strip_suffix(to));
    let earlier = numeral::number_before(range.or_else(|| before.strip_suffix(['、', '，']))?)?;
    let is_headcount = text::tail(&text[..earlier.span.start], 6).contains("人口");
    (!is_headcount).then_some((earlier, range.is_some()))
}
