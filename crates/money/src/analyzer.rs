//! The engine behind `money`, the report and the tasks.

use shingi_core::amount::amounts;
use shingi_core::{Budget, Notice, Passage};
use shingi_discourse::Transcript;
use shingi_japanese::UserDictionary;
use shingi_learn::linear::argmax;

use crate::link::row_match::RankedRow;
use crate::link::scope::BudgetIndex;
use crate::link::wording::Respeller;
use crate::mention::{Mention, Role};
use crate::models::MoneyModels;
use crate::role::features::role_features;
use crate::spoken::SpokenAmount;

/// Analyses meetings against one budget, which may be empty.
pub struct Analyzer<'a> {
    models: &'a MoneyModels,
    budget: BudgetIndex<'a>,
}

/// All that the models make of one amount.
pub struct Scores {
    /// The rows that it may be about, best first.
    pub rows: Vec<RankedRow>,
    /// The probability of each of [`Role::OF_MONEY`].
    pub roles: Vec<f32>,
}

impl<'a> Analyzer<'a> {
    /// Prepares `budget` for linking. Its rows are indexed when a meeting first needs them.
    pub fn new(budget: &'a Budget, models: &'a MoneyModels) -> Self {
        Self { models, budget: BudgetIndex::new(budget, &models.links.commonness) }
    }

    /// Takes the spellings on a line of `dictionary` for one name, in speech and in the budget.
    pub fn with_dictionary(self, dictionary: &'a UserDictionary) -> Self {
        Self { budget: self.budget.with_words(Respeller(dictionary)), ..self }
    }

    /// Every amount of a meeting, in order.
    pub fn analyze<'t>(&self, transcript: impl Into<Transcript<'t>>) -> Vec<Mention> {
        let transcript = transcript.into();
        let spoken = SpokenAmount::all(&transcript, |_, text| amounts(text));
        spoken.iter().zip(self.scores(&transcript, &spoken)).map(|(it, scores)| self.mention(it, &scores)).collect()
    }

    /// The rows that a whole passage may be about, best first.
    pub fn rank<'t>(&self, transcript: impl Into<Transcript<'t>>, passage: Passage) -> Vec<RankedRow> {
        let transcript = transcript.into();
        let rows = self.budget.rows_for(transcript.meeting());
        rows.map_or_else(Vec::new, |rows| self.models.links.rank_passage(&rows, &transcript, passage))
    }

    /// A warning for each budget file that applies to none of the meetings analysed so far.
    pub fn unused_budgets(&self) -> Vec<Notice> {
        self.budget.unused()
    }

    /// The first step of [`analyze`](Self::analyze), for all the amounts of one meeting.
    pub fn scores(&self, transcript: &Transcript, spoken: &[SpokenAmount]) -> Vec<Scores> {
        let rows = self.budget.rows_for(transcript.meeting());
        let rows = rows.map_or_else(|| vec![Vec::new(); spoken.len()], |rows| self.models.links.rank(&rows, spoken));
        let features = spoken.iter().zip(&rows).map(|(it, rows)| role_features(it, rows.first(), &[]));
        let roles = self.models.roles.probabilities(spoken, features);
        rows.into_iter().zip(roles).map(|(rows, roles)| Scores { rows, roles }).collect()
    }

    /// The second step, which decides.
    pub fn mention(&self, spoken: &SpokenAmount, Scores { rows, roles }: &Scores) -> Mention {
        Mention {
            speech: spoken.speech,
            amount: spoken.amount,
            sentence: spoken.bounds(),
            is_change: spoken.quantity.change.is_some(),
            measures: spoken.quantity.measures,
            role: Role::OF_MONEY[argmax(roles)],
            role_confidence: roles[argmax(roles)],
            link: self.models.links.decide(spoken, rows, roles),
        }
    }
}
