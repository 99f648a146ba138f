//! Runs every shingi analysis over a meeting.
//!
//! The report, the archive and the web app all get their [`Findings`] from one [`Engine`], and
//! export them as the flat records of [`rows`].

mod brief;
mod discussion;
mod edit;
mod engine;
pub mod newsletter;
pub mod rows;
mod scope;

pub use brief::{Dispute, DisputeRow, MOST_DISPUTES};
pub use discussion::{Digest, Discussion};
pub use edit::{Change, Edit, place_of};
pub use engine::{Engine, Models};
pub use scope::{ScopeCheck, UntoldGovernment};
use serde::{Deserialize, Serialize};
use shingi_core::Meeting;
use shingi_core::text::fold;
pub use shingi_dialogue::is_same_passage;
use shingi_dialogue::{Passage, Promise, SpeechKind, exchange_at};
pub use shingi_learn::model_file::{ModelError, ModelFiles};
use shingi_money::Mention;
use shingi_stance::Position;
pub use shingi_summary::{AnswerKind, Lengths};
use shingi_verify::SpokenCorrection;

/// Those of the crates that findings come from. Findings made under other stamps are stale.
pub const STAMPS: [&str; 10] = [
    env!("SHINGI_STAMP"),
    shingi_core::STAMP,
    shingi_dialogue::STAMP,
    shingi_discourse::STAMP,
    shingi_japanese::STAMP,
    shingi_learn::STAMP,
    shingi_money::STAMP,
    shingi_stance::STAMP,
    shingi_summary::STAMP,
    shingi_verify::STAMP,
];

/// All that the analyses say of one meeting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// The type of each speech.
    pub kinds: Vec<SpeechKind>,
    /// Every amount, in the order spoken.
    pub mentions: Vec<Mention>,
    /// Every question with its answers, in the order asked.
    pub discussions: Vec<Discussion>,
    /// Replies that fit no question.
    pub unpaired: Vec<Passage>,
    /// What officials undertook to do or to consider, in the order said.
    pub promises: Vec<Promise>,
    /// Who was for and against each bill.
    pub positions: Vec<Position>,
    /// Figures that a speaker later put right.
    pub corrections: Vec<SpokenCorrection>,
    /// What a user changed; the findings above already show it.
    pub edits: Vec<Edit>,
}

impl Findings {
    /// The exchange in whose question or answers `mention` was spoken.
    pub fn discussion_of(&self, mention: &Mention) -> Option<&Discussion> {
        exchange_at(&self.discussions, place_of(mention))
    }

    /// The amounts spoken in `passage`.
    pub fn mentions_in(&self, passage: Passage) -> &[Mention] {
        let before = |byte: usize| {
            self.mentions
                .partition_point(|mention| (mention.speech, mention.amount.span.start) < (passage.speech, byte))
        };
        &self.mentions[before(passage.span.start)..before(passage.span.end)]
    }
}

/// A meeting with its findings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// What was said.
    pub meeting: Meeting,
    /// What was found in it.
    pub findings: Findings,
}

/// The one of `corrections` that says `mention` was wrong.
pub fn correction_of<'a>(mention: &Mention, corrections: &'a [SpokenCorrection]) -> Option<&'a SpokenCorrection> {
    corrections.iter().find(|correction| {
        correction
            .wrong_places()
            .any(|place| place.speech == mention.speech && place.span.overlaps(mention.amount.span))
    })
}

/// Whether each of the `words`, which spaces part, is in one of `texts`. Width, case and commas make no difference.
pub fn has_words(words: &str, texts: &[&str]) -> bool {
    let plain = |text: &str| fold(text).to_lowercase().replace(',', "");
    words.trim().is_empty() || {
        let text = plain(&texts.join("。"));
        words.split_whitespace().all(|word| text.contains(&plain(word)))
    }
}
