//! What one speaker holds on one bill.

use serde::{Deserialize, Serialize};
use shingi_core::Span;

use crate::bill::Bill;

/// For or against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// 賛成.
    For,
    /// 反対.
    Against,
}

impl Side {
    /// The Japanese word.
    pub fn word(self) -> &'static str {
        match self {
            Self::For => "賛成",
            Self::Against => "反対",
        }
    }

    /// The other side.
    pub fn opposite(self) -> Self {
        match self {
            Self::For => Self::Against,
            Self::Against => Self::For,
        }
    }

    pub(crate) fn opposite_if(self, is_reversed: bool) -> Self {
        if is_reversed { self.opposite() } else { self }
    }
}

/// How a side is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The speaker says so.
    Stated,
    /// It follows from the wording or the proceedings, and may be wrong.
    Inferred,
}

/// One speaker's side on one bill. It is what was said in debate, which is not a record of the vote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The bill. On a petition, [`Side::For`] means for adopting it, whatever the committee reported.
    pub bill: Bill,
    /// The index of the speech in its meeting.
    pub speech: usize,
    /// Who spoke.
    pub speaker: Option<String>,
    /// The party or caucus, from the speaker's label or own words.
    pub party: Option<String>,
    /// For or against.
    pub side: Side,
    /// Stated or inferred.
    pub basis: Basis,
    /// From 0.5 to 1 for an inferred side; 1 for a stated one.
    pub confidence: f32,
    /// The sentence of the speech that shows it.
    pub evidence: Span,
}

impl Position {
    /// One that has no speech or speaker yet. It is stated unless it has a `confidence`.
    pub(crate) fn new(bill: Bill, side: Side, confidence: Option<f32>, evidence: Span) -> Self {
        let (basis, confidence) = confidence.map_or((Basis::Stated, 1.0), |it| (Basis::Inferred, it));
        Self { bill, speech: 0, speaker: None, party: None, side, basis, confidence, evidence }
    }
}
