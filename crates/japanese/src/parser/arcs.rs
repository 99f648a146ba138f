//! A tree that grows from the last bunsetsu to the first, and the features of each arc that could be added.

use std::iter::successors;

use super::node::Node;
use crate::weights::{combine, features};
use crate::{Bunsetsu, Token};

/// Bounds the work on a sentence that never ends.
pub(super) const MOST_CANDIDATES: usize = 12;

/// The dependents that a bunsetsu has so far.
#[derive(Clone, Copy, Default)]
struct Dependents {
    /// A bit for the particle of each.
    particles: u64,
    count: u32,
    /// The link of the leftmost.
    link: u32,
}

pub(super) struct PartialTree {
    nodes: Vec<Node>,
    /// Stands for what lies beyond either end.
    absent: Node,
    dependents: Vec<Dependents>,
    /// For each bunsetsu but the last.
    pub heads: Vec<usize>,
}

impl PartialTree {
    pub fn new(tokens: &[Token], bunsetsu: &[Bunsetsu]) -> Self {
        let (nodes, last) = (Node::all(tokens, bunsetsu), bunsetsu.len().saturating_sub(1));
        Self {
            nodes,
            absent: Node::default(),
            dependents: vec![Dependents::default(); bunsetsu.len()],
            heads: vec![last; last],
        }
    }

    pub fn attach(&mut self, dependent: usize, head: usize) {
        self.heads[dependent] = head;
        let (node, dependents) = (&self.nodes[dependent], &mut self.dependents[head]);
        dependents.particles |= 1 << (node.particle % 64);
        dependents.count += 1;
        dependents.link = node.link;
    }

    /// The arcs from `dependent` that would cross no other, the shortest first.
    #[inline(always)]
    pub fn arcs(&self, dependent: usize) -> impl Iterator<Item = Arc> {
        let heads = successors(Some(dependent + 1), |&head| self.heads.get(head).copied()).take(MOST_CANDIDATES);
        let mut passed = Passed::default();
        heads.map(move |head| {
            let (arc, node) = (self.arc(dependent, head, passed), &self.nodes[head]);
            passed = Passed {
                count: passed.count + 1,
                predicates: passed.predicates + u32::from(node.kind.is_predicate()),
                commas: passed.commas + u32::from(node.comma),
                kinds: passed.kinds | 1 << node.kind as u32,
                same_class: passed.same_class || node.class == self.nodes[dependent].class,
                link: node.link,
                lemma: node.lemma,
            };
            arc
        })
    }

    #[inline(always)]
    fn arc(&self, dependent: usize, head: usize, passed: Passed) -> Arc {
        let Neighbours { d, h, before_d, after_d, before_h, .. } = self.neighbours(dependent, head);
        let (last, is_next) = (self.heads.len(), head == dependent + 1);
        Arc {
            dependent,
            head,
            passed,
            from: combine([d.link, d.kind as u32]),
            to: combine([h.link, h.kind as u32]),
            distance: [0, 1, 2, 3, 4, 4, 5, 5, 5, 5].get(head - dependent).copied().unwrap_or(6),
            above_distance: self
                .heads
                .get(head)
                .map_or(0, |&above| (above - head).min(3) as u32 * 2 + u32::from(above == last)),
            is_last: head == last,
            is_taken: self.dependents[head].particles >> (d.particle % 64) & 1 == 1,
            commas: (h.before.commas - after_d.before.commas).min(2),
            topics: (h.before.topics - after_d.before.topics).min(1),
            predicates: (h.before.predicates - after_d.before.predicates).min(3),
            brackets: (h.before.open_brackets - after_d.before.open_brackets).signum(),
            shared: (d.chars & h.chars).count_ones() * 4 / (d.chars | h.chars).count_ones().max(1),
            alike: u32::from(d.class == h.class) + u32::from(d.last_char == h.last_char) * 2,
            alike_before: u32::from(!is_next && before_d.particle == before_h.particle)
                + u32::from(!is_next && before_d.class == before_h.class) * 2,
        }
    }

