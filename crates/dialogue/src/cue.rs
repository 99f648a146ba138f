//! What each sentence of a member's speech does.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::text::{head, tail};

use crate::phrase::{Marker, Sentence, has_any, is_courtesy, pattern};

/// How plainly a sentence calls for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Force {
    /// `…ではないでしょうか`, `…べきです`: often only a step in the argument.
    Rhetorical,
    /// `…を要望します`: answered in some assemblies, not in others.
    Wish,
    /// `…のですか`.
    Direct,
    /// `…を伺います`.
    Formal,
}

/// The part that a sentence plays in a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// Background or argument.
    Remark,
    /// Greets, thanks, closes, or says that questions will follow.
    Courtesy,
    /// Announces a subject; `asks` when it is worded as a question too.
    Heading {
        asks: bool,
    },
    Ask(Force),
}

/// Longer sentences say more than a heading does.
const LONGEST_HEADING: usize = 80;

/// A verb of asking, with nothing after it but politeness.
static ASKING: LazyLock<Regex> = pattern!(
    "(?:伺[いうえっ]|うかがい|尋ね|おたずね|お聞き|聞き[たま]|聞かせ|お?答え[てをくい願下]|お示し|示して|教え[てい願く]|教示|披瀝|質問|質疑|問[いう]"
    "|確認(?:を?させ|を?したい|を?いたし|です|しま)|(?:説明|報告|答弁|回答)(?:を?願|して|くだ|いただ|を?お願|をいただ)"
    "|(?:見解|所見|所信|答弁|説明|認識|決意|考え|回答)[をも](?:[、，]?(?:あわせて|併せて|改めて|再度|よろしく))?(?:求め|お願い|いただ|賜))"
    "[ぁ-ん、，願申上思考存致頂下幸参？?]*$"
);
static QUESTION_WORD: LazyLock<Regex> = pattern!(
    "どう[^ぞも]|どの|どれ|どこ|どんな|どちら|何[がをでのに人件年回]|なぜ|いかが|いかに|いつ[まかご頃の、]|幾[らつ]|いくら|誰[がにの]|のか|[るたい]か[、，]"
);
static RHETORICAL: LazyLock<Regex> = pattern!(
    "(?:(?:では|じゃ)(?:ない|ありません)の?ん?(?:でしょう|です|だろう)?か|べき(?:で(?:す|あります)|だ?と(?:考え|思い)ます))[？?]?$"
);
static WISH: LazyLock<Regex> = pattern!(
    "(?:[を、，く]求め|要望|提案|要請)を?(?:いた)?(?:し|させていただき|しておき|申し上げ)?(?:ます|たいと思います|[るす]るものです)$"
);
static ABOUT: LazyLock<Regex> = pattern!(
    "(?:について|につきまして|に関(?:連)?し(?:まし)?て|の観点から)(?:の質問)?"
    "(?:で(?:す|あります|ございます)|[はも]?[、，]?[^、，]{0,14}(?:伺|尋ね|お聞き|質問|質疑|移り|入り|取り上げ|申し上げ)[ぁ-ん思申上]*)?$"
);
const OPINION_SOUGHT: &[&str] =
    &["見解", "所見", "所信", "決意を", "認識を", "考えを", "思いを", "答弁を", "ますが", "ですが、"];

/// The cue of each sentence.
pub(crate) fn cues(sentences: &[Sentence]) -> Vec<Cue> {
    let mut found: Vec<Cue> = Vec::with_capacity(sentences.len());
    for (index, sentence) in sentences.iter().enumerate() {
        let goes_on = sentences.get(index + 1).is_some_and(|next| !is_courtesy(next.words()));
        found.push(cue(sentence, found.last().copied(), goes_on));
    }
    found
}

