//! Adds a stage to the models of `money` from labelled amounts.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use shingi_core::{Budget, BudgetItem, Meeting, Passage};
use shingi_discourse::Transcript;
use shingi_learn::linear::{Choice, Example, Ranker, Trainer, fit_temperature};
use shingi_learn::retrieval::{Term, counted};
use shingi_money::steps::{
    Commonness, FeatureGroup, LinkModel, RankedRow, Respeller, RoleModel, RoleStage, Scores, SpokenAmount, on_topic,
    own_money, role_features, summed_score,
};
use shingi_money::{Analyzer, MoneyModels, Role};

use super::listed::with_listed;

/// Claims are rarer in the labels at hand than in the official test set, where they are a third of the Diet's.
const CLAIM_WEIGHT: f32 = 1.5;
const DIET_CLAIM_WEIGHT: f32 = 4.0;
/// With fewer labels than this, a fitted temperature is mostly noise.
const FEWEST_TO_CALIBRATE: usize = 100;
const FOLDS: usize = 3;
/// Terms rarer than this share of all terms tell as much as any can.
const RARE: f32 = 1e-4;
/// A term with this share tells next to nothing.
const COMMON: f32 = 6e-3;
/// Names are short and formulaic, so a share among them counts for this much of one in speech.
const IN_NAMES: f32 = 0.2;
/// A government's minutes must have this many terms to show what is common.
const FEWEST_TERMS: usize = 3000;

/// One labelled string. Those of a meeting must follow each other.
#[derive(Clone, Debug)]
pub(crate) struct LabelledAmount<'a> {
    pub meeting: &'a Meeting,
    /// The string. One labelled [`Role::NotMoney`] is taken as a passage, and teaches only the ranking of rows.
    pub place: Passage,
    /// `None` when unknown.
    pub role: Option<Role>,
    /// Rows on its topic, as positions in `Budget::items`; empty when unknown.
    pub related: Vec<usize>,
    /// The rows that users should be shown, which may be none; `None` when unknown.
    pub strict: Option<Vec<usize>>,
}

/// The labels of one meeting, each with its position among the meeting's amounts.
struct LabelledMeeting<'a> {
    transcript: &'a Transcript<'a>,
    spoken: Vec<SpokenAmount<'a>>,
    labels: Vec<(&'a LabelledAmount<'a>, Option<usize>)>,
}

impl<'a> LabelledMeeting<'a> {
    fn new((transcript, labels): (&'a Transcript<'a>, &'a [LabelledAmount<'a>])) -> Self {
        let (spoken, positions) = with_listed(transcript, &labels.iter().map(|label| label.place).collect_vec());
        let labels = labels.iter().zip(positions);
        let labels = labels.map(|(label, at)| (label, at.filter(|_| label.role != Some(Role::NotMoney))));
        Self { transcript, spoken, labels: labels.collect() }
    }

    fn has_links(&self) -> bool {
        self.labels.iter().any(|(label, _)| !label.related.is_empty() || label.strict.is_some())
    }

    fn scores(&self, analyzer: &Analyzer) -> Vec<Scores> {
        analyzer.scores(self.transcript, &self.spoken)
    }
}

/// Learns from `labels` what `models` get wrong. A few labels change little, and many a lot.
pub(crate) fn refine(models: &mut MoneyModels, labels: &[LabelledAmount], budget: &Budget, without: &[FeatureGroup]) {
    let labels = labels.chunk_by(|a, b| std::ptr::eq(a.meeting, b.meeting)).collect_vec();
    let transcripts = labels.iter().map(|labels| Transcript::from(labels[0].meeting)).collect_vec();
    let meetings = transcripts.iter().zip(labels).map(LabelledMeeting::new).collect_vec();
    let is_first = models.links.rankers.is_empty();
    if is_first {
        models.links.commonness = commonness(transcripts.iter().map(Transcript::meeting), budget);
    }
    // Most budgets give only names, and a figure may be misquoted, so every link is also learnt those ways.
    let altered =
        |alter: fn(BudgetItem) -> BudgetItem| Budget { items: budget.items.iter().cloned().map(alter).collect() };
    let undescribed = altered(|item| BudgetItem { description: None, ..item });
    let unfigured = altered(|item| BudgetItem { yen: None, last_year: None, change: None, ..item });
    let linked = meetings.iter().filter(|meeting| meeting.has_links()).collect_vec();
    let choices = |models: &MoneyModels, of: &dyn Fn(&Analyzer, &LabelledMeeting) -> Vec<Choice>| {
        let analyzers = [budget, &undescribed, &unfigured].map(|budget| Analyzer::new(budget, models));
        analyzers.iter().cartesian_product(&linked).flat_map(|(analyzer, meeting)| of(analyzer, meeting)).collect_vec()
    };

    // A later stage has few labels, so it is held closer to what is already known.
    let (ranking_l2, gate_l2) = if is_first { (4.0, 2.0) } else { (10.0, 10.0) };
    let ranking = choices(models, &|analyzer, meeting| ranking_choices(analyzer, meeting, without));
    add_ranker(&mut models.links.rankers, &ranking, ranking_l2);
    let (examples, groups) = role_examples(&Analyzer::new(budget, models), &meetings, without);
    add_role_stage(&mut models.roles, &examples, &groups, !without.contains(&FeatureGroup::Neighbours));
    let showing = choices(models, &|analyzer, meeting| gate_choices(&models.links, analyzer, meeting, without));
    add_ranker(&mut models.links.gates, &showing, gate_l2);
}

