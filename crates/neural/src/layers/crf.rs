//! A linear-chain conditional random field.

use candle_core::Tensor;

use super::{best, last_steps, log_sum_exp, shifted, time_steps};
use crate::Result;
use crate::parameters::{Init, Parameters};

pub(crate) struct Crf {
    /// (tags + 1, tags): from each tag to each, and in the last row from the start.
    transitions: Tensor,
}

impl Crf {
    pub fn new(parameters: &mut Parameters, name: &str, tags: usize) -> Result<Self> {
        Ok(Self { transitions: parameters.get(&format!("{name}.transitions"), &[tags + 1, tags], Init::Random(0.1))? })
    }

    /// The mean negative log-likelihood of `paths`, given `emissions` (batch, time, tags).
    pub fn loss(&self, emissions: &Tensor, paths: &[&[usize]]) -> Result<Tensor> {
        let (batch, time, tags) = emissions.dims3()?;
        let (mut emitted, mut moved) = (vec![0f32; batch * time * tags], vec![0f32; (tags + 1) * tags]);
        for (row, path) in paths.iter().enumerate() {
            let mut last = tags;
            for (at, &tag) in path.iter().enumerate() {
                emitted[(row * time + at) * tags + tag] = 1.0;
                moved[last * tags + tag] += 1.0;
                last = tag;
            }
        }
        let total =
            |scores: &Tensor, counts| (scores * Tensor::from_vec(counts, scores.shape(), scores.device())?)?.sum_all();
        let gold = (total(emissions, emitted)? + total(&self.transitions, moved)?)?;

        let moves = self.transitions.narrow(0, 0, tags)?.exp()?;
        let mut forward: Vec<Tensor> = Vec::new();
        for emission in time_steps(emissions)? {
            let arriving = match forward.last() {
                None => self.transitions.narrow(0, tags, 1)?,
                Some(last) => {
                    let (last, top) = shifted(last)?;
                    last.exp()?.matmul(&moves)?.log()?.broadcast_add(&top)?
                }
            };
            forward.push(emission.broadcast_add(&arriving)?);
        }
        let lengths: Vec<usize> = paths.iter().map(|path| path.len()).collect();
        let partition = log_sum_exp(&last_steps(&Tensor::stack(&forward, 1)?, &lengths)?)?.sum_all()?;
        Ok(((partition - gold)? / batch as f64)?)
    }

    /// The likeliest path through one sequence's `emissions`, by Viterbi's algorithm.
    pub fn decode(&self, emissions: &[Vec<f32>]) -> Result<Vec<usize>> {
        let transitions = self.transitions.to_vec2::<f32>()?;
        let tags = transitions.len() - 1;
        let Some((first, rest)) = emissions.split_first() else { return Ok(Vec::new()) };
        let mut scores: Vec<f32> = (0..tags).map(|tag| transitions[tags][tag] + first[tag]).collect();
        let mut sources: Vec<Vec<usize>> = Vec::new();
        for emission in rest {
            let arrive = |from: usize, to: usize| scores[from] + transitions[from][to];
            let from: Vec<usize> = (0..tags).map(|to| best((0..tags).map(|from| arrive(from, to)))).collect();
            scores = (0..tags).map(|to| arrive(from[to], to) + emission[to]).collect();
            sources.push(from);
        }
        let mut path = vec![best(scores)];
        for from in sources.iter().rev() {
            path.push(from[path[path.len() - 1]]);
        }
        path.reverse();
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_loss_and_the_best_path_equal_brute_force() -> Result<()> {
        for seed in 0..10 {
            let mut parameters = Parameters::fresh(seed, crate::Device::Cpu)?;
            let crf = Crf { transitions: parameters.get("transitions", &[4, 3], Init::Random(1.5))? };
            let emissions = parameters.get("emissions", &[3, 5, 3], Init::Random(1.5))?;
            let gold: [&[usize]; 3] = [&[0, 2, 2, 1, 0], &[1, 0, 2], &[2]];
            let (transitions, mut expected) = (crf.transitions.to_vec2::<f32>()?, 0.0);
            for (emissions, gold) in emissions.to_vec3::<f32>()?.iter().zip(gold) {
                let score = |path: &[usize]| -> f32 {
                    let from = |at: usize| if at == 0 { 3 } else { path[at - 1] };
                    path.iter().enumerate().map(|(at, &tag)| transitions[from(at)][tag] + emissions[at][tag]).sum()
                };
                let paths = gold.iter().map(|_| 0..3).multi_cartesian_product().collect_vec();
                expected += paths.iter().map(|path| score(path).exp()).sum::<f32>().ln() - score(gold);
                assert_eq!(crf.decode(&emissions[..gold.len()])?, paths[best(paths.iter().map(|path| score(path)))]);
            }
            assert!((crf.loss(&emissions, &gold)?.to_scalar::<f32>()? - expected / 3.0).abs() < 1e-4);
        }
        Ok(())
    }
}
