//! AdamW with gradient clipping. candle's own keeps its moments private, so it could not resume.

use std::collections::BTreeMap;

use candle_core::Tensor;
use candle_core::backprop::GradStore;

use crate::parameters::Parameters;
use crate::{NeuralError, Result};

const BETAS: [f64; 2] = [0.9, 0.999];
const EPSILON: f64 = 1e-8;
const WEIGHT_DECAY: f64 = 0.01;
const LONGEST_GRADIENT: f64 = 1.0;

#[derive(Default)]
pub(super) struct AdamW {
    /// The running mean and mean square of each tensor's gradient.
    pub moments: BTreeMap<String, [Tensor; 2]>,
}

impl AdamW {
    /// Takes step number `step`, counted from 1.
    pub fn step(&mut self, parameters: &Parameters, gradients: &GradStore, step: usize, rate: f64) -> Result<()> {
        let gradient_of = |(name, variable): (&String, &candle_core::Var)| {
            gradients.get(variable).map(Tensor::detach).ok_or_else(|| NeuralError::NoGradient(name.clone()))
        };
        let gradients = parameters.trainable.iter().map(gradient_of).collect::<Result<Vec<_>>>()?;
        let squares = gradients.iter().map(|gradient| Ok(gradient.sqr()?.sum_all()?)).collect::<Result<Vec<_>>>()?;
        let length = f64::from(Tensor::stack(&squares, 0)?.sum_all()?.to_scalar::<f32>()?).sqrt();
        if !length.is_finite() {
            return Err(NeuralError::Usage(format!("training diverged at step {step}; lower the rate")));
        }
        let clip = (LONGEST_GRADIENT / length).min(1.0);
        let [mean_bias, square_bias] = BETAS.map(|beta| 1.0 - beta.powf(step as f64));
        for ((name, variable), gradient) in parameters.trainable.iter().zip(gradients) {
            let mut mean = (&gradient * (clip * (1.0 - BETAS[0])))?;
            let mut square = (gradient.sqr()? * (clip * clip * (1.0 - BETAS[1])))?;
            if let Some([last_mean, last_square]) = self.moments.remove(name) {
                mean = (mean + (last_mean * BETAS[0])?)?;
                square = (square + (last_square * BETAS[1])?)?;
            }
            let inverse = mean_bias / rate;
            let change = (&mean / square.sqrt()?.affine(inverse / square_bias.sqrt(), inverse * EPSILON)?)?;
            let decay = if variable.rank() > 1 { rate * WEIGHT_DECAY } else { 0.0 };
            variable.set(&((variable.detach() * (1.0 - decay))? - change)?)?;
            self.moments.insert(name.clone(), [mean, square]);
        }
        Ok(())
    }
}
