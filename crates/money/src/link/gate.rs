//! The two questions that decide whether a link is shown. Both must be answered yes: however plain
//! the topic, the damage that deer do is not the budget for trapping them.

use shingi_core::BudgetSide;
use shingi_core::text::{fold, head, tail};
use shingi_learn::Features;
use shingi_learn::linear::softmax;

use super::row_match::RankedRow;
use crate::cues::cues;
use crate::groups::FeatureGroup;
use crate::mention::{Agreement, Role};
use crate::spoken::SpokenAmount;

/// Is the first of `ranked`, which must not be empty, what the speaker is talking about?
pub fn on_topic(ranked: &[RankedRow], without: &[FeatureGroup]) -> Features {
    let mut features = ranked[0].features(without);
    features.number("topic bias", 3.0);
    let scores: Vec<f32> = ranked.iter().map(|candidate| candidate.score).collect();
    if !without.contains(&FeatureGroup::Topic) {
        features.number("carried", 6.0 * ranked[0].found.carried());
    }
    features.number("rival", 2.0 * ranked[0].found.rival());
    features.number("share", 3.0 * softmax(&scores, 1.0)[0]);
    features
}

/// If so, is the amount that row's money, rather than a total, a statistic or a price?
pub fn own_money(spoken: &SpokenAmount, row: &RankedRow, roles: &[f32]) -> Features {
    let mut features = Features::new();
    features.number("money bias", 2.0);
    if row.found.agreement != Agreement::OtherFigure {
        features.number("its figure", 2.0 + 2.0 * row.found.surprise);
    }
    let example = Role::OF_MONEY.iter().zip(roles).find(|(role, _)| **role == Role::Example);
    features.number("example", example.map_or(0.0, |(_, chance)| 2.0 * chance));
    features.number("exceeds", 2.0 * row.found.ratio.unwrap_or(0.0).clamp(0.0, 3.0));
    features.number("tiny", 1.5 * (-2.0 - row.found.ratio.unwrap_or(0.0)).clamp(0.0, 1.5));
    let (before, after) = (fold(spoken.before(60)), fold(spoken.after(20)));
    let phrase = [tail(before.rsplit('円').next().unwrap_or_default(), 16), head(&after, 8)].join("。");
    let group = if row.found.side == BudgetSide::Revenue { "revenue phrase" } else { "phrase" };
    cues(&phrase).for_each(|cue| features.add_weighted(group, cue, 1.5));
    cues(spoken.measured()).for_each(|cue| features.add_weighted(group, cue, 0.75));
    cues(&[before, after].join("。")).for_each(|cue| features.add_weighted("sentence", cue, 0.75));
    features
}
