//! A pretrained encoder, fine-tuned to classify a text or a pair.

use std::path::Path;

use candle_core::Tensor;
use serde::{Deserialize, Serialize};
use shingi_learn::model_file::Model;

use super::{brier_score, class_count};
use crate::layers::{Linear, Mode, cross_entropy, softmax};
use crate::parameters::Parameters;
use crate::pretrained::{self, Blueprint, Family, Tokenizer, Tokens};
use crate::training::{Network, fit, in_batches};
use crate::transformer::Encoder;
use crate::{Device, NeuralExample, Result, Schedule, Text, store};

pub(super) const ENCODERS: &[Family] = &[Family::Bert, Family::Roberta];

/// What to fine-tune.
#[derive(Clone, Debug)]
pub struct FineTuning {
    /// A BERT or RoBERTa model: a Hugging Face name or a folder.
    pub encoder: String,
    /// Inputs are cut to this many tokens.
    pub tokens: usize,
    /// How many of the lowest layers stay as they are.
    pub frozen: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Design {
    blueprint: Blueprint,
    tokens: usize,
    classes: usize,
}

impl Model for Design {
    const KIND: &'static str = "classifier";
}

/// BERT or RoBERTa with a linear layer over `[CLS]`.
pub struct EncoderClassifier {
    design: Design,
    tokenizer: Tokenizer,
    encoder: Encoder,
    head: Linear,
}

impl EncoderClassifier {
    /// Trains into `folder`. A target is a weight for each class.
    pub fn train(
        tuning: &FineTuning,
        examples: &[NeuralExample<Text, Vec<f32>>],
        schedule: &Schedule,
        folder: &Path,
    ) -> Result<Self> {
        let (blueprint, mut parameters) = pretrained::open(&tuning.encoder, ENCODERS, schedule.device)?;
        parameters.learning = true;
        let encoder = Encoder::new(&mut parameters, &blueprint.config, tuning.frozen)?;
        parameters.create_missing(schedule.seed);
        let tokens = tuning.tokens.min(blueprint.config.longest());
        let model = Self::new(Design { blueprint, tokens, classes: class_count(examples)? }, encoder, &mut parameters)?;
        let encode = |text: &Text, target: &Vec<f32>| Ok((model.tokenizer.encode(text)?, target.clone()));
        fit(&model, &parameters, examples, encode, schedule, folder)?;
        Ok(model)
    }

    /// Reads what [`Self::train`] wrote. The pretrained model is not needed again.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let (design, mut parameters) = store::load::<Design>(folder, device)?;
        let encoder = Encoder::new(&mut parameters, &design.blueprint.config, 0)?;
        Self::new(design, encoder, &mut parameters)
    }

    fn new(design: Design, encoder: Encoder, parameters: &mut Parameters) -> Result<Self> {
        let head = Linear::quiet(parameters, "shingi.head", design.blueprint.config.width, design.classes)?;
        Ok(Self { tokenizer: design.blueprint.tokenizer.open(design.tokens)?, design, encoder, head })
    }

    /// The probability of each class for each text.
    pub fn predict(&self, texts: &[Text]) -> Result<Vec<Vec<f32>>> {
        let tokens = texts.iter().map(|text| self.tokenizer.encode(text)).collect::<Result<Vec<_>>>()?;
        in_batches(
            "classifying",
            &tokens,
            |tokens| tokens.ids.len(),
            |batch| Ok(softmax(&self.scores(batch.iter().copied(), &mut Mode::predicting())?)?.to_vec2()?),
        )
    }

    fn scores<'a>(&self, batch: impl Iterator<Item = &'a Tokens>, mode: &mut Mode) -> Result<Tensor> {
        let states = self.encoder.first_states(&batch.collect::<Vec<_>>(), mode)?;
        self.head.apply(&mode.dropout(states)?)
    }
}

impl Network for EncoderClassifier {
    type Design = Design;
    type Encoded = (Tokens, Vec<f32>);

    fn design(&self) -> &Design {
        &self.design
    }

    fn length((tokens, _): &Self::Encoded) -> usize {
        tokens.ids.len()
    }

    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor> {
        cross_entropy(&self.scores(batch.iter().map(|it| &it.0), mode)?, batch.iter().map(|it| &it.1))
    }

    fn error(&self, batch: &[&Self::Encoded]) -> Result<f32> {
        brier_score(&self.scores(batch.iter().map(|it| &it.0), &mut Mode::predicting())?, batch.iter().map(|it| &it.1))
    }
}
