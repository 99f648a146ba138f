//! The features of a gap between tokens, where a bunsetsu may start.

use crate::Token;
use crate::token::Hashes;
use crate::weights::features;

/// The features of the gap before the token `at`, which is not the first.
#[inline]
pub(super) fn features(tokens: &[Token], at: usize) -> [u32; 22] {
    let near = |at: usize| tokens.get(at).map_or_else(Hashes::default, |token| token.hashes);
    let [earlier, left, right, later, latest] = [at.wrapping_sub(2), at - 1, at, at + 1, at + 2].map(near);
    features![
        [tokens[at - 1].pos, tokens[at].pos],
        [left.tag],
        [right.tag],
        [left.word],
        [right.word],
        [right.lemma, right.class],
        [left.tag, right.tag],
        [left.word, right.class],
        [left.tag, right.lemma],
        [left.word, right.lemma],
        [earlier.tag, left.tag, right.class],
        [left.tag, right.class, later.tag],
        [earlier.word, left.word, right.class],
        [earlier.word, left.word, right.lemma],
        [earlier.tag, left.word, right.lemma],
        [earlier.tag, left.word, right.class],
        [left.word, right.word, later.word],
        [tokens[at - 1].pos, right.word, later.word],
        [left.class, right.class, later.word],
        [left.word, right.class, later.class],
        [left.class, right.class, later.class, latest.class],
        [near(at.wrapping_sub(3)).word, earlier.word, left.word, right.lemma],
    ]
}
