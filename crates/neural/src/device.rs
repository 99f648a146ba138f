//! Where tensors live.

use std::str::FromStr;

use crate::{NeuralError, Result};

/// Where a network runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The processor.
    Cpu,
    /// The first NVIDIA GPU; needs the feature `cuda`.
    Cuda,
    /// The first Apple GPU; needs the feature `metal`.
    Metal,
}

impl FromStr for Device {
    type Err = &'static str;

    /// `auto` is the GPU that the build is for, if any.
    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "auto" if cfg!(feature = "cuda") => Ok(Self::Cuda),
            "auto" if cfg!(feature = "metal") => Ok(Self::Metal),
            "auto" | "cpu" => Ok(Self::Cpu),
            "cuda" => Ok(Self::Cuda),
            "metal" => Ok(Self::Metal),
            _ => Err("no such device"),
        }
    }
}

impl Device {
    pub(crate) fn open(self) -> Result<candle_core::Device> {
        let (opened, feature) = match self {
            Self::Cpu => return Ok(candle_core::Device::Cpu),
            Self::Cuda => (candle_core::Device::new_cuda(0), "cuda"),
            Self::Metal => (candle_core::Device::new_metal(0), "metal"),
        };
        opened.map_err(|cause| {
            NeuralError::Usage(format!(
                "the device `{feature}` needs such a GPU and a build with `--features {feature}`; \
                 `cpu` needs neither ({cause})"
            ))
        })
    }
}
