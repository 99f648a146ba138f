//! Whether words ask, and how plainly.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::text::{COMMA, Script, fits, tail};
use shingi_core::{Span, phrases};
use shingi_japanese::{Modality, Sentence};

use crate::lists::asking::*;
use crate::person::is_person;

/// The set phrases that ask lie within this many characters of the end.
const ENDING: usize = 45;
/// `いかが` and `御覧` lie within this many.
const LAST_WORDS: usize = 12;
/// The kanji of 申し上げます, 思います and their like.
const POLITE_KANJI: &str = "願申上思考存致頂下幸参賜";

/// How plainly words call for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    /// `…ではないでしょうか`, `…べきです`: the speaker's view, and often only a step in the argument.
    Rhetorical,
    /// `…を要望します`: answered in some assemblies, not in others.
    Wish,
    /// `…のですか`.
    Direct,
    /// `…を伺います`.
    Formal,
}

/// Whether and how plainly the set phrase that ends `words` asks.
pub(crate) fn force(words: &str) -> Option<Force> {
    static RHETORICAL: LazyLock<Regex> = pattern!(
        "(?:(?:では|じゃ)(?:ない|なかった|ありません)の?ん?(?:でしょう|です|だろう)?か",
        "|べき(?:で(?:す|あります)|(?:だ|である)?と(?:考え|思い)ます))[？?]?$"
    );
    static WISH: LazyLock<Regex> = pattern!(
        "(?:[を、，く]求め|要望|提案|要請)を?(?:いた)?(?:し|させていただき|しておき|申し上げ)?",
        "(?:ます|たいと思います|[るす]るものです)$"
    );
    // …を伺い、質問を終わります.
    static CLOSING: LazyLock<Regex> = pattern!(
        "(?:伺い|伺って|尋ね|お聞き|見解を求め|答弁を求め)(?:を?いた)?し?(?:まし)?て?",
        "(?:[、，][^、，]*(?:[、，][^、，]*)?|[^、，ぁ-ん][^、，]{0,8})(?:終わ|終え|移り|質問と)[ぁ-ん思]*$"
    );
    let end = without_addressee(tail(words, ENDING));
    if RHETORICAL.is_match(end) {
        Some(Force::Rhetorical)
    } else if before_asking(end).is_some() {
        Some(Force::Formal)
    } else if is_interrogative(end) && !SHOWING.is_in(tail(end, LAST_WORDS)) {
        Some(if INVITING.is_in(tail(end, LAST_WORDS)) { Force::Formal } else { Force::Direct })
    } else if CLOSING.is_match(end) || ELLIPTIC.ends(end) || ANY_COMMENT.is_in(end) {
        Some(Force::Formal)
    } else {
        WISH.is_match(end).then_some(Force::Wish)
    }
}

/// `words` without the one who is called on after the question: `よろしいですか、大臣`.
fn without_addressee(words: &str) -> &str {
    let is_called = |(asked, called): &(&str, &str)| {
        phrases!("か ください ます").ends(asked) && fits(called, LAST_WORDS) && is_person(called)
    };
    words.rsplit_once(COMMA).filter(is_called).map_or(words, |(asked, _)| asked)
}

/// Whether `words` end in か or a question mark.
pub(crate) fn is_interrogative(words: &str) -> bool {
    words.ends_with(['？', '?'])
        || phrases!("か かね よろしいですね").ends(words) && !words.ends_with("とか")
        || words.ends_with("ことか")
}

/// Whether `words`, which are `part` of `sentence`, ask in no set phrase: `いつ直るのか、お願いします`.
/// Only those that hold a question word and end as a request might are parsed.
pub(crate) fn asks_freely(words: &str, sentence: Sentence, part: Span) -> bool {
    DOUBTFUL.ends(words)
        && has_question_word(words)
        && sentence.predicates().iter().any(|predicate| {
            predicate.modality == Modality::Ask
                && predicate.quoted_by.is_none()
                && part.overlaps(sentence.bunsetsu()[predicate.bunsetsu].span)
        })
}

