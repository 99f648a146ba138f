//! The party that speakers name as their own.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::FxHashMap;
use shingi_core::text::{fold, head, tail};
use shingi_core::{Meeting, Speech};

use crate::lists::parties::{COMMON_NOUNS, LISTED, NOT_IN_A_NAME};

/// Within this many characters speakers introduce themselves.
const INTRODUCTION: usize = 400;
/// Within this many of the end they may name their party again.
const CLOSE: usize = 200;
/// In characters. The patterns leave these bounds out, since counted repeats are slow to compile.
const LONGEST_PARTY_NAME: usize = 30;
const LONGEST_OWN_NAME: usize = 12;

static REPRESENTS: LazyLock<Regex> = pattern!(
    "(?:^|[。、]|私は|私ども|私たち|我々|について|に対して?)(?:私は|会派「|「)?(?<party>[^。、「」]{2,}?)」?(?:を代表(?:いた)?し|の(?:代表として|一員として)|(?:として)?の討論(?:を終|と))"
);
static DEBATES: LazyLock<Regex> = pattern!(
    "(?:^|。)(?:私たち|私ども|我々)?(?<party>[^。、]{2,}(?:党|団|クラブ))は、?[^。]*討論(?:を行います|いたします|します)"
);
static INTRODUCES: LazyLock<Regex> = pattern!(
    "(?:^|[。、])(?:私は)?(?<party>[^。、]{2,})(?:の|、|所属の)(?<name>[^。、]{2,}?)(?:です|でございます|であります|と申します)。"
);

/// Finds each speaker's party once.
pub struct Parties<'a> {
    speeches: FxHashMap<&'a str, Vec<&'a Speech>>,
    known: FxHashMap<&'a str, Option<String>>,
}

impl<'a> Parties<'a> {
    /// Computes no party yet.
    pub fn new(meeting: &'a Meeting) -> Self {
        let mut speeches: FxHashMap<&str, Vec<&Speech>> = FxHashMap::default();
        for speech in &meeting.speeches {
            if let Some(speaker) = &speech.speaker {
                speeches.entry(speaker).or_default().push(speech);
            }
        }
        Self { speeches, known: FxHashMap::default() }
    }

    /// The party on the label of `speech`, or else the first that its speaker names in the meeting.
    pub fn of(&mut self, speech: &'a Speech) -> Option<String> {
        let own = |speech: &Speech| speech.party.clone().or_else(|| named_in(speech));
        let Some(speaker) = speech.speaker.as_deref().filter(|_| speech.party.is_none()) else { return own(speech) };
        self.known
            .entry(speaker)
            .or_insert_with(|| self.speeches.get(speaker)?.iter().find_map(|speech| own(speech)))
            .clone()
    }
}

fn named_in(speech: &Speech) -> Option<String> {
    let opening = fold(head(&speech.text, INTRODUCTION)) + "。" + &fold(tail(&speech.text, CLOSE));
    let speaker = fold(speech.speaker.as_deref().unwrap_or_default());
    let is_own_name = |parts: &Captures| {
        parts["name"].chars().count() <= LONGEST_OWN_NAME && speaker.starts_with(head(&parts["name"], 2))
    };
    let introductions = INTRODUCES.captures_iter(&opening).filter(is_own_name);
    let mut parties = introductions
        .chain(REPRESENTS.captures_iter(&opening))
        .chain(DEBATES.captures_iter(&opening))
        .filter_map(|parts| parts.name("party"));
    // In 「甲党、乙クラブを代表して」 the speaker's own party need not be the last.
    let is_joint = |start: usize| LISTED.ends(&opening[..start]);
    parties.find(|party| is_party(party.as_str()) && !is_joint(party.start())).map(|party| party.as_str().to_owned())
}

fn is_party(name: &str) -> bool {
    name.chars().count() <= LONGEST_PARTY_NAME
        && !COMMON_NOUNS.has(name)
        && !name.ends_with('番')
        && !NOT_IN_A_NAME.is_in(name)
}
