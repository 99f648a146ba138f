//! The government that an assembly belongs to, as its speakers name it.

use shingi_core::{Meeting, SpeakerRole, Speech};

use crate::lists::governments::{KINDS_OF_GOVERNMENT, MINISTRIES, ORGANS, OWN, STATE};
use crate::lists::people::FIRST_PERSON;
use crate::person::abbreviates;

/// The kinds of government that have no other below them.
const MUNICIPALITIES: [&str; 4] = ["市", "区", "町", "村"];

/// The government whose affairs a meeting debates.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnGovernment<'a> {
    /// Empty when the minutes do not say.
    name: &'a str,
    /// 国, or one of [`KINDS_OF_GOVERNMENT`].
    kind: Option<&'a str>,
}

impl<'a> OwnGovernment<'a> {
    /// That of `meeting`. Where the minutes name none, a speaker's title such as 町長 tells its kind.
    pub fn of(meeting: &'a Meeting) -> Self {
        let name = meeting.government.name.as_deref().unwrap_or_default();
        let by_name = KINDS_OF_GOVERNMENT.strip_suffix(name).map(|place| &name[place.len()..]);
        let by_title = |speech: &'a Speech| match speech.title.as_deref()?.trim_start_matches('副') {
            "知事" => Some("県"),
            title if title.ends_with("大臣") => Some("国"),
            title => title.strip_suffix('長').filter(|kind| MUNICIPALITIES.contains(kind)),
        };
        let kind = if meeting.government.is_national() { Some(name) } else { by_name };
        Self { name, kind: kind.or_else(|| meeting.speeches.iter().find_map(by_title)) }
    }

    /// Whether the noun `word` names it or one of its organs: 町, 本町, みどり野町, 町教育委員会. A town's 県 does not.
    /// When even its kind is unknown, 市, 区, 町 and 村 do, and 県 and 国 do not.
    pub fn is_called(&self, word: &str) -> bool {
        if self.kind == Some("国") {
            return STATE.has(word) || MINISTRIES.ends(word) && !is_local_office(word);
        }
        let owner = ORGANS.strip_suffix(word).or_else(|| word.strip_suffix('庁')).unwrap_or(word);
        let is_kind = |kind: &str| self.kind.map_or(MUNICIPALITIES.contains(&kind), |own| own == kind);
        let is_own = |kind: &str| KINDS_OF_GOVERNMENT.has(kind) && self.kind.is_none_or(|own| own == kind);
        ORGANS.has(word)
            || is_kind(owner)
            || OWN.strip_prefix(owner).is_some_and(|kind| is_own(kind) || kind.is_empty() && owner != word)
            || !owner.is_empty() && owner == self.name
    }

    /// Whether the noun `word` means "I" or "we" in `speech`. A member's 町 is the one who is asked, and does not;
    /// nor does the name of another ministry than the speaker's.
    pub fn is_we(&self, word: &str, speech: &Speech) -> bool {
        let is_other_ministry = MINISTRIES.strip_suffix(word).is_some_and(|ministry| {
            self.kind == Some("国")
                && !OWN.has(ministry)
                && speech.title.as_deref().is_some_and(|title| title.ends_with("大臣") && !abbreviates(ministry, title))
        });
        let governs = matches!(speech.role, SpeakerRole::Official | SpeakerRole::Unknown);
        FIRST_PERSON.has(word) || governs && self.is_called(word) && !is_other_ministry
    }
}

/// 県庁, 東京都庁.
fn is_local_office(word: &str) -> bool {
    word.strip_suffix('庁').is_some_and(|owner| KINDS_OF_GOVERNMENT.ends(owner))
}

/// Whether `phrase` ends as the name of any government, ministry, bureau or board does.
pub fn is_institution(phrase: &str) -> bool {
    phrase.ends_with('局') || [KINDS_OF_GOVERNMENT, STATE, MINISTRIES, ORGANS].iter().any(|names| names.ends(phrase))
}
