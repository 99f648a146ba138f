//! AKBL's question answering.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::Meeting;
use shingi_learn::model_file::Model;
use shingi_neural::NeuralExample;
use shingi_neural::models::{Generator, Origin};

use super::{Flags, WIDEST};
use crate::neural::catalogue::{AKBL_QA, LAYERS, TOKENS, VOCABULARY, WIDTH};
use crate::qa::{Input, Label, Qa, passages};
use crate::{About, Method, Options, TaskError, Training};

const JAPANESE_T5: &str = "sonoisa/t5-base-japanese";
const SCRATCH: &str = "scratch";
/// Tokens in a summary.
const LONGEST_ANSWER: usize = 64;
const DEEPEST: usize = 48;

#[derive(Serialize, Deserialize)]
pub(super) struct Akbl;

impl Model for Akbl {
    const KIND: &'static str = "qa-akbl";
}

fn prompt(input: &Input, passage: &str) -> String {
    format!("質問:{}。{} 答弁:{passage}", input.sub_topic, input.question_summary)
}

impl Method<Qa> for Akbl {
    fn about(&self) -> About {
        AKBL_QA
    }

    /// A question is joined with its `AnswerOriginal`, or else with what `--minutes` has for its day, or else nothing.
    fn train(&self, training: &Training<Qa>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(AKBL_QA, training.options);
        let (origin, schedule) = match flags.encoder(JAPANESE_T5) {
            name if name == SCRATCH => {
                let (width, layers) = (flags.size(&WIDTH, WIDEST)?, flags.size(&LAYERS, DEEPEST)?);
                (Origin::Scratch { width, layers, vocabulary: flags.get(&VOCABULARY)? }, flags.schedule_at("0.003")?)
            }
            name => (Origin::Pretrained(name), flags.schedule_at("0.0003")?),
        };
        let days: HashSet<String> = training.context.iter().filter_map(|it| Some(it.date?.to_string())).collect();
        let answered = training.examples.iter().filter(|(_, label)| !label.summary.is_empty());
        let (sought, given): (Vec<_>, Vec<_>) =
            answered.copied().partition(|(item, label)| label.passage.is_empty() && days.contains(&item.group));
        let inputs = sought.iter().map(|(item, _)| &item.input).collect_vec();
        let found = if inputs.is_empty() { Vec::new() } else { passages(&inputs, training.context)? };
        let joined = sought.iter().zip(&found).chain(given.iter().map(|example| (example, &example.1.passage)));
        let examples = joined.map(|((item, label), passage)| NeuralExample {
            group: item.input.question_summary.clone(),
            input: prompt(&item.input, passage),
            target: label.summary.clone(),
        });
        Generator::train(&origin, flags.get(&TOKENS)?, &examples.collect_vec(), &schedule, folder)?;
        flags.save(folder, self)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        meetings: &Vec<Meeting>,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let flags = Flags::new(AKBL_QA, options);
        let (folder, Self) = flags.load(folder)?;
        let passages = passages(inputs, meetings)?;
        let prompts = inputs.iter().zip(&passages).map(|(input, passage)| prompt(input, passage)).collect_vec();
        let summaries = Generator::load(folder, flags.device()?)?.generate(&prompts, LONGEST_ANSWER)?;
        Ok(summaries.into_iter().zip(passages).map(|(summary, passage)| Label { summary, passage }).collect())
    }
}
