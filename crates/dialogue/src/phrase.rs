//! Set phrases of assembly speech that more than one stage looks for.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use shingi_core::text::{Phrases, fits, sentences};
use shingi_core::{Span, phrases};

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($($part:literal)+) => {
        std::sync::LazyLock::new(|| regex::Regex::new(concat!($($part),+)).expect("the pattern is valid"))
    };
}
pub(crate) use pattern;

/// `2点目`, `第三に`, `（１）`, `もう1点`.
static ORDINAL: LazyLock<Regex> = pattern!(
    "^(?:(?:大きな|大きく|大項目|質問|項目|件名|要旨|[一-龠]{0,2}課題)の?)?(?:"
    "第?[0-9０-９一二三四五六七八九十]+(?:点|つ|問|番|項目|件)[目め](?:の(?:[ご御]?質問|お尋ね))?(?:としまして|といたしまして|として|ですが|に|の)?は?"
    "|第[0-9０-９一二三四五六七八九十]+(?:[点問]、|[には]、?|の(?:質問|課題)は|、)"
    "|[(（][0-9０-９ア-コ]{1,2}[)）]|[0-9０-９]{1,2}番?[、，]|[①-⑳]|もう[1１一](?:点|つ|問)(?:だけ|は)?"
    ")"
);

/// Words that open a sentence, longest first among those that begin alike.
const MARKERS: &[(Marker, &Phrases)] = &[
    (Marker::First, phrases!("まず 先ず 初めに はじめに 始めに 最初に 最初の質問は")),
    (
        Marker::Next,
        phrases!(
            "次に つぎに 次は 次の質問は 次いで 続きまして 続いての質問は 続いては 続いて 最後に 最後の質問は 最後は"
            "終わりに さて、 ところで"
        ),
    ),
    (
        Marker::Also,
        phrases!(
            "また、 また， さらに 更に 加えまして 加えて あわせまして あわせて 併せて そして なお、 なお， 一方、 一方で"
            "同じく 関連して"
        ),
    ),
    (Marker::Then, phrases!("それから それと、 それと， あと、 あとは あともう")),
    (Marker::So, phrases!("そこで そのため その上で 改めて 以上を踏まえ")),
    (
        Marker::None,
        phrases!(
            "それでは では、 では， じゃあ ただいま、 ただいまの 今ほど 私からは 私から 私の方から 引き続きまして"
        ),
    ),
];

/// How the first words of a sentence tie it to what went before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Marker {
    None,
    /// Draws the conclusion: `そこで`.
    So,
    /// Adds a point: `また`.
    Also,
    /// Adds a point or, in free speech, moves on: `それから`.
    Then,
    /// Moves on: `次に`, `2点目`.
    Next,
    /// Starts a list: `まず`.
    First,
}

/// A sentence, ready for matching.
pub(crate) struct Sentence<'a> {
    pub span: Span,
    pub marker: Marker,
    /// Whether it numbers itself.
    pub numbered: bool,
    /// Whether it is known to start a paragraph.
    pub new_paragraph: bool,
    plain: Cow<'a, str>,
    words: Span,
}

impl Sentence<'_> {
    /// The words after the markers, without line breaks or the full stop.
    pub fn words(&self) -> &str {
        self.words.slice(&self.plain)
    }
}

/// The sentences of a speech.
pub(crate) fn read(text: &str) -> Vec<Sentence<'_>> {
    let mut previous_end = 0;
    let mut found: Vec<Sentence> = sentences(text)
        .into_iter()
        .map(|span| {
            let gap = &text[std::mem::replace(&mut previous_end, span.end)..span.start];
            let source = span.slice(text).trim_end_matches(['。', '．', '｡', '！', '!']);
            let plain = plain(source);
            let (marker, numbered, rest) = strip_markers(&plain);
            let words = Span::new(plain.len() - rest.len(), plain.len());
            Sentence { span, marker, numbered, new_paragraph: gap.contains('\n'), plain, words }
        })
        .collect();
    // Some minutes give every sentence a line, which then says nothing.
    if found.iter().filter(|sentence| sentence.new_paragraph).count() * 10 > found.len() * 9 {
        found.iter_mut().for_each(|sentence| sentence.new_paragraph = false);
    }
    found
}

