//! The named tensors of one network.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use candle_core::{DType, Device, Tensor, Var};
use fastrand::Rng;

use crate::{NeuralError, Result};

/// How a tensor starts when no file holds it.
#[derive(Clone, Copy)]
pub(crate) enum Init {
    Constant(f32),
    /// Uniform about zero, with this standard deviation.
    Random(f32),
}

/// Hands a network its tensors, from a file or new, and remembers them for training and saving.
pub(crate) struct Parameters {
    pub device: Device,
    /// Whether the tensors asked for from now on are to be trained.
    pub learning: bool,
    /// Every tensor handed out.
    pub all: BTreeMap<String, Tensor>,
    /// Those of them that are trained.
    pub trainable: BTreeMap<String, Var>,
    file: PathBuf,
    stored: HashMap<String, Tensor>,
    /// Without one, a tensor that the file lacks is an error.
    rng: Option<Rng>,
}

impl Parameters {
    /// The tensors read from `file`, not to be trained.
    pub fn stored(file: &Path, stored: HashMap<String, Tensor>, device: crate::Device) -> Result<Self> {
        let (all, trainable) = Default::default();
        Ok(Self { device: device.open()?, learning: false, all, trainable, file: file.to_owned(), stored, rng: None })
    }

    /// New tensors, to be trained.
    pub fn fresh(seed: u64, device: crate::Device) -> Result<Self> {
        let mut parameters = Self::stored(Path::new(""), HashMap::new(), device)?;
        parameters.create_missing(seed);
        Ok(parameters)
    }

    /// From now on, tensors are trained, and made where the file has none.
    pub fn create_missing(&mut self, seed: u64) {
        (self.learning, self.rng) = (true, Some(Rng::with_seed(seed)));
    }

    /// Gives a tensor its starting value.
    pub fn supply(&mut self, name: &str, value: Tensor) {
        self.stored.insert(name.to_owned(), value);
    }

    /// Whether the file has this tensor.
    pub fn holds(&self, name: &str) -> bool {
        self.stored.contains_key(name)
    }

    pub fn get(&mut self, name: &str, shape: &[usize], init: Init) -> Result<Tensor> {
        let value = match (self.stored.remove(name), &mut self.rng, init) {
            (Some(value), ..) if value.dims() == shape => value.to_dtype(DType::F32)?.contiguous()?,
            (Some(value), ..) => {
                let cause = format!("`{name}` has shape {:?}, where its configuration says {shape:?}", value.dims());
                return Err(NeuralError::file(&self.file, cause));
            }
            (None, None, _) => return Err(NeuralError::file(&self.file, format!("there is no tensor `{name}`"))),
            (None, Some(_), Init::Constant(value)) => {
                Tensor::from_vec(vec![value; shape.iter().product()], shape, &Device::Cpu)?
            }
            (None, Some(rng), Init::Random(deviation)) => {
                let values = (0..shape.iter().product()).map(|_| (rng.f32() - 0.5) * deviation * 12f32.sqrt());
                Tensor::from_vec(values.collect(), shape, &Device::Cpu)?
            }
        };
        let mut value = value.to_device(&self.device)?;
        if self.learning {
            let variable = Var::from_tensor(&value)?;
            value = variable.as_tensor().clone();
            self.trainable.insert(name.to_owned(), variable);
        }
        self.all.insert(name.to_owned(), value.clone());
        Ok(value)
    }

    /// Builds a part of the network that training leaves as it is.
    pub fn frozen<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let learning = std::mem::replace(&mut self.learning, false);
        let part = build(self);
        self.learning = learning;
        part
    }
}
