//! A pretrained encoder as it comes.

use super::classifier::ENCODERS;
use crate::layers::Mode;
use crate::pretrained::{self, Tokenizer};
use crate::training::in_batches;
use crate::transformer::Encoder;
use crate::{Device, Result, Text};

/// Gives the vectors of a pretrained BERT or RoBERTa.
pub struct Embedder {
    tokenizer: Tokenizer,
    encoder: Encoder,
}

impl Embedder {
    /// Opens a Hugging Face name or a folder.
    pub fn open(name: &str, device: Device) -> Result<Self> {
        let (blueprint, mut parameters) = pretrained::open(name, ENCODERS, device)?;
        let encoder = Encoder::new(&mut parameters, &blueprint.config, 0)?;
        Ok(Self { tokenizer: blueprint.tokenizer.open(blueprint.config.longest())?, encoder })
    }

    /// The last layer's vector of every token of each text. The first is that of `[CLS]`.
    pub fn states(&self, texts: &[Text]) -> Result<Vec<Vec<Vec<f32>>>> {
        let tokens = texts.iter().map(|text| self.tokenizer.encode(text)).collect::<Result<Vec<_>>>()?;
        in_batches(
            "embedding",
            &tokens,
            |tokens| tokens.ids.len(),
            |batch| {
                let mut states = self.encoder.states(batch, &mut Mode::predicting())?.to_vec3::<f32>()?;
                states.iter_mut().zip(batch).for_each(|(states, tokens)| states.truncate(tokens.ids.len()));
                Ok(states)
            },
        )
    }
}
