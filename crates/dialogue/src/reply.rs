//! Cuts an official's speech where its subject may change.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::phrases;
use shingi_core::text::{Phrases, head};

use crate::phrase::{Marker, Sentence, cover, has_subject, is_courtesy, pattern};
use crate::{Passage, topic};

/// How plainly a new answer starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    /// Only a new paragraph, or `また`.
    Faint,
    /// A new subject in passing: `…については、`.
    Likely,
    /// `次に、…についてであります`.
    Plain,
}

/// Sentences that belong to one answer.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub passage: Passage,
    pub start: Break,
    /// Whether it starts as the next of a list: `次に`.
    pub is_listed: bool,
    /// The words in which the speaker restates the question; empty for none.
    pub subject: String,
    /// The narrower subject that follows a broad one: `まず、…については`. Empty for none.
    pub detail: String,
}

/// Restates a question: `…についてのお尋ねでございます`.
static RESTATES: LazyLock<Regex> = pattern!(
    "(?:について|につきまして|に関して|に関しまして)(?:の?[、，]?(?:で(?:す|あり|ござ)|ござい)|[、，]?(?:お答え|[ご御]?答弁|申し上げ)|$)"
    "|(?:の|との|という|に関する|に係る|に対する|について[、，]?|につきまして[、，]?|に関(?:連)?して[、，]?)(?:お尋ね|[ご御]?質問|[ご御]質疑)(?:[がをで]|にお答え|について|につきまして)"
    "|(?:について|に関して)の?(?:[ご御]指摘|[ご御]提案|お話)[がをで]"
);
static IN_PASSING: LazyLock<Regex> = pattern!("(?:について|につきまして|に関して|に関しまして)[はも、，]");
/// Where the subject ends in `次に、…の整備でございますが、`.
static COPULA: LazyLock<Regex> = pattern!("で(?:ございます|あります|す)(?:が|けれども|けども|$)");

/// The pieces of speech `speech`, without its courtesies.
pub(crate) fn pieces(speech: usize, sentences: &[Sentence]) -> Vec<Piece> {
    let mut found: Vec<Piece> = Vec::new();
    let mut only_heading = false;
    let mut after_deferral = false;
    for (index, sentence) in sentences.iter().enumerate() {
        let words = sentence.words();
        if defers(words) {
            found.pop_if(|_| only_heading);
            (only_heading, after_deferral) = (false, true);
            continue;
        }
        if is_courtesy(words) || is_preamble(words) {
            continue;
        }
        let (start, subject) = opening(sentence);
        let start = if std::mem::take(&mut after_deferral) || found.is_empty() { Some(Break::Plain) } else { start };
        let span = cover(&sentences[index..=index]);
        let is_heading = start == Some(Break::Plain) && !subject.is_empty() && says_nothing_after(words, subject);
        match (found.last_mut(), start) {
            (Some(piece), None) => piece.passage.span.end = span.end,
            // What follows a heading belongs to it, subheading and all.
            (Some(piece), Some(start))
                if only_heading && (start != Break::Plain || sentence.marker != Marker::Next) =>
            {
                piece.passage.span.end = span.end;
                if start == Break::Plain && topic::tidy(subject).is_some() {
                    piece.subject = subject.to_owned();
                } else {
                    piece.detail = subject.to_owned();
                }
            }
            (_, start) => found.push(Piece {
                passage: Passage { speech, span },
                start: start.unwrap_or(Break::Plain),
                is_listed: sentence.marker >= Marker::Next || phrases!("お尋ね 質問").is_in(head(words, 110)),
                subject: subject.to_owned(),
                detail: detail(&words[subject.len()..]).unwrap_or_default().to_owned(),
            }),
        }
        only_heading = is_heading;
    }
    // A few words before the first answer proper are a courtesy too.
    if let [first, second, ..] = &found[..]
        && first.subject.is_empty()
        && first.passage.span.len() < 120
        && second.start == Break::Plain
    {
        found.remove(0);
    }
    found
}

