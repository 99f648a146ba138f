//! The assembly, name and date of a meeting, from what is printed above it.

use shingi_core::text::{self, Phrases, Script};
use shingi_core::{Date, Government, Meeting, date, phrases};

use super::words::{compact, is_digit};

const SITTINGS: &Phrases =
    phrases!("定例会 臨時会 委員会 本会議 定例議会 緊急議会 臨時議会 分科会 協議会 審査会 月議会 月会議");
const KINDS_OF_GOVERNMENT: [char; 8] = ['都', '道', '府', '県', '市', '区', '町', '村'];
/// Front matter is read for this many lines.
const FRONT_LINES: usize = 400;
/// A line of more bytes is prose.
const LONGEST_LINE: usize = 400;
/// A title that holds the date stands within this many lines.
const TITLE_LINES: usize = 10;
/// The meeting's name stands within this many lines.
const NAME_LINES: usize = 30;

/// Fills in what `meeting` lacks from its front matter.
pub(super) fn describe(meeting: &mut Meeting, front: &[&str]) {
    let lines = compacted(front);
    let printed = || lines.iter().find_map(|line| date::dates(line).first().map(|&(_, date)| date));
    meeting.date = meeting
        .date
        .or_else(|| sitting_day(front))
        .or_else(|| lines.iter().take(TITLE_LINES).find_map(|line| split_date(line)))
        .or_else(printed);
    if meeting.name.is_none() {
        let is_name = |line: &&String| {
            SITTINGS.is_in(line) && !phrases!("。 委員長 事務局 ○ ◯ 委員会室 日程第 について").is_in(line)
        };
        let names = || lines.iter().take(NAME_LINES).filter(is_name);
        let titled = || names().find(|line| line.contains('年')).or_else(|| names().next());
        let part = |line: &String| line.split(['|', '｜']).find(|part| SITTINGS.is_in(part)).map(tidy_name);
        meeting.name =
            field(&lines, &["会議名"]).map(tidy_name).or_else(|| part(titled()?)).filter(|name| !name.is_empty());
    }
    if meeting.assembly.is_none() {
        let budgeted = || lines.iter().find_map(|line| assembly_of_budget(line));
        meeting.assembly = lines.iter().find_map(|line| assembly_in(line)).or_else(budgeted);
    }
}

fn compacted(front: &[&str]) -> Vec<String> {
    front.iter().take(FRONT_LINES).filter(|line| line.len() < LONGEST_LINE).map(|line| compact(line)).collect()
}

/// The value on the first line that opens with one of `keys`, past any number or mark.
fn field<'a>(lines: &'a [String], keys: &[&str]) -> Option<&'a str> {
    lines.iter().find_map(|line| {
        let line = line.trim_start_matches(|c| matches!(Script::of(c), Script::Digit | Script::Other));
        keys.iter().find_map(|key| line.strip_prefix(key)).map(|value| value.trim_start_matches(['：', ':']))
    })
}

/// The day that front matter gives as the sitting's: in a field, with its day of the week, or beside 開議.
pub(super) fn sitting_day(front: &[&str]) -> Option<Date> {
    let lines = compacted(front);
    let with_weekday = |line: &String| {
        let is_weekday = |after: &str| {
            after
                .trim_start_matches('（')
                .strip_prefix(['月', '火', '水', '木', '金', '土', '日'])
                .is_some_and(|rest| rest.starts_with(['曜', '）']))
        };
        date::dates(line).into_iter().find(|(span, _)| is_weekday(&line[span.end..])).map(|(_, date)| date)
    };
    let stated = field(&lines, &["開催日時", "開催年月日", "開催日", "会議日", "開議日時", "期日", "日時"]);
    stated
        .and_then(date::parse_date)
        .or_else(|| lines.iter().filter(|line| !phrases!("。 招集 告示").is_in(line)).find_map(with_weekday))
        // A town's form gives the day on which the session was convened, and then this day's.
        .or_else(|| {
            lines
                .iter()
                .filter(|line| line.contains("開議") && !line.contains('。'))
                .find_map(|line| date::parse_date(line))
        })
}

