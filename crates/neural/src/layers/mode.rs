//! Training against prediction, and seeded dropout.

use candle_core::Tensor;
use fastrand::Rng;

use crate::Result;

/// A dropout mask starts at one of this many places in the noise.
const OFFSETS: usize = 1 << 18;

/// The randomness of a forward pass; there is none in prediction.
///
/// candle's CPU generator takes no seed, so masks are slices of one seeded stream that stays on the device.
pub(crate) struct Mode {
    /// Present while training.
    pub rng: Option<Rng>,
    dropout: f32,
    seed: u64,
    noise: Option<Tensor>,
}

impl Mode {
    pub fn predicting() -> Self {
        Self { rng: None, dropout: 0.0, seed: 0, noise: None }
    }

    pub fn training(dropout: f32, seed: u64) -> Self {
        Self { rng: Some(Rng::with_seed(seed)), dropout, seed, noise: None }
    }

    pub fn dropout(&mut self, input: Tensor) -> Result<Tensor> {
        let Some(rng) = self.rng.as_mut().filter(|_| self.dropout > 0.0) else { return Ok(input) };
        let needed = input.elem_count() + OFFSETS;
        let noise = match self.noise.take().filter(|noise| noise.elem_count() >= needed) {
            Some(noise) => noise,
            None => {
                let (mut stream, kept) = (Rng::with_seed(self.seed), 1.0 / (1.0 - self.dropout));
                let values = (0..needed * 2).map(|_| if stream.f32() < self.dropout { 0.0 } else { kept });
                Tensor::from_iter(values, input.device())?
            }
        };
        let mask = self.noise.insert(noise).narrow(0, rng.usize(..OFFSETS), input.elem_count())?;
        Ok((mask.reshape(input.shape())? * input)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropout_drops_only_in_training_and_keeps_the_mean() -> Result<()> {
        let ones = Tensor::new(vec![1f32; 4000], &candle_core::Device::Cpu)?;
        assert_eq!(Mode::predicting().dropout(ones.clone())?.to_vec1::<f32>()?, ones.to_vec1::<f32>()?);
        let dropped = Mode::training(0.25, 1).dropout(ones)?.to_vec1::<f32>()?;
        assert!((900..1100).contains(&dropped.iter().filter(|&&value| value == 0.0).count()));
        assert!((dropped.iter().sum::<f32>() / 4000.0 - 1.0).abs() < 0.05);
        Ok(())
    }
}
