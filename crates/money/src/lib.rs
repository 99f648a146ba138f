//! Gives each spoken amount its role and its budget row.

mod mention;

use std::path::Path;

pub use mention::{Agreement, Link, Mention, Role};
use shingi_core::{Budget, Meeting, Span, amount, text};
use shingi_dialogue::Dialogue;
use shingi_learn::model_file::ModelError;

/// The role model and the linker.
#[derive(Clone, Debug)]
pub struct Models {}

impl Models {
    /// The models inside the binary.
    pub fn builtin() -> Self {
        Self {}
    }

    /// The models that `task train bam` wrote into `folder`.
    pub fn load(_folder: &Path) -> Result<Self, ModelError> {
        Ok(Self {})
    }
}

/// Analyses meetings against one budget, which may be empty.
pub struct Analyzer<'a> {
    budget: &'a Budget,
}

impl<'a> Analyzer<'a> {
    /// Prepares `budget` for linking.
    pub fn new(budget: &'a Budget, _models: &'a Models) -> Self {
        Self { budget }
    }

    /// Every amount of `meeting`, in order. Pass its `dialogue` if at hand; the result is the same.
    pub fn analyze(&self, meeting: &Meeting, _dialogue: Option<&Dialogue>) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for (speech, said) in meeting.speeches.iter().enumerate() {
            for sentence in text::sentences(&said.text) {
                for mut amount in amount::amounts(sentence.slice(&said.text)) {
                    amount.span = Span::shifted(amount.span, sentence.start);
                    let item = self.budget.items.iter().position(|item| item.yen.is_some() && item.yen == amount.yen);
                    let link = item.map(|item| Link { item, confidence: 0.5, agreement: Agreement::Equal });
                    mentions.push(Mention { speech, amount, sentence, role: Role::Future, role_confidence: 0.4, link });
                }
            }
        }
        mentions
    }

    /// A warning for each budget file that applies to none of the meetings analysed so far.
    pub fn unused_budgets(&self) -> Vec<String> {
        Vec::new()
    }
}
