//! Bills cited by number, with the titles that follow.

use itertools::Itertools;
use shingi_core::numeral::parse_integer;
use shingi_core::text::{Phrases, Script, head, tail};
use shingi_core::{Span, phrases};

use super::{LONGEST_JOINT, NUMBER};
use crate::{Bill, Pattern, pattern, span_of};

const LONGEST_TITLE: usize = 130;
const LONGEST_RANGE: u32 = 300;
/// No title starts with one of these.
const NOT_A_TITLE: &Phrases = phrases!(
    "に は を も が で と の へ から より まで ないし 及び および 並びに 外 ほか 以上 以外 日程 これ この"
    "そして その また"
);

const SERIES: &str = "(?:議員|委員会)(?:提出|提案|発議)の?(?:議案|意見書案?|決議案?)?|議会議案|議員案|議提(?:議案)?|発議案?|発委|発案|\
    意見書?案|意見書|決議案?|請願|陳情|認定|承認|同意案?|諮問|報告|動議|予算案|条例案|議案[甲乙]?";
/// These are a series only before 第, and not as the end of a longer word.
const SHORT_SERIES: &str = "[県市区町村和定]?[議請陳意決発認報諮承]{1,2}|定県|[甲乙市県]";

static CITATION: Pattern = pattern!(
    "(?:(?<series>",
    SERIES,
    ")(?:(?<year>",
    NUMBER,
    ")(?:年第?|第)|(?:受理番号|受理)?第?)(?<more>(?:",
    NUMBER,
    "[、・,]第?)*)",
    "|(?<short>",
    SHORT_SERIES,
    ")第|第)?(?:(?<branch>",
    NUMBER,
    ")[-−ー])?(?<number>",
    NUMBER,
    ")号(?<after>議案|発議案?|請願|陳情|意見書案|決議案)?",
);
static TITLE_END: Pattern = pattern!(
    r"(?<end>(?:条例|予算|決算|意見書|決議|法律|規約|計画)(?:案|議案)?(?:\([^()]*\))?|改正|制定|廃止|認定|請願書?|陳情書?|締結|契約|指定|変更|承認|同意|",
    r"選任|任命|提出|取得|処分|協議|策定|の件|ること|[^号]\))(?:について|につき|に対[しす]|への|に[はも、賛反]|は|、|。|及び|および|並びに|ならびに|から|まで|",
    "[外他]|ほか|を(?:初|はじ|始|議題|一括|除)|と[、議第]|の(?:以上|計|[0-9一二三四五六七八九十]+[件議]|討論|賛成|反対|原案|修正案|不?採択|うち|委員)|$)",
);
/// Whatever it ends in, a phrase before について is a title too, and so is a plain noun phrase.
static ODD_TITLE: Pattern = pattern!(
    "^(?:(?<end>[^、。にはをが]+?[^ぁ-ん、。])(?:に対し|に[賛反]|(?:、|及び|並びに)$)|(?<about>[^。]+?)につ(?:いて|き))"
);
static RANGE: Pattern = pattern!("^(?:について)?、?(?:から|より|ないし|乃至|[~〜-])、?同?$");
static AGENDA_RANGE: Pattern = pattern!("^(?:について)?、?(?:から|ないし|[~〜])、?日程第?", NUMBER, "、?$");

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
        let mut span = span_of(parts.get_match());
        let part = |name: &str| parts.name(name).map(|part| part.as_str());
        let previous = found.last().filter(|last| last.span.end <= span.start);
        let gap = previous.map(|last| &text[last.span.end..span.start]).filter(|gap| gap.len() < LONGEST_JOINT);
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
        RANGE.is_match(gap)
            || ["、", "・", ",", "及び", "および", "並びに", "と"]
                .contains(&gap.trim_end_matches('同').trim_start_matches("について"))
    });
    let starts_phrase = before.is_empty()
        || before.ends_with(['、', '。', '同'])
        || before.ends_with(|c| Script::of(c) == Script::Hiragana);
    let is_numbered_thing = phrases!("被保険 線 認定 保険").starts(after);
    !is_numbered_thing
        && (is_listed
            || starts_phrase && span.slice(text).starts_with('第') && after.starts_with(['に', 'は', '、', '及', '「']))
}

/// The title at the start of `rest`, and the bytes up to its end.
fn title(rest: &str) -> Option<(&str, usize)> {
    let body = rest.trim_start_matches(['、', ',', ':', ' ']);
    let body = body.strip_prefix('の').filter(|name| !name.starts_with(['修', '原', '委', '採', '不'])).unwrap_or(body);
    let skipped = rest.len() - body.len();
    let window = head(body, LONGEST_TITLE);
    if let Some(quoted) = window.strip_prefix('「') {
        let mut depth = 1;
        let end = quoted.find(|c| {
            depth += i32::from(c == '「') - i32::from(c == '」');
            depth == 0
        })?;
        return Some((quoted[..end].trim_end_matches("について"), skipped + end + "「」".len()));
    }
    if NOT_A_TITLE.starts(body) {
        return None;
    }
    let limit = CITATION.captures_iter(window).find(|next| !window[..next.get_match().start()].ends_with(['(', '算']));
    let window = &window[..limit.map_or(window.len(), |next| next.get_match().start())];
    let is_apposed = !rest.starts_with(['の', '中']) && !body.starts_with('同');
    let ends = [TITLE_END.captures(window), ODD_TITLE.captures(window).filter(|_| is_apposed)];
    let title = &window
        [..ends.iter().flatten().filter_map(|parts| Some(parts.name("end").or(parts.name("about"))?.end())).min()?];
    let is_prose = phrases!("。 は、 ます です 立場 討論 の議案 に賛成 について、 については 私は").is_in(title);
    (!is_prose && title.chars().count() > 3).then_some((title, skipped + title.len()))
}
