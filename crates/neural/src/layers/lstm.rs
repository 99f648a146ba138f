//! The LSTM: one way, both ways, and as a diversity cell.

use candle_core::Tensor;

use super::{Linear, time_steps};
use crate::Result;
use crate::parameters::Parameters;

/// What an LSTM carries from step to step, each (batch, width).
#[derive(Clone)]
pub(crate) struct State {
    pub output: Tensor,
    pub cell: Tensor,
}

pub(crate) struct Lstm {
    input: Linear,
    recurrent: Linear,
    diverse: bool,
}

impl Lstm {
    pub fn new(parameters: &mut Parameters, name: &str, from: usize, width: usize) -> Result<Self> {
        Ok(Self {
            input: Linear::new(parameters, &format!("{name}.input"), from, 4 * width)?,
            recurrent: Linear::unbiased(parameters, &format!("{name}.recurrent"), width, 4 * width, 0.5)?,
            diverse: false,
        })
    }

    /// As a diversity cell, whose output comes from the part of each cell state orthogonal to the one before.
    pub fn diverse(self) -> Self {
        Self { diverse: true, ..self }
    }

    /// The outputs for `inputs` (batch, time, from), going on from `state`, which is left at the last step.
    pub fn run(&self, inputs: &Tensor, state: &mut Option<State>) -> Result<Tensor> {
        let zeros = Tensor::zeros((inputs.dim(0)?, self.recurrent.weight.dim(1)?), inputs.dtype(), inputs.device())?;
        let state = state.get_or_insert(State { output: zeros.clone(), cell: zeros });
        let mut outputs = Vec::new();
        for input in time_steps(&self.input.apply(inputs)?)? {
            *state = self.step(&input, state)?;
            outputs.push(state.output.clone());
        }
        Ok(Tensor::stack(&outputs, 1)?)
    }

    fn step(&self, input: &Tensor, last: &State) -> Result<State> {
        let gates = (input + last.output.matmul(&self.recurrent.weight.t()?)?)?;
        // One sigmoid serves all four gates, since 2σ(x) - 1 = tanh(x / 2).
        let gates = candle_nn::ops::sigmoid(&gates)?.chunk(4, 1)?;
        let cell = ((&gates[0] * gates[1].affine(2.0, -1.0)?)? + (&gates[2] * &last.cell)?)?;
        let shown = if self.diverse { orthogonal_part(&cell, &last.cell)? } else { cell.clone() };
        Ok(State { output: (&gates[3] * shown.tanh()?)?, cell })
    }
}

fn orthogonal_part(rows: &Tensor, to: &Tensor) -> Result<Tensor> {
    let share = ((rows * to)?.sum_keepdim(1)? / (to.sqr()?.sum_keepdim(1)? + 1e-6)?)?;
    Ok((rows - to.broadcast_mul(&share)?)?)
}

pub(crate) struct BiLstm {
    forward: Lstm,
    backward: Lstm,
}

impl BiLstm {
    /// Each direction has `width`, so outputs have twice that.
    pub fn new(parameters: &mut Parameters, name: &str, from: usize, width: usize) -> Result<Self> {
        let mut direction = |direction| Lstm::new(parameters, &format!("{name}.{direction}"), from, width);
        Ok(Self { forward: direction("forward")?, backward: direction("backward")? })
    }

    pub fn run(&self, inputs: &Tensor, lengths: &[usize]) -> Result<Tensor> {
        let backward = reversed(&self.backward.run(&reversed(inputs, lengths)?, &mut None)?, lengths)?;
        Ok(Tensor::cat(&[self.forward.run(inputs, &mut None)?, backward], 2)?.contiguous()?)
    }
}

/// Each of `sequences` (batch, time, width) backwards, with its padding still last.
fn reversed(sequences: &Tensor, lengths: &[usize]) -> Result<Tensor> {
    let time = sequences.dim(1)?;
    let row = |(row, &length): (usize, &usize)| (0..length).rev().chain(length..time).map(move |at| row * time + at);
    Ok(pick(sequences, lengths.iter().enumerate().flat_map(row))?.reshape(sequences.shape())?)
}

/// The last step before the padding of each of `sequences` (batch, time, width).
pub(crate) fn last_steps(sequences: &Tensor, lengths: &[usize]) -> Result<Tensor> {
    let time = sequences.dim(1)?;
    pick(sequences, lengths.iter().enumerate().map(|(row, length)| row * time + length - 1))
}

fn pick(sequences: &Tensor, places: impl Iterator<Item = usize>) -> Result<Tensor> {
    let places = Tensor::from_iter(places.map(|place| place as u32), sequences.device())?;
    Ok(sequences.contiguous()?.flatten_to(1)?.index_select(&places, 0)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parameters::Init;

    #[test]
    fn padding_changes_no_output() -> Result<()> {
        let mut parameters = Parameters::fresh(1, crate::Device::Cpu)?;
        let lstm = BiLstm::new(&mut parameters, "lstm", 3, 4)?;
        let inputs = parameters.get("inputs", &[2, 5, 3], Init::Random(1.0))?;
        let second = |all: &Tensor| all.narrow(0, 1, 1)?.narrow(1, 0, 3)?.contiguous();
        let gap = (second(&lstm.run(&inputs, &[5, 3])?)? - lstm.run(&second(&inputs)?, &[3])?)?;
        assert!(gap.abs()?.max_all()?.to_scalar::<f32>()? < 1e-6);
        Ok(())
    }

    #[test]
    fn the_diversity_cell_removes_what_the_last_state_held() -> Result<()> {
        let row = |values: [f32; 2]| Tensor::new(&[values], &candle_core::Device::Cpu);
        let part = orthogonal_part(&row([3.0, 4.0])?, &row([2.0, 0.0])?)?.to_vec2::<f32>()?;
        assert!(part[0][0].abs() < 1e-5 && part[0][1] == 4.0);
        Ok(())
    }
}