    #[inline(always)]
    fn neighbours(&self, dependent: usize, head: usize) -> Neighbours<'_> {
        let node = |at: usize| self.nodes.get(at).unwrap_or(&self.absent);
        Neighbours {
            d: node(dependent),
            h: node(head),
            before_d: node(dependent.wrapping_sub(1)),
            after_d: node(dependent + 1),
            before_h: node(head - 1),
            above: self.heads.get(head).map_or(&self.absent, |&above| node(above)),
            taken: self.dependents[head],
        }
    }

    /// For the network, which finds its own combinations.
    #[inline(always)]
    pub fn single_features(&self, arc: &Arc) -> [u32; 27] {
        let Arc { dependent, head, passed, from, to, distance, above_distance, is_last, is_taken, .. } = *arc;
        let Arc { commas, topics, predicates, brackets, shared, alike, alike_before, .. } = *arc;
        let Neighbours { d, h, before_d, above, taken, .. } = self.neighbours(dependent, head);
        let (rank, predicates_passed) = (passed.count.min(4), passed.predicates.min(2));
        features![
            [from],
            [d.ending],
            [d.particle],
            [d.class],
            [d.lemma],
            [d.kind, d.comma, dependent == 0],
            [before_d.link],
            [to],
            [h.ending],
            [h.class],
            [h.lemma],
            [h.kind, h.comma, is_last],
            [h.first_class],
            [h.helper],
            [above.link, above.kind],
            [above.lemma],
            [above_distance],
            [taken.link],
            [is_taken, topics],
            [distance, rank],
            [commas, passed.commas.min(2)],
            [predicates, predicates_passed],
            [passed.kinds],
            [passed.link],
            [brackets, d.brackets, h.brackets],
            [alike, shared, passed.same_class],
            [alike_before, d.link == h.link, d.first_class == h.first_class],
        ]
    }

    /// For the linear model.
    #[inline(always)]
    pub fn combined_features(&self, arc: &Arc) -> [u32; 72] {
        let Arc { dependent, head, passed, from, to, distance, above_distance, is_last, is_taken, .. } = *arc;
        let Arc { commas, topics, predicates, brackets, shared, alike, alike_before, .. } = *arc;
        let Neighbours { d, h, before_d, after_d, before_h, above, taken } = self.neighbours(dependent, head);
        let (is_next, rank, predicates_passed) = (distance == 1, passed.count.min(4), passed.predicates.min(2));
        features![
            [from, distance],
            [from, rank, is_last],
            [from, h.kind],
            [from, to],
            [from, to, is_next],
            [from, to, predicates_passed],
            [from, to, commas],
            [from, h.class, is_next],
            [from, h.class, h.link],
            [from, h.ending],
            [from, h.function_words, is_last],
            [from, h.lemma],
            [d.particle, h.lemma, h.helper],
            [d.particle, h.lemma, is_next],
            [d.particle, h.kind, h.helper, is_taken],
            [d.link, h.lemma, h.link],
            [d.particle, h.last_char, h.kind],
            [d.link, h.first_word],
            [d.link, h.first_class, h.kind, is_next],
            [d.comma, to, is_next],
            [d.comma, h.lemma, is_next],
            [d.kind, d.comma, h.kind, h.comma, rank],
            [d.ending, distance],
            [d.ending, to],
            [d.ending, h.ending],
            [d.ending, h.kind, predicates_passed, is_last],
            [d.function_words, h.kind, h.comma, is_last],
            [d.class, d.link, h.class],
            [d.class, d.link, to],
            [d.class, d.link, rank],
            [d.class, d.particle, h.lemma],
            [d.first_class, d.link, h.first_class, alike],
            [d.lemma, d.link, rank],
            [d.lemma, d.link, to],
            [d.lemma, d.particle, h.kind, is_last],
            [d.lemma, d.particle, h.class],
            [d.lemma, h.lemma],
            [d.last_char, d.particle, h.last_char],
            [d.last_char, d.link, h.kind, is_next],
            [from, h.kind, commas, h.comma],
            [from, topics, h.kind, is_last],
            [d.ending, topics, h.comma, is_last],
            [from, predicates, h.kind],
            [from, passed.kinds, h.kind],
            [from, passed.commas.min(2), h.comma, is_last],
            [from, passed.link, h.kind],
            [from, passed.link, to],
            [d.link, passed.lemma],
            [brackets, d.brackets, h.brackets],
            [brackets, d.link, h.brackets],
            [from, is_taken, h.kind, is_last],
            [from, taken.link, h.kind],
            [from, taken.link, to],
            [from, taken.count.min(3), to],
            [from, to, above.link, above.kind],
            [from, h.link, above.lemma],
            [from, h.kind, above.class, d.class == above.class],
            [from, to, above_distance],
            [from, before_d.link, to],
            [from, before_d.link, rank],
            [from, before_d.lemma, h.kind, is_last],
            [from, before_d.link, before_h.link, is_next],
            [from, after_d.link, after_d.kind, rank],
            [from, dependent == 0, to],
            [d.ending, dependent == 0, d.before.topics.min(1), is_last],
            [d.link, alike, passed.same_class, h.kind == d.kind],
            [d.link, shared, d.lemma == h.lemma, is_next],
            [d.comma, d.kind, shared, alike],
            [from, alike_before, h.kind],
            [from, d.first_word == h.first_word, d.particle == h.particle, is_next],
            [d.link, h.link, alike, d.first_class == h.first_class],
            [
                d.link,
                d.last_char == above.last_char,
                d.last_char == h.last_char,
                (d.chars & above.chars).count_ones().min(3)
            ],
        ]
    }
}

/// An arc that could be added.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    dependent: usize,
    pub head: usize,
    passed: Passed,
    /// The link and kind of each end.
    from: u32,
    to: u32,
    distance: u32,
    /// From the head to its own.
    above_distance: u32,
    is_last: bool,
    /// Whether the head has a dependent with the same particle.
    is_taken: bool,
    /// What lies between the ends.
    commas: u32,
    topics: u32,
    predicates: u32,
    brackets: i32,
    /// Conjuncts share characters, are alike, and follow words that are alike.
    shared: u32,
    alike: u32,
    alike_before: u32,
}

/// The dependent `d`, the head `h`, and what is next to them.
struct Neighbours<'t> {
    d: &'t Node,
    h: &'t Node,
    before_d: &'t Node,
    after_d: &'t Node,
    before_h: &'t Node,
    /// The head's head.
    above: &'t Node,
    taken: Dependents,
}

/// The nearer candidates that an arc passes over.
#[derive(Clone, Copy, Default)]
struct Passed {
    count: u32,
    predicates: u32,
    commas: u32,
    /// A bit for the kind of each.
    kinds: u32,
    /// Whether one has a word of the dependent's class.
    same_class: bool,
    /// Of the farthest.
    link: u32,
    lemma: u32,
}
