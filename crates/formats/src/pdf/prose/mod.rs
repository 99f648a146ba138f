//! The running text of a PDF, in reading order.
//!
//! Each page is turned upright, and loses what stands beside its text (`margins`, `ruby`). Digits that share a square
//! are put in line (`squares`). The rest is gathered into the `pieces` of lines that are drawn in one go. Those that
//! are no running `heads` or `line_numbers` are parted into `cells` and put in `order`, with `gutters` for pages that
//! are drawn in another order than they are read.

mod cells;
mod glyphs;
mod gutters;
mod heads;
mod line_numbers;
mod margins;
mod order;
mod page_text;
mod pieces;
mod ruby;
mod squares;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Doubt, Page, PdfNotice, PdfProblem, file, turning, unread_pages_notice};
use glyphs::text_size;
pub use page_text::ProseLine;
use page_text::{IsLabel, PageText};

/// A page with fewer characters in another direction than the rest of the file may show only its running head.
const LONGEST_HEAD: usize = 60;

/// The running text of a PDF.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    /// The lines of each page.
    pub pages: Vec<Vec<ProseLine>>,
    /// Running heads and other text beside the lines, each once.
    pub heads: Vec<String>,
    /// What was not read, or may have been misread.
    pub notices: Vec<PdfNotice>,
}

/// Reads a PDF. `is_label` says whether a text opens with a speaker's label, which is never a running head, and which
/// tells a table of labels and words from two columns.
pub fn prose(bytes: &[u8], is_label: IsLabel) -> Result<Prose, PdfProblem> {
    let mut pages = file::drawn_pages(bytes)?;
    let mut notices = Vec::from_iter(unread_pages_notice(&pages));
    turn_alike(&mut pages);
    let size = text_size(pages.iter().flat_map(|page| &page.glyphs));
    let mut sheets: Vec<PageText> = pages.into_par_iter().map(|page| PageText::of(page, size)).collect();
    heads::remove(&mut sheets, is_label);
    sheets.iter_mut().for_each(|sheet| line_numbers::remove(&mut sheet.pieces));
    let pages = sheets.par_iter_mut().map(|sheet| order::lines(sheet, is_label)).collect();
    let doubts = sheets.iter().flat_map(|sheet| sheet.doubts.iter().unique().map(|&doubt| (doubt, sheet.page.number)));
    for (doubt, numbers) in doubts.into_group_map().into_iter().sorted() {
        notices.push(PdfNotice::DoubtfulPages { doubt, count: numbers.len(), first: numbers[0] });
    }
    // A head that holds the page number is one head, or its copies would crowd out the title.
    let heads = sheets.into_iter().flat_map(|sheet| sheet.heads).unique_by(|head| heads::pattern(head)).collect();
    Ok(Prose { pages, heads, notices })
}

/// Turns each page upright. One with little text follows the others.
fn turn_alike(pages: &mut [Page]) {
    let japanese = |page: &Page| turning::votes(page.glyphs.iter().filter(|glyph| !glyph.character.is_ascii()));
    let votes: Vec<[usize; 4]> = pages.par_iter().map(japanese).collect();
    let usual = turning::winner(std::array::from_fn(|turns| votes.iter().map(|page| page[turns]).sum()));
    pages.par_iter_mut().zip(votes).for_each(|(page, votes)| {
        let own = turning::winner(votes);
        turning::turn(page, if votes[own] < LONGEST_HEAD && votes[usual] > 0 || votes[own] == 0 { usual } else { own });
    });
}

impl PageText {
    fn of(mut page: Page, usual_size: f32) -> Self {
        let mut glyphs = std::mem::take(&mut page.glyphs);
        glyphs.retain(|glyph| glyph.size.is_normal());
        // Bold type is often the same glyph drawn again, slightly aside.
        glyphs.dedup_by(|next, kept| {
            next.character == kept.character
                && (next.area.left - kept.area.left).abs() < 0.3 * kept.area.width()
                && (next.area.top - kept.area.top).abs() < 0.3 * kept.area.height()
        });
        let size = text_size(&glyphs);
        let heads = margins::remove(&mut glyphs, &page, size.max(usual_size));
        squares::put_in_line(&mut glyphs, size);
        ruby::remove(&mut glyphs, size);
        // A browser draws the lines of the next page too, out of sight. A hanging stop may be cut off alone.
        let mut pieces = pieces::gather(&glyphs);
        pieces.retain(|piece| piece.glyphs.iter().any(|glyph| !glyph.is_clipped));
        let is_unnamed = glyphs.iter().any(|glyph| glyph.character == char::REPLACEMENT_CHARACTER);
        let is_said = |head: &String| head.contains('円') || head.matches('。').count() > 1;
        let doubts = [is_unnamed.then_some(Doubt::Unnamed), heads.iter().any(is_said).then_some(Doubt::Crosswise)];
        Self { page, pieces, heads, doubts: doubts.into_iter().flatten().collect() }
    }
}