fn cue(sentence: &Sentence, previous: Option<Cue>, goes_on: bool) -> Cue {
    let words = sentence.words();
    let force = force(words);
    let is_short = head(words, LONGEST_HEADING).len() == words.len();
    if force == Some(Force::Formal) && only_announces(words) && (goes_on || has_any(words, &["質問", "質疑"])) {
        return match sentence.marker {
            Marker::So => Cue::Remark,
            Marker::Next | Marker::First => Cue::Heading { asks: false },
            _ => Cue::Courtesy,
        };
    }
    if force.is_none() && is_courtesy(words) {
        return Cue::Courtesy;
    }
    let moves_on = sentence.marker >= Marker::Next;
    let is_pointed = || force.is_some() && (has_any(words, OPINION_SOUGHT) || QUESTION_WORD.is_match(words));
    if is_short && goes_on && sentence.marker != Marker::So && !is_pointed() {
        let starts_afresh = previous != Some(Cue::Remark) && sentence.marker == Marker::None;
        let names_subject =
            ABOUT.is_match(words) && !has_any(head(words, 3), &["この", "その", "これ", "それ", "以上"]);
        if names_subject && (moves_on || starts_afresh || force.is_none() || words.contains("質問")) {
            return Cue::Heading { asks: force.is_some() };
        }
        if moves_on && force.is_none() && head(words, 40).len() == words.len() {
            return Cue::Heading { asks: false };
        }
    }
    force.map_or(Cue::Remark, Cue::Ask)
}

/// `以下、3点伺います`, `通告に従い質問します`.
fn only_announces(words: &str) -> bool {
    static ANNOUNCES: LazyLock<Regex> = pattern!(
        "(?:以下|順次|[何数0-9０-９一-九]点か?|幾つか|いくつか|代表(?:いた)?し(?:まし)?て|通告|再々?(?:度)?質問|一般質問|代表質問|早速)[^。]{0,30}$"
        "|^(?:お|[ご御])?(?:伺い|尋ね|聞き|質問|質疑|確認)|^私(?:から|の方から)?[はも]?[、，]?(?:質問|質疑)"
    );
    ANNOUNCES.is_match(words)
        && !has_any(words, &["見解", "所見", "以上", "について", "につきまして", "ください"])
        && !QUESTION_WORD.is_match(words)
}

/// Whether and how plainly `words` ask.
pub(crate) fn force(words: &str) -> Option<Force> {
    static CLOSING: LazyLock<Regex> = pattern!(
        "(?:伺い|伺って|尋ね|お聞き|見解を求め|答弁を求め)[ぁ-ん]*[、，]?[^、，]*(?:[、，][^、，]*)?(?:終わ|終え|移り|質問と)[ぁ-ん思]*$"
    );
    static REPORTED: LazyLock<Regex> =
        pattern!("(?:(?:ました|でした|ません)[ぁ-ん]{0,5}|[てで](?:おり|い)ます|質問(?:が|も)[ぁ-ん]+)$");
    let end = tail(words, 45);
    let bare = end.trim_end_matches(['？', '?']);
    let is_interrogative = bare.len() < end.len() || ["か", "かね", "かな"].iter().any(|last| bare.ends_with(last));
    if RHETORICAL.is_match(end) {
        return Some(Force::Rhetorical);
    }
    if let Some(asking) = ASKING.find(end) {
        let verb = asking.as_str();
        let is_reported = !is_interrogative && REPORTED.is_match(verb) && !has_any(verb, &["思って", "考えて"]);
        let is_plea = verb.starts_with("示して") && !verb.contains("くださ");
        if !is_reported && !is_plea && !has_any(verb, &["おわ", "いきさつ", "問いかけ"]) {
            return Some(Force::Formal);
        }
    }
    if is_interrogative {
        let invites = has_any(tail(bare, 10), &["いかが", "どうでしょう", "どうですか"]);
        return Some(if invites { Force::Formal } else { Force::Direct });
    }
    if CLOSING.is_match(end)
        || ["見解は", "所見は", "見解を", "所見を", "考えは"].iter().any(|last| end.ends_with(last))
    {
        return Some(Force::Formal);
    }
    WISH.is_match(end).then_some(Force::Wish)
}

/// Whether an asking sentence leaves its matter to the one before: `見解を伺います`, `いかがですか`.
pub(crate) fn is_bare(words: &str) -> bool {
    static BARE: LazyLock<Regex> = pattern!(
        "^(?:以上[^、，]{0,8}[、，]?|(?:この|その)(?:点|辺|あたり|こと)[^、，]{0,8}[、，]?|これについて[、，]?)?(?:[^、，]{1,9}[の、，に])?[ご御お]?"
        "(?:見解|所見|所信|考え|認識|答弁|決意|答え|伺い|尋ね|聞かせ|示し|いかが|どうで|教えて)[^、，]{0,22}$"
    );
    BARE.is_match(words)
}
