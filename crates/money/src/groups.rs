//! The groups of features that the models are made of.

/// A group of features that training can leave out, to measure what it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureGroup {
    /// The tense, modality and quotation of the amount's clause and of those that govern it.
    Clause,
    /// Families of telling words.
    Cues,
    /// The year named, against the budget year.
    Year,
    /// The speaker's role, the kind of speech, and whose money it is.
    Speaker,
    /// The amount's size, precision and per-unit wording.
    Size,
    /// The amounts around it.
    Neighbours,
    /// How the amount compares with a row's figures.
    Figure,
    /// A row's description, categories and department.
    Description,
    /// The topic carried from earlier sentences and from the question.
    Topic,
    /// The noun that the amount measures, and whether it is a change.
    Measured,
}
