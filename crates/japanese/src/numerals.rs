//! Writes the numerals of quantities in Arabic digits. Words such as 一般 and 十分 are no quantities.

use shingi_core::numeral::parse_integer;

use crate::{Quantity, Sentence, Token};

/// The digits in order, then the rest of a numeral in kanji.
const NUMERALS: &str = "〇一二三四五六七八九十百千万億兆・";

/// Whether `token` may start a numeral.
fn is_numeral(token: &Token) -> bool {
    token.detail == "数" || token.detail == "副詞可能" && token.surface().ends_with('月')
}

/// The quantities of `sentence` that have a numeral. Most sentences have none, and are not searched.
pub fn quantities(sentence: Sentence<'_>) -> &[Quantity] {
    if sentence.tokens().iter().any(is_numeral) { sentence.quantities() } else { &[] }
}

/// The numeral that starts at token `at` in Arabic digits, and how many tokens it has.
pub fn arabic(tokens: &[Token], at: usize, quantities: &[Quantity]) -> Option<(String, usize)> {
    let quantity = quantities.iter().find(|it| it.number.overlaps(tokens[at].span) && is_numeral(&tokens[at]))?;
    let is_part = |it: &&Token| quantity.number.overlaps(it.span) && it.surface().starts_with(|c| NUMERALS.contains(c));
    let count = tokens[at..].iter().take_while(is_part).count();
    let spoken: String = tokens[at..at + count].iter().map(Token::surface).collect();
    // The last token may run on into the unit: 十月, 〇%.
    let (written, unit) = spoken.split_at(spoken.find(|c| !NUMERALS.contains(c)).unwrap_or(spoken.len()));
    let is_single = written.chars().count() == 1;
    // In 二、三万 neither half is a number of its own.
    let is_left = matches!(&tokens[at + count..], [comma, next, ..] if is_single && comma.is_comma() && next.detail == "数")
        || matches!(&tokens[..at], [.., before, comma] if comma.is_comma() && before.detail == "数")
        || written.is_empty()
        || tokens[..at].last().is_some_and(|before| before.detail == "数");
    if is_left || is_single && unit.is_empty() && quantity.number == tokens[at].span {
        return None;
    }
    // 万, 億 and 兆 stay: 一万六千 is 1万6000.
    const KEPT: [char; 3] = ['万', '億', '兆'];
    let digits = |text: &str| -> Option<String> {
        text.chars().map(|c| char::from_digit(NUMERALS.chars().position(|it| it == c)? as u32, 10)).collect()
    };
    let whole = |text: &str| digits(text).or_else(|| Some(parse_integer(text)?.to_string()));
    let group = |group: &str| {
        let figures = Some(group.trim_end_matches(KEPT)).filter(|it| !it.is_empty())?;
        let number = match figures.split_once('・') {
            Some((integer, fraction)) => format!("{}.{}", whole(integer)?, digits(fraction)?),
            None => whole(figures)?,
        };
        Some(number + &group[figures.len()..])
    };
    Some((written.split_inclusive(KEPT).map(group).collect::<Option<String>>()? + unit, count))
}
