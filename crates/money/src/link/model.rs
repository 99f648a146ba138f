//! The trained part of links.

use serde::{Deserialize, Serialize};
use shingi_core::Passage;
use shingi_core::amount::amounts;
use shingi_discourse::Transcript;
use shingi_learn::linear::{Ranker, softmax};
use shingi_learn::model_file::Model;
use shingi_learn::{Features, probe};

use super::context::{Cache, Context};
use super::gate;
use super::index::RowIndex;
use super::row_match::{RankedRow, RowMatch};
use super::wording::{Commonness, Respeller};
use crate::mention::{Link, Role};
use crate::spoken::SpokenAmount;

/// A link is shown when it is at least this likely to be right.
const THRESHOLD: f32 = 0.55;
const ROWS_FOR_AN_AMOUNT: usize = 8;
const ROWS_FOR_A_PASSAGE: usize = 30;

/// Each list of rankers is summed: a later one corrects those before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LinkModel {
    /// How much each term tells.
    pub commonness: Commonness,
    /// Score the rows for an amount.
    pub rankers: Vec<Ranker>,
    /// Answer the two questions that decide whether a link is shown, as log-odds.
    pub gates: Vec<Ranker>,
}

impl Model for LinkModel {
    const KIND: &'static str = "links";
    const TRAINED_BY: &'static str = "bam";

    fn probe(&self) -> Vec<f32> {
        let (meeting, mut scores) = (probe::meeting(), Vec::new());
        let transcript = (&meeting).into();
        let spoken = SpokenAmount::all(&transcript, |_, text| amounts(text));
        for (spoken, mut rows) in spoken.iter().zip(self.rank_in_probe(&spoken)).filter(|(_, rows)| !rows.is_empty()) {
            // Rows of nearly one score may change places between processors.
            rows.sort_by_key(|row| row.item);
            scores.extend(rows.iter().map(|row| row.score));
            let questions =
                [gate::on_topic(&rows, &[]), gate::own_money(spoken, &rows[0], &[0.5; Role::OF_MONEY.len()])];
            scores.extend(questions.map(|question| summed_score(&self.gates, &question)));
        }
        scores
    }
}

impl LinkModel {
    /// The rows that each amount of a meeting may be about, best first.
    pub(crate) fn rank(&self, rows: &RowIndex, spoken: &[SpokenAmount]) -> Vec<Vec<RankedRow>> {
        let mut cache = Cache::new(rows.words);
        let rank = |it| self.sorted(rows.candidates(&Context::of_amount(it, &mut cache), ROWS_FOR_AN_AMOUNT));
        spoken.iter().map(rank).collect()
    }

    /// As [`rank`](Self::rank), in the budget by which a model file is checked.
    pub(crate) fn rank_in_probe(&self, spoken: &[SpokenAmount]) -> Vec<Vec<RankedRow>> {
        let budget = probe::budget();
        self.rank(
            &RowIndex::new(&budget, (0..budget.items.len()).collect(), &self.commonness, Respeller::default()),
            spoken,
        )
    }

    pub(crate) fn rank_passage(&self, rows: &RowIndex, transcript: &Transcript, passage: Passage) -> Vec<RankedRow> {
        let context = Context::of_passage(transcript.document(passage.speech), passage.span, rows.words);
        self.sorted(rows.candidates(&context, ROWS_FOR_A_PASSAGE))
    }

    fn sorted(&self, candidates: Vec<(usize, RowMatch)>) -> Vec<RankedRow> {
        let mut rows: Vec<_> =
            candidates.into_iter().map(|(item, found)| RankedRow { item, found, score: 0.0 }).collect();
        rows.iter_mut().for_each(|row| row.score = summed_score(&self.rankers, &row.features(&[])));
        rows.sort_by(|a, b| b.score.total_cmp(&a.score));
        rows
    }

    /// The chance that one of those two `question`s is answered yes.
    pub fn chance(&self, question: &Features) -> f32 {
        softmax(&[summed_score(&self.gates, question), 0.0], 1.0)[0]
    }

    /// The link to the first of `ranked`, if it is sure enough. `roles` are the amount's role probabilities.
    pub(crate) fn decide(&self, spoken: &SpokenAmount, ranked: &[RankedRow], roles: &[f32]) -> Option<Link> {
        let best = ranked.first().filter(|best| !self.gates.is_empty() && !best.found.is_anonymous())?;
        let on_topic = Some(self.chance(&gate::on_topic(ranked, &[]))).filter(|&chance| chance >= THRESHOLD)?;
        let confidence = on_topic * self.chance(&gate::own_money(spoken, best, roles));
        (confidence >= THRESHOLD).then_some(Link { item: best.item, confidence, agreement: best.found.agreement })
    }
}

/// The score of `features` by all of `rankers`.
pub fn summed_score(rankers: &[Ranker], features: &Features) -> f32 {
    rankers.iter().map(|ranker| ranker.score(features)).sum()
}
