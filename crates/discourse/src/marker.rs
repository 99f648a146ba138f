//! The words that open a sentence: 次に, また, 2点目は.

use std::sync::LazyLock;

use regex::Regex;
use shingi_core::text::Phrases;

use crate::lists::markers::{ALSO, FIRST, IDLE, NEXT, REFERRING_BACK, SO, THEN};

/// `2点目`, `第三に`, `（１）`, `もう1点`.
static ORDINAL: LazyLock<Regex> = pattern!(
    "^(?:(?:大きな|大きく|大項目|質問|項目|件名|要旨|[一-龠]{0,2}課題)の?)?(?:",
    "第?[0-9０-９一二三四五六七八九十]+(?:点|つ|問|番|項目|件)[目め](?:の(?:[ご御]?質問|お尋ね))?(?:としまして|といたしまして|として|ですが|に|の)?は?",
    "|第[0-9０-９一二三四五六七八九十]+(?:[点問]、|[には]、?|の(?:質問|課題)は|、)",
    "|[(（][0-9０-９ア-コ]{1,2}[)）]|[0-9０-９]{1,2}番?[、，]|[①-⑳]|もう[1１一](?:点|つ|問)(?:だけ|は)?",
    ")"
);

const MARKERS: [(Marker, &Phrases); 6] = [
    (Marker::First, FIRST),
    (Marker::Next, NEXT),
    (Marker::Also, ALSO),
    (Marker::Then, THEN),
    (Marker::So, SO),
    (Marker::None, IDLE),
];

/// How the first words of a sentence tie it to what went before. The later ones break more with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marker {
    /// It has no such words.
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

/// The markers and ordinals that a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening<'a> {
    /// The strongest of them.
    pub marker: Marker,
    /// Whether one is a number.
    pub is_numbered: bool,
    /// The text after them.
    pub rest: &'a str,
}

impl<'a> Opening<'a> {
    /// Reads the start of `text`.
    pub fn of(text: &'a str) -> Self {
        let mut opening = Self { marker: Marker::None, is_numbered: false, rest: text };
        loop {
            let words = opening.rest;
            let listed = MARKERS.iter().find_map(|&(marker, starts)| Some((marker, starts.strip_prefix(words)?)));
            let (marker, rest) = if let Some((marker, rest)) = listed {
                (marker, rest.strip_prefix("は").filter(|_| marker >= Marker::Next).unwrap_or(rest))
            } else if let Some(ordinal) = ORDINAL.find(words) {
                opening.is_numbered = true;
                let is_first = ordinal.as_str().contains(['1', '１', '一', '①']) && !words.starts_with("もう");
                (if is_first { Marker::First } else { Marker::Next }, &words[ordinal.end()..])
            } else {
                return opening;
            };
            opening.marker = opening.marker.max(marker);
            opening.rest = rest.trim_start_matches(['、', '，', ',', ' ', '　']);
        }
    }
}

/// Whether `sentence` starts with a set phrase that opens a topic: `次に`, `まず`, `…について伺います`.
pub fn opens_topic(sentence: &str) -> bool {
    static HEADING: LazyLock<Regex> =
        pattern!("^[^、，]{1,40}について(?:の(?:お尋ね|[ご御]質問))?(?:で(?:す|あり|ござ)|お?伺い|質問)");
    let Opening { marker, is_numbered, rest } = Opening::of(sentence.trim_start());
    marker >= Marker::Next && !is_numbered || marker == Marker::None && HEADING.is_match(rest)
}

/// Whether `words` start by pointing at what was just said: `この点`.
pub fn refers_back(words: &str) -> bool {
    REFERRING_BACK.starts(words)
}
