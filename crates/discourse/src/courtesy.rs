//! Talk about the talk: greetings, and words on who will ask or answer what.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::text::{fits, tail};
use shingi_core::{Span, phrases};

use crate::asking::is_pointed;
use crate::lists::courtesies::*;
use crate::lists::subjects::{ABOUT, COPULAS};
use crate::subject::may_be_name;
use crate::wording::Wording;

/// In characters, as all lengths here. A longer sentence says more than a courtesy does.
const LONGEST_COURTESY: usize = 60;
const LONGEST_PREAMBLE: usize = 90;
/// Of a preamble that has no other sign of being one.
const LONGEST_BARE_PREAMBLE: usize = 24;
const LONGEST_COUNT: usize = 40;
/// What says that questions will follow lies this near the end.
const ENDING: usize = 24;
/// Speakers give their name within this many sentences.
const OPENING_SENTENCES: usize = 2;

/// Whether `words` only greet, thank, acknowledge or close.
pub(crate) fn greets(words: &str) -> bool {
    static PLEASE: LazyLock<Regex> =
        pattern!("^(?:(?:本日|今日|きょう)[はも]、?)?(?:どうぞ)?(?:よろしく)?お願いを?[ぁ-ん申上]+$");
    let closes = || {
        let said = words.trim_end_matches(|c| matches!(c, 'ぁ'..='ん' | '思' | '終' | '了'));
        let rest = &words[said.len()..];
        SPEECHES.ends(said)
            && (CLOSING.starts(rest) || rest.strip_prefix(['を', 'は']).is_some_and(|it| CLOSING.starts(it)))
    };
    fits(words, LONGEST_COURTESY)
        && (WHOLE.has(words)
            || COPULAS.strip_suffix(words).is_some_and(|it| WHOLE.has(it))
            || ENDINGS.ends(words)
            || closes()
            || PLEASE.is_match(words))
}

/// `みどりの会の乙川です`, among a speech's first sentences.
pub(crate) fn introduces_self(wording: &Wording) -> bool {
    let (sentence, words) = (wording.sentence, wording.words());
    let Some(name) = COPULAS.strip_suffix(words).or_else(|| words.strip_suffix("と申します")) else {
        return false;
    };
    sentence.index() < OPENING_SENTENCES && fits(name, LONGEST_COUNT) && may_be_name(name) && {
        let end = wording.place(Span::new(0, name.len())).end;
        sentence.tokens().iter().rfind(|token| token.span.end <= end).is_some_and(|last| last.subdetail == "人名")
    }
}

/// `次に進みます`, without its marker.
pub(crate) fn only_moves_on(words: &str) -> bool {
    words.is_empty() || MOVING_ON.has(words)
}

/// `明快な答弁をよろしくお願いします`.
pub(crate) fn hopes_for_answers(words: &str) -> bool {
    static HOPES: LazyLock<Regex> =
        pattern!("(?:明快|前向き|誠意|積極的|真摯|実りある|質問)[^。]{0,14}答弁を.{0,12}(?:よろしく|期待)[^。]{0,12}$");
    words.contains("答弁を") && HOPES.is_match(words)
}

/// Whether asking `words` want nothing in particular: `防災について伺います`, `以下の点をどうするか伺います`.
pub(crate) fn is_vague(words: &str) -> bool {
    !is_pointed(words) || phrases!("以下 点か質問 点質問").is_in(tail(words, ENDING))
}

/// Whether vaguely asking `words` name no subject either: `以下、3点伺います`, `通告に従い質問します`.
pub(crate) fn says_questions_follow(words: &str) -> bool {
    static ONLY_ASKS: LazyLock<Regex> = pattern!("^(?:[^、，]{0,16}に[、，]?)?(?:お|[ご御])?(?:伺い|尋ね|聞き|確認)");
    let end = tail(words, ENDING);
    !(ABOUT.is_in(words) || phrases!("以上 に関").is_in(words))
        && (looks_ahead(words) || QUESTIONS_FOLLOW.is_in(end) || counts_points(end) || ONLY_ASKS.is_match(words))
}

/// Members say 質問します of what they are about to ask, not of what they have asked.
pub(crate) fn looks_ahead(words: &str) -> bool {
    phrases!("質問 質疑").is_in(tail(words, ENDING))
}

fn counts_points(words: &str) -> bool {
    let is_count = |c: char| c.is_numeric() || "一二三四五六七八九十数何".contains(c);
    words.match_indices('点').any(|(at, _)| words[..at].ends_with(is_count))
}

/// `甲野議員の3点の御質問にお答えします`.
pub(crate) fn says_answers_follow(words: &str) -> bool {
    static ANSWERS: LazyLock<Regex> = pattern!("(?:お答え|答弁)を?(?:いた|申し上げ|し|させて)[ぁ-ん思]*$");
    static COUNTS: LazyLock<Regex> = pattern!(
        "^[^、，]{0,14}[0-9０-９一二三四五六七八九十数何][点つ問](?:の|か)?[、，]?(?:[ご御]?質問|お尋ね|いただ)[^、，]*$"
    );
    let is_general = || {
        (counts_points(words) || ANSWERS_FOLLOW.is_in(words)) && !phrases!("についての に関する").is_in(words)
            || fits(words, LONGEST_BARE_PREAMBLE) && !ABOUT.is_in(words) && !phrases!("に関 につき に係る").is_in(words)
    };
    fits(words, LONGEST_COUNT) && COUNTS.is_match(words)
        || words.contains("答") && fits(words, LONGEST_PREAMBLE) && ANSWERS.is_match(words) && is_general()
}

/// `その他の質問には、担当の部長がお答えします`.
pub(crate) fn defers(words: &str) -> bool {
    static DEFERS: LazyLock<Regex> = pattern!(
        "(?:長|監|者|会|知事|官|大臣|人|等|など)(?:から|より|が|に|の方から|のほうから)[、，]?(?:それぞれ|後ほど)?",
        "(?:お答え|[ご御]?答弁)を?(?:いた[しさ]|申し上げ|し|させ)[^た]?[ぁ-ん]{0,6}ます(?:ので.*)?$"
    );
    words.starts_with("残余の") || words.contains("答") && DEFERS.is_match(words)
}
