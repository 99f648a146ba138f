//! The part of a speech that shows why it was found.

use std::fmt;

use serde::Serialize;
use shingi_core::Span;

use crate::fold::each_folded;

/// The characters shown before and after the first word.
const BEFORE: usize = 25;
const AFTER: usize = 75;
/// How many places of one word are considered.
const PLACES: usize = 50;

/// A short stretch of a speech as written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Snippet {
    /// Its pieces in order, each with whether it is one of the words searched for.
    pub pieces: Vec<(String, bool)>,
    /// The bytes of the speech at which the first of those words stands.
    pub first_match: Span,
}

impl Snippet {
    /// Shows the place in `text` where the most of the folded `words` stand together.
    pub(super) fn new(text: &str, words: &[String]) -> Self {
        let (mut folded, mut origins) = (String::with_capacity(text.len()), Vec::with_capacity(text.len() / 3));
        each_folded(text, |origin, c| {
            origins.push((folded.len(), origin));
            folded.push(c);
        });
        let origin = |byte: usize| {
            origins.get(origins.partition_point(|&(at, _)| at < byte)).map_or(text.len(), |&(_, origin)| origin)
        };
        let spans = |(index, word): (usize, &String)| {
            folded
                .match_indices(word.as_str())
                .take(PLACES)
                .map(|(at, _)| (Span::new(origin(at), origin(at + word.len())), index))
                .collect::<Vec<_>>()
        };
        let mut matches: Vec<(Span, usize)> = words.iter().enumerate().flat_map(spans).collect();
        matches.sort_unstable();
        let variety = |from: &usize| {
            let near = matches[*from..].iter().take_while(|(span, _)| span.start < matches[*from].0.start + 3 * AFTER);
            near.fold(0_u128, |seen, (_, word)| seen | 1 << (word % 128)).count_ones()
        };
        let first_match = (0..matches.len()).rev().max_by_key(variety).map_or(Span::default(), |best| matches[best].0);
        let shown = Span::new(
            first_match.start - shingi_core::text::tail(&text[..first_match.start], BEFORE).len(),
            first_match.end + shingi_core::text::head(&text[first_match.end..], AFTER).len(),
        );
        let mut pieces = Vec::from_iter((shown.start > 0).then(|| ("…".to_owned(), false)));
        let mut written = shown.start;
        for &(span, _) in matches.iter().filter(|(span, _)| shown.contains(*span)) {
            if span.start >= written {
                pieces.extend([(text[written..span.start].to_owned(), false), (span.slice(text).to_owned(), true)]);
                written = span.end;
            }
        }
        pieces.push((text[written..shown.end].to_owned() + if shown.end < text.len() { "…" } else { "" }, false));
        Self { pieces, first_match }
    }
}

impl fmt::Display for Snippet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces.iter().try_for_each(|(piece, _)| out.write_str(piece))
    }
}
