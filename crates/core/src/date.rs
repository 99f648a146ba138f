//! Era dates and fiscal years.

use std::fmt;

pub use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::numeral::{number_after, number_before};
use crate::{Span, text};

/// Each era's name, initial and first year, newest first.
const ERAS: [(&str, char, i16); 5] =
    [("令和", 'R', 2019), ("平成", 'H', 1989), ("昭和", 'S', 1926), ("大正", 'T', 1912), ("明治", 'M', 1868)];
const WESTERN_YEARS: std::ops::RangeInclusive<i64> = 1868..=2200;

/// The year from April to March, named by the Western year in which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FiscalYear(pub i16);

impl FiscalYear {
    /// The fiscal year that holds `date`.
    pub fn of(date: Date) -> Self {
        Self(date.year() - i16::from(date.month() < 4))
    }

    /// The day of this fiscal year with that month and day.
    pub fn date(self, month: i8, day: i8) -> Option<Date> {
        Date::new(self.0.checked_add(i16::from(month < 4))?, month, day).ok()
    }

    /// Reads a whole field: `2024`, `令和6年度`, `R6`, `h31`, `FY2024`.
    pub fn parse(field: &str) -> Option<Self> {
        let folded = text::fold(field).to_uppercase();
        let year = folded.trim_start_matches("FY").trim_end_matches('度').trim_end_matches('年');
        year_before(year, None).filter(|&(start, _)| start == 0).map(|(_, year)| Self(year))
    }
}

/// `令和6年度`.
impl fmt::Display for FiscalYear {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ERAS.iter().find(|&&(_, _, first)| first <= self.0) {
            Some(&(era, _, first)) if first == self.0 => write!(out, "{era}元年度"),
            Some(&(era, _, first)) => write!(out, "{era}{}年度", self.0 - first + 1),
            None => write!(out, "{}年度", self.0),
        }
    }
}

/// A year named in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YearMention {
    /// Where it stands, with 年 or 年度.
    pub span: Span,
    /// The Western year.
    pub year: i16,
    /// Whether it is a 年度.
    pub fiscal: bool,
}

/// The years named in `text`. Given the day it was said, that includes 今年度, 来年 and `31年度`.
pub fn years(text: &str, said_on: Option<Date>) -> Vec<YearMention> {
    let mention = |at: usize| {
        let end = at + '年'.len_utf8();
        let fiscal = text[end..].starts_with('度');
        let before = text[..at].trim_end();
        let (start, year) =
            year_before(before, said_on.filter(|_| fiscal)).or_else(|| relative_year(before, fiscal, said_on?))?;
        Some(YearMention { span: Span::new(start, if fiscal { end + '度'.len_utf8() } else { end }), year, fiscal })
    };
    text.match_indices('年').filter_map(|(at, _)| mention(at)).collect()
}

fn relative_year(before: &str, fiscal: bool, said_on: Date) -> Option<(usize, i16)> {
    let now = if fiscal { FiscalYear::of(said_on).0 } else { said_on.year() };
    // From April on, 新年度 is the year that has begun.
    let new = i16::from(fiscal && !(4..=8).contains(&said_on.month()));
    let steps = [
        ("一昨", -2),
        ("再来", 2),
        ("昨", -1),
        ("去", -1),
        ("前", -1),
        ("今", 0),
        ("本", 0),
        ("来", 1),
        ("次", 1),
        ("翌", 1),
        ("新", new),
    ];
    steps.iter().find_map(|&(word, step)| Some((before.strip_suffix(word)?.len(), now + step)))
}

