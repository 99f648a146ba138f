//! Where in the tree the reader stands, so that a row with blank parents knows them.

use crate::budget::figure::Figure;
use crate::budget::heading::Heading;
use crate::budget::tree::{NodeId, Rank};

/// One open level.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    pub rank: Rank,
    /// Orders the steps of one rank: by column, then by indent.
    pub depth: (usize, usize),
    pub name: String,
    pub number: Option<i64>,
    pub is_unnamed: bool,
}

#[derive(Default)]
pub(super) struct Position {
    /// The open levels, outermost first.
    pub steps: Vec<Step>,
    /// The node whose projects a 説明 column is listing.
    pub explained: NodeId,
    /// The open projects under it, with their indents.
    pub projects: Vec<(usize, NodeId)>,
    /// The 款 and 項 named above the next table.
    headings: Vec<Heading>,
}

impl Position {
    /// Opens `step`, closing the levels under it unless it is open already. Returns its position.
    pub fn enter(&mut self, step: Step) -> usize {
        let at = self.steps.partition_point(|open| (open.rank, open.depth) < (step.rank, step.depth));
        if self.steps.get(at).is_none_or(|open| (open.rank, &open.name) != (step.rank, &step.name)) {
            self.steps.truncate(at);
            self.steps.push(step);
        }
        at
    }

    /// Notes headings for the next row. Of a page's running head and the table's own, the later holds.
    pub fn expect(&mut self, headings: Vec<Heading>) {
        for heading in headings {
            self.headings.retain(|earlier| earlier.rank != heading.rank);
            self.headings.push(heading);
        }
        self.headings.sort_by_key(|heading| heading.rank);
    }

    /// Opens the expected headings, and returns the position and figure of each that has one.
    pub fn enter_headings(&mut self) -> Vec<(usize, Figure)> {
        let headings = std::mem::take(&mut self.headings);
        let enter = |Heading { rank, number, name, figure }| {
            let at = self.enter(Step { rank, depth: (0, 0), name, number, is_unnamed: false });
            Some((at, figure?))
        };
        headings.into_iter().filter_map(enter).collect()
    }

    /// A table with another header inherits no parents, but for those of its headings.
    pub fn start_table(&mut self) {
        let is_under_same_kan = self.headings.first().is_some_and(|heading| heading.rank == Rank::Kou);
        self.steps.retain(|step| is_under_same_kan && step.rank == Rank::Kan);
    }
}
