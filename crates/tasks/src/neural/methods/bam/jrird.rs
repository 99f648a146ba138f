//! JRIRD: one BERT for roles, and one for links.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, head, tail};
use shingi_core::{Budget, BudgetItem, Span};
use shingi_learn::model_file::Model;
use shingi_learn::retrieval::{Index, Weighting, terms};
use shingi_money::Role;
use shingi_neural::models::EncoderClassifier;
use shingi_neural::{MASK, NeuralExample, Text, tell};

use super::{located, occurrences, rows_for, surroundings};
use crate::bam::{Bam, Input, Label};
use crate::neural::catalogue::{CANDIDATES, INPUT, JRIRD, LINKS};
use crate::neural::methods::{Flags, JAPANESE_BERT, one_of, yes_or_no};
use crate::{About, Method, Options, TaskError, Training};

/// For each linked sentence, this many wrong rows that look most like it, and as many at random.
const NEGATIVES: usize = 3;
/// The characters of a row's description that BERT is shown.
const DESCRIPTION: usize = 200;

pub(in crate::neural) struct Jrird;

/// How an amount is shown to BERT.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Variant {
    masked: bool,
    /// Sentences on either side.
    around: usize,
}

const VARIANTS: [(&str, Variant); 3] = [
    ("marked", Variant { masked: false, around: 1 }),
    ("masked", Variant { masked: true, around: 1 }),
    ("long", Variant { masked: true, around: 2 }),
];

#[derive(Serialize, Deserialize)]
struct Recipe {
    variant: Variant,
    tokens: usize,
    links: bool,
}

impl Model for Recipe {
    const KIND: &'static str = "bam-jrird";
}

impl Recipe {
    fn marked(&self, text: &str, amount: Span) -> Text {
        let whole = surroundings(text, amount, self.variant.around);
        let (before, after) = (fold(&text[whole.start..amount.start]), fold(&text[amount.end..whole.end]));
        let shown = if self.variant.masked { MASK.to_owned() } else { fold(amount.slice(text)) };
        // No token is shorter than a character, so the amount outlasts the cut to `tokens`.
        Text::single(format!("{}【{shown}】{after}", tail(&before, self.tokens / 3 * 2)))
    }
}

impl Method<Bam> for Jrird {
    fn about(&self) -> About {
        JRIRD
    }

    fn train(&self, training: &Training<Bam>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(JRIRD, training.options);
        let (tuning, schedule) = (flags.fine_tuning(JAPANESE_BERT)?, flags.schedule()?);
        let pairs = if flags.get(&LINKS)? { link_examples(training) } else { Vec::new() };
        let recipe =
            Recipe { variant: flags.choose(&INPUT, &VARIANTS)?, tokens: tuning.tokens, links: !pairs.is_empty() };
        if flags.get(&LINKS)? && !recipe.links {
            tell("warning: no amount is linked to a row of --budget, so this model will give roles only");
        }
        let examples = training.roles().into_iter().map(|(input, role)| {
            let (text, span) = located(input);
            let target = one_of(Role::ALL.len(), role as usize);
            NeuralExample { group: sentence(input), input: recipe.marked(text, span), target }
        });
        EncoderClassifier::train(&tuning, &examples.collect_vec(), &schedule, &folder.join("roles"))?;
        if recipe.links {
            EncoderClassifier::train(&tuning, &pairs, &schedule, &folder.join("links"))?;
        }
        flags.save(folder, &recipe)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        budget: &Budget,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let flags = Flags::new(JRIRD, options);
        let (folder, recipe) = flags.load::<Recipe>(folder)?;
        let shown =
            |input: &&Input| occurrences(input).iter().map(|&span| recipe.marked(located(input).0, span)).collect();
        let roles = EncoderClassifier::load(&folder.join("roles"), flags.device()?)?;
        let roles = ask(&roles, &inputs.iter().map(shown).collect_vec())?.into_iter().map(|answers| vote(&answers));
        let links = if recipe.links && flags.get(&LINKS)? {
            link(
                inputs,
                budget,
                &EncoderClassifier::load(&folder.join("links"), flags.device()?)?,
                flags.get(&CANDIDATES)?,
            )?
        } else {
            vec![None; inputs.len()]
        };
        Ok(roles.zip(links).map(|(role, link)| Label::new(Role::ALL[role], Vec::from_iter(link))).collect())
    }
}

/// The class probabilities of each text of each group. A text that recurs is classified once.
fn ask(classifier: &EncoderClassifier, groups: &[Vec<Text>]) -> Result<Vec<Vec<Vec<f32>>>, TaskError> {
    let texts = groups.iter().flatten().unique().cloned().collect_vec();
    let answers: HashMap<_, _> = texts.iter().zip(classifier.predict(&texts)?).collect();
    Ok(groups.iter().map(|group| group.iter().map(|text| answers[text].clone()).collect()).collect())
}

