//! Checkpoints in the Hugging Face layout, by name or from a folder.

mod config;
mod sentencepiece;
mod source;
mod tokenizer;
mod weights;

use serde::{Deserialize, Serialize};

pub(crate) use config::{Activation, Config, Family};
use source::Source;
pub use tokenizer::{MASK, Text};
pub(crate) use tokenizer::{Tokenizer, TokenizerFile, Tokens};

use crate::parameters::Parameters;
use crate::{Device, NeuralError, Result};

/// All of a transformer but its weights.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Blueprint {
    /// The name or folder that it came from.
    pub name: String,
    pub config: Config,
    pub tokenizer: TokenizerFile,
}

/// Opens the checkpoint `name`, which must be of one of `families`.
pub(crate) fn open(name: &str, families: &[Family], device: Device) -> Result<(Blueprint, Parameters)> {
    let source = Source::new(name)?;
    let config = Config::read(&source.require(&["config.json"])?)?;
    if !families.contains(&config.family) {
        let family = config.family;
        return Err(NeuralError::Usage(format!("`{name}` is a {family:?} model, where one of {families:?} is needed")));
    }
    let tokenizer = TokenizerFile::read(&source, config.family)?;
    let path = source.require(&["model.safetensors", "pytorch_model.bin"])?;
    let parameters = Parameters::stored(&path, weights::read(&path)?, device)?;
    Ok((Blueprint { name: name.to_owned(), config, tokenizer }, parameters))
}