/// What stands before the verb of asking that ends `words`: `財源を` in `財源をお示しください`.
pub fn before_asking(words: &str) -> Option<&str> {
    let end = tail(words, ENDING);
    let is_polite = |c: char| Script::of(c) == Script::Hiragana || "、，？?".contains(c) || POLITE_KANJI.contains(c);
    // Only politeness follows the verb, so it reaches this far.
    let reach = end.trim_end_matches(is_polite).len();
    let from = reach - tail(&end[..reach], LAST_WORDS).len();
    let (end, reach) = (&end[from..], reach - from);
    let hears = HEARING.occurrences(end).map(|it| it.span).find(|verb| verb.end >= reach);
    let is_told = |verb: &Span| verb.end >= reach && is_requested(end, *verb);
    let tells = || TELLING.occurrences(end).map(|it| it.span).find(is_told);
    let demands = || OPINIONS.occurrences(end).find_map(|it| demand(end, it.span).filter(|verb| verb.end >= reach));
    let verb = &end[hears.or_else(demands).or_else(tells)?.start..];
    let is_reported = !is_interrogative(verb) && REPORTED.is_in(verb) && !phrases!("思って 考えて").is_in(verb);
    let is_aside = NOT_ASKING.is_in(&verb.replace("のです", "")) || HEARSAY.ends(words) || SHOWING.is_in(end);
    (!is_reported && !is_aside).then(|| &words[..words.len() - verb.len()])
}

/// Whether the verb of asking that ends `words` is of what the speaker will go on doing: `声を伺ってまいります`.
pub(crate) fn is_plan(words: &str) -> bool {
    !is_interrogative(words) && before_asking(words).is_some_and(|before| PLANS.is_in(&words[before.len()..]))
}

/// Whether the hearer is to do the `verb` of telling.
fn is_requested(words: &str, verb: Span) -> bool {
    let rest = &words[verb.end..];
    if verb.slice(words) == "示して" {
        // Not the end of 開示して, nor the plea of 姿勢を示してほしい.
        let before = &words[..verb.start];
        let ends_compound = before.ends_with(|c| Script::of(c) == Script::Kanji) && !ASIDES.ends(before);
        return !ends_compound && (rest.contains("くださ") || is_interrogative(rest));
    }
    requests(rest) && !rest.starts_with("をして")
}

/// Whether the `ending` of a verb asks the hearer to do it. させていただく is what the speaker does.
pub(crate) fn requests(ending: &str) -> bool {
    REQUESTS.is_in(ending) && !ending.contains("させて")
}

/// The verb by which the noun at `opinion` is demanded: the 求め of `見解を改めて求めます`.
fn demand(words: &str, opinion: Span) -> Option<Span> {
    let rest = words[opinion.end..].strip_prefix(['を', 'も'])?.trim_start_matches(['、', '，']);
    let rest = ASIDES.strip_prefix(rest).unwrap_or(rest);
    Some(Span::new(words.len() - rest.len(), words.len() - DEMANDS.strip_prefix(rest)?.len()))
}

fn has_question_word(words: &str) -> bool {
    static EMBEDDED: LazyLock<Regex> = pattern!("[るたいう]か(?:[、，をに]|お?[伺尋聞])");
    let is_polite = |at: usize| phrases!("どうぞ どうも").starts(&words[at..]);
    QUESTION_WORDS.occurrences(words).any(|word| !is_polite(word.span.start)) || EMBEDDED.is_match(words)
}

/// Whether asking `words` say what they want to know, and not only on which subject.
pub fn is_pointed(words: &str) -> bool {
    POINTED.is_in(words) || has_question_word(words) || words.ends_with(['か', '？', '?'])
}

/// Whether asking `words` leave their matter to those before: `見解を伺います`, `いかがですか`.
pub fn is_bare_question(words: &str) -> bool {
    static BARE: LazyLock<Regex> = pattern!(
        "^(?:以上[^、，]{0,8}[、，]?|(?:この|その)(?:点|辺|あたり|こと)[^、，]{0,8}[、，]?|これについて[、，]?|ここを|そこを)?",
        "(?:[^、，]{1,9}[の、，に])?[ご御お]?",
        "(?:見解|所見|所信|考え|認識|答弁|決意|答え|伺い|尋ね|聞かせ|示し|いかが|どうで|教えて)[^、，]{0,22}$"
    );
    BARE.is_match(words)
}
