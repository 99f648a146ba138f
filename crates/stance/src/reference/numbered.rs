//! Bills cited by number, with the titles that follow.

use itertools::Itertools;
use shingi_core::Span;
use shingi_core::numeral::parse_integer;
use shingi_core::text::{Script, fits, head, tail};

use crate::bill::Bill;
use crate::lists::bills::{BEFORE_NO_TITLE, JOINTS, NUMBERED_THINGS, PROSE};
use crate::lists::references::{AGENDA_RANGE, CITATION, ODD_TITLE, RANGE, TITLE_END};

/// The most characters between two references of one list.
pub(super) const LONGEST_JOINT: usize = 20;
/// In characters.
const TITLE_LENGTHS: std::ops::RangeInclusive<usize> = 4..=130;
/// The most bills in a range.
const LONGEST_RANGE: u32 = 300;

/// Bills cited together: one, `議案第3、4号` or a range.
#[derive(Clone, Debug)]
pub(crate) struct Citation {
    pub span: Span,
    pub bills: Vec<Bill>,
    /// It is a range whose inner bills cannot be told.
    pub has_gaps: bool,
}

/// The citations in folded `text`. A bare 第4号 continues the series before it, or else is one of the `known` bills.
pub(crate) fn citations(text: &str, known: &[Bill]) -> Vec<Citation> {
    let mut found: Vec<Citation> = Vec::new();
    if !text.contains('号') {
        return found;
    }
    for parts in CITATION.captures_iter(text) {
        let mut span = Span::new(parts.get_match().start(), parts.get_match().end());
        let part = |name: &str| parts.name(name).map(|part| part.as_str());
        let previous = found.last().filter(|last| last.span.end <= span.start);
        let gap = previous.map(|last| &text[last.span.end..span.start]).filter(|gap| fits(gap, LONGEST_JOINT));
        let ends_word = text[..span.start].ends_with(|c| Script::of(c) == Script::Kanji);
        let series = match (part("series"), part("short").filter(|_| !ends_word), part("after")) {
            (Some(series), _, after) => full_series(series, after, part("year").and_then(number)),
            (None, Some(short), _) if !short.contains(['甲', '乙']) && !short.ends_with(['市', '県']) => {
                short.to_owned()
            }
            (None, Some(short), after) => format!("{}{short}", after.unwrap_or_default()),
            (None, None, Some(after)) => after.to_owned(),
            (None, None, None) => {
                let called =
                    known.iter().filter(|bill| bill.number == part("number").and_then(number)).exactly_one().ok();
                match previous.and_then(|last| last.bills.last()).or(called) {
                    Some(last) if is_bare_citation(text, span, gap) => last.series.clone(),
                    _ => continue,
                }
            }
        };
        let Some(last) = part("number").and_then(number) else { continue };
        let listed = part("more").unwrap_or_default().split(['、', '・', ',', '第']).filter_map(number);
        let mut bills: Vec<Bill> = listed.chain([last]).map(|number| Bill::numbered(&series, number)).collect();
        if let (Some(branch), [bill]) = (part("branch").and_then(number), &mut bills[..]) {
            bill.label = format!("{series}第{branch}-{last}号");
        }
        if let (Some((title, length)), Some(bill)) = (title(&text[span.end..]), bills.last_mut()) {
            bill.title = Some(title.to_owned());
            span.end += length;
        }
        match (found.last_mut(), gap) {
            (Some(first), _) if first.span.end > span.start => {}
            (Some(first), Some(gap)) if RANGE.is_match(gap) => first.extend_to(span, bills, true),
            // Agenda items need not follow the bills' numbers.
            (Some(first), Some(gap)) if AGENDA_RANGE.is_match(gap) => {
                let items = agenda_item(&text[..first.span.start]).zip(agenda_item(&text[..span.start]));
                let step = first.bills[0].number.and_then(|start| last.checked_sub(start));
                first.extend_to(span, bills, items.is_some_and(|(from, to)| to.checked_sub(from) == step));
            }
            _ => found.push(Citation { span, bills, has_gaps: false }),
        }
    }
    found
}

impl Citation {
    fn extend_to(&mut self, span: Span, end: Vec<Bill>, is_consecutive: bool) {
        let (first, last) = (&self.bills[self.bills.len() - 1], &end[0]);
        let inner = first.number.unwrap_or(0).saturating_add(1)..last.number.unwrap_or(0);
        let is_plain = first.series == last.series && !last.label.contains('-');
        if is_consecutive && is_plain && inner.end.checked_sub(inner.start).is_some_and(|count| count <= LONGEST_RANGE)
        {
            self.bills.extend(inner.map(|number| Bill::numbered(&last.series, number)));
        } else {
            self.has_gaps = true;
        }
        self.bills.extend(end);
        self.span.end = span.end;
    }
}

fn number(digits: &str) -> Option<u32> {
    parse_integer(digits)?.try_into().ok()
}

fn agenda_item(before: &str) -> Option<u32> {
    number(tail(before, 10).rsplit_once("日程")?.1.trim_matches(['第', '、']))
}

fn full_series(series: &str, after: Option<&str>, year: Option<u32>) -> String {
    let mut series = series.replace('の', "").replace("提案", "提出");
    if series.ends_with("提出") {
        series += after.unwrap_or("議案");
    }
    series + &year.map(|year| year.to_string()).unwrap_or_default()
}

/// Tells the 第4号 of a list from that of 補正予算(第4号), 第1号被保険者 or 国道4号.
fn is_bare_citation(text: &str, span: Span, gap: Option<&str>) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_listed = gap.is_some_and(|gap| {
        RANGE.is_match(gap) || JOINTS.has(gap.trim_end_matches('同').trim_start_matches("について"))
    });
    let starts_phrase = before.is_empty()
        || before.ends_with(['、', '。', '同'])
        || before.ends_with(|c| Script::of(c) == Script::Hiragana);
    let is_numbered_thing = NUMBERED_THINGS.starts(after);
    !is_numbered_thing
        && (is_listed
            || starts_phrase && span.slice(text).starts_with('第') && after.starts_with(['に', 'は', '、', '及', '「']))
}

/// The title at the start of `rest`, and the bytes up to its end.
fn title(rest: &str) -> Option<(&str, usize)> {
    let body = rest.trim_start_matches(['、', ',', ':', ' ']);
    let body = body.strip_prefix('の').filter(|name| !name.starts_with(['修', '原', '委', '採', '不'])).unwrap_or(body);
    let skipped = rest.len() - body.len();
    let window = head(body, *TITLE_LENGTHS.end());
    if let Some(quoted) = window.strip_prefix('「') {
        let mut depth = 1;
        let end = quoted.find(|c| {
            depth += i32::from(c == '「') - i32::from(c == '」');
            depth == 0
        })?;
        return Some((quoted[..end].trim_end_matches("について"), skipped + end + "「」".len()));
    }
    if BEFORE_NO_TITLE.starts(body) {
        return None;
    }
    let limit = CITATION.captures_iter(window).find(|next| !window[..next.get_match().start()].ends_with(['(', '算']));
    let window = &window[..limit.map_or(window.len(), |next| next.get_match().start())];
    let is_apposed = !rest.starts_with(['の', '中']) && !body.starts_with('同');
    let ends = [TITLE_END.captures(window), ODD_TITLE.captures(window).filter(|_| is_apposed)];
    let title = &window
        [..ends.iter().flatten().filter_map(|parts| Some(parts.name("end").or(parts.name("about"))?.end())).min()?];
    (!PROSE.is_in(title) && TITLE_LENGTHS.contains(&title.chars().count())).then_some((title, skipped + title.len()))
}
