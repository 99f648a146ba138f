//! What minutes print that nobody said: rules, stage notes, times and headings.

use shingi_core::phrases;
use shingi_core::text::{Phrases, head, tail};

use super::words::{compact, is_digit};

const OPENERS: [char; 7] = ['〔', '［', '[', '（', '(', '〈', '＜'];
const CLOSERS: [char; 7] = ['〕', '］', ']', '）', ')', '〉', '＞'];
/// What rules are typed with, besides the box-drawing characters.
const RULE_CHARACTERS: &str = "―—－-‐−ー=＝_＿~～〜*＊◇◆○◯〇・＋+☆";
/// What a time is printed for.
const EVENTS: &Phrases = phrases!("開議 開会 開會 休憩 再開 散会 散會 閉会 延会 閉議");
const LONGEST_TIME_STAMP: usize = 120;
const STAGE_ENDINGS: &Phrases = phrases!(
    "拍手 笑声 笑い 者あり 者あり。 と呼ぶ 者多し 声あり 者有り 登壇 降壇 退席 退場 入場 着席 起立 挙手 騒然 聴取不能"
);

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Words,
    /// `━━━`
    Rule,
    /// `〔市長登壇〕`, `午前10時開議`
    Note,
    /// `午後5時散会`, after which come signatures and annexes.
    Close,
    /// `◎会期の決定`, `日程第１　議案第１号`
    Heading,
}

/// Whether `line` ends as a spoken sentence does.
pub(super) fn ends_sentence(line: &str) -> bool {
    line.ends_with(['。', '？', '！', '?', '!', '．', '｡'])
}

/// Whether a sentence ends anywhere in `line`.
pub(super) fn holds_sentence(line: &str) -> bool {
    ends_sentence(line) || line.contains('。')
}

/// What a trimmed line is.
pub(super) fn kind(line: &str) -> Kind {
    if ends_sentence(line) {
        Kind::Words
    } else if is_rule(line) {
        Kind::Rule
    } else if let Some(time) = time_stamp(line) {
        if phrases!("散会 散會 閉会 延会 閉議").is_in(&time) { Kind::Close } else { Kind::Note }
    } else if is_bracketed(line) || is_page_number(line) || is_divider(line) {
        Kind::Note
    } else if is_heading(line) {
        Kind::Heading
    } else {
        Kind::Words
    }
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '─'..='╿') || c.is_whitespace() || RULE_CHARACTERS.contains(c))
}

/// A rule with a caption in it: `───　丙田桜議員　───`.
fn is_divider(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '─'..='╿' | '―' | '－' | '-' | '＝' | '=');
    // Words that are struck from the record are strokes too, but stand amid a sentence.
    [head(line, 3), tail(line, 3)].iter().all(|end| end.chars().all(is_stroke))
        && line.contains(char::is_whitespace)
        && !line.contains(['、', '。'])
}

/// `12`, `－ 12 －`, `P.12`.
pub(super) fn is_page_number(line: &str) -> bool {
    let number = line.trim_start_matches("P.").trim_matches(['-', '－', '―', '−', ' ', '　']);
    (1..=9).contains(&number.len()) && number.chars().all(|c| matches!(c, '0'..='9' | '０'..='９'))
}

/// Whether `raised`, which is set as a superscript after `before`, points at a footnote. The 2 of m² does not.
pub(super) fn is_footnote_mark(before: &str, raised: &str) -> bool {
    let is_mark = |c: char| c.is_numeric() || c.is_whitespace() || "※*＊†注,()（）[]".contains(c);
    !before.ends_with(['m', 'ｍ']) && raised.len() < 40 && raised.chars().all(is_mark)
}

/// Whether the bracket that opens `line` is closed only by its end.
fn is_bracketed(line: &str) -> bool {
    let mut depth = 0;
    let closes = |c| {
        depth += i32::from(OPENERS.contains(&c)) - i32::from(CLOSERS.contains(&c));
        depth == 0
    };
    let after = || line.split_once(closes).map(|(_, after)| after.trim_start());
    line.starts_with(OPENERS)
        && line.ends_with(CLOSERS)
        && after().is_some_and(|after| after.is_empty() || (after.len() < 200 && is_bracketed(after)))
}

