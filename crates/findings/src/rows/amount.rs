//! Spoken amounts.

use serde::Serialize;
use shingi_core::amount::{Kind, Qualifier};
use shingi_core::{Budget, CharCounter, Date, Meeting, Yen};
use shingi_money::{Agreement, Mention, Role};
use shingi_verify::SpokenCorrection;

use crate::{Record, place_of};

/// A sentence is quoted up to this many characters each side of the amount.
const QUOTED: usize = 200;

/// One amount.
#[derive(Clone, Debug, Serialize)]
pub struct AmountRow<'a> {
    /// The file.
    pub source: &'a str,
    /// The day of the meeting.
    pub date: Option<Date>,
    /// The id of the speech.
    pub speech: &'a str,
    /// Who spoke.
    pub speaker: Option<&'a str>,
    /// The speaker's title.
    pub title: Option<&'a str>,
    /// The amount as written.
    pub text: &'a str,
    /// Its first character in the speech.
    pub start: usize,
    /// One past its last character.
    pub end: usize,
    /// Its value.
    pub yen: Option<Yen>,
    /// Why it may have no value.
    pub kind: Kind,
    /// 約, 余 and the like.
    pub qualifier: Option<Qualifier>,
    /// Whether it is by how much something rose, fell or differs, and not how much there is.
    pub is_change: bool,
    /// What it is the size, price or cost of, as written in its sentence.
    pub measures: Option<&'a str>,
    /// What the speaker later said it should have been.
    pub corrected_to: Option<&'a str>,
    /// What it does in the argument.
    pub role: Role,
    /// The chance that the role is right.
    pub role_confidence: f32,
    /// The id of its budget row.
    pub budget_item: Option<&'a str>,
    /// The row's name.
    pub budget_name: Option<&'a str>,
    /// The row's figure.
    pub budget_yen: Option<Yen>,
    /// Where the row stands.
    pub budget_source: Option<String>,
    /// How the two figures relate.
    pub agreement: Option<Agreement>,
    /// The chance that the row is right.
    pub link_confidence: Option<f32>,
    /// The sentence that holds it.
    pub sentence: &'a str,
    /// The assembly.
    pub assembly: Option<&'a str>,
    /// The meeting's name.
    pub meeting: Option<&'a str>,
    /// What a user corrected: `role`, `link`, both or neither.
    pub edited: Vec<&'static str>,
}

impl<'a> AmountRow<'a> {
    /// The rows for `mentions`, which are some of those in `record`, with the user's edits marked.
    pub fn marked(Record { meeting, findings }: &'a Record, mentions: &[Mention], budget: &'a Budget) -> Vec<Self> {
        let mut rows = Self::all(meeting, mentions, &findings.corrections, budget);
        for (row, mention) in rows.iter_mut().zip(mentions) {
            row.edited.extend(findings.edited(place_of(mention)));
        }
        rows
    }

    /// The rows for `mentions`, which were found in `meeting` and linked to `budget`.
    pub fn all(
        meeting: &'a Meeting,
        mentions: &[Mention],
        corrections: &'a [SpokenCorrection],
        budget: &'a Budget,
    ) -> Vec<Self> {
        let mut rows = Vec::with_capacity(mentions.len());
        for mentions in mentions.chunk_by(|a, b| a.speech == b.speech) {
            let speech = &meeting.speeches[mentions[0].speech];
            let mut counter = CharCounter::new(&speech.text);
            rows.extend(mentions.iter().map(|mention @ Mention { amount, link, .. }| {
                let place = counter.chars(amount.span);
                let item = link.map(|link| &budget.items[link.item]);
                Self {
                    source: &meeting.source,
                    date: meeting.date,
                    speech: &speech.id,
                    speaker: speech.speaker.as_deref(),
                    title: speech.title.as_deref(),
                    text: amount.span.slice(&speech.text),
                    start: place.start,
                    end: place.end,
                    yen: amount.yen,
                    kind: amount.kind,
                    qualifier: amount.qualifier,
                    is_change: mention.is_change,
                    measures: mention.measures.map(|noun| noun.slice(&speech.text)),
                    corrected_to: crate::correction_of(mention, corrections)
                        .map(|correction| correction.right.text.as_str()),
                    role: mention.role,
                    role_confidence: mention.role_confidence,
                    budget_item: item.map(|item| item.id.as_str()),
                    budget_name: item.map(|item| item.name.as_str()),
                    budget_yen: item.and_then(|item| item.yen),
                    budget_source: item.map(|item| item.source.to_string()),
                    agreement: link.map(|link| link.agreement),
                    link_confidence: link.map(|link| link.confidence),
                    sentence: amount.span.widened(&speech.text, QUOTED, mention.sentence).slice(&speech.text),
                    assembly: meeting.assembly.as_deref(),
                    meeting: meeting.name.as_deref(),
                    edited: Vec::new(),
                }
            }));
        }
        rows
    }
}
