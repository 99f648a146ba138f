//! The day of a sitting, from the lines of its front matter without their spaces.

use shingi_core::date::{self, FiscalYear};
use shingi_core::text::Script;
use shingi_core::{Date, phrases};

use super::front::{SITTINGS, field};
use super::words::is_digit;

/// A title that holds the date or the year stands within this many lines.
const TITLE_LINES: usize = 10;
const WEEKDAYS: [char; 7] = ['月', '火', '水', '木', '金', '土', '日'];
const FIELDS: [&str; 7] = ["開催日時", "開催年月日", "開催日", "会議日", "開議日時", "期日", "日時"];

/// The day, by the surest way in which the lines give it.
pub(super) fn of_front(lines: &[String]) -> Option<Date> {
    let titles = || lines.iter().take(TITLE_LINES);
    let year = || titles().filter(|line| SITTINGS.is_in(line)).chain(titles()).find_map(|line| year_of(line));
    let alone = |line: &String| {
        date::month_and_day(line)
            .filter(|&(end, ..)| line[end..].chars().all(|c| !matches!(Script::of(c), Script::Hiragana)))?;
        in_year(line, year()?)
    };
    stated(lines)
        .or_else(|| titles().find_map(|line| in_title(line)))
        .or_else(|| stated_without_year(lines, year()?))
        .or_else(|| lines.iter().find_map(|line| date::dates(line).first().map(|&(_, date)| date)))
        .or_else(|| titles().find_map(|line| date::parse_date(line)))
        .or_else(|| titles().find_map(alone))
}

/// The day after `previous` that the front matter of a later day in one volume gives.
pub(super) fn following(lines: &[String], previous: Option<Date>) -> Option<Date> {
    stated(lines).or_else(|| stated_without_year(lines, Year::Calendar(previous?.year())))
}

/// A full date in a field, with its day of the week, or beside 開議.
fn stated(lines: &[String]) -> Option<Date> {
    let with_weekday = |line: &String| {
        date::dates(line).into_iter().find(|(span, _)| weekday(&line[span.end..]).is_some()).map(|(_, date)| date)
    };
    field(lines, &FIELDS)
        .and_then(date::parse_date)
        .or_else(|| lines.iter().filter(|line| may_be_sitting(line)).find_map(with_weekday))
        // A town's form gives the day on which the session was convened, and then this day's.
        .or_else(|| {
            let opening = lines.iter().filter(|line| line.contains("開議") && !line.contains('。'));
            opening.into_iter().find_map(|line| date::parse_date(line))
        })
}

/// A month and day in a field, or with the day of the week.
fn stated_without_year(lines: &[String], year: Year) -> Option<Date> {
    let has_weekday = |line: &&String| month_and_day(line).is_some_and(|(_, _, after)| weekday(after).is_some());
    let dated = || lines.iter().filter(|line| may_be_sitting(line)).find(has_weekday).map(String::as_str);
    in_year(field(lines, &FIELDS).filter(|value| may_be_sitting(value)).or_else(dated)?, year)
}

fn may_be_sitting(line: &str) -> bool {
    !phrases!("。 招集 告示").is_in(line)
}

/// The date of a title such as `令和6年3月定例会－03月05日－02号` or `定例会（第2号）本文2024-03-05`.
fn in_title(line: &str) -> Option<Date> {
    if !SITTINGS.is_in(line) {
        return None;
    }
    let mut numeric = line.split(|c: char| !c.is_ascii_digit() && !"-./".contains(c)).filter(|part| part.len() >= 8);
    let full = || date::dates(line).first().map(|&(_, date)| date);
    numeric.find_map(date::parse_date).or_else(full).or_else(|| in_year(line, year_of(line)?))
}

#[derive(Clone, Copy)]
enum Year {
    Calendar(i16),
    Fiscal(i16),
}

fn year_of(line: &str) -> Option<Year> {
    let year = *date::years(line, None).first()?;
    Some(if year.fiscal { Year::Fiscal(year.year) } else { Year::Calendar(year.year) })
}

/// The first month and day in `line`, put in `year`. A committee may be named after the year of its budget or
/// accounts, and a session may run into January, so a day of the week decides between that year and its neighbours.
fn in_year(line: &str, year: Year) -> Option<Date> {
    let (month, day, after) = month_and_day(line)?;
    let shifted = |step: i16| match year {
        Year::Calendar(year) => Date::new(year + step, month, day).ok(),
        Year::Fiscal(year) => FiscalYear(year + step).date(month, day),
    };
    let Some(weekday) = weekday(after) else { return shifted(0) };
    [0, -1, 1].into_iter().filter_map(shifted).find(|date| date.weekday().to_monday_zero_offset() as usize == weekday)
}

/// The first month and day in `line`, and what follows them.
fn month_and_day(line: &str) -> Option<(i8, i8, &str)> {
    line.match_indices('月').find_map(|(at, _)| {
        let rest = &line[line[..at].trim_end_matches(is_digit).len()..];
        date::month_and_day(rest).map(|(end, month, day)| (month, day, &rest[end..]))
    })
}

/// The day of the week that opens `text`, counted from Monday.
fn weekday(text: &str) -> Option<usize> {
    let text = text.trim_start_matches('（');
    let ringed = |day: usize| char::from_u32(u32::from('㈪') + day as u32).is_some_and(|c| text.starts_with(c));
    let spelt = |day: usize| text.strip_prefix(WEEKDAYS[day]).is_some_and(|rest| rest.starts_with(['曜', '）']));
    (0..WEEKDAYS.len()).find(|&day| spelt(day) || ringed(day))
}
