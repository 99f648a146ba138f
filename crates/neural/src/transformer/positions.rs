//! How T5 and Marian know where a token stands.

use std::ops::Range;

use candle_core::{Device, Tensor};

use crate::Result;
use crate::layers::{Embedding, IMPOSSIBLE};
use crate::pretrained::Config;

/// `value(query, key)` for the `queries` and every key up to the last of them.
fn table<T: candle_core::WithDType>(
    queries: &Range<usize>,
    device: &Device,
    value: impl Fn(usize, usize) -> T + Copy,
) -> Result<Tensor> {
    let values = queries.clone().flat_map(|query| (0..queries.end).map(move |key| value(query, key)));
    Ok(Tensor::from_vec(values.collect(), (queries.len(), queries.end), device)?)
}

/// Added to attention scores, hides each query's future.
pub(super) fn causal_mask(queries: &Range<usize>, device: &Device) -> Result<Tensor> {
    table(queries, device, |query, key| if key > query { IMPOSSIBLE } else { 0.0 })
}

/// T5's learnt attention bias (heads, queries, keys): near distances have a bucket each, far ones share.
pub(super) fn relative_bias(
    biases: &Embedding,
    config: &Config,
    queries: &Range<usize>,
    causal: bool,
) -> Result<Tensor> {
    let one_way = if causal { config.positions } else { config.positions / 2 };
    let exact = one_way / 2;
    let buckets = table(queries, biases.0.device(), |query, key| {
        let distance = if causal { query.saturating_sub(key) } else { query.abs_diff(key) };
        let share = (distance as f32 / exact as f32).ln() / (config.farthest as f32 / exact as f32).ln();
        let far = exact.saturating_add((share * (one_way - exact) as f32) as usize).min(one_way.saturating_sub(1));
        (if distance < exact { distance } else { far } + if !causal && key > query { one_way } else { 0 }) as u32
    })?;
    Ok(biases.apply(&buckets)?.permute((2, 0, 1))?.contiguous()?)
}

/// Marian's position vectors (places, width): sines, then cosines.
pub(super) fn sinusoids(places: &Range<usize>, width: usize, device: &Device) -> Result<Tensor> {
    let half = width.div_ceil(2);
    let value = |place: usize, column: usize| {
        let angle = place as f64 / 10_000f64.powf(2.0 * (column % half) as f64 / width as f64);
        (if column < half { angle.sin() } else { angle.cos() }) as f32
    };
    let values = places.clone().flat_map(|place| (0..width).map(move |column| value(place, column)));
    Ok(Tensor::from_vec(values.collect(), (places.len(), width), device)?)
}
