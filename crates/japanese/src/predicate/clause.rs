//! The rules for what follows a predicate: its frames, its tense, and the conditions and quotations that clauses make.

use std::iter::successors;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use shingi_core::text::Pos;

use super::arguments::{Argument, argument};
use crate::Token;
use crate::bunsetsu::BunsetsuKind;
use crate::tree::Tree;
use crate::words::{self, Column, plain};

/// Bounds the work on a sentence that never ends.
const MOST_FRAMES: usize = 8;

/// For each framing word, the endings that it frames.
static FRAMES: LazyLock<FxHashMap<&str, Vec<(Frame, Column)>>> = LazyLock::new(|| {
    let mut frames = FxHashMap::<_, Vec<_>>::default();
    for [kind, endings, words] in words::rows(include_str!("../../words/frames.txt")) {
        words.iter().for_each(|&word| frames.entry(word).or_default().push((Frame::named(kind[0]), endings.clone())));
    }
    frames
});
static LINKS: LazyLock<Vec<[Column; 2]>> =
    LazyLock::new(|| words::rows(include_str!("../../words/links.txt")).collect());

/// Whether a predicate has the た of the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tense {
    /// した, していた, することができた.
    Past,
    /// する, している.
    NonPast,
}

/// The kinds of `frames.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Thought,
    Complement,
    Auxiliary,
    Noun,
    Report,
    Question,
}

impl Frame {
    const ALL: [Self; 6] = [Self::Thought, Self::Complement, Self::Auxiliary, Self::Noun, Self::Report, Self::Question];

    pub fn name(self) -> &'static str {
        ["thought", "complement", "auxiliary", "noun", "report", "question"][self as usize]
    }

    fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|frame| frame.name() == name).expect("a kind of frame")
    }
}

/// A tree with what the rules find for each bunsetsu.
pub(super) struct Clauses<'s> {
    pub tree: &'s Tree<'s>,
    /// How its head frames it.
    frames: Vec<Option<Frame>>,
    tenses: Vec<Tense>,
    quoted_by: Vec<Option<usize>>,
}

impl<'s> Clauses<'s> {
    pub fn new(tree: &'s Tree<'s>) -> Self {
        let count = tree.len();
        let mut clauses =
            Self { tree, frames: vec![None; count], tenses: vec![Tense::NonPast; count], quoted_by: vec![None; count] };
        // Each rule reads what it found for the head.
        for at in (0..count).rev() {
            clauses.frames[at] = clauses.find_frame(at);
            clauses.tenses[at] = clauses.find_tense(at);
            clauses.quoted_by[at] = clauses.find_quoting_word(at);
        }
        clauses
    }

    /// The frames of `at`, innermost first.
    pub fn frames(&self, at: usize) -> impl Iterator<Item = (usize, Frame)> {
        let next = |at: usize| self.tree.head(at).zip(self.frames[at]);
        successors(next(at), move |&(frame, _)| next(frame)).take(MOST_FRAMES)
    }

    /// `at` and its frames.
    pub fn with_frames(&self, at: usize) -> impl Iterator<Item = usize> {
        [at].into_iter().chain(self.frames(at).map(|(frame, _)| frame))
    }

    /// The last frame of `at`, or itself.
    pub fn end(&self, at: usize) -> usize {
        self.with_frames(at).last().unwrap_or(at)
    }

    /// The nearest bunsetsu that `at` frames.
    pub fn framed(&self, at: usize) -> Option<(usize, Frame)> {
        self.tree.dependents(at).iter().rev().find_map(|&dependent| Some((dependent, self.frames[dependent]?)))
    }

    /// Whether grammar alone makes `at` a predicate: with its frames, it ends the sentence or a quotation.
    pub fn surely_ends_clause(&self, at: usize) -> bool {
        let is_closed = self.tree.head(self.end(at)).is_none() || self.tree.ends_in(at, &["との"]);
        is_closed && self.tree.kind(at).is_predicate() && self.framed(at).is_none()
    }

    /// What stands before `at` and depends on it or its frames, but for other clauses that they frame.
    pub fn dependents(&self, at: usize) -> impl Iterator<Item = usize> {
        let all = self.with_frames(at).flat_map(|part| self.tree.dependents(part));
        all.copied().filter(move |&dependent| {
            dependent < at && (self.frames[dependent].is_none() || self.tree.head(dependent) == Some(at))
        })
    }

    /// In 「町長は橋を直すと述べた」 the speaker is no argument of what is reported.
    pub fn arguments(&self, at: usize) -> Vec<Argument> {
        let outside = self.frames(at).find(|(_, frame)| matches!(frame, Frame::Report | Frame::Question));
        let is_inside = |&dependent: &usize| outside.is_none_or(|(frame, _)| self.tree.head(dependent) < Some(frame));
        let mut arguments: Vec<_> =
            self.dependents(at).filter(is_inside).filter_map(|it| argument(self.tree, it)).collect();
        arguments.sort_by_key(|argument| argument.bunsetsu);
        arguments
    }

    pub fn tense(&self, at: usize) -> Tense {
        self.tenses[at]
    }

    pub fn quoted_by(&self, at: usize) -> Option<usize> {
        self.quoted_by[at]
    }

