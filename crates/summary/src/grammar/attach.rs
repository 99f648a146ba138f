//! Finds the later phrase that each phrase hangs on. Where two readings are possible it takes the
//! one under which cutting is harmless in both.

use std::iter::successors;

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::phrase::{Link, Phrase};

/// The ends of nouns for those who act, whose relative clause may be long.
const AGENTS: &Phrases = phrases!("者 人 方 村 区 市 企業 団体 学校 自治体 機関 施設 場合");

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
        let next = &phrases[at + 1];
        let names_agent = |verb: usize| {
            phrases[verb].link == Link::Relative && AGENTS.ends(phrases[heads[verb]].noun().trim_end_matches('等'))
        };
        let head = match phrase.link {
            // The の of 「即応性の高い」 marks a subject.
            Link::Genitive
                if phrase.particle == "の"
                    && !phrase.comma
                    && next.is_predicate
                    && !next.is_noun()
                    && !next.text.ends_with('な') =>
            {
                Some(at + 1)
            }
            Link::Attribute if !next.noun().is_empty() && next.link != Link::Attribute => Some(at + 1),
            Link::Topic
                if at + 1 < last
                    && phrase.comma
                    && phrase.text.ends_with("については")
                    && phrases[at + 1..].iter().any(|later| later.link == Link::Topic) =>
            {
                None
            }
            Link::Genitive | Link::Attribute | Link::Relative | Link::Parallel => {
                let is_near = |&noun: &usize| {
                    phrases[at + 1..noun].iter().all(|between| !between.comma || between.link == Link::Conjunction)
                };
                first(&|_, next| next.is_noun()).filter(is_near).or(Some(at + 1))
            }
            Link::Sequence if !phrase.is_verb && !phrase.comma => first(&|_, next| next.is_predicate),
            Link::Conjunction if at == 0 => None,
            Link::Topic if phrase.text.ends_with("とは") && next.text.starts_with(['別', '異', '違', '逆']) => {
                Some(at + 1)
            }
            Link::Argument if next.text.ends_with("たる") => Some(at + 1),
            // A subject that is announced holds beyond a 「〜が、」.
            Link::Topic if phrase.comma && phrase.text.ends_with("については") => {
                first(&|_, next| ends_clause(next) && next.link != Link::Subordinate)
            }
            Link::Topic if phrase.comma => first(&|_, next| is_main(next)),
            Link::Topic => first(&|index, next| {
                ends_clause(next) || (next.is_predicate && index == at + 1 && next.link != Link::Attribute)
            }),
            Link::Addition => first(&|_, next| is_main(next) && next.link != Link::Subordinate),
            // 「Aを使い、Bを行う区を支援する」: A may belong with 行う, so it stays only if that does.
            Link::Sequence if phrase.comma => first(&|index, next| {
                ends_clause(next) || (next.is_verb && (has_object[index] || next.opens_scope || names_agent(index)))
            }),
            _ if phrase.particle == "を" => {
                first(&|index, next| ends_clause(next) || (next.is_verb && !has_object[index]))
            }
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
