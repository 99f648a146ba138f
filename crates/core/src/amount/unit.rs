//! Tells a currency unit from the same characters in other words, and finds a dropped one.

use crate::lists::money::{AFTER_NO_UNIT, AFTER_ONE_YEN, NOT_CURRENCIES, OTHER_SUBJECTS, SUBJECTS};
use crate::numeral::{self, Number};
use crate::text::{Phrases, STOP, Script, head, tail};
use crate::{Span, Yen};

/// How far, in characters, a spoken 円 vouches for a number without one.
const NEARBY: usize = 60;

/// Whether `number` and the 円 at `unit` make a sum of money.
pub(super) fn is_yen(text: &str, number: Span, unit: Span) -> bool {
    let (before, written, after) = (&text[..number.start], number.slice(text), &text[unit.end..]);
    let is_short = written.chars().count() <= 2 && !written.contains(['千', '万', '億', '兆']);
    let is_table_unit = written.ends_with(['千', '万'])
        && !written.starts_with(char::is_numeric)
        && before.trim_end_matches([':', '：', ' ', '　']).ends_with("単位");
    !(is_table_unit
        || (is_short && NOT_CURRENCIES.starts(&text[unit.start..]))
        || (written == "一" && means_whole_area(before, after)))
}

/// Transcripts have slips such as `4億6,184万円8,000円`, which is one sum. Given the number before
/// the first 円 and the text `after` it, this is the length of the rest and the whole value.
pub(super) fn stray_remainder(number: Number, after: &str) -> Option<(usize, Yen)> {
    let sum = number.value.integer().filter(|sum| *sum > 1_000_000 && sum % 10_000 == 0 && sum % 1_000_000 != 0)?;
    let rest =
        numeral::number_after(after).filter(|rest| rest.span.start == 0 && after[rest.span.end..].starts_with('円'))?;
    let remainder = rest.value.integer().filter(|remainder| *remainder < 10_000)?;
    Some((rest.span.end + '円'.len_utf8(), Yen(sum.checked_add(remainder)?)))
}

/// 県内一円 is "all over the prefecture".
fn means_whole_area(before: &str, after: &str) -> bool {
    let is_name = |c: char| matches!(Script::of(c), Script::Kanji | Script::Katakana);
    let prices =
        |c: char| "額価金費料約株低均税益各回枚個件本人円律局際々日年月".contains(c) && !before.ends_with("日本");
    let is_money = AFTER_ONE_YEN.starts(after);
    !is_money && before.ends_with(|c| is_name(c) && !prices(c)) && !before.ends_with("リットル")
}

/// The number around the 億 or 兆 at `anchor`, if it has no counter and its sentence speaks of yen.
pub(super) fn implied_yen(text: &str, anchor: Span) -> Option<Number> {
    let start = numeral::number_before(&text[..anchor.end])?.span.start;
    let number = numeral::number_after(&text[start..])?;
    let span = number.span.shifted(start);
    let after = text[span.end..].trim_start();
    let has_no_counter = after.starts_with(|c| Script::of(c) == Script::Hiragana) || AFTER_NO_UNIT.starts(after);
    if !has_no_counter || span.end < anchor.end {
        return None;
    }
    let context = [tail(&text[..start], NEARBY).rsplit(STOP).next()?, head(after, NEARBY).split(STOP).next()?];
    let mentions = |words: &Phrases| context.iter().any(|side| words.is_in(side));
    let is_money = mentions(SUBJECTS) && !mentions(OTHER_SUBJECTS);
    is_money.then_some(Number { span, ..number })
}
