//! Greedy decoding, for any decoder.

use candle_core::Tensor;

use crate::Result;
use crate::layers::best;

/// The ids that steer a decoding.
pub(super) struct Greedy {
    pub end: u32,
    /// Never written.
    pub banned: Vec<u32>,
    /// The most tokens written.
    pub longest: usize,
}

impl Greedy {
    /// Writes `rows` outputs, without their end tokens. `next` is given all that has been written, with
    /// the end token as padding, and scores (rows, vocabulary) the tokens that may follow.
    pub fn decode(&self, rows: usize, mut next: impl FnMut(&[Vec<u32>]) -> Result<Tensor>) -> Result<Vec<Vec<u32>>> {
        let mut outputs = vec![Vec::new(); rows];
        let is_done = |output: &Vec<u32>| output.last() == Some(&self.end);
        for _ in 0..self.longest {
            for (mut scores, output) in next(&outputs)?.to_vec2::<f32>()?.into_iter().zip(&mut outputs) {
                for &id in &self.banned {
                    scores.get_mut(id as usize).into_iter().for_each(|score| *score = f32::MIN);
                }
                output.push(if is_done(output) { self.end } else { best(scores) as u32 });
            }
            if outputs.iter().all(is_done) {
                break;
            }
        }
        outputs.iter_mut().for_each(|output| output.retain(|&id| id != self.end));
        Ok(outputs)
    }
}

/// What a decoder is given while it learns `target`: `start`, then all but the last token.
pub(super) fn shifted_right(start: u32, target: &[u32]) -> Vec<u32> {
    std::iter::once(start).chain(target.iter().copied()).take(target.len()).collect()
}
