//! Minutes in a PDF, as paragraphs.

mod cells;
mod lines;
mod paragraphs;

use shingi_core::Notice;

use crate::pdf::{self, PdfProblem};
use lines::is_label;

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
    let mut lines = paragraphs::of(pages);
    lines::part_labels_from_words(&mut lines);
    Ok(Text { lines, heads })
}
