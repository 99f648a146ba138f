//! From the bytes of a PDF to its pages, as they are drawn.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use itertools::Itertools;
use memchr::memmem;
use rayon::prelude::*;

use super::limits::{MAX_GLYPHS, MAX_PAGE_GLYPHS, MAX_RULES};
use super::{Page, PdfProblem, counting, device};

/// Viewers look for the header within this many bytes, since mail and web servers put things before it.
const HEADER_REACH: usize = 1024;

/// Whether `bytes` are those of a PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    from_header(bytes).is_some()
}

fn from_header(bytes: &[u8]) -> Option<&[u8]> {
    let bytes = bytes.trim_ascii_start();
    let start = memmem::find(&bytes[..bytes.len().min(HEADER_REACH)], b"%PDF-")?;
    // A text may mention the header.
    (start == 0 || holds_object(bytes)).then(|| &bytes[start..])
}

fn holds_object(bytes: &[u8]) -> bool {
    memmem::find(bytes, b" 0 obj").is_some()
}

/// The PDF in `bytes`, without any padding, unless it is cut short.
fn whole(bytes: &[u8]) -> Option<&[u8]> {
    // The interpreter rebuilds what it can of a file that was cut short, which would pass for all of it.
    // A file has an end mark for each time it was saved, so no object may follow the last.
    let bytes = from_header(bytes)?;
    let (file, padding) = bytes.split_at(memmem::rfind(bytes, b"%%EOF")? + b"%%EOF".len());
    (!holds_object(padding)).then_some(file)
}

/// Every page, not yet turned. A file without a text layer is refused.
pub(super) fn drawn_pages(bytes: &[u8]) -> Result<Vec<Page>, PdfProblem> {
    let bytes = whole(bytes).ok_or(PdfProblem::Damaged)?;
    let pages = catch_unwind(AssertUnwindSafe(|| interpret(bytes))).map_err(|_| PdfProblem::Damaged)??;
    let characters = || pages.iter().filter(|page| !page.is_scanned).flat_map(|page| &page.glyphs);
    let unnamed = characters().filter(|glyph| glyph.character == char::REPLACEMENT_CHARACTER).count();
    match characters().count() {
        _ if pages.is_empty() => Err(PdfProblem::Damaged),
        0 => Err(PdfProblem::Scanned),
        all if unnamed * 4 > all => Err(PdfProblem::Unmapped),
        _ => Ok(pages),
    }
}

fn interpret(bytes: &[u8]) -> Result<Vec<Page>, PdfProblem> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => PdfProblem::Locked,
        LoadPdfError::Invalid => PdfProblem::Damaged,
    })?;
    counting::check(&pdf)?;
    // Only the fonts say how many characters a string holds, so the exact count is taken here.
    let (glyphs, rules) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let fits = |total: &AtomicUsize, more: usize, most: usize| total.fetch_add(more, Ordering::Relaxed) + more <= most;
    let checked = |page: Page| match page.glyphs.len() {
        count if count > MAX_PAGE_GLYPHS => Err(PdfProblem::TooMuchText { page: Some(page.number) }),
        count if !fits(&glyphs, count, MAX_GLYPHS) => Err(PdfProblem::TooMuchText { page: None }),
        _ if !fits(&rules, page.rules.len(), MAX_RULES) => Err(PdfProblem::TooMuchDrawing { page: None }),
        _ => Ok(page),
    };
    // A cache of parsed fonts cannot cross threads, so each takes one long stretch of pages.
    let count = pdf.pages().len();
    let stretches = (0..count).into_par_iter().chunks(count.div_ceil(rayon::current_num_threads()).max(16));
    let read = stretches.map(|indexes| {
        let cache = InterpreterCache::new();
        indexes.into_iter().map(|index| checked(device::record(&pdf.pages()[index], index + 1, &cache))).collect()
    });
    read.collect::<Vec<Result<Vec<Page>, _>>>().into_iter().flatten_ok().collect()
}
