//! What the model of predicates sees of a bunsetsu.

use shingi_core::text::Pos;
use shingi_learn::Features;

use super::Modality;
use super::clause::Clauses;
use super::cues;
use super::polarity::polarity;
use crate::Token;
use crate::tree::Tree;
use crate::weights::{combine, features, hash};
use crate::words::{self, plain};

/// How many bunsetsu before a predicate may hold a cue to its modality.
const REACH: usize = 12;

fn lemma(token: &Token) -> u32 {
    hash(plain(token.lemma()))
}

/// Its class in the word list, or else its part of speech.
fn class(token: &Token) -> u32 {
    words::class(token.lemma()).map_or(token.hashes.class, hash)
}

/// The last particle of a bunsetsu, or else the form of its last word.
fn link(tree: &Tree, at: usize) -> u32 {
    let last = tree.last(at);
    match last.pos {
        Pos::Particle => combine([lemma(last), hash(last.detail)]),
        _ if last.inflects() => hash(last.form),
        _ => last.hashes.class,
    }
}

/// ます and する say nothing of modality.
fn is_idle(token: &Token) -> bool {
    matches!(plain(token.lemma()), "ます" | "する")
}

/// Its function words in the plain style.
fn ending(tree: &Tree, at: usize) -> impl Iterator<Item = u32> {
    tree.ending(at).iter().filter(|token| !is_idle(token)).map(lemma)
}

fn sequence(parts: impl Iterator<Item = u32>) -> u32 {
    parts.fold(0, |all, part| combine([all, part]))
}

fn add(all: &mut Features, group: &str, keys: impl IntoIterator<Item = u32>, weight: f32) {
    let group = hash(group);
    all.extend(keys.into_iter().map(|key| (combine([group, key]), weight)));
}

/// The features of a predicate.
pub(super) struct ModalityFeatures {
    /// For each modality, what speaks for it. All share these weights, so rare ones learn from common ones.
    pub votes: Vec<Features>,
    /// Each modality has its own weights for these.
    pub words: Features,
}

/// For whether `at` ends a clause.
pub(super) fn of_place(clauses: &Clauses, at: usize) -> Features {
    let (tree, end) = (clauses.tree, clauses.end(at));
    let (word, kind, own_link) = (tree.word(at), tree.kind(at), link(tree, at));
    let (own_ending, mark) = (sequence(ending(tree, at)), tree.marks(at).first().map_or(0, lemma));
    let frame = clauses.frames(at).next().map_or(0, |(_, frame)| frame as u32 + 1);
    let (framed, framed_kind) =
        clauses.framed(at).map_or((0, 0), |(it, frame)| (frame as u32 + 1, tree.kind(it) as u32));
    let describe = |at: Option<usize>| {
        at.map_or([0; 4], |at| [lemma(tree.word(at)), tree.word(at).hashes.class, link(tree, at), tree.kind(at) as u32])
    };
    let [head_word, head_class, head_link, head_kind] = describe(tree.head(at));
    let [outer_word, outer_class, ..] = describe(tree.head(end));
    let [above_word, _, above_link, _] = describe(tree.head(at).and_then(|head| tree.head(head)));
    let [before_word, _, before_link, before_kind] = describe(at.checked_sub(1));
    let head_ending = tree.head(at).map_or(0, |head| sequence(ending(tree, head)));
    let is_polite = tree.is_polite(at);
    let (dependents, distance) = (tree.dependents(at).len().min(3), tree.head(at).map_or(0, |head| (head - at).min(3)));
    let keys = features![
        [kind],
        [lemma(word)],
        [own_link],
        [mark],
        [own_ending],
        [kind, own_link],
        [kind, own_link, mark],
        [kind, own_ending, mark],
        [word.hashes.class, own_link, mark],
        [lemma(word), own_link],
        [lemma(word), before_link],
        [hash(tree.text(at)), before_link],
        [class(word), own_link, before_link],
        [lemma(word), before_word],
        [frame],
        [frame, kind],
        [frame, framed],
        [framed, framed_kind],
        [framed, lemma(word)],
        [framed, kind, before_kind],
        [word.detail == "非自立", kind, before_kind],
        [frame, link(tree, end), tree.head(end).is_none()],
        [frame, lemma(tree.word(end))],
        [frame, outer_word],
        [frame, link(tree, end), outer_class],
        [own_link, head_word],
        [own_link, head_class],
        [own_link, head_kind, kind],
        [own_link, head_word, head_link],
        [own_link, head_word, head_ending],
        [own_link, head_word, above_word],
        [own_link, head_kind, head_link],
        [own_link, head_link, above_link],
        [own_link, is_polite],
        [own_link, kind, dependents],
        [own_link, kind, distance],
        [own_link, kind, before_link],
    ];
    let mut all = Features::new();
    add(&mut all, "place", keys, 1.0);
    add(&mut all, "ending", ending(tree, at), 0.5);
    all
}

