//! Links amounts to budget rows in two steps: which row fits best, and whether that is sure enough
//! to show. The official labels link loosely by topic, so they teach only the first.

mod agreement;
mod book;
mod context;
mod evidence;
pub(crate) mod gate;
mod scope;
mod wording;

use serde::{Deserialize, Serialize};

use shingi_core::{Span, amount};
use shingi_learn::Features;
use shingi_learn::linear::{Choice, Ranker, Trainer, softmax};
use shingi_learn::model_file::Model;
use shingi_learn::probe;

pub(crate) use agreement::significant_digits;
pub(crate) use book::Book;
use context::{Context, Memory};
use evidence::Evidence;
pub(crate) use scope::Shelf;
pub use scope::{ScopeCheck, UntoldGovernment, UnusedBudget};
pub(crate) use wording::Commonness;

use crate::role::CLASSES;
use crate::survey::{Site, survey};
use crate::{Ingredient, Link};

/// A link is shown when it is at least this likely to be right.
const THRESHOLD: f32 = 0.55;
const ROWS_FOR_AN_AMOUNT: usize = 8;
const ROWS_FOR_A_PASSAGE: usize = 30;

/// Each list of rankers is summed: a later one corrects those before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LinkModel {
    pub commonness: Commonness,
    /// Score the rows for an amount.
    pub rankers: Vec<Ranker>,
    /// Answer the questions of [`gate`], as log-odds.
    pub gates: Vec<Ranker>,
}

impl Model for LinkModel {
    const KIND: &'static str = "links";
    const TRAINED_BY: &'static str = "bam";

    fn probe(&self) -> Vec<f32> {
        let (meeting, budget) = (probe::meeting(), probe::budget());
        let (book, sites) = (Book::new(&budget, (0..budget.items.len()).collect(), &self.commonness), survey(&meeting));
        let mut scores = Vec::new();
        for (site, mut rows) in sites.iter().zip(self.rank(&book, &sites)).filter(|(_, rows)| !rows.is_empty()) {
            // Rows of nearly one score may change places between processors.
            rows.sort_by_key(|row| row.item);
            scores.extend(rows.iter().map(|row| row.score));
            let questions = [gate::on_topic(&rows, &[]), gate::own_money(site, &rows[0], &[0.5; CLASSES.len()])];
            scores.extend(questions.map(|question| sum(&self.gates, &question)));
        }
        scores
    }
}

/// A row that an amount may be about.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    /// Its position in the budget.
    pub item: usize,
    pub evidence: Evidence,
    pub score: f32,
}

impl Candidate {
    pub fn features(&self, without: &[Ingredient]) -> Features {
        self.evidence.features(without)
    }
}

impl LinkModel {
    /// The rows that each amount of a meeting may be about, best first.
    pub fn rank(&self, book: &Book, sites: &[Site]) -> Vec<Vec<Candidate>> {
        let mut memory = Memory::default();
        let rank = |site| self.sorted(book.candidates(&Context::of_site(site, &mut memory), ROWS_FOR_AN_AMOUNT));
        sites.iter().map(rank).collect()
    }

    /// The rows that `span` of `text` may be about, best first.
    pub fn rank_passage(&self, book: &Book, text: &str, span: Span) -> Vec<Candidate> {
        let context = Context::of_passage(text, span, amount::amounts(span.slice(text)));
        self.sorted(book.candidates(&context, ROWS_FOR_A_PASSAGE))
    }

    fn sorted(&self, found: Vec<(usize, Evidence)>) -> Vec<Candidate> {
        let score = |(item, evidence): (usize, Evidence)| Candidate {
            item,
            evidence,
            score: sum(&self.rankers, &evidence.features(&[])),
        };
        let mut candidates: Vec<Candidate> = found.into_iter().map(score).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    /// The chance that a `question` of [`gate`] is answered yes.
    pub fn chance(&self, question: &Features) -> f32 {
        softmax(&[sum(&self.gates, question), 0.0], 1.0)[0]
    }

    /// The link to the first of `ranked`, if it is sure enough. `roles` are the amount's role probabilities.
    pub fn decide(&self, site: &Site, ranked: &[Candidate], roles: &[f32]) -> Option<Link> {
        let best = ranked.first().filter(|best| !self.gates.is_empty() && !best.evidence.is_anonymous())?;
        let on_topic = Some(self.chance(&gate::on_topic(ranked, &[]))).filter(|&chance| chance >= THRESHOLD)?;
        let confidence = on_topic * self.chance(&gate::own_money(site, best, roles));
        (confidence >= THRESHOLD).then_some(Link { item: best.item, confidence, agreement: best.evidence.agreement })
    }
}

/// Adds a ranker that corrects `rankers` on `choices`.
pub(crate) fn refine(rankers: &mut Vec<Ranker>, choices: &[Choice], l2: f32) {
    let earlier = |choice: &Choice| choice.candidates.iter().map(|features| sum(rankers, features)).collect();
    let earlier: Vec<Vec<f32>> = choices.iter().map(earlier).collect();
    if choices.iter().any(|choice| !choice.right.is_empty()) {
        rankers.push(Trainer { l2: l2.into(), min_count: 1, iterations: 100 }.ranker_over(choices, &earlier));
    }
}

fn sum(rankers: &[Ranker], features: &Features) -> f32 {
    rankers.iter().map(|ranker| ranker.score(features)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: LinkModel = shingi_learn::model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}
