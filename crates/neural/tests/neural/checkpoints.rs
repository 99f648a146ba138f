//! Writes tiny pretrained models with arbitrary weights, in the Hugging Face layout.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Map, Value, json};

const WIDTH: usize = 32;
const POSITIONS: usize = 64;

/// A safetensors file being written.
#[derive(Default)]
struct Weights {
    header: Map<String, Value>,
    bytes: Vec<u8>,
}

impl Weights {
    fn add(&mut self, name: &str, shape: &[usize], mean: f64) {
        let start = self.bytes.len();
        for index in start..start + shape.iter().product::<usize>() {
            let noise = ((index as f64).sin() * 43_758.0).rem_euclid(0.5) - 0.25;
            self.bytes.extend(((mean + noise) as f32).to_le_bytes());
        }
        let entry = json!({"dtype": "F32", "shape": shape, "data_offsets": [start, self.bytes.len()]});
        self.header.insert(name.to_owned(), entry);
    }

    /// Norms and square linear layers, told apart by name.
    fn add_layers<'a>(&mut self, prefix: &str, names: impl IntoIterator<Item = &'a str>) {
        for name in names {
            let (shape, mean) = if name.ends_with("orm") { (&[WIDTH][..], 1.0) } else { (&[WIDTH, WIDTH][..], 0.0) };
            self.add(&format!("{prefix}{name}.weight"), shape, mean);
            self.add(&format!("{prefix}{name}.bias"), &[WIDTH], 0.0);
        }
    }

    fn write(self, folder: &Path, files: &[(&str, &[u8])]) -> String {
        let header = Value::from(self.header).to_string();
        let weights = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &self.bytes].concat();
        std::fs::create_dir_all(folder).unwrap();
        for (name, bytes) in files.iter().chain(&[("model.safetensors", &weights[..])]) {
            std::fs::write(folder.join(name), bytes).unwrap();
        }
        folder.to_str().unwrap().to_owned()
    }
}

fn characters(text: &str) -> impl Iterator<Item = String> {
    text.chars().filter(|c| !c.is_whitespace()).collect::<BTreeSet<_>>().into_iter().map(String::from)
}

/// A Japanese BERT that knows the characters of `text`. Returns the folder's name.
pub fn bert(folder: &Path, text: &str) -> String {
    let special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"].map(String::from);
    let tokens: Vec<String> = special.into_iter().chain(characters(text).flat_map(|c| [format!("##{c}"), c])).collect();
    let mut weights = Weights::default();
    for (table, rows) in [("word", tokens.len()), ("position", POSITIONS), ("token_type", 2)] {
        weights.add(&format!("bert.embeddings.{table}_embeddings.weight"), &[rows, WIDTH], 0.0);
    }
    weights.add_layers("bert.embeddings.", ["LayerNorm"]);
    weights.add_layers("bert.encoder.layer.0.attention.self.", ["query", "key", "value"]);
    weights.add_layers("bert.encoder.layer.0.attention.output.", ["dense", "LayerNorm"]);
    weights.add_layers("bert.encoder.layer.0.", ["intermediate.dense", "output.dense", "output.LayerNorm"]);
    let config = json!({
        "model_type": "bert", "vocab_size": tokens.len(), "hidden_size": WIDTH, "intermediate_size": WIDTH,
        "num_attention_heads": 2, "num_hidden_layers": 1, "max_position_embeddings": POSITIONS,
    });
    weights.write(
        folder,
        &[
            ("config.json", config.to_string().as_bytes()),
            ("vocab.txt", tokens.join("\n").as_bytes()),
            ("tokenizer_config.json", br#"{"word_tokenizer_type": "mecab"}"#),
        ],
    )
}

/// A Marian model that knows the characters of `text`. Returns the folder's name.
pub fn marian(folder: &Path, text: &str) -> String {
    let special = ["</s>", "<unk>", "<pad>", "▁"].map(String::from);
    let tokens: Vec<String> = special.into_iter().chain(characters(text)).collect();
    // SentencePiece's protocol buffer: a text and a kind (control, unknown or normal) for each piece.
    let piece = |(token, kind): (&String, u8)| {
        [&[0x0a, token.len() as u8 + 4, 0x0a, token.len() as u8], token.as_bytes(), &[0x18, kind]].concat()
    };
    let pieces: Vec<u8> =
        tokens.iter().zip([3, 2, 3].into_iter().chain(std::iter::repeat(1))).flat_map(piece).collect();
    let ids: Value = tokens.iter().zip(0..).collect();
    let mut weights = Weights::default();
    weights.add("model.shared.weight", &[tokens.len(), WIDTH], 0.0);
    for attention in ["encoder.layers.0.self_attn", "decoder.layers.0.self_attn", "decoder.layers.0.encoder_attn"] {
        weights
            .add_layers(&format!("model.{attention}"), [".q_proj", ".k_proj", ".v_proj", ".out_proj", "_layer_norm"]);
    }
    for stack in ["encoder", "decoder"] {
        weights.add_layers(&format!("model.{stack}.layers.0."), ["fc1", "fc2", "final_layer_norm"]);
    }
    let config = json!({
        "model_type": "marian", "vocab_size": tokens.len(), "d_model": WIDTH, "encoder_ffn_dim": WIDTH,
        "encoder_attention_heads": 2, "encoder_layers": 1, "max_position_embeddings": POSITIONS, "scale_embedding": true,
        "activation_function": "swish", "eos_token_id": 0, "pad_token_id": 2, "decoder_start_token_id": 2,
    });
    let (config, ids) = (config.to_string(), ids.to_string());
    weights
        .write(folder, &[("config.json", config.as_bytes()), ("source.spm", &pieces), ("vocab.json", ids.as_bytes())])
}
