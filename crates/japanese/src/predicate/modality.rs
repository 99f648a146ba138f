//! How a clause presents what it says.

/// How a clause presents what it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modality {
    /// A fact, past or present, or the act of speaking.
    Done,
    /// Decided or planned, and still to come.
    Will,
    /// Wanted, intended, requested or right to do.
    Wish,
    /// To be looked into.
    Consider,
    /// Asked, rhetorically too.
    Ask,
    /// A condition, a purpose, or what would follow from a condition.
    Hypothetical,
    /// What others say.
    Hearsay,
    /// An opinion or estimate.
    Guess,
}

impl Modality {
    /// Every one, in the order of declaration.
    pub const ALL: [Self; 8] =
        [Self::Done, Self::Will, Self::Wish, Self::Consider, Self::Ask, Self::Hypothetical, Self::Hearsay, Self::Guess];

    /// Its name in labels.
    pub fn name(self) -> &'static str {
        ["done", "will", "wish", "consider", "ask", "hypothetical", "hearsay", "guess"][self as usize]
    }

    /// The one that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|modality| modality.name() == name)
    }
}
