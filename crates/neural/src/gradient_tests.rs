//! Gradients against finite differences, which a path cut part of the way would fail.

use candle_core::Tensor;
use serde_json::json;

use crate::layers::{BiLstm, Crf, Lstm, Mode, Padded, log_sum_exp, sequence_loss};
use crate::parameters::{Init, Parameters};
use crate::pretrained::{Config, Tokens};
use crate::transformer::{Encoder, Seq2Seq};
use crate::{Device, Result};

fn check(parameters: &Parameters, loss: impl Fn() -> Result<Tensor>) -> Result<()> {
    const STEP: f64 = 2e-3;
    let gradients = loss()?.backward()?;
    for (name, variable) in &parameters.trainable {
        let (start, gradient) = (variable.detach().copy()?, gradients.get(variable).expect(name).detach());
        let direction = (gradient.sign()? / (gradient.elem_count() as f64).sqrt())?;
        let loss_at = |step: f64| -> Result<f32> {
            variable.set(&(&start + (&direction * step)?)?)?;
            Ok(loss()?.to_scalar()?)
        };
        let measured = (loss_at(STEP)? - loss_at(-STEP)?) / (2.0 * STEP) as f32;
        let derived: f32 = (gradient * &direction)?.sum_all()?.to_scalar()?;
        assert!((measured - derived).abs() < 1e-3 + 0.02 * derived, "{name}: {measured} measured, {derived} derived");
        variable.set(&start)?;
    }
    Ok(())
}

fn config(model_type: &str) -> Config {
    let json = json!({
        "model_type": model_type, "vocab_size": 9, "d_model": 8, "d_ff": 12, "num_heads": 2, "num_layers": 2,
        "max_position_embeddings": 8,
    });
    Config::parse(&json).unwrap()
}

#[test]
fn encoders() -> Result<()> {
    let mut parameters = Parameters::fresh(1, Device::Cpu)?;
    let encoder = Encoder::new(&mut parameters, &config("roberta"), 0)?;
    let [long, short] = [vec![1, 2, 3, 4], vec![5, 6]].map(|ids| Tokens { types: vec![0; ids.len()], ids });
    check(
        &parameters,
        || Ok(log_sum_exp(&encoder.first_states(&[&long, &short], &mut Mode::predicting())?)?.sum_all()?),
    )
}

#[test]
fn encoder_decoders() -> Result<()> {
    for model_type in ["mt5", "marian"] {
        let mut parameters = Parameters::fresh(1, Device::Cpu)?;
        let network = Seq2Seq::new(&mut parameters, &config(model_type))?;
        let ids = [vec![1, 2, 3, 4], vec![5, 6]];
        check(&parameters, || {
            let (padded, mode) = (Padded::new(&ids, network.device())?, &mut Mode::predicting());
            let states = network.decode(&padded.ids, &mut network.encode(&padded, mode)?, mode)?;
            sequence_loss(&states, &network.head, &[vec![2, 3, 4, 1], vec![6, 1]])
        })?;
    }
    Ok(())
}

#[test]
fn recurrent_layers() -> Result<()> {
    let mut parameters = Parameters::fresh(1, Device::Cpu)?;
    let inputs = parameters.get("inputs", &[2, 5, 3], Init::Random(1.0))?;
    let both_ways = BiLstm::new(&mut parameters, "both", 3, 4)?;
    let diverse = Lstm::new(&mut parameters, "diverse", 8, 3)?.diverse();
    let crf = Crf::new(&mut parameters, "crf", 3)?;
    check(&parameters, || {
        crf.loss(&diverse.run(&both_ways.run(&inputs, &[5, 3])?, &mut None)?, &[&[0, 1, 2, 2, 0], &[1, 1, 0]])
    })
}
