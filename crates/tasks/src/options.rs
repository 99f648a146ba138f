//! What the user asks of a task beyond its input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use itertools::Itertools;

use crate::TaskError;

/// A setting, given as `--set NAME=VALUE`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// Its value when not given; empty for none.
    pub default: &'static str,
    /// What it does and which values it takes.
    pub help: &'static str,
}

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
    pub(crate) fn get<T: FromStr<Err: Display>>(&self, setting: &Setting) -> Result<T, TaskError> {
        let value = self.given(setting).unwrap_or(setting.default);
        value
            .parse()
            .map_err(|cause| TaskError::Usage(format!("--set {}={value}: {cause} ({})", setting.name, setting.help)))
    }

    /// The one of `choices` that `setting` names.
    pub(crate) fn choose<T: Copy>(&self, setting: &Setting, choices: &[(&str, T)]) -> Result<T, TaskError> {
        let name = self.given(setting).unwrap_or(setting.default);
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)).map(|choice| choice.1).ok_or_else(|| {
            let names = choices.iter().map(|choice| choice.0).join(", ");
            TaskError::Usage(format!("--set {}={name}: it is one of {names}", setting.name))
        })
    }

    /// The value that the user gave for `setting`. Where the default is empty, giving that is giving none.
    pub(crate) fn given(&self, setting: &Setting) -> Option<&str> {
        self.0.get(setting.name).map(String::as_str).filter(|value| !value.is_empty() || !setting.default.is_empty())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_that_is_listed_can_be_given() {
        let settings = Settings::from_iter([("without".to_owned(), String::new())]);
        let setting = Setting { name: "without", default: "", help: "" };
        assert_eq!(settings.given(&setting), None);
        assert_eq!(settings.given(&Setting { default: "year", ..setting }), Some(""));
    }
}
