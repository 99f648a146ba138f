//! What the particles and auxiliaries after a word say: its case, its negation and its tense.

use shingi_core::phrases;
use shingi_core::text::{Morpheme, Phrases, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Polarity {
    Affirmed,
    Denied,
    /// Negative in form only, or asked: ではないか, だけでなく.
    Open,
}

/// Negative forms that deny nothing.
const RHETORICAL: &Phrases = phrases!(
    "ないか ないでしょうか ないですか ないのか ないのでしょうか ないだろうか ないものか ませんか ませんでしょうか"
    "だけでなく だけではな のみならず のみでなく ばかりでな かかわらず かもしれ しかな しかあり ほかな なければ、"
    "までもな てやま にすぎ なくても どうか"
);
/// Double negatives that mean "must".
const OBLIGATIONS: &Phrases =
    phrases!("なければな なければい なくてはな なくてはい ないといけ ねばな ざるを なきゃ なくちゃ");
const NEGATIVES: &Phrases = phrases!("ない なかっ なく なけれ ません ず なし 無い 無く");
/// Words that only look as if they held a negative.
const LOOKALIKES: &Phrases = phrases!("まず いずれ ずつ わずか ずっと はず みずから");

impl Polarity {
    /// Reads the kana that follow a word.
    pub fn of(ending: &str) -> Self {
        // Nearly all endings have no negative, and ないし between two nouns is "or".
        if !NEGATIVES.is_in(ending) || matches!(ending, "ないし" | "ないしは") {
            return Self::Affirmed;
        }
        let ending = &ending[..OBLIGATIONS.find(ending).map_or(ending.len(), |must| must.start)];
        let negatives = NEGATIVES.occurrences(ending).count().saturating_sub(LOOKALIKES.occurrences(ending).count());
        // In ないと考える the と only quotes.
        let is_rhetorical = || RHETORICAL.is_in(ending) || ending.ends_with("ないと、");
        if negatives == 0 {
            Self::Affirmed
        } else if is_rhetorical() {
            // 足りないのではないか does deny.
            if negatives == 2 { Self::Denied } else { Self::Open }
        } else if negatives % 2 == 1 {
            Self::Denied
        } else {
            Self::Affirmed
        }
    }

    /// The polarity of a word that `outer` governs.
    pub fn under(self, outer: Self) -> Self {
        match (self, outer) {
            (Self::Open, _) | (_, Self::Open) | (Self::Denied, Self::Denied) => Self::Open,
            (Self::Affirmed, Self::Affirmed) => Self::Affirmed,
            _ => Self::Denied,
        }
    }
}

/// How far an act has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    /// In the past.
    Done,
    /// Going on, or holding: ている.
    Ongoing,
    /// Begun and not finished: 策定を進めている.
    Unfinished,
    /// In the plain present, which is mostly the future.
    Coming,
    /// Planned, wished or asked for.
    Planned,
    /// Only being looked into.
    Studied,
    /// A state, or not said.
    Unmarked,
}

impl Aspect {
    /// Reads the tokens that follow a predicate. `None` if they leave it to the next predicate.
    pub(super) fn of(ending: &str, tokens: &[Morpheme], is_act: bool, ends_sentence: bool) -> Option<Self> {
        let has = |lemmas: &[&str]| tokens.iter().any(|token| lemmas.contains(&token.lemma()));
        let past = tokens.iter().any(|token| token.pos == Pos::Auxiliary && token.conjugation() == "特殊・タ");
        let resolved = phrases!("こととし ことにし こととな ことにな ことといた ようとし るとして");
        let wished = ["たい", "べし", "ほしい", "欲しい", "くださる"];
        let is_asked = ending.ends_with("か。") && Polarity::of(ending) == Polarity::Affirmed;
        if is_asked || has(&wished) || resolved.is_in(ending) || OBLIGATIONS.is_in(ending) {
            Some(Self::Planned)
        } else if has(&["たら", "ば"]) || ending.contains("たら") {
            Some(Self::Unmarked)
        } else if has(&["いる", "おる", "てる"]) || ending.contains("てござ") || ending.contains("てあ") {
            Some(Self::Ongoing)
        } else if past {
            Some(Self::Done)
        } else if has(&["まいる", "参る", "いく"]) || phrases!("よう ため").is_in(ending) && is_act {
            Some(Self::Planned)
        } else if !is_act || has(&["なる", "ある", "できる"]) && !has(&["もの"]) {
            Some(Self::Unmarked)
        } else if phrases!("とともに ほか まして").is_in(ending) {
            None
        } else if ends_sentence || has(&["ます", "と", "という"]) || phrases!("ことを ことが ことは").is_in(ending)
        {
            Some(Self::Coming)
        } else {
            None
        }
    }
}

/// The part that a noun phrase plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Subject,
    /// Marked by は, so the subject or the object.
    Topic,
    Object,
    Goal,
    Source,
    /// What something is compared with.
    Standard,
    Cause,
    /// Marked by の.
    Of,
    Other,
}

impl Role {
    /// Reads the particles after a noun. `None` if none follows.
    pub(super) fn of(ending: &str) -> Option<Self> {
        const PARTICLES: [(&str, Role); 21] = [
            ("について", Role::Other),
            ("につき", Role::Other),
            ("におい", Role::Other),
            ("にとって", Role::Other),
            ("におけ", Role::Other),
            ("に関", Role::Other),
            ("によると", Role::Other),
            ("によ", Role::Cause),
            ("としては", Role::Topic),
            ("といたしましては", Role::Topic),
            ("のほうから", Role::Source),
            ("から", Role::Source),
            ("より", Role::Standard),
            ("が", Role::Subject),
            ("は", Role::Topic),
            ("を", Role::Object),
            ("には", Role::Other),
            ("に", Role::Goal),
            ("へ", Role::Goal),
            ("まで", Role::Goal),
            ("の", Role::Of),
        ];
        let ending = ending.trim_start_matches('」').trim_start_matches("など");
        let role = PARTICLES.iter().find(|(particle, _)| ending.starts_with(particle)).map(|&(_, role)| role);
        role.or((!ending.is_empty()).then_some(Self::Other))
    }
}
