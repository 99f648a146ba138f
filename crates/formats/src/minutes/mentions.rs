//! Whose assembly it is, going by what its speakers say.

use itertools::Itertools;
use shingi_core::{Government, text};

use super::turn::Turn;

/// Each kind of government, with the words that its own people use.
const KINDS: [(&str, &[&str]); 8] = [
    ("市", &["本市", "市民", "市長"]),
    ("区", &["本区", "区民", "区長"]),
    ("町", &["本町", "町民", "町長"]),
    ("村", &["本村", "村民", "村長"]),
    ("県", &["本県", "県民", "県政"]),
    ("都", &["都民", "都政"]),
    ("府", &["本府", "府民", "府政"]),
    ("道", &["本道", "道民", "道政"]),
];
/// No government's name has more characters before its kind.
const LONGEST_NAME: usize = 6;
/// The bytes of speech that are looked at.
const SAMPLE: usize = 300_000;
const FEWEST_MENTIONS: usize = 5;
/// Neighbours are named too, so the government must be named this many times as often as any of them.
const LEAD: usize = 3;

/// The government that the speeches name far more than any other of the kind they speak for.
pub(super) fn government(turns: &[Turn]) -> Option<String> {
    let mut said = String::new();
    for turn in turns {
        if said.len() < SAMPLE {
            said.extend([text::head(&turn.text, SAMPLE / 3), "\n"]);
        }
    }
    let uses = |words: &[&str]| words.iter().map(|word| said.matches(word).count()).sum::<usize>();
    let (kind, _) = KINDS
        .into_iter()
        .map(|(kind, words)| (kind, uses(words)))
        .filter(|&(_, uses)| uses > 0)
        .max_by_key(|&(_, uses)| uses)?;
    let named = said.match_indices(kind).filter_map(|(at, _)| {
        let words = text::tail(&said[..at + kind.len()], LONGEST_NAME + 1);
        words.char_indices().map(|(start, _)| &words[start..]).find(|name| Government::is_official(name))
    });
    let mut ranked = named.counts().into_iter().sorted_by_key(|&(_, count)| std::cmp::Reverse(count));
    let (name, count) = ranked.next()?;
    (count >= FEWEST_MENTIONS && ranked.next().is_none_or(|(_, next)| count >= next * LEAD)).then(|| name.to_owned())
}
