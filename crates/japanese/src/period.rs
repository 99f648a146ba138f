//! Times as people name them when they plan: 来年度中, 6月までに, 3年以内.

use shingi_core::date::years;
use shingi_core::numeral::{number_after, number_before};
use shingi_core::{Date, FiscalYear, Span};

use crate::lists::period::*;

/// Each season with its last month. That of winter is in the next year.
const SEASONS: [(char, i16); 4] = [('春', 5), ('夏', 8), ('秋', 11), ('冬', 14)];
/// A month with no year and no word such as まで is the next of its name if that is at most this far, or else the last.
const MOST_MONTHS_AHEAD: i16 = 8;
const LONGEST_LENGTH: i64 = 100;

/// A time that is named in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// Its words, with any までに or から.
    pub span: Span,
    /// The last day that the words can mean: the end of March for 来年度から. `None` for 任期中 and 来年度以降.
    pub last_day: Option<Date>,
    /// Whether a word such as までに or から follows it.
    pub is_limit: bool,
}

/// The times named in `text`, which was said on `today`, in order.
pub fn periods(text: &str, today: Date) -> Vec<Period> {
    let reader = |end: usize| Reader { text, end, today };
    let (this_year, this_fiscal_year) = (today.year(), FiscalYear::of(today).0);
    let mut found: Vec<Period> = Vec::new();
    for year in years(text, Some(today)) {
        found.push(reader(year.span.end).after_year(year.span.start, year.year, year.fiscal));
    }
    for (list, year, is_fiscal) in [(THIS_FISCAL_YEAR, this_fiscal_year, true), (THIS_YEAR, this_year, false)] {
        let spans = list.disjoint_occurrences(text).map(|it| it.span).filter(|it| !ends_in_number(&text[..it.start]));
        found.extend(spans.map(|span| reader(span.end).after_year(span.start, year, is_fiscal)));
    }
    for (list, last_day) in [(UNDATED, None), (NEW_YEAR, month_end(this_year, 13))] {
        found.extend(list.disjoint_occurrences(text).map(|it| reader(it.span.end).finish(it.span.start, last_day)));
    }
    for (at, word) in text.match_indices(['年', '月', '週', '春', '夏', '秋', '冬']) {
        let reader = || reader(at + word.len());
        found.extend(reader().length(at, word).or_else(|| reader().near(at, word)));
    }
    // The month of 来年3月 is no time of its own.
    found.sort_by_key(|period| (period.span.start, std::cmp::Reverse(period.span.end)));
    found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    found
}

fn ends_in_number(text: &str) -> bool {
    number_before(text).is_some()
}

/// The last day of a `month` of `year`, which may be past the twelfth.
fn month_end(year: i16, month: i16) -> Option<Date> {
    let (years, month) = ((month - 1).div_euclid(12), (month - 1).rem_euclid(12) + 1);
    Some(Date::new(year.checked_add(years)?, month as i8, 1).ok()?.last_of_month())
}

/// Reads on from the byte `end`.
struct Reader<'a> {
    text: &'a str,
    end: usize,
    today: Date,
}