/// The class that most occurrences get. A tie goes to the earliest, which is the amount's own.
fn vote(answers: &[Vec<f32>]) -> usize {
    let votes =
        answers.iter().filter_map(|answer| answer.iter().copied().position_max_by(f32::total_cmp)).collect_vec();
    let counts = votes.iter().counts();
    votes.iter().copied().min_by_key(|class| std::cmp::Reverse(counts[class])).unwrap_or(0)
}

fn sentence(input: &Input) -> String {
    let (text, span) = located(input);
    fold(surroundings(text, span, 0).slice(text))
}

fn described(row: &BudgetItem) -> String {
    fold(&format!("{}。{}", row.name, head(row.description.as_deref().unwrap_or_default(), DESCRIPTION)))
}

/// The rows that each amount may be of, the most like its sentence first.
fn ranked_rows<'a>(inputs: &[&Input], budget: &'a Budget) -> Vec<Vec<&'a BudgetItem>> {
    let mut ranked = Vec::new();
    for meeting in inputs.chunk_by(|a, b| Arc::ptr_eq(&a.meeting, &b.meeting)) {
        let rows = rows_for(meeting[0], budget);
        let index = Index::new(rows.iter().map(|row| terms(&described(row))), Weighting::Cosine);
        for input in meeting {
            let scored = rows.iter().zip(index.scores(&terms(&sentence(input))));
            ranked.push(scored.sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|(row, _)| *row).collect());
        }
    }
    ranked
}

fn link_examples(training: &Training<Bam>) -> Vec<NeuralExample<Text, Vec<f32>>> {
    let linked = training.examples.iter().filter(|(_, label)| !label.links.is_empty());
    let (inputs, labels): (Vec<&Input>, Vec<&Label>) = linked.map(|&(item, label)| (&item.input, label)).unzip();
    // The model sees only the sentence, so a row is right if any amount in the sentence has it.
    let links = inputs.iter().zip(labels).map(|(input, label)| (sentence(input), &label.links)).into_group_map();
    let (mut rng, mut examples) = (fastrand::Rng::with_seed(training.options.seed), Vec::new());
    for (input, rows) in inputs.iter().zip(ranked_rows(&inputs, training.context)).unique_by(|it| sentence(it.0)) {
        let sentence = sentence(input);
        let gold = links[&sentence].iter().copied().flatten().collect_vec();
        let (right, mut wrong): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| gold.contains(&&row.id));
        let alike = NEGATIVES.min(wrong.len());
        rng.shuffle(&mut wrong[alike..]);
        wrong.truncate(if right.is_empty() { 0 } else { 2 * NEGATIVES });
        // Right rows are repeated, or else the easiest thing to learn is to refuse all.
        examples.extend(right.repeat(NEGATIVES).iter().chain(&wrong).map(|row| NeuralExample {
            group: sentence.clone(),
            input: Text::pair(described(row), &sentence),
            target: yes_or_no(gold.contains(&&row.id)),
        }));
    }
    examples
}

/// The likeliest row for each amount's sentence, among the first `candidates`, or all if that is 0.
fn link(
    inputs: &[&Input],
    budget: &Budget,
    classifier: &EncoderClassifier,
    candidates: usize,
) -> Result<Vec<Option<String>>, TaskError> {
    let mut ranked = ranked_rows(inputs, budget);
    if candidates > 0 {
        ranked.iter_mut().for_each(|rows| rows.truncate(candidates));
    }
    let pairs = inputs.iter().zip(&ranked).map(|(input, rows)| {
        let sentence = sentence(input);
        rows.iter().map(|row| Text::pair(described(row), &sentence)).collect()
    });
    let answers = ask(classifier, &pairs.collect_vec())?;
    let best = |answers: &Vec<Vec<f32>>| answers.iter().position_max_by(|a, b| a[1].total_cmp(&b[1]));
    Ok(ranked.iter().zip(&answers).map(|(rows, answers)| Some(rows[best(answers)?].id.clone())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_marked_among_its_neighbouring_sentences() {
        let text = "一。二。費用は５万円です。四。五。六。";
        let amount = Span::new(21, 30);
        let shown = |variant: usize, tokens| {
            Recipe { variant: VARIANTS[variant].1, tokens, links: false }.marked(text, amount).0
        };
        assert_eq!(shown(0, 99), "二。費用は【5万円】です。四。");
        assert_eq!(shown(2, 99), "一。二。費用は【[MASK]】です。四。五。");
        assert_eq!(shown(1, 3), "用は【[MASK]】です。四。");
    }

    #[test]
    fn most_occurrences_win_and_a_tie_goes_to_the_first() {
        let (first, second) = (vec![0.9, 0.1], vec![0.4, 0.6]);
        assert_eq!(vote(&[first.clone(), second.clone(), second.clone()]), 1);
        assert_eq!(vote(&[second, first]), 1);
    }
}
