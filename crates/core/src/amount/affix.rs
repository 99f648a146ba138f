//! The signs and qualifiers around an amount.

use super::{Amount, Kind, Qualifier};
use crate::text::{Phrases, Script};
use crate::{Yen, phrases};

const MINUS: [&str; 6] = ["△", "▲", "マイナス", "−", "－", "-"];
const ABOUT: &Phrases = phrases!("約 おおよそ およそ おおむね 概ね ほぼ");
/// 契約100万円 is not "about" anything.
const WORDS_ENDING_IN_YAKU: &str = "契節予公集要条制規解確協誓婚旧成特";
const SUFFIXES: [(&str, Qualifier); 17] = [
    ("余り", Qualifier::JustOver),
    ("あまり", Qualifier::JustOver),
    ("余", Qualifier::JustOver),
    ("強", Qualifier::JustOver),
    ("台", Qualifier::JustOver),
    ("弱", Qualifier::JustUnder),
    ("近く", Qualifier::JustUnder),
    ("以上", Qualifier::AtLeast),
    ("超", Qualifier::AtLeast),
    ("以下", Qualifier::AtMost),
    ("以内", Qualifier::AtMost),
    ("未満", Qualifier::AtMost),
    ("程度", Qualifier::About),
    ("前後", Qualifier::About),
    ("ほど", Qualifier::About),
    ("ぐらい", Qualifier::About),
    ("くらい", Qualifier::About),
];

/// Widens `amount` over its sign and qualifiers.
pub(super) fn extend(text: &str, mut amount: Amount) -> Amount {
    if amount.kind == Kind::Free {
        return amount;
    }
    let has_inner_over = amount.span.slice(text).contains(['余', '餘']);
    let about = |amount: &mut Amount| {
        if let Some(rest) = before_about(&text[..amount.span.start]) {
            (amount.span.start, amount.qualifier) = (rest.len(), Some(Qualifier::About));
        }
    };
    about(&mut amount);
    if let Some(rest) = before_minus(&text[..amount.span.start]) {
        (amount.span.start, amount.yen) = (rest.len(), amount.yen.map(|yen| Yen(-yen.0)));
        about(&mut amount);
    }
    if let Some((word, qualifier)) = suffix(&text[amount.span.end..]) {
        (amount.span.end, amount.qualifier) = (amount.span.end + word.len(), Some(qualifier));
    } else if has_inner_over {
        amount.qualifier = Some(Qualifier::JustOver);
    }
    amount
}

fn before_about(before: &str) -> Option<&str> {
    let before = before.trim_end();
    let rest = ABOUT.strip_suffix(before)?;
    (!(before.ends_with('約') && rest.ends_with(|c| WORDS_ENDING_IN_YAKU.contains(c)))).then_some(rest)
}

fn before_minus(before: &str) -> Option<&str> {
    let spaced = before.trim_end_matches([' ', '　']);
    let (sign, rest) = MINUS.iter().find_map(|sign| Some((*sign, spaced.strip_suffix(sign)?)))?;
    // A dash also makes ranges, bullets and rules: it is a sign only between a word and its digits.
    let follows_word = rest.ends_with(|c| Script::of(c) == Script::Hiragana || "、，（(：: 　".contains(c));
    let is_dash = !matches!(sign, "△" | "▲" | "マイナス");
    (!(rest.ends_with("プラス") || is_dash && (spaced.len() < before.len() || !follows_word))).then_some(rest)
}

fn suffix(after: &str) -> Option<(&'static str, Qualifier)> {
    let &(word, qualifier) = SUFFIXES.iter().find(|(word, _)| after.starts_with(word))?;
    // 余計, 強く and 超える are words of their own.
    let continues =
        |c: char| (Script::of(c) == Script::Kanji && !"増減計".contains(c)) || "いくめまえすっるら".contains(c);
    let is_other_word = word.chars().count() == 1 && after[word.len()..].starts_with(continues);
    let means_extra = after.starts_with("余計") && !after.starts_with("余計上");
    (!is_other_word && !means_extra).then_some((word, qualifier))
}
