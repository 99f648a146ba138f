//! The party that speakers name as their own.

use regex::Captures;
use rustc_hash::FxHashMap;
use shingi_core::text::{Phrases, fold, head};
use shingi_core::{Meeting, Speech, phrases};

use crate::{Pattern, opening_and_close, pattern};

/// Within this many characters speakers introduce themselves.
const INTRODUCTION: usize = 400;
/// In characters. The patterns leave these bounds out, since counted repeats are slow to compile.
const LONGEST_PARTY_NAME: usize = 30;
const LONGEST_OWN_NAME: usize = 12;
/// What speakers represent that is no party's name.
const COMMON_NOUNS: &Phrases = phrases!("会派 我が会派 わが会派 我が党 わが党 党 市民 町民 住民 議会 議員");
/// Words that show a phrase to be something other than a name.
const NOT_IN_A_NAME: &Phrases =
    phrases!("委員 提出 各会派 提案者 議案 議席 選出 ます まし 賛成 反対 立場 私 以上 予算 号 について");

static REPRESENTS: Pattern = pattern!(
    "(?:^|[。、]|私は|私ども|私たち|我々|について|に対して?)(?:私は|会派「|「)?(?<party>[^。、「」]{2,}?)」?(?:を代表(?:いた)?し|の(?:代表として|一員として)|(?:として)?の討論(?:を終|と))"
);
static DEBATES: Pattern = pattern!(
    "(?:^|。)(?:私たち|私ども|我々)?(?<party>[^。、]{2,}(?:党|団|クラブ))は、?[^。]*討論(?:を行います|いたします|します)"
);
static INTRODUCES: Pattern = pattern!(
    "(?:^|[。、])(?:私は)?(?<party>[^。、]{2,})(?:の|、|所属の)(?<name>[^。、]{2,}?)(?:です|でございます|であります|と申します)。"
);

/// Finds each speaker's party once.
pub(crate) struct Parties<'a> {
    speeches: FxHashMap<&'a str, Vec<&'a Speech>>,
    known: FxHashMap<&'a str, Option<String>>,
}

impl<'a> Parties<'a> {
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
            .or_insert_with(|| self.speeches[speaker].iter().find_map(|speech| own(speech)))
            .clone()
    }
}

fn named_in(speech: &Speech) -> Option<String> {
    let opening = opening_and_close(&speech.text, INTRODUCTION);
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
    let is_joint = |start: usize| {
        ["党、", "団、", "クラブ、", "の会、", "自民、"].iter().any(|other| opening[..start].ends_with(other))
    };
    parties.find(|party| is_party(party.as_str()) && !is_joint(party.start())).map(|party| party.as_str().to_owned())
}

fn is_party(name: &str) -> bool {
    name.chars().count() <= LONGEST_PARTY_NAME
        && !COMMON_NOUNS.has(name)
        && !name.ends_with('番')
        && !NOT_IN_A_NAME.is_in(name)
}
