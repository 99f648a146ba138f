//! T5 and Marian.

use candle_core::Tensor;

use super::block::{Block, Context};
use super::positions::{causal_mask, relative_bias, sinusoids};
use crate::Result;
use crate::layers::{Embedding, Linear, Mode, Norm, Padded};
use crate::parameters::{Init, Parameters};
use crate::pretrained::{Config, Family};

/// The encoder or the decoder.
struct Stack {
    blocks: Vec<Block>,
    /// T5's position biases and last norm.
    t5: Option<(Embedding, Norm)>,
}

impl Stack {
    fn new(parameters: &mut Parameters, config: &Config, decoder: bool) -> Result<Self> {
        let (name, layers) = if decoder { ("decoder", config.decoder_layers) } else { ("encoder", config.layers) };
        let blocks = (0..layers).map(|index| Block::new(parameters, config, decoder, index)).collect::<Result<_>>()?;
        if config.family != Family::T5 {
            return Ok(Self { blocks, t5: None });
        }
        let biases = format!("{name}.block.0.layer.0.SelfAttention.relative_attention_bias");
        let biases = Embedding::new(parameters, &biases, config.positions, config.heads, 1.0)?;
        let norm = Norm::new(parameters, &format!("{name}.final_layer_norm"), config.width, false, config.epsilon)?;
        Ok(Self { blocks, t5: Some((biases, norm)) })
    }
}

/// A decoding under way.
pub(crate) struct Decoding {
    contexts: Vec<Option<Context>>,
    /// Tokens given to the decoder so far.
    length: usize,
}

pub(crate) struct Seq2Seq {
    config: Config,
    words: Embedding,
    encoder: Stack,
    decoder: Stack,
    /// Scores the next token from a decoder state.
    pub head: Linear,
}

impl Seq2Seq {
    /// Word tables that come from a file are not trained.
    pub fn new(parameters: &mut Parameters, config: &Config) -> Result<Self> {
        let Config { vocabulary, width, .. } = *config;
        let tables = |parameters: &mut Parameters| -> Result<_> {
            let words = Embedding::new(parameters, "shared", vocabulary, width, 1.0)?;
            let mut optional = |name, shape: &[usize]| {
                parameters.holds(name).then(|| parameters.get(name, shape, Init::Constant(0.0))).transpose()
            };
            let weight = optional("lm_head.weight", &[vocabulary, width])?.unwrap_or_else(|| words.0.clone());
            let bias = optional("final_logits_bias", &[1, vocabulary])?.map(|bias| bias.squeeze(0)).transpose()?;
            Ok((words, Linear { weight, bias }))
        };
        let (words, head) =
            if parameters.holds("shared.weight") { parameters.frozen(tables) } else { tables(parameters) }?;
        let (encoder, decoder) = (Stack::new(parameters, config, false)?, Stack::new(parameters, config, true)?);
        Ok(Self { config: config.clone(), words, encoder, decoder, head })
    }

    pub fn device(&self) -> &candle_core::Device {
        self.words.0.device()
    }

    /// Reads the sources.
    pub fn encode(&self, sources: &Padded, mode: &mut Mode) -> Result<Decoding> {
        let mask = sources.mask()?.unsqueeze(1)?;
        let states = self.run(&sources.ids, &mask, None, mode)?;
        let contexts = self.decoder.blocks.iter().map(|block| block.context(&states, &mask)).collect::<Result<_>>()?;
        Ok(Decoding { contexts, length: 0 })
    }

    /// The states (batch, time, width) after each of the next `ids` (batch, time).
    pub fn decode(&self, ids: &Tensor, decoding: &mut Decoding, mode: &mut Mode) -> Result<Tensor> {
        let places = decoding.length..decoding.length + ids.dim(1)?;
        let states = self.run(ids, &causal_mask(&places, self.device())?, Some(decoding), mode)?;
        decoding.length = places.end;
        let scaled = self.config.family == Family::T5 && self.config.scaled;
        Ok(if scaled { (states / (self.config.width as f64).sqrt())? } else { states })
    }

    /// Runs the decoder if there is a `decoding`, or else the encoder.
    fn run(&self, ids: &Tensor, mask: &Tensor, mut decoding: Option<&mut Decoding>, mode: &mut Mode) -> Result<Tensor> {
        let (stack, first) = decoding.as_ref().map_or((&self.encoder, 0), |decoding| (&self.decoder, decoding.length));
        let (places, words) = (first..first + ids.dim(1)?, self.words.apply(ids)?);
        let (states, bias) = match &stack.t5 {
            Some((biases, _)) => {
                (words, relative_bias(biases, &self.config, &places, decoding.is_some())?.broadcast_add(mask)?)
            }
            None => {
                let scale = if self.config.scaled { (self.config.width as f64).sqrt() } else { 1.0 };
                ((words * scale)?.broadcast_add(&sinusoids(&places, self.config.width, self.device())?)?, mask.clone())
            }
        };
        let mut states = mode.dropout(states)?;
        for (index, block) in stack.blocks.iter().enumerate() {
            let context = decoding.as_mut().and_then(|decoding| decoding.contexts[index].as_mut());
            states = block.apply(states, &bias, context, mode)?;
        }
        match &stack.t5 {
            Some((_, norm)) => mode.dropout(norm.apply(&states)?),
            None => Ok(states),
        }
    }
}
