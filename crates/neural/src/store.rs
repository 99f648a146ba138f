//! A trained network on disk: `KIND.model` says what it is, and `KIND.safetensors` holds its weights.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use candle_core::Tensor;
use serde::{Deserialize, Serialize};
use shingi_learn::model_file::{self, Model, Provenance, fingerprint};

use crate::error::InFile;
use crate::parameters::Parameters;
use crate::{Device, NeuralError, Result};

#[derive(Serialize, Deserialize)]
struct Stored<M> {
    design: M,
    /// The fingerprint of the weights file.
    weights: u64,
}

impl<M: Model> Model for Stored<M> {
    const KIND: &'static str = M::KIND;
}

fn weights_path<M: Model>(folder: &Path) -> PathBuf {
    folder.join(M::KIND).with_extension("safetensors")
}

/// Writes `tensors` whole or not at all, and returns the file's fingerprint.
pub(crate) fn write_tensors(path: &Path, tensors: &BTreeMap<String, Tensor>) -> Result<u64> {
    let bytes = safetensors::serialize(tensors, None).in_file(path)?;
    shingi_core::atomic::write_bytes(path, &bytes).in_file(path)?;
    Ok(fingerprint([bytes]))
}

pub(crate) fn read_tensors(path: &Path) -> Result<HashMap<String, Tensor>> {
    candle_core::safetensors::load(path, &candle_core::Device::Cpu).in_file(path)
}

pub(crate) fn save<M: Model + Clone>(
    folder: &Path,
    design: &M,
    parameters: &Parameters,
    provenance: Provenance,
) -> Result<()> {
    let weights = write_tensors(&weights_path::<M>(folder), &parameters.all)?;
    Ok(model_file::save(folder, &Stored { design: design.clone(), weights }, provenance)?)
}

pub(crate) fn load<M: Model>(folder: &Path, device: Device) -> Result<(M, Parameters)> {
    let Stored { design, weights } = model_file::load(folder)?;
    let path = weights_path::<M>(folder);
    let bytes = std::fs::read(&path).in_file(&path)?;
    if fingerprint([&bytes]) != weights {
        return Err(NeuralError::file(&path, "the weights are damaged, or belong to another model"));
    }
    let tensors = candle_core::safetensors::load_buffer(&bytes, &candle_core::Device::Cpu).in_file(&path)?;
    Ok((design, Parameters::stored(&path, tensors, device)?))
}
