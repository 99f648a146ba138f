//! The networks. Each has `train`, which writes a folder, `load`, which reads it, and a way to predict.

mod classifier;
mod embedder;
mod generator;
mod greedy;
mod shallow;
mod summarizer;
mod tagger;

use candle_core::Tensor;

pub use classifier::{EncoderClassifier, FineTuning};
pub use embedder::Embedder;
pub use generator::{Generator, Origin};
pub use shallow::{Body, Shallow};
pub use summarizer::{AbstractiveSummarizer, Article, SummarizerShape};
pub use tagger::{Stretch, Tagger, Words};

use crate::layers::softmax;
use crate::{NeuralError, NeuralExample, Result};

/// The number of classes, where each target has a weight for every class.
fn class_count<Input>(examples: &[NeuralExample<Input, Vec<f32>>]) -> Result<usize> {
    let classes = examples.first().map_or(1, |example| example.target.len());
    if examples.iter().any(|example| example.target.len() != classes) {
        return Err(NeuralError::Usage("the examples differ in their number of classes".into()));
    }
    Ok(classes)
}

/// The Brier score of `scores` (rows, classes). Unlike the loss, a few confident mistakes do not swamp it.
fn brier_score<'a>(scores: &Tensor, targets: impl Iterator<Item = &'a Vec<f32>>) -> Result<f32> {
    let rows = softmax(scores)?.to_vec2::<f32>()?;
    let squares = rows.iter().flatten().zip(targets.flatten()).map(|(given, target)| (given - target).powi(2));
    Ok(squares.sum::<f32>() / rows.len() as f32)
}
