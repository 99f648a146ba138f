//! The labels of one sentence.

use serde::{Deserialize, Serialize};

use crate::Side;

/// What a sentence is to a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// It is about the topic.
    pub relevant: bool,
    /// It states something that could be checked.
    pub checkable: bool,
    /// The side it takes on the topic, if any.
    pub side: Option<Side>,
}

impl Judgement {
    /// The side, where the sentence is relevant and could be checked: an opinion with grounds.
    pub fn class(self) -> Option<Side> {
        self.side.filter(|_| self.relevant && self.checkable)
    }

    /// Relevance, fact-checkability, stance and class, as the PoliInfo task numbers them.
    pub fn codes(self) -> [usize; 4] {
        let code = |side: Option<Side>| side.map_or(0, |side| side as usize + 1);
        [self.relevant.into(), self.checkable.into(), code(self.side), code(self.class())]
    }
}
