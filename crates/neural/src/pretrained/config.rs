//! The sizes of a transformer, which each family's `config.json` names differently.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::source::read_json;
use crate::Result;
use crate::error::InFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Family {
    Bert,
    /// With XLM-R.
    Roberta,
    /// With mT5.
    T5,
    Marian,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Activation {
    Gelu,
    /// GELU's tanh approximation.
    GeluTanh,
    Relu,
    Swish,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Config {
    pub family: Family,
    pub vocabulary: usize,
    pub width: usize,
    pub heads: usize,
    pub head_width: usize,
    /// The width of the feed-forward layers.
    pub inner_width: usize,
    pub layers: usize,
    pub decoder_layers: usize,
    pub activation: Activation,
    /// Whether the feed-forward layers have a gate.
    pub gated: bool,
    pub epsilon: f32,
    /// Rows of the position table; for T5, buckets of relative distance.
    pub positions: usize,
    /// The distance from which T5 tells positions apart no further.
    pub farthest: usize,
    /// Rows of the token type table.
    pub types: usize,
    /// Whether Marian scales its embeddings up, or T5 its outputs down, by the root of the width.
    pub scaled: bool,
    /// Whether attention scores are divided by the root of the head width. Published T5s have that in their weights.
    pub scales_attention: bool,
    pub pad: u32,
    pub start: u32,
    pub end: u32,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_json(path)?).in_file(path)
    }

    pub fn parse(json: &Value) -> std::result::Result<Self, String> {
        let field = |names: &[&str]| names.iter().map(|name| &json[name]).find(|value| !value.is_null());
        let size = |names: &[&str]| {
            let size = field(names).and_then(Value::as_u64).filter(|size| (1..1 << 24).contains(size));
            size.map(|size| size as usize).ok_or_else(|| format!("`{}` is missing, or is not a size", names[0]))
        };
        let id = |name: &str, default| json[name].as_u64().map_or(default, |id| id as u32);
        let model_type = json["model_type"].as_str().unwrap_or_default();
        let family = match model_type {
            "bert" => Family::Bert,
            "roberta" | "xlm-roberta" => Family::Roberta,
            "t5" | "mt5" => Family::T5,
            "marian" => Family::Marian,
            other => {
                return Err(format!("model_type `{other}` is none of bert, roberta, xlm-roberta, t5, mt5, marian"));
            }
        };
        if json["position_embedding_type"].as_str().is_some_and(|kind| kind != "absolute") {
            return Err("only absolute position embeddings are supported".into());
        }
        let activation = field(&["hidden_act", "feed_forward_proj", "activation_function"]).and_then(Value::as_str);
        let activation = activation.unwrap_or(match model_type {
            "t5" => "relu",
            "mt5" => "gated-gelu",
            _ => "gelu",
        });
        let width = size(&["hidden_size", "d_model"])?;
        let heads = size(&["num_attention_heads", "num_heads", "encoder_attention_heads"])?;
        let layers = size(&["encoder_layers", "num_layers", "num_hidden_layers"])?;
        let scaled = match model_type {
            "t5" => field(&["scale_decoder_outputs", "tie_word_embeddings"]).is_none_or(|flag| flag == true),
            _ => json["scale_embedding"] == true,
        };
        let epsilon = field(&["layer_norm_eps", "layer_norm_epsilon"]).and_then(Value::as_f64);
        Ok(Self {
            family,
            vocabulary: size(&["vocab_size"])?,
            width,
            heads,
            head_width: size(&["d_kv"]).unwrap_or(width.div_ceil(heads)),
            inner_width: size(&["intermediate_size", "d_ff", "encoder_ffn_dim"])?,
            layers,
            decoder_layers: size(&["decoder_layers", "num_decoder_layers"]).unwrap_or(layers),
            activation: match activation {
                "gelu" => Activation::Gelu,
                "gelu_new" | "gated-gelu" | "gated-gelu_new" => Activation::GeluTanh,
                "relu" | "gated-relu" => Activation::Relu,
                "swish" | "silu" | "gated-silu" => Activation::Swish,
                other => return Err(format!("the activation `{other}` is not supported")),
            },
            gated: activation.starts_with("gated-"),
            epsilon: epsilon.unwrap_or(match family {
                Family::Bert | Family::Roberta => 1e-12,
                Family::T5 => 1e-6,
                Family::Marian => 1e-5,
            }) as f32,
            positions: match family {
                Family::T5 => size(&["relative_attention_num_buckets"]).unwrap_or(32),
                _ => size(&["max_position_embeddings"])?,
            },
            farthest: size(&["relative_attention_max_distance"]).unwrap_or(128),
            types: size(&["type_vocab_size"]).unwrap_or(2),
            scaled,
            scales_attention: family != Family::T5,
            pad: id("pad_token_id", u32::from(family == Family::Roberta)),
            start: id("decoder_start_token_id", 0),
            end: id("eos_token_id", 1),
        })
    }

    /// The position of the first token. RoBERTa counts on from its padding id.
    pub fn first_position(&self) -> usize {
        if self.family == Family::Roberta { self.pad as usize + 1 } else { 0 }
    }

    /// The most tokens in one input.
    pub fn longest(&self) -> usize {
        if self.family == Family::T5 { usize::MAX } else { self.positions.saturating_sub(self.first_position()) }
    }
}
