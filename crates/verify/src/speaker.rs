//! Whether the person that a claim names is the one who spoke.

use shingi_core::text::Phrases;
use shingi_core::{SpeakerRole, Speech, phrases};
use shingi_dialogue::Person;

use crate::compare::abbreviates;

/// What any member may be called, whatever the minutes print.
const MEMBER_TITLES: &Phrases = phrases!("議員 委員 市議 区議 町議 村議 県議 都議");
pub(crate) const KINDS_OF_GOVERNMENT: [char; 8] = ['都', '道', '府', '県', '市', '区', '町', '村'];
const HONORIFICS: &Phrases = phrases!("氏 さん 君 先生");
/// How the titles of office end.
const OFFICES: &Phrases = phrases!("長 大臣 知事 参考人 総理 首相 相 監 官 証人 管理者 理事 総裁");

/// Whether `phrase` has the form of a person's name or office.
pub(crate) fn is_person(phrase: &str) -> bool {
    let is_other_word = phrases!("延長 成長 身長 全長 真相 様相 特長 伸長").ends(phrase);
    !is_other_word && [MEMBER_TITLES, HONORIFICS, OFFICES].iter().any(|titles| titles.ends(phrase))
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
    let title = speech.title.as_deref().unwrap_or_default();
    let is_rank = |office: &str| {
        MEMBER_TITLES.has(office) && speech.role != SpeakerRole::Official
            || office.ends_with("参考人") && speech.role != SpeakerRole::Member
    };
    let holds = |office: &str| {
        let office = match office.strip_suffix('相') {
            Some("首") => "総理".to_owned(),
            Some(ministry) => format!("{ministry}大臣"),
            None => office.to_owned(),
        };
        let fits = title.contains(&office)
            || Person::new(&office).likeness(speech) > 0
            || office.ends_with("大臣") && abbreviates(&office, title);
        is_person(&office) && office.chars().nth(1).is_some() && office.contains('副') == title.contains('副') && fits
    };
    let place = government.strip_suffix(KINDS_OF_GOVERNMENT).unwrap_or(government);
    let mut splits = person.char_indices().map(|(at, _)| person.split_at(at));
    Person::new(person).likeness(speech) >= 3
        || splits.any(|(before, office)| {
            let is_local =
                [place, government].contains(&before) || before.strip_prefix(KINDS_OF_GOVERNMENT) == Some("");
            let is_named = || Person::new(before).likeness(speech) >= 3;
            (before.is_empty() || is_local) && (holds(office) || is_rank(office))
                || (holds(office) || is_rank(office) || title.is_empty() && is_person(office))
                    && !before.is_empty()
                    && is_named()
        })
}
