//! What one speaker says at a time.

use shingi_core::SpeakerRole;

use super::SpeakerLabel;
use super::body::{self, Wrapping};
use super::office::Office;

/// One turn, before the meeting as a whole has been seen.
#[derive(Debug, Default)]
pub(super) struct Turn {
    pub label: Option<SpeakerLabel>,
    pub text: String,
    /// The role, where the source states it.
    pub role: Option<SpeakerRole>,
    /// Whether the source leaves out speeches between the last turn and this one.
    pub follows_gap: bool,
}

impl Turn {
    pub(super) fn new(label: Option<SpeakerLabel>, text: String) -> Self {
        Self { label, text, ..Self::default() }
    }

    /// The turn in `lines`, the first of which holds a label and then `words`. It is none if nothing is said.
    pub(super) fn opened(label: SpeakerLabel, words: &str, lines: &[&str], wrapping: Wrapping) -> Option<Self> {
        let (first, rest) = lines.split_first()?;
        let lead = if words.is_empty() { 0 } else { first.len() - words.len() };
        let text = body::spoken(&[&[words], rest].concat(), lead, wrapping, may_preside(&label));
        (!text.is_empty()).then(|| Self::new(Some(label), text))
    }
}

/// Whether the label is of someone who may be presiding.
pub(super) fn may_preside(label: &SpeakerLabel) -> bool {
    let title = label.title.as_deref().unwrap_or_default();
    title.len() <= "臨時委員長".len()
        && matches!(Office::of(title, false), Office::Speaker | Office::CommitteeChair)
        && (label.mark != Some('◎') || title == "議長")
}
