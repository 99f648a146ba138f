//! Picks the sentences that are worth parsing.

use itertools::Itertools;

use crate::ranking::Ranking;
use crate::style::Style;

/// A sentence less likely than this to be drawn on is not worth parsing.
const LEAST_CHANCE: f32 = 0.15;
/// From this probability, a clause is taken to refuse.
pub const REFUSES: f32 = 0.4;

/// How a sentence stands among the others.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Its position in the outline.
    pub sentence: usize,
    /// That of its likeliest clause.
    pub chance: f32,
    /// That as a share of the best chance in its point.
    pub share: f32,
    /// 0 for the likeliest sentence.
    pub rank: usize,
}

impl Ranking<'_> {
    /// Every sentence, the likeliest to be drawn on first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut best = vec![None; self.outline.points()];
        let standing = |(rank, (sentence, chance)): (usize, (usize, f32))| {
            let best = *best[self.outline.statements[sentence].point].get_or_insert(chance);
            Standing { sentence, chance, share: chance / best, rank }
        };
        self.best().map(|(it, chance)| (it.statement, chance)).unique_by(|it| it.0).enumerate().map(standing).collect()
    }

    /// The sentences worth analysing.
    pub fn shortlist(&self, style: &Style) -> Vec<Standing> {
        let (standings, length) = (self.standings(), self.request.length);
        let least_share = style.preferences().least_share;
        let statement = |standing: &Standing| &self.outline.statements[standing.sentence];
        let is_likely = |it: &Standing| {
            let least = least_share[statement(it).turn as usize];
            it.rank == 0 || it.rank < 2 + length / 50 && it.chance > LEAST_CHANCE && it.share > least
        };
        // The likeliest sentence that asks, and the likeliest that refuses, are read wherever they stand.
        let refuses =
            |it: &Standing| statement(it).clauses.clone().any(|it| self.outline.clauses[it].refusal() > REFUSES);
        let needed = standings.iter().find(|it| statement(it).asks || refuses(it)).map(|it| it.rank);
        standings.into_iter().filter(|it| is_likely(it) || Some(it.rank) == needed).collect()
    }
}
