//! People's names, which minutes and newsletters write with different forms of a kanji.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::fold;

/// Pairs of characters: a form, then the usual one.
const VARIANTS: &str = "髙高﨑崎嵜崎德徳澤沢邊辺邉辺齊斉齋斉斎斉濱浜濵浜廣広國国惠恵眞真榮栄櫻桜瀨瀬𠮷吉愼慎\
    龍竜彌弥壽寿條条藏蔵實実會会淺浅黑黒桒桑栁柳冨富嶋島氣気ヶケ";

static USUAL_FORMS: LazyLock<HashMap<char, char>> =
    LazyLock::new(|| VARIANTS.chars().step_by(2).zip(VARIANTS.chars().skip(1).step_by(2)).collect());

/// `name` folded, and with one form for each kanji. It is for comparing, not for showing.
pub fn fold_name(name: &str) -> String {
    fold(name).chars().map(usual_form).collect()
}

/// The usual form of a kanji of names: 高 for 髙.
pub fn usual_form(c: char) -> char {
    USUAL_FORMS.get(&c).copied().unwrap_or(c)
}
