//! BERT and RoBERTa.

use candle_core::Tensor;

use super::block::Block;
use crate::Result;
use crate::layers::{Embedding, Mode, Norm, Padded};
use crate::parameters::Parameters;
use crate::pretrained::{Config, Tokens};

pub(crate) struct Encoder {
    words: Embedding,
    positions: Embedding,
    types: Embedding,
    norm: Norm,
    blocks: Vec<Block>,
    first_position: usize,
}

impl Encoder {
    /// The embeddings and the lowest `frozen` layers, never the top one, are not trained. A multilingual word table
    /// is most of its model, and a small data set touches few of its rows.
    pub fn new(parameters: &mut Parameters, config: &Config, frozen: usize) -> Result<Self> {
        let mut table = |name, rows| {
            let name = format!("embeddings.{name}_embeddings");
            parameters.frozen(|parameters| Embedding::new(parameters, &name, rows, config.width, 0.02))
        };
        let (words, positions) = (table("word", config.vocabulary)?, table("position", config.positions)?);
        let types = table("token_type", config.types)?;
        let norm = parameters.frozen(|it| Norm::new(it, "embeddings.LayerNorm", config.width, true, config.epsilon))?;
        let block = |index| {
            let build = |parameters: &mut Parameters| Block::new(parameters, config, false, index);
            if index < frozen.min(config.layers - 1) { parameters.frozen(build) } else { build(parameters) }
        };
        let blocks = (0..config.layers).map(block).collect::<Result<_>>()?;
        Ok(Self { words, positions, types, norm, blocks, first_position: config.first_position() })
    }

    /// The last layer's states (batch, longest, width).
    pub fn states(&self, batch: &[&Tokens], mode: &mut Mode) -> Result<Tensor> {
        let device = self.words.0.device();
        let words = Padded::new(batch.iter().map(|tokens| &tokens.ids), device)?;
        let types = Padded::new(batch.iter().map(|tokens| &tokens.types), device)?;
        let types = types.ids.minimum(self.types.0.dim(0)? as u32 - 1)?;
        let positions = self.positions.0.narrow(0, self.first_position, words.ids.dim(1)?)?;
        let states = (self.words.apply(&words.ids)? + self.types.apply(&types)?)?.broadcast_add(&positions)?;
        let (states, mask) = (mode.dropout(self.norm.apply(&states)?)?, words.mask()?.unsqueeze(1)?);
        self.blocks.iter().try_fold(states, |states, block| block.apply(states, &mask, None, mode))
    }

    /// The last layer's state of the first token, [CLS] (batch, width).
    pub fn first_states(&self, batch: &[&Tokens], mode: &mut Mode) -> Result<Tensor> {
        Ok(self.states(batch, mode)?.narrow(1, 0, 1)?.squeeze(1)?.contiguous()?)
    }
}
