//! What other speeches say of one: its place in the debate, and how its speaker usually stands.
//! Only the model's own estimates are used, never labels.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::focus::Focus;
use super::{Origin, Question, probability};

/// Debate opens with a speaker against the executive, and tends to close with one in favour.
const ORDER: f32 = 1.0;
const CAREER: f32 = 0.8;
const SITTING: f32 = 0.4;
/// No habit outweighs clear words.
const STRONGEST_HABIT: f32 = 2.5;
const ROUNDS: usize = 2;

/// The log-odds from wording alone, revised.
pub(super) fn revise(questions: &[Question], focuses: &[Focus], wording: &[f32]) -> Vec<f32> {
    let own: Vec<f32> = wording.iter().zip(order(questions, focuses)).map(|(wording, order)| wording + order).collect();
    let mut odds = own.clone();
    for _ in 0..ROUNDS {
        let career = habits(questions, focuses, &odds, |question| (question.assembly, name(question.speaker)));
        let sitting =
            habits(questions, focuses, &odds, |question| (question.assembly, question.meeting, name(question.speaker)));
        for (index, odds) in odds.iter_mut().enumerate() {
            // A sentence with both sides in it already says that the speaker departs from habit.
            let trust = if focuses[index].contrast.is_some() { 0.2 } else { 1.0 };
            *odds = own[index] + trust * loyalty(&focuses[index]) * (CAREER * career[index] + SITTING * sitting[index]);
        }
    }
    odds
}

/// How far being for this bill means siding with the executive.
fn loyalty(focus: &Focus) -> f32 {
    match focus.origin {
        Origin::Executive => 1.0,
        Origin::Members => 0.0,
        Origin::Appeal => -0.8,
    }
}

/// Seat numbers change, so `6番（甲野一郎君）` is known by the name.
fn name(speaker: &str) -> &str {
    speaker.rsplit(['（', '(']).next().unwrap_or(speaker)
}

fn order(questions: &[Question], focuses: &[Focus]) -> Vec<f32> {
    let mut odds = vec![0.0; questions.len()];
    // Only unbroken runs of one meeting count, so a shuffled file shows no order.
    for (_, sitting) in &(0..questions.len()).chunk_by(|&index| (questions[index].assembly, questions[index].meeting)) {
        for debate in sitting.into_group_map_by(|&index| &focuses[index].bill).into_values() {
            if let [first, .., last] = debate[..]
                && questions[first].speaker != questions[last].speaker
            {
                odds[first] = -ORDER * loyalty(&focuses[first]);
                odds[last] = ORDER * loyalty(&focuses[last]);
            }
        }
    }
    odds
}

/// For each question, the log-odds that the other speeches with its `key` side with the executive.
fn habits<'a, Key: Eq + Hash>(
    questions: &[Question<'a>],
    focuses: &[Focus],
    odds: &[f32],
    key: impl Fn(&Question<'a>) -> Key,
) -> Vec<f32> {
    let speeches = (0..questions.len()).into_group_map_by(|&index| (key(&questions[index]), questions[index].speech));
    let mut own = vec![[0.0; 2]; questions.len()];
    let mut totals: FxHashMap<Key, [f32; 2]> = FxHashMap::default();
    // A speech on many bills counts once.
    for ((key, _), rows) in speeches.into_iter().sorted_by_key(|(_, rows)| rows[0]) {
        let mut tally = [0.0; 2];
        for &row in &rows {
            let loyalty = loyalty(&focuses[row]);
            let (weight, loyal) = (loyalty.abs() / rows.len() as f32, probability(odds[row] * loyalty.signum()));
            tally = [tally[0] + weight * loyal, tally[1] + weight * (1.0 - loyal)];
        }
        rows.iter().for_each(|&row| own[row] = tally);
        let total = totals.entry(key).or_default();
        *total = [total[0] + tally[0], total[1] + tally[1]];
    }
    let habit = |(question, own): (&Question<'a>, [f32; 2])| {
        let [loyal, opposed] = [0, 1].map(|side| totals[&key(question)][side] - own[side] + 0.7);
        if question.speaker.is_empty() { 0.0 } else { (loyal / opposed).ln().clamp(-STRONGEST_HABIT, STRONGEST_HABIT) }
    };
    questions.iter().zip(own).map(habit).collect()
}
