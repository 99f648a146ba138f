//! What each sentence of a member's speech does.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::phrases;
use shingi_core::text::{Phrases, fits, head, tail};

use crate::phrase::{Marker, Sentence, has_subject, is_courtesy, pattern};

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
    "(?:伺[いうえっ]|うかがい|尋ね|おたずね|お聞き|聞きた|ついて聞きま|お述べ|聞かせ|お?答え[てをくい願下]|お示し|示して|教え[てい願く]|教示|披瀝|質問|質疑|問[いう]"
    "|確認(?:を?させ|を?したい|を?いたし|です|しま)|(?:説明|報告|答弁|回答)(?:を?願|して|くだ|いただ|を?お願|をいただ)"
    "|(?:見解|所見|所信|答弁|説明|認識|決意|考え|回答)[をも](?:[、，]?(?:あわせて|併せて|改めて|再度|よろしく))?(?:求め|お願い|いただ|賜))"
    "[ぁ-ん、，願申上思考存致頂下幸参？?]*$"
);
static QUESTION_WORD: LazyLock<Regex> = pattern!(
    "どう[^ぞも]|どの|どれ|どこ|どんな|どちら|何[がをでのに人件年回]|なぜ|いかが|いかに|いつ[まかご頃の、]|幾[らつ]|いくら|誰[がにの]|のか|[るたいう]か(?:[、，をに]|お?[伺尋聞])"
);
static RHETORICAL: LazyLock<Regex> = pattern!(
    "(?:(?:では|じゃ)(?:ない|なかった|ありません)の?ん?(?:でしょう|です|だろう)?か|べき(?:で(?:す|あります)|だ?と(?:考え|思い)ます))[？?]?$"
);
static WISH: LazyLock<Regex> = pattern!(
    "(?:[を、，く]求め|要望|提案|要請)を?(?:いた)?(?:し|させていただき|しておき|申し上げ)?(?:ます|たいと思います|[るす]るものです)$"
);
static ABOUT: LazyLock<Regex> = pattern!(
    "(?:について|につきまして|に関(?:連)?し(?:まし)?て|の観点から)(?:の質問)?"
    "(?:で(?:す|あります|ございます)|[はも]?[、，]?[^、，]{0,14}(?:伺|尋ね|お聞き|質問|質疑|移り|入り|取り上げ|申し上げ|提案)[ぁ-ん思申上]*)?$"
);
static WISHES_GOOD_ANSWERS: LazyLock<Regex> =
    pattern!("(?:明快|前向き|誠意|積極的|真摯|実りある|質問)[^。]{0,14}答弁を.{0,12}(?:よろしく|期待)");
const OPINION_SOUGHT: &Phrases =
    phrases!("見解 所見 所信 決意を 認識を 考えを 思いを ください 願います ますが ですが、 けれども");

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
    let is_vague =
        force == Some(Force::Formal) && (!is_pointed(words) || phrases!("以下 点か質問 点質問").is_in(tail(words, 24)));
    // Members say 質問します of what they are about to ask, not of what they have asked.
    let looks_ahead = is_vague && goes_on && phrases!("質問 質疑").is_in(tail(words, 25));
    if is_vague && only_announces(words, looks_ahead) && goes_on {
        return match sentence.marker {
            Marker::Next | Marker::First => Cue::Heading { asks: false },
            _ if previous == Some(Cue::Remark) && !looks_ahead => Cue::Remark,
            _ => Cue::Courtesy,
        };
    }
    if force.is_none() && is_courtesy(words)
        || goes_on && words.contains("答弁を") && WISHES_GOOD_ANSWERS.is_match(tail(words, 45))
    {
        return Cue::Courtesy;
    }
    let moves_on = sentence.marker >= Marker::Then;
    if looks_ahead && sentence.marker != Marker::So {
        return Cue::Heading { asks: true };
    }
    if goes_on
        && sentence.marker != Marker::So
        && (force.is_none() || is_vague || force == Some(Force::Wish) && moves_on)
        && fits(words, LONGEST_HEADING)
    {
        let starts_afresh = previous != Some(Cue::Remark) && sentence.marker == Marker::None;
        let refers_back = phrases!("この その これ それ 以上").is_in(head(words, 3));
        if ABOUT.is_match(words) && !refers_back && (moves_on || starts_afresh || force.is_none()) {
            return Cue::Heading { asks: force.is_some() };
        }
        let is_label = !words.ends_with(['す', 'た', 'ん', 'ね', 'よ'])
            || phrases!("です であります でございます").is_in(tail(words, 6));
        if moves_on && force.is_none() && fits(words, 40) && is_label && !has_subject(words) && !words.contains("こと")
        {
            return Cue::Heading { asks: false };
        }
    }
    force.map_or(Cue::Remark, Cue::Ask)
}

