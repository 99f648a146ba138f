//! Recognises, without tokenising, a sentence that is another with words left out.
//!
//! Most summaries are, so this spares them the parse. Where what is left out or changed may matter, it says no.

use shingi_core::numeral;
use shingi_core::text::{COMMA, Script, fold};
use shingi_japanese::spelling::respell;

use crate::lists::abridging::{BOUNDS, CONDITIONS, DONE, NEGATIVES, RESERVATIONS, SIGNS};
use crate::statement::NEGATIVE_PREFIXES;

/// The most kana that a newsletter drops inside a word: 取り組み becomes 取組.
const DROPPED_KANA: usize = 2;
/// A sentence of the source is read only if it has a character from all but one of this many pieces.
const PROBES: usize = 4;

/// Whether folded `sentence` is `original` with nothing left out that may matter.
pub(crate) fn is_abridged(sentence: &str, original: &str) -> bool {
    let probes = pieces(sentence).filter_map(|piece| piece.probe()).take(PROBES);
    if probes.filter(|&probe| !original.contains(probe)).nth(1).is_some() {
        return false;
    }
    let original = fold(original);
    abridges(sentence, &original) || abridges(&respell(sentence), &respell(&original))
}

/// A number, or a run of kanji, katakana or Latin letters.
struct Piece<'a> {
    text: &'a str,
    /// The kana after it.
    ending: &'a str,
}

fn is_kana(c: char) -> bool {
    Script::of(c) == Script::Hiragana
}

fn is_figure(c: char) -> bool {
    const NUMERALS: [char; 16] =
        ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九', '十', '百', '千', '万', '億', '兆'];
    c.is_ascii_digit() || NUMERALS.contains(&c)
}

/// 等 is left out, as it stands for など.
fn is_content(c: char) -> bool {
    !matches!(Script::of(c), Script::Hiragana | Script::Other) && c != '等' || c == '%'
}

fn leading_kana(text: &str) -> &str {
    let text = text.strip_prefix('等').unwrap_or(text);
    &text[..text.find(|c| !is_kana(c)).unwrap_or(text.len())]
}

fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let rest = &text[text.find(is_content)?..];
        let number = rest.starts_with(|c: char| c.is_ascii_digit()).then(|| numeral::number_after(rest)).flatten();
        let from = number.map_or(rest.ceil_char_boundary(1), |number| number.span.end);
        let end =
            rest[from..].find(|c: char| !is_content(c) || c.is_ascii_digit()).map_or(rest.len(), |end| from + end);
        text = &rest[end..];
        Some(Piece { text: &rest[..end], ending: leading_kana(text) })
    })
}

/// What follows `wanted` at the start of `text`, which may have a few more kana inside it.
fn after<'a>(wanted: &str, text: &'a str) -> Option<&'a str> {
    text.strip_prefix(wanted).or_else(|| {
        wanted.chars().try_fold(text, |rest, c| {
            rest.strip_prefix(c).or_else(|| {
                let dropped = leading_kana(rest);
                let next = rest.strip_prefix(dropped)?.trim_start_matches(' ').strip_prefix(c)?;
                let is_short = dropped.len() <= DROPPED_KANA * 'あ'.len_utf8();
                (is_short && !NEGATIVES.is_in(dropped)).then_some(next)
            })
        })
    })
}

impl Piece<'_> {
    /// A character that its original must have too, before any folding.
    fn probe(&self) -> Option<char> {
        let last = self.text.chars().next_back()?;
        (Script::of(last) == Script::Kanji && !is_figure(last)).then_some(last)
    }

    /// Where it first stands in `text` with the same sense: what comes before, and what after.
    fn find_in<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let fits = |&(before, rest): &(&str, &str)| {
            let is_cut = before.ends_with(NEGATIVE_PREFIXES)
                || self.text.starts_with(is_figure)
                    && before.ends_with(|c| is_figure(c) || matches!(c, ',' | '.' | '・'))
                || self.text.ends_with(is_figure) && rest.starts_with(is_figure)
                // A sign or a bound goes with its figure.
                || self.text.starts_with(is_figure) && (SIGNS.ends(before) || BOUNDS.starts(rest));
            !is_cut && ends_alike(self.ending, rest)
        };
        let first = self.text.chars().next()?;
        if !first.is_ascii_digit() {
            let mut places =
                text.match_indices(first).filter_map(|(at, _)| Some((&text[..at], after(self.text, &text[at..])?)));
            return places.find(fits);
        }
        let own = numeral::number_after(self.text).filter(|number| matches!(number.value, numeral::Value::Exact(_)))?;
        let equal = numeral::numbers(text).into_iter().filter(|number| number.value == own.value);
        let unit = &self.text[own.span.end..];
        equal.filter_map(|number| Some((&text[..number.span.start], after(unit, &text[number.span.end..])?))).find(fits)
    }
}

/// Whether the ending `short` can neither differ in negation from the one that starts `rest`, nor report more as done.
fn ends_alike(short: &str, rest: &str) -> bool {
    let long = leading_kana(rest);
    let is_done = |ending: &str| ending.ends_with('た') || DONE.is_in(ending);
    short == long || !NEGATIVES.is_in(short) && !NEGATIVES.is_in(long) && (!is_done(short) || is_done(long))
}

fn abridges(sentence: &str, original: &str) -> bool {
    let (mut rest, mut last) = (original, None);
    for piece in pieces(sentence) {
        let Some((skipped, after)) = piece.find_in(rest) else { return false };
        // A figure that follows a skipped one may belong to the skipped words.
        if last.is_some() && piece.text.starts_with(is_figure) && skipped.contains(is_figure) {
            return false;
        }
        (rest, last) = (after, Some(piece));
    }
    let dropped = rest.split(COMMA).next().unwrap_or_default().trim_start_matches(is_kana);
    let is_request = |last: &Piece| last.ending.contains("べき") || last.ending.ends_with('か');
    let is_reserved = || {
        RESERVATIONS.is_in(dropped)
            || CONDITIONS.is_in(&original[..original.len() - rest.len()]) && !CONDITIONS.is_in(sentence)
    };
    last.is_some_and(|last| !NEGATIVES.is_in(dropped) && (is_request(&last) || !is_reserved()))
}