/// The date of a title such as `令和6年3月定例会－03月05日－02号` or `定例会（第2号）本文2024-03-05`.
fn split_date(line: &str) -> Option<Date> {
    if !SITTINGS.is_in(line) {
        return None;
    }
    let numeric = line
        .split(|c: char| !c.is_ascii_digit() && !"-./".contains(c))
        .filter(|part| part.len() >= 8)
        .find_map(date::parse_date);
    numeric.or_else(|| {
        let year = *date::years(line, None).first()?;
        let (_, month, day) = line
            .match_indices('月')
            .find_map(|(at, _)| date::month_and_day(&line[line[..at].trim_end_matches(is_digit).len()..]))?;
        if year.fiscal { date::FiscalYear(year.year).date(month, day) } else { Date::new(year.year, month, day).ok() }
    })
}

/// The meeting that `speech` declares open or closed.
pub(super) fn declared(speech: &str) -> Option<&str> {
    let speech = text::head(speech, 300);
    let at = ["を開会", "を閉会", "の開会", "を開き", "を再開"].iter().find_map(|verb| speech.find(verb))?;
    let clause = speech[..at].rsplit(['。', '、', '，', '\n']).next()?;
    let leads = ["から", "より", "もって", "もちまして", "にて", "以上で", "これで", "本日の", "ただいま"];
    let start = leads.iter().filter_map(|lead| clause.rfind(lead).map(|at| at + lead.len())).max().unwrap_or(0);
    let name = clause[start..].trim();
    (SITTINGS.is_in(name) && !SITTINGS.has(name) && !name.starts_with('本')).then_some(name)
}

/// A meeting's name without the words that only say it is a record.
pub(super) fn tidy_name(title: &str) -> String {
    let words: Vec<&str> = title.trim_start_matches(['：', ':']).split_whitespace().collect();
    let name = words.concat().replace("会会議録（", "会（");
    let name = name.split_once("本文").map_or(&*name, |(name, _)| name);
    phrases!("本会議録 会議録 議事録 速記録 記録").strip_suffix(name).unwrap_or(name).to_owned()
}

/// The first assembly that `text` names: `みどり野町議会`, `京都市会`, `参議院`.
pub(super) fn assembly_in(text: &str) -> Option<String> {
    let local = text.match_indices('会').find_map(|(at, _)| {
        let is_council = text[..at].ends_with('議');
        let government = if is_council { &text[..at - '議'.len_utf8()] } else { &text[..at] };
        if !government.ends_with(KINDS_OF_GOVERNMENT) || text[at..].starts_with("会計") {
            return None;
        }
        let is_letter = |c| matches!(Script::of(c), Script::Kanji | Script::Hiragana | Script::Katakana);
        let run = &government[government.trim_end_matches(is_letter).len()..];
        let leads = ["回", "年度", "年", "月", "定例会", "定例", "臨時会", "臨時", "場所", "会議録", "議会"];
        let start = leads
            .iter()
            .filter_map(|word| run.rfind(word).map(|at| at + word.len()))
            .filter(|&end| run[end..].chars().count() > 1)
            .max();
        let named = &run[start.unwrap_or(0)..];
        let mut tails = named
            .char_indices()
            .map(|(at, _)| &named[at..])
            .filter(|tail| tail.len() == named.len() || tail.chars().count() > 2);
        let official = tails.find(|tail| Government::is_official(tail));
        // Only cities say 市会, and a name that the table lacks must look like a place.
        let is_place = is_council
            && (2..=9).contains(&named.chars().count())
            && !phrases!("本市 本町 本区 本県 本村 当市").has(named)
            && !phrases!("の市 の町 の区 町村").ends(named);
        let name = official.filter(|name| is_council || name.ends_with('市')).or(is_place.then_some(named))?;
        Some(text[government.len() - name.len()..at + '会'.len_utf8()].to_owned())
    });
    let is_house = |house: &&str| text.starts_with(house) || text.contains(&format!("国会{house}"));
    local.or_else(|| ["衆議院", "参議院"].into_iter().find(is_house).map(str::to_owned))
}

/// The assembly that debates the `令和7年度みどり野町一般会計予算` of an agenda.
fn assembly_of_budget(line: &str) -> Option<String> {
    let (_, government) = line.split_once("一般会計")?.0.rsplit_once("年度")?;
    assembly_in(&format!("{government}議会")).filter(|assembly| assembly.starts_with(government))
}

/// The government that `assembly` belongs to.
pub(super) fn government_of(assembly: &str) -> Government {
    if phrases!("衆議院 参議院 両院 国会").starts(assembly) {
        return Government::national();
    }
    let name = assembly.strip_suffix("議会").or_else(|| assembly.strip_suffix('会')).unwrap_or(assembly);
    if name.ends_with(KINDS_OF_GOVERNMENT) { Government::named(name) } else { Government::default() }
}
