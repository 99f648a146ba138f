//! What a label holds.

pub(super) const MARKS: [char; 9] = ['○', '◯', '〇', '⚪', '◆', '◎', '●', '◇', '■'];

/// A label is looked for in this many characters; one with neither mark nor bracket, in this many bytes.
pub(super) const LONGEST: usize = 90;

/// Who speaks, as a label says it. Names and titles have no spaces and no honorific.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpeakerLabel {
    /// The person, often by surname alone.
    pub name: Option<String>,
    /// `市長`, `４番`.
    pub title: Option<String>,
    /// The party or caucus.
    pub party: Option<String>,
    /// The mark before the label, such as ○ or ◆.
    pub mark: Option<char>,
    /// Whether nothing stood between name and title, so that where they part is a guess.
    pub(in crate::minutes) is_glued: bool,
}
