//! The party that speakers name as their own.

use shingi_core::text::{fold, head};
use shingi_core::{Meeting, Speech};

use crate::{Pattern, has_any, pattern};

static REPRESENTS: Pattern = pattern!(
    "(?:^|[。、]|私は|私ども|私たち|我々|について|に対して?)(?:私は|会派「|「)?(?<party>[^。、「」]{2,30}?)」?(?:を代表(?:いた)?し|の(?:代表として|一員として)|としての討論)"
);
static INTRODUCES: Pattern = pattern!(
    "(?:^|[。、])(?:私は)?(?<party>[^。、]{2,30})(?:の|、|所属の)(?<name>[^。、]{2,12}?)(?:です|でございます|であります|と申します)。"
);

/// The party of the speech at `index`, from its label or from any speech by the same person.
pub(super) fn party(meeting: &Meeting, index: usize) -> Option<String> {
    let speech = &meeting.speeches[index];
    let own = meeting.speeches.iter().filter(|other| other.speaker.is_some() && other.speaker == speech.speaker);
    [speech].into_iter().chain(own).find_map(|speech| speech.party.clone().or_else(|| named_in(speech)))
}

fn named_in(speech: &Speech) -> Option<String> {
    let opening = fold(head(&speech.text, 400));
    let speaker = fold(speech.speaker.as_deref().unwrap_or_default());
    let introductions = INTRODUCES.captures_iter(&opening).filter(|parts| speaker.starts_with(head(&parts["name"], 2)));
    let parties = introductions.chain(REPRESENTS.captures_iter(&opening)).filter_map(|parts| parts.name("party"));
    parties.map(|party| party.as_str()).find(|name| is_party(name)).map(str::to_owned)
}

fn is_party(name: &str) -> bool {
    let is_common_noun =
        ["会派", "我が会派", "わが会派", "我が党", "わが党", "党", "市民", "町民", "住民", "議会", "議員"]
            .contains(&name);
    !is_common_noun
        && !name.ends_with('番')
        && !has_any(name, &["委員", "提出者", "提案者", "議案", "議席", "選出", "ます", "まし"])
}
