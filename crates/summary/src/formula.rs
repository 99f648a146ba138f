//! The set phrases of the chamber: announcing a subject, asking, and thanking.

use shingi_core::phrases;
use shingi_core::text::{COMMA, Occurrence, Phrases, Script, head, is_alphanumeric, tail};

const ASKING_VERBS: &Phrases = phrases!(
    "お伺い 伺い 伺わ うかがい お聞き お聞かせ 聞かせ お尋ね 質問 お示し お答え 教え 御説明 ご説明 お知らせ 問い"
    "示して"
);
/// What may follow a verb of asking without changing it.
const COURTESIES: &Phrases = phrases!(
    "ください 下さい いただければ いただけれ いただけ いただき 頂き いたし 致し 申し上げ させて せて 願え 願い"
    "でしょう 思います 存じます ません ます たい です けれども けど おき を し て と か ん の が ね"
);
/// What may follow the subject that a speaker announces.
const ANNOUNCING: &Phrases = phrases!(
    "ございました ございます ありました あります いただきました お尋ね お答え お話 ご質問 御質問 質問 御答弁 ご答弁"
    "答弁 申し上げます いたします します けれども けど でした です の で が を に 、"
);
const ABOUT: &Phrases = phrases!("についての について につきまして に関する に関しまして に関して");
const MOVING_ON: &Phrases = phrases!("次に 次いで 最後に 続いて 続きまして");
const LEADING_IN: &Phrases = phrases!("まず 初めに はじめに 最初に それでは そこで また さて そして");
const OPINIONS: &Phrases = phrases!("見解 所見 答弁 考え 認識");
const PLEASANTRIES: &Phrases = phrases!(
    "ありがとうございま よろしくお願い 質問を終わ 質問を終え 質問に入 質問に移 質問いたします 質問をいたします"
    "質問させていただ 質問をさせていただ から答弁 からお答え からご答弁 から御答弁 お答えいたします お答えします"
    "お答えを お答え申し上げ お答えとさせ 答弁とさせ ご清聴 御清聴 登壇 お願い申し上げ お願いを申し上げ 失礼しました"
    "失礼いたしました 点質問 点伺 点お伺い 点について お見舞い ご冥福 御冥福 おはようございます"
);

/// `text` without the stops, commas and spaces at its end.
pub fn unpunctuated(text: &str) -> &str {
    text.trim_end_matches(['。', '、', ',', '，', '．', '.', '?', '？', '!', '！', '｡', ' '])
}

/// What is left of `text` after all the `pieces` that open it.
fn after_pieces<'a>(mut text: &'a str, pieces: &Phrases) -> &'a str {
    while let Some(rest) = pieces.strip_prefix(text) {
        text = rest;
    }
    text
}

/// Whether a sentence is a greeting, a stage note or other talk about the talk.
pub fn is_pleasantry(text: &str) -> bool {
    let is_note = text.starts_with(['〔', '(', '（', '[']) && text.ends_with(['〕', ')', '）', ']']);
    is_note
        || !text.contains(is_alphanumeric)
        || (text.starts_with("以上") && text.len() < 45)
        || (text.len() < 240 && PLEASANTRIES.is_in(tail(text, 16)))
}

/// Whether a sentence opens by moving on to another subject.
pub fn turns(text: &str) -> bool {
    MOVING_ON.starts(text) || phrases!("点目 問目").is_in(head(text, 6))
}

fn without_turn(text: &str) -> &str {
    let comma = text[..text.floor_char_boundary(26)].find(COMMA);
    let is_turn = |&comma: &usize| {
        let opening = &text[..comma];
        MOVING_ON.has(opening) || LEADING_IN.has(opening) || phrases!("点目").is_in(opening)
    };
    comma.filter(is_turn).map_or(text, |comma| without_turn(&text[comma + '、'.len_utf8()..]))
}

/// Splits 「次に、Xについてですが、Y」 into X and Y. Y is empty when the sentence only announces.
pub fn announcement(text: &str) -> Option<(&str, &str)> {
    let about = ABOUT.occurrences(text).find_map(|Occurrence { span, .. }| {
        let said = &text[span.end..];
        let rest = after_pieces(said, ANNOUNCING);
        let formula = &said[..said.len() - rest.len()];
        // The pieces may have run on into the next word.
        let end =
            if rest.is_empty() { said.len() } else { formula.rfind('、').filter(|&end| end > 6)? + '、'.len_utf8() };
        Some((&text[..span.start], &said[end..]))
    });
    let plain = || {
        let text = without_turn(text);
        let (subject, rest) = text.split_once(COMMA).unwrap_or((text, ""));
        let said = phrases!("でございますが でありますが でございますけれども ですけれども ですが");
        let subject =
            said.strip_suffix(subject).filter(|subject| !subject.ends_with(|c| ('ぁ'..='ん').contains(&c)))?;
        (!subject.contains(['は', 'が']) && subject.chars().count() > 2).then_some((subject, rest))
    };
    about.or_else(plain).map(|(subject, rest)| (without_turn(subject), rest))
}

