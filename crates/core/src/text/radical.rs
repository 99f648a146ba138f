//! Radicals, which text taken from a PDF has in place of the kanji that they look like: ⻑ for 長.

use unicode_normalization::UnicodeNormalization;

/// Pairs of a radical and its kanji, where NFKC gives none or a form that Japanese does not use.
const KANJI: &str = "⻑長⻝食⺠民⻄西⻘青⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀⻁虎⻣骨⻆角⻗雨⻡首⺒巳⺎兀⺜日⺝月⺫目⻊足\
    ⼾戸⿊黒⿈黄⾭青";

/// The kanji for `c` if it is a radical that stands for one, or else `c`.
pub fn radical_as_kanji(c: char) -> char {
    if !('\u{2e80}'..='\u{2fd5}').contains(&c) {
        return c;
    }
    let listed = KANJI.chars().skip_while(|&radical| radical != c).nth(1);
    listed.or_else(|| [c].into_iter().nfkc().next()).unwrap_or(c)
}
