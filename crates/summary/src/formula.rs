//! The set phrases of the chamber: announcing a subject, asking, and thanking.

use shingi_core::text::{Script, head, tail};

use crate::grammar::{ends_with_any, starts_with_any, strip_any};

#[rustfmt::skip]
const ASKING_VERBS: &[&str] = &[
    "お伺い", "伺い", "伺わ", "うかがい", "お聞き", "お聞かせ", "聞かせ", "お尋ね", "質問", "お示し", "お答え", "教え", "御説明", "ご説明",
    "お知らせ", "問い", "示して",
];
/// What may follow a verb of asking without changing it.
#[rustfmt::skip]
const COURTESIES: &[&str] = &[
    "ください", "下さい", "いただければ", "いただけれ", "いただけ", "いただき", "頂き", "いたし", "致し", "申し上げ", "させて", "せて", "願え", "願い",
    "でしょう", "思います", "存じます", "ません", "ます", "たい", "です", "けれども", "けど", "おき", "を", "し", "て", "と", "か", "ん", "の", "が", "ね",
];
/// What may follow the subject that a speaker announces.
#[rustfmt::skip]
const ANNOUNCING: &[&str] = &[
    "ございました", "ございます", "ありました", "あります", "いただきました", "お尋ね", "お答え", "お話", "ご質問", "御質問", "質問", "御答弁",
    "ご答弁", "答弁", "申し上げます", "いたします", "します", "けれども", "けど", "でした", "です", "の", "で", "が", "を", "に", "、",
];
const ABOUT: &[&str] = &["についての", "について", "につきまして", "に関する", "に関しまして", "に関して"];
#[rustfmt::skip]
const TURNS: &[&str] = &[
    "次に", "次いで", "最後に", "続いて", "続きまして", "まず", "初めに", "はじめに", "最初に", "それでは", "そこで", "また", "さて", "そして",
];
const OPINIONS: &[&str] = &["見解", "所見", "答弁", "考え", "認識"];
#[rustfmt::skip]
const PLEASANTRIES: &[&str] = &[
    "ありがとうございま", "よろしくお願い", "質問を終わ", "質問を終え", "質問に入", "質問に移", "質問いたします", "質問をいたします",
    "質問させていただ", "質問をさせていただ", "から答弁", "からお答え", "からご答弁", "から御答弁", "お答えいたします", "お答えします", "お答えを",
    "お答え申し上げ", "お答えとさせ", "答弁とさせ", "ご清聴", "御清聴", "登壇", "お願い申し上げ", "お願いを申し上げ", "失礼しました", "失礼いたしました", "点質問", "点伺", "点お伺い", "点について", "お見舞い", "ご冥福", "御冥福", "おはようございます",
];

/// `text` without the stops, commas and spaces at its end.
pub fn unpunctuated(text: &str) -> &str {
    text.trim_end_matches(['。', '、', ',', '，', '．', '.', '?', '？', '!', '！', '｡', ' '])
}

/// What is left of `text` after all the `pieces` that open it.
fn after_pieces<'a>(mut text: &'a str, pieces: &[&str]) -> &'a str {
    while let Some(rest) = pieces.iter().find_map(|piece| text.strip_prefix(piece)) {
        text = rest;
    }
    text
}

/// Whether a sentence is a greeting, a stage note or other talk about the talk.
pub fn is_pleasantry(text: &str) -> bool {
    let end = tail(text, 16);
    let is_note = text.starts_with(['〔', '(', '（', '[']) && text.ends_with(['〕', ')', '）', ']']);
    is_note
        || !text.contains(char::is_alphanumeric)
        || (text.starts_with("以上") && text.len() < 45)
        || (text.len() < 240 && PLEASANTRIES.iter().any(|words| end.contains(words)))
}

/// Whether a sentence opens by moving on to another subject.
pub fn turns(text: &str) -> bool {
    let opening = head(text, 6);
    starts_with_any(text, &TURNS[..5]) || opening.contains("点目") || opening.contains("問目")
}

fn without_turn(text: &str) -> &str {
    let numbered = text.split_once('、').filter(|(opening, _)| opening.len() < 24 && opening.contains("点目"));
    let turn = || TURNS.iter().find_map(|turn| text.strip_prefix(turn)?.strip_prefix('、'));
    numbered.map(|(_, rest)| rest).or_else(turn).map_or(text, without_turn)
}

/// Splits 「次に、Xについてですが、Y」 into X and Y. Y is empty when the sentence only announces.
pub fn announcement(text: &str) -> Option<(&str, &str)> {
    let about = text.match_indices('に').find_map(|(at, _)| {
        let said = ABOUT.iter().find_map(|about| text[at..].strip_prefix(about))?;
        let rest = after_pieces(said, ANNOUNCING);
        let formula = &said[..said.len() - rest.len()];
        // The pieces may have run on into the next word.
        let end =
            if rest.is_empty() { said.len() } else { formula.rfind('、').filter(|&end| end > 6)? + '、'.len_utf8() };
        Some((&text[..at], &said[end..]))
    });
    let plain = || {
        let text = without_turn(text);
        let (subject, rest) = text.split_once('、').unwrap_or((text, ""));
        let said = ["でございますが", "でありますが", "でございますけれども", "ですけれども", "ですが"];
        let subject = strip_any(subject, &said).filter(|subject| !subject.ends_with(|c| ('ぁ'..='ん').contains(&c)))?;
        (!subject.contains(['は', 'が']) && subject.chars().count() > 2).then_some((subject, rest))
    };
    about.or_else(plain).map(|(subject, rest)| (without_turn(subject), rest))
}