/// Whether `line` opens a stage note that a later line closes.
pub(super) fn opens_note(line: &str) -> bool {
    line.starts_with(['〔', '［']) && !line.contains(['〕', '］'])
}

/// `午前10時開議`, `（休憩　10:45）`, without its spaces.
fn time_stamp(line: &str) -> Option<String> {
    if line.len() > LONGEST_TIME_STAMP
        || !line.contains(['午', '時', ':', '：'])
        || line.contains(|c| matches!(c, '、' | 'ぁ'..='ん'))
    {
        return None;
    }
    let line = compact(line);
    let inside = line.trim_matches(['（', '）']);
    let is_of_half_day = phrases!("午前 午後 正午").is_in(inside)
        && phrases!("時 正午").is_in(inside)
        && (EVENTS.ends(inside) || phrases!("宣告 時 分").ends(inside));
    let event = inside.trim_matches(|c| is_digit(c) || matches!(c, '時' | '分' | ':' | '：' | '（' | '）'));
    let is_of_clock = inside.contains(is_digit) && EVENTS.has(event);
    (is_of_half_day || is_of_clock).then_some(line)
}

fn is_heading(line: &str) -> bool {
    let is_agenda = phrases!("日程第 追加日程 議事日程").starts(line) && !line.contains('、');
    let after_mark = line.chars().nth(1).is_some_and(|c| is_digit(c) || "・．.％%".contains(c));
    let is_marked = line.starts_with(['◎', '△', '▲', '○', '◯', '〇']) && !after_mark;
    (is_agenda || is_marked) && !line.contains('。') && !line.ends_with(['、', '，'])
}

/// Where the stage note that ends `text` begins, as in `終わります。（拍手）`.
fn closing_note(text: &str) -> Option<usize> {
    let inside = text.strip_suffix(CLOSERS)?;
    let is_time = inside.ends_with('分') && phrases!("。（午前 。（午後").is_in(tail(inside, 12));
    if !is_time && !STAGE_ENDINGS.ends(inside) {
        return None;
    }
    let near = tail(inside, 120);
    let mut depth = 1;
    let at = near.rfind(|c| {
        depth += i32::from(CLOSERS.contains(&c)) - i32::from(OPENERS.contains(&c));
        depth == 0
    })?;
    Some(inside.len() - near.len() + at)
}

/// `text` without the heckling and applause noted inside its lines.
pub(super) fn without_asides(text: String) -> String {
    let bytes = text.as_bytes();
    let mut kept = String::new();
    let mut from = 0;
    // The last bytes of ）, 〕 and ).
    for end in memchr::memchr3_iter(0x89, 0x95, b')', bytes).map(|at| at + 1) {
        let closes = ["）", "〕", ")"].iter().any(|closer| bytes[..end].ends_with(closer.as_bytes()));
        if let Some(start) = closes.then(|| closing_note(&text[from..end])).flatten() {
            kept.push_str(&text[from..from + start]);
            from = end;
        }
    }
    if from == 0 {
        return text;
    }
    kept.push_str(&text[from..]);
    kept.trim().to_owned()
}

/// `text` without the notes and headings at its end, so that no offset into it moves.
pub(super) fn without_closing_notes(text: &str) -> &str {
    let mut kept = text.trim_end();
    loop {
        let Some(end) = closing_note(kept).or_else(|| closing_line(kept)) else { return kept };
        kept = kept[..end].trim_end();
    }
}

/// Where the last line of `text` begins, if it is a note, or a heading under a rule.
fn closing_line(text: &str) -> Option<usize> {
    let (before, line) = text.rsplit_once('\n').filter(|_| !ends_sentence(text))?;
    let is_under_rule = before.lines().next_back().is_some_and(|above| !above.trim().is_empty() && is_rule(above));
    (kind(line.trim_start()) != Kind::Words || is_under_rule).then_some(before.len())
}

pub(super) fn utterance(text: Option<String>) -> String {
    let mut text = text.unwrap_or_default();
    text.truncate(without_closing_notes(&text).len());
    text
}
