//! Which examples go together.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;

use super::Schedule;
use crate::{Result, progress};

/// Examples are sorted by length within runs of this many batches, so batches differ between epochs.
const SORTED_RUN: usize = 8;
/// One group in this many is held out for early stopping.
const HELD_OUT: usize = 10;
/// Inputs in a batch when nothing is learnt.
const PREDICTION_BATCH: usize = 16;

/// For each example, whether its group is held out. With under ten groups, none is.
pub(super) fn held_out<'a>(groups: impl Iterator<Item = &'a str> + Clone, schedule: &Schedule) -> Vec<bool> {
    let mut distinct = groups.clone().unique().collect_vec();
    Rng::with_seed(schedule.seed).shuffle(&mut distinct);
    let count = if schedule.patience == 0 { 0 } else { distinct.len() / HELD_OUT };
    let chosen: HashSet<&str> = distinct.into_iter().take(count).collect();
    groups.map(|group| chosen.contains(group)).collect()
}

/// One epoch's batches, each of examples of similar length.
pub(super) fn shuffled<'a, T>(
    examples: &[&'a T],
    length: impl Fn(&T) -> usize,
    size: usize,
    rng: &mut Rng,
) -> Vec<Vec<&'a T>> {
    let mut order = examples.to_vec();
    rng.shuffle(&mut order);
    order.chunks_mut(size.saturating_mul(SORTED_RUN)).for_each(|run| run.sort_by_key(|example| length(example)));
    let mut batches = order.chunks(size).map(<[_]>::to_vec).collect_vec();
    rng.shuffle(&mut batches);
    batches
}

/// What `answer` gives for each of `inputs`, asked in batches of similar length.
pub(crate) fn in_batches<T, Answer>(
    label: &str,
    inputs: &[T],
    length: impl Fn(&T) -> usize,
    answer: impl Fn(&[&T]) -> Result<Vec<Answer>>,
) -> Result<Vec<Answer>> {
    let order = (0..inputs.len()).sorted_by_key(|&index| length(&inputs[index])).collect_vec();
    let (bar, mut answers) = (progress::bar(label, inputs.len()), Vec::new());
    for batch in order.chunks(PREDICTION_BATCH) {
        answers.extend(batch.iter().zip(answer(&batch.iter().map(|&index| &inputs[index]).collect_vec())?));
        bar.inc(batch.len() as u64);
    }
    Ok(answers.into_iter().sorted_by_key(|(index, _)| **index).map(|(_, answer)| answer).collect())
}
