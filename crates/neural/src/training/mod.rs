//! The one training loop.

mod batches;
mod checkpoint;
mod optimizer;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

use candle_core::Tensor;
use fastrand::Rng;
use serde::Serialize;
use shingi_learn::model_file::{Model, Provenance, fingerprint};

pub(crate) use batches::in_batches;
use checkpoint::Checkpoint;

use crate::error::InFile;
use crate::layers::Mode;
use crate::parameters::Parameters;
use crate::{Device, NeuralError, Result, progress, store, tell};

/// candle walks and drops a graph by recursion, and an unrolled LSTM is deep. The stack is grown in
/// place: on CUDA, a thread of its own sometimes hung as it ended.
const STACK_BYTES: usize = 1 << 29;
/// The share of all steps over which the rate rises, before it falls to zero.
const WARM_UP: f64 = 0.1;

/// One thing to learn.
#[derive(Clone, Debug, Serialize)]
pub struct NeuralExample<Input, Target> {
    /// Examples of one group are held out together for early stopping.
    pub group: String,
    /// What the network sees.
    pub input: Input,
    /// What it should answer.
    pub target: Target,
}

/// How to train.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The most passes over the data.
    pub epochs: usize,
    /// Examples in a step.
    pub batch: usize,
    /// AdamW's highest learning rate.
    pub rate: f64,
    /// The share of activations dropped.
    pub dropout: f32,
    /// Stop after this many epochs without a gain on a held-out tenth, and keep the best epoch.
    /// With 0, nothing is held out.
    pub patience: usize,
    /// Seeds every random choice.
    pub seed: u64,
    /// Where to train.
    pub device: Device,
    /// The time between checkpoints.
    pub checkpoint_every: Duration,
}

/// A network as the loop sees it.
pub(crate) trait Network {
    /// Everything but the weights that is needed to build it again.
    type Design: Model + Clone;
    /// An example, ready for a batch.
    type Encoded;

    fn design(&self) -> &Self::Design;

    /// Examples of about the same length share a batch.
    fn length(example: &Self::Encoded) -> usize;

    /// The mean loss.
    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor>;

    /// The mean of what early stopping minimises.
    fn error(&self, batch: &[&Self::Encoded]) -> Result<f32> {
        Ok(self.loss(batch, &mut Mode::predicting())?.to_scalar()?)
    }
}

/// Trains `network` and saves it in `folder`, going on from the checkpoint there if it is of the same training.
pub(crate) fn fit<N: Network, Input: Serialize, Target: Serialize>(
    network: &N,
    parameters: &Parameters,
    examples: &[NeuralExample<Input, Target>],
    encode: impl Fn(&Input, &Target) -> Result<N::Encoded>,
    schedule: &Schedule,
    folder: &Path,
) -> Result<()> {
    let Schedule { epochs, batch, rate, dropout, patience, seed, .. } = *schedule;
    if examples.is_empty() {
        return Err(NeuralError::Usage(format!("the {} has nothing to learn from", N::Design::KIND)));
    }
    if epochs == 0 || batch == 0 || !rate.is_normal() || rate < 0.0 || !(0.0..1.0).contains(&dropout) {
        return Err(NeuralError::Usage("epochs, batch and rate must be above 0, and dropout from 0 to under 1".into()));
    }
    std::fs::create_dir_all(folder).in_file(folder)?;
    let settings = format!("epochs={epochs} batch={batch} rate={rate} dropout={dropout} patience={patience}");
    let data = fingerprint([serde_json::to_vec(examples).in_file(folder)?]);
    let provenance = Provenance { labels: Vec::new(), settings, seed, data };
    let trained: Vec<&String> = parameters.trainable.keys().collect();
    let identity = fingerprint([serde_json::to_vec(&(&provenance, network.design(), trained)).in_file(folder)?]);
    let path = folder.join(format!("{}.{identity:016x}.checkpoint", N::Design::KIND));

    let encoded = examples.iter().map(|example| encode(&example.input, &example.target)).collect::<Result<Vec<_>>>()?;
    let held_out = batches::held_out(examples.iter().map(|example| example.group.as_str()), schedule);
    let part = |held: bool| encoded.iter().zip(&held_out).filter(|pair| *pair.1 == held).map(|pair| pair.0).collect();
    let run = Run { network, training: part(false), validation: part(true), schedule, name: N::Design::KIND };
    stacker::grow(STACK_BYTES, || run.until_done(parameters, &path))?;
    store::save(folder, network.design(), parameters, provenance)?;
    if path.exists() {
        std::fs::remove_file(&path).in_file(&path)?;
    }
    Ok(())
}

struct Run<'a, N: Network> {
    network: &'a N,
    training: Vec<&'a N::Encoded>,
    validation: Vec<&'a N::Encoded>,
    schedule: &'a Schedule,
    name: &'static str,
}

impl<N: Network> Run<'_, N> {
    fn until_done(&self, parameters: &Parameters, path: &Path) -> Result<()> {
        let Self { network, schedule, name, .. } = *self;
        let per_epoch = self.training.len().div_ceil(schedule.batch);
        let mut state = Checkpoint::resume_or_start(path, parameters)?;
        if state.step > 0 {
            tell(format_args!("{name}: resuming after step {} from {}", state.step, path.display()));
        }
        let (started, mut saved) = (Instant::now(), Instant::now());
        let mut mode = Mode::training(schedule.dropout, schedule.seed);
        for epoch in state.step / per_epoch..schedule.epochs {
            // Every choice follows from the seed and the place, so a resumed run equals an unbroken one.
            let rng = |step: usize| Rng::with_seed(fingerprint([schedule.seed, step as u64].map(u64::to_le_bytes)));
            let batches = batches::shuffled(&self.training, N::length, schedule.batch, &mut rng(epoch).fork());
            let label = format!("{name}: epoch {}/{}", epoch + 1, schedule.epochs);
            let remaining = &batches[state.step % per_epoch..];
            let (bar, mut total) = (progress::bar(&label, remaining.len()), 0.0);
            for batch in remaining {
                if saved.elapsed() >= schedule.checkpoint_every {
                    state.save(path, parameters)?;
                    saved = Instant::now();
                }
                mode.rng = Some(rng(state.step));
                let loss = network.loss(batch, &mut mode)?;
                total += loss.to_scalar::<f32>()?;
                state.step += 1;
                let done = (state.step as f64 - 0.5) / (per_epoch as f64 * schedule.epochs as f64);
                let rate = schedule.rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
                state.optimizer.step(parameters, &loss.backward()?, state.step, rate)?;
                bar.inc(1);
            }
            drop(bar);
            let error = self.validation_error()?;
            tell(format_args!(
                "{label}, loss {:.4}{}, {:.0} s",
                total / remaining.len() as f32,
                error.map(|error| format!(", held-out error {error:.4}")).unwrap_or_default(),
                started.elapsed().as_secs_f32()
            ));
            if let Some(error) = error
                && state.note_epoch(error, parameters)? >= schedule.patience
            {
                break;
            }
        }
        parameters.device.synchronize()?;
        state.restore_best(parameters)
    }

    fn validation_error(&self) -> Result<Option<f32>> {
        let errors = in_batches(
            "validating",
            &self.validation,
            |example| N::length(example),
            |batch| {
                let batch: Vec<&N::Encoded> = batch.iter().map(|example| **example).collect();
                Ok(vec![self.network.error(&batch)?; batch.len()])
            },
        )?;
        Ok((!errors.is_empty()).then(|| errors.iter().sum::<f32>() / errors.len() as f32))
    }
}
