//! The clauses of a spoken sentence that could be sentences of their own.

use shingi_core::Span;
use shingi_core::text::tail;

use crate::lists::refusals::HINTS;
use crate::lists::subjects::{JOINTS, POLITE, REASONS, STATES};

/// In characters. A predicate with its frames and honorifics is no longer.
const ENDING: usize = 28;

/// Whether a polite predicate and its joint end `text`: 困難ですが, 考えておりまして.
pub fn ends_free_clause(text: &str) -> bool {
    let polite = JOINTS.strip_suffix(text).or_else(|| REASONS.strip_suffix(text));
    polite.is_some_and(|it| POLITE.ends(it)) || STATES.ends(text)
}

/// Whether the end of `clause` has words of denial. Only its parse can tell whether it does deny.
pub fn may_deny(clause: &str) -> bool {
    HINTS.is_in(tail(clause, ENDING))
}

/// `text` cut after each comma that follows such a predicate, outside quotation marks. Nothing is tokenised.
pub fn free_clauses(text: &str) -> Vec<Span> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, mark) in text.match_indices(['、', '，', '「', '」']) {
        let next = at + mark.len();
        match mark {
            "「" => depth += 1,
            "」" => depth = depth.saturating_sub(1),
            _ if depth == 0 && next < text.len() && ends_free_clause(&text[start..at]) => {
                found.push(Span::new(std::mem::replace(&mut start, next), next));
            }
            _ => {}
        }
    }
    found.push(Span::new(start, text.len()));
    found
}
