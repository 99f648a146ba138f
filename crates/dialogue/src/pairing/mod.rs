//! Pairs the questions of a turn with its replies. Rules and a chain over the order of speaking propose the pairs, and
//! a trained model accepts them and says how sure it is.

mod chain;
mod features;
mod grouping;
mod model;
mod proposals;
mod silence;

pub(crate) use model::Pair;
pub use model::{PairingModel, QuestionLabel, QuestionStatus};
pub(crate) use proposals::proposals;
