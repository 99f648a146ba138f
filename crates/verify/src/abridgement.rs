//! Recognises, without tokenising, a sentence that is another with words left out.
//!
//! Most summaries are, so this spares them the full comparison. It only ever says yes when sure.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use shingi_core::text::{COMMA, Phrases, Script, fold};
use shingi_core::{numeral, phrases};

use crate::statement::Polarity;

/// The most kana that a newsletter drops inside a word: 取り組み becomes 取組.
const DROPPED_KANA: usize = 2;
/// Words as a newsletter writes them, and as they are spoken.
const SPELLINGS: [(&str, &[&str]); 6] = [
    ("様々", &["さまざま", "いろいろ", "いろん"]),
    ("子供", &["子ども"]),
    ("更", &["さら"]),
    ("全て", &["すべて"]),
    ("誰", &["だれ"]),
    ("HP", &["ホームページ"]),
];
/// The characters of those words that speech lacks.
const RESPELLED: [char; 6] = ['様', '々', '供', '更', '全', '誰'];
/// A sentence of the source is read only if it has a character from each of this many pieces.
const PROBES: usize = 3;

static STOP: LazyLock<Finder> = LazyLock::new(|| Finder::new("。"));

/// Whether folded `sentence` is one sentence of `source` with nothing left out that mattered.
pub(crate) fn is_abridged(sentence: &str, source: &str) -> bool {
    let pieces = pieces(sentence);
    let is_abridgement_of = |original: &str| {
        let original = fold(original);
        abridges(&pieces, &original) || respelled(&original, sentence).is_some_and(|it| abridges(&pieces, &it))
    };
    let probes = || pieces.iter().filter_map(Piece::probe).take(PROBES);
    let mut start = 0;
    let ends = STOP.find_iter(source.as_bytes()).map(|stop| stop + '。'.len_utf8()).chain([source.len()]);
    let mut originals = ends.map(|end| &source[std::mem::replace(&mut start, end)..end]);
    !pieces.is_empty()
        && originals.any(|original| probes().all(|probe| original.contains(probe)) && is_abridgement_of(original))
}

/// Whether `source` has the words of folded `subject`, in one sentence and in order.
pub(crate) fn is_named(subject: &str, source: &str) -> bool {
    !subject.is_empty() && (source.contains(subject) || is_abridged(subject, source))
}

/// `original` in the newsletter's spellings, if `sentence` has any of them.
fn respelled(original: &str, sentence: &str) -> Option<String> {
    let used = SPELLINGS.iter().filter(|(written, _)| sentence.contains(written));
    let changes = used.flat_map(|&(written, spoken)| spoken.iter().map(move |&spoken| (spoken, written)));
    changes.fold(None, |text, (spoken, written)| Some(text.as_deref().unwrap_or(original).replace(spoken, written)))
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

fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut found = Vec::with_capacity(text.len() / 8);
    while let Some(start) = text.find(is_content) {
        text = &text[start..];
        let number = text.starts_with(|c: char| c.is_ascii_digit()).then(|| numeral::number_after(text)).flatten();
        let from = number.map_or(text.ceil_char_boundary(1), |number| number.span.end);
        let end =
            text[from..].find(|c: char| !is_content(c) || c.is_ascii_digit()).map_or(text.len(), |end| from + end);
        found.push(Piece { text: &text[..end], ending: leading_kana(&text[end..]) });
        text = &text[end..];
    }
    found
}

/// What follows `wanted` at the start of `text`, which may have a few more kana inside it.
fn after<'a>(wanted: &str, text: &'a str) -> Option<&'a str> {
    text.strip_prefix(wanted).or_else(|| {
        wanted.chars().try_fold(text, |rest, c| {
            rest.strip_prefix(c).or_else(|| {
                let dropped = leading_kana(rest);
                let next = rest.strip_prefix(dropped)?.trim_start_matches(' ').strip_prefix(c)?;
                let is_short = dropped.len() <= DROPPED_KANA * 'あ'.len_utf8();
                (is_short && Polarity::of(dropped) == Polarity::Affirmed).then_some(next)
            })
        })
    })
}

impl Piece<'_> {
    /// A character that its original must have too, before any folding.
    fn probe(&self) -> Option<char> {
        let last = self.text.chars().next_back()?;
        (Script::of(last) == Script::Kanji && !is_figure(last) && !RESPELLED.contains(&last)).then_some(last)
    }

    /// Where it first stands in `text` with the same sense: what comes before, and what after.
    fn find_in<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let fits = |&(before, rest): &(&str, &str)| {
            let is_cut = before.ends_with(['不', '非', '未', '無'])
                || self.text.starts_with(is_figure)
                    && before.ends_with(|c| is_figure(c) || matches!(c, ',' | '.' | '・'))
                || self.text.ends_with(is_figure) && rest.starts_with(is_figure);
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

/// Whether an ending reports a deed, past or going on.
fn is_done(ending: &str) -> bool {
    const FORMS: &Phrases =
        phrases!("たところ たもの たわけ たので たん ました ている でいる てお でお ていま でいま てあり てござ");
    ending.ends_with('た') || FORMS.is_in(ending)
}

/// Whether the ending `short` agrees in negation with the one that starts `rest`, and claims no deed that it does not.
fn ends_alike(short: &str, rest: &str) -> bool {
    let long = leading_kana(rest);
    if short == long {
        return true;
    }
    let agrees = match (Polarity::of(short), Polarity::of(long)) {
        // ないのか was ないんでしょうか.
        (Polarity::Open, Polarity::Denied) => long.contains('か'),
        (short, long) => short == long,
    };
    agrees && (!is_done(short) || is_done(long) || is_done_by_the_end(long, rest))
}

/// In 設置し、…しております the end of the sentence gives the tense. `rest` starts with `ending`.
fn is_done_by_the_end(ending: &str, rest: &str) -> bool {
    const LINKS: [&str; 6] = ["し", "して", "め", "るなど", "うなど", "とともに"];
    const PLANS: &Phrases = phrases!("たい まいり べき 予定 必要 考え 思 検討 こととし");
    LINKS.iter().any(|link| ending.ends_with(link) && !ending.ends_with("ため"))
        && rest.trim_start_matches(is_kana).starts_with('、')
        && rest.rsplit(is_content).next().is_some_and(|last| is_done(last) || last.ends_with("た。"))
        && !PLANS.is_in(rest)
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
    let clause = rest.split(COMMA).next().unwrap_or_default();
    let dropped = clause.trim_start_matches(is_kana);
    let is_request = || pieces.last().is_some_and(|last| last.ending.contains("べき"));
    Polarity::of(dropped) != Polarity::Denied && (!dropped.contains("検討") || is_request())
}
