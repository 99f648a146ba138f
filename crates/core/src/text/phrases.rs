//! Short lists of set phrases, to be looked for at the ends of a text or inside it.
//!
//! The analyses ask hundreds of such lists about every sentence. An automaton for each would take longer to
//! build than a small report does, so these are indexed while compiling, by their first and last two characters.

use crate::Span;

/// A `&'static` [`Phrases`](crate::text::Phrases), from literals in which spaces part the phrases.
///
/// ```
/// let asking = shingi_core::phrases!("伺います お尋ねします");
/// assert_eq!(asking.strip_suffix("財源を伺います"), Some("財源を"));
/// ```
#[macro_export]
macro_rules! phrases {
    ($($line:literal)+) => {{
        use $crate::text::Phrases;
        const LIST: &str = concat!($($line, " "),+);
        static PHRASES: Phrases = Phrases::new(&const { Phrases::split::<{ Phrases::count(LIST) }>(LIST) });
        &PHRASES
    }};
}

/// Declares the module `lists`, which the crate's build script made from `lists/*.txt` with `shingi_build::word_lists`.
#[macro_export]
macro_rules! word_lists {
    () => {
        mod lists {
            use $crate::text::Phrases;
            include!(concat!(env!("OUT_DIR"), "/lists.rs"));
        }
    };
}

/// Kana and kanji take three bytes, of which the last tells them apart best.
const WIDTH: usize = 3;
/// The bytes by which a phrase's start is recognised.
const STARTS: [usize; 3] = [WIDTH - 2, WIDTH - 1, 2 * WIDTH - 1];
const SLOTS: usize = 64;

/// For each value of one byte, the phrases that allow it. Bit `n` stands for phrases `n`, `n + 64` and so on.
#[derive(Debug)]
struct Sieve([u64; SLOTS]);

impl Sieve {
    const fn new(list: &[&str], offset: usize, from_end: bool) -> Self {
        let (mut slots, mut index) = ([0; SLOTS], 0);
        while index < list.len() {
            let (bytes, mut slot) = (list[index].as_bytes(), 0);
            while slot < SLOTS {
                let is_allowed = offset >= bytes.len()
                    || bytes[if from_end { bytes.len() - 1 - offset } else { offset }] as usize % SLOTS == slot;
                slots[slot] |= (is_allowed as u64) << (index % 64);
                slot += 1;
            }
            index += 1;
        }
        Self(slots)
    }

    #[inline]
    fn passes(&self, text: &str, at: usize) -> u64 {
        self.0[usize::from(text.as_bytes().get(at).copied().unwrap_or(0)) % SLOTS]
    }
}

/// A list of phrases. Where several fit, the one listed first counts.
#[derive(Debug)]
pub struct Phrases {
    list: &'static [&'static str],
    by_start: [Sieve; 3],
    by_end: [Sieve; 2],
}

/// A phrase found in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// Its position in the list.
    pub index: usize,
    /// Where it stands.
    pub span: Span,
}

