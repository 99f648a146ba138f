//! The trained part of roles.

use serde::{Deserialize, Serialize};
use shingi_core::SpeakerRole;
use shingi_core::amount::amounts;
use shingi_learn::linear::{Classifier, softmax};
use shingi_learn::model_file::Model;
use shingi_learn::{Features, probe};

use super::features::role_features;
use crate::link::model::LinkModel;
use crate::mention::Role;
use crate::spoken::SpokenAmount;

/// How many amounts on each side, and within how many sentences, an amount's role may follow.
const NEIGHBOURS: usize = 3;
const NEAR_SENTENCES: usize = 2;
/// How much an amount of a nearby sentence counts beside one of the same.
const NEARBY: f32 = 0.5;

/// Logistic regressions, each trained on what those before it get wrong.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RoleModel {
    /// In the order of training.
    pub stages: Vec<RoleStage>,
}

/// One of those regressions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoleStage {
    /// Scores each of [`Role::OF_MONEY`].
    pub classifier: Classifier,
    /// Calibrates the sum of this stage and those before it.
    pub temperature: f32,
    /// How far an amount's role follows those of its neighbours.
    pub cohesion: f32,
}

impl Model for RoleModel {
    const KIND: &'static str = "roles";
    const TRAINED_BY: &'static str = "bam";

    fn probe(&self) -> Vec<f32> {
        let meeting = probe::meeting();
        let transcript = (&meeting).into();
        let spoken = SpokenAmount::all(&transcript, |_, text| amounts(text));
        let with_rows = spoken.iter().zip(LinkModel::default().rank_in_probe(&spoken));
        with_rows.flat_map(|(it, rows)| self.scores(&role_features(it, rows.first(), &[]))).collect()
    }
}

impl RoleModel {
    /// The log-odds of each of [`Role::OF_MONEY`] for one amount alone.
    pub fn scores(&self, features: &Features) -> Vec<f32> {
        let mut scores = vec![0.0; Role::OF_MONEY.len()];
        self.stages.iter().for_each(|stage| stage.add_to(&mut scores, features));
        scores
    }

    /// The probability of each of [`Role::OF_MONEY`] for the amounts of one meeting.
    pub(crate) fn probabilities(
        &self,
        spoken: &[SpokenAmount],
        features: impl Iterator<Item = Features>,
    ) -> Vec<Vec<f32>> {
        let alone: Vec<Vec<f32>> = features.map(|features| self.scores(&features)).collect();
        let cohesion = self.stages.last().map_or(0.0, |stage| stage.cohesion);
        let blend = |index: usize| {
            let (mut scores, mut total) = (alone[index].clone(), 1.0);
            for other in (index.saturating_sub(NEIGHBOURS)..spoken.len().min(index + NEIGHBOURS + 1))
                .filter(|&other| other != index)
            {
                let weight = cohesion * closeness(&spoken[index], &spoken[other]);
                scores.iter_mut().zip(&alone[other]).for_each(|(score, theirs)| *score += weight * theirs);
                total += weight;
            }
            let lean = total * claim_odds(&spoken[index]).ln();
            scores
                .iter_mut()
                .zip(Role::OF_MONEY)
                .filter(|(_, role)| role.is_claim())
                .for_each(|(score, _)| *score += lean);
            softmax(&scores, total)
        };
        (0..spoken.len()).map(blend).collect()
    }
}

impl RoleStage {
    /// Corrects the `scores` of the stages before it.
    pub fn add_to(&self, scores: &mut [f32], features: &Features) {
        let own = self.classifier.scores(features);
        scores.iter_mut().zip(own).for_each(|(score, own)| *score = (*score + own) / self.temperature);
    }
}

/// The factor on the odds of a claim. Training fits the few claims too closely to expect enough of
/// them in new speeches, and the official labels at hand have none from the Diet, where a third
/// of all amounts are claims. Officials make almost none.
fn claim_odds(spoken: &SpokenAmount) -> f32 {
    match spoken.said().role {
        SpeakerRole::Member if spoken.meeting.government.is_national() => 3.0,
        SpeakerRole::Member => 2.0,
        _ => 1.0,
    }
}

/// Amounts in one sentence mostly share a role, and those in nearby sentences often do,
/// unless the amount has a fiscal year of its own.
fn closeness(spoken: &SpokenAmount, other: &SpokenAmount) -> f32 {
    let is_dated = spoken.before(30).rsplit('円').next().is_some_and(|phrase| phrase.contains("年度"));
    match spoken.sentence.index().abs_diff(other.sentence.index()) {
        _ if spoken.speech != other.speech || is_dated => 0.0,
        0 => 1.0,
        1..=NEAR_SENTENCES => NEARBY,
        _ => 0.0,
    }
}
