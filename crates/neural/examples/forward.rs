//! Prints a pretrained model's outputs as JSON, for `scripts/neural/parity.py`.
//!
//! `forward encoder MODEL DEVICE` reads `[[text, second text or null], …]` and gives each token's last state.
//! `forward generator MODEL DEVICE` reads `[[input, target], …]` and gives the logits and the greedy output.

use serde_json::json;
use shingi_neural::Text;
use shingi_neural::models::{Embedder, Generator};

const TOKENS: usize = 512;
const NEW_TOKENS: usize = 40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, kind, name, device] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: forward encoder|generator MODEL DEVICE".into());
    };
    let texts: Vec<Text> = serde_json::from_reader(std::io::stdin())?;
    let output = if kind == "encoder" {
        json!({"values": Embedder::open(name, device.parse()?)?.states(&texts)?})
    } else {
        let generator = Generator::open(name, TOKENS, device.parse()?)?;
        let logits = texts.iter().map(|Text(input, target)| generator.logits(input, target.as_deref().unwrap_or("")));
        let inputs: Vec<String> = texts.iter().map(|text| text.0.clone()).collect();
        json!({"values": logits.collect::<Result<Vec<_>, _>>()?, "greedy": generator.generate(&inputs, NEW_TOKENS)?})
    };
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &output)?)
}
