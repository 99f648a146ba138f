//! The text layer of a PDF: where each character and ruled line stands, and the lines they make.

mod counting;
mod device;
mod file;
mod filters;
mod limits;
mod lines;
mod page;
mod problem;
mod prose;
mod turning;

use rayon::prelude::*;

pub use file::is_pdf;
pub use limits::{MAX_GLYPHS, MAX_PAGE_GLYPHS, MAX_PAGES, MAX_STREAM_BYTES};
pub use lines::Line;
pub(crate) use lines::rows;
pub use page::{Area, Glyph, Orientation, Page, unread_pages_notice};
pub use problem::{Doubt, PdfNotice, PdfProblem};
pub use prose::{Prose, ProseLine, prose};

/// Every page of a PDF. One without a text layer is refused; if only some pages lack it, they
/// are marked [`Page::is_scanned`] and [`unread_pages_notice`] tells of them.
pub fn pages(bytes: &[u8]) -> Result<Vec<Page>, PdfProblem> {
    let mut pages = file::drawn_pages(bytes)?;
    pages.par_iter_mut().for_each(|page| turning::turn(page, turning::winner(turning::votes(&page.glyphs))));
    Ok(pages)
}
