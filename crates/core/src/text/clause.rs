//! Clause boundaries.

use std::ops::Range;

use super::{Morpheme, Pos};

/// The clauses of one tokenised sentence, as ranges of its tokens. A clause ends at a comma that
/// follows a predicate; commas after topics and between listed nouns end nothing.
pub fn clauses(tokens: &[Morpheme]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate() {
        if matches!(token.surface, "、" | "，" | ",") && ends_in_predicate(&tokens[start..index]) {
            found.push(start..index + 1);
            start = index + 1;
        }
    }
    found.extend((start < tokens.len()).then_some(start..tokens.len()));
    found
}

fn ends_in_predicate(tokens: &[Morpheme]) -> bool {
    let inflects = |token: &Morpheme| matches!(token.pos, Pos::Verb | Pos::Adjective | Pos::Auxiliary);
    let links = |token: &Morpheme| {
        matches!(token.surface, "ため" | "ほか" | "とともに" | "よう" | "ところ" | "一方" | "中" | "上" | "など")
    };
    match tokens {
        [.., last] if inflects(last) || last.detail() == "接続助詞" => true,
        [.., predicate, last] if inflects(predicate) && links(last) => true,
        [.., predicate, link, last] => inflects(predicate) && links(link) && matches!(last.surface, "に" | "で"),
        _ => false,
    }
}
