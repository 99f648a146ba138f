//! The official figures, with breakdowns.

use itertools::Itertools;
use shingi_learn::metrics::Confusion;
use shingi_money::Role;

use super::Bam;
use crate::{Answered, Figure, Item, Score, Table, TaskError};

#[derive(Clone, Copy)]
struct Outcome {
    gold: Role,
    predicted: Role,
    /// Whether the first link is right, where there is a gold link.
    link: Option<bool>,
}

impl Outcome {
    fn role(self) -> bool {
        self.gold == self.predicted
    }

    fn joint(self) -> Option<bool> {
        self.link.map(|link| link && self.role())
    }
}

/// An amount whose gold has no role counts only among the shown links.
pub(super) fn score(all: &[Answered<Bam>]) -> Result<Score, TaskError> {
    let (mut answers, mut outcomes) = (Vec::new(), Vec::new());
    for &answer @ (item, gold, predicted) in all {
        let Some(role) = gold.role else { continue };
        let unanswered = || TaskError::Usage(format!("the run has no argumentClass for item {}", item.id));
        answers.push(answer);
        outcomes.push(Outcome {
            gold: role,
            predicted: predicted.role.ok_or_else(unanswered)?,
            link: (!gold.links.is_empty()).then(|| predicted.links.first().is_some_and(|id| gold.links.contains(id))),
        });
    }
    let government = |item: &Item<Bam>| item.input.meeting.government.name.clone().unwrap_or_default();
    let confusion =
        Confusion::new(Role::ALL.len(), outcomes.iter().map(|it| (it.gold as usize, it.predicted as usize)));
    let claim_f1 = |outcomes: &[Outcome]| {
        let pairs = outcomes.iter().map(|it| (usize::from(it.gold.is_claim()), usize::from(it.predicted.is_claim())));
        Confusion::new(2, pairs).class(1).f1()
    };
    let mut score = Score {
        figures: vec![
            Figure::mean("score (role and link)", outcomes.iter().filter_map(|it| it.joint())),
            Figure::mean("role accuracy", outcomes.iter().map(|it| it.role())),
            Figure::mean("link accuracy", outcomes.iter().filter_map(|it| it.link)),
            Figure::mean("three-class accuracy", outcomes.iter().map(|it| coarse(it.gold) == coarse(it.predicted))),
            Figure::of("claim F1", &outcomes, claim_f1),
        ],
        tables: vec![
            Table::confusion("Roles", &Role::ALL.map(Role::name), &confusion),
            breakdown("government", answers.iter().map(|(item, ..)| government(item)), &outcomes),
            breakdown("meeting", answers.iter().map(|(item, ..)| item.group.clone()), &outcomes),
        ],
        notes: Vec::new(),
    };
    score.figures.extend(shown_links(all));
    Ok(score)
}

/// The precision and recall of the links that users are shown, where both files have `strictID`.
fn shown_links(answers: &[Answered<Bam>]) -> Vec<Figure> {
    let pairs = answers.iter().filter_map(|(_, gold, predicted)| gold.strict.as_ref().zip(predicted.strict.as_ref()));
    let is_right = |(gold, shown): (&Vec<String>, &Vec<String>)| shown.first().is_some_and(|id| gold.contains(id));
    let figures = [
        Figure::mean("shown link precision", pairs.clone().filter(|(_, shown)| !shown.is_empty()).map(is_right)),
        Figure::mean("shown link recall", pairs.filter(|(gold, _)| !gold.is_empty()).map(is_right)),
    ];
    figures.into_iter().filter(|figure| figure.count > 0).collect()
}

/// Premise, claim or neither.
fn coarse(role: Role) -> (bool, bool) {
    (role.is_claim(), matches!(role, Role::NotMoney | Role::Other))
}

fn breakdown(by: &str, keys: impl Iterator<Item = String>, outcomes: &[Outcome]) -> Table {
    let row = |(key, outcomes): (String, Vec<&Outcome>)| {
        let count = |measure: fn(Outcome) -> Option<bool>| {
            let results = outcomes.iter().filter_map(|it| measure(**it)).collect_vec();
            format!("{}/{}", results.iter().filter(|&&right| right).count(), results.len())
        };
        vec![key, count(|it| Some(it.role())), count(|it| it.link), count(Outcome::joint)]
    };
    let rows = keys.zip(outcomes).into_group_map().into_iter().map(row).sorted();
    Table::new(format!("Right answers by {by}"), &[by, "role", "link", "both"], rows)
}
