//! The role of an amount in its argument.

mod features;

use serde::{Deserialize, Serialize};
use shingi_core::SpeakerRole;
use shingi_learn::Features;
use shingi_learn::linear::{Classifier, Example, Trainer, fit_temperature, softmax};
use shingi_learn::model_file::Model;
use shingi_learn::probe;

pub(crate) use features::features;

use crate::Role;
use crate::link::{Book, LinkModel};
use crate::survey::{Site, survey};

/// The roles that money can have. Whether a string is money is the parser's to say.
pub(crate) const CLASSES: [Role; 6] =
    [Role::Past, Role::Future, Role::Example, Role::Opinion, Role::Claim, Role::Other];
/// With fewer labels than this, a fitted temperature is mostly noise.
const FEWEST_TO_CALIBRATE: usize = 100;
const FOLDS: usize = 3;

/// Logistic regressions, each trained on what those before it get wrong.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RoleModel {
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    classifier: Classifier,
    /// Calibrates the sum of this stage and those before it.
    temperature: f32,
    /// How far an amount's role follows those of its neighbours.
    cohesion: f32,
}

impl Model for RoleModel {
    const KIND: &'static str = "roles";
    const TRAINED_BY: &'static str = "bam";

    fn probe(&self) -> Vec<f32> {
        let (meeting, budget, links) = (probe::meeting(), probe::budget(), LinkModel::default());
        let (book, sites) =
            (Book::new(&budget, (0..budget.items.len()).collect(), &links.commonness), survey(&meeting));
        let with_rows = sites.iter().zip(links.rank(&book, &sites));
        with_rows.flat_map(|(site, rows)| self.scores(&features(site, rows.first(), &[]))).collect()
    }
}

impl RoleModel {
    fn scores(&self, features: &Features) -> Vec<f32> {
        let mut scores = vec![0.0; CLASSES.len()];
        self.stages.iter().for_each(|stage| stage.add_to(&mut scores, features));
        scores
    }

    /// The probability of each of [`CLASSES`] for the `sites` of one meeting.
    pub fn probabilities(&self, sites: &[Site], features: impl Iterator<Item = Features>) -> Vec<Vec<f32>> {
        let alone: Vec<Vec<f32>> = features.map(|features| self.scores(&features)).collect();
        let cohesion = self.stages.last().map_or(0.0, |stage| stage.cohesion);
        let blend = |index: usize| {
            let (mut scores, mut total) = (alone[index].clone(), 1.0);
            for other in (index.saturating_sub(3)..sites.len().min(index + 4)).filter(|&other| other != index) {
                let weight = cohesion * closeness(&sites[index], &sites[other]);
                scores.iter_mut().zip(&alone[other]).for_each(|(score, theirs)| *score += weight * theirs);
                total += weight;
            }
            let lean = total * claim_odds(&sites[index]).ln();
            scores.iter_mut().zip(CLASSES).filter(|(_, role)| role.is_claim()).for_each(|(score, _)| *score += lean);
            softmax(&scores, total)
        };
        (0..sites.len()).map(blend).collect()
    }

    /// Adds a stage. Examples of one group are left out together to calibrate it.
    pub fn refine(&mut self, examples: &[Example], groups: &[usize], with_neighbours: bool) {
        if examples.is_empty() {
            return;
        }
        let trainer = match self.stages.is_empty() {
            true => Trainer { l2: 1.0, min_count: 3, iterations: 60 },
            false => Trainer { l2: 4.0, min_count: 1, iterations: 60 },
        };
        let earlier: Vec<Vec<f32>> = examples.iter().map(|example| self.scores(&example.features)).collect();
        let fit = |kept: &[usize]| {
            let (examples, earlier): (Vec<_>, Vec<_>) =
                kept.iter().map(|&index| (examples[index].clone(), earlier[index].clone())).unzip();
            let classifier = trainer.classifier_over(&examples, CLASSES.len(), &earlier);
            Stage { classifier, temperature: 1.0, cohesion: if with_neighbours { 0.25 } else { 0.0 } }
        };
        let mut left_out = Vec::new();
        for fold in (0..FOLDS).filter(|_| examples.len() >= FEWEST_TO_CALIBRATE) {
            let (tested, kept): (Vec<usize>, Vec<usize>) =
                (0..examples.len()).partition(|&index| groups[index] % FOLDS == fold);
            if !tested.is_empty() && !kept.is_empty() {
                let stage = fit(&kept);
                left_out.extend(tested.into_iter().map(|index| {
                    let mut scores = earlier[index].clone();
                    stage.add_to(&mut scores, &examples[index].features);
                    (scores, examples[index].votes[0].0)
                }));
            }
        }
        let stage = fit(&(0..examples.len()).collect::<Vec<_>>());
        self.stages.push(Stage { temperature: fit_temperature(&left_out), ..stage });
    }
}

impl Stage {
    fn add_to(&self, scores: &mut [f32], features: &Features) {
        let own = self.classifier.scores(features);
        scores.iter_mut().zip(own).for_each(|(score, own)| *score = (*score + own) / self.temperature);
    }
}

/// The factor on the odds of a claim. Training fits the few claims too closely to expect enough of
/// them in new speeches, and the official labels at hand have none from the Diet, where a third
/// of all amounts are claims. Officials make almost none.
fn claim_odds(site: &Site) -> f32 {
    match site.said().role {
        SpeakerRole::Member if site.meeting.government.is_national() => 3.0,
        SpeakerRole::Member => 2.0,
        _ => 1.0,
    }
}

/// Amounts in one sentence mostly share a role, and those in nearby sentences often do,
/// unless the amount has a year of its own.
fn closeness(site: &Site, other: &Site) -> f32 {
    match site.amount.span.start.abs_diff(other.amount.span.start) {
        _ if site.speech != other.speech => 0.0,
        _ if site.is_dated() => 0.0,
        _ if site.sentence == other.sentence => 1.0,
        ..600 => 0.5,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_model_fits_these_features() {
        let model: RoleModel = shingi_learn::model_file::load("models".as_ref()).unwrap();
        assert!(model.probe().iter().any(|&score| score != 0.0));
    }
}
