//! The transformers: one block, stacked as BERT, RoBERTa, T5 or Marian.

mod block;
mod encoder;
mod positions;
mod seq2seq;

pub(crate) use encoder::Encoder;
pub(crate) use seq2seq::Seq2Seq;
