//! Minutes as running text, whichever format held it.

use shingi_core::Notice;

use super::draft::Draft;
use super::{MinutesProblem, body, checks, glued, other_files, quoted, text};

/// The meetings in a text whose line breaks were typed, and so may have been lost in copying.
pub(super) fn typed(text: &str, headings: &str, notices: &mut Vec<Notice>) -> Result<Vec<Draft>, MinutesProblem> {
    document(&glued::lines(text), &body::lines(headings), notices)
}

/// The meetings in the lines of a text, unless it is something other than minutes.
pub(super) fn document(
    lines: &[&str],
    headings: &[&str],
    notices: &mut Vec<Notice>,
) -> Result<Vec<Draft>, MinutesProblem> {
    let drafts = quoted::read(lines, headings).map_or_else(|| text::read(lines, headings), |draft| vec![draft]);
    other_files::check_document(lines, &drafts)?;
    notices.extend(checks::left_out(lines, &drafts).map(Notice::general));
    Ok(drafts)
}
