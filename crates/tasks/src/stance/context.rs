//! What other speeches say of one: its place in the debate, and how its speaker usually stands.
//! Only the model's own estimates are used, never labels.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_learn::boosting::chance;
use shingi_stance::masked::{Focus, Proposer};

use super::Input;

/// Debate opens with a speaker against the executive, and tends to close with one in favour.
const ORDER: f32 = 1.0;
const CAREER: f32 = 0.8;
const SITTING: f32 = 0.4;
/// No habit outweighs clear words.
const STRONGEST_HABIT: f32 = 2.5;
const ROUNDS: usize = 2;

/// A masked speech, read for one bill.
pub(super) struct Masked {
    pub focus: Focus,
    /// The bill's label, or its name.
    pub bill: String,
    /// The log-odds in favour, where one sentence puts two lists of bills on opposite sides.
    pub contrast: Option<f32>,
}

/// The log-odds from wording alone, revised.
pub(super) fn revise(questions: &[&Input], masked: &[Masked], wording: &[f32]) -> Vec<f32> {
    let own: Vec<f32> = wording.iter().zip(order(questions, masked)).map(|(wording, order)| wording + order).collect();
    let mut odds = own.clone();
    for _ in 0..ROUNDS {
        let career = habits(questions, masked, &odds, |question| (&question.assembly, name(&question.speaker)));
        let sitting = habits(questions, masked, &odds, |question| {
            (&question.assembly, &question.meeting, name(&question.speaker))
        });
        for (index, odds) in odds.iter_mut().enumerate() {
            // A sentence with both sides in it already says that the speaker departs from habit.
            let trust = if masked[index].contrast.is_some() { 0.2 } else { 1.0 };
            *odds = own[index]
                + trust * executive_weight(&masked[index]) * (CAREER * career[index] + SITTING * sitting[index]);
        }
    }
    odds
}

/// How far being for this bill means siding with the executive.
fn executive_weight(masked: &Masked) -> f32 {
    match masked.focus.proposer {
        Proposer::Executive => 1.0,
        Proposer::Members => 0.0,
        Proposer::Appeal => -0.8,
    }
}

/// Seat numbers change, so `6番（甲野一郎君）` is known by the name.
fn name(speaker: &str) -> &str {
    speaker.rsplit(['（', '(']).next().unwrap_or(speaker)
}

fn order(questions: &[&Input], masked: &[Masked]) -> Vec<f32> {
    let mut odds = vec![0.0; questions.len()];
    // Only unbroken runs of one meeting count, so a shuffled file shows no order.
    for (_, sitting) in &(0..questions.len()).chunk_by(|&index| (&questions[index].assembly, &questions[index].meeting))
    {
        for debate in sitting.into_group_map_by(|&index| &masked[index].bill).into_values() {
            if let [first, .., last] = debate[..]
                && questions[first].speaker != questions[last].speaker
            {
                odds[first] = -ORDER * executive_weight(&masked[first]);
                odds[last] = ORDER * executive_weight(&masked[last]);
            }
        }
    }
    odds
}

/// For each question, the log-odds that the other speeches with its `key` side with the executive.
fn habits<'a, Key: Eq + Hash>(
    questions: &[&'a Input],
    masked: &[Masked],
    odds: &[f32],
    key: impl Fn(&'a Input) -> Key,
) -> Vec<f32> {
    let speeches =
        (0..questions.len()).into_group_map_by(|&index| (key(questions[index]), &questions[index].utterance));
    let mut own = vec![[0.0; 2]; questions.len()];
    let mut totals: FxHashMap<Key, [f32; 2]> = FxHashMap::default();
    // A speech on many bills counts once.
    for ((key, _), rows) in speeches.into_iter().sorted_by_key(|(_, rows)| rows[0]) {
        let mut tally = [0.0; 2];
        for &row in &rows {
            let executive_weight = executive_weight(&masked[row]);
            let (weight, supporting) =
                (executive_weight.abs() / rows.len() as f32, chance(odds[row] * executive_weight.signum()));
            tally = [tally[0] + weight * supporting, tally[1] + weight * (1.0 - supporting)];
        }
        rows.iter().for_each(|&row| own[row] = tally);
        let total = totals.entry(key).or_default();
        *total = [total[0] + tally[0], total[1] + tally[1]];
    }
    let habit = |(question, own): (&'a Input, [f32; 2])| {
        let [supporting, opposed] = [0, 1].map(|side| totals[&key(question)][side] - own[side] + 0.7);
        if question.speaker.is_empty() {
            0.0
        } else {
            (supporting / opposed).ln().clamp(-STRONGEST_HABIT, STRONGEST_HABIT)
        }
    };
    questions.iter().copied().zip(own).map(habit).collect()
}
