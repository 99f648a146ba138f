//! The networks of the published PoliInfo systems, on candle. Empty without the feature `tensors`.
//!
//! Only plain data crosses this crate's boundary. Each of the [`models`] is trained on [`NeuralExample`]s
//! under a [`Schedule`] into a folder, and loaded from it.
#![cfg(feature = "tensors")]

mod device;
mod error;
#[cfg(test)]
mod gradient_tests;
mod layers;
pub mod models;
mod parameters;
mod pretrained;
mod progress;
mod store;
mod training;
mod transformer;
mod vocabulary;

pub use device::Device;
pub use error::{NeuralError, Result};
pub use pretrained::{MASK, Text};
pub use progress::tell;
pub use training::{NeuralExample, Schedule};
pub use vocabulary::Units;
