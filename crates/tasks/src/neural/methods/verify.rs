//! AKBL's answer verification.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shingi_core::text::{fold, sentences};
use shingi_learn::model_file::Model;
use shingi_neural::models::{EncoderClassifier, Generator};
use shingi_neural::{NeuralError, NeuralExample, Text, tell};

use super::{Flags, JAPANESE_BERT, is_yes, yes_or_no};
use crate::lines::Minutes;
use crate::neural::catalogue::{AKBL_VERIFY, AUGMENT, EPOCHS, TRANSLATIONS, TRANSLATORS};
use crate::verify::fakes::pseudo_fakes;
use crate::verify::judge::SummarisedAnswer;
use crate::verify::{AKBL_MANIPULATIONS, Input, Label, Verify};
use crate::{About, Method, Options, TaskError, Training, json};

/// Tokens in a sentence, before and after translation.
const LONGEST_SENTENCE: usize = 128;

#[derive(Serialize, Deserialize)]
pub(super) struct Akbl;

impl Model for Akbl {
    const KIND: &'static str = "verify-akbl";
}

#[derive(Clone, Copy, PartialEq)]
enum Augment {
    None,
    Fakes,
    RoundTrip,
}

const AUGMENTS: [(&str, Augment); 3] =
    [("none", Augment::None), ("fakes", Augment::Fakes), ("round-trip", Augment::RoundTrip)];

fn answer(input: &Input) -> Result<SummarisedAnswer<'_>, TaskError> {
    input.answer().ok_or_else(|| TaskError::Usage("`akbl` judges only items that have an `AnswerOriginal`".to_owned()))
}

fn text(summary: &str, answer: &SummarisedAnswer) -> Text {
    Text::pair(fold(summary), fold(answer.passage))
}

impl Method<Verify> for Akbl {
    fn about(&self) -> About {
        AKBL_VERIFY
    }

    fn train(&self, training: &Training<Verify>, folder: &Path) -> Result<(), TaskError> {
        let flags = Flags::new(AKBL_VERIFY, training.options);
        let (tuning, mut schedule) = (flags.fine_tuning(JAPANESE_BERT)?, flags.schedule()?);
        let augment = flags.choose(&AUGMENT, &AUGMENTS)?;
        if augment != Augment::None && flags.options.settings.given(&EPOCHS).is_none() {
            // Augmenting more than doubles the data.
            schedule.epochs /= 2;
        }
        let example = |summary: &str, answer: &SummarisedAnswer, is_true| NeuralExample {
            group: answer.passage.to_owned(),
            input: text(summary, answer),
            target: yes_or_no(is_true),
        };
        let (mut examples, mut truths) = (Vec::new(), Vec::new());
        for (item, label) in &training.examples {
            let answer = answer(&item.input)?;
            examples.push(example(answer.summary, &answer, label.is_true));
            truths.extend((label.is_true && augment != Augment::None).then_some(answer));
        }
        let summaries = truths.iter().map(|answer| answer.summary).collect_vec();
        let reworded = match augment {
            Augment::RoundTrip => round_trips(&summaries, flags)?,
            Augment::None | Augment::Fakes => summaries.iter().map(|&summary| summary.to_owned()).collect(),
        };
        for (seed, (answer, reworded)) in (schedule.seed..).zip(truths.iter().zip(&reworded)) {
            if !reworded.trim().is_empty() {
                examples.push(example(reworded, answer, true));
            }
            examples.extend(
                pseudo_fakes(reworded, AKBL_MANIPULATIONS, seed).iter().map(|it| example(&it.1, answer, false)),
            );
        }
        EncoderClassifier::train(&tuning, &examples, &schedule, folder)?;
        flags.save(folder, self)
    }

    fn predict(
        &self,
        inputs: &[&Input],
        _: &Minutes,
        folder: Option<&Path>,
        options: &Options,
    ) -> Result<Vec<Label>, TaskError> {
        let flags = Flags::new(AKBL_VERIFY, options);
        let (folder, Self) = flags.load(folder)?;
        let texts: Vec<Text> =
            inputs.iter().map(|input| answer(input).map(|it| text(it.summary, &it))).try_collect()?;
        let answers = EncoderClassifier::load(folder, flags.device()?)?.predict(&texts)?;
        Ok(answers.iter().map(|answer| is_yes(answer).into()).collect())
    }
}

/// Each summary, translated into another language and back; empty where the file of translations lacks it.
fn round_trips(summaries: &[&str], flags: Flags) -> Result<Vec<String>, TaskError> {
    if let Some(path) = flags.options.settings.given(&TRANSLATIONS).map(Path::new) {
        let given: HashMap<String, String> = json::read(path)?;
        let given: HashMap<String, String> = given.into_iter().map(|(summary, trip)| (fold(&summary), trip)).collect();
        let trips =
            summaries.iter().map(|summary| given.get(&fold(summary)).cloned().unwrap_or_default()).collect_vec();
        let found = trips.iter().filter(|trip| !trip.is_empty()).count();
        if found == 0 {
            return Err(TaskError::file(path, "none of its keys is a true `AnswerSummary` of the training data"));
        }
        tell(format_args!("{}: round trips for {found} of {} true summaries", path.display(), trips.len()));
        return Ok(trips);
    }
    let names: String = flags.get(&TRANSLATORS)?;
    let (there, back) = names.split_once(',').ok_or_else(|| {
        TaskError::Usage(format!("--set translators={names}: name two models, with a comma between them"))
    })?;
    // Marian models are trained on single sentences.
    let split = summaries.iter().map(|summary| sentences(summary)).collect_vec();
    let parts = summaries.iter().zip(&split).flat_map(|(summary, spans)| spans.iter().map(|span| span.slice(summary)));
    let mut texts = parts.map(str::to_owned).collect_vec();
    for name in [there, back] {
        let translator = Generator::open(name.trim(), LONGEST_SENTENCE, flags.device()?).map_err(|error| match error {
            NeuralError::Download { .. } => TaskError::Usage(format!(
                "{error}. Give --set translators=THERE,BACK or translations=FILE, or do without: augment=fakes or none"
            )),
            _ => error.into(),
        })?;
        texts = translator.generate(&texts, LONGEST_SENTENCE)?;
    }
    let mut texts = texts.into_iter();
    Ok(split.iter().map(|spans| texts.by_ref().take(spans.len()).collect()).collect())
}
