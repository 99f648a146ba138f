//! Replaces humble and spoken wording with its ordinary equivalent, before any analysis.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use shingi_core::text::Script;

#[rustfmt::skip]
const EQUIVALENTS: &[(&str, &str)] = &[
    ("につきまして", "について"), ("におきまして", "において"), ("に対しまして", "に対して"), ("に関しまして", "に関して"),
    ("といたしまして", "として"), ("としまして", "として"), ("に当たりまして", "に当たって"), ("によりまして", "により"),
    ("でございます", "です"), ("でございました", "でした"), ("でございまして", "であり"), ("ございま", "ありま"),
    ("でありましても", "であっても"), ("でございましても", "であっても"), ("であります", "です"), ("でありまして", "であり"), ("いたしま", "しま"), ("いたして", "して"), ("いたしたい", "したい"),
    ("てまいりました", "てきました"), ("でまいりました", "できました"), ("てまいった", "てきた"), ("でまいった", "できた"),
    ("てまいり", "ていき"), ("でまいり", "でいき"), ("て参りました", "てきました"), ("て参り", "ていき"), ("で参り", "でいき"),
    ("てまいる", "ていく"), ("でまいる", "でいく"),  ("ておる", "ている"), ("でおる", "でいる"),
    ("というふうに", "と"), ("というように", "と"), ("というふうな", "という"), ("というような", "という"), ("っていう", "という"),
    ("すけれども", "すが"), ("すけれど", "すが"), ("すけども", "すが"), ("すけど", "すが"),
    ("なきゃいけ", "なければいけ"), ("なきゃなら", "なければなら"), ("じゃない", "ではない"), ("じゃありま", "ではありま"),
    ("ですね、", "、"), ("、これは、", "、"), ("、これ、", "、"), ("、あの、", "、"), ("、その、", "、"), ("、まあ、", "、"),
    ("ていただきたい", "てほしい"), ("でいただきたい", "でほしい"), ("ていただければと思います", "てほしいと思います"),
    ("私ども", "私"), ("という風に", "と"), ("という風な", "という"), ("てございま", "ていま"), ("ておらない", "ていない"), ("どのように", "どう"), ("どのようにして", "どう"), ("どういうふうに", "どう"),
    ("そういうふうに", "そう"), ("んですが", "のですが"), ("ますよね", "ます"), ("ですよね", "です"), ("今後とも", "今後も"), ("いろんな", "様々な"),
    ("と、このように考え", "と考え"), ("と、このように思", "と思"), ("んですけれども", "のですが"), ("んですけど", "のですが"), ("んですけども", "のですが"),
    ("かなというふうに", "かと"),  ("でございますけれども", "ですが"), ("でありますけれども", "ですが"), ("皆様方", "皆様"),
];

/// These follow a verbal noun, as in 説明させていただき; after any other verb they stay.
#[rustfmt::skip]
const AFTER_VERBAL_NOUNS: &[(&str, &str)] = &[
    ("させていただき", "し"), ("させていただく", "する"), ("させていただいて", "して"), ("させていただいた", "した"),
    ("することができ", "でき"), ("申し上げま", "しま"), ("申し上げた", "した"), ("申し上げて", "して"),
];

static PATTERNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(EQUIVALENTS.iter().chain(AFTER_VERBAL_NOUNS).map(|pair| pair.0))
        .expect("the patterns are few")
});

/// `text` in ordinary polite speech, without stage notes. Quotations stay as they are.
pub fn tidy(text: &str) -> String {
    // Patterns overlap, as in いたしてまいります.
    let is_digit = |c: char| c.is_ascii_digit();
    let comma = |(at, c): (usize, char)| {
        if c == ',' && !(text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit)) { '、' } else { c }
    };
    let text: &str = &text.char_indices().map(comma).collect::<String>();
    let once = replaced(text);
    let mut tidied = if once.len() == text.len() { once } else { replaced(&once) };
    while let Some(end) =
        ["者あり)", "拍手)", "笑声)", "示す)"].iter().find_map(|note| Some(tidied.find(note)? + note.len()))
    {
        let Some(start) = tidied[..end].rfind('(') else { break };
        tidied.replace_range(start..end, "");
    }
    tidied
}

fn replaced(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    PATTERNS.replace_all_with(text, &mut tidied, |found, said, tidied| {
        let before = &text[..found.start()];
        let after_noun = || {
            before.ends_with('を') && said.starts_with('さ')
                || before.chars().rev().take(2).filter(|&c| Script::of(c) == Script::Kanji).count() == 2
        };
        let equivalent = match found.pattern().as_usize().checked_sub(EQUIVALENTS.len()) {
            _ if before.rfind('「') > before.rfind('」') => said,
            None => EQUIVALENTS[found.pattern().as_usize()].1,
            Some(index) if after_noun() => AFTER_VERBAL_NOUNS[index].1,
            Some(_) => said,
        };
        tidied.push_str(equivalent);
        true
    });
    tidied
}