/// Whether an asking sentence says what it wants to know, and not only on which subject.
pub(crate) fn is_pointed(words: &str) -> bool {
    OPINION_SOUGHT.is_in(words) || QUESTION_WORD.is_match(words) || words.ends_with(['か', '？', '?'])
}

/// `以下、3点伺います`, `通告に従い質問します`.
fn only_announces(words: &str, looks_ahead: bool) -> bool {
    static COUNTS: LazyLock<Regex> = pattern!(
        "(?:以下|順次|[何数0-9０-９一二三四五六七八九]点|幾つか|いくつか|代表(?:いた)?し(?:まし)?て|通告|早速|絞って|具体的?[にで]|再度|もう少し)[^。]{0,16}$"
    );
    static ONLY_ASKS: LazyLock<Regex> = pattern!("^(?:[^、，]{0,16}に[、，]?)?(?:お|[ご御])?(?:伺い|尋ね|聞き|確認)");
    !phrases!("以上 について につきまして に関").is_in(words)
        && (looks_ahead || COUNTS.is_match(words) || ONLY_ASKS.is_match(words))
}

/// Whether and how plainly `words` ask.
pub(crate) fn force(words: &str) -> Option<Force> {
    static CLOSING: LazyLock<Regex> = pattern!(
        "(?:伺い|伺って|尋ね|お聞き|見解を求め|答弁を求め)(?:を?いた)?し?(?:まし)?て?(?:[、，][^、，]*(?:[、，][^、，]*)?|[^、，ぁ-ん][^、，]{0,8})(?:終わ|終え|移り|質問と)[ぁ-ん思]*$"
    );
    static REPORTED: LazyLock<Regex> = pattern!(
        "(?:(?:ました|でした|ません)[ぁ-ん]{0,5}|[てで](?:おり|い)ます|質問(?:が|も)[ぁ-ん]+|(?:た|いる)(?:ところ|ということ|わけ)[ぁ-ん]+)$"
    );
    let end = tail(words, 45);
    let bare = end.trim_end_matches(['？', '?']);
    let is_interrogative =
        bare.len() < end.len() || phrases!("か かね").ends(bare) && !bare.ends_with("とか") || bare.ends_with("ことか");
    if RHETORICAL.is_match(end) {
        return Some(Force::Rhetorical);
    }
    if let Some(asking) = ASKING.find(end) {
        let verb = asking.as_str();
        let is_reported = !is_interrogative && REPORTED.is_match(verb) && !phrases!("思って 考えて").is_in(verb);
        let is_plea = verb.starts_with("示して") && !verb.contains("くださ");
        let is_aside = phrases!("ので ながら よう、 できた なかった 問いかけ").is_in(verb)
            || phrases!("御覧 ご覧 ごらん ことをお聞きします とお聞きします 声をお聞きします 話をお聞きします")
                .is_in(end);
        if !is_reported && !is_plea && !is_aside {
            return Some(Force::Formal);
        }
    }
    if is_interrogative && !phrases!("御覧 ご覧 ごらん").is_in(tail(end, 16)) {
        let invites = phrases!("いかが どうでしょう どうですか").is_in(tail(bare, 10));
        return Some(if invites { Force::Formal } else { Force::Direct });
    }
    if CLOSING.is_match(end) || phrases!("見解は 所見は 見解を 所見を 考えは").ends(end) {
        return Some(Force::Formal);
    }
    WISH.is_match(end).then_some(Force::Wish)
}

/// Whether an asking sentence leaves its matter to the one before: `見解を伺います`, `いかがですか`.
pub(crate) fn is_bare(words: &str) -> bool {
    static BARE: LazyLock<Regex> = pattern!(
        "^(?:以上[^、，]{0,8}[、，]?|(?:この|その)(?:点|辺|あたり|こと)[^、，]{0,8}[、，]?|これについて[、，]?|ここを|そこを)?(?:[^、，]{1,9}[の、，に])?[ご御お]?"
        "(?:見解|所見|所信|考え|認識|答弁|決意|答え|伺い|尋ね|聞かせ|示し|いかが|どうで|教えて)[^、，]{0,22}$"
    );
    BARE.is_match(words)
}
