//! What a task and a method must provide.

use std::path::{Path, PathBuf};

use crate::{Options, Score, Setting, TaskError};

/// One question of a task file.
pub(crate) struct Item<T: Task> {
    /// Pairs a prediction with its gold label.
    pub id: String,
    /// Items of one group, mostly a meeting, are left out together in cross-validation.
    pub group: String,
    /// All that a method may see of it.
    pub input: T::Input,
    /// Its answer, where the file has one.
    pub label: Option<T::Label>,
}

/// An item with its gold label, then its predicted one.
pub(crate) type Answered<'a, T> = (&'a Item<T>, &'a <T as Task>::Label, &'a <T as Task>::Label);

/// An official file format with its metric.
pub(crate) trait Task: Sized + 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// Settings that the reader and scorer take.
    const SETTINGS: &'static [Setting] = &[];
    /// The file as read, kept so that answers are written into it.
    type Document;
    /// What methods need besides the items: the budget or the minutes.
    type Context;
    /// One question, with no field that holds its answer.
    type Input;
    /// One answer.
    type Label;

    /// Reads task files. Running reads one; training and gold may be several.
    fn read(paths: &[PathBuf], options: &Options) -> Result<(Self::Document, Vec<Item<Self>>), TaskError>;

    /// Whether `label` is what an official test file has in place of an answer.
    fn is_blank(_label: &Self::Label) -> bool {
        false
    }

    /// Loads the context. Scoring does not call this.
    fn context(options: &Options) -> Result<Self::Context, TaskError>;

    /// The output file: `document` with one label for each of its items.
    fn write(document: Self::Document, labels: Vec<Self::Label>) -> Result<Vec<u8>, TaskError>;

    /// The metric.
    fn score(answers: &[Answered<Self>], options: &Options) -> Result<Score, TaskError>;
}

/// What `task methods` says of a method.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct About {
    /// `default`, or a paper's team.
    pub name: &'static str,
    /// One line on how it works.
    pub summary: &'static str,
    /// Its variants and knobs.
    pub settings: &'static [Setting],
}

/// What a method learns from.
pub(crate) struct Training<'a, T: Task> {
    /// The labelled items.
    pub examples: Vec<(&'a Item<T>, &'a T::Label)>,
    /// Groups under test. A method that learns from further data must leave these out of it too.
    pub left_out: &'a [&'a str],
    /// The budget or the minutes.
    pub context: &'a T::Context,
    /// The user's flags.
    pub options: &'a Options,
}

/// One way of doing a task.
pub(crate) trait Method<T: Task>: 'static {
    /// Its name and settings.
    fn about(&self) -> About;

    /// Writes a model into the folder. A method that learns nothing leaves this out.
    fn train(&self, _training: &Training<T>, _folder: &Path) -> Result<(), TaskError> {
        Err(TaskError::LearnsNothing)
    }

    /// Answers each input, with the model in `folder` or else the built-in one.
    fn predict(
        &self,
        inputs: &[&T::Input],
        context: &T::Context,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<T::Label>, TaskError>;
}
