//! Speaker labels, in every style that assemblies print: whether a line opens with one, and where it ends.

mod fields;
mod parts;

use shingi_core::phrases;
use shingi_core::text::{self, Script};

use super::title;
use super::words::{CLOSERS, OPENERS, compact};
pub use fields::SpeakerLabel;
use fields::{LONGEST, MARKS};
use parts::{interpret, is_plain_name, last_bracket, title_first, without_honorific};

/// A Mac types ⚪ with one of these after it.
const EMOJI_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// Marks that headings and figures carry far more often than labels do, so they prove nothing.
const ORNAMENTS: [char; 12] = ['・', '□', '△', '▲', '▽', '▼', '▶', '▷', '☆', '★', '◉', '＊'];
/// Letters that mark a question and an answer.
pub(super) const LETTERS: [char; 6] = ['Q', 'Ｑ', '問', 'A', 'Ａ', '答'];
/// Brackets that hold a whole label.
const FRAMES: [(char, char); 6] = [('｛', '｝'), ('≪', '≫'), ('【', '】'), ('＜', '＞'), ('〈', '〉'), ('《', '》')];
/// One that runs into its words is looked for in this many characters.
const LONGEST_RUN_IN: usize = 30;

impl SpeakerLabel {
    /// Reads a field known to name a speaker: `議長（甲野一郎君）`, `甲野総務部長`, `甲野一郎（みどりの会）`,
    /// `甲野 一郎`. An empty field, or `null`, names nobody.
    pub fn parse(field: &str) -> Option<Self> {
        let (mark, rest) = take_mark(field.trim());
        if matches!(rest, "" | "null" | "会議録情報") {
            return None;
        }
        let label = interpret(rest).unwrap_or_else(|| {
            let compact = compact(rest);
            match last_bracket(&compact) {
                Some((name, party)) if !name.is_empty() && party.chars().count() > 2 => {
                    Self { party: Some(party.to_owned()), ..Self::of(name, "") }
                }
                // Names in Latin letters need their spaces.
                _ => Self::of(if rest.is_ascii() { rest } else { &compact }, ""),
            }
        });
        Some(Self { mark, ..label })
    }

    /// The label that opens `line`, and the words after it.
    pub fn opening(line: &str) -> Option<(Self, &str)> {
        let line = without_clock(line.trim_start());
        // Markdown sets a label in bold.
        if let Some((bold, words)) = line.strip_prefix("**").and_then(|rest| rest.split_once("**")) {
            let (label, _) = Self::opening(bold).filter(|(_, rest)| rest.is_empty())?;
            return Some((label, words.trim_start_matches(is_separator)));
        }
        let (mark, rest) = take_mark(without_number(line));
        let framed = FRAMES.iter().find_map(|&(opener, closer)| rest.strip_prefix(opener)?.split_once(closer));
        let (label, words) = match (framed, take_letter(rest)) {
            (Some((inside, words)), _) if inside.len() < LONGEST => {
                let department =
                    || (inside.ends_with('課') && words.contains('。')).then(|| Self::of("", &compact(inside)));
                (Self { mark, ..interpret(inside).or_else(department)? }, words)
            }
            (_, Some((mark, rest))) => {
                let is_plain = |label: &SpeakerLabel| label.is_whole() || rest.starts_with(OPENERS);
                let (label, words) = best_reading(rest, Some(mark)).filter(|(label, _)| is_plain(label))?;
                (Self { mark: Some(mark), ..label }, words)
            }
            _ => best_reading(rest, mark).map(|(label, words)| (Self { mark, ..label }, words))?,
        };
        let words = words.trim_start_matches(is_separator);
        let after_note = words
            .strip_prefix("登壇")
            .or_else(|| words.strip_prefix("【登壇】"))
            .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace));
        Some((label, after_note.map_or(words, str::trim_start)))
    }

    /// A marked name and title with no space before the words: `○甲野委員伺います。`
    pub(super) fn run_in(line: &str) -> Option<(Self, &str)> {
        let (mark, rest) = take_mark(line.trim_start());
        let start = text::head(rest, LONGEST_RUN_IN).split(['。', '、']).next().filter(|_| mark.is_some())?;
        start.match_indices(['長', '員', '事', '君', '臣', '監']).find_map(|(at, last)| {
            let (written, words) = rest.split_at(at + last.len());
            let is_said = words.contains('。') && !goes_on(words) && !words.starts_with(['長', '会', '兼', '務', '業']);
            let label = is_said.then(|| interpret(written))?.filter(SpeakerLabel::is_plainly_named)?;
            label
                .name
                .as_deref()
                .is_some_and(|name| !title::ends_in_common_word(name))
                .then_some((Self { mark, ..label }, words))
        })
    }

    /// The label that a line holds alone, with neither mark nor bracket: `甲野総務部長`.
    pub(super) fn bare(line: &str) -> Option<Self> {
        let line = line.trim_start().trim_start_matches(ORNAMENTS);
        let label =
            (line.len() < LONGEST && line.ends_with(['長', '員', '事', '臣']) && !line.contains(char::is_whitespace))
                .then(|| interpret(line))??;
        // The last words of a wrapped line may end in a title too.
        let is_name = |name: &String| is_plain_name(name) && !name.contains(['の', 'は', 'が', 'に', 'と', 'て']);
        (label.is_plainly_named() && label.name.as_ref().is_some_and(is_name)).then_some(label)
    }

    /// The label of a line that holds only a post: `町　長`, `事務局`.
    pub(super) fn post(line: &str) -> Option<Self> {
        let is_post = line.len() < LONGEST && line.ends_with(['長', '員', '事', '局', '番']);
        is_post.then(|| interpret(line.trim_start()))?.filter(|label| label.name.is_none())
    }

    /// The label of a line that holds a post and a name, as a roster's does too: `町長　甲野一郎`.
    pub(super) fn listed(line: &str) -> Option<Self> {
        (line.len() < LONGEST).then(|| title_first(line.trim_start()))?
    }

    /// Whether it has a name, and is not the start of a sentence that happens to end in a title.
    fn is_plainly_named(&self) -> bool {
        self.name.is_some() && !self.title.as_deref().is_some_and(title::opens_as_phrase)
    }

    fn is_whole(&self) -> bool {
        self.name.is_some() && self.title.is_some()
    }

    fn of(name: &str, title: &str) -> Self {
        let some = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Self { name: some(name), title: some(title), ..Self::default() }
    }
}

