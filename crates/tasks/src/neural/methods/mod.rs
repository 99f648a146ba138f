//! Each paper's system as a recipe over the networks of `shingi_neural`.

mod bam;
mod classify;
mod qa;
mod stance;
mod summarize;
mod verify;

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;
use shingi_learn::model_file::{self, Model, Provenance};
use shingi_neural::models::FineTuning;
use shingi_neural::{Device, NeuralError, Schedule};

use super::catalogue::{BATCH, DEVICE, DROPOUT, EPOCHS, FROZEN, PATIENCE, RATE, TOKENS};
use crate::{About, Options, Registry, Setting, TaskError};

/// Pretrained on words of MeCab with IPADIC, the dictionary that shingi has.
const JAPANESE_BERT: &str = "tohoku-nlp/bert-base-japanese-whole-word-masking";
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

pub(crate) fn register(registry: &mut Registry) {
    registry.add(bam::Ibrk);
    registry.add(bam::Jrird);
    registry.add(summarize::Ksu);
    registry.add(classify::Ksu);
    registry.add(qa::Akbl);
    registry.add(verify::Akbl);
    registry.add(stance::Akbl);
}

impl From<NeuralError> for TaskError {
    fn from(error: NeuralError) -> Self {
        match error {
            NeuralError::Download { .. } => {
                Self::Usage(format!("{error}. Name another model or a folder with --encoder"))
            }
            _ => Self::Method(error.into()),
        }
    }
}

/// The user's flags, with one method's defaults.
#[derive(Clone, Copy)]
struct Flags<'a>(About, &'a Options);

impl Flags<'_> {
    fn own(self, setting: &Setting) -> Setting {
        *self.0.settings.iter().find(|own| own.name == setting.name).unwrap_or(setting)
    }

    fn get<T: FromStr<Err: Display>>(self, setting: &Setting) -> Result<T, TaskError> {
        self.1.settings.get(&self.own(setting))
    }

    /// A size of a network, which must be one that memory can hold.
    fn size(self, setting: &Setting, most: usize) -> Result<usize, TaskError> {
        let size = self.get(setting)?;
        let refusal = || TaskError::Usage(format!("--set {}={size}: it is from 1 to {most}", setting.name));
        (1..=most).contains(&size).then_some(size).ok_or_else(refusal)
    }

    /// The one of `choices` that `setting` names.
    fn choose<T: Copy>(self, setting: &Setting, choices: &[(&str, T)]) -> Result<T, TaskError> {
        let name: String = self.get(setting)?;
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name)).map(|choice| choice.1).ok_or_else(|| {
            let names = choices.iter().map(|choice| choice.0).join(", ");
            TaskError::Usage(format!("--set {}={name}: it is one of {names}", setting.name))
        })
    }

    fn device(self) -> Result<Device, TaskError> {
        self.get(&DEVICE)
    }

    fn schedule(self) -> Result<Schedule, TaskError> {
        self.schedule_at(self.own(&RATE).default)
    }

    fn schedule_at(self, default_rate: &'static str) -> Result<Schedule, TaskError> {
        Ok(Schedule {
            epochs: self.get(&EPOCHS)?,
            batch: self.get(&BATCH)?,
            rate: self.1.settings.get(&Setting { default: default_rate, ..RATE })?,
            dropout: self.get(&DROPOUT)?,
            patience: self.get(&PATIENCE)?,
            seed: self.1.seed,
            device: self.device()?,
            checkpoint_every: CHECKPOINT_EVERY,
        })
    }

    fn encoder(self, default: &str) -> String {
        self.1.encoder.as_deref().unwrap_or(default).to_owned()
    }

    fn fine_tuning(self, default_encoder: &str) -> Result<FineTuning, TaskError> {
        Ok(FineTuning {
            encoder: self.encoder(default_encoder),
            tokens: self.get(&TOKENS)?,
            frozen: self.get(&FROZEN)?,
        })
    }

    /// Writes what prediction must know of the training. It is written last, and so marks a finished model.
    fn save(self, folder: &Path, recipe: &impl Model) -> Result<(), TaskError> {
        let given = |setting: &Setting| Some(format!("{}={}", setting.name, self.1.settings.given(setting)?));
        let settings = self.0.settings.iter().filter_map(given).join(" ");
        Ok(model_file::save(folder, recipe, Provenance { settings, seed: self.1.seed, ..Provenance::default() })?)
    }

    /// The folder of `--model`, with what [`Self::save`] wrote there.
    fn load<Recipe: Model>(self, folder: Option<&Path>) -> Result<(&Path, Recipe), TaskError> {
        let name = self.0.name;
        let advice = format!("make one with `task train … --method {name} --model DIR`, and give it as --model");
        match folder {
            None => Err(TaskError::Usage(format!("`{name}` has no built-in model: {advice}"))),
            Some(folder) if !model_file::is_in::<Recipe>(folder) => {
                Err(TaskError::file(folder, format!("this holds no finished `{}` model: {advice}", Recipe::KIND)))
            }
            Some(folder) => Ok((folder, model_file::load(folder)?)),
        }
    }
}

/// The target of an example that is wholly of `class`.
fn one_of(classes: usize, class: usize) -> Vec<f32> {
    (0..classes).map(|other| f32::from(other == class)).collect()
}

/// The target of a yes-or-no example.
fn yes_or_no(yes: bool) -> Vec<f32> {
    one_of(2, yes.into())
}

fn is_yes(probabilities: &[f32]) -> bool {
    probabilities[1] > probabilities[0]
}

/// The most that `width` may be.
const WIDEST: usize = 2048;