/// Only what was learnt first. Of the built-in models, that is the part that has seen no official label.
pub(crate) fn first_stage(mut models: MoneyModels) -> MoneyModels {
    models.roles.stages.truncate(1);
    models.links.rankers.truncate(1);
    models.links.gates.truncate(1);
    models
}

/// Takes each term's median share over governments, so that no assembly's pet subject counts.
fn commonness<'a>(meetings: impl Iterator<Item = &'a Meeting>, budget: &Budget) -> Commonness {
    let words = Respeller::default();
    let shares = |terms: Vec<Term>| -> FxHashMap<Term, f32> {
        let total = terms.len().max(FEWEST_TERMS) as f32;
        counted(&terms).into_iter().map(|(term, count)| (term, (count - 1.0) / total)).collect()
    };
    let said = |meetings: Vec<&Meeting>| {
        meetings.iter().flat_map(|meeting| &meeting.speeches).flat_map(|speech| words.terms(&speech.text)).collect_vec()
    };
    let governments = meetings.into_group_map_by(|meeting| &meeting.government).into_values().map(said);
    let spoken = governments.filter(|terms| terms.len() >= FEWEST_TERMS).map(shares).collect_vec();
    let named = shares(budget.items.iter().flat_map(|item| words.terms(&item.name)).collect());
    let weigh = |&term: &Term| {
        let in_speech = spoken.iter().map(|shares| shares.get(&term).copied().unwrap_or(0.0));
        let median = in_speech.sorted_by(f32::total_cmp).nth(spoken.len() / 2).unwrap_or(0.0);
        let share = median.max(named.get(&term).map_or(0.0, |share| share * IN_NAMES));
        (share > RARE).then(|| (term, ((COMMON / share).ln() / (COMMON / RARE).ln()).max(0.05)))
    };
    Commonness(spoken.iter().chain([&named]).flat_map(FxHashMap::keys).sorted().dedup().filter_map(weigh).collect())
}

/// Adds a ranker that corrects `rankers` on `choices`.
fn add_ranker(rankers: &mut Vec<Ranker>, choices: &[Choice], l2: f32) {
    let earlier = |choice: &Choice| choice.candidates.iter().map(|features| summed_score(rankers, features)).collect();
    let earlier: Vec<Vec<f32>> = choices.iter().map(earlier).collect();
    if choices.iter().any(|choice| !choice.right.is_empty()) {
        rankers.push(Trainer { l2: l2.into(), min_count: 1, iterations: 100 }.ranker_over(choices, &earlier));
    }
}

