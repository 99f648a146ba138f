//! The clerk's notes inside a speech.

use shingi_core::Span;

use crate::lists::notes::ENDINGS;

/// Where `text` has notes that nobody spoke, with their brackets: `（拍手）`, `〔町長登壇〕`.
pub fn stage_notes(text: &str) -> impl Iterator<Item = Span> {
    let mut taken = 0;
    text.match_indices(['）', ')', '〕']).filter_map(move |(at, closer)| {
        let openers: &[char] = if closer == "〕" { &['〔'] } else { &['（', '('] };
        let from = std::mem::replace(&mut taken, at + closer.len());
        let start = from + text[from..at].rfind(openers)?;
        let is_whole_text = start == 0 && taken == text.len();
        (ENDINGS.ends(&text[start..at]) || is_whole_text).then_some(Span::new(start, taken))
    })
}
