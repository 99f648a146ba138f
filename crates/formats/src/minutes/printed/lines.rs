//! Tells a speaker's label from words.

use crate::minutes::{Label, notes};

/// What surely ends a label.
pub(super) const LABEL_ENDINGS: [char; 4] = ['君', '）', ')', '】'];

pub(super) fn is_label(text: &str) -> bool {
    Label::opening(text).is_some()
}

pub(super) fn is_prose(text: &str) -> bool {
    notes::holds_sentence(text) || text.contains(['、', '，', '円'])
}
