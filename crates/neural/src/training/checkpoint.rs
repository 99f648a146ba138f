//! All that an interrupted training needs to go on, as one safetensors file.

use std::collections::BTreeMap;
use std::path::Path;

use candle_core::{Device, Tensor};

use super::optimizer::AdamW;
use crate::parameters::Parameters;
use crate::{NeuralError, Result, store};

pub(super) struct Checkpoint {
    /// Steps taken.
    pub step: usize,
    pub optimizer: AdamW,
    best: BTreeMap<String, Tensor>,
    best_error: f32,
    epochs_since_best: usize,
}

impl Checkpoint {
    /// Sets `parameters` from the file at `path`, if there is one.
    pub fn resume_or_start(path: &Path, parameters: &Parameters) -> Result<Self> {
        let (optimizer, best) = Default::default();
        let mut state = Self { step: 0, optimizer, best, best_error: f32::INFINITY, epochs_since_best: 0 };
        if !path.exists() {
            return Ok(state);
        }
        let tensors = store::read_tensors(path)?;
        let damaged = || NeuralError::file(path, "the checkpoint is damaged; delete it to start again");
        let [step, error, since] = tensors.get("progress").ok_or_else(damaged)?.to_vec1::<f64>()?[..] else {
            return Err(damaged());
        };
        (state.step, state.best_error, state.epochs_since_best) = (step as usize, error as f32, since as usize);
        for (name, variable) in &parameters.trainable {
            let get = |part: &str| {
                tensors.get(&format!("{part}.{name}")).map(|tensor| tensor.to_device(&parameters.device)).transpose()
            };
            variable.set(&get("value")?.ok_or_else(damaged)?)?;
            state
                .optimizer
                .moments
                .extend(get("mean")?.zip(get("square")?).map(|moments| (name.clone(), moments.into())));
            state.best.extend(get("best")?.map(|best| (name.clone(), best)));
        }
        Ok(state)
    }

    pub fn save(&self, path: &Path, parameters: &Parameters) -> Result<()> {
        let progress = [self.step as f64, self.best_error.into(), self.epochs_since_best as f64];
        let mut tensors = BTreeMap::from([("progress".to_owned(), Tensor::new(&progress, &Device::Cpu)?)]);
        for (name, variable) in &parameters.trainable {
            let moment = |index: usize| self.optimizer.moments.get(name).map(|moments| &moments[index]);
            let value = Some(variable.as_tensor());
            let parts = [("value", value), ("mean", moment(0)), ("square", moment(1)), ("best", self.best.get(name))];
            tensors
                .extend(parts.iter().filter_map(|&(part, tensor)| Some((format!("{part}.{name}"), tensor?.clone()))));
        }
        store::write_tensors(path, &tensors).map(drop)
    }

    /// Notes an epoch's held-out `error`, and keeps the weights if it is the lowest yet. Returns the epochs since
    /// the lowest.
    pub fn note_epoch(&mut self, error: f32, parameters: &Parameters) -> Result<usize> {
        self.epochs_since_best += 1;
        if error < self.best_error {
            (self.best_error, self.epochs_since_best) = (error, 0);
            for (name, variable) in &parameters.trainable {
                self.best.insert(name.clone(), variable.detach().copy()?);
            }
        }
        Ok(self.epochs_since_best)
    }

    pub fn restore_best(&self, parameters: &Parameters) -> Result<()> {
        Ok(self.best.iter().try_for_each(|(name, best)| parameters.trainable[name].set(best))?)
    }
}
