//! Why a file that could be read is not stored.

use shingi_core::Message;

use crate::budgets::BudgetContent;

/// Why a file that could be read is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", self.cause(), self.advice())]
pub enum Refusal {
    /// It may be any text.
    NoSpeakers,
    /// The budget does not say whose it is.
    NoGovernment,
    /// The budget does not say of which year it is.
    NoYear,
    /// It says neither.
    NoScope,
}

impl Refusal {
    /// What is wrong, in English.
    pub fn cause(self) -> &'static str {
        match self {
            Self::NoSpeakers => "nobody speaks in it, so it may not be minutes",
            Self::NoGovernment => "the budget names no government, and an archive never guesses",
            Self::NoYear => "the budget names no fiscal year, and an archive never guesses",
            Self::NoScope => "the budget names no government or year, and an archive never guesses",
        }
    }

    /// What to do about it on the command line.
    pub fn advice(self) -> &'static str {
        match self {
            Self::NoSpeakers => "to store it all the same, give --allow-unlabelled",
            Self::NoGovernment => "give it with --government",
            Self::NoYear => "give it with --year",
            Self::NoScope => "give --government and --year",
        }
    }

    pub(crate) fn of_scope(budget: &BudgetContent) -> Option<Self> {
        match (budget.lacks_government(), budget.lacks_year()) {
            (true, true) => Some(Self::NoScope),
            (true, false) => Some(Self::NoGovernment),
            (false, true) => Some(Self::NoYear),
            (false, false) => None,
        }
    }
}

impl Message for Refusal {
    fn japanese(&self) -> String {
        let lacking = match self {
            Self::NoSpeakers => return "発言者が見つからないため、会議録ではないかもしれません。".to_owned(),
            Self::NoGovernment => "自治体",
            Self::NoYear => "年度",
            Self::NoScope => "自治体と年度",
        };
        format!("予算書に{lacking}が書かれていません。{lacking}を指定して追加してください。")
    }

    fn english(&self) -> String {
        self.cause().to_owned()
    }

    fn is_warning(&self) -> bool {
        true
    }
}