/// What stands before the verb of asking that ends `text`.
fn before_asking(text: &str) -> Option<&str> {
    let offset = text.len() - tail(text, 26).len();
    let by_verb = ASKING_VERBS.occurrences(&text[offset..]).find_map(|Occurrence { span, .. }| {
        let rest = &text[offset + span.end..];
        let before = &text[..offset + span.start];
        // The 示して of 開示して.
        let ends_compound = span.slice(&text[offset..]) == "示して"
            && before.ends_with(['開', '提', '表', '掲', '明', '公', '告', '展', '指', '例']);
        (!ends_compound && !rest.is_empty() && after_pieces(rest, COURTESIES).is_empty() && !rest.ends_with("ません"))
            .then_some(before)
    });
    let demand = || {
        let demands =
            phrases!("求めます 求めたいと思います 求めるものです お願いします お願いいたします 願います 伺う 問う");
        demands.strip_suffix(text).filter(|asked| asked.strip_suffix('を').is_some_and(|it| OPINIONS.ends(it)))
    };
    by_verb.or_else(demand)
}

/// 「見解を伺い、質問を終わります」 as 「見解を伺います」.
pub fn without_farewell(text: &str) -> Option<String> {
    let end = text.ceil_char_boundary(text.len().saturating_sub(62));
    let (said, farewell) = text.split_at(end + text[end..].rfind(COMMA)?);
    let takes_leave = phrases!("質問を終 質問に移 質問とし 質問といたし").is_in(farewell);
    let said = phrases!("まして て").strip_suffix(said).unwrap_or(said);
    (takes_leave && phrases!("伺い 求め し").ends(said)).then(|| format!("{said}ます"))
}

/// Whether a sentence asks or demands.
pub fn asks(text: &str) -> bool {
    phrases!("か かね 求めます 要望します 要望いたします 要望しておきます ください").ends(text)
        || before_asking(text).is_some()
}

/// The subject of 「次に、Xについて伺います」.
pub fn announced_question(text: &str) -> Option<&str> {
    let subject = ABOUT.strip_suffix(unpunctuated(before_asking(text)?))?;
    Some(without_turn(subject))
}

/// A question as the newsletter puts it. 「…べきと考えますが、見解を伺います」 gives two sentences.
pub fn question(text: &str) -> (String, Option<String>) {
    let (asked, tag) = without_asking(text);
    let states_view = |(view, _): &(&str, &str)| {
        phrases!("と考えます と思います と考えております と思っております べきです").ends(view)
    };
    match asked.rsplit_once("が、").filter(states_view) {
        Some((view, rest)) if tag.is_none() && rest.ends_with(['は', 'か']) => {
            (view.to_owned(), Some(rest.to_owned()))
        }
        _ => (asked, tag),
    }
}

/// Splits a question after its last 「…ますが、」 or 「…のか、また、」 into two that each stand alone.
pub fn lead_in(question: &str) -> Option<(&str, &str)> {
    let joints = phrases!(
        "すが、 たが、 んが、 か、また、 か、それから、 か、あわせて、 か、併せて、 か、そして、 か、さらに、"
    );
    let joint = joints.occurrences(question).next_back()?.span;
    let (lead_in, rest) = (&question[..question.ceil_char_boundary(joint.start + 1)], &question[joint.end..]);
    let is_sentence = phrases!("ます です ました でした ません のか るか すか").ends(lead_in);
    (is_sentence && !rest.is_empty()).then_some((lead_in, rest))
}

/// `text` without the 「福祉部長に」 at its end.
fn without_addressee(text: &str) -> Option<&str> {
    let title = phrases!("大臣 総理 知事 長").strip_suffix(text.strip_suffix('に').unwrap_or(text))?;
    Some(title.trim_end_matches(|c| Script::of(c) == Script::Kanji)).filter(|rest| phrases!("、 を か て").ends(rest))
}

fn without_asking(text: &str) -> (String, Option<String>) {
    let how =
        phrases!("いかがでしょうか いかがですか どうでしょうか どうですか いかがお考えでしょうか いかがお考えですか");
    if let Some(view) = how.strip_suffix(text).map(unpunctuated).filter(|view| view.ends_with("すが")) {
        return (view.to_owned(), Some("見解は".to_owned()));
    }
    let view = |text| how.strip_suffix(text).filter(|asked| asked.ends_with('は'));
    if let Some(asked) = view(text) {
        if phrases!("ては んでは").ends(asked) {
            return (format!("{asked}どうか"), None);
        }
        return (asked.replace("お考えは", "考えは").replace("御見解は", "見解は").replace("御所見は", "所見は"), None);
    }
    let Some(mut asked) = before_asking(text).map(unpunctuated) else { return (text.to_owned(), None) };
    let asides = phrases!("あわせて 併せて 改めて 具体的に それぞれ ぜひ 是非 再度 もう一度 ちょっと まず");
    while let Some(shorter) = asides.strip_suffix(asked).or_else(|| without_addressee(asked)) {
        asked = unpunctuated(shorter);
    }
    let Some(object) = phrases!("を について に関して").strip_suffix(asked) else {
        // In 「〜という質問です」 the word is a noun.
        if phrases!("という の る た な").ends(asked) {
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
    match object.rsplit_once(COMMA) {
        Some((view, tag)) if phrases!("すが か").ends(view) && OPINIONS.ends(tag) && tag.len() < 36 => {
            (view.to_owned(), Some(format!("{}は", tail(tag, 2))))
        }
        // A bare 「防災は」 after a remark would not read as a question.
        Some((_, noun)) if noun.len() < 15 && !asked.ends_with('を') => (format!("{asked}伺う"), None),
        _ => (format!("{object}は"), None),
    }
}
