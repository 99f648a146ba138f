//! One transformer layer. The families differ in where the norms stand and in what tensors are called.

use candle_core::Tensor;

use crate::Result;
use crate::layers::{Linear, Mode, Norm, softmax};
use crate::parameters::Parameters;
use crate::pretrained::{Activation, Config, Family};

/// Keys and values, each (batch, heads, time, head width).
#[derive(Clone)]
pub(super) struct Memory {
    keys: Tensor,
    values: Tensor,
}

/// What a decoder layer attends to besides its input.
pub(super) struct Context {
    /// The encoder's output.
    source: Memory,
    /// Hides the source's padding.
    source_mask: Tensor,
    /// The steps decoded so far.
    past: Option<Memory>,
}

/// Builds the parts of the layer whose tensors' names start with `prefix`.
struct Builder<'a> {
    parameters: &'a mut Parameters,
    config: &'a Config,
    prefix: String,
}

impl Builder<'_> {
    fn linear(&mut self, name: &str, from: usize, to: usize) -> Result<Linear> {
        let name = format!("{}.{name}", self.prefix);
        match self.config.family {
            Family::T5 => Linear::unbiased(self.parameters, &name, from, to, 1.0),
            _ => Linear::new(self.parameters, &name, from, to),
        }
    }

    fn norm(&mut self, name: &str) -> Result<Norm> {
        let Config { family, width, epsilon, .. } = *self.config;
        Norm::new(self.parameters, &format!("{}.{name}", self.prefix), width, family != Family::T5, epsilon)
    }

    fn attention(&mut self, name: &str, norm: &str) -> Result<Attention> {
        let Config { family, width, heads, head_width, .. } = *self.config;
        let parts = match family {
            Family::Bert | Family::Roberta => ["self.query", "self.key", "self.value", "output.dense"],
            Family::T5 => ["q", "k", "v", "o"],
            Family::Marian => ["q_proj", "k_proj", "v_proj", "out_proj"],
        };
        let [query, key, value, output] = parts.map(|part| format!("{name}.{part}"));
        let all_heads = heads * head_width;
        Ok(Attention {
            query: self.linear(&query, width, all_heads)?,
            key: self.linear(&key, width, all_heads)?,
            value: self.linear(&value, width, all_heads)?,
            output: self.linear(&output, all_heads, width)?,
            norm: self.norm(norm)?,
            heads,
            scale: self.config.scales_attention.then(|| (head_width as f64).sqrt().recip()),
        })
    }

    fn feed_forward(&mut self, [up, down, norm]: [&str; 3]) -> Result<FeedForward> {
        let Config { width, inner_width, activation, gated, .. } = *self.config;
        Ok(FeedForward {
            up: self.linear(&format!("{up}{}", if gated { "_0" } else { "" }), width, inner_width)?,
            gated: gated.then(|| self.linear(&format!("{up}_1"), width, inner_width)).transpose()?,
            down: self.linear(down, inner_width, width)?,
            norm: self.norm(norm)?,
            activation,
        })
    }
}

struct Attention {
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    norm: Norm,
    heads: usize,
    scale: Option<f64>,
}

impl Attention {
    fn by_head(&self, states: Tensor) -> Result<Tensor> {
        let (batch, time, _) = states.dims3()?;
        Ok(states.reshape((batch, time, self.heads, ()))?.transpose(1, 2)?.contiguous()?)
    }

    fn memory(&self, states: &Tensor) -> Result<Memory> {
        Ok(Memory { keys: self.by_head(self.key.apply(states)?)?, values: self.by_head(self.value.apply(states)?)? })
    }

    fn attend(&self, states: &Tensor, memory: &Memory, bias: &Tensor) -> Result<Tensor> {
        let mut queries = self.by_head(self.query.apply(states)?)?;
        if let Some(scale) = self.scale {
            queries = (queries * scale)?;
        }
        let weights = softmax(&queries.matmul(&memory.keys.t()?)?.broadcast_add(bias)?)?;
        self.output.apply(&weights.matmul(&memory.values)?.transpose(1, 2)?.flatten_from(2)?)
    }
}

struct FeedForward {
    up: Linear,
    gated: Option<Linear>,
    down: Linear,
    norm: Norm,
    activation: Activation,
}

