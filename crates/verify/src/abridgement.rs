//! Recognises, without tokenising, a sentence that is another with words left out.
//!
//! Most summaries are, so this spares them the full comparison. It only ever says yes when sure.

use shingi_core::numeral;
use shingi_core::text::Script;

use crate::statement::Polarity;

/// The most kana that a newsletter drops inside a word: 取り組み becomes 取組.
const DROPPED_KANA: usize = 2;

/// Whether `sentence` is one sentence of `source` with nothing left out that mattered. Both are folded.
pub(crate) fn is_abridged(sentence: &str, source: &str) -> bool {
    let pieces = pieces(sentence);
    !pieces.is_empty() && source.split_inclusive('。').any(|original| abridges(&pieces, original))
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
    c.is_ascii_digit()
        || matches!(
            c,
            '〇' | '一'
                | '二'
                | '三'
                | '四'
                | '五'
                | '六'
                | '七'
                | '八'
                | '九'
                | '十'
                | '百'
                | '千'
                | '万'
                | '億'
                | '兆'
        )
}

/// 等 is left out, as it stands for など.
fn is_content(c: char) -> bool {
    !matches!(Script::of(c), Script::Hiragana | Script::Other) && c != '等' || c == '%'
}

fn leading_kana(text: &str) -> &str {
    let text = text.trim_start_matches('等');
    &text[..text.find(|c| !is_kana(c)).unwrap_or(text.len())]
}

fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut found = Vec::new();
    while let Some(start) = text.find(is_content) {
        text = &text[start..];
        let number = text.starts_with(|c: char| c.is_ascii_digit()).then(|| numeral::number_after(text)).flatten();
        let from = number.map_or(text.chars().next().map_or(0, char::len_utf8), |number| number.span.end);
        let end =
            text[from..].find(|c: char| !is_content(c) || c.is_ascii_digit()).map_or(text.len(), |end| from + end);
        found.push(Piece { text: &text[..end], ending: leading_kana(&text[end..]) });
        text = &text[end..];
    }
    found
}

/// What follows `wanted` at the start of `text`, which may have a few more kana inside it.
fn after<'a>(wanted: &str, text: &'a str) -> Option<&'a str> {
    wanted.chars().try_fold(text, |rest, c| {
        rest.strip_prefix(c).or_else(|| {
            let dropped = leading_kana(rest);
            let is_slight =
                dropped.len() <= DROPPED_KANA * 'あ'.len_utf8() && Polarity::of(dropped) == Polarity::Affirmed;
            rest.strip_prefix(dropped).filter(|_| is_slight)?.trim_start_matches(' ').strip_prefix(c)
        })
    })
}

impl Piece<'_> {
    /// Where it first stands in `text` with the same sense: what comes before, and what after.
    fn find_in<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let fits = |&(before, rest): &(&str, &str)| {
            let is_cut = before.ends_with(['不', '非', '未', '無'])
                || self.text.starts_with(is_figure)
                    && before.ends_with(|c| is_figure(c) || matches!(c, ',' | '.' | '・'))
                || self.text.ends_with(is_figure) && rest.starts_with(is_figure);
            !is_cut && ends_alike(self.ending, leading_kana(rest))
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

/// Whether two endings agree in negation, and the shorter claims no deed that the longer does not.
fn ends_alike(short: &str, long: &str) -> bool {
    let is_done = |kana: &str| {
        kana.ends_with('た')
            || ["たところ", "ている", "でいる", "てお", "でお", "ていま", "てござ"]
                .iter()
                .any(|form| kana.contains(form))
    };
    short == long || Polarity::of(short) == Polarity::of(long) && (!is_done(short) || is_done(long))
}

fn abridges(pieces: &[Piece], original: &str) -> bool {
    let mut rest = original;
    for (index, piece) in pieces.iter().enumerate() {
        let Some((skipped, after)) = piece.find_in(rest) else { return false };
        // A figure that follows a skipped one may belong to the skipped words.
        if index > 0 && piece.text.starts_with(is_figure) && skipped.contains(is_figure) {
            return false;
        }
        rest = after;
    }
    let clause = rest.split('、').next().unwrap_or_default();
    let dropped = clause.trim_start_matches(is_kana);
    let is_request = pieces.last().is_some_and(|last| last.ending.contains("べき"));
    Polarity::of(dropped) != Polarity::Denied && (is_request || !dropped.contains("検討"))
}
