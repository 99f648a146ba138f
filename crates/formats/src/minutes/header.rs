//! The assembly, name and date of a meeting, from what is printed above it.

use shingi_core::text::{self, Script};
use shingi_core::{Date, Government, Meeting, phrases};

use super::day;
use super::front::{SITTINGS, field};
use super::words::compact;

const KINDS_OF_GOVERNMENT: [char; 8] = ['都', '道', '府', '県', '市', '区', '町', '村'];
/// Front matter is read for this many lines.
const FRONT_LINES: usize = 400;
/// A line of more bytes is prose.
const LONGEST_LINE: usize = 400;
/// The meeting's name stands within this many lines.
const NAME_LINES: usize = 30;

/// Fills in what `meeting` lacks from its front matter.
pub(super) fn describe(meeting: &mut Meeting, front: &[&str]) {
    let lines = compacted(front);
    meeting.date = meeting.date.or_else(|| day::of_front(&lines));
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
        let mut named = lines.iter().filter_map(|line| assembly_in(line));
        let first = named.next();
        // Two cities may share a name, which a later line gives with its prefecture.
        let placed = |first: String| {
            let is_known = |assembly: &str| government_of(assembly).code.is_some();
            let fuller = |other: &String| other.ends_with(&first) && is_known(other);
            (!is_known(&first)).then(|| named.find(fuller)).flatten().unwrap_or(first)
        };
        meeting.assembly = first.map(placed).or_else(budgeted);
    }
}

fn compacted(front: &[&str]) -> Vec<String> {
    front.iter().take(FRONT_LINES).filter(|line| line.len() < LONGEST_LINE).map(|line| compact(line)).collect()
}

/// The day that the front matter of a later sitting in one volume gives.
pub(super) fn next_day(front: &[&str], previous: Option<Date>) -> Option<Date> {
    day::following(&compacted(front), previous)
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
        let is_union = is_council && Government::is_union(government);
        if !(government.ends_with(KINDS_OF_GOVERNMENT) || is_union) || text[at..].starts_with("会計") {
            return None;
        }
        let is_letter = |c| {
            matches!(Script::of(c), Script::Kanji | Script::Hiragana | Script::Katakana)
                || text::is_variation_selector(c)
                || c == '〓'
                || (is_union && c == '・')
        };
        let run = &government[government.trim_end_matches(is_letter).len()..];
        let leads = ["回", "年度", "年", "月", "定例会", "定例", "臨時会", "臨時", "場所", "会議録", "議会"];
        let start = leads
            .iter()
            .filter_map(|word| run.rfind(word).map(|at| at + word.len()))
            .filter(|&end| run[end..].chars().count() > 1)
            .max();
        let named = &run[start.unwrap_or(0)..];
        if is_union {
            return Government::is_union(named).then(|| format!("{named}議会"));
        }
        let mut tails = named
            .char_indices()
            .map(|(at, _)| &named[at..])
            .filter(|tail| tail.len() == named.len() || tail.chars().count() > 2);
        let official = tails.find(|tail| Government::is_official(&without_selectors(tail)));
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
pub fn government_of(assembly: &str) -> Government {
    if phrases!("衆議院 参議院 両院 国会").starts(assembly) {
        return Government::national();
    }
    let name = assembly.strip_suffix("議会").or_else(|| assembly.strip_suffix('会')).unwrap_or(assembly);
    let is_government = name.ends_with(KINDS_OF_GOVERNMENT) || Government::is_union(name);
    if is_government { Government::named(&without_selectors(name)) } else { Government::default() }
}

fn without_selectors(name: &str) -> String {
    name.replace(text::is_variation_selector, "")
}
