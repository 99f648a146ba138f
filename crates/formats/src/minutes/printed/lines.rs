//! Tells a speaker's label from words.

use crate::minutes::{SpeakerLabel, label, notes};

/// What surely ends a label.
pub(super) const LABEL_ENDINGS: [char; 4] = ['君', '）', ')', '】'];

pub(super) fn is_label(text: &str) -> bool {
    SpeakerLabel::opening(text).is_some()
}

pub(super) fn is_prose(text: &str) -> bool {
    notes::holds_sentence(text) || text.contains(['、', '，', '円'])
}

/// A label that reaches its tab stop leaves no gap before the words: `○総務課長　甲野一郎君お答えします`. The name is
/// the speaker's, and not someone addressed, if nearly all the other labels have one.
pub(super) fn part_labels_from_words(paragraphs: &mut [String]) {
    let is_named = |text: &str| Some(SpeakerLabel::opening(text).filter(|_| label::is_marked(text))?.0.name.is_some());
    let count = |named: bool| paragraphs.iter().filter(|text| is_named(text) == Some(named)).count();
    if count(true) <= 3 * count(false) {
        return;
    }
    for text in paragraphs.iter_mut().filter(|text| is_named(text) == Some(false)) {
        let Some((written, words)) = text.split_once('君') else { continue };
        let parted = format!("{written}君　{words}");
        if words.starts_with(char::is_alphanumeric) && !label::goes_on(words) && is_named(&parted) == Some(true) {
            *text = parted;
        }
    }
}