/// For the modality of `at`. `later` has that of each later bunsetsu that is a predicate or frames one.
pub(super) fn of_modality(clauses: &Clauses, at: usize, later: &[Option<Modality>]) -> ModalityFeatures {
    let (tree, end) = (clauses.tree, clauses.end(at));
    let (word, kind) = (tree.word(at), tree.kind(at));
    let (own_link, last_link, is_last) = (link(tree, at), link(tree, end), tree.head(end).is_none());
    // The function words of the predicate, then each frame with its own.
    let mut tail: Vec<u32> = ending(tree, at).collect();
    let own_ending = sequence(tail.iter().copied());
    for (frame, _) in clauses.frames(at) {
        tail.push(lemma(tree.word(frame)));
        tail.extend(ending(tree, frame));
    }
    let helpers = sequence(tree.ending(at).iter().filter(|it| it.inflects() && !is_idle(it)).map(lemma));
    let frames = sequence(clauses.frames(at).map(|(frame, _)| class(tree.word(frame))));
    let outer = clauses.frames(at).last().map_or(0, |(frame, _)| class(tree.word(frame)));
    let number = |modality: Option<Modality>| modality.map_or(0, |it| it as u32 + 1);
    let ancestors = std::iter::successors(tree.head(end), |&it| tree.head(it)).take(REACH);
    let above = number(ancestors.clone().find_map(|it| later[it]));
    let next = number(later[at + 1..].iter().take(REACH).find_map(|&it| it));
    let (head_word, head_class, head_link) =
        tree.head(end).map_or((0, 0, 0), |it| (lemma(tree.word(it)), class(tree.word(it)), link(tree, it)));
    let quoting = clauses.quoted_by(at).map(|it| tree.word(it));
    let (tense, has_condition) = (clauses.tense(at), !clauses.conditions(at).is_empty());
    let cues = cues::of(clauses, at);
    let strongest = cues.first().map_or(0, |&(line, _)| line + 1);
    let is_quoted_alike = tree.head(end).is_some_and(|head| clauses.quoted_by(head) == clauses.quoted_by(at));
    let is_next_above = above == next;
    let votes = |modality: Modality| {
        let (mut votes, number) = (Features::new(), number(Some(modality)));
        add(&mut votes, "prior", [number], 1.0);
        for (rank, &(line, _)) in cues.iter().enumerate().filter(|(_, cue)| cue.1 == modality) {
            add(&mut votes, "cue", features![[rank.min(2)], [line, rank == 0], [rank == 0, is_last]], 1.0);
        }
        if number == above {
            let keys = features![
                [0],
                [own_link],
                [last_link],
                [last_link, number],
                [own_ending],
                [strongest],
                [kind, helpers],
                [tense, own_link],
                [is_quoted_alike, last_link, is_next_above],
                [own_link, kind, tree.marks(end).len()]
            ];
            add(&mut votes, "above", keys, 1.0);
        }
        if number == next {
            add(&mut votes, "next", features![[own_link], [strongest]], 1.0);
        }
        votes
    };
    let votes = Modality::ALL.map(votes).into();
    let keys = features![
        [strongest],
        [strongest, last_link],
        [lemma(word)],
        [class(word)],
        [kind],
        [own_ending],
        [own_link],
        [helpers],
        [frames],
        [tense],
        [sequence(tail.iter().copied())],
        [lemma(word), helpers],
        [class(word), helpers],
        [class(word), helpers, is_last],
        [class(word), frames],
        [kind, helpers, outer],
        [kind, own_ending, frames],
        [own_link, outer],
        [last_link, is_last],
        [last_link, head_word],
        [last_link, head_word, head_link],
        [last_link, head_class],
        [own_link, above],
        [last_link, above],
        [own_ending, above],
        [kind, helpers, above],
        [class(word), above],
        [own_link, next],
        [own_link, tense],
        [quoting.map_or(0, lemma)],
        [quoting.map_or(0, class), own_link],
        [has_condition, helpers, kind],
        [polarity(clauses, at), kind, helpers],
        [tree.marks(end).first().map_or(0, lemma), own_link],
    ];
    let mut all = Features::new();
    add(&mut all, "modality", keys, 1.0);
    add(&mut all, "tail", tail.iter().copied(), 1.0);
    add(&mut all, "tail pair", tail.windows(2).map(|pair| combine([pair[0], pair[1]])), 1.0);
    add(&mut all, "ending", ending(tree, at), 1.0);
    add(&mut all, "class and tail", tail.iter().map(|&it| combine([class(word), it])), 0.5);
    for dependent in clauses.dependents(at) {
        let (its_word, its_link) = (tree.word(dependent), link(tree, dependent));
        let keys =
            features![[lemma(its_word)], [its_link], [class(its_word), its_link], [lemma(its_word), lemma(word)]];
        add(&mut all, "dependent", keys, 0.5);
    }
    let classes = |from: usize, to: usize| {
        let tokens = (from..to).flat_map(|it| tree.tokens(it));
        let mut classes: Vec<_> = tokens.filter_map(|token| words::class(token.lemma())).map(hash).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    };
    let is_inside = |&it: &usize| tree.head(it) <= Some(end);
    let start = (at.saturating_sub(REACH)..at).rev().take_while(is_inside).last().unwrap_or(at);
    let before = classes(start, at + 1);
    add(&mut all, "cue", before.iter().copied(), 0.7);
    add(&mut all, "cue and ending", before.iter().map(|&cue| combine([cue, helpers, own_link])), 0.5);
    add(&mut all, "cue after", classes(end + 1, tree.len().min(end + 1 + REACH)), 0.5);
    if let Some(head) = tree.head(end) {
        let after = clauses.with_frames(head).flat_map(|it| ending(tree, it).chain([class(tree.word(it))]));
        add(&mut all, "head", after.map(|it| combine([last_link, it])), 0.5);
    }
    ModalityFeatures { votes, words: all }
}
