//! From one spoken sentence to the phrases that may be kept or cut without harm.
//!
//! The steps are [`colloquial`] on the text, [`plain`] and [`ending`] on its morphemes, [`phrase`] to
//! group them, and [`attach`] to find what each phrase hangs on.

mod attach;
mod bond;
pub mod colloquial;
mod ending;
mod morph;
mod numerals;
mod phrase;
pub mod plain;
mod seam;
mod terse;

use std::ops::Range;

pub use bond::Bond;
pub use morph::{Line, Morph};
pub use phrase::Link;

use crate::Side;
use crate::style::Style;

/// A sentence whose phrases each hang on a later one.
pub struct Tree<'a> {
    pub morphs: Vec<Morph<'a>>,
    pub line: Line,
    pub nodes: Vec<Node>,
    /// Whether it ends as a sentence should.
    pub is_whole: bool,
}

/// One phrase (bunsetsu) of a [`Tree`].
pub struct Node {
    /// Its morphemes.
    pub morphs: Range<usize>,
    /// Those of them that are written when more follows, and their characters.
    running: Range<usize>,
    pub chars: usize,
    /// How it reads as the end of a summary's sentence, if it can be that.
    pub closing: Option<String>,
    /// The phrase it hangs on; itself for the last.
    pub head: usize,
    pub link: Link,
    pub bond: Bond,
    /// Whether it is an adverb or a clause up to its comma, whose cut leaves the rest as it was.
    is_detached: bool,
    /// The phrases of earlier clauses that give this clause its subject and its object.
    pub needs: [Option<usize>; 2],
    /// How many marks of unprepared speech it has.
    pub looseness: usize,
}

impl Node {
    /// Whether it may be cut, but only from the inside of a clause.
    pub fn is_inner(&self) -> bool {
        self.bond == Bond::Optional && !self.is_detached
    }
}

impl<'a> Tree<'a> {
    /// Analyses a folded sentence without its stop, as [`colloquial::tidy`] left it.
    pub fn new(text: &'a str, side: Side, topic: &str, style: &'a Style) -> Self {
        let mut morphs = plain::morphs(text, style);
        let ending = ending::settle(&mut morphs, side);
        let said = Line::new(&morphs);
        let phrases = phrase::group(&morphs[..ending.tail_start], &said);
        let heads = attach::heads(&phrases);
        let bonds = bond::bonds(&phrases, &heads, &ending, topic);
        let needs = bond::shared_arguments(&phrases, &heads, &bonds);
        let closing = |(at, phrase): (usize, &phrase::Phrase)| match bonds[at] {
            _ if at + 1 == phrases.len() => Some(ending.close(&morphs[phrase.morphs.start..], style)),
            Bond::Clause => ending.close_early(&phrases, &heads, at, &morphs[phrase.morphs.clone()], style),
            _ => None,
        };
        let mut closings: Vec<_> = phrases.iter().enumerate().map(closing).collect();
        terse::shorten(&mut morphs, &phrases, &heads);
        phrases.iter().for_each(|phrase| phrase.punctuate(&mut morphs[phrase.morphs.clone()]));
        let line = Line::new(&morphs);
        let node = |(at, phrase): (usize, &phrase::Phrase)| {
            let is_last = at + 1 == phrases.len();
            Node {
                morphs: phrase.morphs.start..if is_last { morphs.len() } else { phrase.morphs.end },
                running: phrase.morphs.clone(),
                chars: line.slice(&phrase.morphs).chars().count(),
                closing: closings[at].take(),
                looseness: phrase.looseness + usize::from(phrase.link == Link::Relative && phrase.comma),
                head: heads[at],
                link: phrase.link,
                bond: bonds[at],
                is_detached: seam::is_detached(phrase),
                needs: needs[at],
            }
        };
        let nodes = phrases.iter().enumerate().map(node).collect();
        // Of 「道路の整備ですね」 only a noun is left, which states nothing.
        let states = morphs.last().is_some_and(|last| !last.is_nominal())
            || phrases.iter().any(|it| it.is_predicate || matches!(it.particle, "は" | "が" | "も" | "を"));
        Self { is_whole: ending.is_whole && states, morphs, line, nodes }
    }

    /// How `node` reads when more follows.
    pub fn text(&self, node: &Node) -> &str {
        self.line.slice(&node.running)
    }
}
