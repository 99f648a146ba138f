//! The default method: the engine that infers unstated sides in `shingi stance`.

use std::path::Path;

use shingi_learn::model_file;
use shingi_stance::Side;
use shingi_stance::masked::{Question, WordingModel};

use super::{Input, Stance};
use crate::{About, Method, Options, TaskError, Training};

pub(super) struct Builtin;

fn question(input: &Input) -> Question<'_> {
    let Input { assembly, meeting, speaker, utterance, target } = input;
    Question { speech: utterance, bill: target, speaker, assembly, meeting }
}

impl Method<Stance> for Builtin {
    fn about(&self) -> About {
        About {
            name: "default",
            summary: "Weighted phrases and character n-grams on the bill's part of the speech, with the order of debate \
                      and the speaker's other speeches in the file",
            settings: &[],
        }
    }

    fn train(&self, training: &Training<Stance>, folder: &Path) -> Result<(), TaskError> {
        let examples: Vec<_> = training.examples.iter().map(|&(item, &side)| (question(&item.input), side)).collect();
        Ok(WordingModel::train(&examples, folder)?)
    }

    fn predict(&self, inputs: &[&Input], _: &(), folder: Option<&Path>, _: &Options) -> Result<Vec<Side>, TaskError> {
        let trained: Option<WordingModel> = folder.map(model_file::load).transpose()?;
        let questions: Vec<Question> = inputs.iter().map(|input| question(input)).collect();
        let sides = trained.as_ref().unwrap_or_else(|| WordingModel::builtin()).infer(&questions);
        Ok(sides.into_iter().map(|(side, _)| side).collect())
    }
}
