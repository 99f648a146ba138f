//! Small classifiers over words, trained from nothing.

use std::path::Path;

use candle_core::Tensor;
use serde::{Deserialize, Serialize};
use shingi_learn::model_file::Model;

use super::{brier_score, class_count};
use crate::layers::{Embedding, Linear, Lstm, Mode, Padded, cross_entropy, last_steps, softmax};
use crate::parameters::{Init, Parameters};
use crate::training::{Network, fit, in_batches};
use crate::vocabulary::Vocabulary;
use crate::{Device, NeuralExample, Result, Schedule, store};

const VOCABULARY: usize = 20_000;
/// Words past this many are not read.
const LONGEST: usize = 200;

/// How a [`Shallow`] classifier reads its words.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Body {
    /// One layer over the bag of words.
    Bag,
    /// An LSTM of this width, then one layer.
    Lstm(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Design {
    vocabulary: Vocabulary,
    body: Body,
    classes: usize,
}

impl Model for Design {
    const KIND: &'static str = "shallow";
}

enum Layers {
    Bag { bias: Tensor },
    Lstm { lstm: Lstm, head: Linear },
}

/// A classifier of word sequences.
pub struct Shallow {
    design: Design,
    words: Embedding,
    layers: Layers,
}

impl Shallow {
    /// Trains into `folder`. A target is a weight for each class.
    pub fn train(
        body: Body,
        examples: &[NeuralExample<Vec<String>, Vec<f32>>],
        schedule: &Schedule,
        folder: &Path,
    ) -> Result<Self> {
        let words = examples.iter().flat_map(|example| &example.input).map(String::as_str);
        let design =
            Design { vocabulary: Vocabulary::count(words, 2, VOCABULARY), body, classes: class_count(examples)? };
        let mut parameters = Parameters::fresh(schedule.seed, schedule.device)?;
        let model = Self::new(design, &mut parameters)?;
        fit(&model, &parameters, examples, |words, target| Ok((model.ids(words), target.clone())), schedule, folder)?;
        Ok(model)
    }

    /// Reads what [`Self::train`] wrote.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let (design, mut parameters) = store::load(folder, device)?;
        Self::new(design, &mut parameters)
    }

    fn new(design: Design, parameters: &mut Parameters) -> Result<Self> {
        let (width, deviation, layers) = match design.body {
            Body::Bag => (
                design.classes,
                0.0,
                Layers::Bag { bias: parameters.get("bias", &[design.classes], Init::Constant(0.0))? },
            ),
            Body::Lstm(width) => {
                let lstm = Lstm::new(parameters, "lstm", width, width)?;
                (width, 0.3, Layers::Lstm { lstm, head: Linear::new(parameters, "head", width, design.classes)? })
            }
        };
        let words = Embedding::new(parameters, "words", design.vocabulary.len(), width, deviation)?;
        Ok(Self { design, words, layers })
    }

    /// The probability of each class for each input.
    pub fn predict(&self, inputs: &[Vec<String>]) -> Result<Vec<Vec<f32>>> {
        let ids: Vec<Vec<u32>> = inputs.iter().map(|words| self.ids(words)).collect();
        in_batches("classifying", &ids, Vec::len, |batch| {
            Ok(softmax(&self.scores(batch.iter().copied(), &mut Mode::predicting())?)?.to_vec2()?)
        })
    }

    fn ids(&self, words: &[String]) -> Vec<u32> {
        words.iter().take(LONGEST).map(|word| self.design.vocabulary.id(word)).collect()
    }

    fn scores<'a>(&self, batch: impl Iterator<Item = &'a Vec<u32>>, mode: &mut Mode) -> Result<Tensor> {
        let batch = Padded::new(batch, self.words.0.device())?;
        let words = mode.dropout(self.words.apply(&batch.ids)?)?;
        match &self.layers {
            Layers::Bag { bias } => {
                // Each word weighs the inverse root of their number, so that a bag has unit length.
                let weights = softmax(&batch.mask()?)?.sqrt()?;
                Ok(weights.matmul(&words)?.squeeze(1)?.broadcast_add(bias)?)
            }
            Layers::Lstm { lstm, head } => {
                head.apply(&mode.dropout(last_steps(&lstm.run(&words, &mut None)?, &batch.lengths)?)?)
            }
        }
    }
}

impl Network for Shallow {
    type Design = Design;
    type Encoded = (Vec<u32>, Vec<f32>);

    fn design(&self) -> &Design {
        &self.design
    }

    fn length((ids, _): &Self::Encoded) -> usize {
        ids.len()
    }

    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor> {
        cross_entropy(&self.scores(batch.iter().map(|it| &it.0), mode)?, batch.iter().map(|it| &it.1))
    }

    fn error(&self, batch: &[&Self::Encoded]) -> Result<f32> {
        brier_score(&self.scores(batch.iter().map(|it| &it.0), &mut Mode::predicting())?, batch.iter().map(|it| &it.1))
    }
}
