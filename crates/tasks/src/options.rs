//! What the user asks of a task beyond its input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use crate::{Setting, TaskError};

/// The flags of `shingi task`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--budget`.
    pub budget: Vec<PathBuf>,
    /// `--minutes`.
    pub minutes: Vec<PathBuf>,
    /// `--encoder`: a pretrained model's name or folder.
    pub encoder: Option<String>,
    /// `--seed`.
    pub seed: u64,
    /// `--set NAME=VALUE`.
    pub settings: Settings,
}

/// The named settings of a method or scorer.
#[derive(Clone, Debug, Default)]
pub struct Settings(BTreeMap<String, String>);

impl FromIterator<(String, String)> for Settings {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl Settings {
    /// The value of `setting`, which is its default unless the user gave one.
    pub fn get<T: FromStr<Err: Display>>(&self, setting: &Setting) -> Result<T, TaskError> {
        let value = self.given(setting).unwrap_or(setting.default);
        value
            .parse()
            .map_err(|cause| TaskError::Usage(format!("--set {}={value}: {cause} ({})", setting.name, setting.help)))
    }

    /// The value that the user gave for `setting`.
    pub fn given(&self, setting: &Setting) -> Option<&str> {
        self.0.get(setting.name).map(String::as_str)
    }

    /// Refuses a setting that nothing would read.
    pub(crate) fn check(&self, known: &[&[Setting]]) -> Result<(), TaskError> {
        let known: Vec<&str> = known.iter().copied().flatten().map(|setting| setting.name).collect();
        match self.0.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) if known.is_empty() => {
                Err(TaskError::Usage(format!("--set {name}: there are no settings here")))
            }
            Some(name) => {
                Err(TaskError::Usage(format!("--set {name}: no such setting; there are {}", known.join(", "))))
            }
            None => Ok(()),
        }
    }
}