/// Whether `sentence` starts an answer, and the subject that it names.
fn opening<'a>(sentence: &'a Sentence) -> (Option<Break>, &'a str) {
    let words = sentence.words();
    let start = head(words, 110);
    let before =
        |pattern: &Regex, within: usize| pattern.find(head(words, within)).map(|found| &words[..found.start()]);
    let refers_back = phrases!("これ この その それ こうした").starts(words);
    if let Some(subject) =
        RESTATES.find(start).filter(|found| !found.as_str().ends_with("て") || found.end() == words.len())
    {
        let subject = &words[..subject.start()];
        let is_aside = refers_back && sentence.marker < Marker::Next;
        return (Some(if is_aside { Break::Likely } else { Break::Plain }), subject);
    }
    let in_passing = before(&IN_PASSING, 55).filter(|_| !refers_back);
    let stated = before(&COPULA, 45).filter(|subject| is_noun_phrase(subject));
    match sentence.marker {
        Marker::Next if !sentence.numbered || in_passing.is_some() || words.contains("が、") && stated.is_some() => {
            (Some(Break::Plain), stated.or(in_passing).unwrap_or_default())
        }
        Marker::Then if stated.or(in_passing).is_some() => {
            (Some(Break::Plain), stated.or(in_passing).unwrap_or_default())
        }
        Marker::Then | Marker::Next | Marker::First => (Some(Break::Likely), stated.or(in_passing).unwrap_or_default()),
        _ => match stated.filter(|_| !refers_back).or(in_passing) {
            Some(subject) => (Some(Break::Likely), subject),
            None => ((sentence.new_paragraph || sentence.marker == Marker::Also).then_some(Break::Faint), ""),
        },
    }
}

/// The first item that is named in the `rest` of an opening sentence.
fn detail(rest: &str) -> Option<&str> {
    let start = head(rest, 70);
    let item = &start[head(start, 20).find("まず")?..];
    Some(&item[..IN_PASSING.find(item)?.start()])
}

/// Whether `words` name something and assert nothing.
fn is_noun_phrase(words: &str) -> bool {
    const PREDICATES: &Phrases = phrases!("重要 必要 ところ 予定 所存 不可欠 大切 もの こと わけ 次第 とおり 考え");
    !has_subject(words) && !phrases!("ため して").is_in(words) && !PREDICATES.ends(words)
}

fn says_nothing_after(words: &str, subject: &str) -> bool {
    let rest = &words[subject.len()..];
    rest.chars().count() < 30 && !phrases!("が、 が， は、 は，").is_in(rest)
}

/// `甲野議員の3点の御質問にお答えします`.
fn is_preamble(words: &str) -> bool {
    static PREAMBLE: LazyLock<Regex> = pattern!("(?:お答え|[ご御]答弁|答弁)を?(?:いた|申し上げ|し|させて)[ぁ-ん思]*$");
    static POINTS: LazyLock<Regex> = pattern!("[0-9０-９一二三四五六七八九十数何]点[のに]");
    static COUNT: LazyLock<Regex> = pattern!(
        "^[^、，]{0,14}[0-9０-９一二三四五六七八九十数何][点つ問](?:の|か)?[、，]?(?:[ご御]?質問|お尋ね|いただ)[^、，]*$"
    );
    words.len() < 120 && COUNT.is_match(words)
        || words.len() < 270 && PREAMBLE.is_match(words) && {
            let counts =
                POINTS.is_match(words) || phrases!("問に順次 議員の 議員から 代表して 私から 所管").is_in(words);
            counts && !phrases!("についての に関する").is_in(words)
                || words.len() < 75 && !phrases!("について に関 につき に係る").is_in(words)
        }
}

/// `その他の質問には、担当の部長がお答えします`.
fn defers(words: &str) -> bool {
    static DEFERS: LazyLock<Regex> = pattern!(
        "(?:長|監|者|会|知事|官|大臣|人|等|など)(?:から|より|が|に|の方から|のほうから)[、，]?(?:それぞれ|後ほど)?(?:お答え|[ご御]?答弁)を?(?:いた[しさ]|申し上げ|し|させ)[^た]?[ぁ-ん]{0,6}ます(?:ので.*)?$"
    );
    words.starts_with("残余の") || words.contains("答") && DEFERS.is_match(words)
}