impl Phrases {
    /// Indexes `list`, in which no phrase may be empty.
    pub const fn new(list: &'static [&'static str]) -> Self {
        Self {
            list,
            by_start: [
                Sieve::new(list, STARTS[0], false),
                Sieve::new(list, STARTS[1], false),
                Sieve::new(list, STARTS[2], false),
            ],
            by_end: [Sieve::new(list, 0, true), Sieve::new(list, WIDTH, true)],
        }
    }

    /// The phrases in order.
    pub fn list(&self) -> &'static [&'static str] {
        self.list
    }

    /// Whether `word` is one of them.
    #[inline]
    pub fn has(&self, word: &str) -> bool {
        self.get(word).is_some()
    }

    /// The one that equals `word`.
    #[inline]
    pub fn get(&self, word: &str) -> Option<&'static str> {
        Some(self.list[self.first(self.may_end(word) & self.may_start(word, 0), |phrase| phrase == word)?])
    }

    /// Whether one of them starts `text`.
    #[inline]
    pub fn starts(&self, text: &str) -> bool {
        self.strip_prefix(text).is_some()
    }

    /// Whether one of them ends `text`.
    #[inline]
    pub fn ends(&self, text: &str) -> bool {
        self.strip_suffix(text).is_some()
    }

    /// `text` without the one that starts it.
    #[inline]
    pub fn strip_prefix<'a>(&self, text: &'a str) -> Option<&'a str> {
        let index = self.first(self.may_start(text, 0), |phrase| text.starts_with(phrase))?;
        Some(&text[self.list[index].len()..])
    }

    /// `text` without the one that ends it.
    #[inline]
    pub fn strip_suffix<'a>(&self, text: &'a str) -> Option<&'a str> {
        let index = self.first(self.may_end(text), |phrase| text.ends_with(phrase))?;
        Some(&text[..text.len() - self.list[index].len()])
    }

    /// Whether `text` holds one of them.
    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// The leftmost in `text`.
    pub fn find(&self, text: &str) -> Option<Span> {
        self.occurrences(text).next().map(|found| found.span)
    }

    /// The longest that starts at each place in `text` where any does. They may overlap.
    #[inline]
    pub fn occurrences(&self, text: &str) -> impl DoubleEndedIterator<Item = Occurrence> {
        text.char_indices().filter_map(move |(at, _)| match self.may_start(text, at) {
            0 => None,
            candidates => self.longest(candidates, text, at),
        })
    }

    /// As [`occurrences`](Self::occurrences), less those that start inside an earlier one.
    pub fn disjoint_occurrences(&self, text: &str) -> impl Iterator<Item = Occurrence> {
        let mut taken = 0;
        self.occurrences(text).filter(move |found| {
            let is_free = found.span.start >= taken;
            taken = if is_free { found.span.end } else { taken };
            is_free
        })
    }

    #[inline]
    fn may_start(&self, text: &str, at: usize) -> u64 {
        (self.by_start.iter().zip(STARTS))
            .fold(u64::MAX, |passed, (sieve, offset)| passed & sieve.passes(text, at + offset))
    }

    #[inline]
    fn may_end(&self, text: &str) -> u64 {
        let last = text.len().wrapping_sub(1);
        self.by_end[0].passes(text, last) & self.by_end[1].passes(text, last.wrapping_sub(WIDTH))
    }

    /// The positions that the bits of `candidates` stand for, in order.
    #[inline]
    fn positions(&self, candidates: u64) -> impl Iterator<Item = usize> {
        let (mut base, mut left, count) = (0, candidates, self.list.len());
        std::iter::from_fn(move || {
            if left == 0 {
                (base, left) = (base + 64, candidates);
            }
            let position = base + left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            (position < count).then_some(position)
        })
    }

    #[inline]
    fn first(&self, candidates: u64, fits: impl Fn(&str) -> bool) -> Option<usize> {
        if candidates == 0 { None } else { self.positions(candidates).find(|&index| fits(self.list[index])) }
    }

    fn longest(&self, candidates: u64, text: &str, at: usize) -> Option<Occurrence> {
        let fitting = self.positions(candidates).filter(|&index| text[at..].starts_with(self.list[index]));
        let index = fitting.min_by_key(|&index| std::cmp::Reverse(self.list[index].len()))?;
        Some(Occurrence { index, span: Span::new(at, at + self.list[index].len()) })
    }

    /// For [`phrases!`]: how many phrases `list` has, each followed by a space.
    #[doc(hidden)]
    pub const fn count(list: &str) -> usize {
        let (mut count, mut at) = (0, 0);
        while at < list.len() {
            count += (list.as_bytes()[at] == b' ') as usize;
            at += 1;
        }
        count
    }

    /// For [`phrases!`]: the `COUNT` phrases of `list`.
    #[doc(hidden)]
    pub const fn split<const COUNT: usize>(mut list: &'static str) -> [&'static str; COUNT] {
        let (mut phrases, mut index) = ([""; COUNT], 0);
        while index < COUNT {
            let mut length = 0;
            while list.as_bytes()[length] != b' ' {
                length += 1;
            }
            assert!(length > 0, "one space parts two phrases");
            (phrases[index], list) = (list.split_at(length).0, list.split_at(length + 1).1);
            index += 1;
        }
        phrases
    }
}