/// The start and value of the year that ends `before`. A number without an era takes the era
/// that puts it nearest to `said_on`.
fn year_before(before: &str, said_on: Option<Date>) -> Option<(usize, i16)> {
    let (start, count) = match before.strip_suffix('元') {
        Some(rest) => (rest.len(), 1),
        None => number_before(before).and_then(|number| Some((number.span.start, number.value.integer()?)))?,
    };
    if WESTERN_YEARS.contains(&count) {
        return Some((start, i16::try_from(count).ok()?));
    }
    let count = i16::try_from(count).ok().filter(|count| (1..100).contains(count))?;
    let lead = before[..start].trim_end();
    let named = ERAS.iter().find_map(|&(era, initial, first)| {
        let wide = char::from_u32(u32::from(initial) + 0xfee0)?;
        let by_initial =
            || lead.strip_suffix([initial, wide]).filter(|rest| !rest.ends_with(|c: char| c.is_ascii_alphabetic()));
        // ㋿ and its like.
        let by_ligature = || lead.strip_suffix(|c: char| [c].into_iter().nfkc().eq(era.chars()));
        Some((lead.strip_suffix(era).or_else(by_initial).or_else(by_ligature)?.len(), first + count - 1))
    });
    named.or_else(|| {
        let now = said_on?.year();
        let nearest = ERAS
            .iter()
            .filter(|era| era.2 <= now)
            .map(|era| era.2 + count - 1)
            .min_by_key(|year| (year - now).abs())?;
        ((nearest - now).abs() <= 20).then_some((start, nearest))
    })
}

/// The full dates in `text`, such as `令和6年九月三日`, with where they stand.
pub fn dates(text: &str) -> Vec<(Span, Date)> {
    let date = |year: YearMention| {
        let (length, month, day) = month_and_day(&text[year.span.end..])?;
        let date = if year.fiscal {
            FiscalYear(year.year).date(month, day)?
        } else {
            Date::new(year.year, month, day).ok()?
        };
        Some((Span::new(year.span.start, year.span.end + length), date))
    };
    years(text, None).into_iter().filter_map(date).collect()
}

/// Reads `2月20日` from the start of `text`, past any aside in brackets: its bytes, month and day.
pub fn month_and_day(text: &str) -> Option<(usize, i8, i8)> {
    let counted = |from: usize, counter: char| {
        let number = number_after(&text[from..])?;
        let rest = text[from + number.span.end..].trim_start().strip_prefix(counter)?;
        Some((text.len() - rest.len(), i8::try_from(number.value.integer()?).ok()?))
    };
    let aside = text::head(text, 10).strip_prefix(['（', '(']).and_then(|inside| inside.split_once(['）', ')']));
    let start = aside.map_or(0, |(_, rest)| text::head(text, 10).len() - rest.len());
    let (month_end, month) = counted(start, '月')?;
    let (end, day) = counted(month_end, '日')?;
    Some((end, month, day))
}

/// Reads a date field: `令和元年5月1日`, `2024-09-03`, `2024/9/3 10:00`, `20240903`, `R6.9.3`.
/// Orders that could be read two ways, such as `01/02/2024`, give `None`.
pub fn parse_date(field: &str) -> Option<Date> {
    if let Some(&(_, date)) = dates(field).first() {
        return Some(date);
    }
    let folded = text::fold(field).to_uppercase();
    let day_part = folded.split([' ', '(']).next()?;
    let day_part = day_part.split_once('T').filter(|(day, _)| day.len() >= 8).map_or(day_part, |(day, _)| day);
    let parts: Vec<&str> = day_part.split(['-', '/', '.']).collect();
    let (year, month, day) = match parts[..] {
        [year, month, day] => (year, month, day),
        [compact] if compact.len() == 8 && compact.is_ascii() => (&compact[..4], &compact[4..6], &compact[6..]),
        _ => return None,
    };
    Date::new(FiscalYear::parse(year)?.0, month.parse().ok()?, day.parse().ok()?).ok()
}

/// Reads the `23-9-28` of the Tokyo task files, whose years count from Heisei.
pub fn parse_heisei_date(field: &str) -> Option<Date> {
    parse_date(field).or_else(|| parse_date(&format!("H{}", field.trim())))
}

/// The day that it is in Japan.
pub fn today() -> Date {
    jiff::tz::offset(9).to_datetime(jiff::Timestamp::now()).date()
}
