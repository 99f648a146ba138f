//! Finds the later phrase that each phrase hangs on. Where two readings are possible it takes the
//! one under which cutting is harmless in both.

use std::iter::successors;

use super::phrase::{Link, Phrase};

/// The head of each phrase. The last is its own head, and no two links cross.
pub fn heads(phrases: &[Phrase]) -> Vec<usize> {
    let last = phrases.len().saturating_sub(1);
    let mut heads = vec![last; phrases.len()];
    let mut has_object = vec![false; phrases.len()];
    for at in (0..last).rev() {
        let phrase = &phrases[at];
        let reachable = || successors(Some(at + 1), |&next| (next < last).then(|| heads[next]));
        let first = |fits: &dyn Fn(usize, &Phrase) -> bool| reachable().find(|&next| fits(next, &phrases[next]));
        let ends_clause = |next: &Phrase| {
            next.is_predicate && next.comma && matches!(next.link, Link::Sequence | Link::Addition | Link::Subordinate)
        };
        let is_main = |next: &Phrase| ends_clause(next) && (next.link != Link::Subordinate || next.particle == "が");
        let takes =
            |index: usize, next: &Phrase| next.is_verb || (next.is_predicate && index == at + 1) || ends_clause(next);
        let head = match phrase.link {
            Link::Genitive | Link::Attribute | Link::Relative | Link::Parallel => first(&|_, next| next.is_noun()),
            Link::Conjunction if at == 0 => None,
            Link::Topic => first(&|_, next| is_main(next)),
            Link::Addition => first(&|_, next| is_main(next) && next.link != Link::Subordinate),
            // 「Aを使い、Bを行う区を支援する」: A may belong with 行う, so it stays only if that does.
            Link::Sequence if phrase.comma => {
                first(&|index, next| ends_clause(next) || (next.is_verb && (has_object[index] || next.opens_scope)))
            }
            _ if phrase.particle == "を" => first(&|index, next| next.is_verb && !has_object[index]),
            _ if phrase.comma && phrase.particle != "が" && phrase.particle != "か" => {
                first(&|_, next| ends_clause(next) || (next.is_verb && next.opens_scope))
            }
            _ => first(&takes),
        };
        heads[at] = head.unwrap_or(last);
        has_object[heads[at]] |= phrase.particle == "を";
    }
    heads
}
