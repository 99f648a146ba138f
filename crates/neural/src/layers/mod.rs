//! The parts that networks are made of.
//!
//! candle's fused softmax and norms have no backward pass, and cut the graph without an error.
//! They are used here only on tensors that no gradient is to flow through.

mod crf;
mod lstm;
mod mode;

use candle_core::{D, Device, Tensor};

pub(crate) use crf::Crf;
pub(crate) use lstm::{BiLstm, Lstm, State, last_steps};
pub(crate) use mode::Mode;

use crate::Result;
use crate::parameters::{Init, Parameters};

/// Added to a score to rule it out; finite, so that sums of several stay numbers.
pub(crate) const IMPOSSIBLE: f32 = -1e9;

/// An affine map of the last dimension.
pub(crate) struct Linear {
    pub weight: Tensor,
    pub bias: Option<Tensor>,
}

impl Linear {
    pub fn new(parameters: &mut Parameters, name: &str, from: usize, to: usize) -> Result<Self> {
        Self::unbiased(parameters, name, from, to, 1.0)?.biased(parameters, name)
    }

    /// A last layer, which starts with nearly equal scores.
    pub fn quiet(parameters: &mut Parameters, name: &str, from: usize, to: usize) -> Result<Self> {
        Self::unbiased(parameters, name, from, to, 0.2)?.biased(parameters, name)
    }

    fn biased(self, parameters: &mut Parameters, name: &str) -> Result<Self> {
        let bias = parameters.get(&format!("{name}.bias"), &[self.weight.dim(0)?], Init::Constant(0.0))?;
        Ok(Self { bias: Some(bias), ..self })
    }

    /// A linear map that starts by scaling its input by about `gain`.
    pub fn unbiased(parameters: &mut Parameters, name: &str, from: usize, to: usize, gain: f32) -> Result<Self> {
        let init = Init::Random(gain / (from as f32).sqrt());
        Ok(Self { weight: parameters.get(&format!("{name}.weight"), &[to, from], init)?, bias: None })
    }

    pub fn apply(&self, input: &Tensor) -> Result<Tensor> {
        let (to, from) = self.weight.dims2()?;
        let mut output = input.reshape(((), from))?.matmul(&self.weight.t()?)?;
        if let Some(bias) = &self.bias {
            output = (repeated(bias, output.dim(0)?)? + output)?;
        }
        Ok(output.reshape([&input.dims()[..input.rank() - 1], &[to]].concat())?)
    }
}

/// `vector` in each of `rows` rows. The gradient of a product is far cheaper than that of a broadcast.
fn repeated(vector: &Tensor, rows: usize) -> Result<Tensor> {
    Ok(if vector.track_op() {
        Tensor::ones((rows, 1), vector.dtype(), vector.device())?.matmul(&vector.unsqueeze(0)?)?
    } else {
        vector.broadcast_left(rows)?
    })
}

/// A vector for each id.
pub(crate) struct Embedding(pub Tensor);

impl Embedding {
    pub fn new(parameters: &mut Parameters, name: &str, ids: usize, width: usize, deviation: f32) -> Result<Self> {
        Ok(Self(parameters.get(&format!("{name}.weight"), &[ids, width], Init::Random(deviation))?))
    }

    /// The shape of `ids`, with the vectors as one more dimension.
    pub fn apply(&self, ids: &Tensor) -> Result<Tensor> {
        Ok(self.0.index_select(&ids.flatten_all()?, 0)?.reshape([ids.dims(), &[self.0.dim(1)?]].concat())?)
    }
}

/// Layer normalisation; without a bias, T5's root-mean-square normalisation.
pub(crate) struct Norm {
    weight: Tensor,
    bias: Option<Tensor>,
    epsilon: f32,
}

impl Norm {
    pub fn new(parameters: &mut Parameters, name: &str, width: usize, centred: bool, epsilon: f32) -> Result<Self> {
        let mut get = |part, value| parameters.get(&format!("{name}.{part}"), &[width], Init::Constant(value));
        Ok(Self { weight: get("weight", 1.0)?, bias: centred.then(|| get("bias", 0.0)).transpose()?, epsilon })
    }

    pub fn apply(&self, input: &Tensor) -> Result<Tensor> {
        if !input.track_op() && !self.weight.track_op() {
            return Ok(match &self.bias {
                Some(bias) => candle_nn::ops::layer_norm(input, &self.weight, bias, self.epsilon)?,
                None => candle_nn::ops::rms_norm(input, &self.weight, self.epsilon)?,
            });
        }
        let mut rows = input.reshape(((), self.weight.dim(0)?))?;
        let count = rows.dim(0)?;
        if self.bias.is_some() {
            rows = rows.broadcast_sub(&rows.mean_keepdim(1)?)?;
        }
        let scale = (rows.sqr()?.mean_keepdim(1)? + f64::from(self.epsilon))?.sqrt()?.recip()?;
        rows = (rows.broadcast_mul(&scale)? * repeated(&self.weight, count)?)?;
        if let Some(bias) = &self.bias {
            rows = (rows + repeated(bias, count)?)?;
        }
        Ok(rows.reshape(input.shape())?)
    }
}

