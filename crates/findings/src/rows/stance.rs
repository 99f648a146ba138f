//! Sides taken on bills.

use serde::Serialize;
use shingi_core::Meeting;
use shingi_stance::{Basis, BillKind, Position, Side};

use super::{Quotation, Quoter};

/// One speaker's side on one bill.
#[derive(Clone, Debug, Serialize)]
pub struct StanceRow<'a> {
    /// The bill's label.
    pub bill: &'a str,
    /// The bill's title.
    pub title: Option<&'a str>,
    /// What sort of business it is.
    pub kind: BillKind,
    /// For or against.
    pub stance: Side,
    /// Stated or inferred.
    pub basis: Basis,
    /// How sure an inferred side is.
    pub confidence: f32,
    /// Who spoke.
    pub speaker: Option<&'a str>,
    /// For which party.
    pub party: Option<&'a str>,
    /// The sentence that shows it.
    #[serde(flatten)]
    pub evidence: Quotation<'a>,
    /// The assembly.
    pub assembly: Option<&'a str>,
    /// The meeting's name.
    pub meeting: Option<&'a str>,
}

impl<'a> StanceRow<'a> {
    /// The rows for `positions`, which were found in `meeting`.
    pub fn all(meeting: &'a Meeting, positions: &'a [Position]) -> Vec<Self> {
        let mut quoter = Quoter::new(meeting);
        let rows = positions.iter().map(|position| Self {
            bill: &position.bill.label,
            title: position.bill.title.as_deref(),
            kind: position.bill.kind,
            stance: position.side,
            basis: position.basis,
            confidence: position.confidence,
            speaker: position.speaker.as_deref(),
            party: position.party.as_deref(),
            evidence: quoter.quote(position.speech, position.evidence),
            assembly: meeting.assembly.as_deref(),
            meeting: meeting.name.as_deref(),
        });
        rows.collect()
    }
}
