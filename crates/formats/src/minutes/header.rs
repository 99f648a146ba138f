//! The assembly, name and date of a meeting, from what is printed above it.

use shingi_core::text::Script;
use shingi_core::{Government, Meeting, date};

use super::label::compact;
use super::title::contains_any;

const SITTINGS: &str =
    "定例会 臨時会 委員会 本会議 定例議会 定例会議 緊急議会 臨時議会 分科会 協議会 審査会 月議会 月会議";

/// Fills in what `meeting` lacks from its front matter.
pub(super) fn describe(meeting: &mut Meeting, front: &[&str]) {
    let lines: Vec<String> = front.iter().take(400).filter(|line| line.len() < 400).map(|line| compact(line)).collect();
    let field = |keys: &[&str]| {
        lines.iter().find_map(|line| {
            let line = line.trim_start_matches(|c| matches!(Script::of(c), Script::Digit | Script::Other));
            keys.iter().find_map(|key| line.strip_prefix(key)).map(|value| value.trim_start_matches(['：', ':']))
        })
    };
    if meeting.date.is_none() {
        let stated = field(&["開催日時", "開催年月日", "開催日", "開会日", "期日", "日時"]).and_then(date::parse_date);
        let printed = || lines.iter().find_map(|line| date::dates(line).first().map(|&(_, date)| date));
        meeting.date = stated.or_else(printed);
    }
    if meeting.name.is_none() {
        let is_name = |line: &&String| contains_any(line, SITTINGS) && !contains_any(line, "。 委員長 事務局 ○ ◯");
        let name = field(&["会議名"]).or_else(|| lines.iter().take(30).find(is_name).map(String::as_str));
        meeting.name = name.map(tidy_name).filter(|name| !name.is_empty());
    }
    if meeting.assembly.is_none() {
        meeting.assembly = lines.iter().find_map(|line| assembly_in(line));
    }
}

/// A meeting's name without the words that only say it is a record.
pub(super) fn tidy_name(title: &str) -> String {
    let name = compact(title);
    let name = name.trim_start_matches(['：', ':']).trim_end_matches("本文");
    match name.strip_suffix("本会議録") {
        Some(sitting) => sitting.to_owned(),
        None => name.trim_end_matches("会議録").trim_end_matches("議事録").trim_end_matches("記録").to_owned(),
    }
}

/// The first assembly that `text` names: `みどり野町議会`, `京都市会`, `参議院`.
pub(super) fn assembly_in(text: &str) -> Option<String> {
    let local = text.match_indices('会').find_map(|(at, _)| {
        let government = text[..at].strip_suffix('議').or_else(|| text[..at].ends_with('市').then(|| &text[..at]))?;
        if !government.ends_with(['都', '道', '府', '県', '市', '区', '町', '村']) || text[at..].starts_with("会計")
        {
            return None;
        }
        let is_letter = |c| matches!(Script::of(c), Script::Kanji | Script::Hiragana | Script::Katakana);
        let run = &government[government.trim_end_matches(is_letter).len()..];
        let lead = [
            "回",
            "年度",
            "年",
            "月",
            "定例会",
            "定例",
            "臨時会",
            "臨時",
            "から",
            "ただいま",
            "これより",
            "これをもって",
        ];
        let start = lead.iter().filter_map(|word| run.rfind(word).map(|at| at + word.len())).max().unwrap_or(0);
        let name = &run[start..];
        let is_place = (2..=9).contains(&name.chars().count())
            && !matches!(name, "本市" | "本町" | "本区" | "本県" | "当市" | "本村");
        is_place.then(|| text[government.len() - name.len()..at + '会'.len_utf8()].to_owned())
    });
    local.or_else(|| {
        ["衆議院", "参議院"]
            .into_iter()
            .find(|house| text.starts_with(house) || text.contains(&format!("国会{house}")))
            .map(str::to_owned)
    })
}

/// The government that `assembly` belongs to.
pub(super) fn government_of(assembly: &str) -> Government {
    if ["衆議院", "参議院", "両院", "国会"].iter().any(|house| assembly.starts_with(house)) {
        return Government::national();
    }
    let name = assembly.strip_suffix("議会").or_else(|| assembly.strip_suffix('会')).unwrap_or(assembly);
    let is_government = name.ends_with(['都', '道', '府', '県', '市', '区', '町', '村']);
    Government { code: None, name: is_government.then(|| name.to_owned()) }
}
