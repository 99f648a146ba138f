//! Replaces humble and spoken wording with its ordinary equivalent, before any analysis.

use std::borrow::Cow;

use shingi_core::phrases;
use shingi_core::text::{Phrases, Script};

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
    ("てもらいたい", "てほしい"), ("でもらいたい", "でほしい"), ("ていただきたい", "てほしい"), ("でいただきたい", "でほしい"), ("ていただければと思います", "てほしいと思います"),
    ("私ども", "私"), ("という風に", "と"), ("という風な", "という"), ("てございま", "ていま"), ("ておらない", "ていない"), ("どのように", "どう"), ("どのようにして", "どう"), ("どういうふうに", "どう"),
    ("そういうふうに", "そう"), ("んですが", "のですが"), ("ますよね", "ます"), ("ですよね", "です"), ("今後とも", "今後も"), ("いろんな", "様々な"),
    ("と、このように考え", "と考え"), ("と、このように思", "と思"), ("んですけれども", "のですが"), ("んですけど", "のですが"), ("んですけども", "のですが"),
    ("かなというふうに", "かと"),  ("でございますけれども", "ですが"), ("でありますけれども", "ですが"), ("皆様方", "皆様"),
    ("という、そういう", "という"), ("という、そういった", "という"), ("と、そういう", "という"), ("と、そういった", "という"),
    ("と、そういうふうに", "と"), ("と、そういう風に", "と"), ("と、そのように", "と"), ("と、こういうふうに", "と"),
    ("たい、そのように", "たいと"), ("たい、このように", "たいと"), ("たい、そういうふうに", "たいと"),
];

/// These follow a verbal noun, as in 説明させていただき; after any other verb they stay.
#[rustfmt::skip]
const AFTER_VERBAL_NOUNS: &[(&str, &str)] = &[
    ("させていただき", "し"), ("させていただく", "する"), ("させていただいて", "して"), ("させていただいた", "した"),
    ("することができ", "でき"), ("申し上げま", "しま"), ("申し上げた", "した"), ("申し上げて", "して"),
];

/// How the [`EQUIVALENTS`] start that hold only where they close a quotation.
const RESUMING: &Phrases = phrases!("と、そ と、こういう");

/// These stand before a verb as a verbal noun does: もう一度申し上げます.
const ADVERBS: &Phrases =
    phrases!("一度 再度 何度 再三 最後 最初 冒頭 先程 先般 先日 前回 今回 以前 以上 若干 正直 一言 一点 毎回 当初");

/// What is said in [`EQUIVALENTS`], and then in [`AFTER_VERBAL_NOUNS`].
static SAID: Phrases = Phrases::new(
    &const {
        let (mut said, mut at) = ([""; EQUIVALENTS.len() + AFTER_VERBAL_NOUNS.len()], 0);
        while at < said.len() {
            said[at] =
                if at < EQUIVALENTS.len() { EQUIVALENTS[at] } else { AFTER_VERBAL_NOUNS[at - EQUIVALENTS.len()] }.0;
            at += 1;
        }
        said
    },
);

/// `text` in ordinary polite speech, without stage notes. Quotations stay as they are.
pub fn tidy(text: &str) -> String {
    let text = with_japanese_commas(text);
    let once = replaced(&text);
    // Patterns overlap, as in いたしてまいります.
    let mut tidied = if once.len() == text.len() { once } else { replaced(&once) };
    while tidied.contains(')')
        && let Some(note) = phrases!("者あり) 拍手) 笑声) 示す)").find(&tidied)
        && let Some(start) = tidied[..note.end].rfind('(')
    {
        tidied.replace_range(start..note.end, "");
    }
    tidied
}

/// `text` with 、 for each comma that is not inside a number.
fn with_japanese_commas(text: &str) -> Cow<'_, str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let comma = |(at, c): (usize, char)| {
        if c == ',' && !(text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit)) { '、' } else { c }
    };
    if text.contains(',') { text.char_indices().map(comma).collect() } else { text.into() }
}

fn replaced(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let (mut copied, quotes) = (0, text.contains("「"));
    for found in SAID.disjoint_occurrences(text) {
        let (before, said) = (&text[..found.span.start], found.span.slice(text));
        let after_noun = || {
            before.ends_with('を') && said.starts_with('さ')
                || before.chars().rev().take(2).filter(|&c| Script::of(c) == Script::Kanji).count() == 2
                    && !ADVERBS.ends(before)
        };
        let equivalent = match found.index.checked_sub(EQUIVALENTS.len()) {
            _ if quotes && before.matches(['「', '」']).next_back() == Some("「") => said,
            None if RESUMING.starts(said) && !closes_quotation(before, &text[found.span.end..]) => said,
            None => EQUIVALENTS[found.index].1,
            Some(index) if after_noun() => AFTER_VERBAL_NOUNS[index].1,
            Some(_) => said,
        };
        tidied.extend([&before[copied..], equivalent]);
        copied = found.span.end;
    }
    tidied + &text[copied..]
}

/// Whether a 「と、そういう」 between `before` and `after` only takes up what was just said, as in
/// 「…と、そういう状況です」. Elsewhere its と may mean "if" or "and".
fn closes_quotation(before: &str, after: &str) -> bool {
    let noun = phrases!("状況 内容 趣旨 形 こと ところ 考え 思い 認識 予定 わけ").strip_prefix(after);
    let closes = noun.is_some_and(|rest| phrases!("です でござ であり").starts(rest))
        || phrases!("考えて 考えます 思って 思います 認識して").starts(after);
    closes && phrases!("たい ない いる ある する れる した った ほしい べき だ です ます か").ends(before)
}
