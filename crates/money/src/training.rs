//! Adds a stage to the models from labelled amounts.

use std::str::FromStr;

use itertools::Itertools;
use shingi_core::{Budget, BudgetItem, Meeting};
use shingi_dialogue::Passage;
use shingi_learn::linear::{Choice, Example};

use crate::analyzer::Reading;
use crate::link::{self, Candidate, Commonness, gate};
use crate::role::{self, CLASSES};
use crate::survey::{Site, survey_listed};
use crate::{Analyzer, Models, Role};

/// Claims are rarer in the labels at hand than in the official test set, where they are a third of the Diet's.
const CLAIM_WEIGHT: f32 = 1.5;
const DIET_CLAIM_WEIGHT: f32 = 4.0;

/// One labelled string. The lessons of a meeting must follow each other.
#[derive(Clone, Debug)]
pub struct Lesson<'a> {
    /// Where it was said.
    pub meeting: &'a Meeting,
    /// The string. One labelled [`Role::NotMoney`] is taken as a passage, and teaches only the ranking of rows.
    pub place: Passage,
    /// Its role; `None` when unknown.
    pub role: Option<Role>,
    /// Rows on its topic, as positions in `Budget::items`; empty when unknown.
    pub related: Vec<usize>,
    /// The rows that users should be shown, which may be none; `None` when unknown.
    pub strict: Option<Vec<usize>>,
}

/// A group of features that training can leave out, to measure what it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ingredient {
    /// The tense and modality of the amount's clause and of those that govern it.
    Clause,
    /// Families of telling words.
    Cues,
    /// The year named, against the budget year.
    Year,
    /// The speaker's role and the kind of speech.
    Speaker,
    /// The amount's size, precision and per-unit wording.
    Size,
    /// The amounts around it.
    Neighbours,
    /// How the amount compares with a row's figures.
    Figure,
    /// A row's description, categories and department.
    Description,
    /// The topic carried from earlier sentences and from the question.
    Topic,
}

impl FromStr for Ingredient {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        use Ingredient::*;
        let all = [Clause, Cues, Year, Speaker, Size, Neighbours, Figure, Description, Topic];
        let known = all.into_iter().find(|known| format!("{known:?}").eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| format!("there is no group of features `{name}`"))
    }
}

/// The lessons of one meeting, each with its position among the meeting's amounts.
struct Course<'a> {
    meeting: &'a Meeting,
    sites: Vec<Site<'a>>,
    lessons: Vec<(&'a Lesson<'a>, Option<usize>)>,
}

impl<'a> Course<'a> {
    fn new(lessons: &'a [Lesson<'a>]) -> Self {
        let meeting = lessons[0].meeting;
        let (sites, positions) = survey_listed(meeting, &lessons.iter().map(|lesson| lesson.place).collect_vec());
        let place =
            |(lesson, at): (&'a Lesson, Option<usize>)| (lesson, at.filter(|_| lesson.role != Some(Role::NotMoney)));
        Self { meeting, sites, lessons: lessons.iter().zip(positions).map(place).collect() }
    }

    fn has_links(&self) -> bool {
        self.lessons.iter().any(|(lesson, _)| !lesson.related.is_empty() || lesson.strict.is_some())
    }
}

impl Models {
    /// Learns from `lessons` what these models get wrong. A few lessons change little, and many a lot.
    pub fn refine(&mut self, lessons: &[Lesson], budget: &Budget, without: &[Ingredient]) {
        let courses = lessons.chunk_by(|a, b| std::ptr::eq(a.meeting, b.meeting)).map(Course::new).collect_vec();
        let is_first = self.links.rankers.is_empty();
        if is_first {
            self.links.commonness = Commonness::learn(courses.iter().map(|course| course.meeting), budget);
        }
        // Most budgets give only names, and a figure may be misquoted, so every link is also learnt those ways.
        let altered =
            |alter: fn(BudgetItem) -> BudgetItem| Budget { items: budget.items.iter().cloned().map(alter).collect() };
        let undescribed = altered(|item| BudgetItem { description: None, ..item });
        let unfigured = altered(|item| BudgetItem { yen: None, last_year: None, change: None, ..item });
        let budgets = [budget, &undescribed, &unfigured];
        let linked = courses.iter().filter(|course| course.has_links()).collect_vec();
        let choices = |models: &Self, of: fn(&Analyzer, &Course, &[Ingredient]) -> Vec<Choice>| {
            let analyzers = budgets.map(|budget| Analyzer::new(budget, models));
            let pairs = analyzers.iter().cartesian_product(&linked);
            pairs.flat_map(|(analyzer, course)| of(analyzer, course, without)).collect_vec()
        };

        // A later stage has few labels, so it is held closer to what is already known.
        let (ranking_l2, gate_l2) = if is_first { (4.0, 2.0) } else { (10.0, 10.0) };
        let ranking = choices(self, ranking_choices);
        link::refine(&mut self.links.rankers, &ranking, ranking_l2);
        let (examples, groups) = role_examples(&Analyzer::new(budget, self), &courses, without);
        self.roles.refine(&examples, &groups, !without.contains(&Ingredient::Neighbours));
        let showing = choices(self, gate_choices);
        link::refine(&mut self.links.gates, &showing, gate_l2);
    }
}