/// Whether `line` opens with one of the marks that labels and headings carry.
pub(super) fn is_marked(line: &str) -> bool {
    line.trim_start().starts_with(MARKS)
}

/// The words after what is shaped like a label: a mark, a short phrase and a wide space.
pub(super) fn after_unknown(line: &str) -> Option<&str> {
    let (written, words) = line.trim_start().strip_prefix(MARKS)?.split_once('　')?;
    (!written.is_empty() && written.len() < LONGEST * 2 && !written.contains(['。', '、', '\n']))
        .then(|| words.trim_start())
}

/// Whether `words` go on with a sentence, so that what stands before them is a mention of someone.
pub(super) fn goes_on(words: &str) -> bool {
    phrases!("の に が を へ と は 、 から より です でござ であり").starts(words)
        && !phrases!("はい はじめ ところで とりあえず という といい ですから").starts(words)
}

/// The rest of `line`, if it opens with the number or time that viewers give a speech: `4:`, `No.4`, `[4]`, `4/28`.
pub(super) fn after_number(line: &str) -> Option<&str> {
    let is_digit = |c| Script::of(c) == Script::Digit;
    let is_frame =
        |c: char| Script::of(c) == Script::Other && (c.is_whitespace() || ":：.．/[]［］【】()（）#№".contains(c));
    let mut number = line.trim_start();
    // Every line of a file comes here, and nearly all open with a mark or a word.
    if is_marked(number) || number.starts_with(|c| Script::of(c) == Script::Hiragana) {
        return None;
    }
    number = number.trim_start_matches(is_frame);
    for word in ["発言", "番号", "No", "NO", "P"] {
        number = number.strip_prefix(word).map_or(number, |rest| rest.trim_start_matches(is_frame));
    }
    let rest = number.starts_with(is_digit).then(|| number.trim_start_matches(|c| is_digit(c) || is_frame(c)))?;
    // In `4. 3番`, the last figure is a seat's.
    let counted = &number[..number.len() - rest.len()];
    let before_seat = counted.trim_end().trim_end_matches(is_digit).len();
    if rest.starts_with('番') { (before_seat > 0).then(|| &number[before_seat..]) } else { Some(rest) }
}

/// Whether `line` is only the number of a speech.
pub(super) fn is_speech_number(line: &str) -> bool {
    line.len() < LONGEST && after_number(line) == Some("")
}

/// `line` without what viewers and editors put before a label: the number of a speech or page, or Markdown's `#`.
fn without_number(line: &str) -> &str {
    let rest = after_number(line).unwrap_or_else(|| line.trim_start_matches('#').trim_start());
    let number = &line[..line.len() - rest.len()];
    // In ２○％, the ○ is a digit.
    let is_zero = number.ends_with(|c| matches!(c, '０'..='９'));
    let is_listed =
        number.trim_end().ends_with(['.', '．', ':', '：']) && text::head(rest, LONGEST_RUN_IN).contains('君');
    if is_marked(rest) && !is_zero || is_listed { rest } else { line }
}