impl Reader<'_> {
    fn rest(&self) -> &str {
        &self.text[self.end..]
    }

    /// Goes past the longest of `words` that comes next, with any の before it.
    fn take(&mut self, words: &shingi_core::text::Phrases) -> bool {
        let rest = self.rest().strip_prefix('の').unwrap_or(self.rest());
        let left = words.list().iter().filter_map(|word| rest.strip_prefix(word)).map(str::len).min();
        left.inspect(|left| self.end = self.text.len() - left).is_some()
    }

    /// Goes past a number of at most `most` with its `counter`.
    fn count(&mut self, counter: char, most: i64) -> Option<i16> {
        let rest = self.rest().trim_start_matches(['の', '、']);
        let number = number_after(rest)?;
        let count = number.value.integer().filter(|count| (1..=most).contains(count))?;
        self.end = self.text.len() - rest[number.span.end..].strip_prefix(counter)?.len();
        Some(count as i16)
    }

    fn season(&mut self) -> Option<i16> {
        let rest = self.rest().trim_start_matches('の');
        let (after, month) = SEASONS.iter().find_map(|&(name, month)| Some((rest.strip_prefix(name)?, month)))?;
        self.end = self.text.len() - after.len();
        Some(month)
    }

    fn after_year(mut self, start: usize, year: i16, is_fiscal: bool) -> Period {
        let first = if is_fiscal { 4 } else { 1 };
        if let Some(month) = self.count('月', 12) {
            return self.after_month(start, year, if month < first { month + 12 } else { month });
        }
        let month = match self.season() {
            Some(month) => month,
            None if self.take(START) => first + 2,
            None if self.take(FIRST_HALF) => first + 5,
            None => first + 11,
        };
        self.finish(start, month_end(year, month))
    }

    fn after_month(mut self, start: usize, year: i16, month: i16) -> Period {
        let (last, day) = (month_end(year, month), self.count('日', 31));
        self.take(START);
        let on_day = |day: i16| last?.with().day(day as i8).build().ok();
        self.finish(start, day.and_then(on_day).or(last))
    }

    /// A length of time whose `unit` is at `at`: 3年以内, 2か月後.
    fn length(mut self, at: usize, unit: &str) -> Option<Period> {
        let before = &self.text[..at];
        let (number, months) = match unit {
            "年" => (number_before(before)?, 12),
            "月" => (number_before(before.strip_suffix(['か', 'カ', 'ヵ', 'ヶ', 'ケ', '箇'])?)?, 1),
            _ => return None,
        };
        let count = number.value.integer().filter(|count| (1..=LONGEST_LENGTH).contains(count))? as i16;
        let last_day = month_end(self.today.year(), i16::from(self.today.month()) + count * months);
        self.take(FROM_NOW).then(|| self.finish(number.span.start, last_day))
    }

    /// A month, week or season at `at` that is named without its year: 来月, 6月, この秋.
    fn near(mut self, at: usize, word: &str) -> Option<Period> {
        let (before, year, now) = (&self.text[..at], self.today.year(), i16::from(self.today.month()));
        let steps = [("再来", 2), ("来", 1), ("今", 0), ("この", 0)];
        let step = steps.iter().find_map(|&(lead, step)| Some((before.strip_suffix(lead)?.len(), step)));
        match (word, step) {
            ("年", _) | ("週", None) => None,
            ("月", Some((start, step))) => Some(self.after_month(start, year, now + step)),
            ("月", None) => {
                let number = number_before(before)?;
                let month = number.value.integer().filter(|month| (1..=12).contains(month))? as i16;
                let ahead = (month - now).rem_euclid(12);
                let coming = Reader { ..self }.after_month(number.span.start, year, now + ahead);
                let is_past = ahead > MOST_MONTHS_AHEAD && !coming.span.slice(self.text).contains("まで");
                Some(if is_past { self.after_month(number.span.start, year, now + ahead - 12) } else { coming })
            }
            ("週", Some((start, step))) => {
                let days = 7 * (step as usize + 1) - self.today.weekday().to_monday_one_offset() as usize;
                let sunday = (0..days).try_fold(self.today, |day, _| day.tomorrow()).ok();
                Some(self.finish(start, sunday))
            }
            _ => {
                self.end = at;
                let ahead = (self.season()? - now).rem_euclid(12);
                // 来春 is in the next year, even when this year's is still to come.
                let years = i16::from(step.is_some_and(|(_, step)| step > 0) && now + ahead <= 12);
                let (start, end) = (step.map_or(at, |(start, _)| start), self.end);
                let period = self.finish(start, month_end(year + years, now + ahead));
                // Alone, it may be part of a word: 秋田, 夏休み.
                (step.is_some() || period.span.end > end).then_some(period)
            }
        }
    }

    fn finish(mut self, start: usize, last_day: Option<Date>) -> Period {
        self.take(WHOLE);
        self.take(ABOUT);
        let is_open = self.take(ONWARDS);
        let is_limit = self.take(LIMITS);
        Period { span: Span::new(start, self.end), last_day: last_day.filter(|_| !is_open), is_limit }
    }
}
