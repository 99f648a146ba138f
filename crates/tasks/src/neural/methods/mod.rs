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
/// The most that `width` may be.
const WIDEST: usize = 2048;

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
struct Flags<'a> {
    method: About,
    options: &'a Options,
}

impl<'a> Flags<'a> {
    fn new(method: About, options: &'a Options) -> Self {
        Self { method, options }
    }

    /// `setting` with this method's default.
    fn own(self, setting: &Setting) -> Setting {
        *self.method.settings.iter().find(|own| own.name == setting.name).unwrap_or(setting)
    }

    fn get<T: FromStr<Err: Display>>(self, setting: &Setting) -> Result<T, TaskError> {
        self.options.settings.get(&self.own(setting))
    }

    /// A size of a network, which must be one that memory can hold.
    fn size(self, setting: &Setting, most: usize) -> Result<usize, TaskError> {
        let size = self.get(setting)?;
        let refusal = || TaskError::Usage(format!("--set {}={size}: it is from 1 to {most}", setting.name));
        (1..=most).contains(&size).then_some(size).ok_or_else(refusal)
    }

    /// The one of `choices` that `setting` names.
    fn choose<T: Copy>(self, setting: &Setting, choices: &[(&str, T)]) -> Result<T, TaskError> {
        self.options.settings.choose(&self.own(setting), choices)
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
            rate: self.options.settings.get(&Setting { default: default_rate, ..RATE })?,
            dropout: self.get(&DROPOUT)?,
            patience: self.get(&PATIENCE)?,
            seed: self.options.seed,
            device: self.device()?,
            checkpoint_every: CHECKPOINT_EVERY,
        })
    }

    fn encoder(self, default: &str) -> String {
        self.options.encoder.as_deref().unwrap_or(default).to_owned()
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
        let given = |setting: &Setting| Some(format!("{}={}", setting.name, self.options.settings.given(setting)?));
        let settings = self.method.settings.iter().filter_map(given).join(" ");
        Ok(model_file::save(folder, recipe, Provenance { settings, seed: self.options.seed, ..Provenance::default() })?)
    }

    /// The folder of `--model`, with what [`Self::save`] wrote there.
    fn load<Recipe: Model>(self, folder: Option<&Path>) -> Result<(&Path, Recipe), TaskError> {
        let name = self.method.name;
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
