//! Every network on tiny weights, with no download.
#![cfg(feature = "tensors")]

mod checkpoints;
mod loading;
mod models;