/// `line` without the `[00:01:10]` that a transcriber puts before it.
fn without_clock(line: &str) -> &str {
    let is_clock = |time: &str| time.contains(':') && time.chars().all(|c| c.is_ascii_digit() || c == ':');
    let clock = line.strip_prefix('[').and_then(|inside| inside.split_once(']'));
    clock.filter(|(time, _)| is_clock(time)).map_or(line, |(_, rest)| rest.trim_start())
}

/// Whether `c` may stand between a label and its words.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '：' | ':' | '／')
}

fn take_mark(text: &str) -> (Option<char>, &str) {
    match text.strip_prefix(MARKS) {
        Some(rest) => (text.chars().next(), rest.trim_start_matches(EMOJI_SELECTORS).trim_start()),
        None => (None, text.strip_prefix(ORNAMENTS).unwrap_or(text)),
    }
}

/// The mark that the Q, A, 問 or 答 before a label stands for, and the rest.
fn take_letter(text: &str) -> Option<(char, &str)> {
    let rest =
        text.strip_prefix(LETTERS).filter(|rest| rest.starts_with(char::is_whitespace) || rest.starts_with(OPENERS))?;
    Some((if text.starts_with(['Q', 'Ｑ', '問']) { '◆' } else { '◎' }, rest.trim_start()))
}

/// Tries each place where a label could end. One that names a person beats a title alone.
fn best_reading(line: &str, mark: Option<char>) -> Option<(SpeakerLabel, &str)> {
    let mut best: Option<(SpeakerLabel, &str)> = None;
    for (written, words) in endings(line).into_iter().map(|end| line.split_at(end)) {
        let Some(label) = reading(written, words, mark) else { continue };
        let extends = |(earlier, after): &(SpeakerLabel, &str)| {
            let last_word = line[..line.len() - after.len()].rsplit(char::is_whitespace).next();
            // An honorific closes the name, though the words after it may end like one: 住民の皆さん.
            let is_closed = last_word.and_then(without_honorific).is_some_and(|name| name.chars().count() > 1);
            // A given name or a bracket may follow, but any other name after a whole label is the one called on.
            let longer_name = !is_closed && earlier.title == label.title && !written.contains(['（', '(']);
            let adds_bracket = written.ends_with(CLOSERS) && (earlier.name == label.name || written.contains('君'));
            !earlier.is_whole() || longer_name || adds_bracket
        };
        if best.as_ref().is_none_or(extends) {
            best = Some((label, words));
        }
    }
    best
}

/// `written` as a label, if it is one before `words`.
fn reading(written: &str, words: &str, mark: Option<char>) -> Option<SpeakerLabel> {
    let plain_name =
        || Some(compact(written)).filter(|name| is_plain_name(name)).map(|name| SpeakerLabel::of(&name, ""));
    let is_set_apart = || words.starts_with(char::is_whitespace) && words.contains('。');
    if words.starts_with(['：', ':']) {
        return interpret(written).or_else(plain_name);
    }
    if mark.is_some() {
        return interpret(written).or_else(|| (mark != Some('◎') && is_set_apart()).then(plain_name)?);
    }
    // With no mark, only layout tells a label from a roster or a mention of someone.
    if written.ends_with(CLOSERS) {
        let is_bracketed_post = |label: &SpeakerLabel| label.name.is_none() && written.starts_with(['（', '(']);
        interpret(written).filter(|label| !goes_on(words) && (label.is_whole() || is_bracketed_post(label)))
    } else {
        let is_post = |label: &SpeakerLabel| label.title.as_deref().is_some_and(|title| title.ends_with(['長', '番']));
        is_set_apart()
            .then(|| interpret(written))?
            .filter(|label| label.is_plainly_named() || is_post(label) && label.name.is_none())
    }
}

/// The offsets before the first punctuation at which a space, a bracket or the line closes a word.
fn endings(line: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    let (mut depth, mut in_word) = (0_u8, false);
    for (count, (at, c)) in line.char_indices().enumerate() {
        match c {
            _ if count == LONGEST => return ends,
            '。' | '「' | '？' => return ends,
            '、' | '，' if depth == 0 => return ends,
            _ if OPENERS.contains(&c) => depth += 1,
            _ if CLOSERS.contains(&c) => {
                depth = depth.saturating_sub(1);
                ends.extend((depth == 0).then(|| at + c.len_utf8()));
            }
            '：' | ':' if depth == 0 => {
                ends.push(at);
                return ends;
            }
            _ if c.is_whitespace() && depth == 0 && in_word => ends.push(at),
            _ => {}
        }
        in_word = !c.is_whitespace() && !CLOSERS.contains(&c);
    }
    ends.extend((depth == 0 && in_word).then_some(line.len()));
    ends
}