/// `scores` less their maximum over the last dimension, which needs no gradient, and that maximum.
fn shifted(scores: &Tensor) -> Result<(Tensor, Tensor)> {
    let top = scores.detach().max_keepdim(D::Minus1)?;
    Ok((scores.broadcast_sub(&top)?, top))
}

/// Softmax over the last dimension.
pub(crate) fn softmax(scores: &Tensor) -> Result<Tensor> {
    if !scores.track_op() {
        return Ok(candle_nn::ops::softmax_last_dim(&scores.contiguous()?)?);
    }
    let powers = shifted(scores)?.0.exp()?;
    Ok(powers.broadcast_mul(&powers.sum_keepdim(D::Minus1)?.recip()?)?)
}

/// The log of the sum of the exponentials, over the last dimension, which is kept.
pub(crate) fn log_sum_exp(scores: &Tensor) -> Result<Tensor> {
    let (scores, top) = shifted(scores)?;
    Ok((scores.exp()?.sum_keepdim(D::Minus1)?.log()? + top)?)
}

/// The mean cross-entropy of `scores` (rows, classes) against a weight for each class of each row.
pub(crate) fn cross_entropy<'a>(scores: &Tensor, targets: impl Iterator<Item = &'a Vec<f32>>) -> Result<Tensor> {
    let targets = Tensor::from_vec(targets.flatten().copied().collect(), scores.shape(), scores.device())?;
    Ok((log_sum_exp(scores)?.broadcast_sub(scores)? * targets)?.sum(1)?.mean_all()?)
}

/// The mean cross-entropy of `targets`, where `head` scores `states` (batch, longest target, width).
pub(crate) fn sequence_loss(states: &Tensor, head: &Linear, targets: &[Vec<u32>]) -> Result<Tensor> {
    let (_, longest, width) = states.dims3()?;
    let places = targets.iter().enumerate().flat_map(|(row, ids)| (row * longest..).take(ids.len()));
    let places = Tensor::from_iter(places.map(|place| place as u32), states.device())?;
    let scores = head.apply(&states.reshape(((), width))?.index_select(&places, 0)?)?;
    let gold = Tensor::from_iter(targets.iter().flatten().copied(), states.device())?.unsqueeze(1)?;
    Ok((log_sum_exp(&scores)? - scores.gather(&gold, 1)?)?.mean_all()?)
}

/// Sequences of ids, padded at their ends.
pub(crate) struct Padded {
    /// (batch, longest).
    pub ids: Tensor,
    pub lengths: Vec<usize>,
}

impl Padded {
    /// An empty sequence counts as one id of padding.
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<[u32]>>, device: &Device) -> Result<Self> {
        let rows: Vec<_> = rows.into_iter().collect();
        let lengths: Vec<usize> = rows.iter().map(|row| row.as_ref().len().max(1)).collect();
        let longest = lengths.iter().copied().max().unwrap_or(1);
        let ids = rows.iter().flat_map(|row| row.as_ref().iter().copied().chain(std::iter::repeat(0)).take(longest));
        Ok(Self { ids: Tensor::from_vec(ids.collect(), (rows.len(), longest), device)?, lengths })
    }

    /// (batch, 1, longest): added to attention scores, it hides the padding.
    pub fn mask(&self) -> Result<Tensor> {
        let (batch, longest) = self.ids.dims2()?;
        let row = |&length: &usize| (0..longest).map(move |at| if at < length { 0.0 } else { IMPOSSIBLE });
        Ok(Tensor::from_vec(self.lengths.iter().flat_map(row).collect(), (batch, 1, longest), self.ids.device())?)
    }
}

/// The steps of `sequence` (time, …), each without the time dimension. The gradient of a slice is as
/// large as what it was cut from, so cutting in halves keeps the backward pass from being quadratic.
fn steps(sequence: &Tensor) -> Result<Vec<Tensor>> {
    let length = sequence.dim(0)?;
    if length == 1 {
        return Ok(vec![sequence.squeeze(0)?]);
    }
    let half = length / 2;
    Ok([steps(&sequence.narrow(0, 0, half)?)?, steps(&sequence.narrow(0, half, length - half)?)?].concat())
}

/// The steps of `sequences` (batch, time, width).
fn time_steps(sequences: &Tensor) -> Result<Vec<Tensor>> {
    steps(&sequences.transpose(0, 1)?.contiguous()?)
}

/// The index of the highest of `scores`.
pub(crate) fn best(scores: impl IntoIterator<Item = f32>) -> usize {
    scores.into_iter().enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use candle_core::Var;

    use super::*;

    #[test]
    fn the_trainable_and_the_fused_operations_agree() -> Result<()> {
        let mut parameters = Parameters::fresh(1, crate::Device::Cpu)?;
        let input = parameters.frozen(|parameters| parameters.get("input", &[2, 3, 8], Init::Random(2.0)))?;
        let tracked = Var::from_tensor(&input)?;
        let gap = |a: Tensor, b: Tensor| (a - b)?.abs()?.max_all()?.to_scalar::<f32>();
        assert!(gap(softmax(&input)?, softmax(&tracked)?)? < 1e-6);
        for centred in [true, false] {
            let norm = parameters.frozen(|parameters| Norm::new(parameters, "norm", 8, centred, 1e-6))?;
            assert!(gap(norm.apply(&input)?, norm.apply(&tracked)?)? < 1e-5);
        }
        Ok(())
    }
}
