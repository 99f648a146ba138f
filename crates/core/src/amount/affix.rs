//! The sign and qualifier around a number, whatever its unit.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::lists::number::{
    ABOUT, AT_LEAST, AT_MOST, DASHES, JUST_OVER, JUST_UNDER, MINUS, ROUGHLY, WORDS_ENDING_IN_YAKU,
};
use crate::text::Script;

/// How the true value lies against the spoken one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Qualifier {
    /// 約, 程度.
    About,
    /// 余, 強, 台.
    JustOver,
    /// 弱, 近く.
    JustUnder,
    /// 以上, 超.
    AtLeast,
    /// 以下, 以内, 未満.
    AtMost,
}

/// What stands around a number and its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affixes {
    /// The number and its unit, widened over them.
    pub span: Span,
    /// Whether it has △ or マイナス.
    pub is_negative: bool,
    /// 約, 余, 以上 and the like.
    pub qualifier: Option<Qualifier>,
}

impl Affixes {
    /// Those of the number and unit at `span`.
    pub fn around(text: &str, span: Span) -> Self {
        let mut found = Self { span, is_negative: false, qualifier: None };
        found.take_about(text);
        if let Some(rest) = before_minus(&text[..found.span.start]) {
            (found.span.start, found.is_negative) = (rest.len(), true);
            found.take_about(text);
        }
        if let Some((length, qualifier)) = suffix(&text[span.end..]) {
            (found.span.end, found.qualifier) = (span.end + length, Some(qualifier));
        } else if span.slice(text).contains(['余', '餘']) {
            found.qualifier = Some(Qualifier::JustOver);
        }
        found
    }

    fn take_about(&mut self, text: &str) {
        let before = text[..self.span.start].trim_end();
        if let Some(rest) = ROUGHLY.strip_suffix(before).filter(|_| !WORDS_ENDING_IN_YAKU.ends(before)) {
            (self.span.start, self.qualifier) = (rest.len(), Some(Qualifier::About));
        }
    }
}

fn before_minus(before: &str) -> Option<&str> {
    // A dash also makes ranges, bullets and rules.
    let ends_word = |rest: &&str| rest.ends_with(|c| Script::of(c) == Script::Hiragana || "、，（(：: 　".contains(c));
    let rest = MINUS.strip_suffix(before.trim_end_matches([' ', '　']));
    rest.or_else(|| DASHES.strip_suffix(before).filter(ends_word)).filter(|rest| !rest.ends_with("プラス"))
}

/// The qualifier that starts `after`, with its bytes.
fn suffix(after: &str) -> Option<(usize, Qualifier)> {
    let lists = [
        (JUST_OVER, Qualifier::JustOver),
        (JUST_UNDER, Qualifier::JustUnder),
        (AT_LEAST, Qualifier::AtLeast),
        (AT_MOST, Qualifier::AtMost),
        (ABOUT, Qualifier::About),
    ];
    let (rest, qualifier) = lists.iter().find_map(|&(words, it)| Some((words.strip_prefix(after)?, it)))?;
    let word = &after[..after.len() - rest.len()];
    // 余計, 強く and 超える are words of their own.
    let continues =
        |c: char| (Script::of(c) == Script::Kanji && !"増減計".contains(c)) || "いくめまえすっるら".contains(c);
    let is_other_word = word.chars().count() == 1 && rest.starts_with(continues);
    let means_extra = after.starts_with("余計") && !after.starts_with("余計上");
    (!is_other_word && !means_extra).then_some((word.len(), qualifier))
}
