use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Deserialize;

use super::*;
use crate::layers::Linear;

#[derive(Clone, Serialize, Deserialize)]
struct Design;

impl Model for Design {
    const KIND: &'static str = "line";
}

/// Fits a line, and misbehaves on request.
struct Line {
    layer: Linear,
    steps: AtomicUsize,
    fails_at: usize,
    fused: bool,
    /// The held-out error by steps taken.
    error: fn(usize) -> f32,
}

impl Network for Line {
    type Design = Design;
    type Encoded = (f32, f32);

    fn design(&self) -> &Design {
        &Design
    }

    fn length(_: &(f32, f32)) -> usize {
        1
    }

    fn loss(&self, batch: &[&(f32, f32)], mode: &mut Mode) -> Result<Tensor> {
        if self.steps.fetch_add(1, Ordering::Relaxed) == self.fails_at {
            return Err(NeuralError::Usage("interrupted".into()));
        }
        let column = |values: Vec<f32>| Tensor::from_vec(values, (batch.len(), 1), &candle_core::Device::Cpu);
        let (inputs, targets) = batch.iter().copied().copied().unzip();
        let mut output = self.layer.apply(&mode.dropout(column(inputs)?)?)?;
        if self.fused {
            output = candle_nn::ops::softmax_last_dim(&output)?;
        }
        Ok((output - column(targets)?)?.sqr()?.mean_all()?)
    }

    fn error(&self, _: &[&(f32, f32)]) -> Result<f32> {
        Ok((self.error)(self.steps.load(Ordering::Relaxed)))
    }
}

/// Trains for up to ten epochs of three steps, and returns the slope and the steps taken.
fn train(folder: &Path, seed: u64, change: impl FnOnce(&mut Line)) -> Result<(f32, usize)> {
    let mut parameters = Parameters::fresh(seed, Device::Cpu)?;
    let layer = Linear::new(&mut parameters, "layer", 1, 1)?;
    let mut line = Line { layer, steps: 0.into(), fails_at: usize::MAX, fused: false, error: |steps| -(steps as f32) };
    change(&mut line);
    let example = |x: u8| NeuralExample { group: x.to_string(), input: f32::from(x), target: f32::from(3 * x) };
    let schedule = Schedule {
        epochs: 10,
        batch: 3,
        rate: 0.05,
        dropout: 0.2,
        patience: 2,
        seed,
        device: Device::Cpu,
        checkpoint_every: Duration::ZERO,
    };
    fit(&line, &parameters, &(0..10).map(example).collect::<Vec<_>>(), |&x, &y| Ok((x, y)), &schedule, folder)?;
    Ok((line.layer.weight.sum_all()?.to_scalar()?, line.steps.into_inner()))
}

#[test]
fn an_interrupted_training_resumes_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let (unbroken, _) = train(folder.path(), 1, |_| ()).unwrap();
    assert!(train(folder.path(), 1, |line| line.fails_at = 13).is_err());
    let (other_seed, steps) = train(folder.path(), 2, |_| ()).unwrap();
    assert!(other_seed != unbroken && steps == 30, "another training does not take the checkpoint");
    let resumed = train(folder.path(), 1, |line| line.steps = 13.into()).unwrap();
    assert_eq!(resumed, (unbroken, 30));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "the checkpoint is gone");
}

#[test]
fn training_stops_early_and_keeps_the_best_epoch() {
    let folder = tempfile::tempdir().unwrap();
    let (slope, steps) = train(folder.path(), 1, |line| line.error = |steps| steps.abs_diff(9) as f32).unwrap();
    assert_eq!(steps, 15);
    let (earlier, steps) = train(folder.path(), 1, |line| line.error = |steps| steps.abs_diff(6) as f32).unwrap();
    assert!(steps == 12 && earlier < slope);
    assert!(train(folder.path(), 1, |line| line.fails_at = 9).is_err());
    let checkpoint = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let checkpoint = checkpoint.into_iter().find(|path| path.extension().unwrap() == "checkpoint").unwrap();
    let after_nine = &store::read_tensors(&checkpoint).unwrap()["value.layer.weight"];
    assert_eq!(after_nine.sum_all().unwrap().to_scalar::<f32>().unwrap(), slope);
}

#[test]
fn an_operation_without_a_backward_pass_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(train(folder.path(), 1, |line| line.fused = true), Err(NeuralError::NoGradient(_))));
}
