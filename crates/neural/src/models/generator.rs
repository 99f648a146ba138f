//! Text to text: T5, mT5 and Marian.

use std::path::Path;

use candle_core::Tensor;
use serde::{Deserialize, Serialize};
use serde_json::json;
use shingi_core::text::fold;
use shingi_learn::model_file::Model;

use super::greedy::{Greedy, shifted_right};
use crate::layers::{Mode, Padded, sequence_loss};
use crate::parameters::Parameters;
use crate::pretrained::{self, Blueprint, Config, Family, Tokenizer, TokenizerFile};
use crate::training::{Network, fit, in_batches};
use crate::transformer::Seq2Seq;
use crate::{Device, NeuralError, NeuralExample, Result, Schedule, Text, store, vocabulary};

const FAMILIES: &[Family] = &[Family::T5, Family::Marian];
const HEAD_WIDTH: usize = 32;

/// What training starts from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A T5 or Marian model: a Hugging Face name or a folder.
    Pretrained(String),
    /// A new T5, with subwords learnt from the examples.
    Scratch {
        /// The width of its states.
        width: usize,
        /// Layers in the encoder, and as many in the decoder.
        layers: usize,
        /// About how many subwords.
        vocabulary: usize,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Design {
    blueprint: Blueprint,
    tokens: usize,
}

impl Model for Design {
    const KIND: &'static str = "generator";
}

/// An encoder-decoder transformer.
pub struct Generator {
    design: Design,
    tokenizer: Tokenizer,
    network: Seq2Seq,
}

impl Generator {
    /// Opens a pretrained model as it comes. Inputs are cut to `tokens`.
    pub fn open(name: &str, tokens: usize, device: Device) -> Result<Self> {
        let (blueprint, mut parameters) = pretrained::open(name, FAMILIES, device)?;
        Self::new(Design { blueprint, tokens }, &mut parameters)
    }

    /// Trains into `folder`. Inputs and targets are cut to `tokens`.
    pub fn train(
        origin: &Origin,
        tokens: usize,
        examples: &[NeuralExample<String, String>],
        schedule: &Schedule,
        folder: &Path,
    ) -> Result<Self> {
        let (blueprint, mut parameters) = match *origin {
            Origin::Pretrained(ref name) => pretrained::open(name, FAMILIES, schedule.device)?,
            Origin::Scratch { width, layers, vocabulary } => {
                (new_t5(examples, width, layers, vocabulary)?, Parameters::fresh(schedule.seed, schedule.device)?)
            }
        };
        parameters.learning = true;
        let model = Self::new(Design { blueprint, tokens }, &mut parameters)?;
        let encode = |input: &String, target: &String| Ok((model.ids(input)?, model.ids(target)?));
        fit(&model, &parameters, examples, encode, schedule, folder)?;
        Ok(model)
    }

    /// Reads what [`Self::train`] wrote.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let (design, mut parameters) = store::load(folder, device)?;
        Self::new(design, &mut parameters)
    }

    fn new(design: Design, parameters: &mut Parameters) -> Result<Self> {
        let Blueprint { config, tokenizer, .. } = &design.blueprint;
        let tokenizer = tokenizer.open(design.tokens.min(config.longest()))?;
        Ok(Self { network: Seq2Seq::new(parameters, config)?, tokenizer, design })
    }

    /// The greedy output for each input, of at most `longest` tokens.
    pub fn generate(&self, inputs: &[String], longest: usize) -> Result<Vec<String>> {
        let Config { family, start, end, pad, .. } = self.design.blueprint.config;
        let greedy = Greedy { end, banned: Vec::from_iter((family == Family::Marian).then_some(pad)), longest };
        let sources = inputs.iter().map(|input| self.ids(input)).collect::<Result<Vec<_>>>()?;
        in_batches("generating", &sources, Vec::len, |batch| {
            let (network, mode) = (&self.network, &mut Mode::predicting());
            let mut decoding = network.encode(&Padded::new(batch, network.device())?, mode)?;
            let outputs = greedy.decode(batch.len(), |written| {
                let last = Padded::new(written.iter().map(|ids| [*ids.last().unwrap_or(&start)]), network.device())?;
                network.head.apply(&network.decode(&last.ids, &mut decoding, mode)?.squeeze(1)?)
            })?;
            outputs.iter().map(|ids| self.tokenizer.decode(ids)).collect()
        })
    }

    /// The score of every token of the vocabulary at each place of `target`, as the output for `input`.
    pub fn logits(&self, input: &str, target: &str) -> Result<Vec<Vec<f32>>> {
        let states = self.states(&[&(self.ids(input)?, self.ids(target)?)], &mut Mode::predicting())?;
        Ok(self.network.head.apply(&states.squeeze(0)?)?.to_vec2()?)
    }

    fn ids(&self, text: &str) -> Result<Vec<u32>> {
        Ok(self.tokenizer.encode(&Text::single(text))?.ids)
    }

    fn states(&self, batch: &[&(Vec<u32>, Vec<u32>)], mode: &mut Mode) -> Result<Tensor> {
        let (start, device) = (self.design.blueprint.config.start, self.network.device());
        let mut decoding = self.network.encode(&Padded::new(batch.iter().map(|it| &it.0), device)?, mode)?;
        let given = Padded::new(batch.iter().map(|it| shifted_right(start, &it.1)), device)?;
        self.network.decode(&given.ids, &mut decoding, mode)
    }
}

fn new_t5(examples: &[NeuralExample<String, String>], width: usize, layers: usize, size: usize) -> Result<Blueprint> {
    let texts = examples.iter().flat_map(|example| [&example.input, &example.target]);
    let texts: Vec<String> = texts.map(|text| fold(text).replace(char::is_whitespace, "▁")).collect();
    let subwords = vocabulary::subwords(texts.iter().map(String::as_str), size)?;
    let config = json!({
        "model_type": "t5", "vocab_size": subwords.len() + 3, "d_model": width, "d_kv": HEAD_WIDTH,
        "num_heads": width.div_ceil(HEAD_WIDTH), "d_ff": width.saturating_mul(4), "num_layers": layers,
    });
    let config = Config::parse(&config).map_err(|_| NeuralError::Usage("a new T5 needs a width and layers".into()))?;
    // Without this, Adam's even steps soon make the queries so large that attention sticks.
    let config = Config { scales_attention: true, ..config };
    Ok(Blueprint { name: "scratch".to_owned(), config, tokenizer: TokenizerFile::of_subwords(&subwords)? })
}

impl Network for Generator {
    type Design = Design;
    type Encoded = (Vec<u32>, Vec<u32>);

    fn design(&self) -> &Design {
        &self.design
    }

    fn length((source, _): &Self::Encoded) -> usize {
        source.len()
    }

    fn loss(&self, batch: &[&Self::Encoded], mode: &mut Mode) -> Result<Tensor> {
        let targets: Vec<Vec<u32>> = batch.iter().map(|it| it.1.clone()).collect();
        sequence_loss(&self.states(batch, mode)?, &self.network.head, &targets)
    }
}