impl FeedForward {
    fn apply(&self, states: &Tensor) -> Result<Tensor> {
        let inner = self.up.apply(states)?;
        let mut inner = match self.activation {
            Activation::Gelu => inner.gelu_erf(),
            Activation::GeluTanh => inner.gelu(),
            Activation::Relu => inner.relu(),
            Activation::Swish => inner.silu(),
        }?;
        if let Some(gated) = &self.gated {
            inner = (inner * gated.apply(states)?)?;
        }
        self.down.apply(&inner)
    }
}

pub(super) struct Block {
    attention: Attention,
    /// A decoder's attention to the source.
    cross: Option<Attention>,
    feed_forward: FeedForward,
    norm_first: bool,
}

impl Block {
    /// Layer `index` of the encoder, or of the decoder.
    pub fn new(parameters: &mut Parameters, config: &Config, decoder: bool, index: usize) -> Result<Self> {
        let stack = if decoder { "decoder" } else { "encoder" };
        let t5_last = ["DenseReluDense.wi", "DenseReluDense.wo", "layer_norm"];
        let t5_last = t5_last.map(|part| format!("{}.{part}", 1 + usize::from(decoder)));
        let (prefix, attention, cross, feed_forward) = match config.family {
            Family::Bert | Family::Roberta => (
                format!("{stack}.layer.{index}"),
                ["attention", "attention.output.LayerNorm"],
                ["crossattention", "crossattention.output.LayerNorm"],
                ["intermediate.dense", "output.dense", "output.LayerNorm"],
            ),
            Family::T5 => (
                format!("{stack}.block.{index}.layer"),
                ["0.SelfAttention", "0.layer_norm"],
                ["1.EncDecAttention", "1.layer_norm"],
                t5_last.each_ref().map(String::as_str),
            ),
            Family::Marian => (
                format!("{stack}.layers.{index}"),
                ["self_attn", "self_attn_layer_norm"],
                ["encoder_attn", "encoder_attn_layer_norm"],
                ["fc1", "fc2", "final_layer_norm"],
            ),
        };
        let mut builder = Builder { parameters, config, prefix };
        Ok(Self {
            attention: builder.attention(attention[0], attention[1])?,
            cross: decoder.then(|| builder.attention(cross[0], cross[1])).transpose()?,
            feed_forward: builder.feed_forward(feed_forward)?,
            norm_first: config.family == Family::T5,
        })
    }

    /// What this layer needs to decode from the encoder's output `source`; nothing for an encoder's layer.
    pub fn context(&self, source: &Tensor, source_mask: &Tensor) -> Result<Option<Context>> {
        let context = |source| Context { source, source_mask: source_mask.clone(), past: None };
        self.cross.as_ref().map(|cross| cross.memory(source).map(context)).transpose()
    }

    /// `bias` is added to the self-attention scores (batch, heads, time, time with the past).
    pub fn apply(
        &self,
        states: Tensor,
        bias: &Tensor,
        mut context: Option<&mut Context>,
        mode: &mut Mode,
    ) -> Result<Tensor> {
        let mut states = self.residual(states, &self.attention.norm, mode, |states| {
            let mut memory = self.attention.memory(states)?;
            if let Some(context) = &mut context {
                if let Some(past) = &context.past {
                    memory.keys = Tensor::cat(&[&past.keys, &memory.keys], 2)?;
                    memory.values = Tensor::cat(&[&past.values, &memory.values], 2)?;
                }
                context.past = Some(memory.clone());
            }
            self.attention.attend(states, &memory, bias)
        })?;
        if let Some((cross, context)) = self.cross.as_ref().zip(context) {
            let attend = |states: &Tensor| cross.attend(states, &context.source, &context.source_mask);
            states = self.residual(states, &cross.norm, mode, attend)?;
        }
        self.residual(states, &self.feed_forward.norm, mode, |states| self.feed_forward.apply(states))
    }

    fn residual(
        &self,
        states: Tensor,
        norm: &Norm,
        mode: &mut Mode,
        layer: impl FnOnce(&Tensor) -> Result<Tensor>,
    ) -> Result<Tensor> {
        if self.norm_first {
            Ok((mode.dropout(layer(&norm.apply(&states)?)?)? + states)?)
        } else {
            norm.apply(&(mode.dropout(layer(&states)?)? + states)?)
        }
    }
}