fn ranking_choices(analyzer: &Analyzer, course: &Course, without: &[Ingredient]) -> Vec<Choice> {
    let rows = analyzer.rows(course.meeting, &course.sites);
    let choice = |&(lesson, position): &(&Lesson, Option<usize>)| {
        let right = lesson.related.iter().chain(lesson.strict.iter().flatten()).collect_vec();
        right.first()?;
        let rows = position.map_or_else(|| analyzer.passage_rows(course.meeting, lesson.place), |at| rows[at].clone());
        Some(Choice {
            right: rows.iter().positions(|row| right.contains(&&row.item)).collect(),
            candidates: rows.iter().map(|row| row.features(without)).collect(),
            weight: 1.0,
        })
    };
    course.lessons.iter().filter_map(choice).collect()
}

fn role_examples(analyzer: &Analyzer, courses: &[Course], without: &[Ingredient]) -> (Vec<Example>, Vec<usize>) {
    let (mut examples, mut groups) = (Vec::new(), Vec::new());
    for (group, course) in courses.iter().enumerate() {
        let rows = analyzer.rows(course.meeting, &course.sites);
        for &(lesson, position) in &course.lessons {
            if let (Some(at), Some(class)) = (position, CLASSES.iter().position(|&role| Some(role) == lesson.role)) {
                let features = role::features(&course.sites[at], rows[at].first(), without);
                let weight = match (CLASSES[class].is_claim(), course.meeting.government.is_national()) {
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

fn gate_choices(analyzer: &Analyzer, course: &Course, without: &[Ingredient]) -> Vec<Choice> {
    let readings = analyzer.read(course.meeting, &course.sites);
    let mut choices = Vec::new();
    for &(lesson, position) in &course.lessons {
        let (Some(at), Some(strict)) = (position, &lesson.strict) else { continue };
        let Reading { rows, roles } = &readings[at];
        let mut answer = |question, yes, weight| choices.push(Choice::yes_or_no(question, yes, weight));
        let is_related = |row: &Candidate| strict.contains(&row.item) || lesson.related.contains(&row.item);
        let Some(best) = rows.first() else { continue };
        let (topic, links) = (gate::on_topic(rows, without), &analyzer.models.links);
        if strict.is_empty() && lesson.related.is_empty() && !links.gates.is_empty() {
            // "No link" does not say which question failed, so the blame is shared as the earlier stages see it.
            let money = gate::own_money(&course.sites[at], best, roles);
            let (on_topic, own) = (links.chance(&topic), links.chance(&money));
            let only_topic = on_topic * (1.0 - own) / (1.0 - on_topic * own).max(f32::EPSILON);
            answer(topic.clone(), true, only_topic);
            answer(money, false, only_topic);
            answer(topic, false, 1.0 - only_topic);
            continue;
        }
        answer(topic, is_related(best), 1.0);
        if let Some(row) = rows.iter().find(|row| is_related(row)) {
            answer(gate::own_money(&course.sites[at], row, roles), !strict.is_empty(), 1.0);
            // Had the budget lacked the right row, the next best should not have been shown.
            let others = rows.iter().filter(|row| !is_related(row)).copied().collect_vec();
            if !others.is_empty() {
                answer(gate::on_topic(&others, without), false, 0.5);
            }
        }
    }
    choices
}