    /// The predicates of the conditional clauses that depend on `at` or its frames.
    pub fn conditions(&self, at: usize) -> Vec<usize> {
        let innermost = |end: usize| successors(Some(end), |&it| self.framed(it).map(|(framed, _)| framed)).last();
        let mut conditions: Vec<_> = self.dependents(at).filter_map(|it| innermost(self.condition(it)?)).collect();
        conditions.sort_unstable();
        conditions
    }

    /// The last predicate or frame of the condition that ends at `at`.
    pub fn condition(&self, at: usize) -> Option<usize> {
        let (tree, last) = (self.tree, self.tree.last(at));
        if self.has_class(at, "condition") {
            return tree.dependents(at).last().copied().filter(|&clause| tree.kind(clause).is_predicate());
        }
        let is_conjunctive =
            last.surface() == "と" && last.detail == "接続助詞" && self.frames[at].is_none() && !self.is_addition(at);
        let is_conditional = is_conjunctive || self.has_link(at, "condition") && argument(tree, at).is_none();
        (is_conditional && tree.kind(at).is_predicate()).then_some(at)
    }

    fn find_frame(&self, at: usize) -> Option<Frame> {
        let (tree, head) = (self.tree, self.tree.head(at)?);
        let word = plain(tree.word(head).lemma());
        let fits = |endings: &[&str]| tree.ends_in(at, endings) || endings[0] == "_" && tree.last(at).inflects();
        let follows = head == at + 1 && tree.marks(at).is_empty();
        let &(frame, ..) = FRAMES
            .get(word)?
            .iter()
            .find(|(frame, endings)| fits(endings) && (follows || *frame != Frame::Auxiliary))?;
        // The noun of 「直すことが大切だ」 is a subject, and that of 「整備計画です」 a compound.
        let is_alone = tree.tokens(head)[0].span == tree.word(head).span;
        let is_closed =
            tree.kind(head) != BunsetsuKind::Noun || self.frames[head].is_some() || tree.head(head).is_none();
        (frame != Frame::Noun || is_alone && is_closed).then_some(frame)
    }

    fn find_tense(&self, at: usize) -> Tense {
        let (tree, last) = (self.tree, self.tree.last(at));
        let is_coordinated =
            last.form.starts_with("連用") || last.detail == "接続助詞" && self.has_link(at, "coordination");
        let adds = self.is_addition(at) || words::class(last.lemma()) == Some("addition");
        let follows_head = is_coordinated
            || adds
            || matches!(self.frames[at], Some(Frame::Complement | Frame::Auxiliary | Frame::Noun))
                && !self.is_quotation(at);
        match tree.head(at) {
            _ if tree.tokens(at).array_windows().any(is_past) => Tense::Past,
            Some(head) if follows_head => self.tenses[head],
            _ => Tense::NonPast,
        }
    }

    fn find_quoting_word(&self, at: usize) -> Option<usize> {
        let (tree, head) = (self.tree, self.tree.head(at)?);
        if !self.is_quotation(at) {
            // A polite clause is the speaker's own, unless what is quoted is polite too.
            let is_own =
                tree.is_polite(at) && !tree.is_polite(head) && self.frames[at].is_none() && !tree.marks(at).is_empty();
            return self.quoted_by[head].filter(|_| !is_own);
        }
        // In という答弁 and ということを聞いた the first words only lead on to the one that quotes.
        let leads_on = |it: usize| self.has_link(it, "apposition") || self.has_class(it, "formal");
        let word = successors(Some(head), |&it| tree.head(it)).take(MOST_FRAMES).find(|&it| !leads_on(it));
        let quotes = |&word: &usize| {
            let is_verb_of_saying = plain(tree.word(word).lemma()) == "いう";
            word == head
                || is_verb_of_saying
                || ["telling", "asking", "thinking"].iter().any(|it| self.has_class(word, it))
        };
        // ということですが、 ends a clause of its own.
        let is_closed = |word: usize| (head..word).any(|it| self.has_class(it, "formal") && !tree.marks(it).is_empty());
        word.filter(quotes).filter(|&word| !is_closed(word)).or(self.quoted_by[head])
    }

    fn is_quotation(&self, at: usize) -> bool {
        let (tree, last) = (self.tree, self.tree.last(at));
        if let Some(frame) = self.frames[at] {
            return frame != Frame::Auxiliary && self.has_link(at, "quotation")
                || matches!(frame, Frame::Thought | Frame::Report);
        }
        let is_clause = tree.kind(at).is_predicate() || tree.tokens(at).iter().any(|token| token.bracket() < 0);
        let is_marked = last.pos == Pos::Particle && last.detail == "格助詞" || tree.ends_in(at, &["との"]);
        is_clause && is_marked && self.has_link(at, "quotation") && !self.is_addition(at)
    }

    fn is_addition(&self, at: usize) -> bool {
        self.tree.head(at).is_some_and(|head| self.has_class(head, "addition"))
    }

    fn has_link(&self, at: usize, link: &str) -> bool {
        LINKS.iter().any(|[name, endings]| name[0] == link && self.tree.ends_in(at, endings))
    }

    fn has_class(&self, at: usize, class: &str) -> bool {
        words::class(self.tree.word(at).lemma()) == Some(class)
    }
}

/// Whether the second token is the た of the past, or its だ in 進んだ. たら is a condition.
fn is_past([before, token]: &[Token; 2]) -> bool {
    token.pos == Pos::Auxiliary && (token.surface() == "た" || token.surface() == "だ" && before.form == "連用タ接続")
}
