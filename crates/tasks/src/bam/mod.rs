//! The `bam` task: the role and the budget row of each amount listed in some minutes.

pub(crate) mod builtin;
mod file;
mod listed;
mod score;
pub(crate) mod training;

use std::path::PathBuf;
use std::sync::Arc;

use shingi_core::{Budget, Meeting, Span};
use shingi_formats::budget;
use shingi_money::Role;

use crate::{Answered, Item, Options, Registry, Score, Task, TaskError};

pub(crate) fn register(registry: &mut Registry) {
    registry.add(builtin::Builtin);
}

/// NTCIR-16 budget argument mining.
pub(crate) struct Bam;

/// One listed string. The items of a meeting follow each other and share their `meeting`.
#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) meeting: Arc<Meeting>,
    /// The position of the speech in the meeting.
    pub(crate) speech: usize,
    /// The string as listed.
    #[cfg_attr(not(feature = "neural"), allow(dead_code, reason = "only the neural methods read it"))]
    pub(crate) expression: String,
    /// Its bytes in the speech; empty when the speech does not hold it.
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    /// `None` where a user corrected only the link.
    pub(crate) role: Option<Role>,
    /// Budget ids. A prediction's first is the one scored.
    pub(crate) links: Vec<String>,
    /// The ids that users should be shown, where known. This is shingi's `strictID`, not an official field.
    pub(crate) strict: Option<Vec<String>>,
}

#[cfg(feature = "neural")]
impl Label {
    pub(crate) fn new(role: Role, links: Vec<String>) -> Self {
        Self { role: Some(role), links, strict: None }
    }
}

#[cfg(feature = "neural")]
impl<'a> crate::Training<'a, Bam> {
    /// The amounts that have a role, with it.
    pub(crate) fn roles(&self) -> Vec<(&'a Input, Role)> {
        self.examples.iter().filter_map(|&(item, label)| Some((&item.input, label.role?))).collect()
    }
}

impl Task for Bam {
    const NAME: &'static str = "bam";
    type Document = serde_json::Value;
    type Context = Budget;
    type Input = Input;
    type Label = Label;

    fn read(paths: &[PathBuf], _: &Options) -> Result<(Self::Document, Vec<Item<Self>>), TaskError> {
        file::read(paths)
    }

    fn context(options: &Options) -> Result<Budget, TaskError> {
        Ok(budget::read_paths(&options.budget, &budget::Hints::default())?.budget)
    }

    fn write(document: Self::Document, labels: Vec<Label>) -> Result<Vec<u8>, TaskError> {
        file::write(document, labels)
    }

    fn score(answers: &[Answered<Self>], _: &Options) -> Result<Score, TaskError> {
        score::score(answers)
    }
}
