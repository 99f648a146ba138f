//! A page, with its characters and ruled lines.

use super::PdfNotice;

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
    /// Its font size.
    pub size: f32,
    /// How it stands in a line that runs from left to right.
    pub orientation: Orientation,
    /// Whether most of it lies outside what the page shows.
    pub is_clipped: bool,
}

/// The way in which a glyph's baseline runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// With the line.
    Along,
    /// At right angles to it, as in vertical text.
    Across,
    /// At another angle, as in a watermark.
    Slanted,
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

/// Tells which pages are pictures, and so were not read.
pub fn unread_pages_notice(pages: &[Page]) -> Option<PdfNotice> {
    let scanned = || pages.iter().filter(|page| page.is_scanned);
    Some(PdfNotice::UnreadPages { first: scanned().next()?.number, count: scanned().count(), of: pages.len() })
}