/// What stands before the verb of asking that ends `text`.
fn before_asking(text: &str) -> Option<&str> {
    let offset = text.len() - tail(text, 26).len();
    let by_verb = ASKING_VERBS.iter().filter_map(|verb| {
        let at = offset + text[offset..].rfind(verb)?;
        let rest = &text[at + verb.len()..];
        (!rest.is_empty() && after_pieces(rest, COURTESIES).is_empty() && !rest.ends_with("ません"))
            .then(|| &text[..at])
    });
    let demand = || {
        let demands = [
            "求めます",
            "求めたいと思います",
            "求めるものです",
            "お願いします",
            "お願いいたします",
            "願います",
            "伺う",
            "問う",
        ];
        strip_any(text, &demands)
            .filter(|asked| strip_any(asked, &["を"]).is_some_and(|it| ends_with_any(it, OPINIONS)))
    };
    by_verb.min_by_key(|asked| asked.len()).or_else(demand)
}

/// 「見解を伺い、質問を終わります」 as 「見解を伺います」.
pub fn without_farewell(text: &str) -> Option<String> {
    let (said, farewell) = text.rsplit_once('、')?;
    let takes_leave = farewell.len() < 60
        && ["質問を終", "質問に移", "質問とし", "質問といたし"].iter().any(|words| farewell.contains(words));
    let said = strip_any(said, &["まして", "て"]).unwrap_or(said);
    (takes_leave && ends_with_any(said, &["伺い", "求め", "し"])).then(|| format!("{said}ます"))
}

/// Whether a sentence asks or demands.
pub fn asks(text: &str) -> bool {
    ends_with_any(text, &["か", "かね", "求めます", "要望します", "要望いたします", "要望しておきます", "ください"])
        || before_asking(text).is_some()
}

/// The subject of 「次に、Xについて伺います」.
pub fn announced_question(text: &str) -> Option<&str> {
    let subject = strip_any(unpunctuated(before_asking(text)?), ABOUT)?;
    Some(without_turn(subject))
}

/// A question as the newsletter puts it. 「…べきと考えますが、見解を伺います」 gives two sentences.
pub fn question(text: &str) -> (String, Option<String>) {
    let (asked, tag) = without_asking(text);
    let states_view = |(view, _): &(&str, &str)| {
        ends_with_any(view, &["と考えます", "と思います", "と考えております", "と思っております", "べきです"])
    };
    match asked.rsplit_once("が、").filter(states_view) {
        Some((view, rest)) if tag.is_none() && rest.ends_with(['は', 'か']) => {
            (view.to_owned(), Some(rest.to_owned()))
        }
        _ => (asked, tag),
    }
}

/// `text` without the 「福祉部長に」 at its end.
fn without_addressee(text: &str) -> Option<&str> {
    let title = strip_any(text.strip_suffix('に').unwrap_or(text), &["大臣", "総理", "知事", "長"])?;
    Some(title.trim_end_matches(|c| Script::of(c) == Script::Kanji))
        .filter(|rest| ends_with_any(rest, &["、", "を", "か", "て"]))
}

fn without_asking(text: &str) -> (String, Option<String>) {
    let how = [
        "いかがでしょうか",
        "いかがですか",
        "どうでしょうか",
        "どうですか",
        "いかがお考えでしょうか",
        "いかがお考えですか",
    ];
    if let Some(view) = strip_any(text, &how).map(unpunctuated).filter(|view| view.ends_with("すが")) {
        return (view.to_owned(), Some("見解は".to_owned()));
    }
    let view = |text| strip_any(text, &how).filter(|asked| asked.ends_with('は'));
    if let Some(asked) = view(text) {
        if ends_with_any(asked, &["ては", "んでは"]) {
            return (format!("{asked}どうか"), None);
        }
        return (asked.replace("お考えは", "考えは").replace("御見解は", "見解は").replace("御所見は", "所見は"), None);
    }
    let Some(mut asked) = before_asking(text).map(unpunctuated) else { return (text.to_owned(), None) };
    let asides = [
        "あわせて",
        "併せて",
        "改めて",
        "具体的に",
        "それぞれ",
        "ぜひ",
        "是非",
        "再度",
        "もう一度",
        "ちょっと",
        "まず",
    ];
    while let Some(shorter) = strip_any(asked, &asides).or_else(|| without_addressee(asked)) {
        asked = unpunctuated(shorter);
    }
    let Some(object) = strip_any(asked, &["を", "について", "に関して"]) else {
        // In 「〜という質問です」 the word is a noun.
        if ends_with_any(asked, &["という", "の", "る", "た", "な"]) {
            return (text.to_owned(), None);
        }
        let is_question = asked.ends_with('か') || asked.ends_with("すが");
        return (if is_question { asked.to_owned() } else { format!("{asked}伺う") }, None);
    };
    if object.ends_with('か') {
        return (object.to_owned(), None);
    }
    let object = ["ご所見", "御所見", "ご見解", "御見解", "お考え", "御答弁", "ご答弁", "ご認識", "御認識"]
        .iter()
        .find_map(|polite| Some(format!("{}{}", object.strip_suffix(polite)?, &polite['お'.len_utf8()..])))
        .unwrap_or_else(|| object.to_owned());
    let object = object.strip_suffix("答弁").map_or_else(|| object.clone(), |whose| format!("{whose}見解"));
    match object.rsplit_once('、') {
        Some((view, tag)) if ends_with_any(view, &["すが", "か"]) && ends_with_any(tag, OPINIONS) && tag.len() < 36 => {
            (view.to_owned(), Some(format!("{}は", tail(tag, 2))))
        }
        // A bare 「防災は」 after a remark would not read as a question.
        Some((_, noun)) if noun.len() < 15 && !asked.ends_with('を') => (format!("{asked}伺う"), None),
        _ => (format!("{object}は"), None),
    }
}
