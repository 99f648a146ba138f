//! Whether a predicate is affirmed or denied.

use std::sync::LazyLock;

use shingi_core::text::Pos;

use super::clause::{Clauses, Frame};
use crate::Token;
use crate::words::{self, Column, plain};

static NOT_DENYING: LazyLock<Vec<[Column; 2]>> =
    LazyLock::new(|| words::rows(include_str!("../../words/negation.txt")).collect());

/// Whether a predicate is affirmed or denied. A word that is negative only in its sense, as 中止 is, is affirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Polarity {
    /// する, しなければならない, すべきではないか.
    Positive,
    /// しない, いたしかねます, する予定はない.
    Negative,
}

/// Counts the negatives of `at` and of the frames whose negation reaches it.
pub(super) fn polarity(clauses: &Clauses, at: usize) -> Polarity {
    let tree = clauses.tree;
    let reaching = clauses.frames(at).take_while(|(_, frame)| !matches!(frame, Frame::Report | Frame::Question));
    let parts = [at].into_iter().chain(reaching.map(|(frame, _)| frame));
    // A set phrase may start in the bunsetsu before.
    let mut text = at.checked_sub(1).map_or("", |before| tree.text(before)).to_owned();
    let mut negatives = Vec::new();
    for part in parts {
        for token in tree.tokens(part) {
            let start = text.len();
            text.push_str(token.surface());
            if is_negative(token) && token.span.start >= tree.word(part).span.start {
                negatives.push((text[..start].strip_suffix("ませ").map_or(start, str::len), text.len()));
            }
        }
    }
    text.push('。');
    let denies = |&(start, end): &(usize, usize)| {
        !NOT_DENYING.iter().any(|[before, after]| {
            (before.is_empty() || before.iter().any(|last| text[..start].ends_with(last)))
                && (after.is_empty() || after.iter().any(|next| text[end..].starts_with(next)))
        })
    };
    if negatives.into_iter().filter(denies).count() % 2 == 0 { Polarity::Positive } else { Polarity::Negative }
}

fn is_negative(token: &Token) -> bool {
    // The noun ん is the の of のです.
    let is_short = token.pos == Pos::Auxiliary && token.lemma() == "ん";
    // What is hard to do is not done: 賛成しがたい.
    let is_refusal = token.detail != "自立" && matches!(token.lemma(), "がたい" | "難い");
    is_short
        || is_refusal
        || plain(token.lemma()) == "ない"
        || token.inflects() && words::class(token.lemma()) == Some("negative")
}
