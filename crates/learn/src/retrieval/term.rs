//! What texts are compared by, without tokenising them.

use std::hint::select_unpredictable;

use shingi_core::text::Script;
use xxhash_rust::xxh3::xxh3_64;

/// A hashed word or character pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Term(pub u32);

impl Term {
    /// The term for a whole word.
    #[inline]
    pub fn word(word: &str) -> Self {
        Self(xxh3_64(word.as_bytes()) as u32)
    }

    fn pair(first: char, second: char) -> Self {
        Self(((u64::from(first) << 21 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }
}

/// The pairs of neighbouring kanji, katakana and Latin letters in `text`, and its lone kanji.
/// They stand in for content words at a fraction of the cost of tokenising, and match
/// abbreviations too. Width, case and line wraps make no difference.
pub fn terms(text: &str) -> Vec<Term> {
    let mut found = Vec::new();
    add_terms(&mut found, text);
    found
}

/// Appends the [`terms`] of `text` to `found`.
pub fn add_terms(found: &mut Vec<Term>, text: &str) {
    const GAP: char = '\0';
    let mut count = found.len();
    found.resize(count + text.chars().count() + 1, Term(0));
    let (mut previous, mut is_lone_kanji) = (GAP, false);
    // Every pair is written and only the count decides which stay, since scripts change too often to branch on.
    for c in text.chars().filter(|&c| c != '\n') {
        let script = Script::of(c);
        let mut current = select_unpredictable(matches!(script, Script::Kanji | Script::Katakana), c, GAP);
        if script == Script::Latin {
            current = char::from(if c.is_ascii() { c as u8 } else { (c as u32 - 0xfee0) as u8 }).to_ascii_lowercase();
        }
        found[count] = Term::pair(previous, current);
        count += usize::from((previous != GAP) & (current != GAP) | is_lone_kanji);
        (previous, is_lone_kanji) = (current, (previous == GAP) & (script == Script::Kanji));
    }
    found[count] = Term::pair(previous, GAP);
    found.truncate(count + usize::from(is_lone_kanji));
}

/// Each distinct term with its count, in order of term.
pub fn counted(terms: &[Term]) -> Vec<(Term, f32)> {
    let mut sorted = terms.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_ignore_width_case_and_wraps() {
        assert_eq!(terms("ＩＣＴ教\n育の橋"), terms("ict教育と橋"));
        assert_eq!(terms("教育の橋").len(), 2);
    }
}
