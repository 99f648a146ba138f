//! Whether the person that a claim names is the one who spoke.

use shingi_core::text::fold;
use shingi_core::{SpeakerRole, Speech};

use crate::compare::abbreviates;

/// What any member may be called, whatever the minutes print.
const MEMBER_TITLES: [&str; 8] = ["議員", "委員", "市議", "区議", "町議", "村議", "県議", "都議"];
const HONORIFICS: [&str; 4] = ["氏", "さん", "君", "先生"];
/// How the titles of office end.
const OFFICES: [&str; 13] =
    ["長", "大臣", "知事", "参考人", "総理", "首相", "相", "監", "官", "証人", "管理者", "理事", "総裁"];

/// Whether `phrase` has the form of a person's name or office.
pub(crate) fn is_person(phrase: &str) -> bool {
    let is_other_word =
        ["延長", "成長", "身長", "全長", "真相", "様相", "特長", "伸長"].iter().any(|word| phrase.ends_with(word));
    !is_other_word && MEMBER_TITLES.iter().chain(&HONORIFICS).chain(&OFFICES).any(|title| phrase.ends_with(title))
}

/// How the minutes name the speaker of `speech`.
pub(crate) fn label(speech: &Speech) -> Option<String> {
    match (&speech.speaker, &speech.title) {
        (Some(name), Some(title)) if name != title => Some(format!("{name}（{title}）")),
        (name, title) => name.clone().or_else(|| title.clone()),
    }
}

/// Whether `person`, as in 甲野町長, 甲野一郎氏 or 教育長, is the speaker of `speech`. `government`
/// is the name that may stand before an office, as in みどり野町長.
pub(crate) fn is_speaker(person: &str, speech: &Speech, government: &str) -> bool {
    let [name, title] = [&speech.speaker, &speech.title].map(|field| fold(field.as_deref().unwrap_or_default()));
    let shared: usize = person.chars().zip(name.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let is_address = |rest: &str| rest.is_empty() || MEMBER_TITLES.contains(&rest) || HONORIFICS.contains(&rest);
    // A surname may run on into the title, as 市川 does in 市川市長.
    let by_name = person[..shared].char_indices().map(|(at, c)| at + c.len_utf8()).any(|end| {
        let rest = &person[end..];
        let is_whole = end == name.len() || end > '甲'.len_utf8();
        is_address(rest) && (is_whole || !rest.is_empty())
            || holds_office(rest, &title)
            || is_whole
                && is_person(rest)
                && (title.is_empty() || !is_head(rest) || is_head(&title) && rest.len() > title.len())
    });
    let stem = government.trim_end_matches(['都', '道', '府', '県', '市', '区', '町', '村']);
    let offices = [
        Some(person),
        person.strip_prefix(stem),
        person.strip_prefix(government),
        person.strip_prefix(['都', '道', '府', '県', '市', '区', '町', '村']),
    ];
    let is_any_member = MEMBER_TITLES.contains(&person) && speech.role != SpeakerRole::Official;
    // Some minutes give the surname and the office, and a claim the full name.
    let by_surname = !name.is_empty() && shared == name.len() && is_person(person);
    by_name
        || by_surname
        || is_any_member
        || offices.into_iter().flatten().any(|office| holds_office(office, &title) || holds_office(office, &name))
}

/// Whether it is an office that one person holds and every reader knows.
fn is_head(title: &str) -> bool {
    ["知事", "市長", "区長", "町長", "村長", "教育長"].iter().any(|head| title.ends_with(head))
}

fn holds_office(office: &str, title: &str) -> bool {
    let office = if office == "首相" { "総理" } else { office };
    let office = office.strip_suffix('相').map_or(office.to_owned(), |ministry| format!("{ministry}大臣"));
    is_person(&office)
        && office.contains('副') == title.contains('副')
        && office.chars().count() > 1
        && (title.contains(&office) || abbreviates(&office, title) && !is_head(&office))
}
