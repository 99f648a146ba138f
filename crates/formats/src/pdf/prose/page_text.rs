//! The text of one page, before and after it is put in lines.

use super::pieces::Piece;
use crate::pdf::{Area, Doubt, Page};

/// A page on its way to lines.
pub(super) struct PageText {
    /// Without its glyphs.
    pub page: Page,
    pub pieces: Vec<Piece>,
    pub heads: Vec<String>,
    pub doubts: Vec<Doubt>,
}

/// A line of running text.
#[derive(Clone, Debug)]
pub struct ProseLine {
    /// Its characters.
    pub text: String,
    /// Where it stands.
    pub area: Area,
    /// Whether a space was drawn before it, or at the end of the line before.
    pub follows_space: bool,
    /// Whether it stands in a ruled column that holds no sentences, as the labels of a table do.
    pub is_in_cell: bool,
}

/// Whether a text opens with a speaker's label.
pub(super) type IsLabel = fn(&str) -> bool;
