//! Learners, retrieval, metrics and model files for shingi.
//!
//! Every learner is deterministic: the same examples in the same order give the same model.

pub mod boosting;
pub mod embedding;
mod features;
pub mod linear;
pub mod metrics;
pub mod model_file;
pub mod probe;
pub mod retrieval;
pub mod ridge;

pub use features::Features;

/// Changes whenever this crate does.
pub const STAMP: &str = env!("SHINGI_STAMP");
