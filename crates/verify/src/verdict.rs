//! What a check comes to.

use std::fmt;

use serde::{Deserialize, Serialize};
use shingi_core::Span;
use shingi_discourse::SpokenCorrection;

/// How a claim stands against the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A passage says it.
    Supported,
    /// The passage that it is about says otherwise.
    Contradicted,
    /// No passage says all of it.
    NotFound,
}

/// The ways in which a claim departs from a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    /// It repeats a figure that the speaker later corrected.
    Corrected,
    /// Another sum of money.
    Amount,
    /// Another year, month or day.
    Date,
    /// Another count, rate or measure.
    Count,
    /// One denies what the other affirms.
    Negation,
    /// A word of the opposite meaning.
    Opposite,
    /// Subject and object, or source and goal, have changed places.
    Swapped,
    /// Another name in the same place.
    Name,
    /// Somebody else said it.
    Speaker,
    /// A plan, wish or request is reported as done or decided.
    PlanAsDone,
    /// The passage does not have this part of the claim.
    Added,
    /// The passage only asks, supposes or mentions it, or may not go as far as the claim.
    Unasserted,
    /// The claim names a speaker, and the minutes do not.
    SpeakerUnknown,
    /// A summary has left out that the answer refuses.
    LostRefusal,
    /// It has left out the figure that was asked for.
    LostFigure,
    /// It has left out the condition of something that it keeps.
    LostCondition,
    /// It has a figure without its 以上 or 未満.
    LostBound,
    /// It has left out who or what does something that it keeps.
    LostSubject,
}

impl Difference {
    /// Whether the record says otherwise, rather than nothing.
    pub fn contradicts(self) -> bool {
        self < Self::Added
    }

    /// A few words for it, in English.
    pub fn english(self) -> &'static str {
        self.names().0
    }

    /// A few words for it, in Japanese.
    pub fn japanese(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Corrected => ("figure later corrected", "後に訂正された数値"),
            Self::Amount => ("different amount", "金額が違う"),
            Self::Date => ("different date", "日付が違う"),
            Self::Count => ("different count", "数が違う"),
            Self::Negation => ("flipped negation", "肯定と否定が逆"),
            Self::Opposite => ("opposite word", "反対の意味の語"),
            Self::Swapped => ("subject and object swapped", "主体と対象が逆"),
            Self::Name => ("different name", "名称が違う"),
            Self::Speaker => ("another speaker", "発言者が違う"),
            Self::PlanAsDone => ("plan reported as done", "予定や要望を事実としている"),
            Self::Added => ("not in the passage", "会議録にない内容"),
            Self::Unasserted => ("not asserted in the passage", "会議録では断定されていない"),
            Self::SpeakerUnknown => ("the minutes name no speaker", "会議録に発言者の記載がない"),
            Self::LostRefusal => ("refusal left out", "否定の答弁が抜けている"),
            Self::LostFigure => ("figure asked for left out", "問われた数値が抜けている"),
            Self::LostCondition => ("condition left out", "条件が抜けている"),
            Self::LostBound => ("bound left out", "以上・以下などが抜けている"),
            Self::LostSubject => ("subject left out", "主語が抜けている"),
        }
    }
}

/// One reason why a claim is not supported.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reason {
    /// What sort of difference it is.
    pub kind: Difference,
    /// The claim's words or, for what a summary left out, the record's.
    pub claimed: String,
    /// The record's words in their place, if it has any.
    pub recorded: Option<String>,
}

impl Reason {
    pub(crate) fn new(kind: Difference, claimed: &str, recorded: Option<&str>) -> Self {
        Self { kind, claimed: claimed.to_owned(), recorded: recorded.map(str::to_owned) }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: 「{}」", self.kind.english(), self.claimed)?;
        self.recorded.iter().try_for_each(|recorded| write!(out, ", the record has 「{recorded}」"))
    }
}

/// The passage that a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// The index of the meeting among those checked.
    pub meeting: usize,
    /// The index of the speech in it.
    pub speech: usize,
    /// The sentences in that speech.
    pub span: Span,
}

/// A claim, checked against minutes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The answer.
    pub verdict: Verdict,
    /// Why it is not supported, the gravest first. Empty also when no passage comes near.
    pub reasons: Vec<Reason>,
    /// The passage; for a claim that is not found, the nearest one if any comes near.
    pub evidence: Option<Evidence>,
    /// What the speaker later corrected in that passage.
    pub corrections: Vec<SpokenCorrection>,
    /// The share of the claim's content that the passage has, from 0 to 1.
    pub coverage: f32,
}

/// A summary, checked against its source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SummaryCheck {
    /// The answer.
    pub verdict: Verdict,
    /// Why it is not supported, the gravest first.
    pub reasons: Vec<Reason>,
}