/// Examples of one group are left out together to calibrate it.
fn add_role_stage(model: &mut RoleModel, examples: &[Example], groups: &[usize], with_neighbours: bool) {
    if examples.is_empty() {
        return;
    }
    let trainer = match model.stages.is_empty() {
        true => Trainer { l2: 1.0, min_count: 3, iterations: 60 },
        false => Trainer { l2: 4.0, min_count: 1, iterations: 60 },
    };
    let earlier: Vec<Vec<f32>> = examples.iter().map(|example| model.scores(&example.features)).collect();
    let fit = |kept: &[usize]| {
        let (examples, earlier): (Vec<_>, Vec<_>) =
            kept.iter().map(|&index| (examples[index].clone(), earlier[index].clone())).unzip();
        let classifier = trainer.classifier_over(&examples, Role::OF_MONEY.len(), &earlier);
        RoleStage { classifier, temperature: 1.0, cohesion: if with_neighbours { 0.25 } else { 0.0 } }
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
    model.stages.push(RoleStage { temperature: fit_temperature(&left_out), ..stage });
}

fn ranking_choices(analyzer: &Analyzer, meeting: &LabelledMeeting, without: &[FeatureGroup]) -> Vec<Choice> {
    let scores = meeting.scores(analyzer);
    let choice = |&(label, position): &(&LabelledAmount, Option<usize>)| {
        let right = label.related.iter().chain(label.strict.iter().flatten()).collect_vec();
        right.first()?;
        let rows =
            position.map_or_else(|| analyzer.rank(meeting.transcript, label.place), |at| scores[at].rows.clone());
        Some(Choice {
            right: rows.iter().positions(|row| right.contains(&&row.item)).collect(),
            candidates: rows.iter().map(|row| row.features(without)).collect(),
            weight: 1.0,
        })
    };
    meeting.labels.iter().filter_map(choice).collect()
}

fn role_examples(
    analyzer: &Analyzer,
    meetings: &[LabelledMeeting],
    without: &[FeatureGroup],
) -> (Vec<Example>, Vec<usize>) {
    let (mut examples, mut groups) = (Vec::new(), Vec::new());
    for (group, meeting) in meetings.iter().enumerate() {
        let scores = meeting.scores(analyzer);
        for &(label, position) in &meeting.labels {
            if let (Some(at), Some(class)) =
                (position, Role::OF_MONEY.iter().position(|&role| Some(role) == label.role))
            {
                let features = role_features(&meeting.spoken[at], scores[at].rows.first(), without);
                let weight = match (Role::OF_MONEY[class].is_claim(), label.meeting.government.is_national()) {
                    (true, true) => DIET_CLAIM_WEIGHT,
                    (true, false) => CLAIM_WEIGHT,
                    (false, _) => 1.0,
                };
                examples.push(Example { features, votes: vec![(class, weight)] });
                groups.push(group);
            }
        }
    }
    (examples, groups)
}

fn gate_choices(
    links: &LinkModel,
    analyzer: &Analyzer,
    meeting: &LabelledMeeting,
    without: &[FeatureGroup],
) -> Vec<Choice> {
    let scores = meeting.scores(analyzer);
    let mut choices = Vec::new();
    for &(label, position) in &meeting.labels {
        let (Some(at), Some(strict)) = (position, &label.strict) else { continue };
        let Scores { rows, roles } = &scores[at];
        let mut answer = |question, yes, weight| choices.push(Choice::yes_or_no(question, yes, weight));
        let is_related = |row: &RankedRow| strict.contains(&row.item) || label.related.contains(&row.item);
        let Some(best) = rows.first() else { continue };
        let topic = on_topic(rows, without);
        if strict.is_empty() && label.related.is_empty() && !links.gates.is_empty() {
            // "No link" does not say which question failed, so the blame is shared as the earlier stages see it.
            let money = own_money(&meeting.spoken[at], best, roles);
            let (is_topic, own) = (links.chance(&topic), links.chance(&money));
            let only_topic = is_topic * (1.0 - own) / (1.0 - is_topic * own).max(f32::EPSILON);
            answer(topic.clone(), true, only_topic);
            answer(money, false, only_topic);
            answer(topic, false, 1.0 - only_topic);
            continue;
        }
        answer(topic, is_related(best), 1.0);
        if let Some(row) = rows.iter().find(|row| is_related(row)) {
            answer(own_money(&meeting.spoken[at], row, roles), !strict.is_empty(), 1.0);
            // Had the budget lacked the right row, the next best should not have been shown.
            let others = rows.iter().filter(|row| !is_related(row)).copied().collect_vec();
            if !others.is_empty() {
                answer(on_topic(&others, without), false, 0.5);
            }
        }
    }
    choices
}

#[cfg(test)]
mod tests {
    use shingi_core::{Date, SpeakerRole, Speech};

    use super::*;

    #[test]
    fn a_correction_is_learnt_and_the_rest_is_kept() {
        let texts = ["桟橋の撤去は700万円です。", "令和7年度は、体育館の修繕に2,300万円を計上しております。"];
        let [corrected, other] = texts.map(|text| {
            let speeches = vec![Speech { role: SpeakerRole::Official, text: text.into(), ..Speech::default() }];
            Meeting { date: Date::new(2025, 3, 4).ok(), speeches, ..Meeting::default() }
        });
        let (budget, mut models) = (Budget::default(), MoneyModels::builtin());
        let before = Analyzer::new(&budget, &models).analyze(&corrected)[0];
        assert_ne!(before.role, Role::Past);
        let place = Passage { speech: 0, span: before.amount.span };
        let label =
            LabelledAmount { meeting: &corrected, place, role: Some(Role::Past), related: vec![], strict: None };
        refine(&mut models, &[label], &budget, &[]);
        let role = |meeting: &Meeting| Analyzer::new(&budget, &models).analyze(meeting)[0].role;
        assert_eq!([role(&corrected), role(&other)], [Role::Past, Role::Future]);
    }
}
