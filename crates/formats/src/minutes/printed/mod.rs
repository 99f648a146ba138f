//! Minutes in a PDF, as paragraphs.

mod cells;
mod paragraphs;

use shingi_core::Notice;

use super::{Label, notes};
use crate::pdf::{self, PdfProblem};

/// What surely ends a label.
const LABEL_ENDINGS: [char; 4] = ['君', '）', ')', '】'];

/// The text of a PDF.
pub(super) struct Text {
    pub lines: Vec<String>,
    /// Each running head, once.
    pub heads: Vec<String>,
}

pub(super) fn text(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Text, PdfProblem> {
    let pdf::Prose { mut pages, heads, notices: of_pdf } = pdf::prose(bytes, is_label)?;
    notices.extend(of_pdf.into_iter().map(Notice::general));
    cells::join(&mut pages);
    Ok(Text { lines: paragraphs::of(pages), heads })
}

fn is_label(text: &str) -> bool {
    Label::opening(text).is_some()
}

fn is_prose(text: &str) -> bool {
    notes::holds_sentence(text) || text.contains(['、', '，', '円'])
}
