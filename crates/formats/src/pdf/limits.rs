//! How much a PDF may hold and draw.

/// The most pages that a PDF may have.
pub const MAX_PAGES: usize = 20_000;
/// The most characters that a PDF may have.
pub const MAX_GLYPHS: usize = 5_000_000;
/// The most characters that one page may have.
pub const MAX_PAGE_GLYPHS: usize = 100_000;
/// The most that one stream of a PDF, other than an image, may inflate to.
pub const MAX_STREAM_BYTES: u64 = 128 << 20;
/// The most ruled lines that a PDF may have.
pub(super) const MAX_RULES: usize = 10_000_000;
/// A glyph's code is one byte or two.
const BYTES_PER_GLYPH: usize = 2;
pub(super) const PAGE_LIMIT: Work =
    Work { bytes: 32 << 20, operators: 2_000_000, text: MAX_PAGE_GLYPHS * BYTES_PER_GLYPH };
pub(super) const FILE_LIMIT: Work =
    Work { bytes: 512 << 20, operators: 50_000_000, text: MAX_GLYPHS * BYTES_PER_GLYPH };

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub bytes: usize,
    pub operators: usize,
    /// The bytes of the strings that are shown.
    pub text: usize,
}

/// The limit on the instructions of a page or of a file, in words.
pub(super) fn of_drawing(is_page: bool) -> String {
    let Work { bytes, operators, .. } = if is_page { PAGE_LIMIT } else { FILE_LIMIT };
    let rules = if is_page { String::new() } else { format!(", {MAX_RULES} ruled lines") };
    format!("{operators} instructions{rules} or {} MiB", bytes >> 20)
}
