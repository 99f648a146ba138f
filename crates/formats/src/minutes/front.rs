//! What the front matter of minutes is searched with.

use shingi_core::phrases;
use shingi_core::text::{Phrases, Script};

pub(super) const SITTINGS: &Phrases =
    phrases!("定例会 臨時会 委員会 本会議 定例議会 緊急議会 臨時議会 分科会 協議会 審査会 月議会 月会議");

/// The value on the first line that opens with one of `keys`, past any number or mark.
pub(super) fn field<'a>(lines: &'a [String], keys: &[&str]) -> Option<&'a str> {
    lines.iter().find_map(|line| {
        let line = line.trim_start_matches(|c| matches!(Script::of(c), Script::Digit | Script::Other));
        keys.iter().find_map(|key| line.strip_prefix(key)).map(|value| value.trim_start_matches(['：', ':']))
    })
}
