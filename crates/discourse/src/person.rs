//! People and offices, as users, newsletters and minutes name them.

use shingi_core::text::fold_name;
use shingi_core::{SpeakerRole, Speech};

use crate::lists::governments::KINDS_OF_GOVERNMENT;
use crate::lists::people::{HONORIFICS, MEMBER_TITLES, OFFICES, OTHER_WORDS};

/// The [`Person::likeness`] from which a name, and not only a title, fits.
const NAMED: u8 = 3;

/// A person as a user or a newsletter names them: `甲野一郎（みどりの会）`, `甲野副知事`, `スポ振局長`.
pub struct Person(String);

impl Person {
    /// Reads a name, a title, or both.
    pub fn new(written: &str) -> Self {
        let plain = fold_name(written);
        let name = plain.split('(').next().filter(|name| !name.is_empty()).unwrap_or(&plain);
        Self(name.to_owned())
    }

    /// How well the speaker of `speech` fits: 0 for not at all, and more for a closer fit.
    pub fn likeness(&self, speech: &Speech) -> u8 {
        let field = |value: &Option<String>| fold_name(value.as_deref().unwrap_or_default());
        let (name, title) = (field(&speech.speaker), field(&speech.title));
        let wanted = self.0.as_str();
        let bare = MEMBER_TITLES.strip_suffix(wanted).or_else(|| HONORIFICS.strip_suffix(wanted)).unwrap_or(wanted);
        let is_named =
            |part: &str| !part.is_empty() && !name.is_empty() && (name.starts_with(part) || part.starts_with(&name));
        if bare.is_empty() {
            0
        } else if bare == name || wanted == title {
            NAMED + 1
        } else if is_named(bare) || !title.is_empty() && wanted.strip_suffix(&title).is_some_and(is_named) {
            NAMED
        } else if title.ends_with(wanted) && !title.ends_with(&format!("副{wanted}"))
            || wanted.chars().count() > 2 && (title.contains(wanted) || name.contains(bare))
        {
            2
        } else {
            u8::from(wanted.chars().count() > 3 && abbreviates(wanted, &title))
        }
    }
}

/// Whether `long` has all the characters of `short`, in order: 文科省 and 文部科学省.
pub fn abbreviates(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|c| rest.any(|other| other == c))
}

/// Whether `phrase` has the form of a person's name or office.
pub fn is_person(phrase: &str) -> bool {
    !OTHER_WORDS.ends(phrase) && [MEMBER_TITLES, HONORIFICS, OFFICES].iter().any(|titles| titles.ends(phrase))
}

/// What tells the speaker of `speech` from the others of its meeting.
pub fn speaker_key(speech: &Speech) -> Option<&str> {
    speech.speaker.as_deref().or(speech.title.as_deref())
}

/// How to name the speaker of `speech` to a reader: `甲野一郎（町長）`.
pub fn speaker_label(speech: &Speech) -> Option<String> {
    match (&speech.speaker, &speech.title) {
        (Some(name), Some(title)) if name != title => Some(format!("{name}（{title}）")),
        _ => speaker_key(speech).map(str::to_owned),
    }
}

/// Whether `person`, as in 甲野町長, 甲野一郎氏 or 教育長, is the speaker of `speech`. `government`
/// is the name that may stand before an office, as in みどり野町長.
pub fn is_speaker(person: &str, speech: &Speech, government: &str) -> bool {
    let is_named = |name: &str| Person::new(name).likeness(speech) >= NAMED;
    let place = KINDS_OF_GOVERNMENT.strip_suffix(government).unwrap_or(government);
    let fits = |(before, office): (&str, &str)| {
        let is_local = ["", place, government].contains(&before) || KINDS_OF_GOVERNMENT.has(before);
        let holds = holds(office, speech);
        let may_hold = holds || speech.title.as_deref().is_none_or(str::is_empty) && is_person(office);
        // In 甲野みどり野町長 the place stands between the name and the office.
        let name = before.strip_suffix(place).unwrap_or(before);
        is_local && holds || may_hold && !name.is_empty() && (is_named(before) || is_named(name))
    };
    is_named(person) || person.char_indices().map(|(at, _)| person.split_at(at)).any(fits)
}

/// Whether the speaker of `speech` holds `office`, or has that rank.
fn holds(office: &str, speech: &Speech) -> bool {
    let title = speech.title.as_deref().unwrap_or_default();
    let is_rank = MEMBER_TITLES.has(office) && speech.role != SpeakerRole::Official
        || office.ends_with("参考人") && speech.role != SpeakerRole::Member;
    let office = match office.strip_suffix('相') {
        Some("首") => "総理".to_owned(),
        Some(ministry) => format!("{ministry}大臣"),
        None => office.to_owned(),
    };
    let fits = || {
        title.contains(&office)
            || Person::new(&office).likeness(speech) > 0
            || office.ends_with("大臣") && abbreviates(&office, title)
    };
    is_rank
        || is_person(&office) && office.chars().count() > 1 && office.contains('副') == title.contains('副') && fits()
}
