//! The text layer of a PDF: where each character and ruled line stands, and the lines they make.

mod device;
mod lines;
mod margins;

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::Object;
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};
use rayon::prelude::*;

pub use lines::Line;
pub(crate) use lines::rows;
pub(crate) use margins::MARGIN;

/// The most pages that a PDF may have.
pub const MAX_PAGES: usize = 20_000;
/// The most that one stream of a PDF, other than an image, may inflate to.
pub const MAX_STREAM_BYTES: u64 = 128 << 20;
/// Deflate shrinks nothing by more than this factor.
const DEFLATE_RATIO: u64 = 1032;

/// Why a PDF cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum PdfProblem {
    /// Its structure is broken.
    #[error("the PDF is damaged or cut short; download it again")]
    Damaged,
    /// It needs a password.
    #[error("the PDF is locked with a password")]
    Locked,
    /// Its pages are pictures.
    #[error("the PDF has no text layer, as happens when it is scanned; run it through OCR first")]
    Scanned,
    /// Its fonts do not say which characters they draw.
    #[error("the PDF's fonts do not say which characters they draw; run it through OCR first")]
    Unmapped,
    /// It has more than [`MAX_PAGES`].
    #[error("the PDF is past the limit of {MAX_PAGES} pages")]
    TooManyPages,
    /// It inflates past [`MAX_STREAM_BYTES`].
    #[error("a part of the PDF decompresses past the limit of {} MiB", MAX_STREAM_BYTES >> 20)]
    TooLarge,
}

/// One page, turned so that its text runs from left to right and its lines from the top down,
/// even if it is set vertically or printed sideways. Lengths are in points from the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// Its characters other than spaces, in the order they are drawn. One that its font does not name is U+FFFD.
    pub glyphs: Vec<Glyph>,
    /// Its horizontal and vertical ruled lines.
    pub rules: Vec<Area>,
    /// Whether a picture covers most of it and it has next to no text.
    pub is_scanned: bool,
    /// Whether it was turned.
    pub is_turned: bool,
}

/// One character on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// The character.
    pub character: char,
    /// Its advance by its font size.
    pub area: Area,
    /// Whether a space was drawn just before it.
    pub follows_space: bool,
}

/// A rectangle on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The least x.
    pub left: f32,
    /// The least y.
    pub top: f32,
    /// The greatest x.
    pub right: f32,
    /// The greatest y.
    pub bottom: f32,
}

impl Area {
    /// Its width.
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// Its height, which for text is the font size.
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// The x of its centre.
    pub fn centre(self) -> f32 {
        self.left.midpoint(self.right)
    }

    /// The y of its centre.
    pub fn middle(self) -> f32 {
        self.top.midpoint(self.bottom)
    }

    /// The least area that holds all of `glyphs`.
    pub(crate) fn around<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> Self {
        glyphs.into_iter().map(|glyph| glyph.area).reduce(Self::cover).unwrap_or_default()
    }

    /// The least area that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// Whether `bytes` are those of a PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"%PDF-")
}

/// Every page of a PDF. One without a text layer is refused; if only some pages lack it, they
/// are marked [`Page::is_scanned`] and [`unread_pages_notice`] tells of them.
pub fn pages(bytes: &[u8]) -> Result<Vec<Page>, PdfProblem> {
    // The interpreter rebuilds what it can of a file that was cut short, which would pass for all of it.
    // A file has an end mark for each time it was saved, so no object may follow the last.
    let tail = &bytes[bytes.len().saturating_sub(1 << 12)..];
    let end = memchr::memmem::rfind(tail, b"%%EOF").ok_or(PdfProblem::Damaged)?;
    if memchr::memmem::find(&tail[end..], b" obj").is_some() {
        return Err(PdfProblem::Damaged);
    }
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

/// Tells which pages are pictures, and so were not read.
pub fn unread_pages_notice(pages: &[Page]) -> Option<String> {
    let scanned: Vec<usize> = pages.iter().filter(|page| page.is_scanned).map(|page| page.number).collect();
    let (first, count) = (scanned.first()?, scanned.len());
    Some(format!("{count} of {} pages have no text layer and were not read; the first is page {first}", pages.len()))
}

fn interpret(bytes: &[u8]) -> Result<Vec<Page>, PdfProblem> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => PdfProblem::Locked,
        LoadPdfError::Invalid => PdfProblem::Damaged,
    })?;
    let count = pdf.pages().len();
    if count > MAX_PAGES {
        return Err(PdfProblem::TooManyPages);
    }
    if pdf.objects().into_iter().any(inflates_past_limit) {
        return Err(PdfProblem::TooLarge);
    }
    // A cache of parsed fonts cannot cross threads, so each takes one long stretch of pages.
    let stretches = (0..count).into_par_iter().chunks(count.div_ceil(rayon::current_num_threads()).max(16));
    let read = stretches.flat_map_iter(|indexes| {
        let cache = InterpreterCache::new();
        indexes.into_iter().map(|index| device::record(&pdf.pages()[index], index + 1, &cache)).collect::<Vec<_>>()
    });
    Ok(read.collect())
}

fn inflates_past_limit(object: Object<'_>) -> bool {
    let Object::Stream(stream) = object else { return false };
    let layers = stream.filters().iter().take_while(|&&filter| filter == Filter::FlateDecode).count();
    let packed = stream.raw_data();
    let at_most = DEFLATE_RATIO.saturating_pow(layers as u32).saturating_mul(packed.len() as u64);
    if at_most <= MAX_STREAM_BYTES || stream.dict().contains_key(b"Width") {
        return false;
    }
    let inflated = (0..layers)
        .fold(Box::new(&*packed) as Box<dyn Read>, |inner, _| Box::new(flate2::read::ZlibDecoder::new(inner)));
    let mut counted = inflated.take(MAX_STREAM_BYTES + 1);
    std::io::copy(&mut counted, &mut std::io::sink()).is_ok_and(|size| size > MAX_STREAM_BYTES)
}
