//! What the analysis says of one amount.

use serde::{Deserialize, Serialize};
use shingi_core::{Amount, Span};

/// One amount, with its part in the argument and its budget row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// The position of the speech in its meeting.
    pub speech: usize,
    /// The amount, as bytes of that speech.
    pub amount: Amount,
    /// The sentence that holds it.
    pub sentence: Span,
    /// Whether it is by how much something rose, fell or differs, and not how much there is.
    pub is_change: bool,
    /// The noun of that sentence that names what it is the size, price or cost of.
    pub measures: Option<Span>,
    /// What it does in the argument.
    pub role: Role,
    /// The chance that the role is right.
    pub role_confidence: f32,
    /// The row it is about; `None` when the evidence for any row is weak.
    pub link: Option<Link>,
}

/// The tie between an amount and a budget row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The position of the row in `Budget::items`.
    pub item: usize,
    /// The chance that the amount is about this row.
    pub confidence: f32,
    /// How the spoken figure relates to the row's.
    pub agreement: Agreement,
}

/// How a spoken figure relates to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    /// It is the row's figure.
    Equal,
    /// It is the row's figure after rounding.
    Rounded,
    /// It is the figure of the year before.
    LastYear,
    /// It is the change from the year before.
    Change,
    /// It is another figure, such as a part, a price or an estimate. That is not an error.
    OtherFigure,
}

/// The seven argument classes of NTCIR-16 budget argument mining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Grounds: an earlier budget, or a settled or decided amount.
    Past,
    /// Grounds: the budget under debate, an estimate or a forecast.
    Future,
    /// Grounds of neither kind: an example, a price, a statistic, a correction.
    Example,
    /// Part of an opinion, proposal or question.
    Opinion,
    /// Part of another claim.
    Claim,
    /// A string listed in a task file that is not money. No [`Mention`] has this role.
    NotMoney,
    /// None of these.
    Other,
}

impl Role {
    /// Every role; `role as usize` is its position.
    pub const ALL: [Self; 7] =
        [Self::Past, Self::Future, Self::Example, Self::Opinion, Self::Claim, Self::NotMoney, Self::Other];

    /// Those that money can have. Whether a string is money is the parser's to say.
    pub const OF_MONEY: [Self; 6] = [Self::Past, Self::Future, Self::Example, Self::Opinion, Self::Claim, Self::Other];

    /// The name in shingi's output and label files.
    pub fn name(self) -> &'static str {
        ["past", "future", "example", "opinion", "claim", "not_money", "other"][self as usize]
    }

    /// The `argumentClass` of the official files.
    pub fn official(self) -> &'static str {
        match self {
            Self::Past => "Premise : 過去・決定事項",
            Self::Future => "Premise : 未来（現在以降）・見積",
            Self::Example => "Premise : その他（例示・訂正事項など）",
            Self::Opinion => "Claim : 意見・提案・質問",
            Self::Claim => "Claim : その他",
            Self::NotMoney => "金額表現ではない",
            Self::Other => "その他",
        }
    }

    /// Reads either name, whatever its width, spacing and letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let plain = |text: &str| shingi_core::text::fold(text).to_lowercase();
        let text = plain(text);
        Self::ALL.into_iter().find(|role| text == role.name() || text == plain(role.official()))
    }

    /// Whether the amount is part of a claim rather than its grounds.
    pub fn is_claim(self) -> bool {
        matches!(self, Self::Opinion | Self::Claim)
    }
}