/// `sentence` on one line, without the clerk's notes of calls from the floor.
fn plain(sentence: &str) -> Cow<'_, str> {
    static NOTE: LazyLock<Regex> = pattern!("[（〔(][^（〔(]*(?:呼ぶ|者あり|拍手|笑声)[）〕)]|\n[ 　]*");
    let may_have_note = sentence.contains(['\n', '）', '〕', ')']);
    if may_have_note { NOTE.replace_all(sentence, "") } else { Cow::from(sentence) }
}

/// The strongest marker that `words` start with, whether one is a number, and what follows them.
pub(crate) fn strip_markers(mut words: &str) -> (Marker, bool, &str) {
    let (mut strongest, mut numbered) = (Marker::None, false);
    loop {
        let listed = MARKERS.iter().find_map(|&(marker, starts)| Some((marker, starts.strip_prefix(words)?)));
        let (marker, rest) = match (listed, ORDINAL.find(words)) {
            (Some((marker, rest)), _) => {
                (marker, rest.strip_prefix("は").filter(|_| marker >= Marker::Next).unwrap_or(rest))
            }
            (None, Some(ordinal)) => {
                numbered = true;
                let is_first = ordinal.as_str().contains(['1', '１', '一', '①']) && !words.starts_with("もう");
                (if is_first { Marker::First } else { Marker::Next }, &words[ordinal.end()..])
            }
            (None, None) => return (strongest, numbered, words),
        };
        strongest = strongest.max(marker);
        words = rest.trim_start_matches(['、', '，', ',', ' ', '　']);
    }
}

/// Whether `sentence` starts with a set phrase that opens a topic: `次に`, `まず`, `…について伺います`.
pub fn opens_topic(sentence: &str) -> bool {
    static HEADING: LazyLock<Regex> =
        pattern!("^[^、，]{1,40}について(?:の(?:お尋ね|[ご御]質問))?(?:で(?:す|あり|ござ)|お?伺い|質問)");
    let (marker, numbered, words) = strip_markers(sentence.trim_start());
    marker >= Marker::Next && !numbered || marker == Marker::None && HEADING.is_match(words)
}

/// Whether `words` hold the particle は or が, and so are a clause and not a name.
pub(crate) fn has_subject(words: &str) -> bool {
    static PARTICLE: LazyLock<Regex> = pattern!("は(?:[^じ]|$)|[^障]が(?:[^んれ]|$)");
    PARTICLE.is_match(words)
}

/// Whether a sentence only greets, thanks, acknowledges or closes.
pub(crate) fn is_courtesy(words: &str) -> bool {
    // Two patterns, since one that is tied to a single end of the text is not sought through all of it.
    static WHOLE: LazyLock<Regex> = pattern!(
        "^(?:(?:はい|以上|(?:分|わ)かりました|承知(?:いた)?しました|了解(?:です|しました)|(?:済|す)みません(?:でした)?|(?:大変)?失礼(?:いた)?しました|おはようございます|こんにちは)"
        "(?:で(?:す|ございます|あります))?|(?:どうぞ)?よろしく(?:お願い)を?[ぁ-ん申上]+)$"
    );
    static ENDING: LazyLock<Regex> = pattern!(
        "(?:ありがとうございま(?:す|した)|(?:質問|質疑|答弁|発言)(?:を|は|と)(?:(?:終わ|終え|終了|いたします)[ぁ-ん思]*|させていただきます))$"
    );
    fits(words, 60) && (WHOLE.is_match(words) || ENDING.is_match(words))
}

/// The span from the first of `sentences` to the last.
pub(crate) fn cover(sentences: &[Sentence]) -> Span {
    sentences.iter().map(|sentence| sentence.span).reduce(Span::cover).unwrap_or_default()
}
